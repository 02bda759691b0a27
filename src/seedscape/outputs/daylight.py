"""A site's light by day: climate and season choose the air, and the main view places the sun."""

from typing import Any, NamedTuple

import numpy as np
from scipy.ndimage import maximum_filter

from seedscape.basics.arrays import UP, Floats, blend, rotated_y, unit
from seedscape.basics.chance import Stream
from seedscape.basics.looks import HOURS, Light
from seedscape.growth.sites.climate import is_swampy, stain_of
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import near_views
from seedscape.outputs.lighting import BEYOND_HAZE, Lighting, moon_beside

# Each is the fraction of its colour that a white surface facing it shows.
SUN, AMBIENT = 1.1, 0.62
# The sun may stand so many degrees either way from the gaze, and so many times its usual height.
# Low and from the side it models the land best, so each other place costs a share of the light.
SUN_TURNS = {98.0: 0.0, 122.0: 0.09, 152.0: 0.24}
SUN_LIFTS = {1.2: 0.0, 1.75: 0.04, 2.6: 0.13}
# So much of the view in shade gives the land depth, so it counts for only this share of its cost.
WELCOME_SHADE, WELCOME_COST = 0.16, 0.25
# Trees over so many metres shade it too: a square this wide, to this share of their height.
LOWEST_TREE, CROWN_WIDTH, CROWN_HEIGHT = 5.0, 6.0, 0.85
LIFT_DIMMING = 0.3  # A lifted sun is dimmer by this power of its lift, or level ground would glare.
# Land that rises at over this slope from the eye is the subject, so it counts so many times.
HIGH_LAND, HIGH_LAND_WEIGHT = 0.04, 3.0
# Land below this slope is the foreground, which is dull in shade, so it counts so many times.
LOW_LAND, LOW_LAND_WEIGHT = -0.08, 2.0
SUN_OUT = 0.8  # the level part of the way to it
# Where the land in view is sampled, in degrees and sizes of the site; and likewise each sunbeam.
SEEN_TURNS, SEEN_RANGES = np.linspace(-32, 32, 17), np.geomspace(0.03, 0.75, 28)
BEAM_RANGES = np.geomspace(0.006, 0.3, 12)
HAZE_CURVE = 0.47  # Haze thickens fastest near the eye, so that each wood stands off from the next.
CLEARING = 0.13  # Clouds keep this many sizes of the site from the subject.
PARCHED = 0.55  # dryness
# Where haze starts and is full, in sizes of the site. A site's own mountains are small, and without
# it they would be a heap of stones.
MOUNTAIN_HAZE, SWAMP_HAZE = (0.1, 2.6), (0.08, 2.2)


class Air(NamedTuple):
    light: Light
    reach: float  # where haze is full, in sizes of the site
    bounce: str
    water_tint: tuple[float, float, float]
    fill: float = 0.0  # ambient light that pale ground adds; the sun is dimmer by half as much


def _light(sky: str, clouds: str, lights: str, strength: float, height: float) -> Light:
    """Each text lists colours, in the order of these names."""
    names = "horizon middle zenith haze cloud_light cloud_shade sun ambient"
    colours: dict[str, Any] = dict(
        zip(names.split(), f"{sky} {clouds} {lights}".split(), strict=True)
    )
    return HOURS["noon"]._replace(**colours, sun_strength=strength, sun_height=height)


FAIR = Air(
    _light("#e9f0e2 #74b8ec #2a6ccc #7fabdc", "#fffaea #9db4dc", "#ffe6b5 #a0c0f7", 1.75, 0.42),
    8.0,
    "#8f9878",
    (0.9, 1.0, 1.0),
)
MISTY = Air(
    _light("#fbeed0 #84c2e4 #357ccb #82b0d4", "#fff5dc #a4b5d3", "#ffe0a8 #a2c4f2", 1.85, 0.37),
    7.0,
    "#8c9878",
    (0.85, 0.98, 0.88),
)
MELLOW = Air(
    _light("#ffe2b4 #8abbe4 #3670c6 #8a9fd0", "#ffefd0 #a9a3c8", "#ffd9a3 #a6bcf4", 1.95, 0.35),
    7.0,
    "#a08e78",
    (0.7, 0.92, 1.05),
)
DUSTY = Air(
    _light("#fbe3c0 #78bce2 #2874c6 #92a4d6", "#fff3dc #b4acce", "#ffecc6 #d0bef0", 1.62, 0.39),
    8.5,
    "#c49a78",
    (0.9, 1.05, 0.95),
    fill=0.1,
)
STEAMY = Air(
    _light("#ffeab8 #94ccd8 #3c8cc4 #80b8cc", "#fff4d4 #a0b8c8", "#ffdc98 #98c4f0", 1.8, 0.36),
    7.0,
    "#849870",
    (1.0, 1.0, 1.0),
)
CRISP = Air(
    _light("#ffe8d0 #7fb6ec #2c66c6 #86a8de", "#fff3e6 #9fadda", "#ffe2ac #92b8f4", 1.85, 0.28),
    7.5,
    "#d6c4b8",
    (0.45, 0.42, 0.66),
    fill=0.14,
)


