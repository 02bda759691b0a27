"""A cliff's large forms: pillars that stand along it, with lower ones before them.

The land's own wall would be one even curtain. They are placed by dart throwing, and drawn from far
to near (the painter's algorithm). Lengths are pixels.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.ndimage import binary_opening, find_objects, label, maximum_filter

from seedscape.basics.arrays import Flags, Floats, blend, clamp, runs_of, smoothstep
from seedscape.basics.chance import Stream, derive
from seedscape.basics.noise import lattice
from seedscape.media.pixels.backdrops.falls import curtains_in
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.streams import main_water

# These are fractions of the picture's height.
LOWEST, HALF_WIDTH_LIMITS, DART_GAP = 0.035, (0.075, 0.15), 0.012
SWELL_WIDTH, SWELL_HEIGHT = 0.3, 0.07  # of the stretches of rim that rise together
GORGE_WIDTH, HEADLANDS = (0.12, 0.7), (0.09, 0.16)  # The second is on its shorter side and longer.
DRY_GORGE = 0.62  # of its width, where there is no stream

HALF_WIDTH, BULKS, SPACING = 10.0, (0.55, 1.7), 0.56  # metres; its factors; of two half widths
SAME_WALL = 1.3  # a ratio of depths
# How far one rises over the rim: of its own height at most, and of the sky above it.
OWN_RISE, MOST_RISE, MOST_OF_THE_SKY = 0.09, 1.3, 0.62
LOWER_ONES = ((0.75, (0.45, 0.72), 0.75), (0.6, (0.18, 0.38), 0.55))  # odds, heights and bulk
LOWEST_STEPPED = 0.13  # of the picture's height; lower ones before it would be toys
LOW_BULK = 1.2  # the least half width of a lower one, over its height
END_STEPS = ((1.1, 0.6, 0.7), (1.9, 0.3, 0.55))  # half widths aside, heights and bulk
STEP_NEARER = 0.02  # of its depth, for each half width
# These are fractions of its half width.
BLOCK_HEIGHT, JUT, FLARE, CHAMFER, TOP_SLANT, CAST_SHADOW = 0.55, 0.17, 0.27, 0.5, 0.3, 0.4
WIDEST, SLIMMEST = 1.2, 0.3  # at its foot; beside a fall
BEVEL = 0.55  # how far down a block it begins to turn toward the next
LIT_EDGES, SHADED_EDGES = (-0.65, -0.25), (0.05, 0.45)  # where its front begins and ends
# A wall ends at soil or where depths rise by this ratio, within so many columns. The last is the
# least height of such an end, as a fraction of the picture's.
END_STEP, END_REACH, LOWEST_END = 1.15, 21, 0.065
END_BULK, END_DEPTH = 0.35, 0.95  # of its pillar: a half width over its height; of the wall's
LIT, FRONT, SIDE = range(3)


class Pillar(NamedTuple):
    column: float
    top: float
    foot: float
    half_width: float
    depth: float
    sunlight: float


class Masses(NamedTuple):
    """Planes of (rows, columns), each of the pillar that shows there."""

    is_covered: Flags
    is_overshadowed: Flags
    face: Floats
    random: Floats  # 0..1
    aside: Floats  # from -1 at its left to 1 at its right
    under_top: Floats  # rows
    fall: Floats  # from 0 at its top to 1 at its foot
    sunlight: Floats


def stand_pillars(layer: BackdropLayer, is_rock: Flags, sunlight: Floats) -> Masses:
    """Writes their depths into the layer. Both arguments are planes."""
    shape, chance = is_rock.shape, Stream(layer.view.site.seed, "pillars")
    masses = Masses(is_rock & False, is_rock & False, *np.zeros((6, *shape)))
    pillars = _along_walls(layer, is_rock, sunlight, chance)
    gorge = _gorge(layer)
    pillars = [_raised(layer, each, gorge, chance) for each in pillars]
    tall = [each for each in pillars if each.foot - each.top > shape[0] * LOWEST_STEPPED]
    pillars += _lower(tall, chance) + _stepped_down(layer, tall)
    for pillar in sorted(_beside_falls(layer, pillars), key=lambda each: -each.depth):
        _draw(layer, masses, pillar, is_rock, chance)
    for pillar in _beside_falls(layer, _at_bare_ends(layer, is_rock, masses, sunlight)):
        _draw(layer, masses, pillar, is_rock, chance)
    _prop_overhangs(layer, masses)
    return masses


def _prop_overhangs(layer: BackdropLayer, masses: Masses) -> None:
    """One on a high ledge may be wider than that. It goes on down, until it meets land."""
    depths, rows = layer.buffer.depth, np.arange(layer.view.height)[:, None]
    above = np.maximum.accumulate(np.where(np.isfinite(depths), rows, 0))
    y, x = np.nonzero(np.isinf(depths) & np.take_along_axis(masses.is_covered, above, 0))
    for plane in (*masses, depths):
        plane[y, x] = plane[above[y, x], x]
    masses.under_top[y, x] += y - above[y, x]


def _along_walls(
    layer: BackdropLayer, is_rock: Flags, sunlight: Floats, chance: Stream
) -> list[Pillar]:
    view, pillars = layer.view, list[Pillar]()
    columns = np.arange(0, view.width, max(round(view.height * DART_GAP), 1))
    for x in columns[np.argsort(chance.uniform(len(columns)), kind="stable")].tolist():
        depths = layer.buffer.depth[:, x]
        for top, foot in _walls_in(is_rock[:, x], depths):
            if foot - top < view.height * LOWEST:
                continue
            depth = float(depths[(top + foot * 3) // 4])
            half = float(clamp(HALF_WIDTH * view.focal / depth / view.height, *HALF_WIDTH_LIMITS))
            half = min(half * view.height, (foot - top) * 0.9) * chance.between(*BULKS)
            if foot - top < view.height * LOWEST_STEPPED:  # A slim one would be a toy.
                half = max(half, (foot - top) * LOW_BULK)
            light = float(sunlight[(top + foot) // 2, x])
            own = Pillar(x, top, foot, half, depth, light)
            if not any(_crowds(own, each) for each in pillars):
                pillars.append(own)
    return pillars


def _at_bare_ends(
    layer: BackdropLayer, is_rock: Flags, masses: Masses, sunlight: Floats
) -> list[Pillar]:
    """Where a wall ends and none has covered it, it would seem cut off with a knife."""
    view, depths = layer.view, layer.buffer.depth
    is_end = maximum_filter(depths, (1, END_REACH)) > depths * END_STEP
    is_end |= maximum_filter(~(is_rock | masses.is_covered), (1, END_REACH))
    is_end &= is_rock & (~masses.is_covered | (masses.fall > 1))
    is_end = binary_opening(is_end, np.ones((round(view.height * LOWEST_END) + 1, 1), bool))
    pillars = []
    for rows, columns in find_objects(label(is_end)[0]):
        y, x = np.nonzero(is_end[rows, columns])
        y, x = y + rows.start, x + columns.start
        half = min((rows.stop - rows.start) * END_BULK, HALF_WIDTH_LIMITS[0] * view.height)
        depth = float(depths[y, x].min()) * END_DEPTH
        top = rows.start - half * TOP_SLANT
        pillars.append(Pillar(x.mean(), top, rows.stop, half, depth, float(sunlight[y, x].mean())))
    return sorted(pillars, key=lambda each: -each.depth)


def _walls_in(is_rock: Flags, depths: Floats) -> list[tuple[int, int]]:
    """The runs of rock down one column, split where one wall stands before another."""
    breaks = np.flatnonzero(depths[:-1] > depths[1:] * SAME_WALL) + 1
    return [
        rows
        for top, foot in runs_of(is_rock).tolist()
        for rows in pairwise([top, *breaks[(breaks > top) & (breaks < foot)].tolist(), foot])
    ]


def _crowds(one: Pillar, other: Pillar) -> bool:
    is_beside = abs(one.column - other.column) < (one.half_width + other.half_width) * SPACING
    is_beside &= max(one.depth, other.depth) < min(one.depth, other.depth) * SAME_WALL**2
    return is_beside and one.top < (other.top + other.foot) / 2 < one.foot


def _gorge(layer: BackdropLayer) -> float:
    """The column where the stream comes into sight."""
    if not layer.is_water.any():
        return layer.view.width * DRY_GORGE
    return float(np.nonzero(main_water(layer.is_water))[1][0])


def _raised(layer: BackdropLayer, pillar: Pillar, gorge: float, chance: Stream) -> Pillar:
    view, height = layer.view, pillar.foot - pillar.top
    stretch = np.array([int(pillar.column / view.height / SWELL_WIDTH)])
    swell = float(lattice(derive(view.site.seed, "swells"), stretch)[0]) * SWELL_HEIGHT
    if not view.tiles:  # A level rim would be a fence, so it climbs away from the gorge.
        is_longer_side = bool((pillar.column > gorge) == (gorge < view.width / 2))
        climb = smoothstep(*GORGE_WIDTH, abs(pillar.column - gorge) / view.height)
        swell = (swell + HEADLANDS[is_longer_side]) * float(climb)
    swell *= view.height
    is_on_skyline = np.isinf(layer.buffer.depth[max(int(pillar.top) - 6, 0), int(pillar.column)])
    rise = chance.between(0, OWN_RISE) * height + swell * is_on_skyline + 3
    rise = min(rise if view.is_wild else 2, height * MOST_RISE, pillar.top * MOST_OF_THE_SKY)
    return pillar._replace(top=pillar.top - rise if pillar.top else -pillar.half_width)


def _lower(pillars: list[Pillar], chance: Stream) -> list[Pillar]:
    lower = []
    for order, (odds, heights, bulk) in enumerate(LOWER_ONES, 1):
        for own in pillars:
            draw, height, aside = chance.uniform(3).tolist()
            height = (own.foot - own.top) * float(blend(*heights, height))
            if draw < odds and height > own.half_width * 0.45:
                lower.append(
                    own._replace(
                        column=own.column + (aside * 2 - 1) * own.half_width,
                        top=own.foot - height,
                        half_width=own.half_width * bulk,
                        depth=own.depth * (1 - order * 0.05),
                    )
                )
    return lower


def _stepped_down(layer: BackdropLayer, pillars: list[Pillar]) -> list[Pillar]:
    """Past each end of a lone cliff, which would else stand on the plain like a barrel."""
    view, steps = layer.view, list[Pillar]()
    if not (pillars and view.is_wild) or view.tiles:
        return steps
    for way, end in ((-1, min(pillars)), (1, max(pillars))):
        for aside, height, bulk in END_STEPS:
            column, half = end.column + way * aside * end.half_width, end.half_width * bulk
            foot = int(min(end.foot, view.height - 1))
            span = np.arange(int(column - half), int(column + half) + 1).clip(0, view.width - 1)
            if layer.is_water[foot, span].any():
                break
            top = end.foot - (end.foot - end.top) * height
            depth = end.depth * (1 - aside * STEP_NEARER)
            steps.append(end._replace(column=column, top=top, half_width=half, depth=depth))
    return steps


def _beside_falls(layer: BackdropLayer, pillars: list[Pillar]) -> list[Pillar]:
    """Each is slimmed to keep clear of them, or left out."""
    for drop, columns, _, depths in curtains_in(layer):
        reach = (drop.width * layer.view.focal / depths[0] + np.ptp(columns)) / 2
        rooms = [(abs(each.column - columns.mean()) - reach) / WIDEST for each in pillars]
        pillars = [
            each._replace(half_width=min(each.half_width, room))
            for each, room in zip(pillars, rooms, strict=True)
            if room > each.half_width * SLIMMEST
        ]
    return pillars


def _draw(
    layer: BackdropLayer,
    masses: Masses,
    pillar: Pillar,
    is_rock: Flags,
    chance: Stream,
) -> None:
    view, depths, half = layer.view, layer.buffer.depth, pillar.half_width
    random, slant, lit_edge, shaded_edge = chance.uniform(4).tolist()
    rows = np.arange(max(int(pillar.top - half), 0), min(int(pillar.foot + half), view.height))
    columns = np.arange(int(pillar.column - half * 2), int(pillar.column + half * 2.4))
    columns = columns[view.tiles | (columns >= 0) & (columns < view.width)]
    box = rows[:, None], columns % view.width
    across, down = (columns - pillar.column) / half, (rows[:, None] - pillar.top) / half

    # It is a stack of blocks, each of which juts a little, and whose edges lean.
    block, within = np.divmod(down / BLOCK_HEIGHT + random, 1)
    own, below = (
        [lattice(int(random * 9999) + each, index.astype(np.intp)) - 0.5 for each in range(5)]
        for index in (block, block + 1)
    )
    lean = own[4] * within * JUT
    girth = 0.72 + np.sqrt(clamp(down, 0, 4)) * FLARE * (0.5 + slant * 7 % 1)
    # Each side runs on into the next block's, or the outline would have square bites.
    left, right = blend(np.array(own[:2]), np.array(below[:2]), smoothstep(BEVEL, 1, within)) * JUT
    left, right = left - girth, right + girth
    under_top = down - across * (slant - 0.5) * TOP_SLANT
    under_top -= np.maximum(np.abs(across) - 0.45, 0) * CHAMFER
    is_over_foot = rows[:, None] < pillar.foot + (1 - across * across) * half * 0.12
    is_wall = is_rock[box] & (depths[box] * SAME_WALL > pillar.depth) & ~masses.is_covered[box]
    is_behind = is_wall | (depths[box] > pillar.depth) & is_over_foot
    is_before = masses.is_covered[box] & (depths[box] >= pillar.depth)
    is_behind |= is_before & is_rock[box] & (rows[:, None] >= pillar.foot)
    shows = (across > left) & (across < right) & (under_top > 0) & is_behind
    reach = right + CAST_SHADOW * np.minimum(down, 1.2)
    casts = (across > 0) & (across < reach) & (under_top > 0.15) & is_behind
    casts &= is_over_foot  # Below that, it would be a rectangle.
    casts &= (depths[box] < pillar.depth * SAME_WALL) & (is_rock | masses.is_covered)[box]
    masses.is_overshadowed[box] = (masses.is_overshadowed[box] | casts) & ~shows

    face = (across > blend(*LIT_EDGES, lit_edge) * girth + own[2] * JUT + lean).astype(int)
    face += across > blend(*SHADED_EDGES, shaded_edge) * girth + own[3] * JUT * 1.5 - lean
    fall = down * half / (pillar.foot - pillar.top)
    values: tuple[np.ndarray | float, ...] = (
        face,
        random,
        across / girth,
        under_top * half,
        fall,
        pillar.sunlight,
        pillar.depth,
        True,
    )
    for plane, value in zip((*masses[2:], depths, masses.is_covered), values, strict=True):
        plane[box] = np.where(shows, value, plane[box])
