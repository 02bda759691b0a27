"""Kernels for the shortest way over water, on a visibility graph of waypoints.

Points are whole numbers of `UNIT` to a cell, so every machine sees the same lines. Where the world
wraps, a point may lie past the east or west edge.
"""

import math
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.kernels import kernel

UNIT = 64


class Waters(NamedTuple):
    sea: Flags
    wrap: bool
    reach: int  # cells: waypoints that see each other are linked if they are this near
    points: Integers  # (waypoints, 2), in the order of their keys
    keys: Integers  # row // reach * columns + column


@kernel
def crosses(sea: Flags, x: int, y: int, east: int, south: int, cells: Integers) -> int:
    """How many cells a line enters, or -1 if it touches land: the traversal of Amanatides and Woo.
    They are written to `cells` if it has any room."""
    columns, row = sea.shape[1], y // UNIT
    count = abs((x + east) // UNIT - x // UNIT) + abs((y + south) // UNIT - row)
    column, across, down = x // UNIT % columns, np.sign(east), np.sign(south)
    # Below 0, the line comes to the next column before the next row.
    lead = (UNIT - x % UNIT if east > 0 else x % UNIT) * abs(south)
    lead -= (UNIT - y % UNIT if south > 0 else y % UNIT) * abs(east)
    for index in range(count):
        if lead == 0 and not sea[row + down, column]:
            return -1
        if lead <= 0:
            column, lead = column + across, lead + UNIT * abs(south)
            if not 0 <= column < columns:
                column %= columns
        else:
            row, lead = row + down, lead - UNIT * abs(east)
        if not sea[row, column]:
            return -1
        if len(cells):
            cells[index, 0], cells[index, 1] = column, row
    return count


@kernel
def _east_of(x: int, other: int, lap: int) -> int:
    """How far east the other is, the shorter way round. `lap` is 0 if the world does not wrap."""
    east = other - x
    return east - lap if 2 * east > lap else east + lap if 2 * east < -lap else east


@kernel
def _length(east: int, south: int) -> float:
    return math.sqrt(east * east + south * south)


@kernel
def _in_sight(waters: Waters, x: int, y: int) -> list[int]:
    """The waypoints within reach of a point that it can see."""
    sea, wrap, reach, points, keys = waters
    columns, band, seen = sea.shape[1], y // UNIT // reach, []
    for lap in range(-int(wrap), int(wrap) + 1):
        middle = x // UNIT + lap * columns
        low, high = max(middle - reach, 0), min(middle + reach + 1, columns)
        for first in range((band - 1) * columns, (band + 2) * columns, columns):
            start = np.searchsorted(keys, first + low)
            for other in range(start, np.searchsorted(keys, first + high)):
                east, south = points[other, 0] - x - lap * columns * UNIT, points[other, 1] - y
                is_near = _length(east, south) <= reach * UNIT
                if is_near and crosses(sea, x, y, east, south, points[:0]) >= 0:
                    seen.append(other)
    return seen


@kernel
def link(waters: Waters) -> tuple[Integers, Integers]:
    """The graph as compressed rows: where each waypoint's links begin, and whom they lead to."""
    firsts, links = np.zeros(len(waters.points) + 1, np.int64), [np.int32(0)][:0]
    for index in range(len(waters.points)):
        for other in _in_sight(waters, waters.points[index, 0], waters.points[index, 1]):
            links.append(np.int32(other))
        firsts[index + 1] = len(links)
    return firsts, np.array(links)


@kernel
def search(
    waters: Waters, firsts: Integers, links: Integers, starts: Integers, ends: Integers
) -> Integers:
    """A* search from any of the starts to any of the ends, which lie close together. It gives the
    points on the way, or none if there is no way."""
    sea, lap = waters.sea, waters.sea.shape[1] * UNIT * waters.wrap
    count = len(waters.points)
    points = np.concatenate((waters.points, starts, ends))
    spent, came_from = np.full(len(points), np.inf), np.full(len(points), -1, np.int32)
    first_end, spread = count + len(starts), 3 * UNIT * (len(ends) > 1)
    # Links to the ends are made for this search alone.
    last_legs, sees_end = [], np.zeros(len(points), np.bool_)
    for end in range(first_end, len(points)):
        seen = _in_sight(waters, points[end, 0], points[end, 1])
        for start in range(count, first_end):
            x, y = points[start]
            east, south = _east_of(x, points[end, 0], lap), points[end, 1] - y
            if crosses(sea, x, y, east, south, points[:0]) >= 0:
                seen.append(start)
        for other in seen:
            last_legs.append((other, end))
            sees_end[other] = True

    spent[count:first_end] = 0
    waiting, settled = [(0.0, start) for start in range(count, first_end)], spent < 0
    while waiting:
        here = heappop(waiting)[1]
        if here >= first_end:
            way = [here]
            while came_from[way[-1]] >= 0:
                way.append(came_from[way[-1]])
            return points[np.array(way[::-1])]
        if settled[here]:
            continue
        settled[here], x, y = True, points[here, 0], points[here, 1]
        if here < count:
            onward = links[firsts[here] : firsts[here + 1]]
        else:
            onward = np.array(_in_sight(waters, x, y), np.int32)
        if sees_end[here]:
            last = [end for other, end in last_legs if other == here]
            onward = np.concatenate((onward, np.array(last, np.int32)))
        for other in onward:
            if settled[other]:
                continue
            other_x, other_y = points[other, 0], points[other, 1]
            total = spent[here] + _length(_east_of(x, other_x, lap), other_y - y)
            if total < spent[other]:
                spent[other], came_from[other] = total, here
                left = _length(_east_of(other_x, ends[0, 0], lap), ends[0, 1] - other_y)
                heappush(waiting, (total + max(left - spread, 0), np.int64(other)))  # type: ignore[misc]
    return points[:0]


@kernel
def straightened(waters: Waters, way: Integers) -> Integers:
    """String pulling: each point leads to the last that it can see. None jumps at the wrap."""
    way, lap, kept = way.copy(), waters.sea.shape[1] * UNIT * waters.wrap, [0]
    for index in range(1, len(way)):
        before = way[index - 1, 0]
        way[index, 0] = before + _east_of(before % lap if lap else before, way[index, 0], lap)
    while kept[-1] < len(way) - 1:
        (x, y), far = way[kept[-1]], len(way) - 1
        while crosses(waters.sea, x, y, way[far, 0] - x, way[far, 1] - y, way[:0]) < 0:
            far -= 1
        kept.append(far)
    return way[np.array(kept)]


@kernel
def cells_along(sea: Flags, way: Integers) -> Integers:
    """Each is beside the last. A step is on the slant only if it cuts no corner of the land."""
    steps = np.abs(way[1:] // UNIT - way[:-1] // UNIT).sum()
    cells, count = np.zeros((steps + 1, 2), np.int64), 1
    cells[0] = way[0] // UNIT
    for index in range(len(way) - 1):
        (x, y), (east, south) = way[index], way[index + 1] - way[index]
        count += crosses(sea, x, y, east, south, cells[count:])
    last = 0
    for index in range(1, count):
        (column, row), (next_column, next_row) = cells[last], cells[min(index + 1, count - 1)]
        is_slant = index + 1 < count and column != next_column and row != next_row
        is_beside = abs(next_row - row) == 1 and abs(next_column - column) in (1, sea.shape[1] - 1)
        if not (is_slant and is_beside and sea[row, next_column] and sea[next_row, column]):
            last += 1
            cells[last] = cells[index]
    return cells[: last + 1]
