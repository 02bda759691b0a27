"""Heights as a few terraces, whose edges run straight and turn by diagonals.

The map is cut into uneven blocks, and each block is above a step or below it. Water and buildings
then push the edge away, so that lakes lie flat and a river crosses a step once.
"""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.basics.chance import Stream
from seedscape.formats.levels import (
    EAST,
    NORTH,
    SOUTH,
    SURROUNDED,
    WEST,
    blob_mask,
    neighbour_masks,
)
from seedscape.growth.land.grids import blurred, quantile
from seedscape.media.pixels.levels.cells import cells_at, grown, opened, shifted, without_specks
from seedscape.media.pixels.levels.cliffs import FACE_ROWS
from seedscape.media.pixels.levels.survey import Survey

MOST_STEPS, LEAST_STEP = 6, 3.0  # the second in metres
TILES_TO_A_STEP = 30  # of the map's mean side
BLOCK_WIDTHS, BLOCK_HEIGHTS = (3, 8), (2, 5)
LEDGE, BANK = 6, 3  # the least cells from a rim to the next, and to water
LEAST_TERRACE, LEAST_HOLLOW, NARROWEST = 90, 110, 7
# Only a south face can be seen, so the land is leant that way by this fraction of its relief.
LEAN = 0.4
LEVEL = 0.01  # metres; water this near a lake's level or the sea's is part of it
# The cells by which a fall is pushed downstream, and the width of the bank below it.
FALL_TRIALS = ((5, 3), (8, 3), (2, 3), (6, 5), (11, 3), (10, 6), (0, 4))
# How ill a rim suits a river, by its mask. A straight south edge makes a fall.
CROSSING_FAULTS = np.full(256, 6)
CROSSING_FAULTS[[blob_mask(SURROUNDED & ~side) for side in (NORTH, EAST, WEST)]] = 1
CROSSING_FAULTS[[SURROUNDED, blob_mask(SURROUNDED & ~SOUTH)]] = 0


class Terraces(NamedTuple):
    tops: tuple[Flags, ...]  # from the lowest; each lies well within the last
    rims: Integers  # a rim cell's blob mask, and SURROUNDED elsewhere
    water: Flags  # the survey's, with a pool under each fall

    @property
    def is_rim(self) -> Flags:
        return self.rims != SURROUNDED

    @property
    def brinks(self) -> Flags:
        """The rim cells that a face hangs from."""
        return self.rims & SOUTH == 0

    @property
    def faces(self) -> Flags:
        return np.logical_or.reduce([below(self.brinks, row + 1) for row in range(FACE_ROWS)])

    @property
    def cliffs(self) -> Flags:
        return self.is_rim | self.faces


def below(cells: np.ndarray, rows: int) -> np.ndarray:
    """Moved south, with zeros coming in."""
    return np.vstack([np.zeros_like(cells[:rows]), cells[: len(cells) - rows]])


def terraces_of(survey: Survey, built_on: Flags) -> Terraces:
    """No step runs through a patch of `built_on`."""
    water, heights = survey.water, survey.of(survey.site.height)
    relief = float(np.ptp(heights[~water])) if not water.all() else 0.0
    lean = (0.5 - survey.middles[..., 1] / survey.metres / len(water)) * relief * LEAN
    levels = _water_levels(survey, lean)
    heights = blurred(np.where(water, survey.of(survey.site.level), heights) + lean, 4)
    coarse = _by_blocks(heights, Stream(survey.seed, "terraces"))
    patches, _ = ndimage.label(built_on)
    sums, areas = np.bincount(patches.ravel(), heights.ravel()), np.bincount(patches.ravel())
    patch_heights = (sums / areas.clip(1))[patches]
    tops, room = [], _mainland(survey.sea)
    for step in _steps(heights[~water], relief):
        is_high = built_on & (patch_heights > step)
        wanted = (coarse > step) | grown(is_high, 1)
        allowed = room & ~grown(built_on & ~is_high, 1, north=FACE_ROWS)
        top = _best_top(wanted, allowed, water, levels, step)
        if top.any() and not top.all():
            tops.append(top)
            room = ~grown(~top, LEDGE, north=FACE_ROWS)
    rims = np.full(survey.shape, SURROUNDED)
    for top in tops:
        rims = np.where(top, np.minimum(neighbour_masks(top), rims), rims)
    terraces = Terraces(tuple(tops), rims, water)
    falls = terraces.brinks & water
    pools = grown(below(falls, FACE_ROWS + 2), 1) & ~terraces.cliffs
    for row in range(FACE_ROWS):
        pools |= below(falls, row + 1) | grown(below(falls, row + 1), 1) & terraces.faces
    return terraces._replace(water=water | pools)


