"""Which pixels a set of triangles covers, and which of several fragments is in front."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, Integers, runs


class Fragments(NamedTuple):
    """One row for each pixel of each triangle."""

    pixel: Integers  # row * width + column
    triangle: Integers
    weights: Floats  # (fragments, 3) shares of the triangle's corners


def cover(corners: Floats, width: int, height: int) -> Fragments:
    """The pixels whose centres lie in (triangles, 3, 2) corners, given as (x, y) in pixels."""
    low = np.maximum(np.ceil(corners.min(1) - 0.5), 0).astype(np.intp)
    high = np.minimum(np.floor(corners.max(1) - 0.5), (width - 1, height - 1)).astype(np.intp)
    columns, rows = np.maximum(high - low + 1, 0).T
    first, second = (corners[:, 1] - corners[:, 0]).T, (corners[:, 2] - corners[:, 0]).T
    area = first[0] * second[1] - first[1] * second[0]

    triangle, place = runs(columns * rows * (area != 0))
    row, column = np.divmod(place, columns[triangle])
    row, column = row + low[triangle, 1], column + low[triangle, 0]
    x, y = column + 0.5 - corners[triangle, 0, 0], row + 0.5 - corners[triangle, 0, 1]
    toward_first = (x * second[1][triangle] - y * second[0][triangle]) / area[triangle]
    toward_second = (y * first[0][triangle] - x * first[1][triangle]) / area[triangle]
    weights = np.stack([1 - toward_first - toward_second, toward_first, toward_second], 1)
    inside = (weights >= -1e-9).all(1)
    return Fragments((row * width + column)[inside], triangle[inside], weights[inside])


def frontmost(pixel: Integers, depth: Floats, pixels: int) -> Integers:
    """For each covered pixel, the fragment of greatest depth; of equals, the last."""
    nearest = np.full(pixels, -np.inf)
    np.maximum.at(nearest, pixel, depth)
    level = np.flatnonzero(depth == nearest[pixel])
    winner = np.full(pixels, -1)
    np.maximum.at(winner, pixel[level], level)
    return winner[winner >= 0]
