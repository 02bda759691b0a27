"""Small mesh tools. These feed no threshold, so they may use `@` and 32-bit floats.

Large (vertices, 3) arrays are made as transposes of (3, vertices): with each axis in one piece,
NumPy works on them several times as fast.
"""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import Floats, Integers, length, unit
from seedscape.basics.shapes import face_normals
from seedscape.formats.scene import Material, Surface, unwelded

BALL_FACES = (1280, 512, 320, 128, 80, 32, 20, 8)
FEWEST_BALL_FACES = BALL_FACES[-1]


def normalised(vectors: Floats) -> Floats:
    """(vertices, 3) unit vectors, in place. Column by column is twice as fast as broadcasting."""
    vectors[:, 1] += 1e-7  # A zero vector becomes up.
    scale = 1 / length(vectors)
    for axis in range(3):
        vectors[:, axis] *= scale
    return vectors


def repeated(triangles: Integers, vertices: int, count: int) -> Integers:
    """The triangles of `count` meshes of `vertices` each, laid end to end."""
    firsts = np.arange(0, count * vertices, vertices, dtype=np.int32)
    return (triangles.ravel() + firsts[:, None]).reshape(-1, 3)


def surface_of_parts(
    material: Material, faces: Integers, points: Floats, normals: Floats, colours: Floats
) -> Surface:
    """From (parts, vertices, 3) arrays, where all parts have the same faces; kept above ground."""
    parts, vertices, _ = points.shape
    # Copied with each axis in one piece, as this file's other large arrays are.
    points, normals = (
        each.transpose(2, 0, 1).astype(np.float32, order="C").reshape(3, -1).T
        for each in (points, normals)
    )
    points[:, 1] = np.maximum(points[:, 1], 0)
    triangles, uv = repeated(faces, vertices, parts), np.zeros((len(points), 2), np.float32)
    return Surface(material, triangles, points, normalised(normals), colours.reshape(-1, 3), uv)


def finest_ball(count: int, budget: int, most: int) -> int:
    """The most faces that `count` balls can each have; the fewest if none fits."""
    allowed = min(budget // count, most)
    return next((faces for faces in BALL_FACES if faces <= allowed), FEWEST_BALL_FACES)


def smooth_normals(points: Floats, triangles: Integers) -> Floats:
    """Each vertex's is the mean of its faces', weighted by their areas."""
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
    """(instances, vertices, 3): the vectors turned about Y by each angle, as a glTF node would."""
    sine, cosine = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    zero = np.zeros_like(sine)
    matrices = np.stack([cosine, zero, -sine, zero, zero + 1, zero, sine, zero, cosine], 1)
    return vectors @ matrices.reshape(-1, 3, 3).astype(vectors.dtype)