def _water_levels(survey: Survey, lean: Floats) -> Floats:
    """Those of rivers lean with the land. A lake is level, and the sea is below every step."""
    site, true_levels = survey.site, survey.of(survey.site.level)
    levels = true_levels + lean
    for lake in site.lakes:
        middle = cells_at(np.array(lake.at) / survey.metres, survey.shape)
        levels[np.abs(true_levels - lake.level) < LEVEL] = lake.level + lean[middle]
    return np.where(true_levels < site.sea_level + LEVEL, -np.inf, levels)


def _best_top(wanted: Flags, allowed: Flags, water: Flags, levels: Floats, step: float) -> Flags:
    """A fall is tried at a few places down each river, and the neatest is taken."""
    upstream, tried = water & (levels > step), list[tuple[int, int, Flags]]()
    for push, bank in FALL_TRIALS:
        above = water & grown(upstream, push) & (levels > -np.inf)
        top = wanted | grown(above, BANK + 1)
        top = _smoothed(~without_specks(opened(~top, NARROWEST + 1), LEAST_HOLLOW))
        top &= allowed & ~grown(water & ~above, bank, north=FACE_ROWS)
        top = _chamfered(without_specks(opened(top, NARROWEST), LEAST_TERRACE))
        masks = np.where(top, neighbour_masks(top), SURROUNDED)
        faults = int(CROSSING_FAULTS[masks[grown(water)]].sum())
        tried.append((faults, len(tried), top))
        if not faults:
            break
    return min(tried)[2]


def _mainland(sea: Flags) -> Flags:
    """All but the islands that lie out at sea."""
    labels, _ = ndimage.label(~sea)
    return labels == 1 + np.bincount(labels.ravel(), minlength=2)[1:].argmax()


def _steps(heights: Floats, relief: float) -> list[float]:
    """Midway between those that give terraces of equal height, and of equal area."""
    most = min(MOST_STEPS, max(np.sqrt(heights.size) / TILES_TO_A_STEP, 1))
    count = int(min(most, relief / LEAST_STEP))
    fractions = [(index + 1) / (count + 1) for index in range(count)]
    return [
        (quantile(heights, each) + float(heights.min() + np.ptp(heights) * each)) / 2
        for each in fractions
    ]


def _by_blocks(heights: Floats, stream: Stream) -> Floats:
    """Each block takes the height of its middle."""
    picks = []
    for size, (least, most) in zip(heights.shape, (BLOCK_HEIGHTS, BLOCK_WIDTHS), strict=True):
        lengths = least + stream.integers(most - least + 1, size)
        middles = lengths.cumsum() - (lengths + 1) // 2
        picks.append(np.minimum(middles.repeat(lengths)[:size], size - 1))
    return heights[picks[0]][:, picks[1]]


def _smoothed(top: Flags) -> Flags:
    return blurred(top.astype(np.float32), 3) > 0.5


def _chamfered(top: Flags) -> Flags:
    """With the cell at each square corner taken off."""

    def runs_on(east: int, south: int) -> Flags:
        return shifted(top, -east, -south)

    corners = np.zeros_like(top)
    for east in (-1, 1):
        for south in (-1, 1):
            is_open = ~runs_on(east, 0) & ~runs_on(0, south)
            is_square = ~runs_on(east, -south) & ~runs_on(-east, south)
            is_long = ~runs_on(east, -2 * south) & ~runs_on(-2 * east, south)
            corners |= is_open & is_square & is_long
    return top & ~corners
