"""A solid as triangles, for every medium: a unit shape, tapered and stretched between its ends."""

from functools import cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import UP, Floats, Integers, cross, dot, heading, length, unit
from seedscape.basics.curves import fractions_along
from seedscape.basics.shapes import ball, grid_triangles
from seedscape.growth.assets.solids import Shape, Solid

FINE_WIDTH = 0.09  # metres; a solid no wider than this is coarse
FINE_BALL_FACES, COARSE_BALL_FACES = 80, 32
FINE_ROD_SIDES, COARSE_ROD_SIDES = 9, 5
HULL_RINGS, HULL_SIDES = 13, 12
# In a hull of height 2: the height of its gunwale, how deep its deck is hollowed, and its sheer,
# which is the rise of bow and stern.
GUNWALE, HOLLOW, HOLLOW_LIFT, SHEER = 0.3, 0.55, 0.1, 0.55


class SolidMesh(NamedTuple):
    points: Floats
    faces: Integers
    along: Floats  # (points, 1): 0 at the solid's start, 1 at its end


def tessellate(solid: Solid) -> SolidMesh:
    start, end = np.array(solid.start), np.array(solid.end)
    points, faces = _unit_shape(solid.shape, solid.wide > FINE_WIDTH)
    axis = unit(end - start)
    across = unit(cross(axis, UP) + (1e-6, 0, 0))  # An upright solid is as wide along X.
    sides = [across * solid.wide, axis * length(end - start), cross(across, axis) * solid.tall]
    half_axes = np.stack(sides) / 2
    along = points[:, 1:2] / 2 + 0.5
    tapered = points * (1 + (solid.taper - 1) * along * (1, 0, 1))
    return SolidMesh(dot(tapered[:, None], half_axes.T) + (start + end) / 2, faces, along)


@cache
def _unit_shape(shape: Shape, is_fine: bool) -> tuple[Floats, Integers]:
    """In a box from -1 to 1, lying along Y with its top toward Z."""
    match shape:
        case "ball":
            return ball(FINE_BALL_FACES if is_fine else COARSE_BALL_FACES)
        case "beam":
            return _lathe(4, np.array([-1.0, -1, 1, 1]), np.array([0, 1, 1, 0]) * np.sqrt(2))
        case "gable":  # A beam whose upper edges are drawn together.
            points, faces = _unit_shape("beam", is_fine)
            return points * np.where(points[:, 2:] > 0, (0, 1, 1), 1), faces
        case "rod":  # Each rim is there twice, so that its edge is shaded sharp.
            rings, radii = np.array([-1.0, -1, -1, 1, 1, 1]), np.array([0.0, 1, 1, 1, 1, 0])
            return _lathe(FINE_ROD_SIDES if is_fine else COARSE_ROD_SIDES, rings, radii)
        case "hull":
            return _hull()


def _hull() -> tuple[Floats, Integers]:
    """A closed spindle whose upper half is pressed down into it."""
    rings = fractions_along(HULL_RINGS) * 2 - 1
    ellipse = np.sqrt(1 - rings * rings)
    points, faces = _lathe(HULL_SIDES, rings, ellipse * np.sqrt(ellipse))
    x, y, z = points.T
    hollowed = np.where(z > GUNWALE, z * -HOLLOW + HOLLOW_LIFT, z)
    return np.stack([x, y, hollowed + y * y * y * y * SHEER], 1), faces


def _lathe(sides: int, rings: Floats, radii: Floats) -> tuple[Floats, Integers]:
    """A surface of revolution about Y, with these radii at these heights."""
    circle = heading(45 - np.arange(sides) * 360 / sides, 90.0) * (1, 0, 1)
    points = circle * radii[:, None, None] + UP * rings[:, None, None]
    row, column = np.divmod(grid_triangles(len(rings), sides + 1), sides + 1)
    return points.reshape(-1, 3), row * sides + column % sides
