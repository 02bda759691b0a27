"""Kernels for the cheapest ways over a grid of costs. A cost of 0 cannot be entered or cut past."""

import math
from heapq import heappop, heappush

import numpy as np

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.kernels import kernel

EAST = (1, 0, -1, 0, 1, -1, -1, 1)
SOUTH = (0, 1, 0, -1, 1, 1, -1, -1)
# A way already made costs this much to follow, which draws later ways into lanes.
WORN = 0.5
# The search's guess at the cost still to come, for each cell of distance. Above the least that a
# cell can cost, it gives up a little of the best way for a far smaller search.
HASTE = 0.95
DIAGONAL = 1.4142
BUCKET_SPAN = 0.9  # of the cheapest step, which leaves room for rounding


@kernel
def _step(costs: Floats, row: int, column: int, side: int, wrap: bool) -> tuple[int, float]:
    """The neighbour's flat index and the cost of going there, which is 0 if there is no way."""
    rows, columns = costs.shape
    next_row, next_column = row + SOUTH[side], column + EAST[side]
    if wrap:
        next_column = next_column % columns
    if next_row < 0 or next_row >= rows or next_column < 0 or next_column >= columns:
        return 0, 0.0
    if side < 4:
        return next_row * columns + next_column, float(costs[next_row, next_column])
    is_open = costs[row, next_column] > 0 and costs[next_row, column] > 0
    return next_row * columns + next_column, costs[next_row, next_column] * DIAGONAL * is_open


@kernel
def spread(
    costs: Floats, sources: Integers, farthest: float, wrap: bool, spent: Floats, owner: Integers
) -> None:
    """Dial's search: fills flat grids with the cost from the nearest source, and its index.

    A bucket spans less than any step costs, so its cells need no sorting. Of equal ways, that from
    the cheaper cell wins, and then that from the earlier.
    """
    cheapest, dearest = np.inf, 0.0
    for each in costs.ravel():
        if each > 0:
            cheapest, dearest = min(cheapest, float(each)), max(dearest, float(each))
    rate = 1 / (cheapest * BUCKET_SPAN)
    buckets = [[0][:0] for _ in range(int(dearest * DIAGONAL * rate) + 3)]
    came_from, is_settled = np.empty(len(spent), np.int32), np.zeros(len(spent), np.bool_)
    for index, source in enumerate(sources):
        spent[source], owner[source], came_from[source] = 0, index, source
        buckets[0].append(source)
    waiting, turn = len(sources), 0
    while waiting:
        bucket, turn = buckets[turn % len(buckets)], turn + 1
        while bucket:
            cell, waiting = bucket.pop(), waiting - 1
            if is_settled[cell]:
                continue
            is_settled[cell], so_far, owner[cell] = True, spent[cell], owner[came_from[cell]]
            row, column = divmod(cell, costs.shape[1])
            for side in range(8):
                beside, cost = _step(costs, row, column, side, wrap)
                total = np.float32(so_far + cost)
                if cost <= 0 or total > spent[beside] or total >= farthest:
                    continue
                if total < spent[beside]:
                    spent[beside], came_from[beside], waiting = total, cell, waiting + 1
                    buckets[int(total * rate) % len(buckets)].append(beside)
                elif (so_far, cell) < (spent[came_from[beside]], came_from[beside]):
                    came_from[beside] = cell


@kernel
def make_way(
    costs: Floats, start: int, end: int, wrap: bool, spent: Floats, came_from: Integers
) -> Integers:
    """A* search: flat indices from `start` to `end`, which grow cheaper. `spent` stays infinite."""
    columns = costs.shape[1]
    waiting, touched, spent[start] = [(0.0, start)], [start], 0
    while waiting:
        cell = heappop(waiting)[1]
        if cell == end:
            break
        if spent[cell] < 0:  # Already settled.
            continue
        so_far, spent[cell] = spent[cell], -1
        row, column = divmod(cell, columns)
        for side in range(8):
            beside, cost = _step(costs, row, column, side, wrap)
            if cost > 0 and so_far + cost < spent[beside]:
                spent[beside], came_from[beside] = so_far + cost, cell
                east = abs(beside % columns - end % columns)
                south = beside // columns - end // columns
                east = min(east, columns - east) if wrap else east
                heappush(
                    waiting,
                    (so_far + cost + HASTE * math.sqrt(east * east + south * south), beside),
                )
                touched.append(beside)
    way = [end]
    while way[-1] != start and spent[end] < np.inf:
        way.append(came_from[way[-1]])
    for cell in touched:
        spent[cell] = np.inf
    for cell in way:
        costs[cell // columns, cell % columns] = WORN
    return np.array(way[::-1])


@kernel
def spaced(
    shape: tuple[int, int], cells: Integers, radii: Floats, zone: int, fixed: int, wrap: bool
) -> Integers:
    """Poisson-disc thinning: the indices of the (cells, 2) that are kept, when each keeps later
    ones beyond its radius and outside its diamond zone. The first `fixed` all stay."""
    taken, kept = np.zeros(shape, np.bool_), []
    for index in range(len(cells)):
        column, row = cells[index]
        if index >= fixed and taken[row, column]:
            continue
        kept.append(index)
        reach = max(int(radii[index]), zone)
        for south in range(max(-reach, -row), min(reach + 1, shape[0] - row)):
            half = zone - abs(south)
            if abs(south) <= radii[index]:
                chord = math.sqrt(max(radii[index] * radii[index] - south * south, 0.0))
                half = max(half, int(chord))
            for east in range(column - half, column + half + 1):
                if wrap or 0 <= east < shape[1]:
                    taken[row + south, east % shape[1]] = True
    return np.array(kept, np.int64)
