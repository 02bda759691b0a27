"""The shape of every rock: a convex polyhedron of random planes, with its edges rounded off.

Each point of a larger sphere is projected onto the polyhedron, so that many land on its very edges,
and is then moved back toward where it came from, which bevels those. A rock with strata is a stack
of flat ones. Each is made about a unit ball, and then stretched.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import (
    GOLDEN_ANGLE,
    Floats,
    blend,
    heading,
    midpoints,
    unit,
    vectors,
)
from seedscape.basics.chance import Stream
from seedscape.basics.noise import gradient_noise
from seedscape.growth.assets.shells import (
    BALL_HEIGHTS,
    BALL_RADII,
    COLUMNS,
    DEGREES,
    ROWS,
    Shells,
    shells_of,
)

PLANES, PROJECTIONS = 15, 4
SOURCE_RADIUS = 1.5
NEAREST_PLANE, PLANE_RANGE, PLANE_JITTER = 0.66, 0.3, 0.42
# The bevel's radius: of a river stone, and of a freshly sheared one.
ROUNDEST, SHARPEST = 0.62, 0.05
SLAB_SIDES, SLAB_LEAN, SLAB_BATTER = (
    7,
    0.36,
    0.22,
)  # Its sides lean by chance, and inward by the last.
# Shifts along the colour's ramp: from foot to top, from face to face, on worn edges, and in grain.
RISE_TONE, FACET_TONE, EDGE_TONE, GRAIN_TONE = 0.1, 0.08, 0.7, 0.09
MOSS_TONE = -0.17  # Moss is matt, and takes no highlight.
STONE_TONE = 0.09  # from each stone of a group to the next
# Moss lies where the normal's upward part, with noise, passes a bound that falls with its amount.
MOSS_BOUNDS, MOSS_RAGGEDNESS, MOSS_FREQUENCY = (1.35, -0.2), 1.0, 1.9

_SPHERE = heading(-DEGREES, 90.0) * BALL_RADII[:, None, None]
_SPHERE[..., 1] = BALL_HEIGHTS[:, None]


class Stone(NamedTuple):
    paint: int
    sheared: float  # from round at 0 to sharp at 1
    moss_paint: int = 0
    moss: float = 0.0


def lump_planes(count: int, chance: Stream) -> Floats:
    """(count, PLANES, 3) normals, spread over the sphere on a jittered Fibonacci spiral."""
    turns = np.arange(PLANES) * GOLDEN_ANGLE + chance.uniform(count, 1) * 360
    rise = 1 - 2 * midpoints(PLANES)
    even = heading(turns, 90.0) * np.sqrt(1 - rise * rise)[:, None] + vectors(0.0, rise, 0.0)
    return unit(even + chance.signed(count, PLANES, 3) * PLANE_JITTER)


def slab_planes(count: int, chance: Stream) -> Floats:
    """The same for slabs: nearly upright sides, a top and a bottom."""
    turns = (np.arange(SLAB_SIDES) + chance.signed(count, SLAB_SIDES) * 0.4) * (360 / SLAB_SIDES)
    sides = heading(turns, 90.0) + chance.signed(count, SLAB_SIDES, 3) * SLAB_LEAN
    sides[..., 1] += SLAB_BATTER
    ends = chance.signed(count, 2, 3) * SLAB_LEAN / 2 + ((0, 1, 0), (0, -1, 0))
    return unit(np.concatenate([sides, ends], 1))


def rock_shells(
    planes: Floats, centres: Floats, half_sizes: Floats, stone: Stone, chance: Stream
) -> Shells:
    """One for each set of planes, about its centre and of about its (x, y, z) half sizes."""
    count, sides, _ = planes.shape
    distances = NEAREST_PLANE + PLANE_RANGE * chance.uniform(count, sides)
    source = _SPHERE.reshape(1, -1, 3) * SOURCE_RADIUS
    on_faces, facet = _projected(source, planes, distances)
    outward = unit(source - on_faces)
    bevel = blend(ROUNDEST, SHARPEST, stone.sheared)
    points = on_faces * (1 - bevel * 0.7) + outward * bevel * 0.7

    x, y, z = np.moveaxis(points + centres[:, None], -1, 0) * MOSS_FREQUENCY
    noise = gradient_noise(chance.state, x + y * 0.6, z - y * 0.6)
    own_plane = planes.reshape(-1, 3).take(facet, 0)
    off_face = np.minimum(1 - (outward * own_plane).sum(-1), 0.2)
    facet_tone = chance.signed(count * sides).take(facet) * FACET_TONE
    tone = points[..., 1] * RISE_TONE + noise * GRAIN_TONE + chance.signed(count, 1) * STONE_TONE
    tone += (facet_tone + off_face * EDGE_TONE) * stone.sheared
    is_moss = outward[..., 1] + noise * MOSS_RAGGEDNESS > blend(*MOSS_BOUNDS, stone.moss)
    paint = np.where(is_moss & (stone.moss > 0), stone.moss_paint, stone.paint)

    tone += (paint != stone.paint) * MOSS_TONE
    shape = count, ROWS, COLUMNS
    placed = (points * half_sizes[:, None] + centres[:, None]).reshape(*shape, 3)
    return shells_of(placed, paint.reshape(shape), tone.reshape(shape))


def _projected(source: Floats, planes: Floats, distances: Floats) -> tuple[Floats, np.ndarray]:
    """Each point goes onto the plane that it is furthest beyond, a few times over.

    Also gives the flat index of the first such plane.
    """
    count, sides, _ = planes.shape
    # Points come last, since NumPy is slow along short axes.
    normals = planes.astype(np.float32).transpose(2, 0, 1)[..., None]
    limits = distances.astype(np.float32)[..., None]
    points = np.repeat(source.astype(np.float32).transpose(2, 0, 1), count, 1)
    firsts, flat_normals, facets = np.arange(count)[:, None] * sides, normals.reshape(3, -1), []
    for _ in range(PROJECTIONS):
        x, y, z = points[:, :, None]
        beyond = x * normals[0] + y * normals[1] + z * normals[2] - limits
        furthest, overshoot = beyond.argmax(1), np.maximum(beyond.max(1), 0)
        facets.append(furthest + firsts)
        points -= flat_normals.take(facets[-1], 1) * overshoot
    return points.transpose(1, 2, 0).astype(np.float64), facets[0]
