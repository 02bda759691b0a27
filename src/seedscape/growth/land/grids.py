"""Reading and resizing grids of values. `grid[row, col]` lies at x = col, y = row, in cells."""

import numpy as np

from seedscape.basics.arrays import Floats, blend, clamp
from seedscape.basics.curves import fractions_along


def sample(grid: Floats, x: Floats, y: Floats) -> Floats:
    """Bilinear; places off the grid take the edge's value."""
    rows, columns = grid.shape
    x, y = clamp(x, 0, columns - 1), clamp(y, 0, rows - 1)
    column = np.minimum(x.astype(np.intp), columns - 2)
    row = np.minimum(y.astype(np.intp), rows - 2)
    north = blend(grid[row, column], grid[row, column + 1], x - column)
    south = blend(grid[row + 1, column], grid[row + 1, column + 1], x - column)
    return blend(north, south, y - row)


def sample_at(grid: Floats, places: Floats, cell: float) -> Floats:
    """At (..., 2) places in metres."""
    return sample(grid, places[..., 0] / cell, places[..., 1] / cell)


def places_in(window: tuple[slice, slice], cell: float) -> Floats:
    """(rows, columns, 2): the place of each cell in a window of a grid."""
    rows, columns = (np.arange(each.start, each.stop) * cell for each in window)
    return np.stack(np.meshgrid(columns, rows), -1)


def far_corner(grid: np.ndarray, cell: float) -> Floats:
    """The place of the south-east corner."""
    return (np.array(grid.shape[1::-1]) - 1.0) * cell


def resized(grid: Floats, shape: tuple[int, ...], wrap: bool = False) -> Floats:
    """The same ground, corner to corner, in another number of cells."""
    rows, columns = shape
    if grid.shape == shape:
        return grid
    if wrap:
        return resized(np.hstack([grid, grid[:, :1]]), (rows, columns + 1))[:, :-1]
    for axis, count in ((1, columns), (0, rows)):
        place = fractions_along(count) * (grid.shape[axis] - 1)
        before = np.minimum(place.astype(np.intp), grid.shape[axis] - 2)
        fraction = np.expand_dims(place - before, 1 - axis).astype(grid.dtype)
        grid = blend(grid.take(before, axis), grid.take(before + 1, axis), fraction)
    return grid


def blurred(grid: Floats, passes: int = 1, wrap: bool = False) -> Floats:
    """A 1-2-1 blur along every axis. Unlike a Gaussian's, its weights are exact."""
    for _ in range(passes):
        grid = _between(grid, np.concatenate([grid[:1], grid, grid[-1:]]))
        if grid.ndim == 2:
            west, east = (grid[:, -1:], grid[:, :1]) if wrap else (grid[:, :1], grid[:, -1:])
            grid = _between(grid.T, np.hstack([west, grid, east]).T).T
    return grid


def _between(rows: Floats, padded: Floats) -> Floats:
    """In place where it can be, since new arrays cost more than the sums."""
    total = np.add(padded[:-2], padded[2:], dtype=np.result_type(rows, 0.25))
    total *= 0.5
    total += rows
    total *= 0.5
    return total


def softened(grid: Floats, cells: float, wrap: bool = False) -> Floats:
    """Blurred over about this many cells, quickly, by way of a coarser grid."""
    if cells <= 2.5 or min(grid.shape) < 8:
        return blurred(grid, max(round(min(cells, 2.5) * min(cells, 2.5)), 1), wrap)
    coarse = resized(
        blurred(grid, wrap=wrap), ((len(grid) + 1) // 2, (grid.shape[1] + 1) // 2), wrap
    )
    return resized(softened(coarse, cells / 2, wrap), grid.shape, wrap)


def quantile(grid: Floats, fraction: float) -> float:
    """The value that this fraction of the cells lie below."""
    index = min(int(fraction * grid.size), grid.size - 1)
    return float(np.partition(grid.ravel(), index)[index])


def gradients(height: Floats, cell: float) -> list[Floats]:
    """Rise over run toward the south, and toward the east."""
    return [np.asarray(each) for each in np.gradient(height, cell)]


def slopes(height: Floats, cell: float) -> Floats:
    """Rise over run."""
    south, east = gradients(height, cell)
    return np.sqrt(east * east + south * south)
