"""Clumps of leaves on a skeleton, and leaflets on fronds."""

import numpy as np

from seedscape.basics.arrays import (
    UP,
    Floats,
    Integers,
    clamp,
    cross,
    even_steps,
    length,
    sine,
    unit,
)
from seedscape.basics.chance import Stream
from seedscape.basics.curves import shares_along
from seedscape.growth.assets.parts import BLADE_POINTS, TAPERED, Blades, Clumps, Limbs, ranks
from seedscape.growth.plants.branching import joints
from seedscape.recipes.tree import Tree

# Where on a whip its clumps sit.
CURTAIN_STOPS = np.array([0.42, 0.82])


def clump_sizes(tree: Tree, limbs: Limbs) -> tuple[Integers, Floats, Floats]:
    """The limbs whose tips carry a clump, with each clump's radius and reach in plant heights."""
    bare_trunk = int(limbs.generation[0] == 0 and tree.form == "forked" and not tree.trunk.leader)
    limb = np.arange(bare_trunk, len(limbs.parent))
    size = Stream(tree.seed, "clumps").shares(len(limb))
    radius = tree.leaves.clump_size / 2 * (0.68 + 0.62 * size * size)
    if tree.form == "whorled" or tree.crown.shape in ("cone", "flame"):
        rise = clamp(limbs.points[limb, -1, 1])
        radius *= 1.12 - 0.62 * rise * rise  # A spire needs small clumps.
    reach = radius / tree.leaves.clump_aspect
    if tree.form == "whorled":
        # The leading shoot: small and round, since a plume would look like a cypress on a pole.
        radius[0] = reach[0] = tree.leaves.clump_size * 0.12
    return limb, radius, reach


def clumps_at_tips(
    tree: Tree, limbs: Limbs, limb: Integers, radius: Floats, reach: Floats
) -> Clumps:
    tips = limbs.points[:, -1]
    centre = tips.take(limb, 0)
    direction = unit(centre - limbs.points[:, -3].take(limb, 0))
    is_twig = limbs.generation[limb] == limbs.generation[-1]
    lobe = tips.take(np.where(is_twig, limbs.parent[limb], limb), 0)
    if tree.form not in ("forked", "mound"):  # Side shoots make no lobes of their own.
        lobe = centre + (lobe - centre) * 0.15
    if tree.form == "mat":
        axis = unit(centre * (0.5, 1, 0.5) + UP * (0.1 * tree.height))
        axis[centre[:, 1] < radius * 0.5] = UP
    elif tree.leaves.curtains:  # Weeping foliage runs down the dome like water.
        out = clamp(length(centre * (1, 0, 1)) / (tree.crown.width * tree.height / 2))[:, None]
        axis = unit(unit(centre * (1, 0, 1) + (1e-3, 0, 0)) * (1.15 - out) - UP * (0.2 + out))
        centre += axis * (np.minimum(reach, radius * 2) * 0.45)[:, None]
    elif tree.form == "whorled":  # Each tier slopes like a roof.
        axis = unit(UP + unit(centre * (1, 0, 1)) * (tree.limbs.droop * 1.5))
        axis[0] = UP
    elif tree.leaves.clump_aspect < 1:  # A plume follows its twig.
        axis = unit(direction + UP * (1.6 - tree.limbs.droop * 3))
    else:
        axis = unit(UP + direction * (0.3 / tree.leaves.clump_aspect))
    return _unpainted(centre, axis, radius, reach, lobe, limb)


def curtains(limbs: Limbs, first: int, radius: float) -> Clumps:
    """Long thin clumps down each of the whips, `limbs[first:]`."""
    limb = np.repeat(np.arange(first, len(limbs.parent)), len(CURTAIN_STOPS))
    stops = np.tile(CURTAIN_STOPS, len(limbs.parent) - first)
    centre, direction, _ = joints(limbs, limb, stops)
    sizes = length(limbs.points[limb, -1] - limbs.points[limb, 0])
    radii = radius * (0.95 - 0.45 * stops)
    lobe = centre * (0.9, 1, 0.9) - UP * radius
    axis = unit(direction * (0.4, 1, 0.4) + (1e-2, -0.5, 0))
    return _unpainted(centre, axis, radii, np.maximum(sizes * 0.3, radii * 1.5), lobe, limb)


def _unpainted(
    centre: Floats, axis: Floats, radius: Floats, reach: Floats, lobe: Floats, limb: Integers
) -> Clumps:
    count = len(limb)
    blank = np.zeros(count, np.intp), np.zeros((count, 2)), np.zeros(count, bool)
    return Clumps(centre, axis, radius, reach, lobe, limb, *blank)


def leaflets(tree: Tree, limbs: Limbs, height: float) -> Blades:
    """Pairs of unpainted leaflets down each frond, folded downward like a roof."""
    fronds = len(limbs.parent) - 1
    pairs = max(tree.leaves.count // fronds, 1)
    frond, place = np.divmod(np.arange(fronds * pairs * 2), pairs * 2)
    along = 0.14 + 0.86 * even_steps(pairs)[place // 2]
    start, direction, _ = joints(limbs, frond + 1, along)
    chord = limbs.points[frond + 1, -1] - limbs.points[frond + 1, 0]
    sideways = unit(cross(chord, UP) + (1e-6, 0, 0)) * (place % 2 * 2 - 1)[:, None]
    size, sag = Stream(tree.seed, "leaflets").swings(2, len(frond))
    sizes = tree.leaves.clump_size * height * (0.42 + 0.58 * sine(along * 150 + 18) + size * 0.08)
    out = unit(sideways + direction * (0.35 + along * along)[:, None]) * sizes[:, None]
    share = shares_along(BLADE_POINTS)[:, None]
    fall = (sizes * (0.3 + tree.limbs.droop * 0.55 + sag * 0.14))[:, None, None] * share * share
    spine = start[:, None] + out[:, None] * share - UP * fall
    spacing = length(limbs.points[frond + 1, 1] - limbs.points[frond + 1, 0]) * 6 / pairs
    half_width = np.minimum(spacing * (0.2 + 0.35 * tree.leaves.density), sizes * 0.2)
    # Turned so that the blade's face is its upper side, on both sides of the frond.
    side = direction * (half_width * (place % 2 * 2 - 1))[:, None]
    blank = np.zeros(len(frond), np.intp)
    nudge = np.zeros((len(frond), 2))
    return Blades(spine, side, blank + TAPERED, blank, blank, nudge, ranks(pairs)[place // 2])
