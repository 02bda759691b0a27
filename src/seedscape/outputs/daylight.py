"""A site's light by day: climate and season choose the air, and the main view places the sun."""

from typing import Any, NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, rotated_y, unit
from seedscape.basics.chance import Stream
from seedscape.basics.looks import HOURS, Light
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import near_views
from seedscape.outputs.lighting import Lighting, moon_beside

# Each is the fraction of its colour that a white surface facing it shows.
SUN, AMBIENT = 1.06, 0.55
# The sun stands so many degrees from the gaze, on whichever side lights more of what is seen.
# From the side it models the land, and lays shadows across the picture.
SUN_TURNS, SUN_OUT = (-98.0, 98.0), 0.8
SEEN_TURNS, SEEN_RANGES = np.linspace(-32, 32, 17), np.geomspace(0.04, 0.6, 24)  # in sizes
HAZE_CURVE = 0.47  # Haze thickens fastest near the eye, so that each wood stands off from the next.
CLEARING = 0.13  # Clouds keep this many sizes of the site from the subject.
PARCHED = 0.55  # dryness


class Air(NamedTuple):
    light: Light
    reach: float  # where haze is full, in sizes of the site
    bounce: str
    water_tint: tuple[float, float, float]


def _light(sky: str, clouds: str, lights: str, strength: float, height: float) -> Light:
    """Each text lists colours, in the order of these names."""
    names = "horizon middle zenith haze cloud_light cloud_shade sun ambient"
    colours: dict[str, Any] = dict(
        zip(names.split(), f"{sky} {clouds} {lights}".split(), strict=True)
    )
    return HOURS["noon"]._replace(**colours, sun_strength=strength, sun_height=height)


FAIR = Air(
    _light("#e9f0e2 #86c2ec #3a7fd4 #7fabdc", "#fffaea #a9bddc", "#ffeabf #b2cdf7", 1.5, 0.47),
    8.0,
    "#8f9878",
    (0.9, 1.0, 1.0),
)
MISTY = Air(
    _light("#fbeed0 #97cbe2 #4a8ed0 #82b0cf", "#fff5dc #b2bfd3", "#ffe3b0 #b4d2ee", 1.6, 0.4),
    7.0,
    "#8c9878",
    (0.85, 0.98, 0.88),
)
MELLOW = Air(
    _light("#ffe2b4 #9cc3e2 #4a80cc #8a9fd0", "#ffefd0 #b3abc8", "#ffd9a3 #b7c4f2", 1.7, 0.36),
    7.0,
    "#a08e78",
    (0.7, 0.92, 1.05),
)
DUSTY = Air(
    _light("#fbe3c0 #8cc6e0 #3c86cc #9aa4d0", "#fff3dc #c0b6cc", "#ffe6c2 #b4c0f5", 1.45, 0.42),
    8.5,
    "#c49a78",
    (0.9, 1.05, 0.95),
)
CRISP = Air(
    _light("#ffecdc #94c0ee #4079d0 #8eaae0", "#fff3e6 #aab4da", "#ffe6bf #a9c8f8", 1.55, 0.36),
    7.5,
    "#aab6d4",
    (0.45, 0.55, 0.7),
)


def site_lighting(site: GrownSite, size: float) -> Lighting:
    eye, target, _ = near_views(site)["scene"]
    weather, mist = Stream(site.seed, "weather").uniform(2).round(3).tolist()
    air, gaze = _air(site, mist > 0.5), unit((target - eye) * (1, 0, 1))
    x, _, z = (_sunward(site, size, eye, gaze) * SUN_OUT).round(4).tolist()
    radius = size * CLEARING
    east, _, south = (eye + gaze * radius * 1.2).round(2).tolist()
    return Lighting(
        sunward=(x, z),
        to_moon=moon_beside(gaze),
        haze=(0, size * air.reach, HAZE_CURVE),
        ambient=AMBIENT,
        sun=SUN,
        bounce=air.bounce,
        noon=air.light,
        is_snowy=site.has_snow,
        weather=weather,
        clearing=(east, south, radius),
        water_tint=air.water_tint,
    )


def _air(site: GrownSite, is_misty: bool) -> Air:
    if site.has_snow:
        return CRISP
    if site.recipe.ground.dryness > PARCHED:
        return DUSTY
    if site.season in ("autumn", "winter"):
        return MELLOW
    return MISTY if is_misty else FAIR


def _sunward(site: GrownSite, size: float, eye: Floats, gaze: Floats) -> Floats:
    """Level. The land that is seen slopes down toward it, on the whole."""
    ways = rotated_y(np.tile(gaze, (len(SEEN_TURNS), 1)), SEEN_TURNS)
    places = (eye + ways[:, None] * SEEN_RANGES[:, None] * size).reshape(-1, 3)[:, ::2]
    south, east = (site.at(each, places).clip(-1, 1).sum() for each in site.gradients)
    suns = rotated_y(np.tile(gaze, (len(SUN_TURNS), 1)), np.array(SUN_TURNS))
    return np.asarray(suns[(suns[:, 0] * east + suns[:, 2] * south).argmin()])
