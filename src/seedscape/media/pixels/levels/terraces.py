"""Heights as a few bold terraces.

Only a south face can be seen, so a terrace is all that lies north of a seam. The seam keeps near a
contour, goes round lakes and buildings, and crosses a river only where that can fall to the south.
High ground that it leaves out becomes a mesa.
"""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.basics.chance import Stream
from seedscape.formats.levels import EAST, SOUTH, SURROUNDED, WEST, blob_mask, neighbour_masks
from seedscape.growth.land.grids import blurred, quantile
from seedscape.media.pixels.levels.cells import grown, opened, patches, steps_from, without_specks
from seedscape.media.pixels.levels.mesas import in_blocks
from seedscape.media.pixels.levels.pools import pour
from seedscape.media.pixels.levels.seams import BARRED, cheapest_seam
from seedscape.media.pixels.levels.survey import Survey

# A face's height in tiles, and the metres of a step that earn each but the first.
DROPS, DROP_METRES = (3, 4, 5), (2.0, 10.0)
# How a face runs: straight, or down to the east at a terrace's south-west corner, or up to it.
STRAIGHT, WESTERN, EASTERN = range(3)
MOST_STEPS, LEAST_STEP = 6, 3.0  # the second in metres
TILES_TO_A_STEP = 33  # of the map's mean side
# A wild site's least and most of those, by its landform.
USUAL_SPACINGS = 28, 46
SPACINGS = {"plain": (40, 66), "mountains": (25, 35), "island": (36, 46)}
SLANT = 0.3  # the most that a wild site leans to the east or west, for its lean to the south
SPUR_WIDTH, SPUR_LENGTH = 26, 34  # cells
LEDGE, BANK = 8, 3  # the least cells from a cliff to the next, and from a mesa to water
LEAST_TERRACE, NARROWEST = 110, 8
LEAN = 1.7  # The land is leant to the south by so many times its relief.
# A seam strays from its contour by noise of these widths and heights, in cells.
STRAYING = ((21, 7.0), (8, 3.0))
# On a map of so many columns, it has promontories and bays by turns, of these widths and depths.
LEAST_BAYED, BAY_WIDTHS, BAY_DEPTHS = 72, (16, 36), (1.0, 6.5)
PULL, PULL_REACH = 3, 4  # the cost of a cell on the wrong side, for each cell that it is from it
FALL_COST, SLIVER_COST = 25, 40  # for each cell of a river's width, and along the map's edge
OFFSTAGE = DROPS[-1] + 1  # rows north of the map, from which a face may hang into it


class Faces(NamedTuple):
    """For each cell."""

    row: Integers  # below its brink, which is 0; or -1 where there is no face
    way: Integers
    drop: Integers


class Terraces(NamedTuple):
    tops: tuple[Flags, ...]  # from the lowest; each lies well within the last
    rims: Integers  # a rim cell's blob mask, and SURROUNDED elsewhere
    hung: Faces
    water: Flags  # the survey's, with a pool under each fall
    falls: Flags  # from the brink to the foot

    @property
    def faces(self) -> Flags:
        return self.hung.row > 0

    @property
    def cliffs(self) -> Flags:
        return (self.rims != SURROUNDED) | self.faces

    @property
    def feet(self) -> Flags:
        """The lowest cells of faces."""
        return self.hung.row == self.hung.drop

    def facing(self, side: int) -> Flags:
        """The cells of straight rims that are open to this side."""
        return self.rims == blob_mask(SURROUNDED & ~side)

    def hanging_from(self, brinks: Flags) -> Flags:
        """These, and the faces below them."""
        row, column = np.indices(brinks.shape)
        above = row - self.hung.row.clip(0)
        return (self.hung.row >= 0) & (above >= 0) & brinks[above.clip(0), column]


def below(cells: np.ndarray, rows: int) -> np.ndarray:
    """Moved south, with zeros coming in."""
    return np.vstack([np.zeros_like(cells[:rows]), cells[: len(cells) - rows]])


def way_of(masks: Integers) -> Integers:
    """Of the face under each rim tile."""
    has_west, has_east = masks & WEST > 0, masks & EAST > 0
    return np.where(has_west == has_east, STRAIGHT, np.where(has_east, WESTERN, EASTERN))


