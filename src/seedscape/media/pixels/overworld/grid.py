"""A world's biomes downsampled to tiles, on which ships still pass every strait to every port."""

import numpy as np

from seedscape.basics.arrays import Flags, Integers, largest_part
from seedscape.basics.errors import quote
from seedscape.basics.notices import listed, notify
from seedscape.growth.worlds.country import window
from seedscape.growth.worlds.records import GrownWorld
from seedscape.growth.worlds.seas import bodies_of
from seedscape.growth.worlds.settling import cells_of
from seedscape.media.pixels.overworld.searching import AROUND, Extent, Tile
from seedscape.recipes.goods import BIOMES

MOST_TILES = 256  # along the map's longer side; a larger world has several cells to a tile
SEA, LAKE = BIOMES.index("sea"), BIOMES.index("lake")
# What it costs to lead a channel through a tile: of sea, with some sea among its cells, or dry.
OPEN_SEA_COST, SHORE_COST, INLAND_COST = 1, 10, 100
DETOUR = 2  # tiles; how far a strait may be moved


def cells_to_a_tile(world: GrownWorld) -> int:
    return -(-max(world.biome.shape) // MOST_TILES)


def sampled(grid: np.ndarray, step: int) -> np.ndarray:
    """Each tile's middle cell."""
    rows, columns = (
        np.minimum(np.arange(0, side, step) + step // 2, side - 1) for side in grid.shape
    )
    return grid[rows[:, None], columns]


def tile_biomes(world: GrownWorld, step: int) -> Integers:
    """A tile is its middle cell, unless something that must show passes through it. Roads are on
    land; over them, routes are at sea; over all, ports and towns are on land."""
    if step == 1:
        return world.biome.astype(np.intp)
    biome = sampled(world.biome, step).astype(np.intp)
    pieces = bodies_of(biome != SEA, world.recipe.wrap)
    biome[(np.bincount(pieces.ravel()) == 1)[pieces]] = SEA  # A lone tile would be a square.
    for road in world.roads:
        _make_land(biome, world, _with_corners(road.cells), step)
    for route in world.routes:
        column, row = (_with_corners(route.cells) // step).T
        biome[row, column] = SEA
    places = np.vstack([cells_of(world.ports), cells_of(world.towns)])
    _make_land(biome, world, places, step)
    is_built = np.zeros(biome.shape, bool)
    is_built[places[:, 1] // step, places[:, 0] // step] = True
    starts = [np.arange(0, side, step) for side in world.sea.shape]
    has_sea = np.logical_or.reduceat(np.logical_or.reduceat(world.sea, starts[0]), starts[1], 1)
    costs = np.select(
        [is_built, biome == SEA, has_sea], [0, OPEN_SEA_COST, SHORE_COST], INLAND_COST
    )
    extent = Extent(len(biome), biome.shape[1], world.recipe.wrap)
    shut = sum(not _open_straits(biome, way.cells // step, costs, extent) for way in world.routes)
    if shut:
        notify(
            f"At {step} cells to a tile, other ports and towns shut off {shut:,} of the sea routes."
            " Ask for fewer, or give them a wider zone."
        )
    _open_harbours(biome, world, costs, extent, step)
    return biome


def _with_corners(cells: Integers) -> Integers:
    """Ways cut no corners, so these are all passable, and join side to side."""
    return np.vstack([cells, np.stack([cells[1:, 0], cells[:-1, 1]], 1)])


def _make_land(biome: Integers, world: GrownWorld, cells: Integers, step: int) -> None:
    for column, row in cells.tolist():
        if biome[row // step, column // step] in (SEA, LAKE):
            biome[row // step, column // step] = max(world.biome[row, column], LAKE + 1)


def _open_straits(biome: Integers, route: Integers, costs: Integers, extent: Extent) -> bool:
    """Leads a channel round each port or town that stops up a route, and says if it could."""
    is_open = True
    corners = np.stack([route[1:, 0], route[:-1, 1]], 1)
    steps = np.insert(route, np.arange(1, len(route)), corners, 0)
    afloat = np.flatnonzero(biome[steps[:, 1], steps[:, 0]] == SEA)
    for gap in np.flatnonzero(np.diff(afloat) > 1).tolist():
        tiles: list[Tile] = [(x, y) for x, y in steps[afloat[gap] : afloat[gap + 1] + 1].tolist()]
        near = {tile: int(costs[tile[::-1]]) for tile in extent.corridor(tiles, DETOUR)}
        channel = extent.way_among(near, tiles[0], tiles[-1])
        _dig(biome, costs, channel)
        is_open &= bool(channel)
    return is_open


def _dig(biome: Integers, costs: Integers, channel: list[Tile]) -> None:
    for column, row in channel:
        biome[row, column], costs[row, column] = SEA, OPEN_SEA_COST


def _open_harbours(
    biome: Integers, world: GrownWorld, costs: Integers, extent: Extent, step: int
) -> None:
    """A port's own tile may fill its harbour. A channel is then led to it from the ocean."""
    wrap, landlocked = extent.wrap, []
    ocean = _largest_sea(biome, wrap)
    for port in world.ports:
        tile = port.cell[0] // step, port.cell[1] // step
        if window(ocean, tile, 1, wrap).any():
            continue
        channel = extent.cheapest_way(
            extent.beside(tile, AROUND),
            lambda at: bool(ocean[at[::-1]]),
            lambda at: int(costs[at[::-1]]),
        )
        if not channel:
            landlocked.append(quote(port.name))
        _dig(biome, costs, channel)
        ocean[:] = _largest_sea(biome, wrap)
    if landlocked:
        notify(
            f"At {step} cells to a tile, other ports and towns shut off {listed(landlocked)} from"
            " the sea. Ask for fewer, or give them a wider zone."
        )


def _largest_sea(biome: Integers, wrap: bool) -> Flags:
    return largest_part(bodies_of(biome == SEA, wrap))
