"""A mesa's outline, with level faces and bevelled corners."""

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags
from seedscape.media.pixels.levels.cells import opened

MESA_BLOCK, MESA_BEVEL = (3, 7), 2  # rows and columns; cells cut from a corner


def in_blocks(top: Flags, narrowest: int) -> Flags:
    """As many as fit, on a coarse grid, and bevelled. A steep slant would be a saw of faces."""
    fits, middles = ndimage.minimum_filter(top, MESA_BLOCK, mode="nearest"), np.zeros_like(top)
    down, across = MESA_BLOCK
    grids = [np.s_[row::down, column::across] for row, column in np.ndindex(MESA_BLOCK)]
    best = max(grids, key=lambda each: fits[each].sum())
    middles[best] = fits[best]
    blocks = opened(ndimage.maximum_filter(middles, MESA_BLOCK), narrowest)
    inner = ndimage.binary_erosion(blocks, iterations=MESA_BEVEL, border_value=1)
    return ndimage.binary_dilation(inner, iterations=MESA_BEVEL)
