"""The shapes in which bedrock stands out of a site's slopes. Lengths are in a shape's radius."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.spatial import ConvexHull, HalfspaceIntersection

from seedscape.basics.arrays import UP, Floats, blend, dot, heading, smoothstep, unit
from seedscape.basics.chance import Stream
from seedscape.basics.shapes import face_normals
from seedscape.formats.scene import Material, Mesh, Surface

MATERIAL = Material("buttress", "buttress")
SIDE_DISTANCES, OBLONG = (0.62, 0.95), (1.15, 1, 0.87)
# The planes that knock its corners off: degrees from upright, and how far in each one cuts.
CHIP_TILTS, CHIP_DEPTHS = (35, 75), (0.1, 0.34)
FOOT_BRIGHTNESS = 0.3  # Less of the sky reaches its foot.
ROUNDING = 0.22  # of its normals, so that no face is one flat colour


class Bedrock(NamedTuple):
    name: str
    depth: float  # from its top to its foot
    reach: float  # of its foot
    batter: tuple[float, float]  # degrees by which its sides lean in
    top_tilt: float  # degrees, at most
    proud: float  # how far its top stands above the slope
    shapes: int
    most: int  # on a site
    sides: int = 5
    chips: int = 6
    sunk: float = 0.3  # into the slope
    brightness: float = 1.0
    girth: float = 0.0  # the radius that a walker goes round, where it stands on ground to walk on


BUTTRESSES = Bedrock(
    "buttresses",
    depth=4.6,
    reach=1.1,
    batter=(-7, 7),
    top_tilt=26,
    proud=0.4,
    shapes=4,
    most=3000,
    sunk=0.15,
)
CRAGS = Bedrock(
    "crags",
    depth=3,
    reach=1.3,
    batter=(10, 24),
    top_tilt=48,
    proud=0.5,
    shapes=3,
    most=900,
    sides=6,
    brightness=0.82,
    girth=0.7,
)
# A desert's crags are sheer, and end at a level bed.
BLUFFS = CRAGS._replace(batter=(5, 16), top_tilt=9, proud=0.34, chips=5, brightness=0.95)
OUTCROPS = Bedrock(
    "outcrops",
    depth=1.6,
    reach=1.15,
    batter=(5, 25),
    top_tilt=22,
    proud=0.36,
    shapes=2,
    most=900,
    brightness=0.85,
    girth=0.8,
)
SCREE = Bedrock(
    "scree",
    depth=1.5,
    reach=1.1,
    batter=(0, 30),
    top_tilt=40,
    proud=0.6,
    shapes=1,
    most=2200,
    sides=4,
    chips=2,
)


@cache
def mesh_bedrock(kind: Bedrock, index: int) -> Mesh:
    """A block that has been cleft along a few slanting planes."""
    chance = Stream(index, kind.name)
    planes = _block(kind, chance)
    planes = np.vstack([planes, _chips(kind, chance, _corners(kind, planes))])
    corners = _corners(kind, planes) * OBLONG
    hull = ConvexHull(corners)
    outward, triangles = hull.equations[:, :3], hull.simplices
    is_inward = dot(face_normals(corners, triangles), outward) < 0
    triangles[is_inward] = triangles[is_inward, ::-1]
    is_seen = outward[:, 1] > -0.99
    points = corners[triangles[is_seen]].reshape(-1, 3)
    rounded = unit(points + UP * kind.depth / 3)
    normals = unit(blend(outward[is_seen].repeat(3, 0), rounded, ROUNDING))
    light = blend(1, FOOT_BRIGHTNESS, smoothstep(0, kind.depth, -points[:, 1:2])) * kind.brightness
    faces = np.arange(len(points), dtype=np.int32).reshape(-1, 3)
    surface = Surface(MATERIAL, faces, points, normals, light.repeat(3, 1))
    return Mesh(f"{kind.name}-{index}", (surface,), {"girth": kind.girth})


def _block(kind: Bedrock, chance: Stream) -> Floats:
    """Its sides, top and foot, each as a normal and the plane's offset."""
    turns = (np.arange(kind.sides) + chance.signed(kind.sides) * 0.22) * 360 / kind.sides
    sides = heading(turns, 90 - blend(*kind.batter, chance.uniform(kind.sides)))
    # Each is at its distance a third of the way down.
    distances = blend(*SIDE_DISTANCES, chance.uniform(kind.sides)) - sides[:, 1] * kind.depth / 3
    top = heading(chance.between(0, 360), kind.top_tilt * chance.between(0.3, 1))
    return np.column_stack([np.vstack([sides, top, -UP]), -np.append(distances, (0, kind.depth))])


def _chips(kind: Bedrock, chance: Stream, corners: Floats) -> Floats:
    turns = (np.arange(kind.chips) + chance.signed(kind.chips) * 0.5) * 360 / kind.chips
    normals = heading(turns, blend(*CHIP_TILTS, chance.uniform(kind.chips)))
    depths = blend(*CHIP_DEPTHS, chance.uniform(kind.chips))
    return np.column_stack([normals, depths - dot(corners[:, None], normals).max(0)])


def _corners(kind: Bedrock, planes: Floats) -> Floats:
    return np.asarray(HalfspaceIntersection(planes, -UP * kind.depth / 2).intersections)
