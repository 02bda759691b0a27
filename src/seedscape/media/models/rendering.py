"""A software rasteriser for unlit, orthographic pictures of meshes: a z-buffer with alpha testing.

A crown is dozens of leaves deep, and few of them show. So triangles are drawn in slices from front
to back, and a slice makes no fragments where the picture is already nearer than all of it.
"""

from collections.abc import Sequence

import numpy as np

from seedscape.basics.arrays import Bytes, Flags, Floats, Integers
from seedscape.basics.colour import decode
from seedscape.basics.raster import Spans, marked_fragments, scan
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
    image, z_buffer = np.zeros((4, size * size), np.float32), np.full(size * size, -np.inf)
    for surface in reversed(surfaces):  # A crown comes last, and hides most of its wood.
        screen = view @ surface.positions.T
        screen[:2] = (screen[:2] - low[:, None]) / (high - low)[:, None] * size
        corners = np.ascontiguousarray(surface.triangles.T, np.intp)
        x, y, z = screen.take(corners, 1)
        faces_camera = (x[1] - x[0]) * (y[2] - y[0]) > (y[1] - y[0]) * (x[2] - x[0])
        shown, nearest_z = np.flatnonzero(faces_camera | surface.material.both_sides), z.max(0)
        shown = shown[np.argsort(-nearest_z[shown], kind="stable")]
        area = (np.ptp(x, 0) * np.ptp(y, 0))[shown].sum()
        for faces in np.array_split(shown, int(area / SLICE_PIXELS) + 1):
            is_open = z_buffer <= nearest_z[faces].max(initial=-np.inf)
            spans = scan(x.take(faces, 1), y.take(faces, 1), size, size)
            _draw(surface, corners.take(faces, 1), screen[2], spans, is_open, image, z_buffer)
    return image.reshape(4, size, size).transpose(1, 2, 0)[::-1]


def _draw(
    surface: Surface,
    triangles: Integers,
    nearness: Floats,
    spans: Spans,
    is_open: Flags,
    image: Floats,
    z_buffer: Floats,
) -> None:
    """`triangles` is (3, triangles), and `nearness` has a value for each vertex."""
    assert surface.colours is not None and surface.uv is not None
    spans, span, pixel = marked_fragments(spans, is_open)
    corners = triangles.take(spans.triangle, 1)
    place = (pixel - spans.pixel.take(span)).astype(float)

    def interpolated(values: Floats) -> Floats:
        at_corners = values.astype(float).take(corners)
        first, step = ((at_corners * each).sum(0) for each in (spans.weights, spans.steps))
        return np.asarray(first.take(span) + step.take(span) * place)

    texels = _nearest_texels(surface.material.texture, *map(interpolated, surface.uv.T))
    opaque = np.flatnonzero((texels[:, 3:] >= ALPHA_CUTOFF * 255).all(1))
    span, place, pixel = span.take(opaque), place.take(opaque), pixel.take(opaque)
    np.maximum.at(z_buffer, pixel, z := interpolated(nearness))
    # Only what ends up in front is coloured.
    front = np.flatnonzero(z == z_buffer.take(pixel))
    span, place, pixel = span.take(front), place.take(front), pixel.take(front)
    texels = texels.take(opaque.take(front), 0)
    for channel, tints in enumerate(surface.colours.T):
        image[channel].put(pixel, LINEAR_OF_BYTE.take(texels[:, channel]) * interpolated(tints))
    image[3].put(pixel, 1)


def _nearest_texels(texture: Texture | None, u: Floats, v: Floats) -> Bytes:
    """sRGB, and any alpha. With no texture they are white."""
    if texture is None:
        return np.full((len(u), 3), 255, np.uint8)
    rows, columns, channels = texture.pixels.shape

    def texel(at: Floats, count: int) -> Integers:
        if texture.repeats:
            return ((at - np.floor(at)) * count).astype(int) % count
        return (at.clip(0, 0.9999) * count).astype(int)

    index = texel(v, rows) * columns + texel(u, columns)
    return texture.pixels.reshape(-1, channels).take(index, 0)
