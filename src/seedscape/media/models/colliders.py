"""Collision shapes for an engine's physics."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, heading, length
from seedscape.basics.shapes import grid_triangles
from seedscape.formats.scene import Material, Mesh, Surface, merged
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.panels import MASS
from seedscape.media.models.assets import mesh_built_parts
from seedscape.media.models.geometry import smooth_normals
from seedscape.media.models.styles import STYLES

# Godot turns a node with one of these suffixes into a static body, and does not draw it.
CONVEX_SUFFIX, TRIANGLES_SUFFIX = "-convcolonly", "-colonly"
# Other programs take a collider for one more mesh, so it is invisible.
INVISIBLE = Material("collider", "collider")
PRISM_SIDES, TOP_WIDTH = 8, 0.75
CIRCLE = heading(np.arange(PRISM_SIDES) * -360 / PRISM_SIDES, 90.0) * (1, 0, 1)
# With no trunk, the prism reaches up to this point of the stems, a third of the way along.
STEM_POINT = 2
LOWEST_PRISM = 0.05  # as a fraction of the plant's height


class Collider(NamedTuple):
    mesh: Mesh
    convex: bool  # otherwise its triangles are the shape

    @property
    def suffix(self) -> str:
        return CONVEX_SUFFIX if self.convex else TRIANGLES_SUFFIX


def collider_of(asset: Asset, name: str) -> Collider:
    """Its solids and main panels; or for a plant, a prism round its trunk, stems, or all of it."""
    if asset.has_built_parts:
        shape = replace(merged(mesh_built_parts(asset, STYLES["clay"], MASS)), material=INVISIBLE)
        return Collider(Mesh(name, (shape,)), convex=False)
    if len(asset.shells.points):
        rings = _rings_round(asset.shells.points.reshape(-1, 3))
    elif len(asset.limbs.parent):
        centres, radii = _trunk_ends(asset)
        rings = centres[:, None] + CIRCLE * radii[:, None, None]
    else:
        rings = _rings_round(asset.blades.spine.reshape(-1, 3))
    return Collider(Mesh(name + CONVEX_SUFFIX, (_prism(rings),)), convex=True)


@lru_cache(maxsize=512)
def girth_of(asset: Asset) -> float:
    """The radius of the post that a walker goes round: a trunk, or a boulder. Else it is 0."""
    if not asset.blocks or asset.is_structure or asset.has_panels:
        return 0.0
    (shape,) = collider_of(asset, asset.name).mesh.surfaces
    return float(np.sort(length(shape.positions * (1, 0, 1)))[:PRISM_SIDES].mean())


def _rings_round(points: Floats) -> Floats:
    """Two level outlines: round the lowest third of the points, and narrower at their top."""
    top = points[:, 1].max()
    low = points[points[:, 1] <= max(top / 3, points[:, 1].min())] * (1, 0, 1)
    ring = low[(CIRCLE @ low.T).argmax(1)] + CIRCLE * top * LOWEST_PRISM
    return np.stack([ring, ring * TOP_WIDTH + (0, top, 0)])


def _trunk_ends(plant: Asset) -> tuple[Floats, Floats]:
    """The centres and radii of a circle round the foot, and of one round the top of the trunk."""
    limbs = plant.limbs
    is_standing = limbs.parent < 0
    ends = [0, -1] if limbs.has_trunk else [0, STEM_POINT]
    points = limbs.points[is_standing][:, ends]
    centres = points.mean(0)
    radii = (length((points - centres) * (1, 0, 1)) + limbs.radii[is_standing][:, ends]).max(0)
    centres[:, 1] = 0, max(points[:, 1, 1].max(), plant.height * LOWEST_PRISM)
    return centres, radii


def _prism(rings: Floats) -> Surface:
    """A closed prism between two level rings."""
    points = rings.reshape(-1, 3).astype(np.float32)
    ring, corner = np.divmod(grid_triangles(2, PRISM_SIDES + 1), PRISM_SIDES + 1)
    walls = ring * PRISM_SIDES + corner % PRISM_SIDES
    cap = np.array([(0, each, each + 1) for each in range(1, PRISM_SIDES - 1)])
    triangles = np.vstack([walls, cap[:, ::-1], cap + PRISM_SIDES])
    return Surface(INVISIBLE, triangles, points, smooth_normals(points, triangles), None)
