"""The meadow, or pond, that a lone plant stands on in the viewer. It is in no `.glb`.

It is a polar grid, fine round the plant and coarse toward low hills on the horizon, coloured by
fractal noise and dotted with grass. Lengths are multiples of the plant's size, and frequencies are
features to that size.
"""

from functools import cache

import numpy as np

from seedscape.basics.arrays import Floats, Integers, blend, heading, smoothstep
from seedscape.basics.chance import Stream
from seedscape.basics.colour import RAMP_MIDDLE, ramp
from seedscape.basics.curves import fractions_along
from seedscape.basics.noise import fractal
from seedscape.basics.shapes import grid_triangles
from seedscape.formats.scene import Material, Mesh, Node, Surface
from seedscape.media.models.geometry import smooth_normals
from seedscape.media.models.grass import grass_blades
from seedscape.recipes.fields import Season

STAGE = Material("stage", "surroundings")
GROUND_COLOURS: dict[Season, str] = {
    "spring": "#98ba68",
    "summer": "#93af64",
    "autumn": "#aaad6c",
    "winter": "#dfe6ee",
}
POND, SOIL, DRY_GRASS = "#4f93a6", "#b39b6e", "#b9a878"

# Rings are evenly spaced out to about NEAR, and then spread by a steep power to the horizon.
RINGS, SPOKES, NEAR, HORIZON, SPREAD_POWER = 84, 144, 1.6, 40, 8
SINKING = 0.001  # below the plant's foot, so that lily pads do not flicker
HILL_HEIGHT, HILL_WIDTH, HILL_LIFT, HILLS_RISE_BETWEEN = 1.5, 7, 0.3, (6, 26)
# Patches of lighter and darker ground: along the colour's ramp, and in degrees of hue.
LIGHT, PATCH_FREQUENCY, PATCH_CONTRAST, PATCH_HUE = RAMP_MIDDLE + 0.02, 2.6, 0.11, -3
# Worn earth round the foot sets a green plant off from the grass. It fades between two radii.
SOIL_EDGE, SOIL_RAGGEDNESS, SOIL_FREQUENCY, SOIL_OPACITY = (0.3, 0.2), 0.16, 6, 0.8

# Places tried for tufts. They start at NEAREST_TUFT, and a cubic term thins them further out.
TUFT_TRIES, NEAREST_TUFT, TUFT_REACH, THIN_TUFT_REACH = 2200, 0.03, 0.8, 2.2
# The fraction of those kept, on average; it varies in patches, and is 0 on soil.
LUSHNESS, LUSHNESS_FREQUENCY, WINTER_THINNING = 0.4, 4, 0.12
TUFT_HEIGHT, TALLEST_TUFT = 0.034, 0.08  # the second is a fraction of the plant's height
TUFT_SWAY = 0.004


def stage_nodes(size: float, height: float, season: Season, pond: bool, at: Floats) -> list[Node]:
    """`size` is the larger of the plant's height and width, in metres."""
    triangles, points, normals, colours = _disc(season, pond)
    surfaces = [Surface(STAGE, triangles, points * size, normals, colours)]
    if not pond:
        surfaces.append(_grass(size, min(size * TUFT_HEIGHT, height * TALLEST_TUFT), season))
    return [Node("stage", Mesh("stage", tuple(surfaces), {"sway": size * TUFT_SWAY}), at.tolist())]


@cache
def _disc(season: Season, pond: bool) -> tuple[Integers, Floats, Floats, Floats]:
    outward = fractions_along(RINGS)[:, None]
    distance = outward * NEAR + outward**SPREAD_POWER * HORIZON
    points = heading(fractions_along(SPOKES) * 360, 90.0) * distance[..., None] * (1, 0, 1)
    if not pond:
        hills = fractal(0, "hills", points[..., 0] / HILL_WIDTH, points[..., 2] / HILL_WIDTH, 2)
        points[..., 1] = (
            (hills + HILL_LIFT) * smoothstep(*HILLS_RISE_BETWEEN, distance) * HILL_HEIGHT
        )
    points[..., 1] -= SINKING
    points, triangles = points.reshape(-1, 3), grid_triangles(RINGS, SPOKES)
    colours = _patchy(POND if pond else GROUND_COLOURS[season], points)
    if not pond and season != "winter":
        colours = blend(colours, ramp(SOIL, RAMP_MIDDLE), _soil(points)[:, None] * SOIL_OPACITY)
    return triangles, points, smooth_normals(points, triangles), colours


def _grass(size: float, height: float, season: Season) -> Surface:
    chance = Stream(0, "stage")
    turn, outward, draws = chance.uniform(3, TUFT_TRIES)
    distance = NEAREST_TUFT + outward * TUFT_REACH + outward**3 * THIN_TUFT_REACH
    feet = heading(turn * 360, 90.0) * distance[:, None] * (1, 0, 1)
    x, _, z = feet.T * LUSHNESS_FREQUENCY
    lushness = fractal(0, "tufts", x, z, 2) + LUSHNESS * (1 - _soil(feet))
    colour = GROUND_COLOURS[season]
    if season == "winter":
        colour, lushness = DRY_GRASS, lushness * WINTER_THINNING
    feet = feet[draws < lushness]
    return grass_blades(feet * size, _patchy(colour, feet), height, chance)


def _soil(points: Floats) -> Floats:
    """0..1: how bare the ground is."""
    x, z = points[:, 0].clip(-1, 1), points[:, 2].clip(-1, 1)
    ragged = fractal(0, "soil", x * SOIL_FREQUENCY, z * SOIL_FREQUENCY, 3) * SOIL_RAGGEDNESS
    return smoothstep(*SOIL_EDGE, np.hypot(x, z) + ragged)


def _patchy(colour: str, points: Floats) -> Floats:
    x, z = points[:, 0], points[:, 2]
    frequency = PATCH_FREQUENCY / np.sqrt(1 + np.hypot(x, z))  # Patches grow as the cells do.
    patches = fractal(0, "stage", x * frequency, z * frequency, 4)
    return ramp(colour, LIGHT + patches * PATCH_CONTRAST, patches * PATCH_HUE)
