"""What is sea, for sites and worlds alike.

It is all that the file itself has at or below the sea's level, and its lack of data where that
stands for the sea. Smoothing and resampling may not move that coast.
"""

import numpy as np
from scipy.ndimage import label

from seedscape.basics.arrays import Flags, Floats, clamp
from seedscape.growth.land.drainage import beside
from seedscape.growth.land.grids import quantile, resized
from seedscape.growth.land.importing import Imported, nearest_known, resampled, smoothed_within

# A file with this much sea of its own, beside its voids, does not leave its sea out.
OWN_SEA = 0.25
LARGE_VOID = 0.004  # of the map
LOW_SHORE = 0.1  # of the land's height above the sea
LOPSIDED = 3  # how many times steeper one side of a coast may be than the other
# As a mask is smoothed, each of its cells stays this near to wholly sea or wholly land.
FIRMNESS = 0.25
LOWEST_LAND = 1e-4  # of the land's height above the sea
SUGGESTED_SEA = 0.25  # of the map


def with_coast(found: Imported, level: float) -> tuple[Floats, Flags]:
    """The heights, at or below `level` just where there is sea; and where that is."""
    values, heights = found.values, found.heights
    sea, voids = values <= level, voids_at_sea(values, level)
    if voids.any():
        sea |= voids
    elif (missing := np.isnan(values)).any():
        sea = nearest_known(sea, missing)
    if sea.all() or not sea.any():
        return heights, heights <= level

    if not voids.any() and _contour_is_true(found, sea, level):
        # Only what lies at the very level could be smoothed out of the water.
        at_level = resampled((values == level).astype(np.float32), heights.shape) >= 1
        heights = np.where(at_level, np.minimum(heights, level), heights)
        return heights, heights <= level

    wetness = _wetness(sea, heights.shape)
    is_sea, rise = wetness > 0.5, heights - level
    least = (np.nanmax(values) - level) * LOWEST_LAND
    # Between the file's cells, both sides ease to the level where they meet.
    easing = clamp(np.abs(wetness - 0.5) / (0.5 - FIRMNESS))
    eased = np.where(is_sea, np.minimum(rise * easing, 0), np.maximum(rise * easing, least))
    is_right = (easing == 1) & (is_sea == (rise <= 0))
    return np.where(is_right, heights, level + eased), is_sea


def _contour_is_true(found: Imported, sea: Flags, level: float) -> bool:
    """Whether the resampled heights cross the level where the file has its coast.

    If so, their contour is a finer coast than the file's cells are. If not, as where a painted
    cliff meets a flat sea, a blur carries the steeper side over the other.
    """
    values = found.values
    floor, bank = values[sea & beside(~sea)], values[~sea & beside(sea)]
    floor, bank = floor[~np.isnan(floor)], bank[~np.isnan(bank)]
    if not floor.size or not bank.size:
        return True
    if (floor == level).mean() > 0.5:
        return False
    gentler, steeper = sorted([level - floor.mean(), bank.mean() - level])
    is_lopsided = steeper > gentler * LOPSIDED + found.step * 2
    is_flat = bool((floor == np.nanmin(values)).mean() > 0.5)
    if found.heights.shape[1] < values.shape[1]:  # Shrinking blurs over several cells.
        return not (is_flat or is_lopsided)
    return not (is_flat and is_lopsided)


def voids_at_sea(values: Floats, level: float) -> Flags:
    """The cells with no data that stand for sea, unlike the holes in a survey of the hills.

    A void does if any two hold: it reaches the map's edge, it is large, the land slopes down to it.
    """
    missing = np.isnan(values)
    if (values <= level).sum() >= missing.sum() * OWN_SEA:
        return np.zeros(values.shape, bool)
    voids, count = label(missing)
    is_large = np.bincount(voids.ravel()) >= LARGE_VOID * values.size
    is_open = np.zeros(count + 1, bool)
    is_open[voids[[0, -1]]] = is_open[voids[:, [0, -1]]] = True
    low_land = values <= level + (np.nanmax(values) - level) * LOW_SHORE
    is_low = np.zeros(count + 1, bool)
    is_low[voids[beside(low_land)]] = True
    is_sea = (is_large & is_open) | (is_low & (is_large | is_open))
    is_sea[0] = False
    return is_sea[voids]


def _wetness(sea: Flags, shape: tuple[int, ...]) -> Floats:
    """The mask on another grid, 0..1. Its coast is the contour at a half."""
    wet = sea.astype(np.float32)
    if shape[0] <= sea.shape[0] and shape[1] <= sea.shape[1]:
        return resized(wet, shape)
    # Enlarged as it is, the coast would be a staircase.
    return resized(
        smoothed_within(wet, wet * (1 - FIRMNESS), wet * (1 - FIRMNESS) + FIRMNESS), shape
    )


def level_advice(heights: Floats) -> str:
    """A sentence that names a sea level which gives a coast, if any does."""
    low, high = float(heights.min()), float(heights.max())
    if low == high:
        return f"The land is flat, at {low:g}."
    level = quantile(heights, SUGGESTED_SEA)
    if not low < level < high:
        level = low + (high - low) / 100
    level = next(
        (each for digits in range(7) if low < (each := round(level, digits)) < high), level
    )
    return (
        f"The land runs from {low:g} to {high:g}: land.sea_level = {level:g} would put"
        f" {(heights <= level).mean():.0%} of it under the sea."
    )
