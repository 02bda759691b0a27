"""The trunk and main limbs of the forms that have one trunk: forked, whorled and fronds.

Lengths are in plant heights, and angles are degrees from upright. A jitter is the most that chance
adds or takes away. One of size is a fraction of it, at a `crown.irregular` of 1.
"""

import numpy as np

from seedscape.basics.arrays import (
    GOLDEN_ANGLE,
    Floats,
    clamp,
    length,
    midpoints,
    sine_cosine,
    unit,
    vectors,
)
from seedscape.basics.chance import Stream
from seedscape.basics.curves import arcs
from seedscape.basics.rows import joined
from seedscape.growth.assets.parts import Limbs
from seedscape.growth.plants.branching import (
    ALONG,
    STEPS,
    crooked,
    joints,
    limbs_to,
    main_limbs,
    tapered,
    within_spread,
)
from seedscape.growth.plants.crown import crown_width_at, places_on_crown
from seedscape.recipes.tree import Tree

# A trunk winds as a sine wave through this many degrees, and so far at a `wobble` of 1.
WINDING, FULL_WOBBLE = 330, 0.075
TALLEST_WOBBLE = 0.5  # a trunk taller than this winds no further
# What multiplies the radius at each point: in a bottle, scaled by FULL_BULGE; and in a leader.
BOTTLE, FULL_BULGE = np.array([0, 0.7, 1, 1, 0.7, 0.1, -0.75]), 0.3
LEADER_TIP = np.array([1, 1, 1, 0.97, 0.88, 0.7, 0.3])
LEADER_TOP = 0.93

# Forked. Without a leader, forks leave from a band below the trunk's top, which a bulge narrows.
BARE_OF_TRUNK, TOP_FORK, FORK_BAND = 0.82, 0.95, 0.22  # as fractions of the trunk
# How far up the crown the forks' ends go: round a leader; and, in steps, for the first without one.
LEADER_FORKS_REACH, FIRST_FORK_STEP = 0.92, 0.9
LOW_FORK_BIAS, FORK_DEPTH = 0.4, 0.88  # how much ends gather low; how far out toward the shell
LEADER_SPREADS = (5, 85)
LEADER_FORK_CLIMB, HIGHEST_LEADER_FORK = 0.4, 0.85
STEEPEST_HANG = 0.26  # a slope: no fork hangs more than 15 degrees below level
# An outrigger's reach in crown widths, and its end's rise over its joint: the least, and the range.
OUTRIGGER_REACH, OUTRIGGER_RISE = (0.38, 0.14), (0.02, 0.22)
# A fork's radius beside the trunk's: on a leader; else FORKS_RADIUS over the root of their count.
LEADER_FORK_RADIUS, FORKS_RADIUS, STOUTEST_FORK = 0.5, 1.5, 0.85
BOTTLE_THINNING, FORK_TIP = 0.15, 0.24

# Whorled.
WHORLED_TOP, TOP_WHORL, MOST_WHORL_LIMBS = 0.97, 0.98, 120
TIER_GAP, TIER_CLOSING = 1.36, 0.33  # tiers start this much wider than even, and close up
WHORL_HEIGHT_JITTER, WHORL_SIZE_JITTER, WHORL_TURN_JITTER = 0.014, 0.45, 0.25  # the turn is in gaps
# At a `droop` of 1, low limbs sag so many degrees, this far along. Their tips turn back up.
WHORL_SAG, SAG_PEAK, SAG_FALLOFF = 60, 0.4, 2.4
TOP_WHORL_RISE = 0.3  # the fraction of the spread that the top tier lacks
WHORL_RADIUS, WHORL_TIP = 0.36, 0.3

# Fronds.
YOUNGEST_FROND, FROND_TILT_JITTER, FROND_TURN_JITTER, LOWEST_FROND = 6, 6, 15, 172
FROND_SAG, EARLY_SAG = 125, 0.35  # degrees at a `droop` of 1; the part that is even along the rib
FROND_LENGTH, FROND_SIZE_JITTER = 0.56, 0.3  # the length is in crown widths
YOUNG_LENGTH, AGED_LENGTH = 0.8, 0.2  # of that length: at first, and what age adds
RIB_RADIUS, RIB_TIP = 0.26, 0.2


def trunk(tree: Tree, top: float, chance: Stream) -> Limbs:
    design = tree.trunk
    phases = chance.uniform(2, 1) * 360
    waves = sine_cosine(ALONG * WINDING + phases)[0]
    x, z = (waves - waves[:, :1]) * (design.wobble * FULL_WOBBLE * min(top, TALLEST_WOBBLE))
    radii = design.girth / 2 * (1 - ALONG * design.taper)
    radii *= 1 + BOTTLE * (design.bulge * FULL_BULGE)
    if top >= LEADER_TOP:
        radii *= LEADER_TIP
    return Limbs(
        vectors(x, ALONG * top, z)[None], radii[None], np.full(1, -1), np.zeros(1, np.intp)
    )


