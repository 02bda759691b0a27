"""Convex shapes for an engine's physics."""

import numpy as np

from seedscape.basics.arrays import Floats, heading, length
from seedscape.basics.shapes import grid_triangles
from seedscape.formats.scene import InstancedNode, Material, Mesh, Surface
from seedscape.growth.plants.plant import Plant
from seedscape.growth.plants.planting import Planting
from seedscape.media.models.geometry import smooth_normals
from seedscape.media.models.plantings import planting_copies

SIDES = 8
# Godot turns a node with this suffix into a convex static body, and does not draw it.
SUFFIX = "-convcolonly"
# For other programs, which take it for one more mesh.
MATERIAL = Material("collider", "collider")


def trunk_collider(plant: Plant, name: str) -> Mesh:
    """A prism round the trunk, or round the lower third of a plant's stems."""
    standing = plant.limbs.parent < 0
    has_trunk = plant.limbs.generation[0] == 0
    rings = [0, -1] if has_trunk else [0, 2]
    points = plant.limbs.points[standing][:, rings]
    middles = points.mean(0)
    radii = (length((points - middles) * (1, 0, 1)) + plant.limbs.radii[standing][:, rings]).max(0)
    middles[:, 1] = 0, max(points[:, 1, 1].max(), plant.height * 0.05)
    if plant.boulder:
        middles = np.array([(0, 0, 0), (0, plant.boulder.height, 0)])
        radii = plant.boulder.radius * np.array([1, 0.55])
    return Mesh(name + SUFFIX, (_prism(middles, radii),))


def _prism(middles: Floats, radii: Floats) -> Surface:
    circle = heading(np.arange(SIDES) * -360 / SIDES, 90.0) * (1, 0, 1)
    points = (middles[:, None] + circle * radii[:, None, None]).reshape(-1, 3).astype(np.float32)
    row, column = np.divmod(grid_triangles(2, SIDES + 1), SIDES + 1)
    cap = np.array([(0, corner, corner + 1) for corner in range(1, SIDES - 1)])
    triangles = np.vstack([row * SIDES + column % SIDES, cap[:, ::-1], cap + SIDES])
    return Surface(MATERIAL, triangles, points, smooth_normals(points, triangles), None)


def planting_colliders(planting: Planting) -> list[InstancedNode]:
    """Trees and shrubs block the way; flowers do not."""
    meshes = {
        index: trunk_collider(plant, f"{planting.names[index]}-{index}")
        for index, plant in enumerate(planting.siblings)
        if plant.recipe.kind == "tree"
    }
    return planting_copies(planting, meshes, SUFFIX)
