"""Where water goes on any grid of heights."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.basics.errors import SeedscapeError
from seedscape.growth.land.flooding import UNSEEN, accumulate, flood, scatter_routes

MOST_CELLS = 8193 * 8193


class Drainage(NamedTuple):
    filled: Floats  # the heights, with every hollow raised to where it spills
    downstream: Integers  # the flat index of each cell's next, or -1 at an outlet or a NaN
    area: Floats  # the cells that drain through each, itself included
    order: Integers  # flat indices, each after the cell it drains to


def drain(heights: ArrayLike) -> Drainage:
    """The checked way in. Water leaves at the edges, and beside any NaN."""
    try:
        grid = np.asarray(heights)
        is_numbers = grid.dtype.kind in "fiub"
    except ValueError:
        is_numbers = False
    if not is_numbers or grid.ndim != 2 or not 0 < grid.size <= MOST_CELLS:
        raise SeedscapeError(f"drainage takes a 2D array of 1 to {MOST_CELLS:,} numbers.")
    grid = np.ma.filled(np.ma.asanyarray(heights).astype(np.result_type(grid, np.float32)), np.nan)
    if np.isinf(grid).any():
        raise SeedscapeError("drainage takes finite heights, with NaN for cells that have none.")
    missing = np.isnan(grid)
    return route(
        grid if grid.itemsize <= 8 else grid.astype(float), missing if missing.any() else None
    )


def route(
    heights: Floats,
    gone: Flags | None = None,
    wrap: bool = False,
    rain: Floats | None = None,
    luck: Floats | None = None,
) -> Drainage:
    """Cells that are `gone` take no part, and those beside them are outlets.

    Water goes to the lowest neighbour, or with `luck` (0..1 for each cell) to one drawn by slope.
    """
    filled, columns = np.array(heights, order="C"), heights.shape[1]
    is_outlet = np.zeros(heights.shape, bool)
    is_outlet[[0, -1]] = True
    is_outlet[:, [0, -1]] |= not wrap
    downstream = np.full(heights.shape, UNSEEN, np.int32)
    area = (
        np.ones(heights.shape, np.float32 if heights.size < 2**24 else float)
        if rain is None
        else rain.copy()
    )
    if gone is not None:
        is_outlet = (is_outlet | beside(gone, wrap)) & ~gone
        downstream[gone], area[gone] = -1, 0
    outlets = np.flatnonzero(is_outlet).astype(np.int32)
    downstream.ravel()[outlets] = -1
    low, high = (float(np.nanmin(filled)), float(np.nanmax(filled))) if len(outlets) else (0.0, 1.0)
    order = flood(filled.ravel(), downstream.ravel(), outlets, columns, low, high, wrap)
    if luck is not None:
        scatter_routes(filled.ravel(), downstream.ravel(), columns, luck.ravel())
    accumulate(area.ravel(), downstream.ravel(), order)
    return Drainage(filled, downstream, area, order)


def beside(cells: Flags, wrap: bool = False) -> Flags:
    """The cells, and all their eight neighbours."""
    padded = np.pad(np.pad(cells, ((0, 0), (1, 1)), "wrap" if wrap else "edge"), ((1, 1), (0, 0)))
    across = padded[:, :-2] | padded[:, 1:-1] | padded[:, 2:]
    return across[:-2] | across[1:-1] | across[2:]
