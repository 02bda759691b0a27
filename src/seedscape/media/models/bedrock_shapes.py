"""The shapes in which bedrock stands out of a site's slopes. Lengths are in a shape's radius."""

from functools import cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import UP, heading, unit
from seedscape.basics.chance import Stream
from seedscape.basics.shapes import grid_triangles
from seedscape.formats.scene import Material, Mesh, Surface

MATERIAL = Material("buttress", "buttress")
SIDES, RAGGEDNESS, OBLONG = 6, 0.2, (1.15, 0, 0.87)
BRIGHTNESS = np.array([1, 1, 1, 0.6, 0.3])  # by ring: less of the sky reaches its foot


class Bedrock(NamedTuple):
    name: str
    # Its rings, from its top down.
    depths: tuple[float, ...]
    radii: tuple[float, ...]
    upward: tuple[float, ...]  # of their normals, which say where moss and snow lie
    top_tilt: float
    proud: float  # how far its top stands above the slope
    shapes: int
    most: int  # on a site
    brightness: float = 1.0
    crookedness: float = 0.1  # by which each corner strays in or out
    girth: float = 0.0  # the radius that a walker goes round, where it stands on ground to walk on


BUTTRESSES = Bedrock(
    "buttresses",
    depths=(0, 0.08, 0.34, 1.6, 5),
    radii=(0, 0.66, 1, 1.04, 1.1),
    upward=(9, 2.2, 0.35, 0, 0),
    top_tilt=0.22,
    proud=0.4,
    shapes=4,
    most=5000,
)
CRAGS = Bedrock(
    "crags",
    depths=(0, 0.16, 0.7, 1.7, 4),
    radii=(0, 0.36, 0.72, 1.02, 1.3),
    upward=(3, 1.2, 0.3, 0.1, 0),
    top_tilt=0.8,
    proud=0.55,
    shapes=3,
    most=900,
    brightness=0.85,
    crookedness=0.16,
    girth=0.7,
)
OUTCROPS = Bedrock(
    "outcrops",
    depths=(0, 0.09, 0.28, 0.7, 1.8),
    radii=(0, 0.46, 0.8, 1.04, 1.15),
    upward=(3, 1, 0.3, 0, 0),
    top_tilt=0.35,
    proud=0.38,
    shapes=2,
    most=900,
    brightness=0.8,
    crookedness=0.24,
    girth=0.8,
)


@cache
def mesh_bedrock(kind: Bedrock, index: int) -> Mesh:
    """A ragged prism with a bevelled top. The shader gives it flat faces."""
    chance, depths, rings = Stream(index, "buttress"), np.array(kind.depths), len(kind.depths)
    turns = (np.arange(SIDES) + chance.signed(SIDES) * 0.3) * 360 / SIDES
    radii = np.array(kind.radii)[:, None] * (1 + chance.signed(SIDES) * RAGGEDNESS)
    radii *= 1 + chance.signed(rings, SIDES) * kind.crookedness
    points = heading(turns, 90.0) * radii[..., None] * OBLONG
    points[..., 1] = points[..., 0] * kind.top_tilt * chance.signed(1) - depths[:, None]
    points[2:, :, 1] -= chance.uniform(rings - 2, SIDES) * depths[2:, None] * 0.5
    points = np.hstack([points, points[:, :1]]).reshape(-1, 3)
    triangles = grid_triangles(rings, SIDES + 1)
    triangles = triangles[(triangles <= SIDES).sum(1) < 2]  # The top ring is one point.
    upward = np.repeat(kind.upward, SIDES + 1)[:, None]
    normals = unit(unit(points * (1, 0, 1) + UP * 1e-3) + UP * upward)
    colours = (BRIGHTNESS * kind.brightness).repeat(SIDES + 1)[:, None].repeat(3, 1)
    surface = Surface(MATERIAL, triangles, points, normals, colours)
    return Mesh(f"{kind.name}-{index}", (surface,), {"girth": kind.girth})
