"""Reading and resizing grids of values. `grid[row, col]` lies at x = col, y = row, in cells."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.curves import fractions_along
from seedscape.basics.kernels import kernel


def sample(grid: Floats, x: Floats, y: Floats) -> Floats:
    """Bilinear; places off the grid take the edge's value."""
    places = np.empty((2, *np.broadcast(x, y).shape))
    places[0], places[1] = x, y
    return _sample_each(grid, places.reshape(2, -1)).reshape(places.shape[1:])[()]


@kernel
def _sample_each(grid: Floats, places: Floats) -> Floats:
    (rows, columns), values = grid.shape, np.empty(places.shape[1])
    for index in range(len(values)):
        x, y = places[0, index], places[1, index]
        x, y = min(x, columns - 1) if x > 0 else 0.0, min(y, rows - 1) if y > 0 else 0.0
        column, row = min(int(x), columns - 2), min(int(y), rows - 2)
        above, below = grid[row, column], grid[row + 1, column]
        north = above + (grid[row, column + 1] - above) * (x - column)
        south = below + (grid[row + 1, column + 1] - below) * (x - column)
        values[index] = north + (south - north) * (y - row)
    return values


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
    east, south = _between(grid, 1, columns), _between(grid, 0, rows)
    return _stretched(np.ascontiguousarray(grid), *east, *south)


def _between(grid: Floats, axis: int, wanted: int) -> tuple[Integers, Floats]:
    """For each point that is wanted along an axis: the known one before it, and how far past."""
    known = grid.shape[axis]
    place = fractions_along(wanted) * (known - 1)
    before = np.minimum(place.astype(np.intp), known - 2)
    return before, (place - before).astype(grid.dtype)


@kernel
def _stretched(grid: Floats, left: Integers, east: Floats, top: Integers, south: Floats) -> Floats:
    """Bilinear: along the rows, and then down the columns."""
    wide = np.empty((len(grid), len(left)), grid.dtype)
    for row in range(len(grid)):
        for column in range(len(left)):
            first, second = grid[row, left[column]], grid[row, left[column] + 1]
            wide[row, column] = first + (second - first) * east[column]
    whole = np.empty((len(top), len(left)), grid.dtype)
    for row in range(len(top)):
        above, below, fraction = wide[top[row]], wide[top[row] + 1], south[row]
        for column in range(len(left)):
            whole[row, column] = above[column] + (below[column] - above[column]) * fraction
    return whole


def blurred(grid: Floats, passes: int = 1, wrap: bool = False) -> Floats:
    """A 1-2-1 blur along every axis. Unlike a Gaussian's, its weights are exact."""
    rows = np.ascontiguousarray(grid, np.result_type(grid, 0.5)).reshape(len(grid), -1)
    for _ in range(passes):
        rows = _blurred_once(rows, rows.dtype.type(0.5), grid.ndim == 2, wrap)
    return rows.reshape(grid.shape)


@kernel
def _blurred_once(grid: Floats, half: np.floating, both_ways: bool, wrap: bool) -> Floats:
    """`half` has the grid's own precision, so that the sums keep it."""
    (rows, columns), blur = grid.shape, np.empty_like(grid)
    line = np.empty(columns + 2, grid.dtype)
    for row in range(rows):
        above, own, below = grid[max(row - 1, 0)], grid[row], grid[min(row + 1, rows - 1)]
        for column in range(columns):
            line[column + 1] = ((above[column] + below[column]) * half + own[column]) * half
        line[0], line[-1] = (line[-2], line[1]) if wrap else (line[1], line[-2])
        for column in range(columns):
            across = ((line[column] + line[column + 2]) * half + line[column + 1]) * half
            blur[row, column] = across if both_ways else line[column + 1]
    return blur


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
