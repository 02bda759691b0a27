"""Where a picture is blankest, by a distance transform."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import distance_transform_edt

from seedscape.basics.arrays import Flags

COARSENESS = 4  # Gaps are measured at every so many pixels.


class Gap(NamedTuple):
    row: int
    column: int
    radius: float  # pixels


def widest_gap(is_blank: Flags, foreshortening: float) -> Gap:
    """A row counts as `foreshortening` columns, and the picture's edge as filled."""
    cells = np.pad(is_blank[::COARSENESS, ::COARSENESS], 1)
    radii = distance_transform_edt(cells, np.array([foreshortening, 1]) * COARSENESS)[1:-1, 1:-1]
    row, column = np.unravel_index(radii.argmax(), radii.shape)
    return Gap(int(row) * COARSENESS, int(column) * COARSENESS, float(radii.max()))
