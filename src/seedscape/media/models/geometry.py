"""Small mesh tools. These feed no threshold, so they may use `@` and 32-bit floats."""

from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np

from seedscape.basics.arrays import GOLDEN_SHARE, Floats, Integers, cross, dot, length, unit
from seedscape.formats.scene import Surface, unwelded

BALL_FACES = (1280, 512, 320, 128, 80, 32, 20, 8)


def normalised(vectors: Floats) -> Floats:
    """(vertices, 3) unit vectors, in place. Column by column is twice as fast as broadcasting."""
    vectors[:, 1] += 1e-7  # A zero vector becomes up.
    scale = 1 / length(vectors)
    for axis in range(3):
        vectors[:, axis] *= scale
    return vectors


def repeated(triangles: Integers, vertices: int, copies: int) -> Integers:
    """The triangles of `copies` meshes of `vertices` each, laid end to end."""
    firsts = np.arange(0, copies * vertices, vertices, dtype=np.int32)
    return (triangles.ravel() + firsts[:, None]).reshape(-1, 3)


@cache
def grid_triangles(rows: int, columns: int) -> Integers:
    """Anticlockwise when columns run right and rows run up."""
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    quad = np.array([0, 1, columns + 1, 0, columns + 1, columns])
    return (corner + quad).reshape(-1, 3).astype(np.int32)


@cache
def ball(faces: int) -> tuple[Floats, Integers]:
    """A unit sphere of one of BALL_FACES faces."""
    if faces > 20:
        points, triangles = ball(faces // 4)
        edges = np.sort(np.stack([triangles, np.roll(triangles, -1, 1)], -1), -1).reshape(-1, 2)
        edges, middle = np.unique(edges, axis=0, return_inverse=True)
        six = np.hstack([triangles, middle.reshape(-1, 3) + len(points)])
        split = six[:, [0, 3, 5, 1, 4, 3, 2, 5, 4, 3, 4, 5]].reshape(-1, 3)
        return np.vstack([points, unit(points[edges].sum(1))]), split.astype(np.int32)
    if faces == 8:
        points = np.vstack([np.eye(3), -np.eye(3)])
    else:
        corners = [(0, one, other * GOLDEN_SHARE) for one, other in product((-1, 1), repeat=2)]
        points = unit(np.vstack([np.roll(corners, shift, 1) for shift in range(3)]))
    # A regular solid's faces are its smallest triangles.
    triples = np.array(list(combinations(range(len(points)), 3)), np.int32)
    perimeter = length(points[triples] - points[np.roll(triples, 1, 1)]).sum(1)
    triangles = triples[perimeter < perimeter.min() + 1e-6]
    inward = dot(face_normals(points, triangles), points[triangles[:, 0]]) < 0
    triangles[inward] = triangles[inward, ::-1]
    return points, triangles


def finest_ball(count: int, budget: int, most: int = 320) -> int:
    """The most faces that `count` balls can each have; the fewest if none fits."""
    return next((faces for faces in BALL_FACES if faces <= min(budget // count, most)), 8)


def face_normals(points: Floats, triangles: Integers) -> Floats:
    """Not normalised: their length is twice the face's area."""
    first, second, third = (points.take(triangles[:, corner], 0) for corner in range(3))
    return cross(second - first, third - first)


def smooth_normals(points: Floats, triangles: Integers) -> Floats:
    faces = np.repeat(face_normals(points, triangles), 3, 0)
    sums = [np.bincount(triangles.ravel(), faces[:, axis], len(points)) for axis in range(3)]
    return normalised(unit(np.stack(sums, 1)).astype(np.float32))


def faceted(surface: Surface) -> Surface:
    """Flat normals, and one colour to a face."""
    normals = unit(face_normals(surface.positions.astype(np.float64), surface.triangles))
    surface = unwelded(surface)
    assert surface.colours is not None
    channels = surface.colours.shape[1]
    colours = surface.colours.reshape(-1, 3, channels).mean(1).repeat(3, 0)
    return replace(
        surface, normals=normalised(normals.astype(np.float32)).repeat(3, 0), colours=colours
    )


def turned(vectors: Floats, degrees: Floats) -> Floats:
    """(copies, vertices, 3): the vectors turned about Y by each angle, as a glTF node would."""
    sine, cosine = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    zero = np.zeros_like(sine)
    matrices = np.stack([cosine, zero, -sine, zero, zero + 1, zero, sine, zero, cosine], 1)
    return vectors @ matrices.reshape(-1, 3, 3).astype(vectors.dtype)
