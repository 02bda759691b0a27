"""Kernels that fill a grid's hollows and pass water down it.

A priority flood jumps all over memory. These sweep it in order instead, and leave only the small
graph of basins to be flooded. Grids are flat; in `downstream`, outlets are -1 and the rest start
as UNROUTED. The first and last rows are outlets, so every other cell has eight neighbours.
"""

from typing import Any

import numpy as np
from numpy import uint32

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.kernels import kernel

UNROUTED = -2
OUTSIDE = 0  # the basin of all that reaches an outlet
REMEMBERED = 1 << 14  # slots in the hash table of passes found lately
# Diagonal neighbours are further away by this much.
DIAGONAL = 0.7071


@kernel
def _neighbours(cell: int, column: int, columns: int) -> tuple[Any, ...]:
    """The four sides come first, so that water crosses a flat squarely.

    They are unsigned, which spares Numba a test for negative indices at every use.
    """
    east = cell + (1 if column < columns - 1 else 1 - columns)
    west = cell + (-1 if column else columns - 1)
    sides = uint32(east), uint32(cell + columns), uint32(west), uint32(cell - columns)
    below = uint32(east + columns), uint32(west + columns)
    return sides + below + (uint32(west - columns), uint32(east - columns))


@kernel
def point_downhill(
    heights: Floats, downstream: Integers, columns: int, basins: Integers, top: int, bottom: int
) -> None:
    """In these rows of `basins`, puts minus one minus the index of each cell's lowest neighbour.

    A pit points at itself.
    """
    for first in range(top * columns, bottom * columns, columns):
        for column in range(columns):
            cell = first + column
            if downstream[cell] != UNROUTED:
                basins[cell] = OUTSIDE
                continue
            lowest, level = cell, heights[cell]
            for other in _neighbours(cell, column, columns):
                is_lower = heights[other] < level
                lowest, level = (other, heights[other]) if is_lower else (lowest, level)
            if lowest == cell and heights[cell - columns] == level:  # A flat is not many pits.
                lowest -= columns
            basins[cell] = -1 - lowest


@kernel
def label_basins(basins: Integers) -> int:
    """Labels each cell by the pit that it runs down to, and gives the count of labels."""
    count = 1
    for cell in range(len(basins)):
        if basins[cell] == -1 - cell:
            basins[cell], count = count, count + 1
    for cell in range(len(basins)):
        label = basins[cell]
        while label < 0:
            label = basins[uint32(-1 - label)]
        at = cell
        while basins[at] < 0:
            ahead = -1 - basins[at]
            basins[at], at = label, ahead
    return count


@kernel
def find_passes(
    heights: Floats, basins: Integers, columns: int, ends: Integers, levels: Floats
) -> int:
    """Lists pairs of basins that touch, with the lowest way between. A pair may be listed twice."""
    recent, count = np.full(REMEMBERED, -1, np.int32), 0
    for first in range(0, len(heights) - columns, columns):
        for column in range(columns):
            cell = first + column
            own, near = basins[cell], _neighbours(cell, column, columns)
            for beside in (near[0], near[1], near[4], near[5]):
                other = basins[beside]
                if other == own:
                    continue
                low = min(own, other)
                high = max(own, other)
                level = max(heights[cell], heights[beside])
                slot = (low * 31 + high * 7919) & (REMEMBERED - 1)
                known = recent[slot]
                if known >= 0 and ends[known, 0] == low and ends[known, 1] == high:
                    levels[known] = min(levels[known], level)
                else:
                    ends[count, 0], ends[count, 1] = low, high
                    levels[count], recent[slot] = level, count
                    count += 1
    return count


