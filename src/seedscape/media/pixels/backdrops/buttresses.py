"""The blocks that a cliff is drawn from: tiers of buttresses on a jittered grid, low ones in front.

They are spaced across the picture, at sizes that are powers of two, so that they never smear. Their
tiers are level in the world, and so follow its perspective. Lengths are metres.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, blend
from seedscape.basics.noise import lattice
from seedscape.media.pixels.backdrops.ground_pixels import GroundPixels

WIDTH, TIER_HEIGHT = 6.0, 1.6  # The second is over the first.
LEAST_SIZE, FEWEST = 8, 14  # pixels; to the picture's height
# These are fractions of a buttress's usual width, or of a tier's height.
HALF_WIDTHS, TAPER, TOP_SLANT, SHOULDER, CAST_SHADOW = (0.25, 0.95), 0.16, 1.0, 0.45, 0.2
BEDS = 7  # to a tier
STRATA_NOISE, STRATA_WAVINESS = 9, 0.9


class Buttresses(NamedTuple):
    """For each pixel, of the buttress that it shows."""

    random: Floats  # 0..1
    offset: Floats  # to the right of its middle
    aside: Floats  # to the right of its front edge
    under_top: Floats
    slant: Floats  # of its top
    is_overshadowed: Flags  # by one that stands before it


class Wall:
    """Where some pixels are on the grid."""

    def __init__(self, pixels: GroundPixels) -> None:
        view, maps = pixels.view, pixels.maps
        metres, pixel = WIDTH, pixels.depth / view.focal
        true_size = np.ldexp(1.0, np.frexp(metres / pixel)[1] - 1)
        self.size = true_size.clip(LEAST_SIZE, max(view.height // FEWEST, LEAST_SIZE))
        self._count = np.maximum(np.rint(view.width / self.size), 1).astype(np.intp)
        self._across = (pixels.x + 0.5) / view.width
        tier = metres * self.size / true_size * TIER_HEIGHT
        self.tier_rows = tier / pixel
        waves = pixels.sample(maps.noise(STRATA_NOISE)) * STRATA_WAVINESS
        self._down = (waves - pixels.heights) / tier
        bed, self.under_seam = np.divmod(self._down * BEDS, 1)
        self.bed = bed.astype(np.intp)
        self._jut = (lattice(18, self.bed) - 0.5) * TAPER  # Each bed juts a little to one side.

    def buttresses(self) -> Buttresses:
        return _buttresses(self._across * self._count + self._jut, self._down, self._count)


def _buttresses(across: Floats, down: Floats, count: Integers) -> Buttresses:
    """One stands in each cell of a grid that is `count` wide."""
    left, tier = np.floor(across - 0.5).astype(np.intp), np.floor(down).astype(np.intp)
    # Where there is none, the wall behind shows.
    found = np.full((5, len(across)), [[0.5], [0.0], [-0.1], [1.2], [0.0]])
    front, shadow = np.full((2, len(across)), -np.inf)
    for above, right in np.ndindex(3, 2):
        row, column = tier - above, left + right
        own = lattice(10, column % count, row)
        # Further random values are taken from its later digits.
        place, rise, bulk, slant = (own * factor % 1 for factor in (7, 53, 379, 2711))
        top, offset = row + rise, across - column - blend(0.25, 0.75, place)
        half = blend(*HALF_WIDTHS, bulk) + (down - top - 1) * TAPER
        below = down - top - offset * (slant - 0.4) * TOP_SLANT
        below -= np.maximum(np.abs(offset) - half * 0.6, 0) * SHOULDER
        shows = (np.abs(offset) < half) & (below > 0) & (top > front)
        casts = (offset > 0) & (offset < half + CAST_SHADOW * np.minimum(below * 2, 1))
        shadow = np.where(casts & (below > 0), np.maximum(shadow, top), shadow)
        edge = offset - half * blend(0.1, 0.6, slant)
        np.copyto(found, (own, offset, edge, below, slant - 0.4), where=shows)
        np.copyto(front, top, where=shows)
    return Buttresses(found[0], found[1], found[2], found[3], found[4], shadow > front)
