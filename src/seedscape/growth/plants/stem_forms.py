"""The main limbs of the forms that have many stems: mound, fan, j-stems, culms and mat.

Lengths are in plant heights, and tilts are degrees from upright. A jitter is the most that chance
adds or takes away. One of size is a fraction of it, at a `crown.irregular` of 1.
"""

from collections.abc import Callable

import numpy as np

from seedscape.basics.arrays import GOLDEN_ANGLE, Floats, clamp, heading, midpoints
from seedscape.basics.chance import Stream
from seedscape.basics.curves import arcs
from seedscape.growth.assets.parts import Limbs
from seedscape.growth.plants.branching import (
    LAST,
    STEPS,
    crooked,
    limbs_to,
    main_limbs,
    tapered,
    within_spread,
)
from seedscape.growth.plants.crown import places_on_crown
from seedscape.recipes.tree import Tree

THINNEST_STEM, STEM_GIRTH_RANGE = 0.7, 0.4  # of the design's girth
# A mound's stems end from this far up its crown's shell, and this far out toward it.
MOUND_LOWEST, MOUND_DEPTH = 0.15, 0.95

# The splayed forms: fan, j-stems and culms.
FOOT_JITTER, TURN_JITTER, SIZE_JITTER = 0.12, 25, 0.45  # of the patch's radius; degrees
SPLAYED_CROOK = 0.5  # they bend less than boughs do
# The length of the outermost stems beside the middle ones.
FAN_RIM, J_STEM_RIM, CULM_RIM = 0.92, 1.08, 0.8
FAN_SAG, CULM_ARCH = 150, 110  # degrees at a `droop` of 1
# For each step up a stem, what multiplies: a fan's spread, its sag, and a j-stem's spread.
FAN_OPENING, FAN_BOW = 0.7 + 0.3 * STEPS, 0.25 + 0.75 * STEPS
J_SWEEP = np.array([1, 0.92, 0.66, 0.32, 0.06, -0.04])
# The fraction of the outermost stems' bend that the middle ones have.
FAN_MIDDLE, J_STEM_MIDDLE, CULM_MIDDLE = 0.35, 0.45, 0.4
J_STEM_LEAN = 6  # degrees that the outermost keep to their tips

# A gap in a mat, toward the viewer and to one side, leaves a face of its rock bare. Degrees.
FRONT, GAP_ASIDE, GAP = 90, 24, 80
MAT_REACH, MAT_SIZE_JITTER, MAT_TURN_JITTER = 0.86, 0.4, 0.3  # the turn is in gaps between stems
ROCK_DETOUR = 0.4  # the length that a stem gains for each unit of the rock's height


def mound(tree: Tree, chance: Stream) -> Limbs:
    """Stems from the ground to the crown's shell."""
    up_crown = midpoints(tree.limbs.forks) * (1 - MOUND_LOWEST) + MOUND_LOWEST
    ends = places_on_crown(tree, up_crown, MOUND_DEPTH, chance)
    start = _feet(tree, ends / (tree.crown.width / 2))
    points = limbs_to(tree, start, within_spread(ends - start, tree.limbs.spread), ends, chance)
    return _stems(tree, points, chance)


def fan(tree: Tree, chance: Stream) -> Limbs:
    """Wands that splay from one stool and bow over."""
    sag = tree.limbs.droop * FAN_SAG * STEPS * FAN_BOW

    def tilts(outward: Floats) -> Floats:
        return outward * tree.limbs.spread * FAN_OPENING + sag * _bend(FAN_MIDDLE, outward)

    return _splayed(tree, chance, tilts, FAN_RIM)


def j_stems(tree: Tree, chance: Stream) -> Limbs:
    """Stems pressed flat by snow, which sweep out along the ground and then up."""

    def tilts(outward: Floats) -> Floats:
        return J_SWEEP * tree.limbs.spread * _bend(J_STEM_MIDDLE, outward) + outward * J_STEM_LEAN

    return _splayed(tree, chance, tilts, J_STEM_RIM)


def culms(tree: Tree, chance: Stream) -> Limbs:
    """Straight canes that arch only near their tops."""
    arch = tree.limbs.droop * CULM_ARCH * STEPS * STEPS * STEPS

    def tilts(outward: Floats) -> Floats:
        return outward * tree.limbs.spread + arch * _bend(CULM_MIDDLE, outward)

    return _splayed(tree, chance, tilts, CULM_RIM)


def mat(tree: Tree, chance: Stream) -> Limbs:
    """Stems that creep outward on the flat; `drape` lays them over the rock."""
    count = tree.limbs.forks
    size, turn = chance.signed(2, count)
    gap_middle = FRONT + (GAP_ASIDE if chance.state & 1 else -GAP_ASIDE)
    around = midpoints(count) + turn * MAT_TURN_JITTER / count
    azimuth = gap_middle + GAP / 2 + around * (360 - GAP)
    radius = tree.crown.width / 2 + tree.rock.height * ROCK_DETOUR
    lengths = radius * (MAT_REACH + size * tree.crown.irregular * MAT_SIZE_JITTER)
    points = arcs(np.zeros(3), azimuth, np.full((count, LAST), 90.0), lengths)
    return _stems(tree, crooked(points, lengths, tree.limbs.crook, chance), chance)


def _splayed(
    tree: Tree, chance: Stream, tilts_for: Callable[[Floats], Floats], rim_length: float
) -> Limbs:
    """Stems from a patch of ground, set out on a Vogel spiral as a sunflower's seeds are.

    `tilts_for` takes (stems, 1) fractions of the way to the patch's rim, and gives (stems, steps).
    """
    count = tree.limbs.forks
    size, turn, out = chance.signed(3, count)
    outward = clamp(np.sqrt(midpoints(count)) + out * FOOT_JITTER)
    azimuth = np.arange(count) * GOLDEN_ANGLE + chance.state % 360 + turn * TURN_JITTER
    start = _feet(tree, heading(azimuth, 90.0) * outward[:, None])
    lengths = 1 - (1 - rim_length) * outward * outward
    lengths *= 1 + size * tree.crown.irregular * SIZE_JITTER
    points = arcs(start, azimuth, tilts_for(outward[:, None]), lengths)
    return _stems(tree, crooked(points, lengths * SPLAYED_CROOK, tree.limbs.crook, chance), chance)


def _bend(in_the_middle: float, outward: Floats) -> Floats:
    return in_the_middle + (1 - in_the_middle) * outward


def _feet(tree: Tree, outward: Floats) -> Floats:
    return outward * (tree.trunk.footprint / 2, 0, tree.trunk.footprint / 2)


def _stems(tree: Tree, points: Floats, chance: Stream) -> Limbs:
    base = tree.trunk.girth / 2 * (THINNEST_STEM + STEM_GIRTH_RANGE * chance.uniform(len(points)))
    return main_limbs(points, tapered(base, 1 - tree.trunk.taper), parent=-1)
