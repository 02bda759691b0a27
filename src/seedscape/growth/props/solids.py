"""A prop's parts as triangles, for every medium."""

from functools import cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import UP, Floats, Integers, cross, dot, heading, length, unit
from seedscape.basics.chance import Stream
from seedscape.basics.curves import shares_along
from seedscape.basics.shapes import ball, grid_triangles
from seedscape.growth.props.parts import Part

# Balls smaller than this many metres have fewer faces.
SMALL_BALL = 0.09


class Solid(NamedTuple):
    points: Floats
    faces: Integers
    along: Floats  # (points, 1): 0 at the part's start, 1 at its end


def part_solid(part: Part) -> Solid:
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
    tapered = shape * (1 + (part.taper - 1) * share * (1, 0, 1))
    return Solid(dot(tapered[:, None], frame.T) + (start + end) / 2, faces, share)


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
        case "gable":  # A beam whose upper edges are drawn together.
            points, faces = _shape("beam", fine, seed)
            return points * np.where(points[:, 2:] > 0, (0, 1, 1), 1), faces
        case "rod":
            return _tube(
                9 if fine else 5, ends.repeat([1, 2, 2, 1]), np.array([0.0, 1, 1, 1, 1, 0])
            )
        case "hull":  # A closed shell whose upper half is pressed down into it, with raised ends.
            rings = shares_along(13) * 2 - 1
            points, faces = _tube(12, rings, (beam := np.sqrt(1 - rings * rings)) * np.sqrt(beam))
            x, y, z = points.T
            return np.stack(
                [x, y, np.where(z > 0.3, z * -0.55 + 0.1, z) + y * y * y * y * 0.55], 1
            ), faces
    points, faces = ball(80 if fine else 32)
    planes = unit(Stream(seed, "rock").swings(14, 3))
    return points / np.maximum(dot(points[:, None], planes).max(1) / 0.72, 1)[:, None] * 1.12, faces
