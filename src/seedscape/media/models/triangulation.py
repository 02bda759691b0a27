"""Simplifies a height grid as a right-triangulated irregular network (RTIN).

The grid is padded to a square of 2ⁿ + 1 points, which starts as two right triangles. A triangle is
split at the middle of its hypotenuse while the error there, the height that interpolation would
miss, is over a tolerance. A point's error includes its children's, so the two triangles on a
hypotenuse always split together, and there are no cracks.

A triangle is three points: the ends of its hypotenuse, then its apex. A point is one number, with
its row in the high bits and its column in the low, so the middle of two is their mean.
"""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, clamp
from seedscape.basics.kernels import kernel

# A tolerance rises in steps, so that an edit to one place seldom changes the mesh elsewhere.
TOLERANCE_STEP = 1.1
COLUMN_BITS = 16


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
        self.splits_at = errors > tolerance

    def refined(self, values: Floats, tolerance: float, most_points: int) -> "Triangulation":
        """The same, split further where it would miss another grid's values."""
        finer = Triangulation(values, np.ones_like(values), tolerance, most_points)
        finer.splits_at |= self.splits_at
        return finer

    def triangles(self) -> Integers:
        """Flat indices into the unpadded grid, anticlockwise seen from above."""
        return _triangles(self.splits_at, self._roots(), *self.heights.shape)

    def heights_at(self, x: Floats, y: Floats) -> Floats:
        """The height of the triangles at places given in cells."""
        rows, columns = self.heights.shape
        x, y = clamp(x, 0, columns - 1.001).astype(float), clamp(y, 0, rows - 1.001).astype(float)
        return _heights_at(self.splits_at, self._roots(), self.heights, x, y)

    def _roots(self) -> Integers:
        north_east = self.side - 1
        south_west = north_east << COLUMN_BITS
        south_east = south_west + north_east
        return np.array([(0, south_east, north_east), (south_east, 0, south_west)])


@kernel
def _row_column(point: int) -> tuple[int, int]:
    return point >> COLUMN_BITS, point & ((1 << COLUMN_BITS) - 1)


@kernel
def _is_split(splits_at: Flags, start: int, end: int, apex: int) -> bool:
    """One cell's diagonal has no point in its middle."""
    is_large = min(abs(start - apex), abs(end - apex)) > 1
    return is_large & splits_at[_row_column((start + end) // 2 * is_large)]


@kernel
def _triangles(splits_at: Flags, roots: Integers, rows: int, columns: int) -> Integers:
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
            row, column = _row_column(corner)
            triangles[count, index] = row * columns + column
            is_inside &= row < rows and column < columns
        count += is_inside
    return triangles[:count]


@kernel
def _signed_area(first: int, second: int, x: float, y: float) -> float:
    """Twice that of the triangle from an edge to a place."""
    (first_y, first_x), (second_y, second_x) = _row_column(first), _row_column(second)
    return (second_x - first_x) * (y - first_y) - (second_y - first_y) * (x - first_x)


@kernel
def _heights_at(splits_at: Flags, roots: Integers, grid: Floats, xs: Floats, ys: Floats) -> Floats:
    """Goes down the splits to the triangle that holds each place, and weighs its corners."""
    heights = np.empty(len(xs))
    for index in range(len(xs)):
        x, y = xs[index], ys[index]
        root = int(y > x)
        start, end, apex = roots[root, 0], roots[root, 1], roots[root, 2]
        while _is_split(splits_at, start, end, apex):
            middle = (start + end) // 2
            is_near_start = _signed_area(middle, apex, x, y) < 0
            start, end, apex = (apex, start, middle) if is_near_start else (end, apex, middle)
        total = weights = 0.0
        for _ in range(3):
            weight = _signed_area(end, apex, x, y)
            total, weights = total + weight * grid[_row_column(start)], weights + weight
            start, end, apex = end, apex, start
        heights[index] = total / weights
    return heights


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
