"""What each cell costs to cross, and the ways that have been built so far.

A way may cross water or a straight cliff at a price, without turning. A bridge or stairs is built
where it does.
"""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.formats.levels import EAST, NORTH, SOUTH, SURROUNDED, WEST, blob_mask
from seedscape.media.pixels.levels.cells import cells_at, grown, patches, shifted, steps_from
from seedscape.media.pixels.levels.cliffs import FACE_ROWS
from seedscape.media.pixels.levels.dijkstra import SHUT, cheapest_way
from seedscape.media.pixels.levels.structures import Structures
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.levels.terraces import Terraces, below

Cell = tuple[int, int]  # row, column

# What it costs to enter a cell. Open ground costs more, up to a limit, away from the site's paths.
WORN, OPEN, STRAYING, MOST_STRAYING, BRINK = 4, 7, 2, 5, 9
ROUGH, ROUGH_WIDTH = 26, 7  # Uneven going makes a long way wander.
FIELD, WATER, STAIRS, SIDE_STAIRS, FENCE, WALL = 110, 90, 75, 280, 190, 140
BEACH, BEACH_REACH = 20, 4
ASLANT = 120  # for a broad way, of having one side in water and one on land
SKIRTING, VERGE = 160, 3  # of running along the map's edge, within so many cells of it
EASING = 9  # cells of a way to each side of a corner


@dataclass
class Ways:
    paths: Flags
    kept_clear: Flags
    crossed: Flags  # (2, rows, columns): from north to south, and from west to east
    start: Cell = (0, 0)