def terraces_of(survey: Survey, built_on: Flags) -> Terraces:
    """No step runs through `built_on`."""
    water, heights = survey.water.copy(), survey.of(survey.site.height)
    relief = float(np.ptp(heights[~water])) if not water.all() else 0.0
    spacing, lean = _spacing_of(survey), _lean_of(survey) * relief * LEAN
    heights = blurred(np.where(water, survey.of(survey.site.level), heights) + lean, 4)
    steps = _steps(heights[~water], relief, spacing)
    tops, room = [], _staged(~grown(survey.sea, BANK * 2))
    rims, falls = np.full(survey.shape, SURROUNDED), np.zeros_like(water)
    hung = Faces(np.full(room.shape, -1), *np.zeros((2, *room.shape), np.intp))
    for number, step in enumerate(steps):
        # The higher faces are the taller.
        metres = relief / (len(steps) + 1) * (0.6 if number == 0 and len(steps) > 1 else 1.2)
        drop = DROPS[np.searchsorted(DROP_METRES, metres)]
        gaps = _staged(_gaps(survey, heights > step, number))
        top = _north_of_seam(gaps, room, _staged(built_on), survey, _staged(water), drop)
        top |= _mesas(gaps > 0, room & ~grown(top, LEDGE, south=drop), _staged(built_on | water))
        shown = top[OFFSTAGE:]
        if shown.any() and not shown.all():
            tops.append(shown)
            room = ~grown(~top, LEDGE // 2, north=LEDGE // 2 + DROPS[-1])
            rims = np.where(shown, np.minimum(neighbour_masks(shown), rims), rims)
            _hang(hung, top, drop)
            pour(water, falls, shown, drop)
    water &= opened(water, 3) | falls | ~grown(falls, 4)  # A fall may have left a spur.
    return Terraces(tuple(tops), rims, Faces(*(each[OFFSTAGE:] for each in hung)), water, falls)


def _spacing_of(survey: Survey) -> float:
    """The tiles to a step. It varies in the wild, or each level would have as many as the next."""
    if not survey.is_left_wild:
        return TILES_TO_A_STEP
    spacings = SPACINGS.get(survey.site.recipe.land.seeded_form or "", USUAL_SPACINGS)
    return Stream(survey.seed, "spacing").between(*spacings)


def _lean_of(survey: Survey) -> Floats:
    """It falls by 1 from north to south. In the wild it is aslant, and has spurs and hollows."""
    east, south = np.moveaxis(survey.middles / survey.metres / survey.shape[::-1] - 0.5, -1, 0)
    if not survey.is_left_wild:
        return -south
    slant = Stream(survey.seed, "slant").between(-SLANT, SLANT)
    spurs = patches(survey.seed, "spurs", survey.shape, SPUR_WIDTH) * SPUR_LENGTH / len(south)
    return east * slant + spurs - south


def _staged(cells: np.ndarray) -> np.ndarray:
    return np.pad(cells, ((OFFSTAGE, 0), (0, 0)), "edge")


def _steps(heights: Floats, relief: float, spacing: float) -> list[float]:
    """Midway between those that give terraces of equal height, and of equal area."""
    most = min(MOST_STEPS, max(np.sqrt(heights.size) / spacing, 1))
    count = int(min(most, relief / LEAST_STEP))
    fractions = [(index + 1) / (count + 1) for index in range(count)]
    return [
        (quantile(heights, each) + float(heights.min() + np.ptp(heights) * each)) / 2
        for each in fractions
    ]


def _gaps(survey: Survey, is_high: Flags, number: int) -> Floats:
    """The signed distance in cells from a contour that strays. It is negative on the low side."""
    gaps = (steps_from(~is_high) - steps_from(is_high)).clip(-PULL_REACH * 5, PULL_REACH * 5)
    for width, height in STRAYING:
        gaps += patches(survey.seed, f"cliff-{number}-{width}", survey.shape, width) * height
    if survey.shape[1] >= LEAST_BAYED:
        gaps += _bays(Stream(survey.seed, f"bays-{number}"), survey.shape[1])
    return gaps.clip(-PULL_REACH, PULL_REACH)


def _bays(stream: Stream, columns: int) -> Floats:
    """For each column, the cells by which a cliff juts south of its contour."""
    juts, way = np.zeros(columns), 1 if stream.between(0, 1) < 0.5 else -1
    column = -int(stream.between(0, BAY_WIDTHS[0]))
    while column < columns:
        juts[max(column, 0) :] = stream.between(*BAY_DEPTHS) * way
        column, way = column + int(stream.between(*BAY_WIDTHS)), -way
    return juts


def _north_of_seam(
    gaps: Floats, room: Flags, built_on: Flags, survey: Survey, water: Flags, drop: int
) -> Flags:
    """The seam's row is that of the brink. In the first row, it leaves the map bare."""

    def in_reach(cells: Flags, margin: int) -> Flags:
        return grown(cells, margin, north=drop + 2, south=1)

    costs = np.rint(-gaps * PULL).astype(np.int64).cumsum(0)
    costs -= costs.min(0)
    costs += in_reach(water, 1) * FALL_COST
    costs[1 : OFFSTAGE + 4] += SLIVER_COST
    costs[-drop - 5 : -1] += SLIVER_COST
    is_level = in_reach(water, 2)
    is_barred = grown(built_on, 1, north=drop) | in_reach(water & ~_staged(survey.runs_south), 2)
    is_barred[: OFFSTAGE + 2] |= is_level[: OFFSTAGE + 2]
    is_barred[-drop - 5 :] |= is_level[-drop - 5 :]
    costs[is_barred | np.logical_or.accumulate(~room)] = BARRED
    costs[0] = costs[0] % BARRED
    top = np.arange(len(costs))[:, None] <= cheapest_seam(costs, is_level, OFFSTAGE)
    specks = top[OFFSTAGE:] & ~without_specks(top[OFFSTAGE:], LEAST_TERRACE // 2)
    top[OFFSTAGE:] &= ~specks
    return top


def _mesas(wanted: Flags, room: Flags, obstacles: Flags) -> Flags:
    """Each shows its south face. What would be in the way lies wholly on it, or well off it."""
    clear = room & ~grown(obstacles, BANK, north=DROPS[-1])
    # One that was cut off by the map's side would be all back.
    clear[-DROPS[-1] - 4 :] = clear[:, :BANK] = clear[:, -BANK:] = False
    top = opened(ndimage.binary_fill_holes(wanted & clear) & room, NARROWEST)
    return without_specks(in_blocks(top, NARROWEST), LEAST_TERRACE)


def _hang(faces: Faces, top: Flags, drop: int) -> None:
    masks = neighbour_masks(top)
    brinks, ways = top & (masks & SOUTH == 0), way_of(masks)
    brinks[0] = False
    for row in range(drop, -1, -1):
        cells = below(brinks, row) & (~top | (row == 0))
        faces.row[cells], faces.way[cells], faces.drop[cells] = row, below(ways, row)[cells], drop
