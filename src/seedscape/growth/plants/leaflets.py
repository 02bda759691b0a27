"""The leaflets of a palm's fronds: pairs of blades down each rib, folded downward like a roof."""

import numpy as np

from seedscape.basics.arrays import UP, cross, length, midpoints, sine, unit
from seedscape.basics.chance import Stream
from seedscape.basics.curves import fractions_along
from seedscape.growth.assets.parts import BLADE_POINTS, TAPERED, Blades, Limbs, ranks
from seedscape.growth.plants.branching import LAST, joints
from seedscape.recipes.tree import Tree

BARE_RIB = 0.14  # the fraction of a rib that has none
# Lengths, beside the design's `clump_size`, swell along the rib as a sine of these degrees.
SHORTEST, SWELL, LENGTH_JITTER = 0.42, 0.58, 0.08
SWELL_START, SWELL_SPAN = 18, 150
FORWARD_SWEEP = 0.35  # at the rib's base; they sweep further toward its tip
# How far a tip hangs, as a fraction of the leaflet's length: always, at a `droop` of 1, by chance.
HANG, DROOP_HANG, HANG_JITTER = 0.3, 0.55, 0.14
# A half-width, as a fraction of the gap between pairs: always, and more at a `density` of 1.
NARROWEST, DENSE_WIDENING = 0.2, 0.35
WIDEST = 0.2  # of its length


def leaflets(tree: Tree, limbs: Limbs, height: float) -> Blades:
    """Unpainted, in metres. Every limb but the first, the trunk, is a rib."""
    fronds = len(limbs.parent) - 1
    pairs = max(tree.leaves.count // fronds, 1)
    frond, in_frond = np.divmod(np.arange(fronds * pairs * 2), pairs * 2)
    pair, hand, rib = in_frond // 2, in_frond % 2 * 2 - 1, limbs.points[frond + 1]
    along = BARE_RIB + (1 - BARE_RIB) * midpoints(pairs)[pair]
    start, direction, _ = joints(limbs, frond + 1, along)
    sideways = unit(cross(rib[:, -1] - rib[:, 0], UP) + (1e-6, 0, 0)) * hand[:, None]

    size, sag = Stream(tree.seed, "leaflets").signed(2, len(frond))
    swell = SHORTEST + SWELL * sine(along * SWELL_SPAN + SWELL_START) + size * LENGTH_JITTER
    lengths = tree.leaves.clump_size * height * swell
    out = unit(sideways + direction * (FORWARD_SWEEP + along * along)[:, None]) * lengths[:, None]
    hang = lengths * (HANG + tree.limbs.droop * DROOP_HANG + sag * HANG_JITTER)
    to_tip = fractions_along(BLADE_POINTS)[:, None]
    spine = start[:, None] + out[:, None] * to_tip - UP * (hang[:, None, None] * to_tip * to_tip)

    gap = length(rib[:, 1] - rib[:, 0]) * LAST / pairs
    half_width = np.minimum(
        gap * (NARROWEST + DENSE_WIDENING * tree.leaves.density), lengths * WIDEST
    )
    # Turned so that the blade's face is its upper side, on both sides of the frond.
    side = direction * (half_width * hand)[:, None]
    outline, paint = np.full(len(frond), TAPERED), np.zeros(len(frond), np.intp)
    return Blades(spine, side, outline, paint, paint, np.zeros((len(frond), 2)), ranks(pairs)[pair])
