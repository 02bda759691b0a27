"""The texture atlas that leaf cards show, drawn as supersampled polygons.

Each leaf shape (a mark) has a row of four cells. Three are brush strokes of many leaves: a sweep, a
round dab and a ragged splash. The fourth is a sprig of single leaves on a stalk. They are grey, so
that vertex colours give the hue. A cell runs from -1 to 1, with Y up; angles are degrees clockwise.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from seedscape.basics.arrays import GOLDEN_ANGLE, Bytes, Floats, blend, midpoints, sine, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.basics.curves import fractions_along
from seedscape.formats.scene import Texture
from seedscape.media.models.cards import trimmed
from seedscape.media.models.leaves import LEAVES, Leaf, LeafShape, lance, rotated

CELL_PIXELS, SUPERSAMPLING = 128, 2
CELLS = 4
BRUSH, DAB, SPLASH, SPRIG = range(CELLS)
STROKES = (BRUSH, DAB, SPLASH)
REACH = 0.97  # nothing is drawn further out than this, so that cells do not bleed together
# The middle of the dab is always opaque, so that solid parts can use the same material.
SOLID_UV = ((DAB + 0.5) / CELLS, 0.5)
SOLID_PATCH = lance(1.0) * 0.16 - (0, 0.08)

# Greys, 0..255. Leaves in front are lighter, as if they shaded those behind.
BACK_GREY, FRONT_LIGHTENING, GREY_JITTER = 208, 22, 25
SOLID_GREY, STALK_GREY, MIDRIB_DARKENING = 244, 150, 36
BACKGROUND_GREY = 232  # under transparent texels, so that mipmaps leave no dark fringe

LENGTH_JITTER = 0.18
LEAF_INSET = 0.92  # how far inside the reach the outermost bases lie, in leaf lengths
ANGLE_JITTER = {BRUSH: 16, DAB: 22, SPLASH: 50, SPRIG: 8}
# A sweep: how its bases are stretched, how far they drop in leaf lengths, and its angle at the rim.
SWEEP_STRETCH, SWEEP_DROP, SWEEP_FAN = (1.05, 1.2), 0.42, 75
# A splash: its bases' distance out, as a multiple of a dab's, and its leaves' length likewise.
SPLASH_SPREAD, SPLASH_SPREAD_JITTER, SPLASH_LENGTH = 0.9, 0.25, 0.92
# A fan: its middle frond's length, what its outermost lose of that, and their angle.
FAN_LENGTH, FAN_SHORTENING, FAN_JITTER, FAN_ANGLE = 1.8, 0.3, 0.08, 40
# Strands: each one's place aside, start and length, from the back to the front. The outer ones
# start later, or a crown would have square shoulders.
STRANDS = ((-0.6, 0.5, 0.8), (0.62, 0.55, 0.9), (-0.3, 0.25, 1.35), (0.34, 0.3, 1.1), (0, 0.1, 1.6))
# Their leaves: how many to a strand, how long, and at what angle to it.
STRAND_LEAVES, STRAND_LEAF_LENGTH, STRAND_LEAF_ANGLE = 15, 0.34, 27
# They part from this fraction of their places, and wave by so much. Their last leaves are smaller.
STRANDS_GATHERED, STRAND_WAVE, STRAND_TAPER = 0.45, 0.05, 0.3
# A sprig has fewer and longer leaves, which lie closer to the stalk toward its tip.
STROKE_LEAVES_PER_SPRIG_LEAF, FEWEST_SPRIG_LEAVES = 3, 5
SPRIG_GROWTH, LONGEST_SPRIG_LEAF = 1.35, 0.74
SPRIG_BASE_ANGLE, SPRIG_TIP_ANGLE = 74, 38
SPRIG_BOTTOM, SPRIG_TOP, SPRIG_STAGGER = -0.9, 0.95, 0.03
STALK, MIDRIB = lance(0.035, widest=0.1) * 1.4 - (0, 0.96), lance(0.05) * 0.85


class Arrangement(NamedTuple):
    """A cell's leaves, back to front."""

    bases: Floats
    angles: Floats
    lengths: Floats


@lru_cache(maxsize=32)
def atlas(marks: tuple[LeafShape, ...]) -> Texture:
    return Texture("strokes", np.vstack([_row(mark) for mark in marks]))


@cache
def stroke_corners(marks: tuple[LeafShape, ...], cell: int) -> Floats:
    """The corners of a card that can show this cell of any of these marks."""
    return trimmed(np.vstack([points for mark in marks for points, _ in _polygons(mark, cell)]))


@cache
def _row(mark: LeafShape) -> Bytes:
    size = CELL_PIXELS * SUPERSAMPLING
    grey, alpha = (Image.new("L", (size * CELLS, size), fill) for fill in (BACKGROUND_GREY, 0))
    grey_pen, alpha_pen = ImageDraw.Draw(grey), ImageDraw.Draw(alpha)
    for cell in range(CELLS):
        for points, value in _polygons(mark, cell):
            outline = ((points * (1, -1) + (1 + 2 * cell, 1)) * (size / 2)).ravel().tolist()
            grey_pen.polygon(outline, value)
            alpha_pen.polygon(outline, 255)
    return np.dstack([np.array(layer.reduce(SUPERSAMPLING)) for layer in (grey, grey, grey, alpha)])


