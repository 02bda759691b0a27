"""The patch of meadow, or pond, that a plant stands on in the viewer. It is in no `.glb`."""

from functools import cache

import numpy as np

from seedscape.basics.arrays import Floats, Integers, blend, heading, smoothstep
from seedscape.basics.chance import Stream
from seedscape.basics.colour import RAMP_MIDDLE, ramp
from seedscape.basics.curves import shares_along
from seedscape.basics.noise import fractal
from seedscape.basics.shapes import grid_triangles
from seedscape.formats.scene import Material, Mesh, Node, Surface
from seedscape.media.models.geometry import smooth_normals
from seedscape.media.models.grass import GROUND_COLOURS, grass_blades
from seedscape.recipes.fields import Season

RINGS, SPOKES = 84, 144
# In sizes of the plant.
HORIZON, HILLS = 40, 1.5
TUFTS = 2200
POND, SOIL, DRY_GRASS = "#4f93a6", "#b39b6e", "#b9a878"


def stage_nodes(size: float, height: float, season: Season, pond: bool, at: Floats) -> list[Node]:
    """`size` is the larger of the plant's height and width."""
    triangles, points, normals, colours = _meadow(season, pond)
    surfaces = [
        Surface(Material("stage", "surroundings"), triangles, points * size, normals, colours)
    ]
    if not pond:
        chance = Stream(0, "stage")
        turn, out, luck = chance.shares(3, TUFTS)
        feet = heading(turn * 360, 90.0) * (0.03 + out * (0.8 + out * out * 2.2))[:, None]
        lushness = (
            fractal(0, "tufts", feet[:, 0] * 4, feet[:, 2] * 4, 2) + 0.4 - _bareness(feet) * 0.4
        )
        feet = (feet * (1, 0, 1))[luck < lushness * (0.12 if season == "winter" else 1)]
        colours = _ground_colours(DRY_GRASS if season == "winter" else GROUND_COLOURS[season], feet)
        surfaces.append(
            grass_blades(feet * size, colours, min(size * 0.034, height * 0.08), chance)
        )
    return [Node("stage", Mesh("stage", tuple(surfaces), {"sway": size * 0.004}), at.tolist())]


@cache
def _meadow(season: Season, pond: bool) -> tuple[Integers, Floats, Floats, Floats]:
    distance = (shares_along(RINGS) * 1.6 + shares_along(RINGS) ** 8 * HORIZON)[:, None]
    points = heading(shares_along(SPOKES) * 360, 90.0) * distance[..., None] * (1, 0, 1)
    swell = fractal(0, "hills", points[..., 0] / 7, points[..., 2] / 7, 2) + 0.3
    points[..., 1] = swell * smoothstep(6, 26, distance) * HILLS * (not pond) - 0.001
    points, triangles = points.reshape(-1, 3), grid_triangles(RINGS, SPOKES)
    colours = _ground_colours(POND if pond else GROUND_COLOURS[season], points)
    if not pond and season != "winter":
        colours = blend(colours, ramp(SOIL, RAMP_MIDDLE), _bareness(points)[:, None] * 0.8)
    normals = smooth_normals(points, triangles)
    return triangles, points, normals, colours


def _bareness(points: Floats) -> Floats:
    """Worn earth round the foot, which sets a green plant off from the grass."""
    x, z = points[:, 0].clip(-1, 1), points[:, 2].clip(-1, 1)
    return smoothstep(0.3, 0.2, np.hypot(x, z) + fractal(0, "soil", x * 6, z * 6, 3) * 0.16)


def _ground_colours(colour: str, points: Floats) -> Floats:
    x, z = points[:, 0], points[:, 2]
    # Patches grow with distance, as the mesh's cells do.
    squeeze = 2.6 / np.sqrt(1 + np.hypot(x, z))
    patches = fractal(0, "stage", x * squeeze, z * squeeze, 4)
    return ramp(colour, RAMP_MIDDLE + 0.02 + patches * 0.11, patches * -3)
