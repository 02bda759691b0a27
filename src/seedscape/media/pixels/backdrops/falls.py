"""Waterfalls, as curtains that leap from their lips and land in spray.

The land has no overhang, so a river runs down a cliff on a slant. That stretch is painted as wet
rock, and the curtain hangs before it on a parabola. Lengths are metres.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import (
    GOLDEN_FRACTION,
    Flags,
    Floats,
    Integers,
    blend,
    clamp,
    length,
    midpoints,
    sine,
)
from seedscape.basics.noise import lattice
from seedscape.growth.sites.drops import Drop, drops_of
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.site_view import FADE_WIDTH, SiteView
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import to_steps

FALLING = PixelMaterial("#fbffff", shadow="#4a97c6")
NEAREST = 1.0  # in its own widths; a nearer fall is left as it lies on the land
FARTHEST_FEATURE = 130  # A farther fall would seem to have no river.
WET_MARGIN, LIP_MARGIN = 0.9, 0.25  # of rock beside the water; below the lip and over the pool
FLATTEST = 1.3  # its run over its height; a flatter one is left as rapids
FACING_AWAY = 0.7  # of its run; one whose foot is so much farther off is hidden by its own lip
FARTHEST_JUMP = 2.0  # of its widths; how far aside one may move, to land on the next one's lip
CLEARANCE = 5.0  # how far before the cliff it is drawn
WIDTHS = (0.42, 0.56)  # its half width at the lip and at the foot, over the river's width
EDGE_ON = 0.55  # the fraction of that which shows from the side
STREAK_WIDTH, STREAKS_TO_A_STRAND = 0.16, 5
SURGE_LENGTHS = (2.5, 6.0)  # how far a streak falls in one loop
LIP_HEIGHT, RAGGEDNESS = 0.55, 0.3  # of the smooth water at the top; of its half width

PUFFS, LEDGE = 26, 0.6  # A fall has no spray if the next begins within so much of its height.
# A cloud of spray's half width is this fraction of its fall's width, and this of its height.
SPREAD_BY_WIDTH, SPREAD_BY_HEIGHT = 0.52, 0.07
PUFF_RADIUS, RISE = 0.22, 0.8  # in those half widths
COARSEST_SPRAY = 0.2  # of the picture's height
DEEPEST_NOTCH, NOTCH_FLARE = 0.06, 0.9  # of the picture's height; aside for each row up
NOTCHED_FROM = 0.9  # of the lip's depth; nearer land stays


class Curtain(NamedTuple):
    """A drop in the picture. Each pair is at its lip and at its foot."""

    drop: Drop
    columns: Floats
    rows: Floats
    depths: Floats


def curtains_in(layer: BackdropLayer) -> list[Curtain]:
    """From far to near."""
    view = layer.view
    found = [Curtain(each, *view.project(each.ends)) for each in drops_of(view.site)]
    # The land is cross-faded at the sides of a picture that tiles.
    reach = view.width * (0.5 - FADE_WIDTH if view.tiles else 1)
    shown = [
        each
        for each in found
        if each.depths.min() > each.drop.width * NEAREST
        and layer.holds(each.depths).all()
        and (_is_worth_it(each) or not view.is_tidied)
        and np.abs(each.columns - view.width / 2).max() < reach
    ]
    shown.sort(key=lambda each: -each.depths[0])
    if view.is_tidied:
        for index in reversed(range(len(shown) - 1)):
            shown[index] = _lined_up(shown[index], shown[index + 1], view.focal)
    return shown


def _lined_up(upper: Curtain, lower: Curtain, focal: float) -> Curtain:
    """Where the reach between them is hidden, the water would seem to jump aside."""
    jump = lower.columns[0] - upper.columns[1]
    is_near = abs(jump) < upper.drop.width * focal / upper.depths[1] * FARTHEST_JUMP
    is_hidden = upper.rows[1] > lower.rows[0] - 2
    return upper._replace(columns=upper.columns + jump) if is_near and is_hidden else upper


def _is_worth_it(curtain: Curtain) -> bool:
    """Of a fall that no one asked for."""
    run = length((curtain.drop.ends[1] - curtain.drop.ends[0]) * (1, 0, 1))
    faces_away = curtain.depths[1] - curtain.depths[0] > run * FACING_AWAY
    is_near = curtain.depths.min() < FARTHEST_FEATURE
    return bool(is_near and run < curtain.drop.height * FLATTEST and not faces_away)


def notch_the_skyline(layer: BackdropLayer) -> None:
    """Just over a lip, the land behind would hide the stream, and the fall would have no source."""
    view, depths = layer.view, layer.buffer.depth
    y, x = np.ogrid[: view.height, : view.width]
    # Over a lower lip, a notch would take away the rock of the fall above.
    highest = sorted(curtains_in(layer), key=lambda each: each.rows[0])[:1]
    for drop, (column, _), (row, _), (depth, _) in highest:
        top = int(row - view.height * DEEPEST_NOTCH)
        is_in_view = 0 <= top < view.height and 0 <= column < view.width
        if is_in_view and np.isinf(depths[top, int(column)]):
            reach = drop.width * view.focal / depth / 2 + (row - y) * NOTCH_FLARE
            is_behind = depths > depth * NOTCHED_FROM
            depths[(y < row) & (np.abs(x - column) < reach) & is_behind] = np.inf


def is_behind_curtains(
    layer: BackdropLayer, x: Integers, y: Integers, depth: Floats, is_wet: Flags
) -> Flags:
    """For pixels of the land."""
    view, is_behind = layer.view, np.zeros(len(x), bool)
    for drop, _, rows, depths in curtains_in(layer):
        near = np.flatnonzero((y < rows[1] + 4) & (np.abs(depth - depths.mean()) < drop.reach * 2))
        heights = view.eye[1] + (view.horizon - y[near] - 0.5) * depth[near] / view.focal
        fallen = (drop.ends[0, 1] - heights) / drop.height
        middles = blend(drop.ends[0, ::2], drop.ends[1, ::2], clamp(fallen)[:, None])
        gaps = length(np.insert(view.places(x[near] + 0.5, depth[near]) - middles, 1, 0, 1))
        is_between = np.abs(fallen - 0.5) < 0.5 - LIP_MARGIN / drop.height
        is_behind[near] |= is_between & (
            gaps < np.where(is_wet[near], drop.reach * 2, drop.width / 2 + WET_MARGIN)
        )
    return is_behind


def paint_falls(layer: BackdropLayer, frames: Integers) -> None:
    """Over the layer's (frames, rows, columns) shades."""
    curtains = curtains_in(layer)
    lips = np.array([each.drop.ends[0] for each in curtains])
    for curtain in curtains:
        first = layer.ramps.first_shade(FALLING, int(layer.haze_band(curtain.depths[1])))
        _paint_curtain(layer, curtain, first, frames)
        if (length(lips - curtain.drop.ends[1]) > curtain.drop.height * LEDGE).all():
            _paint_spray(layer, curtain, first, frames)


