"""The cheapest way over a grid, by Dijkstra's algorithm, with a cost for each turn."""

import heapq

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.kernels import kernel

SHUT = 1 << 20  # A cell that costs this much cannot be entered.


@kernel
def cheapest_way(costs: Integers, turns: Integers, goals: Flags, row: int, column: int) -> Integers:
    """(cells, 2) rows and columns, from a cell to a goal; or none, if no goal can be reached.

    `costs` are (2, rows, columns): of entering a cell from north or south, and from west or east.
    `turns` are the costs of turning in each cell. A way ends only where it could turn. A state is a
    cell and an axis, and ties go to the lower.
    """
    rows, columns = goals.shape
    first = (row * columns + column) * 2
    heap, came_from = [(0, first, -1), (0, first + 1, -1)], {-1: -1}
    while heap:
        total, state, last = heapq.heappop(heap)
        if state in came_from:
            continue
        came_from[state] = last
        y, x = divmod(state // 2, columns)
        if goals[y, x] and turns[y, x] < SHUT:
            way = [state // 2]
            while came_from[state] >= 0:
                state = came_from[state]
                way.append(state // 2)
            cells = np.array(way)[::-1]
            return np.column_stack((cells // columns, cells % columns))
        for south, east in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            axis, next_y, next_x = abs(east), y + south, x + east
            turn = turns[y, x] * (axis != state % 2)
            if not (0 <= next_y < rows and 0 <= next_x < columns) or turn >= SHUT:
                continue
            cost, following = costs[axis, next_y, next_x], (next_y * columns + next_x) * 2 + axis
            if cost < SHUT and following not in came_from:
                heapq.heappush(heap, (total + cost + turn, following, state))
    return np.zeros((0, 2), np.int64)
