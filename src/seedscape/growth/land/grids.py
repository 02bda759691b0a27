"""Reading and resizing grids of values. `grid[row, col]` lies at x = col, y = row, in cells."""

import numpy as np

from seedscape.basics.arrays import Floats, blend, clamp
from seedscape.basics.curves import shares_along


def sample(grid: Floats, x: Floats, y: Floats) -> Floats:
    """Bilinear; places off the grid take the edge's value."""
    rows, columns = grid.shape
    x, y = clamp(x, 0, columns - 1), clamp(y, 0, rows - 1)
    column = np.minimum(x.astype(np.intp), columns - 2)
    row = np.minimum(y.astype(np.intp), rows - 2)
    north = blend(grid[row, column], grid[row, column + 1], x - column)
    south = blend(grid[row + 1, column], grid[row + 1, column + 1], x - column)
    return blend(north, south, y - row)


def resized(grid: Floats, rows: int, columns: int) -> Floats:
    """The same ground, corner to corner, in another number of cells."""
    x, y = shares_along(columns) * (grid.shape[1] - 1), shares_along(rows) * (grid.shape[0] - 1)
    return sample(grid, x[None], y[:, None])


def blurred(grid: Floats, passes: int = 1) -> Floats:
    """A 1-2-1 blur along every axis. Unlike a Gaussian's, its weights are exact."""
    for _ in range(passes * grid.ndim):
        padded = np.concatenate([grid[:1], grid, grid[-1:]])
        grid = np.moveaxis((padded[:-2] + padded[2:]) * 0.25 + grid * 0.5, 0, -1)
    return np.ascontiguousarray(grid)


def slopes(height: Floats, cell: float) -> Floats:
    """Rise over run."""
    south, east = np.gradient(height, cell)
    return np.sqrt(east * east + south * south)
