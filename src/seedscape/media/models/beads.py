"""Fruit, buds and the centres of flowers, as geodesic spheres stretched to fit each one."""

from functools import cache

import numpy as np

from seedscape.basics.arrays import length, perpendiculars
from seedscape.basics.rows import picked
from seedscape.basics.shapes import ball, face_normals
from seedscape.formats.scene import Material, Surface
from seedscape.growth.assets.asset import Asset
from seedscape.media.models.geometry import FEWEST_BALL_FACES, finest_ball, surface_of_parts
from seedscape.media.models.shades import shade

# When some are left out, the rest grow by (all / kept) to this power, up to the limit.
GROWTH_POWER, MOST_GROWTH = 0.4, 1.7
# A bead that is this many times as long as it is wide has its ends widened, to make a capsule.
CAPSULE_LENGTH, CAPSULE_WIDENING = 2, 0.45
# Its place on its colour's ramp, 0..1: at its equator, and how much lighter its top is.
LIGHT, SKY_LIGHT = 0.58, 0.17


def mesh_beads(plant: Asset, material: Material, budget: int, most_faces: int) -> list[Surface]:
    """One surface, or none if no bead fits the budget of triangles."""
    beads, count = plant.beads, len(plant.beads.rank)
    # When triangles are short, a flower's flat centre makes do with its upper half.
    is_halved = count * FEWEST_BALL_FACES > budget and bool((beads.reach < beads.radius).all())
    fewest_faces = FEWEST_BALL_FACES // 2 if is_halved else FEWEST_BALL_FACES
    kept = min(count, budget // fewest_faces)
    if kept == 0:
        return []
    growth = min((count / kept) ** GROWTH_POWER, MOST_GROWTH)
    beads = picked(beads, np.argsort(beads.rank, kind="stable")[:kept])
    face_count = finest_ball(kept, budget, most_faces)
    sphere, faces = ball(face_count)
    # A coarse ball lies inside the sphere, so it is enlarged to cover as much.
    growth *= np.sqrt(_ball_area(finest_ball(1, most_faces, most_faces)) / _ball_area(face_count))
    if is_halved:
        faces = faces[sphere[faces, 1].min(1) >= 0]

    across, third = perpendiculars(beads.axis)
    rotations = np.stack([across, beads.axis, third], 1)
    sizes = np.stack([beads.radius, beads.reach, beads.radius], 1)[:, None] * growth + 1e-6
    widening = np.where(beads.reach > beads.radius * CAPSULE_LENGTH, CAPSULE_WIDENING, 0)
    shapes = sphere * (1 + widening[:, None, None] * sphere[:, 1:2] ** 2 * (1, 0, 1))
    points = (shapes * sizes) @ rotations + beads.centre[:, None]
    normals = (sphere / sizes * sizes.min(-1, keepdims=True)) @ rotations
    light = LIGHT + SKY_LIGHT * (sphere @ rotations)[..., 1]
    colours = shade(plant.palette, beads.paint, None, light.T).swapaxes(0, 1)
    return [surface_of_parts(material, faces, points, normals, colours)]


@cache
def _ball_area(faces: int) -> float:
    return float(length(face_normals(*ball(faces))).sum() / 2)
