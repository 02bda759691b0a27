"""Props as meshes. TEXCOORD_1's U is how far each vertex wags, in metres."""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import cross, length
from seedscape.basics.colour import RAMP_MIDDLE, ramp
from seedscape.formats.scene import Material, Mesh, Surface, merged
from seedscape.growth.props.parts import Part, Prop
from seedscape.growth.props.solids import part_solid
from seedscape.media.models.geometry import faceted, smooth_normals

PROP = Material("prop", "solid")


def mesh_prop(name: str, prop: Prop) -> Mesh:
    extras = {} if prop.gait == "still" else {"gait": prop.gait, "roam": prop.roam}
    return Mesh(name, (merged([_part(part) for part in prop.parts]),), extras)


def _part(part: Part) -> Surface:
    points, faces, share = part_solid(part)
    # A little of the sky's light is painted in, as on the plants.
    rise = (points[:, 1] - points[:, 1].mean()) / (np.ptp(points[:, 1]) + 1e-6)
    colours = ramp(part.colour, RAMP_MIDDLE + rise * 0.2)
    motion = share * (part.wag, 0)
    surface = Surface(
        PROP, faces, points, smooth_normals(points, faces), colours, motion * 0, motion
    )
    if part.shape not in ("beam", "rock", "gable"):
        return surface
    has_area = length(cross(*(points[faces[:, 1:]] - points[faces[:, :1]]).swapaxes(0, 1))) > 1e-9
    return faceted(replace(surface, triangles=faces[has_area]))