def _window(view: SiteView, columns: Floats, rows: Floats) -> tuple[Integers, Integers]:
    """The rows and columns of every pixel within these bounds."""
    left, right = clamp(columns, 0, view.width).astype(int)
    top, bottom = clamp(rows, 0, view.height).astype(int)
    y, x = np.mgrid[top : max(bottom, top), left:right]
    return y.ravel(), x.ravel()


def _paint_curtain(layer: BackdropLayer, curtain: Curtain, first: int, frames: Integers) -> None:
    view, (drop, columns, rows, depths) = layer.view, curtain
    scale = view.focal / depths.mean()  # pixels to a metre
    run = length((drop.ends[1] - drop.ends[0]) * (1, 0, 1))
    width = drop.width * scale * max(abs(depths[0] - depths[1]) / run, EDGE_ON)
    y, x = _window(view, np.sort(columns) + np.array([-width, width]), rows + np.array([0, 1]))
    fallen = clamp((y + 0.5 - rows[0]) / max(rows[1] - rows[0], 1))
    leap = 1 - np.square(1 - np.sqrt(fallen)) if drop.height > drop.width else fallen
    across = (x + 0.5 - blend(columns[0], columns[1], leap)) / (
        width * blend(*WIDTHS, np.sqrt(fallen))
    )
    is_clear = layer.buffer.depth[y, x] > blend(depths[0], depths[1], leap) - CLEARANCE

    streak = np.floor(across * width * WIDTHS[0] / clamp(scale * STREAK_WIDTH, 1.2, 2.2)).astype(
        np.intp
    )
    own, phase = lattice(4, streak), lattice(5, streak)
    strand = lattice(6, (streak + phase * 2) // STREAKS_TO_A_STRAND + 99)
    below_lip = (y - rows[0]) / scale
    # It whitens as it falls, and is darker on the side away from the sun.
    light = 0.2 + own * 0.16 + strand * 0.26 + np.sqrt(fallen) * 0.22 - across * 0.1
    is_lip = below_lip < LIP_HEIGHT * (0.4 + own * 1.4)
    for index, picture in enumerate(frames):
        time = index / len(frames)
        surge = (below_lip / blend(*SURGE_LENGTHS, strand) + phase * 0.3 + strand * 7 - time) % 1
        edge = 1 - RAGGEDNESS * np.sqrt(fallen) * (1 - surge) * (own + 0.4)
        shows = is_clear & (np.abs(across) < edge) & (below_lip > across * across * LIP_HEIGHT)
        glint = sine((phase + time) * 360) > 0.6
        step = np.where(is_lip, 1 + glint * 2, to_steps(light + surge * surge * 0.38))
        picture[y[shows], x[shows]] = first + step[shows]


def _paint_spray(layer: BackdropLayer, curtain: Curtain, first: int, frames: Integers) -> None:
    """Puffs that swell, rise and shrink in the loop."""
    drop, (_, column), (_, row), (_, depth) = curtain
    spread = drop.width * SPREAD_BY_WIDTH + drop.height * SPREAD_BY_HEIGHT
    half = spread * layer.view.focal / depth
    squash = min(drop.height / spread * 0.6, 1)  # A low fall is not lost in its spray.
    # A near one has more and finer puffs, which would else be balls.
    fineness = max(half / (layer.view.height * COARSEST_SPRAY), 1)
    across = midpoints(round(PUFFS * fineness * fineness)) * 2 - 1
    phases = np.arange(len(across)) * GOLDEN_FRACTION
    for index, picture in enumerate(frames):
        age = (phases + index / len(frames)) % 1
        radii = PUFF_RADIUS * half * squash * np.sqrt(4 * age * (1 - age)) * (1 - across**2 * 0.7)
        rises = (age * age * RISE / np.sqrt(fineness) - 0.1) * half * squash * (1 - across * across)
        puffs = np.stack([column + across * half, row - rises, radii / fineness], 1)
        for middle, level, radius in puffs[np.argsort(-rises, kind="stable")].tolist():
            box = np.array([-radius, radius + 1])
            y, x = _window(layer.view, middle + box, level + box)
            right, up = x - middle, level - y
            shows = right * right + up * up < radius * radius
            shows &= layer.buffer.depth[y, x] > depth - spread - CLEARANCE / 2
            is_lit = np.square(right + 1) + np.square(up - radius * 0.4) < radius * radius
            picture[y[shows], x[shows]] = first + np.where(is_lit, 5, 4)[shows]
