"""Collision shapes for an engine's physics."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, heading, length
from seedscape.basics.shapes import grid_triangles
from seedscape.formats.scene import Material, Mesh, Surface
from seedscape.growth.assets.asset import Asset
from seedscape.media.models.geometry import smooth_normals
from seedscape.media.models.solids import mesh_solids

# Godot turns a node with one of these suffixes into a static body, and does not draw it.
CONVEX_SUFFIX, TRIANGLES_SUFFIX = "-convcolonly", "-colonly"
# Other programs take a collider for one more mesh, so it is invisible.
INVISIBLE = Material("collider", "collider")
PRISM_SIDES = 8
# With no trunk, the prism reaches up to this point of the stems, a third of the way along.
STEM_POINT = 2
LOWEST_PRISM = 0.05  # as a fraction of the plant's height
BOULDER_TOP = 0.55  # the radius of its prism's top, as a fraction of the bottom's


class Collider(NamedTuple):
    mesh: Mesh
    convex: bool  # otherwise its triangles are the shape

    @property
    def suffix(self) -> str:
        return CONVEX_SUFFIX if self.convex else TRIANGLES_SUFFIX


def collider_of(asset: Asset, name: str) -> Collider:
    """Its solids exactly; or for a plant, a prism round its trunk, stems or boulder."""
    if asset.solids:
        return Collider(Mesh(name, (mesh_solids(asset),)), convex=False)
    return Collider(Mesh(name + CONVEX_SUFFIX, (_prism(*_trunk_ends(asset)),)), convex=True)


def _trunk_ends(plant: Asset) -> tuple[Floats, Floats]:
    """The centres and radii of a circle round the foot, and of one round the top of the trunk."""
    if plant.boulder:
        centres = np.array([(0, 0, 0), (0, plant.boulder.height, 0)])
        return centres, plant.boulder.radius * np.array([1, BOULDER_TOP])
    limbs = plant.limbs
    is_standing = limbs.parent < 0
    ends = [0, -1] if limbs.has_trunk else [0, STEM_POINT]
    points = limbs.points[is_standing][:, ends]
    centres = points.mean(0)
    radii = (length((points - centres) * (1, 0, 1)) + limbs.radii[is_standing][:, ends]).max(0)
    centres[:, 1] = 0, max(points[:, 1, 1].max(), plant.height * LOWEST_PRISM)
    return centres, radii


def _prism(centres: Floats, radii: Floats) -> Surface:
    """A closed prism between two level circles."""
    circle = heading(np.arange(PRISM_SIDES) * -360 / PRISM_SIDES, 90.0) * (1, 0, 1)
    points = (centres[:, None] + circle * radii[:, None, None]).reshape(-1, 3).astype(np.float32)
    ring, corner = np.divmod(grid_triangles(2, PRISM_SIDES + 1), PRISM_SIDES + 1)
    walls = ring * PRISM_SIDES + corner % PRISM_SIDES
    cap = np.array([(0, each, each + 1) for each in range(1, PRISM_SIDES - 1)])
    triangles = np.vstack([walls, cap[:, ::-1], cap + PRISM_SIDES])
    return Surface(INVISIBLE, triangles, points, smooth_normals(points, triangles), None)
