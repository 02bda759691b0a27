"""Snow, painted into the vertex colours of whatever faces up."""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import Floats, blend, length, smoothstep
from seedscape.basics.colour import linear
from seedscape.basics.looks import SNOW
from seedscape.formats.scene import Surface

COLOUR = np.minimum(linear(SNOW) * 1.25, 1).astype(np.float32)
# It lies where the normal's upward part is above a bound, which falls from a dusting to a load.
DUSTING, LOAD, SOFTNESS = 1.0, 0.0, 0.1
GRIP_FROM = (0.14, 0.26)  # the fractions of its size, upward, over which any grip comes in
BARK_GRIP = 1.7  # It holds snow on steeper faces than leaves do.
RIME = 0.17  # how far twigs are whitened
TWIGS_FROM = (0.62, 0.85)  # of a tree's size, from its foot
WET_BARK, PALE_BARK = 0.5, (0.3, 0.6)  # what multiplies it; and the blue over which it is spared
RAGGEDNESS, RAGGED_WAVES = 0.14, np.array([17.0, 11.0, 23.0], np.float32)  # radians to its size


def cover_of(upward: Floats, snow: float) -> Floats:
    bound = blend(DUSTING, LOAD, snow)
    return smoothstep(bound - SOFTNESS, bound + SOFTNESS, upward)


def whitened(colours: Floats, upward: Floats, snow: float) -> Floats:
    return blend(colours, COLOUR, cover_of(upward, snow)[..., None]).astype(np.float32)


def with_snow(surface: Surface, snow: float, size: float, grip: float = 1.0) -> Surface:
    """With more `grip`, it clings to steeper faces; but not to a trunk's flare, as a smear."""
    if not snow or surface.colours is None:
        return surface
    ragged = np.sin(surface.positions * (RAGGED_WAVES / size)).prod(1) * RAGGEDNESS
    grips = blend(1, grip, smoothstep(*GRIP_FROM, surface.positions[:, 1] / size))
    upward = surface.normals[:, 1] * grips
    return replace(surface, colours=whitened(surface.colours, upward + ragged, snow))


def wintry(wood: Surface, snow: float, size: float) -> Surface:
    """Wet and dark under its snow, and evenly rimed on its twigs, where snow would be speckle."""
    assert wood.colours is not None
    paleness = smoothstep(*PALE_BARK, wood.colours[:, 2:])
    wet = wood.colours * blend(WET_BARK, 1, paleness).astype(np.float32)
    snowy = with_snow(replace(wood, colours=wet), snow, size, BARK_GRIP).colours
    assert snowy is not None
    twigginess = smoothstep(*TWIGS_FROM, length(wood.positions) / size)[:, None]
    colours = blend(snowy, blend(wood.colours, COLOUR, RIME * snow), twigginess)
    return replace(wood, colours=colours.astype(np.float32))
