"""The flat shapes of blades, and their surfaces: grids of three columns, swept along a spine."""

from functools import cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import (
    TINY,
    Floats,
    Integers,
    blend,
    cross,
    interpolate,
    length,
    unit_planes,
)
from seedscape.basics.curves import fractions_along
from seedscape.growth.assets.parts import BLADE_POINTS, Blades


class Outline(NamedTuple):
    widths: tuple[float, ...]  # at seven even stations, base to tip
    edge_end: float  # where the edges stop; short of 1 rounds the tip
    notch: float  # where the midrib starts
    cup: float  # how far the edges lift, in half-widths
    stations: tuple[float, ...] = tuple(fractions_along(7))


CUP_SECTION = (0.6, -0.4, 0.6)  # how a cup of 1 lifts an edge, the midrib and the other edge
CUP_SHADING = 1.6  # how far its normals lean inward

# In the order of TAPERED, OVAL, ROUND_PETAL, POINTED_PETAL and PAD.
OUTLINES = (
    Outline((0.75, 0.95, 1.0, 0.92, 0.72, 0.42, 0.0), 1.0, 0.0, 0.35),
    Outline((0.1, 0.66, 0.97, 1.0, 0.8, 0.45, 0.0), 1.0, 0.0, 0.3),
    Outline((0.22, 0.48, 0.74, 0.93, 1.0, 0.9, 0.55), 0.95, 0.0, 0.42),
    Outline((0.3, 0.7, 0.96, 1.0, 0.82, 0.47, 0.0), 1.0, 0.0, 0.42),
    Outline(
        (0.2, 0.66, 0.94, 1.0, 0.9, 0.66, 0.34),
        0.97,
        0.46,
        0.03,
        (0.01, 0.125, 0.33, 0.52, 0.74, 0.9, 1.0),
    ),
)


@cache
def _tables(rows: int) -> tuple[Floats, Floats, Floats]:
    """By outline, row and column: fractions along the spine, sideways, and toward the face."""
    along, sideways, lift = np.zeros((3, len(OUTLINES), rows, 3))
    to_tip = fractions_along(rows)
    for index, outline in enumerate(OUTLINES):
        stations = interpolate(to_tip, fractions_along(7), np.array(outline.stations))
        widths = interpolate(to_tip, fractions_along(7), np.array(outline.widths))
        along[index] = stations[:, None] * outline.edge_end
        along[index, :, 1] = outline.notch + stations * (1 - outline.notch)
        sideways[index] = widths[:, None] * (-1, 0, 1)
        lift[index] = (widths * widths * outline.cup)[:, None] * CUP_SECTION
    return along, sideways, lift


def blade_grids(blades: Blades, rows: int, used: Integers) -> tuple[Floats, Floats, Floats]:
    """Each blade as `rows` of edge, midrib and edge, of which only the `used` points are made.

    Gives points and unit normals, (blades, used, 3), and how far each is toward the tip.
    """
    along, sideways, lift = (
        table.reshape(len(OUTLINES), -1).T[used].astype(blades.spine.dtype).take(blades.outline, 1)
        for table in _tables(rows)
    )
    place = along * (BLADE_POINTS - 1)
    before = np.minimum(place.astype(np.intp), BLADE_POINTS - 2)
    # Axes come first and blades last, which keeps NumPy's inner loops long.
    spine, side = np.ascontiguousarray(blades.spine.T), blades.side.T.copy()[:, None]
    first = before * len(blades.outline) + np.arange(len(blades.outline))
    past = (place - before).astype(spine.dtype)

    def sampled(at_spine_points: Floats) -> Floats:
        flat = at_spine_points.reshape(3, -1)
        return blend(flat.take(first, 1), flat.take(first + len(blades.outline), 1), past)

    normals, half_width = sampled(_face_normals(spine, side)), length(blades.side)
    points = sampled(spine)
    points += side * sideways
    points += normals * (lift * half_width)
    # A cupped blade's edges face inward.
    normals += side * (np.abs(lift) * sideways * (-CUP_SHADING / (half_width + TINY)))
    return points.T, unit_planes(normals).T, along.T


def _face_normals(spine: Floats, side: Floats) -> Floats:
    """The way a blade's face looks at each of its (3, spine points, blades)."""
    step = np.diff(spine, axis=1)
    tangent = np.concatenate([step[:, :1], step[:, :-1] + step[:, 1:], step[:, -1:]], 1)
    return unit_planes(cross(tangent, side, 0))