@kernel
def fill(
    heights: Floats, basins: Integers, count: int, ends: Integers, levels: Floats, rising: Integers
) -> None:
    """Joins basins over their passes, lowest first, by Kruskal's algorithm with union-find.

    Each fills to the pass that lets it out.
    """
    spill = np.full(count, -np.inf, heights.dtype)
    leader, follower, last = np.arange(count), np.full(count, -1), np.arange(count)
    for index in rising:
        one, other = ends[index, 0], ends[index, 1]
        while leader[one] != one:
            leader[one] = leader[leader[one]]
            one = leader[one]
        while leader[other] != other:
            leader[other] = leader[leader[other]]
            other = leader[other]
        one, other = min(one, other), max(one, other)
        if one == other:
            continue
        leader[other], follower[last[one]], last[one] = one, other, last[other]
        while one == OUTSIDE and other >= 0:
            spill[other], other = levels[index], follower[other]
    for cell in range(len(heights)):
        heights[cell] = max(heights[cell], spill[basins[cell]])


@kernel
def route_slopes(
    filled: Floats, downstream: Integers, columns: int, random: Floats, top: int, bottom: int
) -> None:
    """Sends each cell of these rows to its lowest neighbour (D8). Given a `random` number for each
    cell, draws a lower one by steepness, so that water follows the true slope and not the grid."""
    weights = np.empty(8)
    for first in range(top * columns, bottom * columns, columns):
        for column in range(columns):
            cell = first + column
            if downstream[cell] != UNROUTED:
                continue
            lowest, level, near = UNROUTED, filled[cell], _neighbours(cell, column, columns)
            if len(random):
                total = 0.0
                for side in range(8):
                    slope = max(level - filled[near[side]], 0.0) * (1.0 if side < 4 else DIAGONAL)
                    total += slope * slope * slope
                    weights[side] = total
                for side in range(7, -1, -1):
                    lowest = near[side] if weights[side] > random[cell] * total else lowest
            else:
                for other in near:
                    is_lower = filled[other] < level
                    lowest, level = (other, filled[other]) if is_lower else (lowest, level)
            downstream[cell] = lowest


@kernel
def route_flats(
    filled: Floats, downstream: Integers, columns: int, queue: Integers, exits: Integers
) -> None:
    """Sends water over flats to where they spill, by a breadth-first search."""
    queued = 0
    for first in range(columns, len(filled) - columns, columns):
        for column in range(columns):
            cell = first + column
            if downstream[cell] == UNROUTED:
                for other in _neighbours(cell, column, columns):
                    if downstream[other] != UNROUTED and filled[other] == filled[cell]:
                        queue[queued], exits[queued] = cell, other
                        queued += 1
                        break
    for index in range(queued):
        downstream[queue[index]] = exits[index]
    done = 0
    while done < queued:
        cell = queue[done]
        done += 1
        for other in _neighbours(cell, cell % columns, columns):
            if downstream[other] == UNROUTED:
                downstream[other], queue[queued] = cell, other
                queued += 1


@kernel
def accumulate(amounts: Floats, downstream: Integers, order: Integers) -> None:
    """Adds each cell's amount to all below it, and lists each cell after the one it drains to."""
    waiting, left = np.zeros(len(amounts), np.uint8), len(amounts)
    for below in downstream:
        if below >= 0:
            waiting[below] += 1
    for start in range(len(amounts)):
        cell = start
        while cell <= start and not waiting[cell]:
            left -= 1
            order[left], below = cell, downstream[cell]
            if below < 0:
                break
            amounts[below] += amounts[cell]
            waiting[below] -= 1
            cell = below


@kernel
def incise(height: Floats, downstream: Integers, order: Integers, power: Floats) -> None:
    """One implicit step of the stream-power law, from the outlets up. Stable at any power."""
    for cell in order:
        below = downstream[cell]
        if below >= 0 and height[cell] > height[below]:
            height[cell] = (height[cell] + power[cell] * height[below]) / (1 + power[cell])


@kernel
def tilt(height: Floats, downstream: Integers, order: Integers, steps: Floats) -> None:
    """Raises each cell to at least its step above the one it drains to."""
    for cell in order:
        if downstream[cell] >= 0:
            height[cell] = max(height[cell], height[downstream[cell]] + steps[cell])
