"""Where water goes on any grid of heights."""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.threads import in_bands
from seedscape.growth.land import flooding
from seedscape.growth.land.flooding import UNROUTED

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
    random: Floats | None = None,
) -> Drainage:
    """Cells that are `gone` take no part, and those beside them are outlets.

    Water goes to the lowest neighbour, or with `random` (0..1 for each cell) to one drawn by slope.
    """
    filled, columns = np.array(heights, order="C"), heights.shape[1]
    downstream = np.full(heights.shape, UNROUTED, np.int32)
    downstream[[0, -1]] = -1
    if not wrap:
        downstream[:, [0, -1]] = -1
    area = (
        np.ones(heights.shape, np.float32 if heights.size < 2**24 else float)
        if rain is None
        else rain.copy()
    )
    if gone is not None:
        downstream[beside(gone, wrap)], area[gone] = -1, 0

    levels, below = filled.ravel(), downstream.ravel()
    basins, order = np.empty((2, len(levels)), np.int32)
    in_bands(partial(flooding.point_downhill, levels, below, columns, basins), *heights.shape)
    count = flooding.label_basins(basins)
    # Room for the most passes there could be. Memory that is never written costs nothing.
    ends, passes = np.empty((len(levels) * 4, 2), np.int32), np.empty(len(levels) * 4, levels.dtype)
    passes = passes[: flooding.find_passes(levels, basins, columns, ends, passes)]
    # The order of equal passes changes no level, so this sort need not be stable.
    flooding.fill(levels, basins, count, ends, passes, np.argsort(passes))
    draws = np.zeros(0) if random is None else random.ravel()
    in_bands(partial(flooding.route_slopes, levels, below, columns, draws), *heights.shape)
    flooding.route_flats(levels, below, columns, order, basins)
    flooding.accumulate(area.ravel(), below, order)
    return Drainage(filled, downstream, area, order)


def beside(cells: Flags, wrap: bool = False) -> Flags:
    """The cells, and all their eight neighbours."""
    padded = np.pad(np.pad(cells, ((0, 0), (1, 1)), "wrap" if wrap else "edge"), ((1, 1), (0, 0)))
    across = padded[:, :-2] | padded[:, 1:-1] | padded[:, 2:]
    return across[:-2] | across[1:-1] | across[2:]
