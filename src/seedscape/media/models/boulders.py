"""The rock under a mat of stems: the upper half of a sphere, clipped by random planes.

Each facet has a tone of its own, with a dark crack where two meet, and noise adds grain and lichen.
"""

import numpy as np

from seedscape.basics.arrays import Floats, blend, smoothstep, unit
from seedscape.basics.chance import Stream
from seedscape.basics.colour import linear
from seedscape.basics.noise import fractal
from seedscape.basics.shapes import ball
from seedscape.formats.scene import Material, Surface
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.rocks import boulder_points
from seedscape.media.models.geometry import faceted, finest_ball
from seedscape.media.models.shades import shade

FACETS = 20
FACET_SPREAD, FACET_LIFT = (1, 0.5, 1), (0, 0.4, 0)  # of their normals, so that most look upward
BALL_FACES_PER_TRIANGLE = 1.5  # its upper half is a little over half of a ball's faces
# Places on the rock colour's ramp, 0..1: at the ground, and what is added above its shaded foot.
FOOT_LIGHT, UPPER_LIGHT, FOOT_HEIGHT = 0.33, 0.3, 0.35
FACET_CONTRAST, GRAIN_CONTRAST = 0.12, 0.08
CRACK_DEPTH, CRACK_WIDTH = 0.08, 0.02
LICHEN, LICHEN_OPACITY, LICHEN_BETWEEN = "#c9c79a", 0.35, (0.25, 0.45)  # values of the grain


def mesh_boulder(plant: Asset, material: Material, budget: int, most_faces: int) -> Surface:
    assert plant.boulder is not None
    sphere, faces = ball(finest_ball(1, int(budget * BALL_FACES_PER_TRIANGLE), most_faces))
    faces = faces[sphere[faces, 1].max(1) > 0.01]
    chance = Stream(plant.seed, "boulder")
    planes = unit(chance.signed(FACETS, 3) * FACET_SPREAD + FACET_LIFT)
    points = boulder_points(plant.boulder, sphere, planes)

    x, y, z = sphere.T
    grain = fractal(plant.seed, "rock grain", x * 4 + z, y * 5 + z * 3, 2)  # on a slanting plane
    light = _light(sphere, planes, chance.signed(FACETS)) + grain * GRAIN_CONTRAST
    rock = shade(plant.palette, np.array([plant.boulder.paint]), None, light[:, None])[:, 0]
    lichen = smoothstep(*LICHEN_BETWEEN, grain)[:, None] * LICHEN_OPACITY
    arrays = points, sphere, blend(rock, linear(LICHEN), lichen), np.zeros((len(points), 2))
    return faceted(Surface(material, faces, *(array.astype(np.float32) for array in arrays)))


def _light(sphere: Floats, planes: Floats, facet_tones: Floats) -> Floats:
    closeness = sphere @ planes.T
    second, nearest = np.sort(closeness, 1)[:, -2:].T
    cracks = smoothstep(CRACK_WIDTH, 0, nearest - second)
    by_height = FOOT_LIGHT + UPPER_LIGHT * smoothstep(0, FOOT_HEIGHT, sphere[:, 1])
    return by_height + FACET_CONTRAST * facet_tones[closeness.argmax(1)] - CRACK_DEPTH * cracks
