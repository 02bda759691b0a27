"""Three ways for one generation of limbs to bear the next. Lengths are in plant heights.

Every limb is a cubic Bezier curve from a joint on its parent to a chosen end, bent twice at random.
Boughs reach for given ends, twigs make a dome round a tip, and side shoots spiral up a parent.
"""

import numpy as np

from seedscape.basics.arrays import (
    GOLDEN_ANGLE,
    UP,
    Floats,
    Integers,
    blend,
    clamp,
    dot,
    heading,
    length,
    midpoints,
    perpendiculars,
    sine_cosine,
    unit,
)
from seedscape.basics.chance import Stream
from seedscape.basics.curves import bezier, fractions_along
from seedscape.growth.assets.parts import LIMB_POINTS, Limbs
from seedscape.recipes.tree import Tree

ALONG = fractions_along(LIMB_POINTS)
LAST = LIMB_POINTS - 1
STEPS = midpoints(LAST)  # the middle of each step from point to point
THINNEST = 0.0011
GROUND = np.array([-np.inf, 0, -np.inf])  # limbs that would dip below this lie along it

FULL_CROOK = 0.12  # how far a `crook` of 1 bends a limb, as a fraction of its length
# How each bend moves each point: a limb's middle, and never its ends.
FIRST_BEND = np.array([0, 0.4, 1, 0, -0.7, -0.2, 0])[:, None]
SECOND_BEND = np.array([0, -0.3, 0.1, 0.9, 0.2, -0.7, 0])[:, None]
# A limb's end turns up by the first, and a `droop` of 1 turns it down by the second.
TIP_RISE, TIP_SAG = 0.4, 1.5

# A bough's joint is the one with the least cost: the bough's length, plus these for each unit of
# the joint's distance from the heart of the tree, and of growing downward, which makes a bonsai.
LATE_FORK_COST, DOWNWARD_COST = 0.62, 0.7
HEART = 0.8  # of the way up the bare trunk
# For boughs and for twigs: how much each sets out along its parent; its radius beside the parent's,
# such that cross-sections about add up (Leonardo's rule); its greatest radius, in trunk girths; and
# its tip's radius beside its base's.
BOUGH_FOLLOWING, BOUGH_RADIUS, STOUTEST_BOUGH, BOUGH_TIP = 0.45, 0.74, 0.2, 0.36
TWIG_FOLLOWING, TWIG_RADIUS, STOUTEST_TWIG, TWIG_TIP = 0.6, 0.6, 0.16, 0.4
TIER_PULL = 0.7  # how far a twig's end moves to the nearest tier

# A lobe's twigs: the tilt of the first and the range of the rest, in degrees; each lobe's own turn;
# and their random turn.
DOME_TOP, DOME_RANGE, LOBE_TURN, DOME_JITTER = 25, 88, 77, 40
TALLEST_DOME, WEEPING_DOME = 0.7, 1.6  # its width over its height
# Each is the least value, and the range that chance adds.
LOBE_VIGOUR, TWIG_REACH = (0.75, 0.5), (0.75, 0.35)
LAST_TWIG_JOINT, TWIG_JOINT_RANGE = 0.95, 0.38  # as fractions of the way up the bough

# Side shoots: the last joint, their random turn in degrees, and their random part of the spread.
LAST_SHOOT_JOINT, SHOOT_TURN_JITTER, SHOOT_SPREAD_JITTER = 0.97, 25, 0.25
SHOOT_RISE, SHOOT_SAG = 0.25, 0.5  # the sag is at a `droop` of 1
# The length of the first, how much shorter the last is, and the random part.
FIRST_SHOOT, SHOOT_SHORTENING, SHOOT_LENGTH_JITTER = 1.15, 0.4, 0.25


def tapered(base: Floats, tip_fraction: float) -> Floats:
    """(limbs, LIMB_POINTS) radii."""
    return np.maximum(base[:, None] * (1 - ALONG * (1 - tip_fraction)), THINNEST)


