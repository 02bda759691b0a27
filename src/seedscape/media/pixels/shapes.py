"""The pixels of many lines, ellipses or tapered bars at once."""

import numpy as np

from seedscape.basics.arrays import TINY, Floats, Integers, clamp, runs


def lines(start: Floats, end: Floats) -> tuple[Integers, Integers, Integers, Floats]:
    """Line, x, y and share along, with one pixel to each step of the longer axis."""
    first, last = np.floor(start[:, :2]), np.floor(end[:, :2])
    steps = np.abs(last - first).max(1)
    line, place = runs(steps.astype(np.intp) + 1)
    along = place / np.maximum(steps, 1)[line]
    at = np.floor(first[line] + (last - first)[line] * along[:, None] + 0.5).astype(np.intp)
    return line, at[:, 0], at[:, 1], along


def _boxes(low: Floats, high: Floats) -> tuple[Integers, Integers, Integers]:
    """Box, x and y of each pixel whose centre lies in a box."""
    first = np.ceil(low - 0.5).astype(np.intp)
    columns, rows = np.maximum(np.floor(high - 0.5).astype(np.intp) - first + 1, 0).T
    box, place = runs(columns * rows)
    row, column = np.divmod(place, columns[box])
    return box, column + first[:, 0][box], row + first[:, 1][box]


def ellipses(
    centre: Floats, axis: Floats, reach: Floats, radius: Floats
) -> tuple[Integers, Integers, Integers, Floats, Floats]:
    """Ellipse, x, y, and the pixel's place in a unit circle. `reach` lies along the unit `axis`.

    Each covers at least the pixel that holds its centre.
    """
    reach, radius = np.maximum(reach, 0.72), np.maximum(radius, 0.72)
    long, short = axis * reach[:, None], axis[:, ::-1] * radius[:, None]
    half = np.sqrt(long * long + short * short)
    ellipse, x, y = _boxes(centre[:, :2] - half, centre[:, :2] + half)
    # The matrix that squeezes each ellipse into a circle, without turning it.
    squeeze = 1 / reach - 1 / radius
    shear = (axis[:, 0] * axis[:, 1] * squeeze)[ellipse]
    right, down = x - (centre[:, 0] - 0.5)[ellipse], y - (centre[:, 1] - 0.5)[ellipse]
    across = right * (1 / radius + axis[:, 0] * axis[:, 0] * squeeze)[ellipse] + down * shear
    below = down * (1 / radius + axis[:, 1] * axis[:, 1] * squeeze)[ellipse] + right * shear
    inside = np.flatnonzero(across * across + below * below <= 1)
    return ellipse[inside], x[inside], y[inside], across[inside], below[inside]


def spheroids(axis: Floats, reach: Floats, radius: Floats) -> tuple[Floats, Floats]:
    """The unit axis and the reach of the ellipses that spheroids with view-space axes cast."""
    seen = axis[:, 0] * axis[:, 0] + axis[:, 1] * axis[:, 1] + TINY
    flat = (axis[:, :2] - (0, TINY)) / np.sqrt(seen)[:, None]
    flat[seen < 1e-6] = 0, -1
    return flat, np.sqrt(radius * radius + (reach * reach - radius * radius) * np.minimum(seen, 1))


def bars(
    start: Floats, end: Floats, first_radius: Floats, last_radius: Floats
) -> tuple[Integers, Integers, Integers, Floats, Floats, Floats]:
    """Tapered bars: bar, x, y, share along, radius, and offset from the axis in radii."""
    widest = np.maximum(first_radius, last_radius)[:, None]
    low, high = np.minimum(start, end)[:, :2], np.maximum(start, end)[:, :2]
    bar, x, y = _boxes(low - widest, high + widest)
    chord_x, chord_y = (end - start)[:, 0][bar], (end - start)[:, 1][bar]
    right, down = x + 0.5 - start[:, 0][bar], y + 0.5 - start[:, 1][bar]
    along = clamp(
        (right * chord_x + down * chord_y) / (chord_x * chord_x + chord_y * chord_y + TINY)
    )
    radius = first_radius[bar] + (last_radius - first_radius)[bar] * along
    offset = np.stack([right - chord_x * along, down - chord_y * along], 1) / radius[:, None]
    inside = np.flatnonzero(offset[:, 0] * offset[:, 0] + offset[:, 1] * offset[:, 1] <= 1)
    return bar[inside], x[inside], y[inside], along[inside], radius[inside], offset[inside]
