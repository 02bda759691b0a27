"""Relief for land that was painted in flat tones, where water would run along the grid."""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, midpoints
from seedscape.basics.chance import Seed
from seedscape.basics.noise import fractal
from seedscape.growth.land.drainage import beside, route
from seedscape.growth.land.erosion import eroded
from seedscape.growth.land.grids import resized, softened

# Land is painted if this fraction of it is dead flat. A survey's lakes come to less.
PAINTED_FRACTION = 0.2
# Of the rise: the climb toward the middle of a flat, the hills on it, and their hollows.
SLOPE, SWELL, DEEPEST_HOLLOW = 0.1, 0.03, 0.001
WEAR = 0.9
SLOPE_WIDTH = 0.06  # of the map's
SWELLS, SWELL_CELLS = 14, 384  # across the map


def with_rolling_flats(heights: Floats, sea: Flags, rise: float, seed: Seed, wrap: bool) -> Floats:
    """`heights` count from the sea's level, and no coast moves. `rise` scales what is added."""
    is_dry = heights > 0
    if (_flat(heights) & is_dry).sum() < PAINTED_FRACTION * is_dry.sum():
        return heights
    rows, columns = heights.shape
    land = (np.maximum(heights, 0) / heights.max()).astype(np.float32)
    # Each flat leans away from the higher ground around it, and toward the sea.
    slope = softened(land + ~sea, columns * SLOPE_WIDTH, wrap) / 2
    drawn_rows = min(max(round(SWELL_CELLS * rows / columns), 2), SWELL_CELLS * 4)
    x, y = np.meshgrid(midpoints(SWELL_CELLS), midpoints(drawn_rows) * rows / columns)
    noise = fractal(seed, "flats", x * SWELLS, y * SWELLS, 5, roughness=0.6, period=SWELLS * wrap)
    swell = resized(noise.astype(np.float32), heights.shape, wrap)
    added = np.where(sea, np.float32(-1e-6), np.maximum(slope * SLOPE + (swell + 1) * SWELL, 1e-6))
    # Worn apart from the painting, whose own cliffs stay.
    worn = eroded(added, WEAR, seed, 0.0, wrap, coarsest=200, fading=1.0, creep=0.1)
    rolling = np.where(is_dry, heights + np.maximum(worn, 0) * rise, heights)
    # New hollows are left too shallow for lakes. Filled to the brim, they would be flat again.
    painted_hollows = route(heights, sea, wrap).filled - heights
    filled = route(rolling, sea, wrap).filled
    hollows = np.minimum(filled - rolling, painted_hollows + DEEPEST_HOLLOW * rise)
    return np.where(is_dry, np.maximum(filled - hollows, heights), heights)


def _flat(heights: Floats) -> Flags:
    uneven = np.zeros(heights.shape, bool)
    uneven[1:] = heights[1:] != heights[:-1]
    uneven[:, 1:] |= heights[:, 1:] != heights[:, :-1]
    return ~beside(uneven)
