"""The template of a limb's mesh: a generalised cylinder, swept along a cubic Hermite spline.

A limb has LIMB_POINTS control points, each with two axes across it, as long as its radius. Every
vertex of its tube is a fixed weighted sum of those. A template holds the weights, so one matrix
product meshes any number of limbs. The last ring of a tube closes to a point.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.curves import fractions_along
from seedscape.basics.shapes import grid_triangles
from seedscape.growth.assets.parts import LIMB_POINTS
from seedscape.growth.assets.trunks import ROOTS, root_lobes, root_swell

# Row i weights the control points to give the tangent at point i, by central differences.
TANGENT_WEIGHTS = np.asarray(np.gradient(np.eye(LIMB_POINTS, dtype=np.float32), axis=0))
TIP_GIRTH = 1e-3  # not 0, which would leave the tip with no normal
# A limb of this many rings or more keeps its girth this far along, since a flower may sit there.
BLUNT_RINGS, BLUNT_UNTIL = 4, 0.97
# Where a trunk's lowest rings lie, in radii above the ground. They shape its flare.
FLARE_RINGS = np.array([0, 0.4, 1.0, 1.9])
MOST_FLARE_STOUTNESS = 0.2  # on a stouter trunk, those rings would use up most of its length
DOME_HEIGHT = 0.45  # of a trunk's top, in radii
BARK_TILES_ROUND_TRUNK = 2


class Tube(NamedTuple):
    # (vertices, 3 * LIMB_POINTS): on the control points, the first axes and the second axes
    weights: Floats
    u: Floats  # the texture coordinate that runs round it
    triangles: Integers


def tube_triangles(sides: int, rings: int) -> int:
    """Two to each quad, but one where a quad meets the tip."""
    return sides * (2 * rings - 3)


@lru_cache(maxsize=64)
def limb_tube(sides: int, rings: int) -> Tube:
    return _swept(_limb_rings(rings), np.ones((rings, sides + 1)), bark_tiles=1)


@lru_cache(maxsize=64)
def width_weights(sides: int, rings: int) -> Floats:
    """Weights on a limb's radii that give its tube's mean width, along it and from all round."""
    along = _limb_rings(rings)
    radii = _spline_weights(along)
    radii[-1] = 0
    mean_radius = (np.diff(along)[:, None] * (radii[:-1] + radii[1:]) / 2).sum(0)
    return mean_radius * polygon_width(sides)


def polygon_width(sides: int) -> float:
    """The mean width of a regular polygon of radius 1: its perimeter over pi (Cauchy's formula)."""
    return 2 * sides * math.sin(math.pi / sides) / math.pi


def _limb_rings(rings: int) -> Floats:
    if rings >= BLUNT_RINGS:
        return np.append(fractions_along(rings - 1) * BLUNT_UNTIL, 1)
    return fractions_along(rings)


@lru_cache(maxsize=256)
def trunk_tube(sides: int, rings: int, flare: float, stoutness: float) -> Tube:
    """With roots and a domed top. `stoutness` is the trunk's radius over its length."""
    foot = FLARE_RINGS[: (rings - 1) // 2] * min(stoutness, MOST_FLARE_STOUTNESS)
    shaft = foot[-1] + (1 - foot[-1]) * fractions_along(rings - len(foot))[1:]
    along = np.concatenate([foot, shaft, [1 + stoutness * DOME_HEIGHT]])
    lobes = root_lobes(fractions_along(sides + 1) * 360, lobed=sides >= 2 * ROOTS)
    girth = 1 + root_swell(flare, along / stoutness)[:, None] * lobes
    return _swept(along, girth, BARK_TILES_ROUND_TRUNK)


def _swept(along: Floats, girth: Floats, bark_tiles: int) -> Tube:
    """A ring at each fraction `along` the limb. `girth` scales each vertex's radius.

    It is (rings, sides + 1), since each ring repeats its first vertex at the texture's seam.
    """
    rings, sides = len(along), girth.shape[1] - 1
    girth[-1] = TIP_GIRTH
    around = fractions_along(sides + 1)
    angle = around[:, None] * 2 * np.pi
    centre = _spline_weights(along)[:, None].repeat(sides + 1, 1)
    radial = _spline_weights(np.minimum(along, 1))[:, None] * girth[..., None]
    weights = np.dstack([centre, radial * np.cos(angle), radial * np.sin(angle)])
    quads = grid_triangles(rings, sides + 1)
    # At the tip, the second triangle of each quad has no area.
    triangles = np.vstack([quads[: -2 * sides], quads[-2 * sides :: 2]])
    u = np.tile(around, rings) * bark_tiles
    return Tube(
        weights.reshape(-1, 3 * LIMB_POINTS).astype(np.float32), u.astype(np.float32), triangles
    )


def _spline_weights(along: Floats) -> Floats:
    """(rings, LIMB_POINTS) weights of a Catmull-Rom spline, which runs on straight past its end."""
    points, tangents = np.eye(LIMB_POINTS), TANGENT_WEIGHTS
    place = np.minimum(along, 1) * (LIMB_POINTS - 1)
    span = np.minimum(place.astype(int), LIMB_POINTS - 2)
    t = (place - span)[:, None]
    ease = t * t * (3 - 2 * t)
    bend = t * (1 - t) * ((1 - t) * tangents[span] - t * tangents[span + 1])
    overrun = np.maximum(along - 1, 0)[:, None] * (LIMB_POINTS - 1) * tangents[-1]
    return points[span] * (1 - ease) + points[span + 1] * ease + bend + overrun
