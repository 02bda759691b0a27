"""Sprites, sheets and backdrops as Godot's 2D resources and scenes."""

from pathlib import Path
from typing import Any

from seedscape.formats.godot.files import godot_files
from seedscape.formats.godot.records import SceneNode, SourceFile
from seedscape.formats.godot.sprites import (
    animations,
    parallax_layer,
    playing_sprite,
    sharp_texture,
    sprite_frames,
)
from seedscape.outputs.exporters import Files
from seedscape.outputs.level import TileMap
from seedscape.outputs.sprite import Sheet, Sprite


def frames_files(sheet: Sheet, path: Path) -> Files:
    """One SpriteFrames: an animation for each sprite, and one for each of its layers."""
    loops = [loop for layer in _loops_by_layer(sheet).values() for loop in layer]
    return godot_files(path, sprite_frames(loops))


def scene_files(sprite: Sprite, path: Path) -> Files:
    """A plant with its foot at the origin, or a backdrop or level with its corner there."""
    if isinstance(sprite, TileMap):
        from seedscape.outputs.godot.levels import level_files

        return level_files(sprite, path)
    is_backdrop = sprite.recipe.kind == "site"
    if is_backdrop and sprite.picture.layers:
        nodes = _parallax_layers(sprite)
    else:
        loops = _loops_by_layer(sprite, centred=not is_backdrop)
        nodes = [
            playing_sprite(name or "picture", loops[name], centred=not is_backdrop)
            for name in sprite.picture.layers or [""]
        ]
    return godot_files(path, SceneNode(path.stem, "Node2D", children=nodes))


def _loops_by_layer(sheet: Sheet, centred: bool = True) -> dict[str, list[dict[str, Any]]]:
    """The whole picture's are under ""."""
    pngs = {"": sheet.png} | sheet.side_pngs()
    files = {
        name: SourceFile("Texture2D", f"{name or 'sheet'}.png", png) for name, png in pngs.items()
    }
    normal_map = files.pop("normal", None)
    return {
        name: animations(
            sheet.layout, sharp_texture(file, normal_map), f"-{name}" if name else "", centred
        )
        for name, file in files.items()
    }


def _parallax_layers(backdrop: Sprite) -> list[SceneNode]:
    from seedscape.media.pixels.backdrops.backdrop import SCROLL

    nodes = []
    for name, frames in backdrop.picture.layers.items():
        is_still = (frames == frames[0]).all()
        picture = backdrop.picture._replace(frames=frames[:1] if is_still else frames, layers={})
        sheet = Sheet([name], [picture], backdrop.recipes(), [])
        texture = sharp_texture(SourceFile("Texture2D", f"{name}.png", sheet.png))
        loops = animations(sheet.layout, texture, centred=False)
        sprite = playing_sprite("picture", loops, centred=False)
        nodes.append(parallax_layer(name, sprite, frames.shape[2], SCROLL[name]))
    return nodes
