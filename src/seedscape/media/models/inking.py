"""The inked style: flat bands of colour and a dark outline, in plain glTF.

The bands are a four-texel texture that each vertex's light picks from, so their edges stay sharp
across a face. The outline is an inside-out copy of the mesh, a little larger.
"""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import unit
from seedscape.basics.colour import linear
from seedscape.formats.scene import Material, Surface, Texture

SHADOW, HALF, LIT = (118, 134, 168), (188, 198, 204), (255, 255, 244)
BANDS = Texture("bands", np.array([[SHADOW, SHADOW, HALF, HALF, LIT, LIT]], np.uint8), smooth=False)
SOLID = Material("inked", "inked", BANDS, unlit=True)
SHEET = Material("inked petals", "inked", BANDS, unlit=True, both_sides=True)
INK = linear("#1b1a24").astype(np.float32)
SUN = unit(np.array([-0.45, 0.75, 0.5])).astype(np.float32)


def banded(surface: Surface) -> Surface:
    light = surface.normals @ SUN
    if surface.material.both_sides:
        light = np.abs(light) * 0.9 + 0.1
    uv = np.full((len(light), 2), 0.5, np.float32)
    uv[:, 0] = (0.36 + light * 0.55).clip(0.02, 0.98)
    return replace(surface, uv=uv)


def outlines(surface: Surface, thickness: float, vertices_each: int = 0) -> list[Surface]:
    """The hull of a solid; for sheets of `vertices_each`, a wider dark copy behind each side."""
    inked = replace(surface, material=SOLID, colours=np.tile(INK, (len(surface.positions), 1)))
    grown = [(surface.positions + surface.normals * thickness, surface.triangles[:, ::-1])]
    if vertices_each:
        sheets = surface.positions.reshape(-1, vertices_each, 3)
        wider = unit(sheets - sheets.mean(1, keepdims=True)).reshape(-1, 3) * thickness
        gap = surface.normals * (thickness * 0.6)
        grown = [
            (surface.positions + wider + gap, surface.triangles[:, ::-1]),
            (surface.positions + wider - gap, surface.triangles),
        ]
    floor = np.array([-np.inf, 0, -np.inf], np.float32)
    return [
        replace(inked, positions=np.maximum(points, floor), triangles=triangles)
        for points, triangles in grown
    ]
