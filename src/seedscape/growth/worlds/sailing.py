"""The shortest way by sea between any two cells.

A shortest way bends only at the corners of the land, so those are waypoints. Each is linked only to
those nearby, which keeps the graph small; a lattice of further waypoints carries a ship over open
water and along straight channels. Short ways are exact, and long ones nearly so.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.growth.worlds import sightlines
from seedscape.growth.worlds.lookups import Cell
from seedscape.growth.worlds.settling import AROUND
from seedscape.growth.worlds.sightlines import UNIT, Waters

# The lattice has about this many waypoints across the map, with so few and so many cells between.
LATTICE, LEAST_GAP, MOST_GAP = 128, 4, 12
# In gaps. A link may then go three along and one across, so no heading is 10 degrees from a link's.
REACH = 3.25


class Course(NamedTuple):
    cells: Integers  # (cells, 2) columns and rows, all at sea, each beside the last
    metres: float  # along `points`
    points: Floats  # (points, 2) its ends and turns, in cells; they run on past an edge that wraps


class Pilot:
    """Knows one world's sea. It surveys it when it is first asked for a course."""

    def __init__(self, sea: Flags, wrap: bool, cell: float) -> None:
        self.sea, self.wrap, self.cell = sea, wrap, cell

    def berths(self, cell: Cell) -> Integers:
        """The cell if it is sea, and otherwise all the sea beside it."""
        if self.sea[cell[::-1]]:
            return np.array([cell])
        around = AROUND + cell
        if self.wrap:
            around[:, 0] %= self.sea.shape[1]
        around = around[((around >= 0) & (around < self.sea.shape[::-1])).all(1)]
        return around[self.sea[around[:, 1], around[:, 0]]]

    def course(self, starts: Integers, ends: Integers) -> Course | None:
        """From the best of the (cells, 2) starts to the best of the ends, if the sea joins them."""
        waters, firsts, links = self._graph
        way = sightlines.search(waters, firsts, links, _middles(starts), _middles(ends))
        if not len(way):
            return None
        way = sightlines.straightened(waters, way)
        length = np.sqrt(np.square(np.diff(way, axis=0)).sum(1)).sum() / UNIT
        cells = sightlines.cells_along(waters.sea, way)
        return Course(cells, float(length) * self.cell, way / UNIT - 0.5)

    @cached_property
    def _graph(self) -> tuple[Waters, Integers, Integers]:
        sea, columns = np.ascontiguousarray(self.sea), self.sea.shape[1]
        gap = min(max(columns // LATTICE, LEAST_GAP), MOST_GAP)
        reach = int(gap * REACH)
        around = np.pad(sea, ((0, 0), (1, 1)), "wrap" if self.wrap else "constant")
        around = np.pad(around, ((1, 1), (0, 0)))
        points = np.vstack([_corners(around), _lattice(around, gap)])
        keys = points[:, 1] // UNIT // reach * columns + points[:, 0] // UNIT
        order = np.argsort(keys, kind="stable")
        waters = Waters(sea, self.wrap, reach, points[order], keys[order])
        return waters, *sightlines.link(waters)


def _middles(cells: Integers) -> Integers:
    return np.ascontiguousarray(cells, np.int64) * UNIT + UNIT // 2


def _sea_toward(around: Flags, east: int, south: int) -> Flags:
    """Whether each cell's neighbour is sea. `around` is the sea with a margin of one cell."""
    rows, columns = around.shape
    return around[1 + south : rows - 1 + south, 1 + east : columns - 1 + east]


def _corners(around: Flags) -> Integers:
    """Just off each corner of the land that juts into the sea."""
    found = []
    for east, south in ((1, 1), (-1, 1), (-1, -1), (1, -1)):
        juts = _sea_toward(around, 0, 0) & ~_sea_toward(around, east, south)
        juts &= _sea_toward(around, east, 0) & _sea_toward(around, 0, south)
        offset = np.array([east, south]) * (UNIT // 2 - 1)
        found.append(_middles(np.argwhere(juts)[:, ::-1]) + offset)
    return np.vstack(found)


def _lattice(around: Flags, gap: int) -> Integers:
    """Where the lattice's lines cross at sea, and where each meets a shore."""
    chosen = np.zeros((around.shape[0] - 2, around.shape[1] - 2), bool)
    chosen[::gap, ::gap] = True
    chosen[::gap] |= ~(_sea_toward(around, 1, 0)[::gap] & _sea_toward(around, -1, 0)[::gap])
    chosen[:, ::gap] |= ~(_sea_toward(around, 0, 1) & _sea_toward(around, 0, -1))[:, ::gap]
    return _middles(np.argwhere(chosen & _sea_toward(around, 0, 0))[:, ::-1])
