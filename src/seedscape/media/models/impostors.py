"""The farthest level of detail: three cards, baked from the plant's own mesh."""

from collections.abc import Sequence

import numpy as np

from seedscape.basics.arrays import UP, Bytes, Floats, Integers, unit
from seedscape.basics.colour import decode, encode, to_bytes
from seedscape.basics.raster import boxes_meet, cover, frontmost
from seedscape.formats.gltf import ALPHA_CUTOFF
from seedscape.formats.scene import Material, Mesh, Surface, Texture
from seedscape.media.models.cards import (
    CARD_FACES,
    CARD_VERTICES,
    SQUARE,
    card_points,
    front_and_back,
)
from seedscape.media.models.geometry import repeated

# Each view's right, up and toward-the-viewer axes.
FRONT = np.array([(1.0, 0, 0), (0, 1, 0), (0, 0, 1)])
SIDE = np.array([(0.0, 0, -1), (0, 1, 0), (1, 0, 0)])
TOP = np.array([(1.0, 0, 0), (0, 0, -1), (0, 1, 0)])
MARGIN = 0.025
SLICE_PIXELS = 80_000
LINEAR = decode(np.arange(256) / 255)


def texels(texture: Texture | None, u: Floats, v: Floats) -> Bytes:
    """sRGB, and any alpha, at each place."""
    if texture is None:
        return np.full((len(u), 3), 255, np.uint8)
    rows, columns, channels = texture.pixels.shape
    u, v = (each % 1 if texture.repeats else each.clip(0, 0.9999) for each in (u, v))
    at = (v * rows).astype(int) % rows * columns + (u * columns).astype(int) % columns
    return texture.pixels.reshape(-1, channels).take(at, 0)


def picture(
    surfaces: Sequence[Surface], view: Floats, low: Floats, high: Floats, size: int
) -> Floats:
    """(size, size, 4) linear colour and alpha of what lies between `low` and `high` in the view."""
    image, nearest = np.zeros((size * size, 4)), np.full(size * size, -np.inf)
    # Last first: a crown hides most of its wood.
    for surface in reversed(surfaces):
        seen = view @ surface.positions.T
        seen[:2] = (seen[:2] - low[:, None]) / (high - low)[:, None] * size
        x, y, depth = seen.take(surface.triangles.T, 1)
        facing = (x[1] - x[0]) * (y[2] - y[0]) > (y[1] - y[0]) * (x[2] - x[0])
        shown, fronts = np.flatnonzero(facing | surface.material.both_sides), depth.max(0)
        shown = shown[np.argsort(-fronts[shown], kind="stable")]
        # In slices from the front, since a crown is dozens of leaves deep and few of them show.
        area = (np.ptp(x, 0) * np.ptp(y, 0))[shown].sum()
        for piece in np.array_split(shown, int(area / SLICE_PIXELS) + 1):
            is_open = nearest.reshape(size, size) <= fronts[piece].max(initial=-np.inf)
            piece = piece[boxes_meet(x[:, piece], y[:, piece], is_open)]
            _draw(surface, seen, surface.triangles[piece].T, size, image, nearest)
    return image.reshape(size, size, 4)[::-1]


def _draw(
    surface: Surface, seen: Floats, triangles: Integers, size: int, image: Floats, nearest: Floats
) -> None:
    """`seen` is the (3, vertices) in pixels and depth; `triangles` are (3, triangles)."""
    assert surface.colours is not None and surface.uv is not None
    pixel, triangle, weights = cover(seen[:2].take(triangles, 1).T, size, size)
    corners = triangles.take(triangle, 1)
    depth = (seen[2].take(corners) * weights.T).sum(0)
    kept = np.flatnonzero(depth >= nearest[pixel])
    pixel, depth = pixel[kept], depth[kept]
    corners, shares = corners.take(kept, 1), weights.T.take(kept, 1)
    u, v = ((values.take(corners) * shares).sum(0) for values in surface.uv.T)
    found = texels(surface.material.texture, u, v)
    kept = np.flatnonzero((found[:, 3:] >= ALPHA_CUTOFF * 255).all(1))
    # Only what ends up in front is coloured.
    kept = kept[frontmost(pixel[kept], depth[kept], size * size)]
    tints = (surface.colours[corners[:, kept]] * shares[:, kept, None]).sum(0)
    image[pixel[kept], :3], image[pixel[kept], 3] = LINEAR[found[kept, :3]] * tints, 1
    nearest[pixel[kept]] = depth[kept]


def _tile(image: Floats) -> Bytes:
    """Halved, with the mean colour under transparent texels so that edges do not darken."""
    small = (image[::2, ::2] + image[::2, 1::2] + image[1::2, ::2] + image[1::2, 1::2]) / 4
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

    tiles, cards = [], []
    for view in (FRONT, SIDE, TOP):
        centre, extent = view[:2] @ middle, np.abs(view[:2]) @ half
        tiles.append(
            _tile(picture(mesh.surfaces, view, centre - extent, centre + extent, tile * 2))
        )
        depth = widest if view is TOP else view[2] @ middle
        cards.append((centre @ view[:2] + view[2] * depth, *(view[:2] * extent[:, None])))
    centres, right, up = np.stack(cards, 1)
    positions = card_points(centres, right, up, SQUARE[None])
    pixels = np.vstack([np.hstack(tiles[:2]), np.hstack([tiles[2], tiles[2]])])
    places = np.array([(0, 0), (1, 0), (0, 1)])[:, None]
    uv = front_and_back(SQUARE * (0.5, -0.5) + 0.5 + places).reshape(-1, 2) / 2
    # Rounded like a crown, so that an engine's sun still gives it a lit and a shaded side.
    normals = unit((positions - middle) / half * 0.55 + UP * 0.9)
    motion = np.stack(
        [(positions[:, 1] / (2 * half[1])).clip(0, 1) ** 2 * 0.6, uv[:, 0] * 0 + 0.5], 1
    )
    unlit = mesh.surfaces[0].material.unlit
    material = Material(
        "impostor", "impostor", Texture("impostor", pixels), cut_out=True, unlit=unlit
    )
    arrays = (
        array.astype(np.float32)
        for array in (positions, normals, np.ones_like(positions), uv, motion)
    )
    return (Surface(material, repeated(CARD_FACES, CARD_VERTICES, 3), *arrays),)
