"""The farthest LOD: three crossed cards, with pictures of the mesh from the front, side and top."""

import numpy as np

from seedscape.basics.arrays import UP, Bytes, Floats, unit
from seedscape.basics.colour import encode, to_bytes
from seedscape.formats.scene import Material, Mesh, Surface, Texture
from seedscape.media.models.cards import CARD_FACES, CARD_VERTICES, SQUARE, card_points, card_uv
from seedscape.media.models.geometry import repeated
from seedscape.media.models.rendering import FRONT, SIDE, TOP, picture

VIEWS = (FRONT, SIDE, TOP)
CELLS = np.array([(0.0, 0), (1, 0), (0, 1)])  # each view's column and row in the 2 x 2 texture
MARGIN = 0.025  # round each picture, as a fraction of its size
# Normals point outward and up, like a crown's, so that a sun gives it a lit and a shaded side.
OUTWARD_NORMAL, UPWARD_NORMAL = 0.55, 0.9
TOP_SWAY, PHASE = 0.6, 0.5  # for the wind shader


def bake_impostor(mesh: Mesh, tile_pixels: int) -> tuple[Surface, ...]:
    low, high = mesh.bounds()
    middle, half_size = (low + high) / 2, (high - low) / 2 * (1 + MARGIN) + 1e-4
    half_size[1] = middle[1] = high[1] / 2 * (1 + MARGIN)  # The upright cards start at the ground.

    tiles, cards = [], []
    for view in VIEWS:
        centre, extent = view[:2] @ middle, np.abs(view[:2]) @ half_size
        image = picture(mesh.surfaces, view, centre - extent, centre + extent, tile_pixels * 2)
        tiles.append(_halved(image))
        depth = _widest_height(mesh, middle) if view is TOP else view[2] @ middle
        cards.append((centre @ view[:2] + view[2] * depth, *(view[:2] * extent[:, None])))
    front, side, top = tiles
    texture = Texture("impostor", np.vstack([np.hstack([front, side]), np.hstack([top, top])]))
    unlit = mesh.surfaces[0].material.unlit
    material = Material("impostor", "impostor", texture, cut_out=True, unlit=unlit)

    centres, right, up = np.stack(cards, 1)
    positions = card_points(centres, right, up, SQUARE[None])
    normals = unit((positions - middle) / half_size * OUTWARD_NORMAL + UP * UPWARD_NORMAL)
    rise = (positions[:, 1] / (2 * half_size[1])).clip(0, 1)
    motion = np.stack([rise**2 * TOP_SWAY, np.full(len(rise), PHASE)], 1)
    arrays = positions, normals, np.ones_like(positions), card_uv(SQUARE, CELLS) / 2, motion
    triangles = repeated(CARD_FACES, CARD_VERTICES, len(VIEWS))
    return (Surface(material, triangles, *(array.astype(np.float32) for array in arrays)),)


def _widest_height(mesh: Mesh, middle: Floats) -> float:
    """Where the level card lies: the vertices' mean height, weighted by their squared radius."""
    points = np.vstack([surface.positions for surface in mesh.surfaces])
    return float(np.average(points[:, 1], weights=((points - middle)[:, ::2] ** 2).sum(1) + 1e-9))


def _halved(image: Floats) -> Bytes:
    """By a box filter. Transparent texels take the mean colour, so that edges do not darken."""
    small = (image[::2, ::2] + image[::2, 1::2] + image[1::2, ::2] + image[1::2, 1::2]) / 4
    premultiplied, alpha = small[..., :3], small[..., 3:]
    mean = premultiplied.sum((0, 1)) / max(alpha.sum(), 1e-6)
    colour = (premultiplied + mean * 1e-4) / (alpha + 1e-4)
    return to_bytes(np.dstack([encode(colour), alpha]))
