"""What each cell costs to cross, and the ways that have been built so far.

A way may cross water or a straight cliff at a price, without turning. A bridge or stairs is built
where it does.
"""

from dataclasses import dataclass

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.formats.levels import EAST, NORTH, SOUTH, WEST
from seedscape.media.pixels.levels.bends import eased, swayed
from seedscape.media.pixels.levels.cells import (
    cells_at,
    draws_for,
    grown,
    patches,
    shifted,
    steps_from,
)
from seedscape.media.pixels.levels.dijkstra import SHUT, cheapest_way
from seedscape.media.pixels.levels.structures import Structures
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.levels.terraces import Terraces

Cell = tuple[int, int]  # row, column

# What it costs to enter a cell. Open ground costs more, up to a limit, away from the site's paths.
WORN, OPEN, STRAYING, MOST_STRAYING, BRINK = 4, 7, 2, 5, 9
ROUGH, ROUGH_WIDTH = 26, 7  # Uneven going makes a long way wander.
FIELD, WATER, STAIRS, SIDE_STAIRS, FENCE, WALL = 110, 90, 80, 900, 190, 140
BEACH, BEACH_REACH, FALL_BERTH = 20, 5, 3
HIDDEN = 70  # of running behind a roof
TURN, LANDING_TURN = 36, 130  # The second is by water, so that a way meets a bridge end on.
LANDING = 3  # cells from a stream, within which a turn would be under a bridge's rails
LAKE = 260
CRAMPED = 60  # of running along a terrace's side
ASLANT = 120  # for a broad way, of having one side in water and one on land
ALONG_BANK = 320  # and of a bridge that has land beside it
SKIRTING, VERGE = 160, 3  # of running along the map's edge, within so many cells of it


@dataclass
class Ways:
    paths: Flags
    kept_clear: Flags
    crossed: Flags  # (2, rows, columns): from north to south, and from west to east
    start: Cell = (0, 0)


