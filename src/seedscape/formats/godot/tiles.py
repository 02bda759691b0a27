"""A level's sheet as Godot's TileSet, and its layers as a TileMapLayer's bytes."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from seedscape.basics.arrays import Integers
from seedscape.formats.godot.records import Properties, Resource, Variant
from seedscape.formats.level_sheets import Cell, LevelSheet
from seedscape.formats.levels import NO_TILE, Box, Level, Stamp, Tileset

# In the order of a mask's bits.
PEERING_BITS = (
    "top_side",
    "top_right_corner",
    "right_side",
    "bottom_right_corner",
    "bottom_side",
    "bottom_left_corner",
    "left_side",
    "top_left_corner",
)
MATCH_CORNERS_AND_SIDES, TYPE_STRING = 0, 4
# Terrains are marked on their tiles in this colour, which no ground has.
BRUSH_COLOUR = Variant("Color", (1, 0, 1, 1))


def tile_set(level: Level, sheet: LevelSheet, texture: Resource, file: str) -> Resource:
    """One atlas, of the ground's tiles and every thing. Each terrain is a set of its own."""
    size = Variant("Vector2i", (sheet.tile, sheet.tile))
    tiles = {
        sheet.place(tile): each for tile, each in sorted(_ground_tiles(level.tileset).items())
    } | {
        (cell.column, cell.row): _thing_tile(stamp, cell, sheet)
        for stamp, cell in zip(level.stamps, sheet.cells, strict=True)
    }
    atlas = {"texture": texture, "texture_region_size": size} | {
        f"{column}:{row}/{name}": value
        for (column, row), each in tiles.items()
        for name, value in each.items()
    }
    properties: dict[str, Any] = {"tile_size": size, "physics_layer_0/collision_layer": 1}
    for index, terrain in enumerate(level.tileset.terrains):
        properties[f"terrain_set_{index}/mode"] = MATCH_CORNERS_AND_SIDES
        properties[f"terrain_set_{index}/terrain_0/name"] = terrain.name
        properties[f"terrain_set_{index}/terrain_0/color"] = BRUSH_COLOUR
    properties |= {"custom_data_layer_0/name": "name", "custom_data_layer_0/type": TYPE_STRING}
    return Resource(
        "TileSet", properties | {"sources/0": Resource("TileSetAtlasSource", atlas)}, file
    )


def tile_map_data(tiles: Integers, sheet: LevelSheet) -> bytes:
    """The format's number, and then each cell's x, y, source, atlas x and y, and alternative."""
    rows, columns = np.nonzero(tiles != NO_TILE)
    atlas_rows, atlas_columns = np.divmod(tiles[rows, columns], sheet.ground_columns)
    zeros = np.zeros_like(rows)
    cells = np.column_stack([columns, rows, zeros, atlas_columns, atlas_rows, zeros])
    return bytes(2) + cells.astype("<i2").tobytes()


def middle_to_foot(cell: Cell, sheet: LevelSheet) -> Integers:
    """Godot draws a picture round its middle."""
    return np.subtract(sheet.foot(cell), cell.side * sheet.tile // 2)


def _ground_tiles(tileset: Tileset) -> dict[int, Properties]:
    """A tile's frames must be set before its first alternative, "0", which holds all else."""
    tiles = defaultdict[int, dict[str, Any]](dict)
    for tile, frames in tileset.animations.items():
        seconds = tileset.frame_milliseconds / 1000
        tiles[tile] |= {f"animation_frame_{frame}/duration": seconds for frame in range(frames)}
    for tile, name in tileset.names.items():
        tiles[tile] |= {"0": 0, "0/custom_data_0": name}
        tiles[tile] |= _collision(tileset.blocks.get(tile, ()), tileset.tile // 2)
    for index, terrain in enumerate(tileset.terrains):
        for tile, mask, chance in terrain.tiles:
            tiles[tile] |= {"0/terrain_set": index, "0/terrain": 0, "0/probability": float(chance)}
            for bit, neighbour in enumerate(PEERING_BITS):
                if mask >> bit & 1:
                    tiles[tile][f"0/terrains_peering_bit/{neighbour}"] = 0
    return {**tiles}


def _thing_tile(stamp: Stamp, cell: Cell, sheet: LevelSheet) -> Properties:
    """Its foot is in the middle of the map's cell that it is painted in."""
    return {
        "size_in_atlas": Variant("Vector2i", (cell.side, cell.side)),
        "0": 0,
        "0/texture_origin": Variant("Vector2i", middle_to_foot(cell, sheet)),
        "0/custom_data_0": stamp.name,
        **_collision([stamp.blocks] if stamp.blocks else [], 0),
    }


def _collision(boxes: Sequence[Box], middle: int) -> Properties:
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    return {
        f"0/physics_layer_0/polygon_{index}/points": Variant(
            "PackedVector2Array", corners * (width, height) + (x, y) - middle
        )
        for index, (x, y, width, height) in enumerate(boxes)
    }
