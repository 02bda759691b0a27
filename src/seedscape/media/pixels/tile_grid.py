"""A world's biomes downsampled to tiles of `step` cells, on which ships still reach every port."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.errors import quote
from seedscape.basics.notices import listed, notify
from seedscape.growth.worlds.country import window
from seedscape.growth.worlds.records import GrownWorld
from seedscape.growth.worlds.seas import bodies_of
from seedscape.growth.worlds.settling import cells_of
from seedscape.recipes.goods import BIOMES

SEA, LAKE = BIOMES.index("sea"), BIOMES.index("lake")
# Steps east and south.
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
AROUND = (*SIDES, (1, 1), (-1, 1), (-1, -1), (1, -1))
# What it costs to lead a channel through a tile: of sea, with some sea among its cells, or dry.
OPEN_SEA_COST, SHORE_COST, INLAND_COST = 1, 10, 100

Tile = tuple[int, int]  # column, row


def tile_biomes(world: GrownWorld, step: int) -> Integers:
    """A tile is its middle cell, unless something that must show passes through it. Roads are on
    land; over them, routes are at sea; over all, ports and towns are on land."""
    if step == 1:
        return world.biome.astype(np.intp)
    rows, columns = (
        np.minimum(np.arange(0, side, step) + step // 2, side - 1) for side in world.biome.shape
    )
    biome = world.biome[rows[:, None], columns].astype(np.intp)
    for road in world.roads:
        _make_land(biome, world, _with_corners(road.cells), step)
    for route in world.routes:
        column, row = (_with_corners(route.cells) // step).T
        biome[row, column] = SEA
    places = np.vstack([cells_of(world.ports), cells_of(world.towns)])
    _make_land(biome, world, places, step)
    is_built = np.zeros(biome.shape, bool)
    is_built[places[:, 1] // step, places[:, 0] // step] = True
    _open_harbours(biome, world, is_built, step)
    return biome


def _with_corners(cells: Integers) -> Integers:
    """Ways cut no corners, so these are all passable, and join side to side."""
    return np.vstack([cells, np.stack([cells[1:, 0], cells[:-1, 1]], 1)])


def _make_land(biome: Integers, world: GrownWorld, cells: Integers, step: int) -> None:
    for column, row in cells.tolist():
        if biome[row // step, column // step] in (SEA, LAKE):
            biome[row // step, column // step] = max(world.biome[row, column], LAKE + 1)


def _open_harbours(biome: Integers, world: GrownWorld, is_built: Flags, step: int) -> None:
    """A port's own tile may stop up its harbour, or a strait. A channel is then led round it."""
    wrap, landlocked = world.recipe.wrap, []
    starts = [np.arange(0, side, step) for side in world.sea.shape]
    has_sea = np.logical_or.reduceat(np.logical_or.reduceat(world.sea, starts[0]), starts[1], 1)
    ocean = _largest_sea(biome, wrap)
    for port in world.ports:
        tile = port.cell[0] // step, port.cell[1] // step
        if window(ocean, tile, 1, wrap).any():
            continue
        costs = np.select(
            [is_built, biome == SEA, has_sea], [0, OPEN_SEA_COST, SHORE_COST], INLAND_COST
        )
        channel = _channel(costs, beside_tile(tile, AROUND, biome.shape, wrap), ocean, wrap)
        if not channel:
            landlocked.append(quote(port.name))
        for column, row in channel:
            biome[row, column] = SEA
        ocean = _largest_sea(biome, wrap)
    if landlocked:
        notify(
            f"At {step} cells to a tile, other ports and towns shut off {listed(landlocked)} from"
            " the sea. Ask for fewer, or give them a wider zone."
        )


def _largest_sea(biome: Integers, wrap: bool) -> Flags:
    bodies = bodies_of(biome == SEA, wrap)
    return (bodies > 0) & (bodies == np.bincount(bodies[bodies > 0], minlength=1).argmax())


def _channel(costs: Integers, starts: Iterable[Tile], ocean: Flags, wrap: bool) -> list[Tile]:
    """Dijkstra's cheapest way to the ocean, side to side. A cost of 0 bars the way."""
    waiting: list[tuple[int, Tile]] = []
    came_from: dict[Tile, Tile | None] = {}

    def reach(tiles: Iterable[Tile], spent: int, before: Tile | None) -> None:
        for tile in tiles:
            if costs[tile[::-1]] and tile not in came_from:
                came_from[tile] = before
                heappush(waiting, (spent + int(costs[tile[::-1]]), tile))

    reach(starts, 0, None)
    while waiting:
        spent, tile = heappop(waiting)
        if ocean[tile[::-1]]:
            channel = [tile]
            while before := came_from[channel[-1]]:
                channel.append(before)
            return channel
        reach(beside_tile(tile, SIDES, costs.shape, wrap), spent, tile)
    return []


def beside_tile(
    tile: Tile, steps: Iterable[Tile], shape: tuple[int, ...], wrap: bool
) -> Iterator[Tile]:
    """The tiles at those steps from this one that are on the map."""
    for east, south in steps:
        column, row = tile[0] + east, tile[1] + south
        if wrap:
            column %= shape[1]
        if 0 <= column < shape[1] and 0 <= row < shape[0]:
            yield column, row
