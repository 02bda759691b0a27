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


def _spans(low: Floats, high: Floats) -> tuple[Integers, Integers]:
    """Each whole number from `low` to `high`, with the index of its span."""
    first = np.ceil(low).astype(np.intp)
    span, place = runs(np.maximum(np.floor(high).astype(np.intp) - first + 1, 0))
    return span, first[span] + place


class Ellipses:
    """`reach` lies along the unit `axis`. Each covers at least the pixel that holds its centre."""

    def __init__(self, centre: Floats, axis: Floats, reach: Floats, radius: Floats) -> None:
        self.x, self.y = centre[:, 0] - 0.5, centre[:, 1] - 0.5
        reach, radius = np.maximum(reach, 0.72), np.maximum(radius, 0.72)
        # The symmetric matrix that squeezes each into a unit circle without turning it.
        squeeze = 1 / reach - 1 / radius
        self.wide = 1 / radius + axis[:, 0] * axis[:, 0] * squeeze
        self.tall = 1 / radius + axis[:, 1] * axis[:, 1] * squeeze
        self.shear = axis[:, 0] * axis[:, 1] * squeeze

    def half_height(self) -> Floats:
        area = self.wide * self.tall - self.shear * self.shear
        return np.sqrt(self.wide * self.wide + self.shear * self.shear) / area

    def pixels(self) -> tuple[Integers, Integers, Integers]:
        """Ellipse, x and y, found a row's span at a time."""
        half = self.half_height()
        ellipse, y = _spans(self.y - half, self.y + half)
        steepness = self.wide * self.wide + self.shear * self.shear
        down = y - self.y[ellipse]
        middle = (
            self.x[ellipse] - (self.shear * (self.wide + self.tall) / steepness)[ellipse] * down
        )
        share = down / half[ellipse]
        reach = np.sqrt(np.maximum(1 - share * share, 0) / steepness[ellipse])
        row, x = _spans(middle - reach, middle + reach)
        return ellipse[row], x, y[row]

    def places(self, ellipse: Integers, x: Integers, y: Integers) -> tuple[Floats, Floats]:
        """Where these pixels lie in their ellipses' unit circles: across, and below."""
        right, down, shear = x - self.x[ellipse], y - self.y[ellipse], self.shear[ellipse]
        return right * self.wide[ellipse] + down * shear, down * self.tall[ellipse] + right * shear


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
    widest, chord = np.maximum(first_radius, last_radius), end - start
    low, high = np.minimum(start, end) - 0.5, np.maximum(start, end) - 0.5
    bar, y = _spans(low[:, 1] - widest, high[:, 1] + widest)
    # On each row, only the part of the axis within a radius of it can matter.
    rise = np.where(np.abs(chord[:, 1]) < 1e-6, 1e-6, chord[:, 1])[bar]
    down = y + 0.5 - start[:, 1][bar]
    one, other = (clamp((down + widest[bar] * side) / rise) * chord[:, 0][bar] for side in (-1, 1))
    left = start[:, 0][bar] - 0.5
    row, x = _spans(
        left + np.minimum(one, other) - widest[bar], left + np.maximum(one, other) + widest[bar]
    )
    bar, y = bar[row], y[row]
    chord_x, chord_y = chord[:, 0][bar], chord[:, 1][bar]
    right, down = x + 0.5 - start[:, 0][bar], y + 0.5 - start[:, 1][bar]
    along = clamp(
        (right * chord_x + down * chord_y) / (chord_x * chord_x + chord_y * chord_y + TINY)
    )
    radius = first_radius[bar] + (last_radius - first_radius)[bar] * along
    offset = np.stack([right - chord_x * along, down - chord_y * along], 1) / radius[:, None]
    inside = np.flatnonzero(offset[:, 0] * offset[:, 0] + offset[:, 1] * offset[:, 1] <= 1)
    return bar[inside], x[inside], y[inside], along[inside], radius[inside], offset[inside]