@cache
def _polygons(mark: LeafShape, cell: int) -> list[tuple[Floats, int]]:
    """Each one's points and grey, back to front."""
    leaf, chance = LEAVES[mark], Stream(mark, "stroke", cell)
    if leaf.is_frond:  # Even its sprig is a fan, or a leafy conifer would be bald.
        leaves = _fan(leaf, chance)
    elif cell == SPRIG:
        leaves = _sprig(leaf, chance)
    else:
        leaves = _strands(chance) if mark == "strand" else _stroke(leaf, cell, chance)
    count = len(leaves.lengths)
    greys = BACK_GREY + FRONT_LIGHTENING * midpoints(count) + GREY_JITTER * chance.uniform(count)
    parts = leaf.polygons()
    corners, ends = np.vstack(parts), np.cumsum([len(part) for part in parts])[:-1]

    polygons = [(STALK, STALK_GREY)] if cell == SPRIG else []
    for base, angle, length, grey in zip(*leaves, greys, strict=True):
        placed = rotated(corners, angle) * length + base
        polygons += [(part, grey) for part in np.split(placed, ends)]
        if cell == SPRIG and len(parts) == 1:
            polygons.append((rotated(MIDRIB, angle) * length + base, grey - MIDRIB_DARKENING))
    if cell == DAB:
        polygons.append((SOLID_PATCH, SOLID_GREY))
    return [(points.clip(-REACH, REACH), int(grey)) for points, grey in polygons]


def _stroke(leaf: Leaf, cell: int, chance: Stream) -> Arrangement:
    """Leaves on a sunflower (Vogel) spiral, from the rim inward."""
    spread_draws, angle_draws, length_draws = chance.signed(3, leaf.per_stroke)
    lengths = leaf.length * (1 + LENGTH_JITTER * length_draws)
    outward = np.arange(leaf.per_stroke) * GOLDEN_ANGLE
    distance = np.sqrt(1 - midpoints(leaf.per_stroke)) * (REACH - lengths * LEAF_INSET)
    bases = (sine_cosine(outward) * distance).T
    if cell == BRUSH or (cell == SPLASH and leaf.is_swept):
        angles = bases[:, 0] * SWEEP_FAN + angle_draws * ANGLE_JITTER[BRUSH]
        return Arrangement(bases * SWEEP_STRETCH - (0, leaf.length * SWEEP_DROP), angles, lengths)
    if cell == SPLASH:
        bases = bases * (SPLASH_SPREAD + SPLASH_SPREAD_JITTER * spread_draws[:, None])
        lengths = lengths * SPLASH_LENGTH
    return Arrangement(bases, outward + angle_draws * ANGLE_JITTER[cell], lengths)


def _fan(leaf: Leaf, chance: Stream) -> Arrangement:
    """Fronds from the foot of the cell. The middle one is the longest, and lies in front."""
    angle_draws, length_draws = chance.signed(2, leaf.per_stroke)
    aside = fractions_along(leaf.per_stroke) * 2 - 1
    aside = aside[np.argsort(-np.abs(aside), kind="stable")]
    lengths = FAN_LENGTH * (1 - np.abs(aside) * (FAN_SHORTENING + length_draws * FAN_JITTER))
    bases = np.tile((0.0, -REACH), (leaf.per_stroke, 1))
    return Arrangement(bases, aside * FAN_ANGLE + angle_draws * ANGLE_JITTER[SPRIG] / 2, lengths)


def _strands(chance: Stream) -> Arrangement:
    """Chains of small leaves. Long ones would be blades, on a card drawn out down a curtain."""
    aside, start, span = np.array(STRANDS).T[..., None]
    along, side = fractions_along(STRAND_LEAVES), np.resize([-1, 1], STRAND_LEAVES)
    angle_draws, length_draws = chance.signed(2, len(STRANDS), STRAND_LEAVES)
    waves = sine((along + chance.uniform(len(STRANDS), 1)) * 360) * STRAND_WAVE
    across = aside * blend(STRANDS_GATHERED, 1, np.sqrt(along)) + waves
    lengths = STRAND_LEAF_LENGTH * (1 + LENGTH_JITTER * length_draws) * (1 - STRAND_TAPER * along)
    return Arrangement(
        np.stack([across.ravel(), (start + along * span - REACH).ravel()], 1),
        (side * STRAND_LEAF_ANGLE + angle_draws * ANGLE_JITTER[BRUSH]).ravel(),
        lengths.ravel(),
    )


def _sprig(leaf: Leaf, chance: Stream) -> Arrangement:
    """Leaves on alternate sides of the stalk, and one at its tip, which makes their count odd."""
    count = max(leaf.per_stroke // STROKE_LEAVES_PER_SPRIG_LEAF, FEWEST_SPRIG_LEAVES) | 1
    length = min(leaf.length * SPRIG_GROWTH, LONGEST_SPRIG_LEAF)
    _, angle_draws, length_draws = chance.signed(3, count)
    along = fractions_along(count)
    side = np.append(np.resize([-1, 1], count - 1), 0)
    rise = SPRIG_BOTTOM + along * (SPRIG_TOP - SPRIG_BOTTOM - length)
    angles = side * (SPRIG_BASE_ANGLE + (SPRIG_TIP_ANGLE - SPRIG_BASE_ANGLE) * along)
    return Arrangement(
        np.stack([side * SPRIG_STAGGER, rise], 1),
        angles + angle_draws * ANGLE_JITTER[SPRIG],
        length * (1 + LENGTH_JITTER * length_draws),
    )
