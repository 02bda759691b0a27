"""The tileset of a world's map: grounds with stamped motifs, 4-bit autotiles, and houses."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes
from seedscape.basics.chance import Stream
from seedscape.media.pixels.ramps import PixelMaterial, material_ramp
from seedscape.media.pixels.tile_grid import SIDES, Tile
from seedscape.recipes.goods import BIOMES

TILE = 16  # pixels
ACROSS = 16  # tiles to a row of the tileset
VARIANTS = 4  # of each biome's ground
# After the grounds come rows of autotiles. A tile's place in its row is the sum of its sides that
# join: east 1, south 2, west 4 and north 8.
SHORE_ROW = -(-len(BIOMES) * VARIANTS // ACROSS)
RIVER_ROW, ROAD_ROW, PLACE_ROW = SHORE_ROW + 1, SHORE_ROW + 2, SHORE_ROW + 3
PLACE_ROWS = 2

# In a drawing, `/` ends a row, digits are steps on the ramp from dark to light, and `w` is a wall.
WAVE, TUFT, DUNE = " 44 /4  4", "4 4/ 2 ", "  444  /44 2244"
FIR, CROWN = "  4  / 431 / 321 /43211/  0  ", " 443 /44332/33221/ 111 /  0  "
PEAK = "     55     /    5542    /   544221   /  44432211  / 4443322111 /433332221111"
HOUSE = "    44    /   4433   /  443322  / 44332211 /0000000000/ wwwwwwww / ww0ww0ww / ww0wwwww "
WALL = (244, 236, 216, 255)
HOUSE_LEFT, HOUSE_TOP = 3, 4


class GroundTile(NamedTuple):
    colour: str
    step: int
    motif: str
    motifs: int  # to a tile


GROUNDS = {
    "sea": GroundTile("#3f7fb8", 3, WAVE, 1),
    "lake": GroundTile("#5aa5cc", 3, WAVE, 1),
    "ice": GroundTile("#e6eef4", 4, "33  / 333", 2),
    "tundra": GroundTile("#aab596", 3, TUFT, 3),
    "taiga": GroundTile("#4c8560", 2, FIR, 4),
    "grassland": GroundTile("#8fb856", 3, TUFT, 3),
    "forest": GroundTile("#58993f", 2, CROWN, 4),
    "desert": GroundTile("#e3c983", 3, DUNE, 2),
    "savanna": GroundTile("#c2b75a", 3, TUFT, 4),
    "jungle": GroundTile("#2f8c4a", 1, CROWN, 4),
    "mountain": GroundTile("#9a8f82", 2, PEAK, 2),
}
# Shallows, surf and sand: the pixels from a tile's middle where each begins, its colour and step.
SHORE_BANDS = ((2.6, "#6db4d6", 3), (5.0, "#dff2f5", 4), (6.0, "#e3cf92", 3))
SHORE_RAGGEDNESS = 0.18
# Rivers and roads: the row, the colour, and half the width in pixels.
LINES = ((RIVER_ROW, "#5aa5cc", 2.6), (ROAD_ROW, "#c7a36a", 1.6))
LINE_EDGE_STEP, LINE_STEP = 2, 4


def tileset(faction_colours: list[str]) -> Bytes:
    """One RGBA picture. It ends with a house for each faction."""
    tiles = np.zeros(((PLACE_ROW + PLACE_ROWS) * ACROSS, TILE, TILE, 4), np.uint8)
    for index, biome in enumerate(BIOMES):
        for variant in range(VARIANTS):
            _paint_ground(tiles[index * VARIANTS + variant], biome, variant)
    for mask in range(2 ** len(SIDES)):
        sides = [side for bit, side in enumerate(SIDES) if mask >> bit & 1]
        _paint_shore(tiles[SHORE_ROW * ACROSS + mask], sides)
        for row, colour, half_width in LINES:
            _paint_line(tiles[row * ACROSS + mask], sides, _ramp(colour), half_width)
    for index, colour in enumerate(faction_colours):
        _stamp(tiles[PLACE_ROW * ACROSS + index], HOUSE, HOUSE_LEFT, HOUSE_TOP, _ramp(colour))
    return tiles.reshape(-1, ACROSS, TILE, TILE, 4).swapaxes(1, 2).reshape(-1, ACROSS * TILE, 4)


def _paint_ground(tile: Bytes, biome: str, variant: int) -> None:
    """Motifs are jittered within strips down the tile, to left and right by turns."""
    colour, step, motif, count = GROUNDS[biome]
    ramp = _ramp(colour)
    spare_columns, spare_rows = TILE - motif.index("/"), TILE - len(motif.split("/"))
    tile[:] = ramp[step]
    for place, (east, south) in enumerate(
        Stream(biome, "tile", variant).uniform(count, 2).tolist()
    ):
        left, top = (place % 2 + east) / min(count, 2), (place + south) / count
        _stamp(tile, motif, int(left * (spare_columns + 1)), int(top * (spare_rows + 1)), ramp)


def _paint_shore(tile: Bytes, land_sides: list[Tile]) -> None:
    """Bands reach in from each side that has land. The 4-norm rounds an inside corner."""
    y, x = np.indices((TILE, TILE)) - (TILE - 1) / 2
    landward = sum(np.maximum(x * east + y * south, 0) ** 4 for east, south in land_sides) ** 0.25
    for start, colour, step in SHORE_BANDS:
        tile[landward + (x + y) % 4 * SHORE_RAGGEDNESS > start] = _ramp(colour)[step]


def _paint_line(tile: Bytes, sides: list[Tile], ramp: Bytes, half_width: float) -> None:
    """By the distance to the tile's middle, or to a spoke from there to a side that joins."""
    y, x = np.indices((TILE, TILE)) - (TILE - 1) / 2
    distance = np.hypot(x, y)
    for east, south in sides:
        from_spoke = np.where(x * east + y * south > 0, np.abs(x * south - y * east), np.inf)
        distance = np.minimum(distance, from_spoke)
    tile[distance < half_width] = ramp[LINE_EDGE_STEP]
    tile[distance < half_width - 1] = ramp[LINE_STEP]


def _ramp(colour: str) -> Bytes:
    opaque = material_ramp(PixelMaterial(colour), "noon", 0.0)
    return np.pad(opaque, ((0, 0), (0, 1)), constant_values=255)


def _stamp(tile: Bytes, drawing: str, left: int, top: int, ramp: Bytes) -> None:
    for down, row in enumerate(drawing.split("/")):
        for right, letter in enumerate(row):
            if letter != " ":
                tile[top + down, left + right] = WALL if letter == "w" else ramp[int(letter)]
