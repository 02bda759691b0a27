"""Grids and spheres as triangles."""

from functools import cache
from itertools import combinations, product

import numpy as np

from seedscape.basics.arrays import GOLDEN_FRACTION, Floats, Integers, cross, dot, length, unit


@cache
def grid_triangles(rows: int, columns: int) -> Integers:
    """Anticlockwise when columns run right and rows run up."""
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    quad = np.array([0, 1, columns + 1, 0, columns + 1, columns])
    return (corner + quad).reshape(-1, 3).astype(np.int32)


@cache
def ball(faces: int) -> tuple[Floats, Integers]:
    """A unit sphere: an octahedron (8 faces) or an icosphere (20 times a power of four)."""
    if faces > 20:
        points, triangles = ball(faces // 4)
        # Each triangle splits into four at the middles of its edges.
        edges = np.sort(np.stack([triangles, np.roll(triangles, -1, 1)], -1), -1).reshape(-1, 2)
        edges, middle = np.unique(edges, axis=0, return_inverse=True)
        six = np.hstack([triangles, middle.reshape(-1, 3) + len(points)])
        split = six[:, [0, 3, 5, 1, 4, 3, 2, 5, 4, 3, 4, 5]].reshape(-1, 3)
        return np.vstack([points, unit(points[edges].sum(1))]), split.astype(np.int32)
    if faces == 8:
        points = np.vstack([np.eye(3), -np.eye(3)])
    else:
        corners = [(0, one, other * GOLDEN_FRACTION) for one, other in product((-1, 1), repeat=2)]
        points = unit(np.vstack([np.roll(corners, shift, 1) for shift in range(3)]))
    # A regular solid's faces are its smallest triangles.
    triples = np.array(list(combinations(range(len(points)), 3)), np.int32)
    perimeter = length(points[triples] - points[np.roll(triples, 1, 1)]).sum(1)
    triangles = triples[perimeter < perimeter.min() + 1e-6]
    inward = dot(face_normals(points, triangles), points[triangles[:, 0]]) < 0
    triangles[inward] = triangles[inward, ::-1]
    return points, triangles


def face_normals(points: Floats, triangles: Integers) -> Floats:
    """Not normalised: their length is twice the face's area."""
    first, second, third = (points.take(triangles[:, corner], 0) for corner in range(3))
    return cross(second - first, third - first)
