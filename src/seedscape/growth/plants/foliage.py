"""Clumps of leaves at the tips of a tree's limbs and down its weeping whips."""

import numpy as np

from seedscape.basics.arrays import UP, Floats, Integers, clamp, length, unit
from seedscape.basics.chance import Stream
from seedscape.growth.assets.parts import Clumps, Limbs
from seedscape.growth.plants.branching import joints
from seedscape.recipes.tree import Tree

# Beside the design's `clump_size`. Sizes follow the square of a random number, so most are small.
SMALLEST, SIZE_RANGE = 0.68, 0.62
SPIRE_FOOT, SPIRE_SHRINKING = 1.12, 0.62  # in a pointed crown, clumps shrink toward the top
LEADING_SHOOT = 0.12  # a conifer's is small and round: a plume would look like a cypress on a pole
SHOOT_LOBE = 0.15  # how far a side shoot's lobe lies toward its parent's tip

# What tips each kind of clump's axis from upright.
TWIG_PULL = 0.3  # a usual clump leans along its twig, and less so the flatter it is
PLUME_RISE, PLUME_SAG = 1.6, 3  # a plume follows its twig; the sag is at a `droop` of 1
TIER_SLOPE = 1.5  # each whorl slopes like a roof, by this at a `droop` of 1
HANG_SLOPE, FULL_HANG = 1.6, 3  # a spray's slope at a `hang` of 1; it is wholly one by a third
MAT_SQUASH, MAT_RISE = (0.5, 1, 0.5), 0.1  # a mat's clumps face out from its rock
MAT_FLAT_BELOW = 0.5  # in radii above the ground
# Weeping clumps point outward at the crown's middle and down at its rim, and slide that way.
WEEPING_OUT, WEEPING_DOWN, WEEPING_SLIDE = 1.15, 0.2, 0.45

# The clumps on a whip: where they sit along it, and their radii there.
CURTAIN_STOPS = np.array([0.42, 0.82])
CURTAIN_RADIUS, CURTAIN_THINNING = 0.95, 0.45
CURTAIN_REACH, SHORTEST_CURTAIN = 0.3, 1.5  # of the whip's length; in radii
CURTAIN_STRAIGHTENING, CURTAIN_HANG = (0.4, 1, 0.4), (1e-2, -0.5, 0)  # its axis, from the whip's
CURTAIN_LOBE = (0.9, 1, 0.9)  # it is lit as part of a mass that is further in


def clump_sizes(tree: Tree, limbs: Limbs) -> tuple[Integers, Floats, Floats]:
    """The limbs whose tips carry a clump, with each clump's radius and reach in plant heights."""
    is_trunk_bare = tree.form == "forked" and not tree.trunk.leader
    limb = np.arange(1 if is_trunk_bare else 0, len(limbs.parent))
    size = Stream(tree.seed, "clumps").uniform(len(limb))
    radius = tree.leaves.clump_size / 2 * (SMALLEST + SIZE_RANGE * size * size)
    if tree.form == "whorled" or tree.crown.shape in ("cone", "flame"):
        rise = clamp(limbs.points[limb, -1, 1])
        radius *= SPIRE_FOOT - SPIRE_SHRINKING * rise * rise
    reach = radius / tree.leaves.clump_aspect
    if tree.form == "whorled":
        radius[0] = reach[0] = tree.leaves.clump_size * LEADING_SHOOT
    return limb, radius, reach


def clumps_at_tips(
    tree: Tree, limbs: Limbs, limb: Integers, radius: Floats, reach: Floats
) -> Clumps:
    """In metres. A twig's clump is part of a lobe round its parent's tip."""
    tips, droop = limbs.points[:, -1], tree.limbs.droop
    centre = tips.take(limb, 0)
    direction = unit(centre - limbs.points[:, -3].take(limb, 0))
    is_twig = limbs.generation[limb] == limbs.generation[-1]
    lobe = tips.take(np.where(is_twig, limbs.parent[limb], limb), 0)
    if tree.form not in ("forked", "mound"):
        lobe = centre + (lobe - centre) * SHOOT_LOBE

    if tree.form == "mat":
        axis = unit(centre * MAT_SQUASH + UP * (MAT_RISE * tree.height))
        axis[centre[:, 1] < radius * MAT_FLAT_BELOW] = UP
    elif tree.leaves.curtains:
        level = centre * (1, 0, 1)
        to_rim = clamp(length(level) / (tree.crown.width * tree.height / 2))[:, None]
        outward = unit(level + (1e-3, 0, 0))
        axis = unit(outward * (WEEPING_OUT - to_rim) - UP * (WEEPING_DOWN + to_rim))
        centre += axis * (np.minimum(reach, radius * 2) * WEEPING_SLIDE)[:, None]
    elif tree.form == "whorled":
        axis = unit(UP + unit(centre * (1, 0, 1)) * (droop * TIER_SLOPE))
        axis[0] = UP
    elif tree.leaves.clump_aspect < 1:
        axis = unit(direction + UP * (PLUME_RISE - droop * PLUME_SAG))
    else:
        axis = unit(UP + direction * (TWIG_PULL / tree.leaves.clump_aspect))
    if hang := tree.leaves.hang:
        spray = unit(unit(centre * (1, 0, 1)) - UP * HANG_SLOPE * hang + (1e-3, 0, 0))
        is_borne = (limbs.generation[limb] > 0)[:, None]
        axis = np.where(is_borne, unit(axis + (spray - axis) * min(hang * FULL_HANG, 1)), axis)
    return _unpainted(centre, axis, radius, reach, lobe, limb)


def curtains(limbs: Limbs, first: int, radius: float) -> Clumps:
    """Long thin clumps down each of the whips, `limbs[first:]`."""
    limb = np.repeat(np.arange(first, len(limbs.parent)), len(CURTAIN_STOPS))
    stops = np.tile(CURTAIN_STOPS, len(limbs.parent) - first)
    centre, direction, _ = joints(limbs, limb, stops)
    lengths = length(limbs.points[limb, -1] - limbs.points[limb, 0])
    radii = radius * (CURTAIN_RADIUS - CURTAIN_THINNING * stops)
    reach = np.maximum(lengths * CURTAIN_REACH, radii * SHORTEST_CURTAIN)
    axis = unit(direction * CURTAIN_STRAIGHTENING + CURTAIN_HANG)
    return _unpainted(centre, axis, radii, reach, centre * CURTAIN_LOBE - UP * radius, limb)


def _unpainted(
    centre: Floats, axis: Floats, radius: Floats, reach: Floats, lobe: Floats, limb: Integers
) -> Clumps:
    count = len(limb)
    paint, nudge, blossom = np.zeros(count, np.intp), np.zeros((count, 2)), np.zeros(count, bool)
    return Clumps(centre, axis, radius, reach, lobe, limb, paint, nudge, blossom)
