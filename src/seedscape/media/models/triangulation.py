"""Simplifies a height grid as a right-triangulated irregular network (RTIN).

The grid is padded to a square of 2ⁿ + 1 points, which starts as two right triangles. A triangle is
split at the middle of its hypotenuse while the error there, the height that interpolation would
miss, is over a tolerance. A point's error includes its children's, so the two triangles on a
hypotenuse always split together, and there are no cracks.

A triangle is three flat indices into the square: the ends of its hypotenuse, then its apex.
"""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, clamp
from seedscape.basics.kernels import kernel

# A tolerance rises in steps, so that an edit to one place seldom changes the mesh elsewhere.
TOLERANCE_STEP = 1.1


class Triangulation:
    def __init__(
        self, heights: Floats, weights: Floats, tolerance: float, most_points: int
    ) -> None:
        """Errors are multiplied by `weights`. The tolerance rises to keep within `most_points`."""
        self.heights, (rows, columns) = heights, heights.shape
        self.levels = (max(rows, columns) - 2).bit_length()
        self.side = (1 << self.levels) + 1
        padding = ((0, self.side - rows), (0, self.side - columns))
        errors = np.zeros((self.side, self.side), np.float32)
        # Where the grid ends short of the square, every point of its edge is kept.
        if rows < self.side:
            errors[rows - 1, :columns] = np.inf
        if columns < self.side:
            errors[:rows, columns - 1] = np.inf
        _add_errors(errors, np.pad(heights, padding, "edge"), np.pad(weights, padding))
        too_large = errors[(errors > tolerance) & (errors < np.inf)]
        if len(too_large) > most_points:
            least = float(np.partition(too_large, -most_points)[-most_points])
            while tolerance < least:
                tolerance *= TOLERANCE_STEP
        self.splits_at = (errors > tolerance).ravel()

    def refined(self, values: Floats, tolerance: float, most_points: int) -> "Triangulation":
        """The same, split further where it would miss another grid's values."""
        finer = Triangulation(values, np.ones_like(values), tolerance, most_points)
        finer.splits_at |= self.splits_at
        return finer

    def triangles(self) -> Integers:
        """Flat indices into the unpadded grid, anticlockwise seen from above."""
        return _triangles(self.splits_at, self._roots(), self.side, *self.heights.shape)

    def heights_at(self, x: Floats, y: Floats) -> Floats:
        """The height of the triangles at places given in cells."""
        rows, columns = self.heights.shape
        x, y = clamp(x, 0, columns - 1.001).astype(float), clamp(y, 0, rows - 1.001).astype(float)
        corners, weights = _located(self.splits_at, self._roots(), self.side, x, y)
        return (weights * self.heights[np.divmod(corners, self.side)]).sum(0) / weights.sum(0)

    def _roots(self) -> Integers:
        north_east = self.side - 1
        south_west = north_east * self.side
        south_east = south_west + north_east
        return np.array([(0, south_east, north_east), (south_east, 0, south_west)])


@kernel
def _is_split(splits_at: Flags, start: int, end: int, apex: int) -> bool:
    """One cell's diagonal has no point in its middle."""
    return min(abs(start - apex), abs(end - apex)) > 1 and splits_at[(start + end) // 2]


@kernel
def _triangles(splits_at: Flags, roots: Integers, side: int, rows: int, columns: int) -> Integers:
    """By a depth-first walk of the splits, so that neighbours lie together."""
    triangles, count = np.empty((splits_at.sum() * 2 + 2, 3), np.intp), 0
    pending = [(start, end, apex) for start, end, apex in roots]
    while pending:
        start, end, apex = corners = pending.pop()
        if _is_split(splits_at, start, end, apex):
            middle = (start + end) // 2
            pending.append((apex, start, middle))
            pending.append((end, apex, middle))
            continue
        is_inside = True
        for index, corner in enumerate(corners):
            row, column = divmod(corner, side)
            triangles[count, index] = row * columns + column
            is_inside &= row < rows and column < columns
        count += is_inside
    return triangles[:count]


@kernel
def _signed_area(first: int, second: int, side: int, x: float, y: float) -> float:
    """Twice that of the triangle from an edge to a place."""
    (first_y, first_x), (second_y, second_x) = divmod(first, side), divmod(second, side)
    return (second_x - first_x) * (y - first_y) - (second_y - first_y) * (x - first_x)


@kernel
def _located(
    splits_at: Flags, roots: Integers, side: int, xs: Floats, ys: Floats
) -> tuple[Integers, Floats]:
    """(3, places): the corners of the triangle that holds each, and their barycentric weights."""
    corners, weights = np.empty((3, len(xs)), np.intp), np.empty((3, len(xs)))
    for index in range(len(xs)):
        x, y = xs[index], ys[index]
        start, end, apex = roots[int(y > x)]
        while _is_split(splits_at, start, end, apex):
            middle = (start + end) // 2
            is_near_start = _signed_area(middle, apex, side, x, y) < 0
            start, end, apex = (apex, start, middle) if is_near_start else (end, apex, middle)
        for corner in range(3):
            corners[corner, index] = start
            weights[corner, index] = _signed_area(end, apex, side, x, y)
            start, end, apex = end, apex, start
    return corners, weights


def _add_errors(errors: Floats, heights: Floats, weights: Floats) -> None:
    """From the finest squares to the coarsest. A square is two steps wide."""
    step = 1
    while step < len(errors) - 1:
        _add_edge_errors(errors, heights, weights, step)
        _add_edge_errors(errors.T, heights.T, weights.T, step)
        _add_centre_errors(errors, heights, weights, step)
        step *= 2


def _add_edge_errors(errors: Floats, heights: Floats, weights: Floats, step: int) -> None:
    """At the middle of each level edge. Its children are the nearest smaller squares' centres."""
    even, odd = slice(None, None, 2 * step), slice(step, None, 2 * step)
    own, corners = errors[even, odd], heights[even, even]
    missed = np.abs(heights[even, odd] - (corners[:, :-1] + corners[:, 1:]) / 2)
    np.maximum(own, missed * weights[even, odd], out=own)
    if step > 1:
        centres = errors[step // 2 :: step, step // 2 :: step]
        pairs = np.maximum(centres[:, ::2], centres[:, 1::2])
        np.maximum(own[:-1], pairs[::2], out=own[:-1])
        np.maximum(own[1:], pairs[1::2], out=own[1:])


def _add_centre_errors(errors: Floats, heights: Floats, weights: Floats, step: int) -> None:
    """At each square's centre, by its worse diagonal. Its children are its edges' middles."""
    even, odd = slice(None, None, 2 * step), slice(step, None, 2 * step)
    corners, centres = heights[even, even], heights[odd, odd]
    falling = (corners[:-1, :-1] + corners[1:, 1:]) / 2
    rising = (corners[1:, :-1] + corners[:-1, 1:]) / 2
    missed = np.maximum(np.abs(centres - falling), np.abs(centres - rising))
    level, upright = errors[even, odd], errors[odd, even]
    children = level[:-1], level[1:], upright[:, :-1], upright[:, 1:]
    errors[odd, odd] = np.maximum.reduce([errors[odd, odd], missed * weights[odd, odd], *children])
