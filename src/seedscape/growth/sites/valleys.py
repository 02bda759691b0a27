"""The valley that a river or lake cuts wherever the land stands above its water.

This sizes the cut at each sample. `cut_valley` then lowers the cells near the line.
"""

from collections.abc import Sequence

import numpy as np

from seedscape.basics.arrays import Floats, sine_cosine, smoothstep
from seedscape.basics.chance import Seed
from seedscape.basics.curves import fractions_along, sideways
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.noise import fractal
from seedscape.growth.land.grids import blurred, far_corner, resized, sample_at
from seedscape.growth.land.lines import cells_near, cut_valley
from seedscape.growth.sites.ground import Heightfield
from seedscape.growth.sites.levels import Course

MOST_CUT = 3_000_000_000  # cells
# A valley reaches to each side by so many metres for each metre of depth, and by this much more.
VALLEY_SPREAD, LEAST_SPREAD = 3.6, 5
EXTRA_DEPTH = 0.4  # metres
DEPTH_BLUR = 4  # passes along the river
# A valley is far wider than the steps of its river, so it needs only every third, and those where
# the water drops by this fraction of a cell.
STRIDE, STEEP_DROP = 3, 0.2
# Noise roughens the sides: its wavelength in metres, the most waves across the land, and its grid.
ROUGH_WAVELENGTH, MOST_WAVES, NOISE_CELLS = 45, 24, 129
SMOOTH_BELOW, ROUGH_ABOVE = -0.35, 0.45  # values of that noise


def with_valleys(seed: Seed, courses: Sequence[Course], land: Heightfield) -> Floats:
    uncut, cell, ground = land.heights, land.cell, land.heights.copy()
    if not courses:
        return ground
    cuts = [(*_sections(course, land), course.bar_width) for course in courses]
    reaches = ((line, each[:, 1] + each[:, 3] + bar_width) for line, each, bar_width in cuts)
    refuse_too_much_cutting(sum(cells_near(uncut.shape, cell, *reach) for reach in reaches))
    roughness = _roughness(seed, land)
    for cut in cuts:
        cut_valley(ground, uncut, cell, *cut, roughness)
    return ground


def refuse_too_much_cutting(cells: float) -> None:
    if cells > MOST_CUT:
        raise SeedscapeError(
            f"rivers and lakes: their steps would cut {cells:,.0f} cells in all; the limit is"
            f" {MOST_CUT:,}. Make them shorter or narrower, or lower land.cells."
        )


def _sections(course: Course, land: Heightfield) -> tuple[Floats, Floats]:
    """Points, and at each the water's level and half-width, and the valley's depth and spread."""
    cell, level, half_width = land.cell, course.surface, course.width / 2
    # The cut must be as deep as the higher bank stands above the water.
    out = sideways(course.points) * (half_width + course.bar_width + cell)[:, None]
    rims = [course.points + out * side for side in (-1, -0.5, 0.5, 1)]
    if course.is_lake:
        all_round = sine_cosine(np.arange(0.0, 360, 20)).T
        rims += [course.points + way * half_width[:, None] for way in all_round]
    highest = np.max([sample_at(land.heights, rim, cell) for rim in rims], 0)
    depth = np.maximum(blurred(highest - level, DEPTH_BLUR), 0) + EXTRA_DEPTH
    spread = depth * VALLEY_SPREAD + LEAST_SPREAD + cell * 2

    is_steep = np.abs(np.diff(level, append=-np.inf)) > cell * STEEP_DROP
    is_kept = (np.arange(len(level)) % STRIDE == 0) | is_steep
    return course.points[is_kept], np.column_stack([level, half_width, depth, spread])[is_kept]


def _roughness(seed: Seed, land: Heightfield) -> Floats:
    """0..1 for each cell."""
    east, south = np.minimum(far_corner(land.heights, land.cell) / ROUGH_WAVELENGTH, MOST_WAVES)
    x, y = np.meshgrid(fractions_along(NOISE_CELLS) * east, fractions_along(NOISE_CELLS) * south)
    noise = fractal(seed, "banks", x, y, 3)
    return resized(smoothstep(SMOOTH_BELOW, ROUGH_ABOVE, noise), land.heights.shape)
