"""Convex blocks of rock, each the space behind a few planes, as flat faces that know their edges.

A plane is a row of four: its outward normal, and its offset.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial import HalfspaceIntersection

from seedscape.basics.arrays import Floats, cross, dot, length, perpendiculars, unit

TOUCHING = 1e-6
NO_EDGE = 1.0  # the distance that stands for an edge which a triangle does not have


class Block(NamedTuple):
    planes: Floats
    inside: Floats  # any point within it

    @property
    def corners(self) -> Floats:
        return np.asarray(HalfspaceIntersection(self.planes, self.inside).intersections)

    def cut(self, planes: Floats) -> "Block":
        return self._replace(planes=np.vstack([self.planes, planes]))

    def chipped(self, normals: Floats, depths: Floats) -> "Block":
        """Its outermost corner is cut off in each of these directions, so far in."""
        reaches = dot(self.corners[:, None], normals).max(0)
        depths = np.minimum(depths, (reaches - dot(self.inside, normals)) / 2)
        return self.cut(np.column_stack([normals, depths - reaches]))

    def clearances(self, points: Floats) -> Floats:
        """(points, planes): how far each lies in front of each."""
        return dot(points[:, None], self.planes[:, :3]) + self.planes[:, 3]


class Faces(NamedTuple):
    """Each array has three rows to a triangle."""

    points: Floats
    normals: Floats
    to_edges: Floats  # two distances, to those sides of its triangle that are edges of the block


def faces_of(block: Block, others: Sequence[Block] = ()) -> Faces:
    """But none that lies within one of the `others`, nor the foot of a block that is alone."""
    corners, faces = block.corners, []
    for plane, is_on in zip(block.planes, block.clearances(corners).T > -TOUCHING, strict=True):
        rim = corners[is_on]
        is_hidden = any((other.clearances(rim) < TOUCHING).all() for other in others)
        is_foot = plane[1] < TOUCHING - 1 and not others
        if len(rim) >= 3 and not is_hidden and not is_foot:
            faces.append(_face(rim, plane[:3]))
    return Faces(*map(np.vstack, zip(*faces, strict=True)))


def _face(rim: Floats, normal: Floats) -> Faces:
    """A fan of triangles, of which none has more than two sides on the rim unless it is alone."""
    across = perpendiculars(normal[None])[0][0]
    offsets = rim - rim.mean(0)
    rim = rim[np.argsort(np.arctan2(dot(offsets, cross(normal, across)), dot(offsets, across)))]
    sides: Floats = np.roll(rim, -1, 0) - rim
    # The fan spreads from the start of the longest side.
    first = int(length(sides).argmax())
    rim, sides = np.roll(rim, -first, 0), unit(np.roll(sides, -first, 0))
    second = np.arange(1, len(rim) - 1)
    points = rim[np.stack([second * 0, second, second + 1], 1)]
    to_far = length(cross(points - rim[second, None], sides[second, None]))
    to_near = np.full(to_far.shape, NO_EDGE)
    for end in (-1, 0):
        to_near[end] = length(cross(points[end] - rim[0], sides[end]))
    to_edges = np.stack([to_far, to_near], -1).reshape(-1, 2)
    return Faces(points.reshape(-1, 3), np.tile(normal, (len(to_edges), 1)), to_edges)
