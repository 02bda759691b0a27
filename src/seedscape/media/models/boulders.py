"""The rock under a mat."""

import numpy as np

from seedscape.basics.arrays import blend, smoothstep, unit
from seedscape.basics.chance import Stream
from seedscape.basics.colour import linear
from seedscape.basics.noise import fractal
from seedscape.basics.shapes import ball
from seedscape.formats.scene import Material, Surface
from seedscape.growth.plants.plant import Plant
from seedscape.media.models.geometry import faceted, finest_ball
from seedscape.media.models.shades import shade

LICHEN = "#c9c79a"


def mesh_boulder(plant: Plant, material: Material, budget: int, most_faces: int) -> Surface:
    assert plant.boulder is not None
    radius, height, paint = plant.boulder
    # Only its upper half is kept, which is a little over half of the faces.
    sphere, faces = ball(finest_ball(1, budget * 3 // 2, most_faces))
    faces = faces[sphere[faces, 1].max(1) > 0.01]
    seed, (x, y, z) = plant.recipe.seed, sphere.T
    chance = Stream(seed, "boulder")
    # Flat breaks, as frost leaves them, with a dark crack where two meet.
    planes = unit(chance.swings(20, 3) * (1, 0.5, 1) + (0, 0.4, 0))
    closeness = sphere @ planes.T
    second, nearest = np.sort(closeness, 1)[:, -2:].T
    points = sphere / np.maximum(nearest / 0.8, 1)[:, None] * (radius, height, radius) * 1.12
    points[:, 1] = np.maximum(points[:, 1], 0)

    grain = fractal(seed, "rock grain", x * 4 + z, y * 5 + z * 3, 2)
    light = 0.33 + 0.3 * smoothstep(0, 0.35, y) + 0.12 * chance.swings(20)[closeness.argmax(1)]
    light += grain * 0.08 - 0.08 * smoothstep(0.02, 0, nearest - second)
    colours = shade(plant.palette, np.array([paint]), None, light[:, None])[:, 0]
    colours = blend(colours, linear(LICHEN), smoothstep(0.25, 0.45, grain)[:, None] * 0.35)
    arrays = points, sphere, colours, np.zeros((len(points), 2))
    return faceted(Surface(material, faces, *(array.astype(np.float32) for array in arrays)))
