"""A world as tiles: a small painted tileset, and layers of indices into it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from seedscape.basics.arrays import Bytes, Flags, Integers
from seedscape.basics.chance import Stream
from seedscape.growth.worlds.records import GrownWorld
from seedscape.media.pixels.ramps import Material, material_ramp
from seedscape.media.pixels.tile_grid import AROUND, LAKE, SIDES, beside_tile, tile_biomes
from seedscape.recipes.goods import BIOMES

TILE, ACROSS, MOST_TILES = 16, 16, 256
VARIANTS = 4
# Digits are steps on the tile's ramp.
WAVE, TUFT, DUNE = " 44 /4  4", "4 4/ 2 ", "  444  /44 2244"
FIR, CROWN = "  4  / 431 / 321 /43211/  0  ", " 443 /44332/33221/ 111 /  0  "
PEAK = "     55     /    5542    /   544221   /  44432211  / 4443322111 /433332221111"
# For each biome: its colour, the step of its ground, its motif, and how many a tile has.
GROUNDS = {
    "sea": ("#3f7fb8", 3, WAVE, 1),
    "lake": ("#5aa5cc", 3, WAVE, 1),
    "ice": ("#e6eef4", 4, "33  / 333", 2),
    "tundra": ("#aab596", 3, TUFT, 3),
    "taiga": ("#4c8560", 2, FIR, 4),
    "grassland": ("#8fb856", 3, TUFT, 3),
    "forest": ("#58993f", 2, CROWN, 4),
    "desert": ("#e3c983", 3, DUNE, 2),
    "savanna": ("#c2b75a", 3, TUFT, 4),
    "jungle": ("#2f8c4a", 1, CROWN, 4),
    "mountain": ("#9a8f82", 2, PEAK, 2),
}
# Rows of sixteen tiles, one for each set of sides: east 1, south 2, west 4, north 8.
SHORE_ROW = -(-len(BIOMES) * VARIANTS // ACROSS)
RIVER_ROW, ROAD_ROW, PLACE_ROW = SHORE_ROW + 1, SHORE_ROW + 2, SHORE_ROW + 3
HOUSE = "    44    /   4433   /  443322  / 44332211 /0000000000/ wwwwwwww / ww0ww0ww / ww0wwwww "


def _ramp(colour: str) -> Bytes:
    return np.pad(
        material_ramp(Material(colour), "noon", 0.0), ((0, 0), (0, 1)), constant_values=255
    )


def _stamp(tile: Bytes, drawing: str, left: int, top: int, ramp: Bytes) -> None:
    for down, row in enumerate(drawing.split("/")):
        for right, letter in enumerate(row):
            if letter != " ":
                tile[top + down, left + right] = (
                    ramp[int(letter)] if letter.isdigit() else (244, 236, 216, 255)
                )


def tileset(faction_colours: list[str]) -> Bytes:
    """RGBA. After the grounds come shores, rivers, roads, and a house for each faction."""
    tiles = np.zeros(((PLACE_ROW + 2) * ACROSS, TILE, TILE, 4), np.uint8)
    for index, biome in enumerate(BIOMES):
        colour, ground, motif, count = GROUNDS[biome]
        tall, wide = motif.count("/") + 1, motif.index("/")
        for variant in range(VARIANTS):
            tile = tiles[index * VARIANTS + variant]
            draws = Stream(biome, "tile", variant).shares(count, 2)
            tile[:] = _ramp(colour)[ground]
            for place, (east, south) in enumerate(draws.tolist()):
                left, top = (place % 2 + east) / min(count, 2), (place + south) / count
                _stamp(
                    tile,
                    motif,
                    int(left * (TILE - wide + 1)),
                    int(top * (TILE - tall + 1)),
                    _ramp(colour),
                )

    y, x = np.indices((TILE, TILE)) - (TILE - 1) / 2
    for sides in range(16):
        joined = [side for bit, side in enumerate(SIDES) if sides >> bit & 1]
        # Sand and surf reach in from each side that has land; the power rounds an inside corner.
        ashore = (
            sum(np.maximum(x * east + y * south, 0) ** 4 for east, south in joined) ** 0.25
            + (x + y) % 4 * 0.18
        )
        for least, paint in (
            (2.6, _ramp("#6db4d6")[3]),
            (5.0, _ramp("#dff2f5")[4]),
            (6.0, _ramp("#e3cf92")[3]),
        ):
            tiles[SHORE_ROW * ACROSS + sides][ashore > least] = paint
        spokes = [
            np.where(x * east + y * south > 0, np.abs(x * south - y * east), 99)
            for east, south in joined
        ]
        gap = np.minimum.reduce([np.hypot(x, y), *spokes])
        for row, colour, half in ((RIVER_ROW, "#5aa5cc", 2.6), (ROAD_ROW, "#c7a36a", 1.6)):
            tiles[row * ACROSS + sides][gap < half] = _ramp(colour)[2]
            tiles[row * ACROSS + sides][gap < half - 1] = _ramp(colour)[4]
    for index, colour in enumerate(faction_colours):
        _stamp(tiles[PLACE_ROW * ACROSS + index], HOUSE, 3, 4, _ramp(colour))
    return tiles.reshape(-1, ACROSS, TILE, TILE, 4).swapaxes(1, 2).reshape(-1, ACROSS * TILE, 4)


def tile_layers(world: GrownWorld) -> tuple[dict[str, Integers], int]:
    """The layers, and how many cells wide a tile is."""
    step = -(-max(world.biome.shape) // MOST_TILES)
    biome, wrap = tile_biomes(world, step), world.recipe.wrap
    places = np.full(biome.shape, -1)
    for faction, (column, row) in (
        (each.faction, each.cell) for listed in (world.towns, world.ports) for each in listed
    ):
        places[row // step, column // step] = PLACE_ROW * ACROSS + faction
    land = biome > LAKE
    padded = np.pad(np.pad(land, ((0, 0), (1, 1)), "wrap" if wrap else "edge"), ((1, 1), (0, 0)))
    sides = sum(
        np.roll(padded, (-south, -east), (0, 1))[1:-1, 1:-1] << bit
        for bit, (east, south) in enumerate(SIDES)
    )
    variant = Stream(world.recipe.seed, "tiles").picks(VARIANTS, biome.size).reshape(biome.shape)
    return {
        "ground": biome * VARIANTS + variant,
        "shore": np.where(~land & (sides > 0), SHORE_ROW * ACROSS + sides, -1),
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
    return np.where(allowed & (sides > 0), row * ACROSS + sides, -1)
