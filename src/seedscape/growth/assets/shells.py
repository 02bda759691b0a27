"""Shells: smooth solid bodies, such as rocks, cactus stems, caps and logs, as grids of points.

Rows run from a body's foot to its tip. Columns run anticlockwise round it, and the last repeats the
first. A coarser mesh takes every second or fourth row and column.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import (
    Amount,
    Floats,
    Integers,
    cross,
    interpolate,
    perpendiculars,
    sine_cosine,
    unit,
)
from seedscape.basics.curves import fractions_along
from seedscape.basics.shapes import grid_triangles

ROWS, COLUMNS = 17, 25
DEGREES = fractions_along(COLUMNS) * 360
ROW = np.arange(ROWS)[:, None]  # each point's, to be broadcast round the columns
RIDGES = np.where(np.arange(COLUMNS) % 2, -1.0, 1.0)  # a ridge and a groove in turn
# The strides of rows and of columns, finest first.
STRIDES = ((1, 1), (2, 1), (2, 2), (2, 3), (4, 3), (4, 4), (4, 6), (8, 6))
# A ball's outline from its foot up: heights from -1 to 1, and radii.
BALL_HEIGHTS, BALL_RADII = sine_cosine(fractions_along(ROWS) * 180 - 90)


class Shells(NamedTuple):
    points: Floats  # (shells, ROWS, COLUMNS, 3)
    paint: Integers  # (shells, ROWS, COLUMNS)
    tone: Floats  # likewise: a shift along the paint's ramp, from -1 to 1


class ShellGrids(NamedTuple):
    """At one stride. All but `faces` are (shells, vertices, ...)."""

    points: Floats
    normals: Floats
    paint: Integers
    tone: Floats
    faces: Integers


def shells_of(points: Floats, paint: Integers | int, tone: Amount = 0.0) -> Shells:
    shape = points.shape[:3]
    return Shells(points, np.broadcast_to(paint, shape), np.broadcast_to(tone, shape))


NO_SHELLS = shells_of(np.zeros((0, ROWS, COLUMNS, 3)), 0)


def profile(*pairs: tuple[float, float]) -> Floats:
    """(2, ROWS) heights and radii, from an outline's corners. Each span gets as many rows."""
    return interpolate(fractions_along(ROWS), fractions_along(len(pairs)), np.array(pairs)).T


def swept(centres: Floats, axes: Floats, radii: Floats) -> Floats:
    """Rings round (shells, ROWS, 3) centres, square to unit `axes`, with a radius at each point."""
    across, third = (each[..., None, :] for each in perpendiculars(axes))
    sine, cosine = sine_cosine(DEGREES)[..., None]
    return centres[:, :, None] + (across * cosine - third * sine) * radii[..., None]


def lathed(feet: Floats, axes: Floats, heights: Floats, radii: Floats) -> Floats:
    """Surfaces of revolution. `heights` are (shells, ROWS), along each axis from its foot."""
    return swept(feet[:, None] + axes[:, None] * heights[..., None], axes[:, None], radii)


def grid_faces(strides: tuple[int, int]) -> int:
    return (ROWS - 1) // strides[0] * ((COLUMNS - 1) // strides[1]) * 2


def shell_grids(shells: Shells, strides: tuple[int, int]) -> ShellGrids:
    """With normals by central differences."""
    kept = np.s_[:, :: strides[0], :: strides[1]]
    points, paint, tone = shells.points[kept], shells.paint[kept], shells.tone[kept]
    count, rows, columns = paint.shape
    wrapped = np.concatenate([points[:, :, -2:-1], points, points[:, :, 1:2]], 2)
    around = wrapped[:, :, 2:] - wrapped[:, :, :-2]
    # A pole has no girth, so it borrows that of the row beside it.
    around[:, [0, -1]] += around[:, [1, -2]]
    normals = unit(cross(around, np.asarray(np.gradient(points, axis=1))))
    return ShellGrids(
        points.reshape(count, rows * columns, 3),
        normals.reshape(count, rows * columns, 3),
        paint.reshape(count, rows * columns),
        tone.reshape(count, rows * columns),
        grid_triangles(rows, columns),
    )
