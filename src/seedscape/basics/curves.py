"""Curves through space, many at a time. Shapes are (curves, points, axes)."""

from functools import cache
from itertools import pairwise

import numpy as np

from seedscape.basics.arrays import Floats, blend, heading, interpolate


@cache
def fractions_along(points: int) -> Floats:
    """0..1 in even steps, both ends included."""
    return np.arange(points) / (points - 1)


@cache
def _bezier_weights(points: int) -> Floats:
    ahead = fractions_along(points)[:, None]
    behind = 1 - ahead
    both = 3 * ahead * behind
    return np.stack([behind * behind * behind, both * behind, both * ahead, ahead * ahead * ahead])


def bezier(start: Floats, leaving: Floats, arriving: Floats, end: Floats, points: int) -> Floats:
    """Cubic curves from (curves, 3) control points."""
    first, second, third, fourth = _bezier_weights(points)
    near = start[:, None] * first + leaving[:, None] * second
    return near + arriving[:, None] * third + end[:, None] * fourth


def arcs(start: Floats, azimuth: Floats, tilts: Floats, lengths: Floats) -> Floats:
    """Curves of equal steps, each in an upright plane. `tilts` is (curves, steps), in degrees."""
    count, steps = tilts.shape
    moves = np.empty((count, steps + 1, 3))
    moves[:, 0] = start
    moves[:, 1:] = heading(azimuth[:, None], tilts) * (lengths / steps)[:, None, None]
    return moves.cumsum(1)


def distances_along(line: Floats) -> Floats:
    """The distance from the start to each point of one (points, 2) line."""
    step = np.diff(line, axis=0)
    return np.append(0.0, np.sqrt(step[:, 0] * step[:, 0] + step[:, 1] * step[:, 1]).cumsum())


def sideways(points: Floats) -> Floats:
    """Unit vectors to the right of a line."""
    ahead = np.gradient(points, axis=0)
    size = np.sqrt(ahead[:, :1] * ahead[:, :1] + ahead[:, 1:] * ahead[:, 1:])
    return ahead[:, ::-1] * (-1, 1) / np.maximum(size, 1e-9)


def resample(line: Floats, spacing: float) -> Floats:
    """The same line, with both its ends, in even steps of at most `spacing`."""
    distances = distances_along(line)
    count = max(int(np.ceil(distances[-1] / spacing)), 1) + 1
    return interpolate(np.arange(count) / (count - 1) * distances[-1], distances, line)


def catmull_rom(points: Floats, spacing: float) -> list[Floats]:
    """A centripetal spline, which cannot loop, through distinct (points, 2): a line per span."""
    padded = np.vstack([2 * points[0] - points[1], points, 2 * points[-1] - points[-2]])
    chords = np.diff(distances_along(padded))
    knots = np.append(0.0, np.sqrt(chords).cumsum())
    spans = []
    for span in range(len(points) - 1):
        times = knots[span : span + 4]
        count = int(chords[span + 1] / spacing) * 2 + 4
        time = blend(times[1], times[2], np.arange(count)[:, None] / (count - 1))
        level = list(padded[span : span + 4])
        # Barry and Goldman's pyramid: each round blends the last round's neighbours.
        for first, gap in ((0, 1), (0, 2), (1, 1)):
            level = [
                blend(before, after, (time - times[at]) / (times[at + gap] - times[at]))
                for at, (before, after) in enumerate(pairwise(level), first)
            ]
        spans.append(resample(level[0], spacing))
    return spans
