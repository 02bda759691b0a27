"""The cheapest line of cliffs from west to east, by dynamic programming, as in seam carving.

It is made of long level runs. Between two of them is a diagonal, or a side with bevelled corners.
"""

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.kernels import kernel, kernel_part

BARRED = 1 << 30
LEAST_LEVEL, SHORT_LEVEL, USUAL_LEVEL, LONGEST_LEVEL = 3, 9, 20, 40  # cells
LONGEST_DIAGONAL, BEVEL, LEAST_SIDE, LONGEST_SIDE = 5, 3, 3, 9
# Bends are dear, or a slanting contour would be followed by an even staircase.
BEND, SIDE = 170, 90  # The second is what a side costs more than a diagonal.
FUSSINESS, DULLNESS = 70, 12  # for each cell that a run is short, or is longer than usual


@kernel
def cheapest_seam(costs: Integers, is_level: Flags, offstage: int) -> Integers:
    """A row for each column of `costs`. It makes no bend at a cell that `is_level`.

    In the first row and the last it is off the map, and may run level for any length. It makes
    no side in the `offstage` rows at the top, where only a face's bare end would show.
    """
    rows, columns = costs.shape
    # By the column and the row at which a run starts: its cost, and where the last one ended.
    starts = np.full((columns, rows, 3), BARRED, np.int64)
    starts[0, :, 0], starts[0, :, 1] = 0, -1
    # By those at which one ends: its cost, and its first column.
    ends = np.full((columns, rows, 2), BARRED, np.int64)
    for x in range(columns):
        for y in range(rows):
            _run_level(costs, ends, x, y, starts[x, y, 0])
            if ends[x, y, 0] >= BARRED or is_level[y, x]:
                continue
            for way in (1, -1):
                total = ends[x, y, 0] + BEND
                for rise in range(1, LONGEST_DIAGONAL + 1):
                    _bend(costs, is_level, starts, x, y, rise, rise * way, total)
                for rise in range(BEVEL * 2 + LEAST_SIDE, BEVEL * 2 + LONGEST_SIDE + 1):
                    if min(y, y + rise * way) + BEVEL >= offstage:
                        _bend(costs, is_level, starts, x, y, BEVEL * 2, rise * way, total + SIDE)
    seam, x, y = np.zeros(columns, np.int64), columns - 1, int(ends[-1, :, 0].argmin())
    while x >= 0:
        first = ends[x, y, 1]
        seam[first : x + 1] = y
        _, last_x, last_y = starts[first, y]
        for step in range(1, first - last_x):
            seam[last_x + step] = last_y + _risen(step, first - last_x, y - last_y)
        x, y = last_x, last_y
    return seam


@kernel_part
def _risen(step: int, run: int, rise: int) -> int:
    """The rows that a bend has gone south after so many of its columns. A side is at its middle."""
    way = 1 if rise > 0 else -1
    return step * way if step * 2 <= run else rise - (run - step) * way


@kernel_part
def _bend(
    costs: Integers,
    is_level: Flags,
    starts: Integers,
    x: int,
    y: int,
    run: int,
    rise: int,
    total: int,
) -> None:
    if x + run >= costs.shape[1] or not 0 <= y + rise < len(costs):
        return
    way, row = 1 if rise > 0 else -1, y
    for step in range(1, run + 1):
        while row != y + _risen(step, run, rise):
            row += way
            if is_level[row, x + step] or costs[row, x + step] >= BARRED:
                return
        total += costs[row, x + step] if step < run else 0
    start = starts[x + run, row]
    if total < start[0]:
        start[0], start[1], start[2] = total, x, y


@kernel_part
def _run_level(costs: Integers, ends: Integers, first: int, y: int, total: int) -> None:
    rows, columns = costs.shape
    is_off = y == 0 or y == rows - 1
    for x in range(first, columns if is_off else min(first + LONGEST_LEVEL, columns)):
        total += costs[y, x] + (0 if is_off or x - first < USUAL_LEVEL else DULLNESS)
        if total >= BARRED:
            break
        own = total + max(SHORT_LEVEL - (x - first), 0) * FUSSINESS
        if (x - first >= LEAST_LEVEL or x == columns - 1) and own < ends[x, y, 0]:
            ends[x, y, 0], ends[x, y, 1] = own, first
