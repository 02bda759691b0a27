"""A world as layers of indices into its tileset. Shores, rivers and roads are 4-bit autotiles."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.chance import Stream
from seedscape.growth.worlds.records import GrownWorld
from seedscape.media.pixels.tile_grid import AROUND, LAKE, SIDES, beside_tile, tile_biomes
from seedscape.media.pixels.tileset import (
    ACROSS,
    PLACE_ROW,
    RIVER_ROW,
    ROAD_ROW,
    SHORE_ROW,
    VARIANTS,
)

MOST_TILES = 256  # along the map's longer side; a larger world has several cells to a tile
NO_TILE = -1


def tile_layers(world: GrownWorld) -> tuple[dict[str, Integers], int]:
    """The layers, and how many cells wide a tile is."""
    step = -(-max(world.biome.shape) // MOST_TILES)
    biome, wrap = tile_biomes(world, step), world.recipe.wrap
    places = np.full(biome.shape, NO_TILE)
    for settlements in (world.towns, world.ports):
        for settlement in settlements:
            column, row = settlement.cell
            places[row // step, column // step] = PLACE_ROW * ACROSS + settlement.faction
    land = biome > LAKE
    padded = np.pad(np.pad(land, ((0, 0), (1, 1)), "wrap" if wrap else "edge"), ((1, 1), (0, 0)))
    # A bit for each side of a tile that has land beside it.
    sides = sum(
        np.roll(padded, (-south, -east), (0, 1))[1:-1, 1:-1] << bit
        for bit, (east, south) in enumerate(SIDES)
    )
    variant = Stream(world.recipe.seed, "tiles").integers(VARIANTS, biome.size).reshape(biome.shape)
    return {
        "ground": biome * VARIANTS + variant,
        "shore": np.where(~land & (sides > 0), SHORE_ROW * ACROSS + sides, NO_TILE),
        "rivers": _lines(_river_tiles(world, land, step), land, RIVER_ROW),
        "roads": _lines((road.cells // step for road in world.roads), land, ROAD_ROW),
        "places": places,
    }, step


def _river_tiles(world: GrownWorld, land: Flags, step: int) -> Iterator[Integers]:
    """Where the water that a river ends in has become a tile of land, it runs one tile on."""
    for river in world.rivers:
        tiles, (column, row) = river.cells // step, river.cells[-1].tolist()
        if not np.isnan(world.water[row, column]) and land[row // step, column // step]:
            near = beside_tile((column // step, row // step), AROUND, land.shape, world.recipe.wrap)
            tiles = np.vstack([tiles, *[tile for tile in near if not land[tile[::-1]]][:1]])
        yield tiles


def _lines(paths: Iterable[Integers], allowed: Flags, row: int) -> Integers:
    """Tiles join only by their sides, so a slanting step goes round by a corner."""
    sides = np.zeros(allowed.shape, np.intp)
    for path in paths:
        for (x, y), (next_x, next_y) in pairwise(path.tolist()):
            corner = (next_x, y) if allowed[y, next_x] else (x, next_y)
            for (from_x, from_y), (to_x, to_y) in (((x, y), corner), (corner, (next_x, next_y))):
                east = (to_x - from_x + 1) % allowed.shape[1] - 1  # The short way, over a seam.
                if (east, to_y - from_y) in SIDES:
                    bit = SIDES.index((east, to_y - from_y))
                    sides[from_y, from_x] |= 1 << bit
                    sides[to_y, to_x] |= 1 << (bit + 2) % 4
    return np.where(allowed & (sides > 0), row * ACROSS + sides, NO_TILE)
