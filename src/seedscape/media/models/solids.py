"""An asset's solids (the balls, rods and beams of animals and buildings) as one surface.

TEXCOORD_1's U is how far each vertex wags, in metres, for a shader that animates it.
"""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import length
from seedscape.basics.colour import RAMP_MIDDLE, ramp
from seedscape.basics.shapes import face_normals
from seedscape.formats.scene import Material, Surface, merged_by_material
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.solids import Solid
from seedscape.growth.assets.tessellation import SolidMesh
from seedscape.media.models.geometry import faceted, smooth_normals
from seedscape.media.models.snow import with_snow

MATERIAL = Material("prop", "solid")
WINDOW = Material("window", "window")
FLAT_SHADED_SHAPES = ("beam", "gable")
# Painted in, as on plants: how much further up its colour's ramp a solid's top is than its bottom.
SKY_LIGHT = 0.2


def mesh_solids(asset: Asset) -> tuple[Surface, ...]:
    surfaces = merged_by_material(list(map(_surface, asset.solids, asset.solid_meshes)))
    return tuple(with_snow(surface, asset.snow, asset.height) for surface in surfaces)


def _surface(solid: Solid, mesh: SolidMesh) -> Surface:
    points, faces, along = mesh
    rise = (points[:, 1] - points[:, 1].mean()) / (np.ptp(points[:, 1]) + 1e-6)
    surface = Surface(
        WINDOW if solid.role == "window" else MATERIAL,
        faces,
        points,
        smooth_normals(points, faces),
        colours=ramp(solid.colour, RAMP_MIDDLE + rise * SKY_LIGHT),
        uv=np.zeros((len(points), 2)),
        motion=along * (solid.wag, 0),
    )
    if solid.shape not in FLAT_SHADED_SHAPES:
        return surface
    has_area = length(face_normals(points, faces)) > 1e-9
    return faceted(replace(surface, triangles=faces[has_area]))
