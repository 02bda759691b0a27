"""The cheapest line of cliffs from west to east, by dynamic programming, as in seam carving.

It is made of short runs: each is level for a few cells, after a diagonal or a jump.
"""

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.kernels import kernel, kernel_part

BARRED = 1 << 30
LEAST_LEVEL, USUAL_LEVEL, LONGEST_LEVEL, LONGEST_DIAGONAL = 3, 8, 28, 4  # cells
LEAST_JUMP, LONGEST_JUMP = 3, 5
# The costs of a bend, of each level cell past the usual, and of a jump and each of its rows. Jumps
# in a row would look like a chain of blocks, so one is made only where nothing else will do.
BEND, DULLNESS, JUMP, JUMP_ROW = 16, 14, 700, 45


@kernel
def cheapest_seam(costs: Integers, is_level: Flags, offstage: int) -> Integers:
    """A row for each column of `costs`. It makes no bend at a cell that `is_level`.

    In the first row and the last it is off the map, and may run level for any length. It makes
    no jump in the `offstage` rows at the top, where only a face's bare end would show.
    """
    rows, columns = costs.shape
    # By the column and the row at which a run ends: its cost, and where the last one ended.
    totals = np.full((columns, rows), BARRED, np.int64)
    lasts = np.full((columns, rows, 3), -1, np.int64)  # and the first level column
    for y in range(rows):
        _run_level(costs, totals, lasts, 0, y, 0, -1, y)
    for x in range(columns - 1):
        for y in range(rows):
            if totals[x, y] >= BARRED or is_level[y, x]:
                continue
            for way in (1, -1):
                total = totals[x, y] + BEND
                for step in range(1, LONGEST_DIAGONAL + 1):
                    row, column = y + way * step, x + step
                    if not 0 <= row < rows or column >= columns or is_level[row, column]:
                        break
                    _run_level(costs, totals, lasts, column, row, total, x, y)
                    total += costs[row, column]
                for step in range(1, LONGEST_JUMP + 1):
                    row = y + way * step
                    if not 0 <= row < rows or costs[row, x + 1] >= BARRED or is_level[row, x + 1]:
                        break
                    if step >= LEAST_JUMP and min(y, row) >= offstage:
                        total = totals[x, y] + BEND + JUMP + JUMP_ROW * step
                        _run_level(costs, totals, lasts, x + 1, row, total, x, y)
    seam, x, y = np.zeros(columns, np.int64), columns - 1, totals[-1].argmin()
    while x >= 0:
        last_x, last_y, first = lasts[x, y]
        seam[first : x + 1] = y
        for column in range(last_x + 1, first):
            seam[column] = last_y + np.sign(y - last_y) * (column - last_x)
        x, y = last_x, last_y
    return seam


@kernel_part
def _run_level(
    costs: Integers,
    totals: Integers,
    lasts: Integers,
    first: int,
    y: int,
    total: int,
    last_x: int,
    last_y: int,
) -> None:
    rows, columns = costs.shape
    is_off = y == 0 or y == rows - 1
    for x in range(first, columns if is_off else min(first + LONGEST_LEVEL, columns)):
        total += costs[y, x] + (0 if is_off or x - first < USUAL_LEVEL else DULLNESS)
        if total >= BARRED:
            break
        if (x - first >= LEAST_LEVEL or x == columns - 1) and total < totals[x, y]:
            totals[x, y] = total
            lasts[x, y, 0], lasts[x, y, 1], lasts[x, y, 2] = last_x, last_y, first
