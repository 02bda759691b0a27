"""The inked style: cel shading and an inverted-hull outline, in plain glTF.

The sun is baked in. Each vertex's U is how much it faces the sun, and picks from a strip of three
flat tones, so the bands' edges stay sharp across a face. The outline is a dark copy of the mesh, a
little larger and inside out, of which only the rim shows.
"""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import unit
from seedscape.basics.colour import linear
from seedscape.formats.scene import Material, Surface, Texture

SHADOW, HALF, LIT = (118, 134, 168), (188, 198, 204), (255, 255, 244)  # sRGB
BANDS = Texture("bands", np.array([[SHADOW, SHADOW, HALF, HALF, LIT, LIT]], np.uint8), smooth=False)
SOLID = Material("inked", "inked", BANDS, unlit=True)
BLADE = Material("inked petals", "inked", BANDS, unlit=True, both_sides=True)
INK = linear("#1b1a24").astype(np.float32)
TOWARD_SUN = unit(np.array([-0.45, 0.75, 0.5])).astype(np.float32)
# U is EDGE_ON_U where the sun grazes a face, and CONTRAST more where it falls square on it.
EDGE_ON_U, CONTRAST = 0.36, 0.55
U_MARGIN = 0.02
BLADE_GLOW = 0.1  # the least light on a blade, which is lit from either side
BLADE_OUTLINE_GAP = 0.6  # between a blade and its outline, in outline widths


def inked(surface: Surface, outline_width: float, blade_vertices: int) -> list[Surface]:
    """The surface in bands, and its outline. `blade_vertices` is 0 for a solid."""
    surface = _banded(surface)
    return [surface, *_outlines(surface, outline_width, blade_vertices)]


def inked_panels(surface: Surface, outline_width: float) -> list[Surface]:
    """Panels share no vertices, so each one's hull is widened too, to meet its neighbours'."""
    surface = _banded(replace(surface, material=SOLID))
    corners = surface.positions.reshape(-1, 4, 3)
    outward = sum(unit(corners - np.roll(corners, step, 1)) for step in (-1, 1))
    hull = surface.positions + (surface.normals + np.reshape(outward, (-1, 3))) * outline_width
    inside_out, dark = surface.triangles[:, ::-1], np.tile(INK, (len(hull), 1))
    return [surface, replace(surface, positions=hull, triangles=inside_out, colours=dark)]


def _banded(surface: Surface) -> Surface:
    light = surface.normals @ TOWARD_SUN
    if surface.material.both_sides:
        light = np.abs(light) * (1 - BLADE_GLOW) + BLADE_GLOW
    uv = np.full((len(light), 2), 0.5, np.float32)
    uv[:, 0] = (EDGE_ON_U + light * CONTRAST).clip(U_MARGIN, 1 - U_MARGIN)
    return replace(surface, uv=uv)


def _outlines(surface: Surface, width: float, blade_vertices: int) -> list[Surface]:
    """A solid's inverted hull. A blade has no inside, so gets a wider copy behind each face."""
    inside_out = surface.triangles[:, ::-1]
    if blade_vertices:
        blades = surface.positions.reshape(-1, blade_vertices, 3)
        outward = unit(blades - blades.mean(1, keepdims=True)).reshape(-1, 3)
        wider = surface.positions + outward * width
        gap = surface.normals * (width * BLADE_OUTLINE_GAP)
        hulls = [(wider + gap, inside_out), (wider - gap, surface.triangles)]
    else:
        hulls = [(surface.positions + surface.normals * width, inside_out)]
    dark = replace(surface, material=SOLID, colours=np.tile(INK, (len(surface.positions), 1)))
    ground = np.array([-np.inf, 0, -np.inf], np.float32)
    return [
        replace(dark, positions=np.maximum(points, ground), triangles=triangles)
        for points, triangles in hulls
    ]