def forked(tree: Tree, chance: Stream) -> Limbs:
    """A trunk, and forks to the crown from round its top or from all up its leader."""
    count, has_leader = tree.limbs.forks, tree.trunk.leader
    if has_leader:
        top, order = LEADER_TOP, midpoints(count) * LEADER_FORKS_REACH
        stoutness = LEADER_FORK_RADIUS
    else:  # The last fork climbs to the very top of the crown.
        top = min(tree.trunk.bare / BARE_OF_TRUNK, LEADER_TOP)
        order = (np.arange(count) + FIRST_FORK_STEP) / count
        stoutness = min(FORKS_RADIUS / np.sqrt(count), STOUTEST_FORK)
    stem = trunk(tree, top, chance)
    up_crown = order * order * LOW_FORK_BIAS + order * (1 - LOW_FORK_BIAS)
    ends = places_on_crown(tree, up_crown, FORK_DEPTH, chance)
    if has_leader:
        along = _leader_joints(tree, ends, order) / top
    else:
        along = TOP_FORK - FORK_BAND * (1 - order) * (1 - tree.trunk.bulge)
    if tree.limbs.outriggers:
        ends = _with_outriggers(tree, ends, along * top, order, chance)

    start, _, radius = joints(stem, np.zeros(count, np.intp), along)
    lowest = start[:, 1] - length((ends - start) * (1, 0, 1)) * STEEPEST_HANG
    ends[:, 1] = np.maximum(ends[:, 1], lowest)
    points = limbs_to(tree, start, within_spread(ends - start, tree.limbs.spread), ends, chance)
    base = radius * stoutness * (1 - tree.trunk.bulge * BOTTLE_THINNING)
    return joined([stem, main_limbs(points, tapered(base, FORK_TIP), parent=0)])


def _leader_joints(tree: Tree, ends: Floats, order: Floats) -> Floats:
    """The heights from which forks would reach their ends at the design's spread."""
    sine, cosine = sine_cosine(clamp(tree.limbs.spread, *LEADER_SPREADS))
    heights = ends[:, 1] - length(ends * (1, 0, 1)) * (cosine / sine)
    lowest = tree.trunk.bare + order * LEADER_FORK_CLIMB
    return clamp(heights, lowest, LEADER_TOP * HIGHEST_LEADER_FORK)


def _with_outriggers(
    tree: Tree, ends: Floats, joint_heights: Floats, order: Floats, chance: Stream
) -> Floats:
    """The lowest forks jut out nearly level."""
    reach = OUTRIGGER_REACH[0] + OUTRIGGER_REACH[1] * chance.uniform(len(ends), 1)
    jutting = unit(ends * (1, 0, 1)) * (tree.crown.width * reach)
    jutting[:, 1] = joint_heights + OUTRIGGER_RISE[0] + order * OUTRIGGER_RISE[1]
    juts = midpoints(len(ends)) < tree.limbs.outriggers
    return np.where(juts[:, None], jutting, ends)


def whorled(tree: Tree, chance: Stream) -> Limbs:
    """A leader with tiers of level limbs, each as long as the crown is wide there."""
    design, bare, stem = tree.limbs, tree.trunk.bare, trunk(tree, WHORLED_TOP, chance)
    tiers = max(design.tiers, 2)
    each = min(design.forks, MOST_WHORL_LIMBS // tiers)
    tier, in_tier = np.divmod(np.arange(tiers * each), each)
    size, turn, lift = chance.signed(3, len(tier))
    rise = tier / tiers
    level = rise * (TIER_GAP - TIER_CLOSING * rise)
    along = clamp(bare + (TOP_WHORL - bare) * level + lift * WHORL_HEIGHT_JITTER)
    start, _, radius = joints(stem, np.zeros(len(tier), np.intp), along)
    lengths = crown_width_at(tree.crown.shape, level) * (tree.crown.width / 2)
    lengths *= 1 + size * tree.crown.irregular * WHORL_SIZE_JITTER

    sag_along = 1 - np.abs(STEPS - SAG_PEAK) * SAG_FALLOFF
    sag = design.droop * WHORL_SAG * (1 - level)[:, None] * sag_along
    tilts = (design.spread * (1 - TOP_WHORL_RISE * level * level))[:, None] + sag
    round_tier = (in_tier + turn * WHORL_TURN_JITTER) * (360 / each)
    azimuth = round_tier + tier * GOLDEN_ANGLE + chance.state % 360
    points = crooked(arcs(start, azimuth, tilts, lengths), lengths, design.crook, chance)
    return joined([stem, main_limbs(points, tapered(radius * WHORL_RADIUS, WHORL_TIP), parent=0)])


def fronds(tree: Tree, chance: Stream) -> Limbs:
    """A bare trunk, topped by ribs in a golden-angle spiral. Older fronds hang lower."""
    design, count = tree.limbs, tree.limbs.forks
    stem = trunk(tree, tree.trunk.bare, chance)
    size, turn, lift = chance.signed(3, count)
    age = midpoints(count)
    azimuth = np.arange(count) * GOLDEN_ANGLE + turn * FROND_TURN_JITTER + chance.state % 360
    first_tilts = YOUNGEST_FROND + age * design.spread + lift * FROND_TILT_JITTER
    sag = design.droop * FROND_SAG * STEPS * (EARLY_SAG + (1 - EARLY_SAG) * STEPS)
    tilts = np.minimum(first_tilts[:, None] + sag, LOWEST_FROND)
    lengths = tree.crown.width * FROND_LENGTH * (YOUNG_LENGTH + AGED_LENGTH * np.sqrt(age))
    lengths *= 1 + size * tree.crown.irregular * FROND_SIZE_JITTER
    points = arcs(stem.points[0, -1], azimuth, tilts, lengths)
    radii = tapered(np.full(count, stem.radii[0, -1] * RIB_RADIUS), RIB_TIP)
    return joined([stem, main_limbs(points, radii, parent=0)])
