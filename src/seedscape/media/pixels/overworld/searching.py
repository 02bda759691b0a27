"""Cheapest ways over a map's tiles, from side to side."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from typing import NamedTuple

# Steps east and south.
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
AROUND = (*SIDES, (1, 1), (-1, 1), (-1, -1), (1, -1))

Tile = tuple[int, int]  # column, row


class Extent(NamedTuple):
    rows: int
    columns: int
    wrap: bool

    def beside(self, tile: Tile, steps: Iterable[Tile]) -> Iterator[Tile]:
        """The tiles at those steps from this one that are on the map."""
        for east, south in steps:
            column, row = tile[0] + east, tile[1] + south
            if self.wrap:
                column %= self.columns
            if 0 <= column < self.columns and 0 <= row < self.rows:
                yield column, row

    def corridor(self, tiles: Iterable[Tile], reach: int) -> set[Tile]:
        """All within so many steps of these, aslant or straight."""
        near = set(tiles)
        for _ in range(reach):
            near |= {each for tile in near for each in self.beside(tile, AROUND)}
        return near

    def way_among(self, costs: Mapping[Tile, int], start: Tile, end: Tile) -> list[Tile]:
        """The cheapest that keeps to these tiles."""
        return self.cheapest_way([start], lambda tile: tile == end, lambda tile: costs.get(tile, 0))

    def cheapest_way(
        self, starts: Iterable[Tile], is_goal: Callable[[Tile], bool], cost: Callable[[Tile], int]
    ) -> list[Tile]:
        """By Dijkstra's algorithm, from its goal back to its start. A cost of 0 bars the way."""
        waiting: list[tuple[int, Tile]] = []
        came_from: dict[Tile, Tile | None] = {}

        def reach(tiles: Iterable[Tile], spent: int, before: Tile | None) -> None:
            for tile in tiles:
                if tile not in came_from and (toll := cost(tile)):
                    came_from[tile] = before
                    heappush(waiting, (spent + toll, tile))

        reach(starts, 0, None)
        while waiting:
            spent, tile = heappop(waiting)
            if is_goal(tile):
                way = [tile]
                while before := came_from[way[-1]]:
                    way.append(before)
                return way
            reach(self.beside(tile, SIDES), spent, tile)
        return []
