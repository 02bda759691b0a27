"""An asset's solids (the balls, rods and beams of animals and buildings) as one surface.

TEXCOORD_1's U is how far each vertex wags, in metres, for a shader that animates it.
"""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import length, runs
from seedscape.basics.colour import RAMP_MIDDLE
from seedscape.basics.shapes import face_normals
from seedscape.formats.scene import Material, Surface, merged_by_material
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.solids import Solid
from seedscape.growth.assets.tessellation import SolidMesh
from seedscape.media.models.geometry import faceted, smooth_normals
from seedscape.media.models.shades import shade
from seedscape.media.models.snow import with_snow

MATERIAL = Material("prop", "solid")
WINDOW = Material("window", "window")
FLAT_SHADED_SHAPES = ("beam", "gable")
# Painted in, as on plants: how much further up its colour's ramp a solid's top is than its bottom.
SKY_LIGHT = 0.2


def mesh_solids(asset: Asset) -> tuple[Surface, ...]:
    # Those that are shaded alike are meshed in the same calls.
    alike: dict[tuple[bool, bool], list[tuple[Solid, SolidMesh]]] = {}
    for solid, mesh in zip(asset.solids, asset.solid_meshes, strict=True):
        kind = solid.role == "window", solid.shape in FLAT_SHADED_SHAPES
        alike.setdefault(kind, []).append((solid, mesh))
    surfaces = merged_by_material([_surface(own, *kind) for kind, own in alike.items()])
    return tuple(with_snow(surface, asset.snow, asset.height) for surface in surfaces)


def _surface(own: list[tuple[Solid, SolidMesh]], is_window: bool, is_flat: bool) -> Surface:
    counts = np.array([len(mesh.points) for _, mesh in own])
    firsts, solid = counts.cumsum() - counts, runs(counts)[0]
    points = np.vstack([mesh.points for _, mesh in own])
    faces = np.vstack([mesh.faces + first for (_, mesh), first in zip(own, firsts, strict=True)])
    y = points[:, 1]
    spans = np.maximum.reduceat(y, firsts) - np.minimum.reduceat(y, firsts)
    rise = (y - (np.add.reduceat(y, firsts) / counts)[solid]) / (spans[solid] + 1e-6)
    paints, paint = np.unique([each.colour for each, _ in own], return_inverse=True)
    surface = Surface(
        WINDOW if is_window else MATERIAL,
        faces,
        points,
        smooth_normals(points, faces),
        colours=shade(tuple(paints.tolist()), paint[solid], None, RAMP_MIDDLE + rise * SKY_LIGHT),
        uv=np.zeros((len(points), 2)),
        motion=np.vstack([mesh.along * (each.wag, 0) for each, mesh in own]),
    )
    if not is_flat:
        return surface
    has_area = length(face_normals(points, faces)) > 1e-9
    return faceted(replace(surface, triangles=faces[has_area]))
