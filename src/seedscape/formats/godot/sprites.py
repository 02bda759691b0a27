"""Sprite sheets as Godot's SpriteFrames, and backdrops as Parallax2D layers."""

import math
from typing import Any

from seedscape.formats.godot.records import Resource, SceneNode, SourceFile, StringName, Variant
from seedscape.formats.sheets import Layout, Strip, frame_milliseconds

NEAREST = 1  # CanvasItem.TEXTURE_FILTER_NEAREST
# A layer is repeated far enough to fill a view this many pixels wide.
WIDEST_VIEW = 3840


def sharp_texture(picture: SourceFile, normal_map: SourceFile | None = None) -> Resource:
    """A CanvasTexture has its own filter, so pixels are sharp whatever the project's default."""
    normals = {"normal_texture": normal_map} if normal_map else {}
    properties = {"diffuse_texture": picture, **normals, "texture_filter": NEAREST}
    return Resource("CanvasTexture", properties)


def animations(
    layout: Layout, texture: Resource, suffix: str = "", centred: bool = True
) -> list[dict[str, Any]]:
    """A loop for each strip, named as the strip is with `suffix` added."""
    return [
        {
            "name": StringName(strip.name + suffix),
            "loop": True,
            "speed": 1000 / frame_milliseconds(strip.frames),
            "frames": [
                {"duration": 1.0, "texture": _frame(strip, corner, texture, centred)}
                for corner in corners
            ],
        }
        for strip, corners in zip(layout.strips, layout.corners, strict=True)
    ]


def sprite_frames(loops: list[dict[str, Any]]) -> Resource:
    return Resource("SpriteFrames", {"animations": loops})


def playing_sprite(name: str, loops: list[dict[str, Any]], centred: bool = True) -> SceneNode:
    """It has all these loops, and plays the first."""
    first = loops[0]["name"]
    properties = {"sprite_frames": sprite_frames(loops), "animation": first}
    return SceneNode(
        name, "AnimatedSprite2D", properties | {"autoplay": str(first), "centered": centred}
    )


def parallax_layer(name: str, sprite: SceneNode, width: int, scroll: float) -> SceneNode:
    """All layers move up and down together, so that no gap opens between them."""
    properties = {
        "scroll_scale": Variant("Vector2", (scroll, 1)),
        "repeat_size": Variant("Vector2", (width, 0)),
        # Godot puts half of the repeats on each side.
        "repeat_times": 2 * math.ceil(WIDEST_VIEW / width),
    }
    return SceneNode(name, "Parallax2D", properties, [sprite])


def _frame(strip: Strip, corner: tuple[int, int], texture: Resource, centred: bool) -> Resource:
    properties = {
        "atlas": texture,
        "region": Variant("Rect2", (*corner, strip.width, strip.height)),
    }
    if centred:
        # SpriteFrames has no pivots. A clear margin puts the foot at the middle of the frame,
        # which is where a sprite node has its origin.
        x, y = strip.pivot
        half_width, half_height = max(x, strip.width - x), max(y, strip.height - y)
        extra = 2 * half_width - strip.width, 2 * half_height - strip.height
        properties["margin"] = Variant("Rect2", (half_width - x, half_height - y, *extra))
    return Resource("AtlasTexture", properties)
