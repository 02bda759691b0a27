"""Sea routes and roads: few ways, which join every place that can be joined."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from heapq import heappop, heappush
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array

from seedscape.basics.arrays import Floats, Integers
from seedscape.growth.worlds.travel import WORN, make_way, spread


class Way(NamedTuple):
    start: int  # indices of the places at its ends
    end: int
    cells: Integers  # (cells, 2) columns and rows
    length: float  # in cells


def renumbered(ways: Iterable[Way], numbers: Sequence[int] | Mapping[int, int]) -> list[Way]:
    """The same ways, among places that are counted differently."""
    return [way._replace(start=numbers[way.start], end=numbers[way.end]) for way in ways]


def nearest_sources(
    costs: Floats, cells: Integers, wrap: bool, farthest: float = np.inf
) -> tuple[Floats, Integers]:
    """Grids of the cost from the nearest of the (cells, 2), and of its index, or -1."""
    spent, owner = np.full(costs.shape, np.inf, np.float32), np.full(costs.shape, -1, np.int32)
    if len(cells):
        spread(
            costs,
            cells[:, 1] * costs.shape[1] + cells[:, 0],
            farthest,
            wrap,
            spent.ravel(),
            owner.ravel(),
        )
    return spent, owner


def connect(
    costs: Floats,
    cells: Integers,
    wrap: bool,
    detour: float,
    farthest: float = np.inf,
    kept: Sequence[Way] = (),
    going: Callable[[], Floats] | None = None,
) -> list[Way]:
    """A greedy spanner: neighbouring places get a way unless others join them within `detour`
    times its cost. The `kept` ways stay as they are, and come first. `going` gives other
    costs once the ends are chosen, to lay each way's course."""
    spent, owner = nearest_sources(costs, cells, wrap, farthest)
    pairs = _neighbours(spent, owner, cells, wrap)
    links: list[list[tuple[int, float]]] = [[] for _ in cells]

    def link(start: int, end: int, cost: float) -> None:
        links[start].append((end, cost))
        links[end].append((start, cost))

    known = {frozenset(ends): cost for cost, *ends in pairs}
    for way in kept:
        # A new place may have come between its ends, so that they are neighbours no more.
        along = float(costs[way.cells[:, 1], way.cells[:, 0]].sum(dtype=float))
        link(way.start, way.end, known.get(frozenset(way[:2]), along))
    chosen = []
    for cost, start, end in pairs:
        if not _joins(links, start, end, cost * detour):
            link(start, end, cost)
            chosen.append((start, end))

    columns, costs, ways = costs.shape[1], going() if going else costs.copy(), list(kept)
    for way in kept:
        costs[way.cells[:, 1], way.cells[:, 0]] = WORN
    flat = (cells[:, 1] * columns + cells[:, 0]).tolist()
    spent[:] = np.inf
    # Long ways are made first, so that short ones feed into them.
    for start, end in reversed(chosen):
        row, column = np.divmod(
            make_way(costs, flat[start], flat[end], wrap, spent.ravel(), owner.ravel()), columns
        )
        diagonals = int(((np.diff(row) != 0) & (np.diff(column) != 0)).sum())
        ways.append(Way(start, end, np.stack([column, row], 1), len(row) + diagonals * 0.4142))
    return ways


def graph_of(ways: Sequence[Way], places: int) -> csr_array:
    ends = np.array([(way.start, way.end) for way in ways], np.intp).reshape(-1, 2)
    return coo_array(
        ([way.length for way in ways], (ends[:, 0], ends[:, 1])), (places, places), float
    ).tocsr()


def _neighbours(
    spent: Floats, owner: Integers, cells: Integers, wrap: bool
) -> list[tuple[float, int, int]]:
    """The pairs whose territories touch, with the cost between them, cheapest first."""
    # Two places on one cell have no territory between them.
    holders = owner[cells[:, 1], cells[:, 0]].tolist()
    best = {(index, holder): 0.5 for index, holder in enumerate(holders) if index != holder}
    edges: list[tuple[Any, Any]] = [(np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])]
    if wrap:
        edges.append((np.s_[:, -1], np.s_[:, 0]))
    for here, there in edges:
        meet = (owner[here] != owner[there]) & (owner[here] >= 0) & (owner[there] >= 0)
        at = np.unravel_index(np.flatnonzero(meet), meet.shape)
        one, other = owner[here][at].astype(np.intp), owner[there][at]
        pairs, which = np.unique(
            np.minimum(one, other) * len(cells) + np.maximum(one, other), return_inverse=True
        )
        least = np.full(len(pairs), np.inf, np.float32)
        np.minimum.at(least, which, spent[here][at] + spent[there][at] + 1)
        for pair, cost in zip(pairs.tolist(), least.tolist(), strict=True):
            ends = divmod(pair, len(cells))
            best[ends] = min(cost, best.get(ends, cost))
    return sorted((cost, *pair) for pair, cost in best.items())


def _joins(links: list[list[tuple[int, float]]], start: int, end: int, limit: float) -> bool:
    """Whether the links lead from one to the other within a cost, by Dijkstra's search."""
    waiting, settled = [(0.0, start)], set()
    while waiting and end not in settled:
        so_far, place = heappop(waiting)
        if place not in settled:
            settled.add(place)
            for other, cost in links[place]:
                if so_far + cost <= limit:
                    heappush(waiting, (so_far + cost, other))
    return end in settled
