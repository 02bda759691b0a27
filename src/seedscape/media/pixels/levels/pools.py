"""Where a river meets a terrace's brink: its fall, and the pool under that."""

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags
from seedscape.formats.levels import SOUTH, neighbour_masks
from seedscape.growth.land.grids import blurred
from seedscape.media.pixels.levels.cells import grown, opened

WIDEST_FALL = 4  # cells
POOL_REACH, POOL_HALF_LENGTH = 3.9, 4.2  # cells; the first is past the fall's sides
POOL_TAPER, POOL_FILLING = 0.6, 0.42  # toward a diamond; the water about a nook that fills it


def pour(water: Flags, falls: Flags, top: Flags, drop: int) -> None:
    """A river runs straight over each brink that it meets, and into a pool."""
    brinks = top & (neighbour_masks(top) & SOUTH == 0)
    near = brinks & grown(water, 0, north=drop + 1, south=1)
    for rows, columns in ndimage.find_objects(ndimage.label(near)[0]):
        brink, foot = rows.start, rows.start + drop
        above, under = (
            np.flatnonzero(water[row, columns]) + columns.start
            for row in (max(brink - 1, 0), min(foot + 1, len(water) - 1))
        )
        if not len(above):
            continue
        first = above[0] + max(len(above) - WIDEST_FALL, 0) // 2
        fall = np.s_[brink : foot + 1, first : first + min(len(above), WIDEST_FALL)]
        water[brink : foot + 1, columns] = False
        water[fall] = falls[fall] = True
        ends = [first, fall[1].stop - 1, *under[len(under) // 2 :][:1]]
        window = np.s_[foot - 1 : foot + 8]
        south, east = np.indices(water[window].shape)
        # It is an oval, which is widest well out from the face.
        aside = (east - (min(ends) + max(ends)) / 2) / (np.ptp(ends) / 2 + POOL_REACH)
        ahead = (south - POOL_HALF_LENGTH + 0.5) / POOL_HALF_LENGTH
        # It keeps off any part of the terrace that juts out beside it.
        is_open = ~grown(top, 1, south=drop)[window] | brinks[brink]
        is_pool = aside * aside + ahead * ahead + np.abs(aside * ahead) * POOL_TAPER < 1
        water[window] |= opened(is_pool & is_open, 2)
        # It narrows by degrees into its river.
        is_filled = blurred(water[window].astype(np.float32), 2) > POOL_FILLING
        water[window] |= is_filled & is_open & (south > POOL_HALF_LENGTH) & (np.abs(aside) < 1)
