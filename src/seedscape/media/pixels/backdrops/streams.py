"""The outline of a stream that the land sited for itself, tidied as a painter would."""

import numpy as np
from scipy.ndimage import binary_dilation, binary_opening, label

from seedscape.basics.arrays import Flags, sine

LEAST_WATER = 1 / 400  # of the picture
TAPER, BLUNT = 0.045, 0.05  # of its height: the rows over which an end narrows; a blunt one's width


def without_glimpses(is_water: Flags) -> Flags:
    """A scrap or a hairline of a far reach would seem to lie by itself on the land."""
    thick = binary_dilation(binary_opening(is_water, np.ones((2, 2), bool)), np.ones((3, 5), bool))
    parts = label(thick)[0]
    is_large = np.bincount(parts[is_water], minlength=parts.max() + 1) > parts.size * LEAST_WATER
    return is_water & is_large[parts] & (parts > 0)


def tapered(is_water: Flags) -> Flags:
    """Where it comes over a brow at its full width, it is made to narrow round a bend."""
    rows = round(len(is_water) * TAPER)
    wet_rows = np.flatnonzero(is_water.any(1))
    if len(wet_rows) < rows * 2 + 1:
        return is_water
    top = wet_rows[0]
    end, below = (np.flatnonzero(is_water[each]) for each in (top + rows // 4, top + rows))
    if not len(below) or not len(is_water) * BLUNT < len(end) < len(is_water) * BLUNT * 5:
        return is_water
    is_water, way = is_water.copy(), 1 if end.mean() > below.mean() else -1
    for down in range(rows):
        columns = np.flatnonzero(is_water[top + down])[::way]
        is_water[
            top + down, columns[: round(len(columns) * (1 - sine((down + 1) / rows * 90)) * 0.9)]
        ] = False
    return is_water
