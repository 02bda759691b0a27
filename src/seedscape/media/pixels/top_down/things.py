"""Any asset as a thing on a tile map: outlined, on its shadow, in a frame of whole tiles."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Integers
from seedscape.basics.rows import picked
from seedscape.growth.assets.asset import Asset
from seedscape.media.pixels.cleanup import outlined
from seedscape.media.pixels.footing import GROUND_COLOURS
from seedscape.media.pixels.fragments import GROUND, Fragments, Rect
from seedscape.media.pixels.framebuffer import EMPTY, Framebuffer
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.top_down.built import built_figure
from seedscape.media.pixels.top_down.plants import plant_figure
from seedscape.media.pixels.top_down.stance import Figure
from seedscape.options import PaintOptions

SHADOW_STEP = 2
INK = "#2c3238"


class Thing(NamedTuple):
    """Places are pixels from the picture's top left. None of them changes with the season."""

    shades: Integers  # (rows, columns), in whole tiles: material * STEPS + step, or EMPTY
    materials: tuple[PixelMaterial, ...]  # The last is the ground's, which only its shadow has.
    foot: tuple[int, int]  # where the asset's origin is
    block: Rect | None  # the ground that a walker cannot enter
    door: tuple[int, int] | None  # the middle of a house's threshold, on the block's south side


def paint_top_down(
    asset: Asset, options: PaintOptions, turn: float = 0.0, ground: str = GROUND_COLOURS["summer"]
) -> Thing:
    """`turn` is its instance's, and `ground` is the colour of what it stands on.

    A house always shows its door. A ship keeps its turn, other built things take the nearest
    quarter turn, and plants ignore it.
    """
    figure = figure_of(asset, options, turn)
    buffer, materials = finished(figure, figure.painting.fragments, ground)
    x, y = -figure.frame.left, -figure.frame.top
    block, door = figure.block, figure.door
    return Thing(
        buffer.shade,
        materials,
        (x, y),
        block and block._replace(left=block.left + x, top=block.top + y),
        door and (door[0] + x, door[1] + y),
    )


def figure_of(asset: Asset, options: PaintOptions, turn: float, is_free: bool = False) -> Figure:
    if asset.has_built_parts:
        return built_figure(asset, options, turn, is_free)
    return plant_figure(asset, options)


def finished(
    figure: Figure, pose: Fragments, ground: str
) -> tuple[Framebuffer, tuple[PixelMaterial, ...]]:
    left, top, width, height = figure.frame
    x, y = pose.x - left, pose.y - top
    pose = picked(pose, (x >= 0) & (x < width) & (y >= 0) & (y < height))
    materials = *figure.painting.materials, PixelMaterial(INK), PixelMaterial(ground)
    buffer = outlined(Framebuffer.resolved(pose, figure.frame), (len(materials) - 2) * STEPS)
    for box in figure.shadows:
        across = (np.arange(width) + left + 0.5 - box.left) / box.width * 2 - 1
        down = (np.arange(height)[:, None] + top + 0.5 - box.top) / box.height * 2 - 1
        far = (
            np.maximum(across * across, down * down)
            if figure.is_square
            else across * across + down * down
        )
        is_shaded = (far <= 1) & (buffer.shade == EMPTY)
        buffer.shade[is_shaded] = (len(materials) - 1) * STEPS + SHADOW_STEP
        buffer.tag[is_shaded] = GROUND
    return buffer, materials
