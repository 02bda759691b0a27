"""An asset's panels, rasterised through either camera."""

import numpy as np

from seedscape.basics.arrays import blend
from seedscape.basics.looks import SNOW
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.panels import HALVES, Panels
from seedscape.media.pixels.camera import Camera
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import WOOD, Fragments, Rect
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.solids import DUSTING, LOAD, SolidPixels, rasterise_faces


def paint_panels(call: DrawCall) -> Fragments:
    """Their materials are `panel_materials`."""
    panels, camera = call.asset.panels, call.camera
    x, y = np.floor(camera.project(panels.corners.reshape(-1, 3))[:, :2]).astype(np.intp).T
    x, y, z, material, step, normal = rasterise_panels(
        call.asset, panels, camera, Rect.around(x, y)
    )
    return Fragments.of(x, y, z, material, step, WOOD, normal)


def panel_materials(asset: Asset) -> list[PixelMaterial]:
    """Its palette, that again as windows, and then snow."""
    windows = [PixelMaterial(colour, is_window=True) for colour in asset.palette]
    return [*map(PixelMaterial, asset.palette), *windows, PixelMaterial(SNOW)]


def rasterise_panels(asset: Asset, panels: Panels, camera: Camera, viewport: Rect) -> SolidPixels:
    """`panels` are the asset's, wherever they stand. Each pixel's source is its material."""
    pixels = rasterise_faces(panels.corners[:, HALVES].reshape(-1, 3, 3), camera, viewport)
    material = panels.paint + panels.is_window * len(asset.palette)
    if asset.snow:
        is_snowy = panels.normals[:, 0, 1] > blend(DUSTING, LOAD, asset.snow)
        material = np.where(is_snowy, len(asset.palette) * 2, material)
    return pixels._replace(source=material[pixels.source // 2])
