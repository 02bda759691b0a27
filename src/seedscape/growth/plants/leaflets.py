"""The leaflets of a palm's or a fern's fronds: pairs of blades down each rib."""

import numpy as np

from seedscape.basics.arrays import UP, cross, interpolate, length, midpoints, sine, unit
from seedscape.basics.chance import Stream
from seedscape.basics.curves import fractions_along
from seedscape.basics.rows import joined, picked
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
# A fern's: the most on one plant and on one side of a frond, and their lengths from base to tip.
MOST_PINNAE, MOST_PAIRS = 360, 12
PINNA_TILT = 0.1  # Each is tilted like a louvre, so that a level frond shows from the side.
PINNA_LENGTHS, PINNA_SWEEP, PINNA_WIDTH = np.array([0.6, 1, 0.85, 0.52, 0.1]), 0.22, 0.27


def leaflets(tree: Tree, limbs: Limbs, height: float) -> Blades:
    """Unpainted, in metres. Every limb but the first, the trunk, is a rib."""
    fronds = len(limbs.parent) - 1
    pairs = max(tree.leaves.count // fronds, 1)
    frond, in_frond = np.divmod(np.arange(fronds * pairs * 2), pairs * 2)
    pair, hand, ribs = in_frond // 2, in_frond % 2 * 2 - 1, limbs.points[1:]
    along = BARE_RIB + (1 - BARE_RIB) * midpoints(pairs)[pair]
    start, direction, _ = joints(limbs, frond + 1, along)
    sideways = unit(cross(ribs[:, -1] - ribs[:, 0], UP) + (1e-6, 0, 0))[frond] * hand[:, None]

    size, sag = Stream(tree.seed, "leaflets").signed(2, len(frond))
    swell = SHORTEST + SWELL * sine(along * SWELL_SPAN + SWELL_START) + size * LENGTH_JITTER
    lengths = tree.leaves.clump_size * height * swell
    out = unit(sideways + direction * (FORWARD_SWEEP + along * along)[:, None]) * lengths[:, None]
    hang = lengths * (HANG + tree.limbs.droop * DROOP_HANG + sag * HANG_JITTER)
    to_tip = fractions_along(BLADE_POINTS)[:, None]
    # As (points, leaflets, 3) at first, since NumPy is slow along short axes.
    spine = start + out * to_tip[..., None]
    spine[..., 1] -= hang * to_tip * to_tip
    spine = spine.swapaxes(0, 1)

    gap = length(ribs[:, 1] - ribs[:, 0])[frond] * LAST / pairs
    half_width = np.minimum(
        gap * (NARROWEST + DENSE_WIDENING * tree.leaves.density), lengths * WIDEST
    )
    # Turned so that the blade's face is its upper side, on both sides of the frond.
    side = direction * (half_width * hand)[:, None]
    outline, paint = np.full(len(frond), TAPERED), np.zeros(len(frond), np.intp)
    return Blades(spine, side, outline, paint, paint, np.zeros((len(frond), 2)), ranks(pairs)[pair])


def pinnae(fronds: Blades) -> Blades:
    """Each leaf cut into leaflets that fill its outline, on a slim rib."""
    count = len(fronds.rank)
    pairs = min(max(MOST_PINNAE // (2 * count), 2), MOST_PAIRS)
    stations, along = fractions_along(BLADE_POINTS), midpoints(pairs)
    place = BARE_RIB + (1 - BARE_RIB) * along
    spines = fronds.spine.swapaxes(0, 1)
    start = interpolate(place, stations, spines).swapaxes(0, 1)
    step = interpolate(np.minimum(place + 0.02, 1), stations, spines).swapaxes(0, 1) - start
    direction, reach = unit(step), interpolate(along, stations, PINNA_LENGTHS)[:, None]
    hand = np.array([-1.0, 1])[:, None, None, None]
    half_width = length(fronds.side)[:, None, None]
    out = (fronds.side[:, None] * hand + direction * half_width * PINNA_SWEEP) * reach
    spine = start[:, :, None] + out[..., None, :] * stations[:, None]
    spine[..., 1] -= (half_width * reach) * (HANG * stations * stations / 2)
    gap = (
        length(fronds.spine[:, 1] - fronds.spine[:, 0])[:, None, None] * (BLADE_POINTS - 1) / pairs
    )
    side = direction * gap * PINNA_WIDTH * -hand
    side[..., 1] += gap[..., 0] * PINNA_TILT * -hand[..., 0]
    frond = np.tile(np.arange(count).repeat(pairs), 2)
    leaves = picked(fronds, frond)._replace(
        spine=spine.reshape(-1, BLADE_POINTS, 3),
        side=side.reshape(-1, 3),
        rank=np.tile(ranks(pairs), count * 2),
    )
    return joined([fronds._replace(side=fronds.side * 0.07, rank=np.zeros(count)), leaves])
