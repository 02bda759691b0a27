"""How a model is lit, in the viewer and in an engine. The hour gives the colours."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, rotated_y, unit
from seedscape.basics.chance import Stream

if TYPE_CHECKING:
    from seedscape.growth.sites.sites import GrownSite

# Each is the fraction of its colour that a white surface facing it shows, at noon.
SITE_SUN, SITE_AMBIENT, PLANT_SUN, PLANT_AMBIENT = 1.06, 0.43, 0.716, 0.605
BOUNCE = "#d2cbb0"  # the ambient light from below
SITE_SHADOW_OPACITY, PLANT_SHADOW_OPACITY = 1.0, 0.85
# The sun stands behind the camera's left shoulder, as it does in a backdrop.
SUN_LEFT, SUN_BEHIND = 0.68, 0.4
# On a site it stands further round, or every shadow would hide behind what casts it.
SITE_SUN_LEFT, SITE_SUN_BEHIND = 0.76, 0.2
# Where haze starts and is full, in sizes of what is shown. A site's is for a camera on the ground.
SITE_HAZE, PLANT_HAZE = (0.0, 2.6), (6, 42)


class Lighting(NamedTuple):
    sunward: tuple[float, float]  # x and z of the way to the sun, beside the hour's `sun_height`
    haze: tuple[float, float]  # metres
    ambient: float
    sun: float
    shadow_opacity: float
    bounce: str = BOUNCE
    is_snowy: bool = False  # A low sun is then rosier and the shade bluer, or snow would seem sand.
    weather: float = 0.0  # 0..1; it seeds the clouds and the far mountains


def site_lighting(site: "GrownSite", size: float, gaze: Floats) -> Lighting:
    """`gaze` is the way that its main view looks."""
    x, _, z = unit(gaze * np.array([1, 0, 1])).tolist()
    sunward = z * SITE_SUN_LEFT - x * SITE_SUN_BEHIND, -x * SITE_SUN_LEFT - z * SITE_SUN_BEHIND
    haze = size * SITE_HAZE[0], size * SITE_HAZE[1]
    weather = round(Stream(site.seed, "weather").between(0, 1), 3)
    return Lighting(
        sunward, haze, SITE_AMBIENT, SITE_SUN, SITE_SHADOW_OPACITY, BOUNCE, site.has_snow, weather
    )


def plant_lighting(size: float, turn: float = 0.0) -> Lighting:
    """For a camera that stands toward +Z, and then `turn` degrees anticlockwise from there."""
    x, _, z = rotated_y(np.array([-SUN_LEFT, 0, SUN_BEHIND]), turn).round(6).tolist()
    haze = size * PLANT_HAZE[0], size * PLANT_HAZE[1]
    return Lighting((x, z), haze, PLANT_AMBIENT, PLANT_SUN, PLANT_SHADOW_OPACITY)
