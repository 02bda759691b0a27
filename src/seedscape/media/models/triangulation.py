"""Simplifies a height grid as a right-triangulated irregular network (RTIN).

The grid is padded to a square of 2ⁿ + 1 points, which starts as two right triangles. A triangle is
split at the middle of its hypotenuse while the error there, the height that interpolation would
miss, is over a tolerance. A point's error includes its children's, so the two triangles on a
hypotenuse always split together, and there are no cracks.

A triangle is three flat indices into the square: the ends of its hypotenuse, then its apex.
"""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, clamp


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
            tolerance = float(np.partition(too_large, -most_points)[-most_points])
        self.splits_at = (errors > tolerance).ravel()

    def refined(self, values: Floats, tolerance: float, most_points: int) -> "Triangulation":
        """The same, split further where it would miss another grid's values."""
        finer = Triangulation(values, np.ones_like(values), tolerance, most_points)
        finer.splits_at |= self.splits_at
        return finer

    def triangles(self) -> Integers:
        """Flat indices into the unpadded grid, anticlockwise seen from above."""
        pending, finished = self._roots(), []
        for _ in range(2 * self.levels):
            splits = self.splits_at[(pending[:, 0] + pending[:, 1]) // 2]
            finished.append(pending[~splits])
            start, end, apex = pending[splits].T
            middle = (start + end) // 2
            pending = np.stack([apex, start, middle, end, apex, middle], 1).reshape(-1, 3)
        row, column = np.divmod(np.vstack([*finished, pending]), self.side)
        rows, columns = self.heights.shape
        return (row * columns + column)[((row < rows) & (column < columns)).all(1)]

    def heights_at(self, x: Floats, y: Floats) -> Floats:
        """The height of the triangles at places given in cells, found by descending the splits."""
        rows, columns = self.heights.shape
        x, y = clamp(x, 0, columns - 1.001), clamp(y, 0, rows - 1.001)

        def signed_area(first: Integers, second: Integers) -> Floats:
            """Twice that of the triangle from each edge to its place."""
            first_y, first_x = np.divmod(first, self.side)
            second_y, second_x = np.divmod(second, self.side)
            return (second_x - first_x) * (y - first_y) - (second_y - first_y) * (x - first_x)

        start, end, apex = self._roots()[np.where(y > x, 1, 0)].T
        for _ in range(2 * self.levels):
            middle = (start + end) // 2
            is_near_start = signed_area(middle, apex) < 0
            child = np.where(is_near_start, (apex, start, middle), (end, apex, middle))
            start, end, apex = np.where(self.splits_at[middle], child, (start, end, apex))
        barycentric = np.stack(
            [signed_area(end, apex), signed_area(apex, start), signed_area(start, end)]
        )
        row, column = np.divmod(np.stack([start, end, apex]), self.side)
        return (barycentric * self.heights[row, column]).sum(0) / barycentric.sum(0)

    def _roots(self) -> Integers:
        north_east = self.side - 1
        south_west = north_east * self.side
        south_east = south_west + north_east
        return np.array([(0, south_east, north_east), (south_east, 0, south_west)])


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
