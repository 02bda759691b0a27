"""The shape of every rock: a sphere clipped by random planes, as frost breaks stone."""

import numpy as np

from seedscape.basics.arrays import Floats, dot
from seedscape.growth.assets.parts import Boulder

# A clipped sphere is enlarged by this much, to make up for what it lost.
ROCK_SWELL = 1.12
# From a boulder's middle to its faces, in radii. Less makes it more angular.
BOULDER_FACE_DISTANCE = 0.8


def fractured(sphere: Floats, planes: Floats, face_distance: float) -> Floats:
    """A unit sphere's points, drawn in to planes with these normals, `face_distance` out."""
    overshoot = dot(sphere[:, None], planes).max(1) / face_distance
    return sphere / np.maximum(overshoot, 1)[:, None] * ROCK_SWELL


def boulder_points(boulder: Boulder, sphere: Floats, planes: Floats) -> Floats:
    """The same at a boulder's size, cut off at the ground."""
    size = boulder.radius, boulder.height, boulder.radius
    points = fractured(sphere, planes, BOULDER_FACE_DISTANCE) * size
    points[:, 1] = np.maximum(points[:, 1], 0)
    return points