def site_lighting(site: GrownSite, size: float) -> Lighting:
    eye, target, _ = near_views(site)["scene"]
    weather, mist = Stream(site.seed, "weather").uniform(2).round(3).tolist()
    air, gaze = _air(site, mist > 0.5), unit((target - eye) * (1, 0, 1))
    x, height, z = _to_sun(site, size, eye, gaze, air.light.sun_height).round(4).tolist()
    strength = air.light.sun_strength * (air.light.sun_height / height) ** LIFT_DIMMING
    start, reach = _haze(site, air)
    radius = size * CLEARING
    east, _, south = (eye + gaze * radius * 1.2).round(2).tolist()
    return Lighting(
        sunward=(x, z),
        to_moon=moon_beside(gaze),
        haze=(start * size, reach * size, HAZE_CURVE),
        ambient=AMBIENT + air.fill,
        sun=SUN - air.fill / 2,
        bounce=air.bounce,
        noon=air.light._replace(sun_height=height, sun_strength=round(strength, 3)),
        is_snowy=site.has_snow,
        weather=weather,
        clearing=(east, south, radius),
        water_tint=air.water_tint,
        stain=stain_of(site.recipe),
        farthest=size * air.reach * BEYOND_HAZE,
    )


def _haze(site: GrownSite, air: Air) -> tuple[float, float]:
    """Where it starts and is full, in sizes of the site."""
    clear = MOUNTAIN_HAZE if site.recipe.land.seeded_form == "mountains" else (0, air.reach)
    start, reach = blend(np.array(clear), np.array(SWAMP_HAZE), site.recipe.ground.murk).tolist()
    return start, reach


def _air(site: GrownSite, is_misty: bool) -> Air:
    if site.has_snow:
        return CRISP
    if is_swampy(site.recipe):
        return STEAMY
    if site.recipe.ground.dryness > PARCHED:
        return DUSTY
    if site.season in ("autumn", "winter"):
        return MELLOW
    return MISTY if is_misty else FAIR


def _to_sun(site: GrownSite, size: float, eye: Floats, gaze: Floats, height: float) -> Floats:
    """Of the places that it may take, the one that leaves least of the view in shade."""
    ways = rotated_y(np.tile(gaze, (len(SEEN_TURNS), 1)), SEEN_TURNS)
    points = eye + ways[:, None] * SEEN_RANGES[:, None] * size
    points[..., 1] = site.at(site.height, points[..., ::2])
    # Each counts for as much of the picture as it adds above the skyline of those before it.
    skyline = np.maximum.accumulate((points[..., 1] - eye[1]) / (SEEN_RANGES * size), 1)
    shares = np.diff(skyline.clip(-0.5, 0.35), axis=1, prepend=-0.5) + 1e-9
    shares *= np.where(skyline > HIGH_LAND, HIGH_LAND_WEIGHT, 1)
    shares *= np.where(skyline < LOW_LAND, LOW_LAND_WEIGHT, 1)

    canopy = _canopy(site)

    def cost(sun: Floats) -> float:
        beams = points[:, :, None] + sun * BEAM_RANGES[:, None] * size
        is_shaded = (site.at(canopy, beams[..., ::2]) > beams[..., 1]).any(-1)
        shade = float(np.average(is_shaded, weights=shares))
        return shade - min(shade, WELCOME_SHADE) * (1 - WELCOME_COST)

    suns = [
        (rotated_y(gaze, turn * side) * SUN_OUT + UP * height * lift, turn_cost + lift_cost)
        for turn, turn_cost in SUN_TURNS.items()
        for lift, lift_cost in SUN_LIFTS.items()
        for side in (1, -1)
    ]
    return min(suns, key=lambda each: cost(each[0]) + each[1])[0]


def _canopy(site: GrownSite) -> Floats:
    """The land's heights, with its trees as blocks on it."""
    trees = site.instances.select(lambda asset: asset.is_woody and asset.height > LOWEST_TREE)
    tops = np.zeros_like(site.height)
    heights = trees.per_instance(lambda asset: asset.height) * trees.scale * CROWN_HEIGHT
    np.maximum.at(tops, site.cells_of(trees.at[:, ::2]), heights)
    return site.height + maximum_filter(tops, max(round(CROWN_WIDTH / site.cell), 1))
