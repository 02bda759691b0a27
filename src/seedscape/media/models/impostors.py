"""The farthest LOD: three crossed cards, with pictures of the mesh from the front, side and top."""

from dataclasses import replace

import numpy as np
from PIL import Image

from seedscape.basics.arrays import UP, Bytes, Floats, unit
from seedscape.basics.colour import encode, to_bytes
from seedscape.basics.shapes import face_normals
from seedscape.formats.scene import ALPHA_CUTOFF, Material, Mesh, Surface, Texture, merged
from seedscape.media.models.cards import (
    CARD_FACES,
    CARD_VERTICES,
    SQUARE,
    card_points,
    card_uv,
    turned_to_front,
)
from seedscape.media.models.geometry import repeated, smooth_normals
from seedscape.media.models.rendering import FRONT, SIDE, TOP, picture

VIEWS = (FRONT, SIDE, TOP)
CELLS = np.array([(0.0, 0), (1, 0), (0, 1)])  # each view's column and row in the 2 x 2 texture
SUPERSAMPLING = 1.5  # each way
MARGIN = 0.025  # round each picture, as a fraction of its size
# Normals point outward and up, like a crown's, so that a sun gives it a lit and a shaded side.
OUTWARD_NORMAL, UPWARD_NORMAL = 0.55, 0.9
# It has mipmaps only if a picture reduced this many times keeps this fraction of its silhouette.
MIPMAP_TEXELS, LEAST_IN_MIPMAP = 8, 0.85
TOP_SWAY, PHASE = 0.6, 0.5  # for the wind shader


def bake_impostor(mesh: Mesh, tile_pixels: int) -> tuple[Surface, ...]:
    low, high = mesh.bounds()
    middle, half_size = (low + high) / 2, (high - low) / 2 * (1 + MARGIN) + 1e-4
    half_size[1] = middle[1] = high[1] / 2 * (1 + MARGIN)  # The upright cards start at the ground.

    tiles, cards = [], []
    for view in VIEWS:
        centre, extent = view[:2] @ middle, np.abs(view[:2]) @ half_size
        size = round(tile_pixels * SUPERSAMPLING)
        image = picture(mesh.surfaces, view, centre - extent, centre + extent, size)
        tiles.append(_reduced(image, tile_pixels))
        depth = _level_card_height(mesh) if view is TOP else view[2] @ middle
        cards.append((centre @ view[:2] + view[2] * depth, *(view[:2] * extent[:, None])))
    front, side, top = tiles
    pixels = np.vstack([np.hstack([front, side]), np.hstack([top, top])])
    texture = Texture("impostor", pixels, mipmaps=_survives_mipmaps(pixels[:tile_pixels, :, 3]))
    unlit = mesh.surfaces[0].material.unlit
    material = Material("impostor", "impostor", texture, cut_out=True, unlit=unlit)

    centres, right, up = np.stack(cards, 1)
    positions = card_points(centres, right, up, SQUARE[None])
    triangles = repeated(CARD_FACES, CARD_VERTICES, len(VIEWS))
    normals = unit((positions - middle) / half_size * OUTWARD_NORMAL + UP * UPWARD_NORMAL)
    normals = turned_to_front(normals, smooth_normals(positions, triangles))
    rise = (positions[:, 1] / (2 * half_size[1])).clip(0, 1)
    motion = np.stack([rise**2 * TOP_SWAY, np.full(len(rise), PHASE)], 1)
    arrays = positions, normals, np.ones_like(positions), card_uv(SQUARE, CELLS) / 2, motion
    return (Surface(material, triangles, *(array.astype(np.float32) for array in arrays)),)


def _level_card_height(mesh: Mesh) -> float:
    """The mean height of its faces, weighted by their areas as seen from above."""
    whole = merged([replace(each, colours=None, uv=None, motion=None) for each in mesh.surfaces])
    areas = np.abs(face_normals(whole.positions, whole.triangles)[:, 1])
    return float(np.average(whole.positions[whole.triangles, 1].mean(1), weights=areas + 1e-12))


def _reduced(image: Floats, side: int) -> Bytes:
    """Transparent texels take the mean colour, so that edges do not darken."""
    channels = map(Image.fromarray, np.ascontiguousarray(image.transpose(2, 0, 1)))
    resized = (each.resize((side, side), Image.Resampling.HAMMING) for each in channels)
    small = np.dstack([np.asarray(each) for each in resized])
    premultiplied, alpha = small[..., :3], small[..., 3:]
    mean = premultiplied.sum((0, 1)) / max(alpha.sum(), 1e-6)
    colour = (premultiplied + mean * 1e-4) / (alpha + 1e-4)
    return to_bytes(np.dstack([encode(colour), _coverage_kept(alpha[..., 0])]))


def _coverage_kept(alpha: Floats) -> Floats:
    """Remapped so that, once filtered, as much of it passes the alpha test as it truly covers.

    Otherwise every twig would be drawn too thick or not at all.
    """
    image = Image.fromarray(alpha.astype(np.float32))
    filtered = image.resize((image.width * 3, image.height * 3), Image.Resampling.BILINEAR)
    # Sorting is quicker than `np.quantile` where most values are alike.
    ranked = np.sort(np.asarray(filtered), None)
    rank, between = divmod((1 - alpha.mean().clip(0, 1)) * (len(ranked) - 1), 1)
    below, above = ranked.take([int(rank), int(rank) + 1], mode="clip")
    threshold = below + (above - below) * between
    return np.interp(alpha, (0, np.clip(threshold, 0.1, 0.9), 1), (0, ALPHA_CUTOFF, 1))


def _survives_mipmaps(alpha: Bytes) -> bool:
    """Mipmaps average bare twigs and thin stems away to nothing, so those do without."""
    averaged = np.asarray(Image.fromarray(alpha).reduce(MIPMAP_TEXELS))
    return bool((averaged >= ALPHA_CUTOFF * 255).mean() >= LEAST_IN_MIPMAP * alpha.mean() / 255)
