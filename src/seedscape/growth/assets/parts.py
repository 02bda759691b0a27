"""The parts of a plant, as tables with one row for each part.

Lengths are metres, with Y up and the foot at the origin. `paint` indexes the asset's palette.
`nudge` is (parts, 2): a turn of hue in degrees and a shift of OKLab lightness.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import GOLDEN_FRACTION, Flags, Floats, Integers

LIMB_POINTS = 7
BLADE_POINTS = 5
SILVER_FRACTION = 0.41421356237309515  # the square root of 2, less 1
# The first two paints of every palette.
BARK, TWIG = 0, 1
# A blade's outlines.
TAPERED, OVAL, ROUND_PETAL, POINTED_PETAL, PAD = range(5)


class Limbs(NamedTuple):
    """Wood, in order of generation. A trunk is generation 0; its forks, or stems, are 1."""

    points: Floats  # (limbs, LIMB_POINTS, 3)
    radii: Floats  # (limbs, LIMB_POINTS)
    parent: Integers  # -1 for a limb that stands on the ground
    generation: Integers

    @property
    def has_trunk(self) -> bool:
        """One trunk, and not several stems."""
        return bool(len(self.generation) and self.generation[0] == 0)


class Clumps(NamedTuple):
    """Masses of leaves: spheroids, each on a limb."""

    centre: Floats
    axis: Floats  # unit vectors
    radius: Floats  # across the axis
    reach: Floats  # along the axis
    lobe: Floats  # (clumps, 3): the middle of the larger mass that it is part of
    limb: Integers
    paint: Integers
    nudge: Floats
    blossom: Flags

    @property
    def are_plumes(self) -> Flags:
        """Plainly longer than they are wide."""
        return self.reach > self.radius * 1.15


class Blades(NamedTuple):
    """Single leaves, leaflets and petals."""

    spine: Floats  # (blades, BLADE_POINTS, 3)
    side: Floats  # (blades, 3): from the spine to the edge, at its widest
    outline: Integers
    paint: Integers
    tip_paint: Integers
    nudge: Floats
    rank: Floats  # 0..1: with less detail to spend, the highest ranks go first


class Beads(NamedTuple):
    """Fruit, catkins, buds and the centres of flowers: solid spheroids."""

    centre: Floats
    axis: Floats
    radius: Floats
    reach: Floats
    paint: Integers
    rank: Floats


_NONE, _POINTS, _INDICES = np.zeros(0), np.zeros((0, 3)), np.zeros(0, np.intp)
_NUDGES = np.zeros((0, 2))
NO_LIMBS = Limbs(np.zeros((0, LIMB_POINTS, 3)), np.zeros((0, LIMB_POINTS)), _INDICES, _INDICES)
NO_CLUMPS = Clumps(
    _POINTS, _POINTS, _NONE, _NONE, _POINTS, _INDICES, _INDICES, _NUDGES, np.zeros(0, bool)
)
NO_BLADES = Blades(
    np.zeros((0, BLADE_POINTS, 3)), _POINTS, _INDICES, _INDICES, _INDICES, _NUDGES, _NONE
)
NO_BEADS = Beads(_POINTS, _POINTS, _NONE, _NONE, _INDICES, _NONE)


def thinning_ranks(count: int) -> Floats:
    """For parts set round by the golden angle, of which `ranks` would keep only one side."""
    return np.arange(count) * SILVER_FRACTION % 1


def ranks(count: int) -> Floats:
    """The golden-ratio sequence in 0..1: those below any bound are evenly spaced."""
    return np.arange(count) * GOLDEN_FRACTION % 1
