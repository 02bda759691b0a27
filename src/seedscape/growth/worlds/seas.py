"""Which water is sea, which of it can be sailed, and where its coast is."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import distance_transform_edt, label
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.growth.land.drainage import beside
from seedscape.growth.land.grids import resized

# A body below sea level that is smaller than this fraction of the map, and inland, is a lake.
SMALLEST_SEA = 0.004
DISTANCE_CELLS = 512


class Seas(NamedTuple):
    sea: Flags
    ocean: Flags  # the largest body: the sea that ships can reach
    coast: Flags  # land with the ocean among its eight neighbours


def bodies_of(water: Flags, wrap: bool) -> Integers:
    """A label for each body, joined by sides and not corners; 0 is dry."""
    bodies, count = label(water)
    if wrap:
        west, east = bodies[:, 0], bodies[:, -1]
        meet = (west > 0) & (east > 0)
        links = coo_array((np.ones(meet.sum()), (west[meet], east[meet])), (count + 1, count + 1))
        bodies = connected_components(links, directed=False)[1][bodies]
    return bodies


def find_seas(height: Floats, wrap: bool) -> Seas:
    bodies = bodies_of(height <= 0, wrap)
    sizes = np.bincount(bodies.ravel())
    sizes[0] = 0
    is_sea = sizes >= min(SMALLEST_SEA * height.size, sizes.max())
    is_sea[bodies[[0, -1]]] = True
    is_sea[bodies[:, [0, -1]]] |= not wrap
    ocean = bodies == max(sizes.argmax(), 1)
    # Water that only a corner parts from the ocean is still salt.
    is_sea[bodies[beside(ocean, wrap)]] = True
    is_sea[0] = False
    sea = is_sea[bodies]
    return Seas(sea, ocean, beside(ocean, wrap) & ~sea)


def distances_within(region: Flags, wrap: bool) -> Floats:
    """Roughly how many cells each is from the region's edge."""
    step = max(region.shape) // DISTANCE_CELLS or 1
    coarse = region[::step, ::step]
    margin = coarse.shape[1] // 4 * wrap
    padded = np.pad(coarse, ((0, 0), (margin, margin)), "wrap")
    distances = distance_transform_edt(padded)[:, margin : margin + coarse.shape[1]] * step
    return resized(distances.astype(np.float32), region.shape, wrap)
