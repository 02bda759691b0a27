"""The flare at a trunk's foot, which models draw and sites set down on the ground."""

import numpy as np

from seedscape.basics.arrays import Floats, sine, sine_cosine

FULL_SWELL = 0.85  # trunk radii that a flare of 1 adds at the ground
FLARE_HEIGHT = 3.2  # in trunk radii
# Round the trunk, the swell is a mean, plus a wave for each root, plus an oval.
ROOTS = 5
MEAN_SWELL, ROOT_SWELL, OVAL_SWELL = 0.95, 0.42, 0.18


def root_swell(flare: float, rise: Floats) -> Floats:
    """The fraction by which a trunk is wider at `rise` radii above the ground."""
    fade = np.maximum(1 - rise / FLARE_HEIGHT, 0)
    return flare * FULL_SWELL * fade * fade * fade


def root_lobes(degrees: Floats, lobed: bool) -> Floats:
    """What multiplies the swell at each angle round the trunk. A coarse mesh is not `lobed`."""
    roots = sine_cosine(degrees * ROOTS)[1] if lobed else 0.0
    return MEAN_SWELL + ROOT_SWELL * roots + OVAL_SWELL * sine(degrees * 2)
