"""Seeded land for sites, as heights of any scale. Where there is a sea, its level is 0.

Each form is a formula over a few fields of domain-warped fractal noise. It is then eroded, and any
cliff is added last, since erosion would wear that away. The map is one unit wide.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from seedscape.basics.arrays import GOLDEN_FRACTION, Floats, sine, sine_cosine, smoothstep
from seedscape.basics.chance import Seed
from seedscape.basics.curves import fractions_along
from seedscape.basics.noise import fractal
from seedscape.growth.land.erosion import eroded
from seedscape.growth.land.grids import blurred, resized, softened
from seedscape.growth.land.reliefs import NoiseFields, Relief
from seedscape.growth.land.shores import SHORES
from seedscape.recipes.land import SEA_FORMS, Landform, SiteLand

# The large shapes are drawn at this size and stretched, so they are alike at any count of cells.
DRAWN_CELLS, MOST_BLUR = 257, 4
# Warping the ground that noise is read from bends its features out of line with the grid.
WARP = 0.07
WARP_WAVES, HILL_WAVES, RIDGE_WAVES, CRAG_WAVES = 2.5, 2.5, 3, 9  # across the map
FULL_EROSION = 2  # the strength that a recipe's `erosion` of 1 stands for
# A cliff is three steps. For each: the values of the scarp field over which it rises, and the
# fraction of the cliff's height that it takes.
FACE, LEDGE, TALUS = (-0.005, 0.005, 0.55), (0.002, 0.012, 0.3), (-0.05, 0, 0.15)
LEDGE_RAGGEDNESS = 0.03
# Each summit's place down and across the map, its height, and the radius of its foot.
SUMMITS = (
    (-0.3, 0.02, 1.0, 0.36),
    (-0.26, 0.12, 0.78, 0.26),
    (-0.24, -0.29, 0.74, 0.29),
    (-0.22, -0.12, 0.62, 0.22),
    (-0.2, 0.31, 0.62, 0.26),
)
ARETES = (5, 0.3), (13, 0.13)  # how many run down from a summit, and how deep its gullies are
DUNES = (
    (-0.32, 0.04, 1.0, 0.32),
    (-0.28, -0.33, 0.85, 0.28),
    (-0.25, 0.38, 0.9, 0.28),
    (-0.08, -0.14, 0.62, 0.2),
    (-0.05, 0.19, 0.56, 0.19),
    (0.12, -0.36, 0.5, 0.18),
    (0.16, 0.4, 0.46, 0.17),
    (0.42, -0.42, 0.3, 0.14),
    (0.44, 0.42, 0.3, 0.14),
)
DUNE_CRESTS = ((3, 0.65),)
DUNE_SMOOTHING = 7  # cells; wind leaves no small bumps


def _plain(at: NoiseFields) -> Relief:
    swell, trough, tilt = 0.5, 0.5, 0.35
    return Relief(at.hills * swell + np.abs(at.across) * trough - at.down * tilt)


def _hills(at: NoiseFields) -> Relief:
    ridge_height, tilt = 0.3, 0.3
    on_tops = smoothstep(-0.2, 0.5, at.hills)
    return Relief(at.hills + at.ridges * ridge_height * on_tops - at.down * tilt)


def _valley(at: NoiseFields) -> Relief:
    floor_reach, rim_reach, side_height, ridge_height = 0.1, 0.62, 0.7, 0.3
    floor_hills, side_hills, tilt, trough, head_height = 0.06, 0.55, 0.07, 0.14, 0.1
    scarp_upstream, scarp_curve, scarp_raggedness = 0.19, 0.3, 0.075
    aside = np.abs(at.across)
    sides, head = smoothstep(floor_reach, rim_reach, aside), smoothstep(-0.32, -0.6, at.down)
    height = sides * (side_height + at.ridges * ridge_height)
    height = height + at.hills * (floor_hills + side_hills * sides) - at.down * tilt
    height += aside * trough + head * head_height
    scarp = -scarp_upstream - at.down + aside * scarp_curve + at.crags * scarp_raggedness
    return Relief(height, scarp, cliff_height=0.19)


def _plateau(at: NoiseFields) -> Relief:
    swell, ridge_height, tilt = 0.3, 0.05, 0.25
    scarp_bays, scarp_straightness, scarp_raggedness = 0.3, 0.6, 0.09
    height = at.hills * swell + at.ridges * ridge_height - at.down * tilt
    scarp = at.hills * scarp_bays - at.down * scarp_straightness + at.crags * scarp_raggedness
    return Relief(height, scarp, cliff_height=0.5)


def _coast(at: NoiseFields) -> Relief:
    shore_from_middle, bays, beach_slope = 0.14, 0.22, 0.35
    foothills, uplands, upland_height, swell, ridge_height = 0.08, 0.7, 0.6, 0.5, 0.3
    inland = shore_from_middle - at.down + at.hills * bays
    upland = upland_height + at.hills * swell + at.ridges * ridge_height
    return Relief(inland * beach_slope + smoothstep(foothills, uplands, inland) * upland)


def _island(at: NoiseFields) -> Relief:
    radius, bays, beach_slope = 0.34, 0.3, 0.5
    foothills, uplands, upland_height, ridge_height = 0.02, 0.36, 0.6, 0.35
    inland = radius - np.sqrt(at.down * at.down + at.across * at.across) + at.hills * bays
    upland = upland_height + at.ridges * ridge_height
    return Relief(inland * beach_slope + smoothstep(foothills, uplands, inland) * upland)


def _mountains(at: NoiseFields) -> Relief:
    """Summits on a range at the back, over a broad floor."""
    foothills, ridge_height, crag_height, floor_hills, tilt = 0.24, 0.2, 0.05, 0.09, 0.08
    down, across = at.down + at.hills * 0.1, at.across + at.hills * 0.14
    peaks, twist = np.zeros_like(down), at.ridges * 0.03 + at.crags * 0.035
    for own_down, own_across, height, radius in SUMMITS:
        distance = _star_distance(down - own_down, across - own_across, twist, ARETES)
        cone = np.maximum(1 - distance / radius, 0)
        peaks = np.maximum(peaks, cone * np.sqrt(np.sqrt(cone)) * height)
    range_ = smoothstep(0.12, -0.3, down) * smoothstep(-0.7, -0.35, down)
    spurs = at.ridges * ridge_height + at.crags * crag_height
    peaks *= 1 + at.ridges * 0.2 + (0.2 - np.abs(at.crags)) * 0.16
    height = peaks + range_ * (foothills + spurs) + at.hills * floor_hills - at.down * tilt
    return Relief(height, wear=0.0)


def _star_distance(
    down: Floats, across: Floats, twist: Floats, crests: tuple[tuple[int, float], ...]
) -> Floats:
    """From a summit, as if its contours were stars. Their points make its crests."""
    diamond = down / (np.abs(down) + np.abs(across) + 1e-9)
    turns = np.where(across < 0, 3 - diamond, 1 + diamond) / 4 + twist
    gullies = sum(np.abs(turns * count % 1 * 2 - 1) * depth for count, depth in crests)
    return np.sqrt(down * down + across * across) * (0.85 + gullies)


def _dunes(at: NoiseFields) -> Relief:
    """Star dunes, each with three snaking crests, behind a flat."""
    swell, snaking, bends = 0.03, 0.04, 5.0
    hills, ridges = (softened(each, DUNE_SMOOTHING) for each in (at.hills, at.ridges))
    dunes = np.zeros_like(hills)
    for index, (own_down, own_across, height, radius) in enumerate(DUNES):
        down, across = at.down + hills * 0.06 - own_down, at.across + ridges * 0.02 - own_across
        out = np.sqrt(down * down + across * across)
        twist = (
            sine((out * bends + index * GOLDEN_FRACTION) * 360) * snaking + (index % 3 - 1) * 0.025
        )
        cone = np.maximum(1 - _star_distance(down, across, twist, DUNE_CRESTS) / radius, 0)
        dunes = np.maximum(dunes, cone * np.sqrt(np.sqrt(cone)) * height)
    return Relief(dunes + hills * swell, wear=0.0)


def _canyon(at: NoiseFields) -> Relief:
    """A winding floor between two tiers of cliffs, with side bays."""
    half_width, winding, bays, raggedness, swell, tilt = 0.125, 0.26, 0.09, 0.05, 0.02, 0.05
    aside = np.abs(at.across + at.hills * winding)
    scarp = aside - half_width + at.ridges * bays + at.crags * raggedness
    height = at.hills * swell - at.down * tilt + smoothstep(0, 0.4, aside) * 0.14
    return Relief(height, scarp, cliff_height=0.4, tiers=(0.0, 0.11), wear=0.15)


def _marsh(at: NoiseFields) -> Relief:
    """Low hummocks among pools, and firmer ground at the back."""
    swell, hummocks, freeboard, bank_height, pool_depth = 0.42, 0.55, 0.025, 0.7, 2.5
    bank = smoothstep(-0.2, -0.6, at.down + at.hills * 0.2) * bank_height
    height = at.hills * swell + at.crags * hummocks + freeboard + bank
    return Relief(np.where(height < 0, height * pool_depth, height), wear=0.05)


# A form's relief, unless the recipe gives one, as a fraction of its size.
USUAL_RELIEF = 0.1
RELIEFS: dict[Landform | None, float] = {
    "mountains": 0.28,
    "dunes": 0.115,
    "canyon": 0.14,
    "marsh": 0.018,
}
FORMS: dict[Landform, Callable[[NoiseFields], Relief]] = {
    "plain": _plain,
    "hills": _hills,
    "valley": _valley,
    "plateau": _plateau,
    "coast": _coast,
    "island": _island,
    "mountains": _mountains,
    "dunes": _dunes,
    "canyon": _canyon,
    "marsh": _marsh,
}


# The last is kept: growing a port that was just visited asks for it again.
@lru_cache(maxsize=1)
def landform(land: SiteLand, seed: Seed, cells: int) -> Floats:
    def stretched(grid: Floats) -> Floats:
        passes = min(cells // DRAWN_CELLS, MOST_BLUR)
        return blurred(resized(grid.astype(np.float32), shape_of(cells, land.aspect)), passes)

    fields = _fields(seed, land.facing, land.aspect)
    shore = land.shaped_shore
    relief = (SHORES[shore].formula if shore else FORMS[land.form])(fields)
    sea_level = 0.0 if land.form in SEA_FORMS else -np.inf
    strength = land.erosion * FULL_EROSION * relief.wear
    height = eroded(stretched(relief.height), strength, seed, sea_level)
    if relief.scarp is not None:
        ledges = stretched(fields.crags.T) * LEDGE_RAGGEDNESS
        for tier in relief.tiers:
            scarp = stretched(relief.scarp - tier)
            steps = _step(scarp, *FACE) + _step(scarp + ledges, *LEDGE) + _step(scarp, *TALUS)
            height += relief.cliff_height * steps
    return height.astype(np.float64)


def usual_relief(land: SiteLand) -> float:
    """As a fraction of the land's size."""
    if shore := land.shaped_shore:
        return SHORES[shore].relief
    return RELIEFS.get(land.seeded_form, USUAL_RELIEF)


