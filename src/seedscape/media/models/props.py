"""Props as meshes. TEXCOORD_1's U is how far each vertex wags, in metres."""

from dataclasses import replace
from functools import cache

import numpy as np

from seedscape.basics.arrays import UP, Floats, Integers, cross, heading, length, unit
from seedscape.basics.chance import Stream
from seedscape.basics.colour import RAMP_MIDDLE, ramp
from seedscape.basics.curves import shares_along
from seedscape.formats.scene import Material, Mesh, Surface, merged
from seedscape.growth.props.parts import Part, Prop
from seedscape.media.models.geometry import ball, faceted, grid_triangles, smooth_normals

PROP = Material("prop")
# Balls smaller than this many metres have fewer faces.
SMALL_BALL = 0.09


def mesh_prop(name: str, prop: Prop) -> Mesh:
    extras = {} if prop.gait == "still" else {"gait": prop.gait, "roam": prop.roam}
    return Mesh(name, (merged([_part(part) for part in prop.parts]),), extras)


def _tube(sides: int, rings: Floats, radii: Floats) -> tuple[Floats, Integers]:
    """Along Y from -1 to 1."""
    circle = heading(45 - np.arange(sides) * 360 / sides, 90.0) * (1, 0, 1)
    points = circle * radii[:, None, None] + UP * rings[:, None, None]
    row, column = np.divmod(grid_triangles(len(rings), sides + 1), sides + 1)
    return points.reshape(-1, 3), row * sides + column % sides


@cache
def _shape(shape: str, fine: bool, seed: str) -> tuple[Floats, Integers]:
    """In a box from -1 to 1, lying along Y with its top toward Z."""
    ends = np.array([-1.0, -1, 1, 1])
    match shape:
        case "ball":
            return ball(80 if fine else 32)
        case "beam":
            return _tube(4, ends, np.array([0, 1, 1, 0]) * np.sqrt(2))
        case "rod":
            return _tube(
                9 if fine else 5, ends.repeat([1, 2, 2, 1]), np.array([0.0, 1, 1, 1, 1, 0])
            )
        case "hull":  # A closed shell whose upper half is pressed down into it, with raised ends.
            rings = shares_along(13) * 2 - 1
            points, faces = _tube(12, rings, np.sqrt(1 - rings * rings) ** 1.5)
            x, y, z = points.T
            return np.stack([x, y, np.where(z > 0.3, z * -0.55 + 0.1, z) + y**4 * 0.55], 1), faces
    points, faces = ball(80 if fine else 32)
    planes = unit(Stream(seed, "rock").swings(14, 3))
    return points / np.maximum((points @ planes.T).max(1) / 0.72, 1)[:, None] * 1.12, faces


def _part(part: Part) -> Surface:
    start, end = np.array(part.start), np.array(part.end)
    shape, faces = _shape(
        part.shape, part.wide > SMALL_BALL, part.colour if part.shape == "rock" else ""
    )
    along = unit(end - start)
    across = unit(cross(along, UP) + (1e-6, 0, 0))
    frame = (
        np.stack(
            [across * part.wide, along * length(end - start), cross(across, along) * part.tall]
        )
        / 2
    )
    share = shape[:, 1:2] / 2 + 0.5
    points = (shape * (1 + (part.taper - 1) * share * (1, 0, 1))) @ frame + (start + end) / 2
    # A little of the sky's light is painted in, as on the plants.
    rise = (points[:, 1] - points[:, 1].mean()) / (np.ptp(points[:, 1]) + 1e-6)
    colours = ramp(part.colour, RAMP_MIDDLE + rise * 0.2)
    motion = share * (part.wag, 0)
    surface = Surface(
        PROP, faces, points, smooth_normals(points, faces), colours, motion * 0, motion
    )
    if part.shape not in ("beam", "rock"):
        return surface
    has_area = length(cross(*(points[faces[:, 1:]] - points[faces[:, :1]]).swapaxes(0, 1))) > 1e-9
    return faceted(replace(surface, triangles=faces[has_area]))
