"""A top-down level as a Godot scene, with its north-west corner at the origin."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from seedscape.formats.godot.files import check_name, godot_files
from seedscape.formats.godot.records import Resource, SceneNode, SourceFile, StringName, Variant
from seedscape.formats.godot.sprites import NEAREST, sharp_texture
from seedscape.formats.godot.tiles import middle_to_foot, tile_map_data, tile_set
from seedscape.formats.level_sheets import Cell, LevelSheet
from seedscape.formats.levels import Box, Level, Stamp
from seedscape.outputs.exporters import Files
from seedscape.outputs.godot.playable import project_files
from seedscape.outputs.godot.resources import script
from seedscape.outputs.level import TileMap

# The walker is drawn for tiles of this side, and its feet are a box of this size. In pixels.
WALKER_TILE, WALKER_FEET = 16, (8, 6)
VIEW_TILES = 32, 18
WINDOW = 1536, 864  # a whole multiple of that view, with every size of tile
FLOATING = 1  # CharacterBody2D.MOTION_MODE_FLOATING
SETTINGS = """[display]

window/size/viewport_width={view[0]}
window/size/viewport_height={view[1]}
window/size/window_width_override={window[0]}
window/size/window_height_override={window[1]}
window/stretch/mode="viewport"
window/stretch/aspect="expand"
window/stretch/scale_mode="integer"

[rendering]

2d/snap/snap_2d_transforms_to_pixel=true
"""


def level_files(tile_map: TileMap, path: Path) -> Files:
    check_name(path)
    level, sheet, is_playable = tile_map.level, tile_map.sheet, tile_map.options.playable
    pictures = {
        season: SourceFile("Texture2D", name, png)
        for season, (name, png) in tile_map.sheet_pngs().items()
    }
    texture = replace(sharp_texture(next(iter(pictures.values()))), file="texture.tres")
    tiles = {"tile_set": tile_set(level, sheet, texture, "tile_set.tres")}
    layers = [
        SceneNode(
            layer.name.title().replace(" ", ""),
            "TileMapLayer",
            tiles | {"tile_map_data": tile_map_data(layer.tiles, sheet)},
        )
        for layer in level.layers
    ]
    # What is painted on this layer is sorted together with its children.
    things = _things(level, sheet, texture) + [_walker(level)] * is_playable
    nodes = [
        *layers,
        SceneNode("Things", "TileMapLayer", tiles | {"y_sort_enabled": True}, things),
        SceneNode("Markers", "Node2D", {}, _markers(level)),
        *[_edges(level)] * is_playable,
    ]
    root: dict[str, Any] = {"texture_filter": NEAREST}
    if len(pictures) > 1:
        root |= {"script": script("seasons"), "texture": texture, "pictures": pictures}
        root["season"] = next(iter(pictures))
    files = godot_files(path, SceneNode(path.stem, "Node2D", root, nodes))
    settings = SETTINGS.format(view=np.multiply(VIEW_TILES, sheet.tile), window=WINDOW)
    return files | (project_files(path, settings) if is_playable else {})


def _things(level: Level, sheet: LevelSheet, texture: Resource) -> list[SceneNode]:
    """Nodes, since they stand between the cells of the grid."""
    models = [
        _thing(stamp, cell, sheet, texture)
        for stamp, cell in zip(level.stamps, sheet.cells, strict=True)
    ]
    nodes, seen = [], Counter[str]()
    for stamp, x, y in level.objects:
        model = models[stamp]
        seen[model.name] += 1
        properties = {"position": _vector(x, y), **model.properties}
        nodes.append(replace(model, name=f"{model.name}-{seen[model.name]}", properties=properties))
    return nodes


def _thing(stamp: Stamp, cell: Cell, sheet: LevelSheet, texture: Resource) -> SceneNode:
    region = Variant("Rect2", np.multiply((*cell, cell.side), sheet.tile))
    properties = {
        "texture": Resource("AtlasTexture", {"atlas": texture, "region": region}),
        "offset": Variant("Vector2", -middle_to_foot(cell, sheet)),
    }
    bodies = [SceneNode("Body", "StaticBody2D", {}, [_shape(stamp.blocks)])] if stamp.blocks else []
    return SceneNode(stamp.name, "Sprite2D", properties, bodies)


def _markers(level: Level) -> list[SceneNode]:
    return [
        SceneNode(name, "Marker2D", {"position": _vector(x, y), "metadata/kind": StringName(kind)})
        for name, kind, x, y in level.markers
    ]


def _walker(level: Level) -> SceneNode:
    tile, (rows, columns), start = level.tileset.tile, level.shape, level.markers[0]
    pixel = tile // WALKER_TILE
    width, depth = np.multiply(WALKER_FEET, pixel).tolist()
    limits = {"limit_left": 0, "limit_top": 0}
    limits |= {"limit_right": columns * tile, "limit_bottom": rows * tile}
    body = {
        "position": _vector(start.x, start.y),
        "motion_mode": FLOATING,
        "wall_min_slide_angle": 0.0,
        "script": script("walker"),
        "pixel": pixel,
    }
    feet = _shape(Box(-width // 2, -depth // 2, width, depth))
    return SceneNode(
        "Player", "CharacterBody2D", body, [feet, SceneNode("Camera", "Camera2D", limits)]
    )


def _edges(level: Level) -> SceneNode:
    """Unseen walls round the map."""
    tile = level.tileset.tile
    height, width = np.multiply(level.shape, tile).tolist()
    walls = {
        "North": Box(-tile, -tile, width + 2 * tile, tile),
        "South": Box(-tile, height, width + 2 * tile, tile),
        "West": Box(-tile, 0, tile, height),
        "East": Box(width, 0, tile, height),
    }
    return SceneNode(
        "Edges", "StaticBody2D", {}, [_shape(box, name) for name, box in walls.items()]
    )


def _shape(box: Box, name: str = "Shape") -> SceneNode:
    shape = Resource("RectangleShape2D", {"size": _vector(box.width, box.height)})
    middle = _vector(box.x + box.width / 2, box.y + box.height / 2)
    return SceneNode(name, "CollisionShape2D", {"position": middle, "shape": shape})


def _vector(x: float, y: float) -> Variant:
    return Variant("Vector2", (x, y))
