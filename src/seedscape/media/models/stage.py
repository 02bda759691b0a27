"""The patch of meadow, or pond, that a plant stands on in the viewer. It is in no `.glb`."""

import numpy as np

from seedscape.basics.arrays import UP, Floats, blend, heading, smoothstep, vectors
from seedscape.basics.chance import Stream
from seedscape.basics.colour import ramp
from seedscape.basics.curves import shares_along
from seedscape.basics.noise import fractal
from seedscape.formats.scene import Material, Mesh, Node, Surface
from seedscape.media.models.geometry import grid_triangles
from seedscape.media.models.grass import GROUND_COLOURS, grass_blades
from seedscape.recipes.fields import Season

RINGS, SPOKES = 70, 96
# In sizes of the plant: far enough to pass for a horizon.
RADIUS = 40
TUFTS = 1500
POND = "#4f93a6"


def stage_nodes(size: float, height: float, season: Season, pond: bool, at: Floats) -> list[Node]:
    """`size` is the larger of the plant's height and width."""
    distance = (shares_along(RINGS) * 1.6 + shares_along(RINGS) ** 8 * RADIUS)[:, None]
    points = heading(shares_along(SPOKES) * 360, 90.0) * distance[..., None] * (1, 0, 1)
    points = points.reshape(-1, 3)
    colour = POND if pond else GROUND_COLOURS[season]
    ground = Surface(
        Material("stage"),
        grid_triangles(RINGS, SPOKES),
        points * size - UP * (size * 0.001),
        np.tile(UP, (len(points), 1)),
        _ground_colours(colour, points, 0.5 if pond else 1.0),
    )
    surfaces = [ground]
    if not pond:
        chance = Stream(0, "stage")
        turn, out = chance.shares(2, TUFTS)
        feet = (
            heading(turn * 360, 90.0) * (0.03 + out * (0.8 + out * out * 1.8))[:, None] * (1, 0, 1)
        )
        thick = (
            fractal(0, "stage tufts", feet[:, 0] * 4, feet[:, 2] * 4, 2)
            > chance.swings(TUFTS) * 0.4
        )
        feet = feet[thick][:: 6 if season == "winter" else 1]
        colours = _ground_colours("#b9a878" if season == "winter" else colour, feet, 1.0)
        surfaces.append(grass_blades(feet * size, colours, min(size * 0.03, height * 0.07), chance))
    return [Node("stage", Mesh("stage", tuple(surfaces), {"sway": size * 0.004}), at.tolist())]


def _ground_colours(colour: str, points: Floats, contrast: float) -> Floats:
    near = vectors(points[:, 0], 0.0, points[:, 2])
    distance = np.sqrt((near * near).sum(1))
    near /= np.maximum(distance / 3, 1)[:, None]
    patches = fractal(0, "stage", near[:, 0] * 2.2, near[:, 2] * 2.2, 4) * smoothstep(
        4, 1.5, distance
    )
    # Darker round the foot, where less sky reaches.
    light = blend(0.5, 0.62, smoothstep(0, 0.4, distance)) + patches * 0.2 * contrast
    return ramp(colour, light, patches * -10)