def shape_of(cells: int, aspect: float) -> tuple[int, int]:
    """The rows and columns of land that is so many cells from west to east."""
    return round((cells - 1) / aspect) + 1, cells


def _step(scarp: Floats, foot: float, top: float, rise: float) -> Floats:
    return smoothstep(foot, top, scarp) * rise


def _fields(seed: Seed, facing: float, aspect: float) -> NoiseFields:
    """On oblong land the form is stretched to fit, but its noise is not."""
    rows, columns = shape_of(DRAWN_CELLS, aspect)
    x, y = np.meshgrid(fractions_along(columns), fractions_along(rows) / aspect)
    east = x - 0.5 + WARP * fractal(seed, "warp east", x * WARP_WAVES, y * WARP_WAVES, 4)
    south = y - 0.5 / aspect + WARP * fractal(seed, "warp south", x * WARP_WAVES, y * WARP_WAVES, 4)
    across_east, across_south = sine_cosine(facing)[::-1]
    return NoiseFields(
        down=east * across_south - south * aspect * across_east,
        across=east * across_east + south * aspect * across_south,
        hills=fractal(seed, "hills", east * HILL_WAVES, south * HILL_WAVES, 6, roughness=0.45),
        ridges=fractal(
            seed, "ridges", east * RIDGE_WAVES, south * RIDGE_WAVES, 5, roughness=0.48, ridged=True
        ),
        crags=fractal(seed, "crags", x * CRAG_WAVES, y * CRAG_WAVES, 4, roughness=0.55),
    )
