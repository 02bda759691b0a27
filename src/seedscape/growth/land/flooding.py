"""Kernels that fill a grid's hollows and pass water down it.

A priority flood jumps all over memory. These sweep it in order instead, and leave only the small
graph of basins to be flooded. Grids are flat; in `downstream`, outlets are -1 and the rest start
as UNROUTED. The first and last rows are outlets, so every other cell has eight neighbours.
"""

import numpy as np

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.kernels import kernel

UNROUTED = -2
OUTSIDE = 0  # the basin of all that reaches an outlet
REMEMBERED = 1 << 14  # slots in the hash table of passes found lately
# Diagonal neighbours are further away by this much.
DIAGONAL = 0.7071


@kernel
def _steps(column: int, columns: int) -> tuple[int, int, int, int, int, int, int, int]:
    """To each neighbour. The four sides come first, so that water crosses a flat squarely."""
    east, west = 1 if column < columns - 1 else 1 - columns, -1 if column else columns - 1
    return (
        east,
        columns,
        west,
        -columns,
        columns + east,
        columns + west,
        west - columns,
        east - columns,
    )


@kernel
def find_basins(heights: Floats, downstream: Integers, columns: int, basins: Integers) -> int:
    """Labels each cell by the pit that it runs down to, and gives the count of labels."""
    count = 1
    for first in range(0, len(heights), columns):
        for column in range(columns):
            cell = first + column
            if downstream[cell] != UNROUTED:
                basins[cell] = OUTSIDE
                continue
            lowest, level = cell, heights[cell]
            for step in _steps(column, columns):
                is_lower = heights[cell + step] < level
                lowest, level = (cell + step, heights[cell + step]) if is_lower else (lowest, level)
            if lowest == cell and heights[cell - columns] == level:  # A flat is not many pits.
                lowest -= columns
            # Until it is labelled, a cell holds minus one minus the index of its next.
            basins[cell] = count if lowest == cell else -1 - lowest
            count += lowest == cell
    for cell in range(len(heights)):
        label = basins[cell]
        while label < 0:
            label = basins[-1 - label]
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
            cell, steps = first + column, _steps(column, columns)
            own = basins[cell]
            for step in (steps[0], steps[1], steps[4], steps[5]):
                other = basins[cell + step]
                if other == own:
                    continue
                low = min(own, other)
                high = max(own, other)
                level = max(heights[cell], heights[cell + step])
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
def route_slopes(filled: Floats, downstream: Integers, columns: int, random: Floats) -> None:
    """Sends each cell to its lowest neighbour (D8). Given a `random` number for each cell, draws a
    lower one by steepness, so that water follows the true slope and not the grid's eight ways."""
    weights = np.empty(8)
    for first in range(columns, len(filled) - columns, columns):
        for column in range(columns):
            cell, steps = first + column, _steps(column, columns)
            if downstream[cell] != UNROUTED:
                continue
            lowest, level = UNROUTED, filled[cell]
            for step in steps:
                is_lower = filled[cell + step] < level
                lowest, level = (cell + step, filled[cell + step]) if is_lower else (lowest, level)
            if len(random) and lowest >= 0:
                total = 0.0
                for side in range(8):
                    slope = max(filled[cell] - filled[cell + steps[side]], 0.0) * (
                        1.0 if side < 4 else DIAGONAL
                    )
                    total += slope * slope * slope
                    weights[side] = total
                for side in range(7, -1, -1):
                    lowest = cell + steps[side] if weights[side] > random[cell] * total else lowest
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
                for step in _steps(column, columns):
                    if downstream[cell + step] != UNROUTED and filled[cell + step] == filled[cell]:
                        queue[queued], exits[queued] = cell, cell + step
                        queued += 1
                        break
    for index in range(queued):
        downstream[queue[index]] = exits[index]
    done = 0
    while done < queued:
        cell = queue[done]
        done += 1
        for step in _steps(cell % columns, columns):
            if downstream[cell + step] == UNROUTED:
                downstream[cell + step], queue[queued] = cell, cell + step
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
