"""Kernels that flood a grid from its outlets, lowest cell first, and pass water down it."""

import numpy as np
from numba import njit

from seedscape.basics.arrays import Floats, Integers

BUCKETS = 1 << 16
UNSEEN = -2
# The four sides come first, so that water crosses a flat squarely rather than on the slant.
EAST = (1, 0, -1, 0, 1, -1, -1, 1)
SOUTH = (0, 1, 0, -1, 1, 1, -1, -1)


@njit(cache=True)
def _push(levels: Floats, cells: Integers, size: int, level: float, cell: int) -> None:
    while size and levels[(size - 1) >> 1] > level:
        levels[size], cells[size] = levels[(size - 1) >> 1], cells[(size - 1) >> 1]
        size = (size - 1) >> 1
    levels[size], cells[size] = level, cell


@njit(cache=True)
def _pop(levels: Floats, cells: Integers, size: int) -> int:
    """`size` is the heap's size once the lowest is gone."""
    lowest, level, at, child = cells[0], levels[size], 0, 1
    while child < size:
        child += child + 1 < size and levels[child + 1] < levels[child]
        if levels[child] >= level:
            break
        levels[at], cells[at] = levels[child], cells[child]
        at, child = child, 2 * child + 1
    levels[at], cells[at] = level, cells[size]
    return lowest


@njit(cache=True)
def flood(
    filled: Floats,
    downstream: Integers,
    outlets: Integers,
    columns: int,
    low: float,
    high: float,
    wrap: bool,
) -> Integers:
    """Raises hollows in `filled` to their spill level, routes the UNSEEN cells of `downstream`,
    and gives the cells in an order that has each after the one it drains to.

    Cells wait in buckets by height, and only the lowest bucket is kept in a heap. That is exact,
    and far faster than one great heap. Unless the grid wraps, its edge must not be UNSEEN.
    """
    count, scale = len(filled), (BUCKETS - 1) / max(high - low, 1e-30)
    heads, links = np.full(BUCKETS, -1, np.int32), np.empty(count, np.int32)
    levels, cells, order = (
        np.empty(count, filled.dtype),
        np.empty(count, np.int32),
        np.empty(count, np.int32),
    )
    for cell in outlets:
        bucket = int((filled[cell] - low) * scale)
        links[cell], heads[bucket] = heads[bucket], cell
    done = queued = size = 0
    for current in range(BUCKETS):
        cell = heads[current]
        while cell >= 0:
            _push(levels, cells, size, filled[cell], cell)
            cell, size = links[cell], size + 1
        # Drowned cells join the order at once, which makes it their queue too.
        while size or done < queued:
            if done == queued:
                size -= 1
                order[queued] = _pop(levels, cells, size)
                queued += 1
            cell = order[done]
            done += 1
            level, column = filled[cell], cell % columns if wrap else 1
            for side in range(8):
                beside = cell + SOUTH[side] * columns + EAST[side]
                if wrap:
                    beside += (column + EAST[side]) % columns - column - EAST[side]
                if beside < 0 or beside >= count or downstream[beside] != UNSEEN:
                    continue
                downstream[beside] = cell
                bucket = int((filled[beside] - low) * scale)
                if filled[beside] <= level:
                    filled[beside], order[queued] = level, beside
                    queued += 1
                elif bucket == current:
                    _push(levels, cells, size, filled[beside], beside)
                    size += 1
                else:
                    links[beside], heads[bucket] = heads[bucket], beside
    return order[:queued]


@njit(cache=True)
def accumulate(amounts: Floats, downstream: Integers, order: Integers) -> None:
    for at in range(len(order) - 1, -1, -1):
        if downstream[order[at]] >= 0:
            amounts[downstream[order[at]]] += amounts[order[at]]


@njit(cache=True)
def scatter_routes(filled: Floats, downstream: Integers, columns: int, luck: Floats) -> None:
    """Sends each cell to a lower neighbour drawn by steepness, so that on average water follows
    the true slope and not the grid's eight directions."""
    weights = np.empty(8)
    for cell in range(len(filled)):
        if downstream[cell] < 0:
            continue
        column, total = cell % columns, 0.0
        for side in range(8):
            beside = cell + SOUTH[side] * columns + (column + EAST[side]) % columns - column
            slope = max(filled[cell] - filled[beside], 0.0) * (1.0 if side < 4 else 0.7071)
            total += slope * slope * slope
            weights[side] = total
        for side in range(8):
            if weights[side] > luck[cell] * total:
                downstream[cell] = (
                    cell + SOUTH[side] * columns + (column + EAST[side]) % columns - column
                )
                break


@njit(cache=True)
def incise(height: Floats, downstream: Integers, order: Integers, power: Floats) -> None:
    """Draws each cell toward the one below it, by its stream's power. Stable at any power."""
    for cell in order:
        below = downstream[cell]
        if below >= 0 and height[cell] > height[below]:
            height[cell] = (height[cell] + power[cell] * height[below]) / (1 + power[cell])
