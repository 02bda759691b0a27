"""A cliff's large forms: pillars that stand along it, with lower ones before them.

The land's own wall would be one even curtain. They are placed by dart throwing, and drawn from far
to near (the painter's algorithm). Lengths are pixels.
"""

from itertools import pairwise

import numpy as np
from scipy.ndimage import binary_opening, find_objects, label, maximum_filter

from seedscape.basics.arrays import Flags, Floats, blend, clamp, runs_of, smoothstep
from seedscape.basics.chance import Stream, derive
from seedscape.basics.noise import lattice
from seedscape.media.pixels.backdrops.falls import curtains_in
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.pillar_shapes import (
    SAME_WALL,
    TOP_SLANT,
    Masses,
    Pillar,
    bury_shelves,
    draw_pillar,
    prop_overhangs,
)
from seedscape.media.pixels.backdrops.streams import main_water

# These are fractions of the picture's height.
LOWEST, HALF_WIDTH_LIMITS, DART_GAP = 0.035, (0.075, 0.15), 0.012
SWELL_WIDTH, SWELL_HEIGHT = 0.3, 0.07  # of the stretches of rim that rise together
GORGE_WIDTH, HEADLANDS = (0.12, 0.7), (0.09, 0.16)  # The second is on its shorter side and longer.
DRY_GORGE = 0.62  # of its width, where there is no stream

HALF_WIDTH, BULKS, SPACING = 10.0, (0.55, 1.7), 0.56  # metres; its factors; of two half widths
# How far one rises over the rim: of its own height at most, and of the sky above it.
OWN_RISE, MOST_RISE, MOST_OF_THE_SKY = 0.09, 1.3, 0.62
LOWER_ONES = ((0.75, (0.45, 0.72), 0.75), (0.6, (0.18, 0.38), 0.55))  # odds, heights and bulk
LOWEST_STEPPED = 0.13  # of the picture's height; lower ones before it would be toys
LOW_BULK = 1.2  # the least half width of a lower one, over its height
END_STEPS = ((1.1, 0.6, 0.7), (1.9, 0.3, 0.55))  # half widths aside, heights and bulk
STEP_NEARER = 0.02  # of its depth, for each half width
WIDEST, SLIMMEST = 1.2, 0.3  # of its half width: at its foot; beside a fall
# A wall ends at soil or where depths rise by this ratio, within so many columns. The last is the
# least height of such an end, as a fraction of the picture's.
END_STEP, END_REACH, LOWEST_END = 1.15, 21, 0.065
# Of a pillar on a bare rim: its half width over that's length, the least, and its rise over it.
RIM_BULK, LEAST_RIM, RIM_RISE = 0.7, 0.035, 0.45
END_BULK, END_DEPTH = 0.35, 0.95  # of its pillar: a half width over its height; of the wall's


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
        draw_pillar(layer, masses, pillar, is_rock, chance)
    for pillar in _beside_falls(layer, _at_bare_ends(layer, is_rock, masses, sunlight)):
        draw_pillar(layer, masses, pillar, is_rock, chance)
    for pillar in _beside_falls(layer, _on_bare_rims(layer, is_rock, masses, sunlight)):
        draw_pillar(layer, masses, pillar, is_rock, chance)
    prop_overhangs(layer, masses)
    bury_shelves(layer, masses, is_rock)
    return masses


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


def _on_bare_rims(
    layer: BackdropLayer, is_rock: Flags, masses: Masses, sunlight: Floats
) -> list[Pillar]:
    """Where the land's own wall shows against the sky, its top would seem ruled."""
    depths, columns = layer.buffer.depth, np.arange(layer.view.width)
    tops, pillars = np.isfinite(depths).argmax(0), []
    is_bare = (is_rock & ~masses.is_covered)[tops, columns] & (tops > 0) & layer.view.is_wild
    for first, after in runs_of(is_bare).tolist():
        x, half = (first + after) // 2, (after - first) * RIM_BULK
        if half > layer.view.height * LEAST_RIM:
            top, half = tops[first:after].min(), min(half, layer.view.height * HALF_WIDTH_LIMITS[1])
            at = tops[x], x
            depth, light = float(depths[at]) * END_DEPTH, float(sunlight[at])
            pillars.append(Pillar(x, top - half * RIM_RISE, top + half, half, depth, light))
    return pillars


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
