"""The rock under a mat."""

import numpy as np

from seedscape.basics.chance import Stream
from seedscape.formats.scene import Material, Surface
from seedscape.growth.plants.plant import Plant
from seedscape.media.models.geometry import ball, faceted, finest_ball
from seedscape.media.models.shades import shade


def mesh_boulder(plant: Plant, material: Material, budget: int) -> Surface:
    assert plant.boulder is not None
    radius, height, paint = plant.boulder
    sphere, faces = ball(finest_ball(1, budget, 320))
    faces = faces[sphere[faces, 1].max(1) > 0.01]
    chance = Stream(plant.recipe.seed, "boulder")
    # Flat breaks, as frost leaves them.
    planes = chance.swings(22, 3)
    planes[:, 1] = np.abs(planes[:, 1])
    planes /= np.linalg.norm(planes, axis=1, keepdims=True)
    depth = np.maximum((sphere @ planes.T).max(1) / 0.8, 1)
    points = sphere / depth[:, None] * (radius, height, radius) * 1.12
    points[:, 1] = np.maximum(points[:, 1], 0)
    light = (
        0.42
        + 0.26 * sphere[:, 1]
        + 0.12 * chance.swings(len(planes))[(sphere @ planes.T).argmax(1)]
    )
    colours = shade(plant.palette, np.array([paint]), None, light[None])[0]
    uv = np.zeros((len(points), 2), np.float32)
    return faceted(Surface(material, faces, points.astype(np.float32), sphere, colours, uv))
