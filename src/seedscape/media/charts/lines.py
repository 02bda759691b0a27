"""Lines from grids and cells: traced by marching squares, then refined to suit the zoom."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from contourpy import contour_generator

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.kernels import kernel
from seedscape.media.charts.amplify import warp
from seedscape.media.charts.drawing import Lines
from seedscape.media.charts.view import Patch

LONGEST_STEP, MOST_HALVINGS = 2.4, 6  # A line is subdivided until its steps are so many pixels.
MOST_SMOOTH_HALVINGS = 3
STRETCHING_OCTAVES = 4  # So many lengthen a line's steps enough that it needs another halving.


class Roughness(NamedTuple):
    """How ragged a line is made, where the zoom can show it."""

    seed: int = 0
    octaves: int = 0


SMOOTH = Roughness()


def rings_round(patch: Patch, level: float, zoom: float, rough: Roughness = SMOOTH) -> list[Floats]:
    """Closed rings on the sheet, round all that is above the level."""
    padded = np.pad(patch.values, 1, constant_values=level - 1)
    traced = contour_generator(z=padded, line_type="Separate").lines(level)
    return refined([np.asarray(ring) + (patch.first - 1) for ring in traced], patch, zoom, rough)


def contours(patch: Patch, levels: list[float], zoom: float) -> list[list[Floats]]:
    """For each level, its lines on the sheet. They stop at any masked value."""
    tracer = contour_generator(z=patch.values, line_type="Separate")
    return [
        refined([np.asarray(line) + patch.first for line in tracer.lines(level)], patch, zoom)
        for level in levels
    ]


def refined(lines: Lines, patch: Patch, zoom: float, rough: Roughness = SMOOTH) -> list[Floats]:
    """From a whole grid's columns and rows to the sheet.

    A line may have more values than its place at each point, which are only blended.
    """
    if not lines:
        return []
    halvings = math.ceil(math.log2(patch.step[0] * zoom / LONGEST_STEP))
    halvings = min(max(halvings, 0), MOST_SMOOTH_HALVINGS + rough.octaves, MOST_HALVINGS)
    octaves = min(halvings, rough.octaves)
    for _ in range(halvings + (octaves >= STRETCHING_OCTAVES)):
        lines = [_corners_cut(line) for line in lines]
    points = np.concatenate(lines)
    places = points[:, :2].copy()
    warp(places, octaves, rough.seed, patch.period)
    points[:, :2] = patch.origin + places * patch.step
    return np.split(points, np.cumsum([len(line) for line in lines[:-1]], dtype=int))


def _corners_cut(line: Floats) -> Floats:
    """One round of Chaikin's algorithm. An open line keeps its ends."""
    quarters = np.diff(line, axis=0) / 4
    cut = np.empty((len(line) * 2, line.shape[1]))
    cut[1:-1:2], cut[2::2] = line[:-1] + quarters, line[1:] - quarters
    cut[0], cut[-1] = line[0], line[-1]
    if line[0, 0] == line[-1, 0] and line[0, 1] == line[-1, 1]:
        cut[-1] = cut[1]
        return cut[1:]
    return cut


@kernel
def eased(line: Floats, passes: int) -> Floats:
    """As after so many 1-2-1 blurs with the ends held, which mirroring the line about them does."""
    last, result = len(line) - 1, np.zeros(line.shape)
    reach = min(int(math.sqrt(passes) * 2) + 1, last)
    weights = [math.exp(-off * off / passes) for off in range(-reach, reach + 1)]
    total = sum(weights)
    for at in range(last + 1):
        for near in range(at - reach, at + reach + 1):
            end, weight = min(max(near, 0), last), weights[near - at + reach] / total
            for axis in range(2):
                result[at, axis] += (2 * line[end, axis] - line[2 * end - near, axis]) * weight
    return result


def stretches(line: Floats, kinds: Integers) -> Iterator[tuple[int, Floats]]:
    """The line cut wherever its points' kind changes, with the kind of each stretch."""
    changes = np.flatnonzero(kinds[1:-1] != kinds[:-2]) + 1
    for first, last in pairwise([0, *changes.tolist(), len(line) - 1]):
        yield int(kinds[first]), line[first : last + 1]
