"""Any asset as a thing on a tile map: outlined, on its shadow, in a frame of whole tiles."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Integers
from seedscape.growth.assets.asset import Asset
from seedscape.media.pixels.cleanup import outlined
from seedscape.media.pixels.footing import GROUND_COLOURS
from seedscape.media.pixels.fragments import GROUND, Fragments, Rect
from seedscape.media.pixels.framebuffer import Framebuffer
from seedscape.media.pixels.painter import Painting
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.top_down.built import built_figure
from seedscape.media.pixels.top_down.plants import plant_figure
from seedscape.media.pixels.top_down.stance import Figure
from seedscape.options import PaintOptions

SHADOW_STEP = 2
UNDERFOOT = -1e9  # the z of a shadow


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

    A ship keeps its turn, a fence takes the nearest quarter turn, and an animal faces east or
    west. A house always shows its door, and a ware its broad side.
    """
    return thing_of(figure_of(asset, options, turn), ground)


def thing_of(figure: Figure, ground: str = GROUND_COLOURS["summer"]) -> Thing:
    painting = figure.painting
    inked = painting._replace(materials=(*painting.materials, PixelMaterial(figure.ink or ground)))
    fragments, materials = on_its_shadow(figure._replace(painting=inked), ground)
    buffer = Framebuffer.resolved(fragments.within(figure.frame), figure.frame)
    if figure.ink:
        buffer = outlined(buffer, len(painting.materials) * STEPS, is_bold=True)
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


def on_its_shadow(figure: Figure, ground: str) -> Painting:
    """The ground's is its last material."""
    left, top, width, height = figure.frame
    is_shaded = np.zeros((height, width), bool)
    for box in figure.shadows:
        across = (np.arange(width) + left + 0.5 - box.left) / box.width * 2 - 1
        down = (np.arange(height)[:, None] + top + 0.5 - box.top) / box.height * 2 - 1
        combine = np.maximum if figure.is_square else np.add
        is_shaded |= combine(across * across, down * down) <= 1
    y, x = np.nonzero(is_shaded)
    shadow = Fragments.of(x + left, y + top, UNDERFOOT, 0, SHADOW_STEP, GROUND)
    return figure.painting.plus(shadow, [PixelMaterial(ground)])
