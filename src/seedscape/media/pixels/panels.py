"""An asset's panels, rasterised through either camera, and then lit, shadowed and patterned.

Light is counted in tones, which are half steps of a ramp. The odd ones are steps of a second ramp
that is a little darker.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import TINY, UP, Flags, Floats, Integers, blend, dot, interpolate, unit
from seedscape.basics.looks import SNOW
from seedscape.basics.raster import depth_test, rasterise
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.panels import HALVES, MASS, Finish, Panels
from seedscape.media.pixels.camera import Camera
from seedscape.media.pixels.cast_shadows import in_shadow
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.finishes import finish_tones
from seedscape.media.pixels.fragments import WOOD, Fragments, Rect
from seedscape.media.pixels.panel_shapes import drawable
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.solids import DUSTING, LOAD

# The tone of a face, by how squarely the sun falls on it. Its own colour is 6.
SUNLIGHT = np.array([-0.8, -0.3, 0.1, 0.3, 0.7, 1])
SUN_TONES = np.array([2.6, 3.4, 4.4, 6, 6.9, 7.8])
SHADOW_TONE, TONES_PER_SHADE, EDGE_TONE = 3.6, 4.5, -2
HALF_STEP = (0.0, -0.045)  # as a tint
# A pixel is darkened beside a part that is nearer by this many metres, and pixels.
EDGE_GAP, EDGE_GAP_PIXELS = 0.35, 3.0
SNOW_LIFT = 2
LEAST_PIXEL_SIZE = 1e-4  # metres


class PanelPixels(NamedTuple):
    """One row for each pixel that shows."""

    x: Integers
    y: Integers
    z: Floats  # as the camera projects it
    material: Integers  # an index into `panel_materials`
    step: Integers
    normal: Floats  # (pixels, 2), in view space


def seen_panels(asset: Asset) -> Panels:
    """In a sprite, walls end at the ground."""
    panels = asset.panels
    if asset.stands_on != "ground":
        return panels
    sunken = np.minimum(panels.corners[..., 1:2], 0)
    return panels._replace(corners=panels.corners - sunken * UP, uv=panels.uv - sunken * (0, 1))


def paint_panels(call: DrawCall) -> Fragments:
    """Their materials are `panel_materials`."""
    asset, camera, panels = call.asset, call.camera, seen_panels(call.asset)
    x, y = np.floor(camera.project(panels.corners.reshape(-1, 3))[:, :2]).astype(np.intp).T
    pixels = rasterise_panels(asset, panels, camera, Rect.around(x, y), call.style == "crisp")
    return Fragments.of(*pixels[:5], WOOD, pixels.normal)


def panel_materials(asset: Asset) -> list[PixelMaterial]:
    """Its palette and snow; those again a half step darker; and again as windows."""
    colours = *asset.palette, SNOW
    return [
        *map(PixelMaterial, colours),
        *(PixelMaterial(colour, HALF_STEP) for colour in colours),
        *(PixelMaterial(colour, is_window=True) for colour in colours),
    ]


def rasterise_panels(
    asset: Asset, panels: Panels, camera: Camera, viewport: Rect, is_crisp: bool = False
) -> PanelPixels:
    """`panels` are the asset's, wherever they stand. The crisp style has no half steps."""
    casters = panels.corners[panels.detail == MASS][:, HALVES].reshape(-1, 3, 3)
    panels = drawable(panels, camera, keeps_wires=asset.stands_on != "ground")
    projected = camera.project(panels.corners)
    x, y, z, panel, weights = _visible(projected, camera, viewport)

    def at_pixels(values: Floats) -> Floats:
        own = values[panel] * weights[..., None]
        return own[:, 0] + own[:, 1] + own[:, 2] + own[:, 3]

    place, normal = at_pixels(panels.corners), unit(at_pixels(panels.normals))
    view_normal = camera.to_view(normal)
    light = interpolate(dot(view_normal, unit(camera.to_sun)), SUNLIGHT, SUN_TONES)
    is_cloth = panels.finish[panel] == Finish.CLOTH  # The sun shines through it.
    lit = np.flatnonzero((light > SHADOW_TONE + 1) & ~is_cloth)
    light[lit[in_shadow(place[lit], casters, camera.to_world(unit(camera.to_sun)))]] = SHADOW_TONE
    light += at_pixels(panels.shade[..., None])[:, 0] * TONES_PER_SHADE

    scale = np.broadcast_to(camera.pixels_per_metre(projected[..., 2].mean(1)), len(projected))[
        panel
    ]
    # The rows of a hull and the columns of a sail are its seams. A pattern would break on each.
    is_seamed = np.isin(panels.finish, (Finish.PLANKS, Finish.CLOTH)) & ~panels.are_flat
    paint, finish = panels.paint[panel], np.where(is_seamed, Finish.PLAIN, panels.finish)[panel]
    if asset.snow:
        is_snow = normal[:, 1] > blend(DUSTING, LOAD, asset.snow)
        paint, light = np.where(is_snow, len(asset.palette), paint), light + is_snow * SNOW_LIFT
        finish = np.where(is_snow, Finish.PLAIN, finish)
    pattern = finish_tones(
        finish, at_pixels(panels.uv), _pixel_sizes(panels.uv, projected)[panel], scale
    )
    nearness = z / camera.scale if camera.eye is None else z
    pattern[_are_edges(x, y, nearness, np.maximum(EDGE_GAP, EDGE_GAP_PIXELS / scale))] = EDGE_TONE
    if is_crisp:
        tone = np.rint(light / 2).astype(np.intp) * 2 - (pattern <= -2) * 2
    else:
        tone = np.rint(light).astype(np.intp) + pattern
    tone = tone.clip(0 if is_crisp else -1, STEPS * 2 - 2)
    ramp = np.where(panels.is_window[panel], 2, tone % 2)
    material = paint + ramp * (len(asset.palette) + 1)
    return PanelPixels(x, y, z, material, (tone + 1) // 2, view_normal[:, :2])


def _visible(
    projected: Floats, camera: Camera, viewport: Rect
) -> tuple[Integers, Integers, Floats, Integers, Floats]:
    """x, y, z, the panel and its corners' (pixels, 4) weights, for the nearest on each pixel."""
    triangles = projected[:, HALVES].reshape(-1, 3, 3)
    pixel, triangle, weights = rasterise(triangles[..., :2] - viewport[:2], *viewport[2:])
    corner_z = triangles[triangle, :, 2]
    if camera.eye is not None:  # In perspective it is 1 / z that is linear across the picture.
        weights = weights / corner_z
        weights /= weights.sum(1, keepdims=True)
    z = dot(weights, corner_z)
    front = depth_test(pixel, z, viewport.area)
    (row, column), (panel, half) = (
        np.divmod(pixel[front], viewport.width),
        np.divmod(triangle[front], 2),
    )
    of_corners = np.zeros((len(front), 4))
    np.put_along_axis(of_corners, HALVES[half], weights[front], 1)
    return column + viewport.left, row + viewport.top, z[front], panel, of_corners


def _pixel_sizes(uv: Floats, projected: Floats) -> Floats:
    """(panels, 2): the most that U and V change from a pixel to the next, by the diagonals."""
    first, second = projected[:, 2] - projected[:, 0], projected[:, 3] - projected[:, 1]
    along_first, along_second = uv[:, 2] - uv[:, 0], uv[:, 3] - uv[:, 1]
    area = np.abs(first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]) + TINY
    changes = (
        along_first[..., None] * second[:, None, :2] - along_second[..., None] * first[:, None, :2]
    )
    return np.maximum(np.abs(changes).max(2) / area[:, None], LEAST_PIXEL_SIZE)


def _are_edges(x: Integers, y: Integers, z: Floats, gap: Floats) -> Flags:
    """Pixels beside a part that is nearer by more than `gap`."""
    if not len(x):
        return np.zeros(0, bool)
    rect = Rect.around(x, y, margin=2)
    at, z_buffer = rect.flat_index(x, y), np.full(rect.area, np.nan)
    z_buffer[at] = z
    is_edge = np.zeros(len(x), bool)
    for step in (-1, 1, -rect.width, rect.width):
        # A face that is seen at a slant rises as steeply on the far side, and has no edge.
        slant = np.nan_to_num(z - z_buffer[at - step]).clip(min=0)
        is_edge |= z_buffer[at + step] - z > gap + slant
    return is_edge
