"""What the formula of a seeded landform takes and gives."""

from typing import NamedTuple

from seedscape.basics.arrays import Floats


class NoiseFields(NamedTuple):
    """Grids of about -1..1 for noise, and -0.5..0.5 for places."""

    down: Floats  # from the middle, the way that the land faces
    across: Floats  # from the middle, square to that
    hills: Floats
    ridges: Floats
    crags: Floats


class Relief(NamedTuple):
    height: Floats
    scarp: Floats | None = None  # a cliff rises where this passes zero
    cliff_height: float = 0.0
    tiers: tuple[float, ...] = (0.0,)  # or where it passes each of these, for one above another
    wear: float = 1.0  # multiplies the recipe's erosion
