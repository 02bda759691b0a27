"""How a model is lit, in the viewer and in an engine. The hour gives the colours."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, unit

# Each is the fraction of its colour that a white surface facing it shows, at noon.
SUN, SITE_AMBIENT, PLANT_AMBIENT = 0.716, 0.525, 0.605
BOUNCE = "#d2cbb0"  # the ambient light from below
SHADOW_OPACITY = 0.85
# The sun stands behind the camera's left shoulder, as it does in a backdrop.
SUN_LEFT, SUN_BEHIND = 0.68, 0.4
# Where haze starts and is full, in sizes of what is shown. A site's is for a camera on the ground.
SITE_HAZE, PLANT_HAZE = (0.0, 2.6), (3, 42)


class Lighting(NamedTuple):
    sunward: tuple[float, float]  # x and z of the way to the sun, beside the hour's `sun_height`
    haze: tuple[float, float]  # metres
    ambient: float
    sun: float = SUN
    bounce: str = BOUNCE
    shadow_opacity: float = SHADOW_OPACITY


def site_lighting(size: float, gaze: Floats) -> Lighting:
    """`gaze` is the way that its main view looks."""
    x, _, z = unit(gaze * np.array([1, 0, 1])).tolist()
    sunward = z * SUN_LEFT - x * SUN_BEHIND, -x * SUN_LEFT - z * SUN_BEHIND
    return Lighting(sunward, (size * SITE_HAZE[0], size * SITE_HAZE[1]), SITE_AMBIENT)


def plant_lighting(size: float) -> Lighting:
    haze = size * PLANT_HAZE[0], size * PLANT_HAZE[1]
    return Lighting((-SUN_LEFT, SUN_BEHIND), haze, PLANT_AMBIENT)