class Router:
    def __init__(
        self, survey: Survey, terraces: Terraces, built: Structures, taken: Flags, guide: Flags
    ) -> None:
        shape, water = survey.shape, terraces.water & ~built.decks
        self.hazards = water | terraces.cliffs | built.fences | built.walls
        self.free = ~self.hazards & ~taken
        straying = np.minimum(steps_from(guide), MOST_STRAYING).astype(np.int64) * STRAYING
        rough = (
            (patches(survey.seed, "going", shape, ROUGH_WIDTH) + 0.5).clip(0, 1) * ROUGH
        ).astype(np.int64)
        cost = OPEN + straying + rough * (straying > STRAYING) + grown(~self.free) * BRINK
        self.in_town = survey.in_town
        cost[self.in_town] = OPEN * 2 + straying[self.in_town] // 2
        cost += grown(survey.sea, BEACH_REACH) * BEACH
        for cells, price in (
            (built.decks, WORN),
            (built.fields, FIELD),
            (water, WATER),
            (water & _bridged(survey), OPEN),
            (built.fences, FENCE),
            (built.walls, WALL),
        ):
            cost[cells] = price
        self.costs = np.where(taken | terraces.cliffs, SHUT, np.stack([cost, cost]))
        for axis, (cells, price) in enumerate(
            zip(_stair_sites(terraces, taken), (STAIRS, SIDE_STAIRS), strict=True)
        ):
            self.costs[axis][cells] = price
        for verge in (np.s_[:VERGE], np.s_[-VERGE:]):
            self.costs[0][:, verge] += SKIRTING
            self.costs[1][verge] += SKIRTING
        self.ways = Ways(np.zeros(shape, bool), np.zeros(shape, bool), np.zeros((2, *shape), bool))
        # A broad way is routed by the north-west cell of a square of four.
        self.broad_costs = np.stack([_over_squares(each) for each in self.costs])
        self.broad_costs[0] += (water != shifted(water, -1, 0)) * ASLANT
        self.broad_costs[1] += (water != shifted(water, 0, -1)) * ASLANT
        self.broad_costs[:, -1], self.broad_costs[:, :, -1] = SHUT, SHUT
        self.broad_hazards = _over_squares(self.hazards)
        # Where a broad way may leave the map, well clear of hazards and of its corners.
        is_exit = ~survey.inland(1) & ~grown(~self.free, VERGE)
        corner = np.r_[: VERGE * 2, -VERGE * 2 : 0]
        is_exit[np.ix_(corner, corner)] = False
        self.exits = np.minimum(np.argwhere(is_exit), np.subtract(shape, 2))

    def route(self, cell: Cell, goals: Flags, width: int) -> tuple[Integers, int]:
        """A broad way gives place to a narrow one where there is no room for it."""
        if width == 2:
            row, column = cell
            for at in ((row, column), (row, column - 1), (row - 1, column), (row - 1, column - 1)):
                if min(at) >= 0 and self.broad_costs[0][at] < SHUT and not self.broad_hazards[at]:
                    way = cheapest_way(self.broad_costs, self.broad_hazards, goals, *at)
                    if len(way):
                        return self.eased(way, 2), 2
                    break
        return cheapest_way(self.costs, self.hazards, goals, *cell), 1

    def eased(self, way: Integers, width: int) -> Integers:
        """With its corners rounded wherever there is room, by moving corner cells to their
        opposites until they lie nearest a moving average of the way."""
        if len(way) < 3:
            return way
        costs, hazards = (
            (self.broad_costs, self.broad_hazards) if width == 2 else (self.costs, self.hazards)
        )
        window = (np.arange(len(way))[:, None] + np.arange(-EASING, EASING + 1)).clip(
            0, len(way) - 1
        )
        sums, way = way[window].sum(1), way.copy()
        is_fixed = ndimage.maximum_filter1d(hazards[way[:, 0], way[:, 1]], 3)
        for parity in range(EASING * 2):
            at = np.arange(1 + parity % 2, len(way) - 1, 2)
            opposite = way[at - 1] + way[at + 1] - way[at]
            old, new = (
                ((each * window.shape[1] - sums[at]) ** 2).sum(1) for each in (way[at], opposite)
            )
            row, column = opposite.T
            moves = (
                (new < old)
                & ~is_fixed[at]
                & ~hazards[row, column]
                & ~self.in_town[row, column]
                & (costs[:, row, column].max(0) < STAIRS)
            )
            way[at[moves]] = opposite[moves]
        return way

    def build(self, way: Integers, width: int, worn: bool = True) -> None:
        """`worn` says whether it is a path."""
        if not len(way):
            return
        axes = np.abs(np.diff(way[:, 1], prepend=way[0, 1]))
        for south, east in np.ndindex(width, width):
            row, column = way[:, 0] + south, way[:, 1] + east
            self.ways.kept_clear[row, column] = True
            self.ways.paths[row, column] |= worn
            is_new = self.hazards[row, column] & ~self.ways.crossed[:, row, column].any(0)
            self.ways.crossed[axes[is_new], row[is_new], column[is_new]] = True
            self.costs[axes, row, column] = WORN
        if width == 2:
            self.broad_costs[axes, way[:, 0], way[:, 1]] = WORN

    def nearest_free(self, place: Floats) -> Cell:
        """To a place in tiles. It prefers one with room about it."""
        (row, column), reach = map(int, cells_at(place, self.free.shape)), 6
        while True:
            top, left = max(row - reach, 0), max(column - reach, 0)
            free = self.free[top : row + reach + 1, left : column + reach + 1]
            if free.any() or reach > max(self.free.shape):
                break
            reach *= 2
        south, east = np.indices(free.shape) + np.array([top - row, left - column])[:, None, None]
        gaps = south * south + east * east + grown(~free) * 8 + ~free * SHUT
        south, east = np.unravel_index(gaps.argmin(), free.shape)
        return int(top + south), int(left + east)


def _bridged(survey: Survey) -> Flags:
    """Where the site has its bridges, water is as cheap to cross as land."""
    middles = np.zeros(survey.shape, bool)
    places = np.array([each.at for each in survey.site.bridges]).reshape(-1, 2)
    middles[cells_at(places / survey.metres, survey.shape)] = True
    return grown(middles, 2)


def _over_squares(grid: np.ndarray) -> np.ndarray:
    grid = np.maximum(grid, shifted(grid, -1, 0))
    return np.maximum(grid, shifted(grid, 0, -1))


def _stair_sites(terraces: Terraces, taken: Flags) -> tuple[Flags, Flags]:
    """The cliff cells that stairs may climb: from north or south, and from west or east."""
    is_unfit = terraces.water | taken

    def facing(side: int) -> Flags:
        return (terraces.rims == blob_mask(SURROUNDED & ~side)) & ~grown(is_unfit) & ~terraces.faces

    brinks = facing(SOUTH) & ~shifted(is_unfit, 0, -FACE_ROWS - 1)
    flights = np.logical_or.reduce([below(brinks, row) for row in range(FACE_ROWS + 1)])
    return flights | facing(NORTH), facing(EAST) | facing(WEST)
