"""The farthest level of detail: three cards, baked from the plant's own mesh."""

from collections.abc import Sequence

import numpy as np

from seedscape.basics.arrays import UP, Bytes, Floats, unit
from seedscape.basics.colour import decode, encode, to_bytes
from seedscape.basics.raster import cover, frontmost
from seedscape.formats.gltf import ALPHA_CUTOFF
from seedscape.formats.scene import Material, Mesh, Surface, Texture
from seedscape.media.models.geometry import repeated
from seedscape.media.models.tufts import CARD_CORNERS, CARD_FACES

# Each view's right, up and toward-the-viewer axes.
FRONT = np.array([(1.0, 0, 0), (0, 1, 0), (0, 0, 1)])
SIDE = np.array([(0.0, 0, -1), (0, 1, 0), (1, 0, 0)])
TOP = np.array([(1.0, 0, 0), (0, 0, -1), (0, 1, 0)])
MARGIN = 0.025


def texels(surface: Surface, uv: Floats) -> Floats:
    """Linear colour and alpha of the surface's texture at each of `uv`."""
    texture = surface.material.texture
    result = np.ones((len(uv), 4))
    if texture:
        rows, columns, channels = texture.pixels.shape
        at = uv % 1 if texture.repeats else uv.clip(0, 0.9999)
        found = texture.pixels[
            (at[:, 1] * rows).astype(int) % rows, (at[:, 0] * columns).astype(int) % columns
        ]
        result[:, :3] = decode(np.arange(256) / 255)[found[:, :3]]
        if channels == 4:
            result[:, 3] = found[:, 3] / 255
    return result


def picture(
    surfaces: Sequence[Surface], view: Floats, low: Floats, high: Floats, size: int
) -> Floats:
    """(size, size, 4) linear colour and alpha of what lies between `low` and `high` in the view."""
    pixels, depths, colours = [], [], []
    for surface in surfaces:
        seen = surface.positions @ view.T
        corners = ((seen[:, :2] - low) / (high - low) * size)[surface.triangles]
        triangles = surface.triangles
        if not surface.material.both_sides:
            first, second = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
            facing = first[:, 0] * second[:, 1] > first[:, 1] * second[:, 0]
            corners, triangles = corners[facing], triangles[facing]
        pixel, triangle, weights = cover(corners, size, size)
        assert surface.colours is not None and surface.uv is not None
        data = np.hstack([seen[:, 2:], surface.uv, surface.colours])
        blended = np.einsum("fc,fcd->fd", weights, data[triangles[triangle]])
        found = texels(surface, blended[:, 1:3])
        solid = found[:, 3] >= ALPHA_CUTOFF
        pixels.append(pixel[solid])
        depths.append(blended[solid, 0])
        colours.append((found[:, :3] * blended[:, 3:6])[solid])
    pixel = np.concatenate(pixels)
    front = frontmost(pixel, np.concatenate(depths), size * size)
    image = np.zeros((size * size, 4))
    image[pixel[front], :3], image[pixel[front], 3] = np.concatenate(colours)[front], 1
    return image.reshape(size, size, 4)[::-1]


def _tile(image: Floats) -> Bytes:
    """Halved, with the mean colour under transparent texels so that edges do not darken."""
    small = image.reshape(len(image) // 2, 2, -1, 2, 4).mean((1, 3))
    alpha = small[..., 3:]
    mean = small[..., :3].sum((0, 1)) / max(alpha.sum(), 1e-6)
    colour = (small[..., :3] + mean * 1e-4) / (alpha + 1e-4)
    return to_bytes(np.dstack([encode(colour), alpha]))


def bake_impostor(mesh: Mesh, tile: int) -> tuple[Surface, ...]:
    low, high = mesh.bounds()
    middle, half = (low + high) / 2, (high - low) / 2 * (1 + MARGIN) + 1e-4
    half[1] = middle[1] = high[1] / 2 * (1 + MARGIN)
    # The level card lies where the plant is widest.
    points = np.vstack([surface.positions for surface in mesh.surfaces])
    widest = np.average(points[:, 1], weights=((points - middle)[:, ::2] ** 2).sum(1) + 1e-9)

    tiles, corners = [], []
    for view in (FRONT, SIDE, TOP):
        centre, extent = view[:2] @ middle, np.abs(view[:2]) @ half
        tiles.append(
            _tile(picture(mesh.surfaces, view, centre - extent, centre + extent, tile * 2))
        )
        depth = widest if view is TOP else view[2] @ middle
        corners.append((centre + CARD_CORNERS * extent) @ view[:2] + view[2] * depth)
    positions = np.vstack(corners)
    pixels = np.vstack([np.hstack(tiles[:2]), np.hstack([tiles[2], tiles[2]])])
    places = np.array([(0, 0), (1, 0), (0, 1)])[:, None]
    uv = (CARD_CORNERS * (0.5, -0.5) + 0.5 + places).reshape(-1, 2) / 2
    # Rounded like a crown, so that an engine's sun still gives it a lit and a shaded side.
    normals = unit((positions - middle) / half * 0.55 + UP * 0.9)
    motion = np.stack(
        [(positions[:, 1] / (2 * half[1])).clip(0, 1) ** 2 * 0.6, uv[:, 0] * 0 + 0.5], 1
    )
    unlit = mesh.surfaces[0].material.unlit
    material = Material("impostor", Texture("impostor", pixels), cut_out=True, unlit=unlit)
    arrays = (
        array.astype(np.float32) for array in (positions, normals, np.ones((12, 3)), uv, motion)
    )
    return (Surface(material, repeated(CARD_FACES, 4, 3), *arrays),)