class Router:
    def __init__(
        self,
        survey: Survey,
        terraces: Terraces,
        built: Structures,
        taken: Flags,
        hidden: Flags,
        guide: Flags,
    ) -> None:
        shape, water = survey.shape, terraces.water & ~built.decks
        self.hazards = water | terraces.cliffs | built.fences | built.walls
        self.free = ~self.hazards & ~taken
        straying = np.minimum(steps_from(guide), MOST_STRAYING).astype(np.int64) * STRAYING
        rough = (
            (patches(survey.seed, "going", shape, ROUGH_WIDTH) + 0.5).clip(0, 1) * ROUGH
        ).astype(np.int64)
        cost = OPEN + straying + rough * (straying > STRAYING) + grown(~self.free) * BRINK
        cost += grown(water | terraces.cliffs, 2) * BRINK
        self.in_town, self.may_wander = survey.in_town, survey.is_left_wild
        self.draws = draws_for(survey.seed, "bows", shape)
        cost[self.in_town] = OPEN * 2 + straying[self.in_town] // 2
        cost += grown(survey.sea, BEACH_REACH) * BEACH + hidden * HIDDEN
        for cells, price in (
            (built.decks, WORN),
            (built.fields, FIELD),
            (water, LAKE),
            (water & grown(survey.is_stream), WATER),
            (water & grown(terraces.falls, FALL_BERTH), WATER * 3),
            (water & bridged(survey), OPEN),
            (built.fences, FENCE),
            (built.walls, WALL),
        ):
            cost[cells] = price
        self.costs = np.where(taken | terraces.cliffs, SHUT, np.stack([cost, cost]))
        prices = STAIRS, SIDE_STAIRS, SIDE_STAIRS
        for axis, cells, price in zip(
            (0, 0, 1), _stair_sites(terraces, taken), prices, strict=True
        ):
            self.costs[axis][cells] = price
        self.costs[0] += grown(terraces.facing(EAST) | terraces.facing(WEST)) * CRAMPED
        for verge in (np.s_[:VERGE], np.s_[-VERGE:]):
            self.costs[0][:, verge] += SKIRTING
            self.costs[1][verge] += SKIRTING
        self.ways = Ways(np.zeros(shape, bool), np.zeros(shape, bool), np.zeros((2, *shape), bool))
        # A broad way is routed by the north-west cell of a square of four.
        self.broad_costs = np.stack([_over_squares(each) for each in self.costs])
        is_placed = bridged(survey) & (not survey.is_left_wild)
        for costs, (east, south) in zip(self.broad_costs, ((1, 0), (0, 1)), strict=True):
            lanes = np.array([shifted(water, east * n, south * n) for n in (1, 0, -1, -2)])
            costs += (lanes[1] != lanes[2]) * ASLANT
            # An arch hides the row to its north.
            banks = ~np.array([lanes[0] & shifted(water, east, south * 2), lanes[3]])
            costs += (lanes[1] | lanes[2]) * banks.sum(0) * ~is_placed * ALONG_BANK
        self.broad_costs[:, -1], self.broad_costs[:, :, -1] = SHUT, SHUT
        is_landing = grown(water & grown(survey.is_stream), LANDING)
        self.turns = np.where(self.hazards, SHUT, np.where(is_landing, LANDING_TURN, TURN))
        self.broad_turns = _over_squares(self.turns)
        # Where a broad way may leave the map, well clear of hazards and of its corners.
        is_exit = ~survey.inland(1) & ~grown(~self.free, VERGE) & ~grown(taken, VERGE * 2)
        corner = np.r_[: VERGE * 2, -VERGE * 2 : 0]
        is_exit[np.ix_(corner, corner)] = False
        self.exits = np.minimum(np.argwhere(is_exit), np.subtract(shape, 2))

    def route(self, cell: Cell, goals: Flags, width: int) -> tuple[Integers, int]:
        """A broad way gives place to a narrow one where there is no room for it."""
        if width == 2:
            row, column = cell
            for at in ((row, column), (row, column - 1), (row - 1, column), (row - 1, column - 1)):
                if min(at) >= 0 and max(self.broad_costs[0][at], self.broad_turns[at]) < SHUT:
                    way = cheapest_way(self.broad_costs, self.broad_turns, goals, *at)
                    if len(way):
                        return self._bent(way), 2
                    break
        return cheapest_way(self.costs, self.turns, goals, *cell), 1

    def _bent(self, way: Integers) -> Integers:
        def is_new(cells: Integers) -> bool:
            return self._is_open(cells) and not self.ways.kept_clear[*cells.T].any()

        way = eased(way, self._is_open)
        return swayed(way, is_new, self.draws) if self.may_wander else way

    def _is_open(self, cells: Integers) -> bool:
        """Whether a broad way may bend freely over all of them."""
        if (cells < 0).any() or (cells >= self.free.shape).any():
            return False
        row, column = cells.T
        is_unfit = (self.broad_turns[row, column] > TURN) | self.in_town[row, column]
        return not is_unfit.any() and bool(self.broad_costs[:, row, column].max() < WATER)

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


def bridged(survey: Survey) -> Flags:
    """About the site's bridges, where water is as cheap to cross as land."""
    middles = np.zeros(survey.shape, bool)
    places = np.array([each.at for each in survey.site.bridges]).reshape(-1, 2)
    middles[cells_at(places / survey.metres, survey.shape)] = True
    return grown(middles, 2)


def _over_squares(grid: np.ndarray) -> np.ndarray:
    grid = np.maximum(grid, shifted(grid, -1, 0))
    return np.maximum(grid, shifted(grid, 0, -1))


def _stair_sites(terraces: Terraces, taken: Flags) -> tuple[Flags, Flags, Flags]:
    """The cliff cells that stairs may climb: from the south, the north, and the west or east."""
    is_unfit = terraces.water | taken

    def facing(side: int) -> Flags:
        return terraces.facing(side) & ~grown(is_unfit) & ~terraces.faces

    flights = terraces.hanging_from(facing(SOUTH))
    return flights & ~grown(is_unfit), facing(NORTH), facing(EAST) | facing(WEST)
