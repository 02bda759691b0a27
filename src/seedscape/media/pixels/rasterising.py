"""Scan conversion of many lines, ellipses or tapered capsules at once, with no antialiasing.

Each gives one row for each pixel of each shape. A pixel is covered if its centre is.
"""

import numpy as np

from seedscape.basics.arrays import TINY, Floats, Integers, clamp, runs

# Just over half a pixel's diagonal, so that a disc of this radius always covers a pixel.
LEAST_RADIUS = 0.72


def lines(start: Floats, end: Floats) -> tuple[Integers, Integers, Integers, Floats]:
    """Line, x, y and the fraction along it, by DDA: one pixel to each step of the longer axis."""
    first, last = np.floor(start[:, :2]), np.floor(end[:, :2])
    steps = np.abs(last - first).max(1)
    line, place = runs(steps.astype(np.intp) + 1)
    along = place / np.maximum(steps, 1)[line]
    at = np.floor(first[line] + (last - first)[line] * along[:, None] + 0.5).astype(np.intp)
    return line, at[:, 0], at[:, 1], along


def _spans(low: Floats, high: Floats) -> tuple[Integers, Integers]:
    """Each whole number from `low` to `high`, with the index of its span."""
    first = np.ceil(low).astype(np.intp)
    span, place = runs(np.maximum(np.floor(high).astype(np.intp) - first + 1, 0))
    return span, first[span] + place


class Ellipses:
    """Each has the half length `reach` along its unit `axis`, and `radius` across it."""

    def __init__(self, centre: Floats, axis: Floats, reach: Floats, radius: Floats) -> None:
        self.x, self.y = centre[:, 0] - 0.5, centre[:, 1] - 0.5
        reach, radius = np.maximum(reach, LEAST_RADIUS), np.maximum(radius, LEAST_RADIUS)
        # The symmetric matrix [[xx, xy], [xy, yy]] maps each to a unit circle, without turning it.
        squeeze = 1 / reach - 1 / radius
        self.xx = 1 / radius + axis[:, 0] * axis[:, 0] * squeeze
        self.yy = 1 / radius + axis[:, 1] * axis[:, 1] * squeeze
        self.xy = axis[:, 0] * axis[:, 1] * squeeze

    def half_height(self) -> Floats:
        determinant = self.xx * self.yy - self.xy * self.xy
        return np.sqrt(self.xx * self.xx + self.xy * self.xy) / determinant

    def pixels(self) -> tuple[Integers, Integers, Integers]:
        """Ellipse, x and y, found a row's span at a time."""
        half = self.half_height()
        ellipse, y = _spans(self.y - half, self.y + half)
        x_squared_term = self.xx * self.xx + self.xy * self.xy
        down = y - self.y[ellipse]
        middle = self.x[ellipse] - (self.xy * (self.xx + self.yy) / x_squared_term)[ellipse] * down
        fraction = down / half[ellipse]
        reach = np.sqrt(np.maximum(1 - fraction * fraction, 0) / x_squared_term[ellipse])
        row, x = _spans(middle - reach, middle + reach)
        return ellipse[row], x, y[row]

    def places(self, ellipse: Integers, x: Integers, y: Integers) -> tuple[Floats, Floats]:
        """Where these pixels lie in their ellipses' unit circles: across, and below."""
        right, down, xy = x - self.x[ellipse], y - self.y[ellipse], self.xy[ellipse]
        return right * self.xx[ellipse] + down * xy, down * self.yy[ellipse] + right * xy


def projected_spheroids(axis: Floats, reach: Floats, radius: Floats) -> tuple[Floats, Floats]:
    """The unit axis and the reach of the ellipses that spheroids with view-space axes cast."""
    seen = axis[:, 0] * axis[:, 0] + axis[:, 1] * axis[:, 1] + TINY
    flat = (axis[:, :2] - (0, TINY)) / np.sqrt(seen)[:, None]
    flat[seen < 1e-6] = 0, -1
    return flat, np.sqrt(radius * radius + (reach * reach - radius * radius) * np.minimum(seen, 1))


def capsules(
    start: Floats, end: Floats, first_radius: Floats, last_radius: Floats
) -> tuple[Integers, Integers, Integers, Floats, Floats, Floats]:
    """Capsule, x, y, the fraction along, the radius there, and the offset from its axis in radii.

    Pixels in a span about each row's part of the axis are tested by their distance from it.
    """
    widest, chord = np.maximum(first_radius, last_radius), end - start
    low, high = np.minimum(start, end) - 0.5, np.maximum(start, end) - 0.5
    capsule, y = _spans(low[:, 1] - widest, high[:, 1] + widest)
    # On each row, only the part of the axis within a radius of it can matter.
    rise = np.where(np.abs(chord[:, 1]) < 1e-6, 1e-6, chord[:, 1])[capsule]
    down = y + 0.5 - start[:, 1][capsule]
    one, other = (
        clamp((down + widest[capsule] * side) / rise) * chord[:, 0][capsule] for side in (-1, 1)
    )
    left = start[:, 0][capsule] - 0.5
    row, x = _spans(
        left + np.minimum(one, other) - widest[capsule],
        left + np.maximum(one, other) + widest[capsule],
    )
    capsule, y = capsule[row], y[row]
    chord_x, chord_y = chord[:, 0][capsule], chord[:, 1][capsule]
    right, down = x + 0.5 - start[:, 0][capsule], y + 0.5 - start[:, 1][capsule]
    along = clamp(
        (right * chord_x + down * chord_y) / (chord_x * chord_x + chord_y * chord_y + TINY)
    )
    radius = first_radius[capsule] + (last_radius - first_radius)[capsule] * along
    right, down = (right - chord_x * along) / radius, (down - chord_y * along) / radius
    inside = np.flatnonzero(right * right + down * down <= 1)
    offset = np.stack([right[inside], down[inside]], 1)
    return capsule[inside], x[inside], y[inside], along[inside], radius[inside], offset
