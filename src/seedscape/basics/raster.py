"""A software rasteriser: triangles to fragments, and a depth test."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, runs

EDGE = 1e-9  # A centre this far outside still counts, so that rounding leaves no cracks.


class Coverage(NamedTuple):
    """One row for each pixel of each triangle."""

    pixel: Integers  # row * width + column
    triangle: Integers
    weights: Floats  # (fragments, 3) barycentric coordinates


def rasterise(corners: Floats, width: int, height: int) -> Coverage:
    """The pixels whose centres lie in (triangles, 3, 2) corners, given as (x, y) in pixels.

    Every pixel of each triangle's bounding box is tested by its barycentric coordinates.
    """
    # Each as (3, triangles), since NumPy is slow along short axes.
    xs, ys = np.ascontiguousarray(corners.transpose(2, 1, 0))
    (left, columns), (top, rows) = _spanned(xs, width), _spanned(ys, height)
    (first_x, second_x), (first_y, second_y) = xs[1:] - xs[0], ys[1:] - ys[0]
    area = first_x * second_y - first_y * second_x

    counts = columns * rows * (area != 0)
    triangle, place = runs(counts)
    row, column = np.divmod(place, columns.repeat(counts))
    row, column = row + top.repeat(counts), column + left.repeat(counts)
    x, y = column + 0.5 - xs[0].repeat(counts), row + 0.5 - ys[0].repeat(counts)
    area = area.repeat(counts)
    toward_first = (x * second_y.repeat(counts) - y * second_x.repeat(counts)) / area
    toward_second = (y * first_x.repeat(counts) - x * first_y.repeat(counts)) / area
    weights = 1 - toward_first - toward_second, toward_first, toward_second
    inside = np.flatnonzero((weights[0] >= -EDGE) & (weights[1] >= -EDGE) & (weights[2] >= -EDGE))
    pixel = row[inside] * width + column[inside]
    return Coverage(pixel, triangle[inside], np.stack([each[inside] for each in weights]).T)


def boxes_meet(xs: Floats, ys: Floats, marked: Flags) -> Flags:
    """Whether each triangle's box holds a marked pixel. The corners are (3, triangles).

    A summed-area table counts the marks in any box with four look-ups.
    """
    height, width = marked.shape
    (left, columns), (top, rows) = _spanned(xs, width), _spanned(ys, height)
    left, top = np.minimum(left, width), np.minimum(top, height)
    summed = np.pad(marked, (1, 0)).cumsum(0, np.int32).cumsum(1, np.int32)
    right, bottom = left + columns, top + rows
    return summed[bottom, right] + summed[top, left] > summed[top, right] + summed[bottom, left]


def _spanned(places: Floats, side: int) -> tuple[Integers, Integers]:
    """The first pixel of each triangle's box along one axis, and how many there are."""
    low = np.maximum(np.ceil(places.min(0) - 0.5), 0).astype(np.intp)
    high = np.minimum(np.floor(places.max(0) - 0.5), side - 1).astype(np.intp)
    return low, np.maximum(high - low + 1, 0)


def depth_test(pixel: Integers, depth: Floats, pixels: int) -> Integers:
    """For each covered pixel, the fragment of greatest depth; of equals, the last."""
    nearest = np.full(pixels, -np.inf)
    np.maximum.at(nearest, pixel, depth)
    level = np.flatnonzero(depth == nearest[pixel])
    winner = np.full(pixels, -1)
    np.maximum.at(winner, pixel[level], level)
    return winner[winner >= 0]
