"""The fleshy stems of cacti: ribbed columns with elbows, and pads that sprout from one another.

Lengths are in plant heights, and angles are degrees. A pair of numbers is a least and a greatest.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import (
    GOLDEN_ANGLE,
    UP,
    Floats,
    blend,
    clamp,
    heading,
    midpoints,
    smoothstep,
    unit,
)
from seedscape.basics.chance import Stream
from seedscape.basics.curves import bezier, fractions_along
from seedscape.growth.assets.shells import (
    BALL_HEIGHTS,
    BALL_RADII,
    COLUMNS,
    DEGREES,
    RIDGES,
    ROWS,
    Shells,
    shells_of,
    swept,
)
from seedscape.recipes.tree import Tree

# A column ends in a dome: the height of each of its rows in radii, and their radii.
DOME_HEIGHTS, DOME_RADII = np.array([0.45, 0.8, 0.96, 1]), np.array([0.89, 0.6, 0.28, 0])
SHAFT_ROWS = ROWS - len(DOME_HEIGHTS)
RIB_DEPTH, RIB_TONE, RISE_TONE = 0.09, 0.1, 0.1
MOST_ARMS, ARM_GIRTH, ARM_NECK = 8, 0.76, 0.7  # beside the trunk's; at its joint
HIGHEST_JOINT, HIGHEST_ARM, ARM_RISE, ARM_REACH = 0.56, 0.78, (0.2, 0.4), (0.8, 1.0)
ARM_TURN, ARM_TURN_JITTER = 152, 14  # Arms go about to the left and the right, where they show.
ARMS_FROM = 0.45  # the age at which the first one buds

MOST_PADS, MOST_ON_GROUND = 36, 5
PAD_WIDTH, PAD_THICKNESS, PAD_NECK = 0.78, 0.17, 0.2  # of its length; how much its foot narrows
PAD_SIZES, PAD_SHRINKING = (0.85, 1.1), 0.92  # the second is for each tier
PAD_SPLAY, PAD_TWIST = (18, 50), 50  # from its parent's axis; and from its parent's plane
SPINE_TONE, PAD_TONE, TIER_TONE = 0.3, 0.05, 0.035

_ROW, _COLUMN = np.indices((ROWS, COLUMNS))
_IS_SPINE = (_ROW % 2 == 0) & ((_COLUMN + _ROW) % 4 == 0) & (np.abs(_ROW - ROWS // 2) < 6)


class Flesh(NamedTuple):
    shells: Shells
    buds: Floats  # (places, 3) where flowers and fruit may sit
    bud_axes: Floats


def columns(tree: Tree, paint: int) -> Flesh:
    chance, radius = Stream(tree.seed, "arms"), tree.trunk.girth / 2
    count = min(tree.limbs.forks, MOST_ARMS)
    reach, rise, turn = chance.uniform(3, count)
    outward = heading(np.arange(count) * ARM_TURN + (turn * 2 - 1) * ARM_TURN_JITTER, 90.0)
    outward *= 1 if chance.state & 1 else -1
    joints = UP * blend(tree.trunk.bare, HIGHEST_JOINT, midpoints(count))[:, None]
    # A young one is stouter, and its arms are only buds.
    radius *= 2 - tree.age
    growth = smoothstep(ARMS_FROM, 1, tree.age - midpoints(count) * (1 - tree.age))[:, None]
    out = (
        outward
        * np.maximum(tree.crown.width / 2 * blend(*ARM_REACH, reach) - radius, radius * 2)[:, None]
    )
    out *= 0.7 + 0.3 * growth
    rise = np.minimum(blend(*ARM_RISE, rise), HIGHEST_ARM - joints[:, 1])
    up = UP * rise[:, None] * (0.25 + 0.75 * growth)
    arms = bezier(
        joints, joints + out * 1.1, joints + out - up * 0.25, joints + out + up, SHAFT_ROWS
    )

    along = fractions_along(SHAFT_ROWS)
    spines = np.concatenate([(UP * along[:, None] * (1 - radius))[None], arms[growth[:, 0] > 0]])
    radii = np.tile(ARM_GIRTH * blend(ARM_NECK, 1, smoothstep(0, 0.4, along)), (len(spines), 1))
    radii[0] = 0.85 + 0.6 * along * (1 - along)
    radii *= radius
    axes = unit(np.asarray(np.gradient(spines, axis=1)))
    domes = spines[:, -1:] + axes[:, -1:] * (radii[:, -1:] * DOME_HEIGHTS)[..., None]
    centres = np.concatenate([spines, domes], 1)
    axes = np.concatenate([axes, axes[:, -1:].repeat(len(DOME_HEIGHTS), 1)], 1)
    radii = np.concatenate([radii, radii[:, -1:] * DOME_RADII], 1)
    points = swept(centres, axes, radii[..., None] * (1 + RIDGES * RIB_DEPTH))
    tone = RIDGES * RIB_TONE + (points[..., 1] - 0.5) * RISE_TONE
    return Flesh(shells_of(points, paint, tone), centres[:, -1], axes[:, -1])


def pads(tree: Tree, paint: int) -> Flesh:
    """Each pad bears two on its rim, breadth first. A young plant is the old one's first pads."""
    chance, on_ground = Stream(tree.seed, "pads"), min(tree.limbs.forks, MOST_ON_GROUND)
    full = min(max(tree.leaves.count, on_ground), MOST_PADS)
    size, splay, twist, shade = chance.uniform(4, full)
    count = max(round(full * tree.age * tree.age), 1)
    feet, tips = np.zeros((2, count, 3))
    tilts, turns, lengths, tiers = np.zeros((4, count))
    for pad in range(count):
        if pad < on_ground:
            aside = (pad + 1) // 2 * (1 if pad % 2 else -1) / max(on_ground // 2, 1)
            tilts[pad], turns[pad] = aside * tree.limbs.spread, (twist[pad] * 2 - 1) * PAD_TWIST
            feet[pad] = heading(pad * GOLDEN_ANGLE, 90.0) * (0, 0, tree.leaves.clump_size * 0.4)
            feet[pad] += aside * tree.leaves.clump_size * 0.35, -0.03, 0
            lengths[pad] = tree.leaves.clump_size
        else:
            parent, side = (pad - on_ground) // 2, 1 if (pad - on_ground) % 2 else -1
            angle = side * blend(*PAD_SPLAY, splay[pad])
            rim = heading(turns[parent], tilts[parent] + angle) * lengths[parent] * 0.4
            feet[pad] = (feet[parent] + tips[parent]) / 2 + rim
            tilts[pad] = clamp(tilts[parent] * 0.6 + angle, -75, 75)
            turns[pad] = turns[parent] * 0.5 + (twist[pad] * 2 - 1) * PAD_TWIST
            lengths[pad], tiers[pad] = lengths[parent] * PAD_SHRINKING, tiers[parent] + 1
        lengths[pad] *= blend(*PAD_SIZES, size[pad])
        tips[pad] = feet[pad] + heading(turns[pad], tilts[pad]) * lengths[pad]

    axes = heading(turns, tilts)
    across = heading(turns, tilts + 90)
    flat = heading(turns + 90, 90.0)
    ring = heading(-DEGREES, 90.0)
    section = (
        across[:, None] * ring[:, :1] * PAD_WIDTH + flat[:, None] * ring[:, 2:] * PAD_THICKNESS
    )
    girths = BALL_RADII * (1 + PAD_NECK * BALL_HEIGHTS)
    points = (axes[:, None] * (BALL_HEIGHTS + 1)[:, None])[:, :, None]
    points = points + section[:, None] * girths[:, None, None]
    points = points * (lengths / 2)[:, None, None, None] + feet[:, None, None]
    own_tone = (shade[:count] * 2 - 1) * PAD_TONE + (tiers - 1.5) * TIER_TONE
    tone = own_tone[:, None, None] + _IS_SPINE * SPINE_TONE + BALL_HEIGHTS[:, None] * RISE_TONE / 2

    is_outer = np.arange(count) * 2 + on_ground >= count
    rims = heading(turns[is_outer, None], tilts[is_outer, None] + np.array([-28, 4, 32]))
    buds = ((feet + tips) / 2)[is_outer, None] + rims * (lengths[is_outer, None, None] * 0.47)
    return Flesh(shells_of(points, paint, tone), buds.reshape(-1, 3), rims.reshape(-1, 3))
