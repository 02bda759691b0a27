"""A cliff's pillar: its outline, its faces and the shadow that it casts. Lengths are pixels."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import binary_closing

from seedscape.basics.arrays import Flags, Floats, blend, clamp, interpolate, smoothstep
from seedscape.basics.chance import Stream
from seedscape.basics.noise import lattice
from seedscape.media.pixels.backdrops.layer import BackdropLayer

SAME_WALL = 1.3  # a ratio of depths
# These are fractions of its half width.
BLOCK_HEIGHT, JUT, FLARE, CHAMFER, TOP_SLANT, CAST_SHADOW = 0.55, 0.17, 0.27, 0.5, 0.3, 0.4
BEVEL = 0.55  # how far down a block it begins to turn toward the next
LIT_EDGES, SHADED_EDGES = (-0.65, -0.25), (0.05, 0.45)  # where its front begins and ends
THINNEST_SHELF = 0.08  # of the picture's height
CRAG_ODDS = 0.45  # that a pillar's top is a crag
CRAG_JITTER, CRAG_FLANK = 0.1, 1.2  # of a half width; a slope
# A crag's outline, aside and down in half widths. One with two even slopes would be a gable.
CRAGS = (
    ((-1, 0.5), (-0.72, -0.1), (-0.3, -0.24), (-0.1, -0.1), (0, 0.16), (0.5, 0.2), (1.1, 0.7)),
    ((-1, 0.3), (-0.75, -0.16), (-0.2, -0.12), (0.3, 0.08), (0.4, 0.36), (0.8, 0.42), (1.1, 0.8)),
    ((-1.1, 0.7), (-0.7, 0.22), (-0.4, 0.16), (-0.28, -0.18), (0.3, -0.2), (0.65, 0.06), (1, 0.6)),
)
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


def draw_pillar(
    layer: BackdropLayer,
    masses: Masses,
    pillar: Pillar,
    is_rock: Flags,
    chance: Stream,
) -> None:
    view, depths, half = layer.view, layer.buffer.depth, pillar.half_width
    random, slant, lit_edge, shaded_edge = chance.uniform(4).tolist()
    rows = np.arange(max(int(pillar.top - half), 0), view.height)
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
    under_top = down - _top(across, slant, random)
    is_over_foot = rows[:, None] < pillar.foot + (1 - across * across) * half * 0.12
    is_wall = is_rock[box] & (depths[box] * SAME_WALL > pillar.depth) & ~masses.is_covered[box]
    is_behind = is_wall | (depths[box] > pillar.depth) & is_over_foot
    is_farther_pillar = masses.is_covered[box] & (depths[box] >= pillar.depth)
    is_behind |= is_farther_pillar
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


def is_crag(random: Floats | float) -> Flags:
    """Whether a pillar's top is a bare crag. With all level, a cliff would be boxes."""
    return np.asarray(random * 53 % 1 < CRAG_ODDS)


def _top(across: Floats, slant: float, random: float) -> Floats:
    """How far under its highest point its outline runs."""
    if not is_crag(random):
        return across * (slant - 0.5) * TOP_SLANT + np.maximum(np.abs(across) - 0.45, 0) * CHAMFER
    aside, under = np.array(CRAGS[int(random * 97 % 1 * len(CRAGS))]).T
    under += lattice(int(random * 9999), np.arange(len(under))) * CRAG_JITTER
    # Past its sides it falls on, or the shadow that it casts would have a level top.
    flanks = np.maximum(np.abs(across) - 1, 0) * CRAG_FLANK
    return interpolate(across * np.sign(slant - 0.5), aside, under) + flanks


def prop_overhangs(layer: BackdropLayer, masses: Masses) -> None:
    """One on a high ledge may be wider than that. It goes on down, until it meets land."""
    _carry_down(layer, masses, np.isinf(layer.buffer.depth))


def bury_shelves(layer: BackdropLayer, masses: Masses, is_rock: Flags) -> None:
    """A thin wedge of soil between a pillar and more rock would seem to hang in the air."""
    is_wall = is_rock | masses.is_covered
    rows = np.ones((round(layer.view.height * THINNEST_SHELF) + 1, 1), bool)
    _carry_down(layer, masses, binary_closing(is_wall, rows) & ~is_wall & ~layer.is_water)


def _carry_down(layer: BackdropLayer, masses: Masses, is_gap: Flags) -> None:
    depths, rows = layer.buffer.depth, np.arange(layer.view.height)[:, None]
    above = np.maximum.accumulate(np.where(is_gap, 0, rows))
    y, x = np.nonzero(is_gap & np.take_along_axis(masses.is_covered, above, 0))
    for plane in (*masses, depths):
        plane[y, x] = plane[above[y, x], x]
    masses.under_top[y, x] += y - above[y, x]