def crooked(points: Floats, lengths: Floats, crook: float, chance: Stream) -> Floats:
    """Two bends to a limb: one at every point would be a zigzag, not a crook."""
    reach = (lengths * (crook * FULL_CROOK))[:, None, None]
    first, second = chance.signed(2, len(points), 1, 3) * reach
    return np.maximum(points + first * FIRST_BEND + second * SECOND_BEND, GROUND)


def joints(limbs: Limbs, parent: Integers, along: Floats) -> tuple[Floats, Floats, Floats]:
    """The place, direction and radius `along` the way up each parent."""
    place = along * LAST
    before = np.minimum(place.astype(np.intp), LAST - 1)
    index, past = parent * LIMB_POINTS + before, place - before
    points, radii = limbs.points.reshape(-1, 3), limbs.radii.ravel()
    start = points.take(index, 0)
    step = points.take(index + 1, 0) - start
    return start + step * past[:, None], unit(step), blend(radii[index], radii[index + 1], past)


def limbs_to(tree: Tree, start: Floats, leaving: Floats, end: Floats, chance: Stream) -> Floats:
    """Curves that set out in the direction `leaving`, and rise or sag into their ends."""
    chord = end - start
    lengths = length(chord)
    third = lengths[:, None] / 3
    arriving = end - chord / 3 + UP * third * (tree.limbs.droop * TIP_SAG - TIP_RISE)
    points = bezier(start, start + leaving * third, arriving, end, LIMB_POINTS)
    return crooked(points, lengths, tree.limbs.crook, chance)


def within_spread(chord: Floats, spread: float) -> Floats:
    """The chord's direction, but no further than `spread` degrees from upright."""
    direction = unit(chord)
    sine, cosine = sine_cosine(spread)
    limited = unit(direction * (1, 0, 1)) * sine + (0, cosine, 0)
    return np.where(direction[:, 1:2] < cosine, limited, direction)


def main_limbs(points: Floats, radii: Floats, parent: int) -> Limbs:
    """The first generation: on the trunk, 0, or on the ground, -1."""
    return Limbs(points, radii, np.full(len(points), parent), np.ones(len(points), np.intp))


def boughs_to(tree: Tree, limbs: Limbs, first: int, ends: Floats, chance: Stream) -> Limbs:
    """A bough to each end, from whichever point on `limbs[first:]` costs least."""
    points = limbs.points[first:, 1:-1]
    from_heart = length(points - (0, tree.trunk.bare * HEART, 0)).ravel()
    gaps = ends[:, None] - points.reshape(-1, 3)
    costs = (
        length(gaps) + from_heart * LATE_FORK_COST + np.maximum(-gaps[..., 1], 0) * DOWNWARD_COST
    )
    parent, point = np.divmod(costs.argmin(1), LIMB_POINTS - 2)
    parent += first
    start, direction, radius = joints(limbs, parent, (point + 1) / LAST)
    leaving = unit(unit(ends - start) + direction * BOUGH_FOLLOWING)
    curves = limbs_to(tree, start, leaving, ends, chance)
    base = np.minimum(radius * BOUGH_RADIUS, tree.trunk.girth * STOUTEST_BOUGH)
    return _next_generation(limbs, curves, tapered(base, BOUGH_TIP), parent)


