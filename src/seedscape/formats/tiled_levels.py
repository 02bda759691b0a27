"""A level as a Tiled map. Its tilesets are embedded, and all are cut from the level's sheet."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from seedscape.formats import tiled
from seedscape.formats.level_sheets import LevelSheet
from seedscape.formats.levels import NEIGHBOURS, Box, Level, TerrainSet

# Terrains are marked on their tiles in this colour, which no ground has.
BRUSH_COLOUR = "#ff00ff"


def tiled_level(
    level: Level,
    sheet: LevelSheet,
    image: str,
    places: Mapping[str, Sequence[tiled.Marker]],
    properties: tiled.Properties,
) -> tiled.Record:
    """`places` are further layers of points, and `properties` are the map's own."""
    tile = sheet.tile
    ground: tiled.Record = tiled.tileset("seedscape", 1, image, sheet.size, tile) | {
        "tiles": _ground_tiles(level, sheet),
        "wangsets": [_wang_set(each, sheet) for each in level.tileset.terrains],
    }
    tilesets, gids = _thing_tilesets(level, sheet, image, 1 + ground["tilecount"])
    markers = [
        tiled.point(tiled.Marker(name, x, y, {}), kind, 1) for name, kind, x, y in level.markers
    ]
    layers = [
        *(tiled.tile_layer(each.name, sheet.numbers(each.tiles)) for each in level.layers),
        tiled.object_layer("things", _things(level, sheet, gids)),
        tiled.object_layer("markers", markers),
        *(tiled.point_layer(name, group, tile) for name, group in places.items()),
    ]
    about = {"footHeight": sheet.foot_height, **properties}
    return tiled.map_of(layers, [ground, *tilesets], about)


def _ground_tiles(level: Level, sheet: LevelSheet) -> list[tiled.Record]:
    tileset = level.tileset
    tiles = defaultdict[int, dict[str, Any]](dict)
    for tile, name in tileset.names.items():
        tiles[tile]["type"] = name
    for tile, boxes in tileset.blocks.items():
        tiles[tile] |= _collision(boxes)
    for tile, frames in tileset.animations.items():
        tiles[tile]["animation"] = [
            {"tileid": sheet.number(tile + frame), "duration": tileset.frame_milliseconds}
            for frame in range(frames)
        ]
    for terrain in tileset.terrains:
        for tile, _, chance in terrain.tiles:
            if chance != 1:
                tiles[tile]["probability"] = chance
    return [{"id": sheet.number(tile)} | tiles[tile] for tile in sorted(tiles)]


def _wang_set(terrain: TerrainSet, sheet: LevelSheet) -> tiled.Record:
    """A Wang ID runs clockwise from north, as a mask does. That of a lone tile would be blank."""
    icon = sheet.number(min(terrain.tiles, key=lambda each: each.mask).tile)
    colour = {"name": terrain.name, "color": BRUSH_COLOUR, "probability": 1, "tile": icon}
    tiles = [
        {
            "tileid": sheet.number(tile),
            "wangid": [mask >> bit & 1 for bit in range(len(NEIGHBOURS))],
        }
        for tile, mask, _ in terrain.tiles
        if mask
    ]
    return {
        "name": terrain.name,
        "type": "mixed",
        "tile": icon,
        "colors": [colour],
        "wangtiles": tiles,
    }


def _thing_tilesets(
    level: Level, sheet: LevelSheet, image: str, first_gid: int
) -> tuple[list[tiled.Record], dict[int, int]]:
    """A tileset for each size of cell, and each stamp's global ID."""
    tilesets, gids = [], {}
    for side in sorted({cell.side for cell in sheet.cells}):
        tileset = tiled.tileset(f"things-{side}", first_gid, image, sheet.size, side * sheet.tile)
        tiles = []
        for index, (stamp, cell) in enumerate(zip(level.stamps, sheet.cells, strict=True)):
            if cell.side != side:
                continue
            number = cell.row // side * tileset["columns"] + cell.column // side
            gids[index] = first_gid + number
            tiles.append({"id": number, "type": stamp.name})
            if box := stamp.blocks:
                x, y = sheet.foot(cell)
                tiles[-1] |= _collision([box._replace(x=x + box.x, y=y + box.y)])
        tilesets.append(tileset | {"tiles": tiles})
        first_gid += tileset["tilecount"]
    return tilesets, gids


def _things(level: Level, sheet: LevelSheet, gids: Mapping[int, int]) -> list[tiled.Record]:
    """Each is placed by its cell's lower left corner, which is all that some loaders know."""
    things = []
    for stamp, x, y in level.objects:
        side = sheet.cells[stamp].side * sheet.tile
        box = Box(x - side // 2, y + sheet.foot_height, side, side)
        things.append(
            tiled.rectangle(*box) | {"name": level.stamps[stamp].name, "gid": gids[stamp]}
        )
    return things


def _collision(boxes: Sequence[Box]) -> tiled.Record:
    shapes = [tiled.rectangle(*box) | {"id": number} for number, box in enumerate(boxes, 1)]
    return {"objectgroup": tiled.object_layer("", shapes) | {"draworder": "index"}}
