"""A river's course, its bed, and the level of its water."""

from dataclasses import dataclass

import numpy as np

from seedscape.basics.arrays import Floats, blend, clamp, sine
from seedscape.basics.chance import Stream
from seedscape.basics.curves import catmull_rom, distances_along, shares_along
from seedscape.basics.errors import SeedscapeError
from seedscape.growth.land.grids import blurred, sample
from seedscape.recipes.site import River

SOURCE_WIDTH = 0.6  # of the mouth's
LEAST_SLOPE = 0.002
FREEBOARD = 0.25  # metres of bank above the water
MOST_SAMPLES = 40_000


@dataclass(frozen=True)
class Course:
    """Even samples from source to mouth, in metres."""

    points: Floats  # (samples, 2)
    width: Floats
    depth: float
    bed: Floats
    surface: Floats


def sideways(points: Floats) -> Floats:
    ahead = np.gradient(points, axis=0)
    size = np.sqrt(ahead[:, :1] * ahead[:, :1] + ahead[:, 1:] * ahead[:, 1:])
    return ahead[:, ::-1] * (-1, 1) / np.maximum(size, 1e-9)


def lay_course(river: River, name: str, ground: Floats, cell: float, chance: Stream) -> Course:
    points = _centre_line(river, _in_flow_order(river, name, ground, cell), name, cell, chance)
    points = clamp(points, 0, (np.array(ground.shape[::-1]) - 1) * cell)
    # A channel narrower than a few cells could not be cut into the grid.
    width = np.maximum(river.width * blend(SOURCE_WIDTH, 1, shares_along(len(points))), cell * 3)
    lowest = np.minimum(sample(ground, *(points / cell).T), lower_bank(points, width, ground, cell))
    ceiling = np.minimum(lowest, blurred(lowest, 8)) - river.depth - FREEBOARD
    fall = distances_along(points) * LEAST_SLOPE + np.arange(len(points)) * 1e-6
    bed = np.minimum.accumulate(ceiling + fall) - fall
    # Smoothing lifts the bed below a cliff, so the rule is applied again after it.
    bed = np.minimum.accumulate(np.minimum(blurred(bed, 12), ceiling) + fall) - fall
    return Course(points, width, river.depth, bed, bed + river.depth)


def lower_bank(points: Floats, width: Floats, ground: Floats, cell: float) -> Floats:
    out = sideways(points) * (width / 2 + cell)[:, None]
    return np.minimum(*(sample(ground, *((points + out * side) / cell).T) for side in (-1, 1)))


def water_level(course: Course, ground: Floats, cell: float) -> Floats:
    """From the finished ground, so that it follows whatever has cut it since."""
    brim = lower_bank(course.points, course.width, ground, cell)
    return np.minimum.accumulate(np.minimum(course.bed + course.depth, brim))


def _in_flow_order(river: River, name: str, ground: Floats, cell: float) -> Floats:
    points = np.array(river.points)
    east, south = (np.array(ground.shape[::-1]) - 1) * cell
    for x, y in river.points:
        if not (0 <= x <= east + cell / 2 and 0 <= y <= south + cell / 2):
            raise SeedscapeError(
                f"{name}.points: [{x:g}, {y:g}] is off the land, which runs from [0, 0]"
                f" to [{east:g}, {south:g}]."
            )
    points = points[np.append(True, np.diff(distances_along(points)) > 1e-3)]
    if len(points) < 2:
        raise SeedscapeError(f"{name}.points: a river needs two different places.")
    first, last = sample(ground, *(points[[0, -1]] / cell).T)
    return points if first >= last else points[::-1]


def _centre_line(river: River, points: Floats, name: str, cell: float, chance: Stream) -> Floats:
    spacing = max(cell, river.width / 8)
    if distances_along(points)[-1] / spacing > MOST_SAMPLES:
        raise SeedscapeError(f"{name} is too long: the limit is {MOST_SAMPLES * spacing:,.0f} m.")
    spans = []
    for span in catmull_rom(points, spacing):
        along = distances_along(span)
        wavelength = max(river.width, cell * 3) * chance.between(8, 12)
        phases = chance.shares(2) * 360
        turns = along / wavelength * 360
        waves = sine(turns + phases[0]) + 0.6 * sine(turns * 0.43 + phases[1])
        # No offset at the user's points, so the river runs through each of them.
        easing = clamp(np.minimum(along, along[-1] - along) / (wavelength * 0.4))
        offset = waves * easing * easing * (3 - 2 * easing) * river.wander * wavelength * 0.1
        spans.append((span + sideways(span) * offset[:, None])[:-1])
    return np.vstack([*spans, points[-1]])