def twigs_round_ends(tree: Tree, limbs: Limbs, first: int, chance: Stream) -> Limbs:
    """A dome of twigs round the end of each of `limbs[first:]`: the lobes of a crown.

    Each dome is a golden-angle spiral from its top down.
    """
    count, lobes = tree.leaves.count, len(limbs.parent) - first
    twig, twigs_to_a_lobe = np.arange(count), -(-count // lobes)
    # Backward, so that any twigs left over go to the outermost lobes.
    lobe, in_lobe = lobes - 1 - twig % lobes, twig // lobes
    reach, tilt, spin, along = chance.uniform(4, count)
    parent = lobe + first
    tilts = DOME_TOP + DOME_RANGE * np.sqrt((in_lobe + tilt) / twigs_to_a_lobe)
    offsets = heading(in_lobe * GOLDEN_ANGLE + lobe * LOBE_TURN + spin * DOME_JITTER, tilts)
    flatness = WEEPING_DOME if tree.leaves.curtains else max(tree.leaves.clump_aspect, TALLEST_DOME)
    offsets[:, 1] /= flatness
    vigour = LOBE_VIGOUR[0] + LOBE_VIGOUR[1] * chance.uniform(lobes)[lobe]
    lengths = tree.limbs.twig_length * vigour * (TWIG_REACH[0] + TWIG_REACH[1] * reach)
    ends = limbs.points[:, -1].take(parent, 0) + offsets * lengths[:, None]
    joint = joints(limbs, parent, LAST_TWIG_JOINT - TWIG_JOINT_RANGE * along)
    return _twigs(tree, limbs, parent, joint, ends, chance)


def side_shoots(
    tree: Tree, limbs: Limbs, first: int, count: int, size: float, bare: float, chance: Stream
) -> Limbs:
    """`count` shoots `size` long, along `limbs[first:]` beyond the fraction that is `bare`.

    They are evenly spaced along those limbs laid end to end, and turn by the golden angle.
    """
    spans = length(limbs.points[first:, -1] - limbs.points[first:, 0]) + 1e-6
    bounds = spans.cumsum()
    place = midpoints(count) * bounds[-1]
    parent = np.searchsorted(bounds[:-1], place)
    progress = clamp(1 - (bounds[parent] - place) / spans[parent])
    joint = joints(limbs, parent + first, bare + (LAST_SHOOT_JOINT - bare) * progress)
    start, direction, _ = joint

    spin, angle, reach = chance.signed(3, count)
    across, third = perpendiculars(direction)
    around = sine_cosine(np.arange(count) * GOLDEN_ANGLE + spin * SHOOT_TURN_JITTER)[..., None]
    away = sine_cosine(tree.limbs.twig_spread * (1 + SHOOT_SPREAD_JITTER * angle))[..., None]
    offsets = direction * away[1] + (across * around[1] + third * around[0]) * away[0]
    flattened = offsets[:, 1] / max(tree.leaves.clump_aspect, 1)
    offsets[:, 1] = flattened + SHOOT_RISE - tree.limbs.droop * SHOOT_SAG
    vigour = FIRST_SHOOT - SHOOT_SHORTENING * progress + SHOOT_LENGTH_JITTER * reach
    vigour *= np.sqrt(spans[parent] / spans.max())
    ends = start + offsets * (size * vigour)[:, None]
    return _twigs(tree, limbs, parent + first, joint, ends, chance)


def _twigs(
    tree: Tree,
    limbs: Limbs,
    parent: Integers,
    joint: tuple[Floats, Floats, Floats],
    ends: Floats,
    chance: Stream,
) -> Limbs:
    start, direction, radius = joint
    if (tiers := tree.limbs.tiers) and tree.form != "whorled":  # Whorls are in tiers already.
        ends[:, 1] = blend(ends[:, 1], np.rint(ends[:, 1] * tiers) / tiers, TIER_PULL)
    toward_end = unit(ends - start)
    # A shoot that would double back leaves its parent sideways instead.
    forward = np.maximum(dot(toward_end, direction), 0)[:, None]
    leaving = unit(toward_end + direction * forward * TWIG_FOLLOWING)
    curves = limbs_to(tree, start, leaving, ends, chance)
    base = np.minimum(radius * TWIG_RADIUS, tree.trunk.girth * STOUTEST_TWIG)
    return _next_generation(limbs, curves, tapered(base, TWIG_TIP), parent)


def _next_generation(limbs: Limbs, points: Floats, radii: Floats, parent: Integers) -> Limbs:
    return Limbs(points, radii, parent, np.full(len(parent), limbs.generation[-1] + 1))
