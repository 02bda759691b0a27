"""The sprites of a backdrop's plants: each is painted once, and stamped wherever it stands."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Integers
from seedscape.growth.assets.asset import Asset
from seedscape.media.pixels.backdrops.bare_crowns import is_massed, massed_crown
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.site_view import SiteView
from seedscape.media.pixels.backdrops.swaying import LEAST_HEIGHT, swaying_plant
from seedscape.media.pixels.cleanup import without_orphans, without_specks
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.framebuffer import EMPTY, Framebuffer
from seedscape.media.pixels.framing import plant_camera
from seedscape.media.pixels.painter import paint_plant_parts
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import STEPS
from seedscape.options import PixelStyle


class Billboard(NamedTuple):
    """One row for each pixel, counted from the foot."""

    x: Integers
    y: Integers
    material: Integers
    step: Integers
    materials: tuple[PixelMaterial, ...]
    asset: Asset


class Standing(NamedTuple):
    """Where a billboard's foot is in the picture, and its light there."""

    column: int
    row: int
    depth: float
    band: int = 0
    is_shaded: bool = False


class BillboardSprites:
    def __init__(self, view: SiteView, style: PixelStyle, is_animated: bool) -> None:
        self.view, self.style, self.is_animated = view, style, is_animated
        self._painted: dict[tuple[int, float, float], Billboard] = {}

    def of(self, asset: Asset, size: float, turn: float) -> Billboard:
        """`size` is its longer side, in pixels."""
        key = id(asset), size, turn
        if key not in self._painted:
            camera = plant_camera(asset).scaled(size / max(asset.height, asset.width))
            if asset.solids:  # They are drawn as meshes, and its other parts must line up.
                camera = replace(camera, facing=self.view.camera.facing)
            call = DrawCall(asset, camera.seeing_turn(turn), self.style, is_tinted=False)
            self._painted[key] = _billboard(call)
        return self._painted[key]

    def stamp(self, layer: BackdropLayer, billboard: Billboard, at: Standing) -> None:
        x, y, material, step, materials, asset = billboard
        first = [layer.ramps.first_shade(each, at.band, at.is_shaded) for each in materials]
        x, y, shade = x + at.column, y + at.row, np.array(first, np.intp)[material] + step
        if self.is_animated and asset.sway and at.row - y.min(initial=at.row) > LEAST_HEIGHT:
            foot = at.column / self.view.width, at.row
            layer.swaying.append(swaying_plant(asset, x, y, foot, at.depth, shade))
        else:
            layer.buffer.draw(x, y, at.depth, shade)


def _billboard(call: DrawCall) -> Billboard:
    fragments, materials = paint_plant_parts(call)
    if not len(fragments.x):
        none = fragments.x
        return Billboard(none, none, none, none, materials, call.asset)
    rect = Rect.around(fragments.x, fragments.y)
    shade = Framebuffer.resolved(fragments, rect).shade
    if is_massed(call):
        shade, materials = massed_crown(call.asset, shade, materials)
    if call.style == "crisp":
        shade = without_orphans(without_specks(shade))
    y, x = np.nonzero(shade != EMPTY)
    material, step = np.divmod(shade[y, x], STEPS)
    return Billboard(x + rect.left, y + rect.top, material, step, materials, call.asset)
