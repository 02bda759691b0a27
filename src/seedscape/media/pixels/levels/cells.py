"""Morphology on a map's cells. What reaches the map's edge runs on beyond it."""

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags, Floats, Integers, large_parts
from seedscape.basics.chance import Seed, derive
from seedscape.basics.curves import resample
from seedscape.basics.noise import fractal, lattice
from seedscape.growth.land.grids import blurred

LOBE, LEAST_BOLD = 2.3, 45  # the least radius of a bold patch's parts, and its least area


def shifted(cells: np.ndarray, east: int, south: int) -> np.ndarray:
    """Along the last two axes."""
    for axis, step in ((-2, south), (-1, east)):
        if step:
            cells = cells.take(np.arange(cells.shape[axis]) - step, axis, mode="clip")
    return cells if east or south else cells.copy()


def grown(cells: Flags, reach: int = 1, north: int = 0, south: int = 0) -> Flags:
    """Dilated by a square, and by so many more cells to the north or south."""
    wide = ndimage.maximum_filter(cells, reach * 2 + 1, mode="nearest")
    return np.logical_or.reduce([shifted(wide, 0, step) for step in range(-north, south + 1)])


def opened(cells: Flags, side: int) -> Flags:
    """Only where a square of this side fits."""
    return ndimage.grey_opening(cells, (side, side), mode="nearest")


def without_specks(cells: Flags, least: int) -> Flags:
    """Without the parts that have fewer cells than this."""
    return large_parts(ndimage.label(cells)[0], least)


def without_blocks(cells: Flags, largest: int, fullest: float) -> Flags:
    """Without the parts whose bounds hold few cells, and are more than this fraction full."""
    labels, _ = ndimage.label(cells)
    bounds = np.array([1, *(labels[each].size for each in ndimage.find_objects(labels))])
    is_block = (bounds <= largest) & (np.bincount(labels.ravel()) > bounds * fullest)
    return cells & ~is_block[labels]


def tidied(fractions: Floats | Flags, least: int, passes: int = 1) -> Flags:
    """Smooth patches where more than half is covered, with no sliver, speck or pinhole."""
    cells = blurred(fractions.astype(np.float32), passes) > 0.5
    cells = opened(~opened(~cells, 2), 2)
    return ~without_specks(~without_specks(cells, least), least)


def bold(cells: Flags) -> Flags:
    """Only large patches, with no thin arm or square corner."""
    middles = steps_from(~tidied(cells, 0, 2)) > LOBE
    return without_specks(tidied((steps_from(middles) <= LOBE) & cells, 0, 2), LEAST_BOLD)


def steps_from(cells: Flags) -> Floats:
    """Each cell's distance from the nearest of these."""
    if not cells.any():
        return np.full(cells.shape, np.inf)
    return ndimage.distance_transform_edt(~cells)


def cells_at(places: Floats, shape: tuple[int, ...]) -> tuple[Integers, Integers]:
    """The rows and columns of (..., 2) places, which are in tiles."""
    column, row = np.moveaxis(np.floor(places).astype(np.intp), -1, 0)
    return row.clip(0, shape[0] - 1), column.clip(0, shape[1] - 1)


def along_line(line: Floats, shape: tuple[int, ...], width: int = 1) -> Flags:
    """The cells under a square brush, joined by their sides. The line is in tiles."""
    cells = np.zeros(shape, bool)
    row, column = cells_at(resample(line, 0.4) - (width - 1) / 2, shape)
    for south, east in np.ndindex(width, width):
        rows, columns = (
            np.minimum(row + south, shape[0] - 1),
            np.minimum(column + east, shape[1] - 1),
        )
        cells[rows, columns] = cells[rows[1:], columns[:-1]] = True
    return cells


def draws_for(seed: Seed, name: str, shape: tuple[int, ...]) -> Floats:
    """A draw of 0..1 for each cell."""
    return lattice(derive(seed, name), np.arange(shape[1]), np.arange(shape[0])[:, None])


def patches(seed: Seed, name: str, shape: tuple[int, ...], width: float) -> Floats:
    """Noise of about -1..1, whose features are so many cells wide."""
    y, x = np.indices(shape) / width
    # It is turned, so that no patch lines up with the cells.
    return fractal(seed, name, x * 0.8 - y * 0.6, x * 0.6 + y * 0.8, 2)
