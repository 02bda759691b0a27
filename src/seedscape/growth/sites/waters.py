"""Rivers cut into the ground, and their water as grids."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.ndimage import maximum_filter

from seedscape.basics.arrays import Floats, interpolate, smoothstep
from seedscape.basics.chance import Stream
from seedscape.basics.curves import distances_along
from seedscape.growth.sites.carving import BANK_SLOPE, carve, mark_nearest
from seedscape.growth.sites.rivers import Course, lay_course, sideways, water_level
from seedscape.recipes.site import Site

# The slopes of the surface at which water starts to break, and is a full fall.
CALM_SLOPE, FALL_SLOPE = 0.04, 0.45
# The sheet of water runs this many cells into the bank, which gives the shore a smooth line.
SHORE_CELLS = 2.5
WIDEST_VALLEY = 160  # cells


@dataclass(frozen=True)
class Waters:
    courses: tuple[Course, ...]
    sheet: Floats  # the water's level, run on a little under the banks; NaN elsewhere
    flow: Floats  # (rows, columns, 3): metres across and along the river, and fall strength


def cut_rivers(site: Site, uncut: Floats, cell: float) -> tuple[Floats, Waters]:
    """The finished ground, which depends on the uncut ground alone, and its water."""
    ground, courses = uncut.copy(), []
    for index, river in enumerate(site.rivers):
        chance = Stream(site.seed, f"river from {min(river.points)}")
        course = lay_course(river, f"rivers.{index}", uncut, cell, chance)
        reach = _valley_reach(course, uncut, cell)
        carve(ground, cell, course.points, course.bed, course.width, course.depth, reach)
        courses.append(course)
    courses = [replace(course, surface=water_level(course, ground, cell)) for course in courses]
    return ground, Waters(tuple(courses), *_sheet(courses, ground, cell))


def _valley_reach(course: Course, ground: Floats, cell: float) -> Floats:
    """How far from each sample the banks may have to be cut back."""
    column, row = np.rint(course.points / cell).astype(np.intp).T
    highest = maximum_filter(ground, WIDEST_VALLEY)[row, column]
    reach = course.width * 2.5 + (highest - course.bed) / BANK_SLOPE * 1.25
    return np.minimum(reach, course.width * 2 + WIDEST_VALLEY * cell)


def _sheet(courses: list[Course], ground: Floats, cell: float) -> tuple[Floats, Floats]:
    gaps, places = np.full(ground.shape, np.inf), np.zeros(ground.shape)
    rivers = np.full(ground.shape, -1, np.int8)
    for index, course in enumerate(courses):
        mark_nearest(
            gaps, places, rivers, cell, index, course.points, course.width, SHORE_CELLS * cell
        )
    sheet, flow = np.full(ground.shape, np.nan), np.zeros((*ground.shape, 3), np.float32)
    for index, course in enumerate(courses):
        row, column = np.nonzero(rivers == index)
        along = distances_along(course.points)
        slope = -np.gradient(course.surface) / np.maximum(np.gradient(along), 1e-6)
        fall = smoothstep(CALM_SLOPE, FALL_SLOPE, slope)
        data = np.column_stack(
            [course.points, sideways(course.points), course.surface, along, fall]
        )
        x, y, side_x, side_y, level, along, fall = interpolate(
            places[row, column], np.arange(len(data), dtype=float), data
        ).T
        # Past its edge the sheet keeps under the ground, so water never hangs in the air.
        outside = gaps[row, column] > cell
        sheet[row, column] = np.where(outside, np.minimum(level, ground[row, column]), level)
        across = (column * cell - x) * side_x + (row * cell - y) * side_y
        flow[row, column] = np.column_stack([across, along, fall])
    return sheet, flow
