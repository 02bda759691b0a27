"""The outline of a stream that the land sited for itself, tidied as a painter would."""

import numpy as np
from scipy.ndimage import binary_dilation, binary_opening, label

from seedscape.basics.arrays import Flags, largest_part, midpoints, sine

LEAST_WATER = 1 / 400  # of the picture
# Of its height: a blunt end's widths, how far under its top those are taken, and its longest tail.
BLUNT, INSET, LONGEST = (0.08, 0.36), 0.01, 0.08
TOWARD_HORIZON = 0.6  # the fraction of the way there that a tail goes
NARROWING = 0.7  # how much of its width that loses, before squaring
SWING, SWING_DEGREES = 0.5, 250  # in its widths


def main_water(is_water: Flags) -> Flags:
    """The largest connected part."""
    return largest_part(label(is_water)[0])


def without_glimpses(is_water: Flags, thinnest: int) -> Flags:
    """A scrap or a hairline of a far reach would seem to lie by itself on the land."""
    thick = binary_dilation(
        binary_opening(is_water, np.ones((thinnest, 2), bool)), np.ones((3, 5), bool)
    )
    parts = label(thick)[0]
    is_large = np.bincount(parts[is_water], minlength=parts.max() + 1) > parts.size * LEAST_WATER
    return is_water & is_large[parts] & (parts > 0)


def without_slivers(is_water: Flags, is_ground: Flags) -> Flags:
    """The water, with any scrap or hairline of land that lies out in it."""
    is_land = is_ground & ~is_water
    thick = binary_dilation(binary_opening(is_land, np.ones((3, 3), bool)), np.ones((3, 7), bool))
    parts = label(thick & is_land)[0]
    is_large = np.bincount(parts.ravel()) > parts.size * LEAST_WATER
    return is_ground & ~(is_large[parts] & (parts > 0))


def led_away(is_water: Flags, horizon: float) -> Flags:
    """Where it comes over a brow at its full width, it is drawn on, winding and narrowing."""
    stream, inset = main_water(is_water), round(len(is_water) * INSET)
    wet_rows = np.flatnonzero(stream.any(1))
    if len(wet_rows) < inset * 4 + 1:
        return is_water
    start = wet_rows[0] + inset
    end, below = (np.flatnonzero(stream[each]) for each in (start, start + inset * 3))
    if not BLUNT[0] < len(end) / len(is_water) < BLUNT[1]:
        return is_water
    rows = round(np.clip((start - horizon) * TOWARD_HORIZON, inset + 1, len(is_water) * LONGEST))
    along, way = midpoints(rows)[:, None], 1 if end.mean() > below.mean() else -1
    middle = end.mean() + way * sine(along * SWING_DEGREES) * len(end) * SWING
    half_width = np.square(1 - along * NARROWING) * len(end) / 2
    is_water, above = is_water.copy(), np.maximum(start - 1 - np.arange(rows), 0)
    is_water[above] &= ~stream[above]
    is_water[above] |= np.abs(np.arange(is_water.shape[1]) - middle) < half_width
    return is_water
