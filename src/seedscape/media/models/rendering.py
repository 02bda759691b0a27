"""A software rasteriser for unlit, orthographic pictures of meshes: a z-buffer with alpha testing.

A crown is dozens of leaves deep, and few of them show. So triangles are drawn in slices from front
to back, and one is skipped where all the pixels of its box are already covered by nearer ones.
"""

from collections.abc import Sequence

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, Integers, runs
from seedscape.basics.colour import decode
from seedscape.basics.raster import Spans, boxes_meet, scan
from seedscape.formats.scene import ALPHA_CUTOFF, Surface, Texture

# A view's rows are its right, up and toward-the-camera axes.
FRONT = np.array([(1.0, 0, 0), (0, 1, 0), (0, 0, 1)])
SIDE = np.array([(0.0, 0, -1), (0, 1, 0), (1, 0, 0)])
TOP = np.array([(1.0, 0, 0), (0, 0, -1), (0, 1, 0)])
# The area of a slice's boxes. Smaller ones skip more but cost more calls, for the same picture.
SLICE_PIXELS = 200_000
LINEAR_OF_BYTE = decode(np.arange(256) / 255)


def picture(
    surfaces: Sequence[Surface], view: Floats, low: Floats, high: Floats, size: int
) -> Floats:
    """(size, size, 4) linear colour and alpha. `low` and `high` are its corners, in the view."""
    image, z_buffer = np.zeros((size * size, 4), np.float32), np.full(size * size, -np.inf)
    for surface in reversed(surfaces):  # A crown comes last, and hides most of its wood.
        screen = view @ surface.positions.T
        screen[:2] = (screen[:2] - low[:, None]) / (high - low)[:, None] * size
        x, y, z = screen.take(surface.triangles.T, 1)
        faces_camera = (x[1] - x[0]) * (y[2] - y[0]) > (y[1] - y[0]) * (x[2] - x[0])
        shown, nearest_z = np.flatnonzero(faces_camera | surface.material.both_sides), z.max(0)
        shown = shown[np.argsort(-nearest_z[shown], kind="stable")]
        area = (np.ptp(x, 0) * np.ptp(y, 0))[shown].sum()
        for faces in np.array_split(shown, int(area / SLICE_PIXELS) + 1):
            is_open = z_buffer <= nearest_z[faces].max(initial=-np.inf)
            faces = faces[boxes_meet(x[:, faces], y[:, faces], is_open.reshape(size, size))]
            spans = scan(x[:, faces], y[:, faces], size, size)
            _draw(surface, surface.triangles[faces].T, screen[2], spans, image, z_buffer)
    return image.reshape(size, size, 4)[::-1]


def _draw(
    surface: Surface,
    triangles: Integers,
    nearness: Floats,
    spans: Spans,
    image: Floats,
    z_buffer: Floats,
) -> None:
    """`triangles` is (3, triangles), and `nearness` has a value for each vertex."""
    assert surface.colours is not None and surface.uv is not None
    corners, (span, place) = triangles.take(spans.triangle, 1), runs(spans.length)

    def interpolated(values: Floats) -> Floats:
        at_corners = values.take(corners)
        first, step = ((at_corners * each).sum(0) for each in (spans.weights, spans.steps))
        return np.asarray(first.take(span) + step.take(span) * place)

    pixel, z = spans.pixel.take(span) + place, interpolated(nearness)
    passed = np.flatnonzero(z >= z_buffer.take(pixel))
    span, place, pixel, z = span[passed], place[passed], pixel[passed], z[passed]
    texels = _nearest_texels(surface.material.texture, *map(interpolated, surface.uv.T))
    opaque = np.flatnonzero((texels[:, 3:] >= ALPHA_CUTOFF * 255).all(1))
    np.maximum.at(z_buffer, pixel[opaque], z[opaque])
    # Only what ends up in front is coloured.
    front = opaque[z[opaque] == z_buffer.take(pixel[opaque])]
    span, place, pixel = span[front], place[front], pixel[front]
    for channel, tints in enumerate(surface.colours.T):
        image[pixel, channel] = LINEAR_OF_BYTE.take(texels[front, channel]) * interpolated(tints)
    image[pixel, 3] = 1


def _nearest_texels(texture: Texture | None, u: Floats, v: Floats) -> Bytes:
    """sRGB, and any alpha. With no texture they are white."""
    if texture is None:
        return np.full((len(u), 3), 255, np.uint8)
    rows, columns, channels = texture.pixels.shape
    u, v = (each % 1 if texture.repeats else each.clip(0, 0.9999) for each in (u, v))
    index = (v * rows).astype(int) % rows * columns + (u * columns).astype(int) % columns
    return texture.pixels.reshape(-1, channels).take(index, 0)
