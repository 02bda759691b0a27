"""All of a tree's wood, from its form's main limbs to its twigs."""

import numpy as np

from seedscape.basics.arrays import Floats, even_steps, interpolate, length, sine_cosine, unit
from seedscape.basics.chance import Stream
from seedscape.basics.curves import distances_along
from seedscape.basics.rows import joined, picked
from seedscape.growth.assets.parts import Limbs
from seedscape.growth.plants.branching import (
    ALONG,
    boughs_to,
    side_shoots,
    tapered,
    twigs_round_ends,
)
from seedscape.growth.plants.crown import places_on_crown
from seedscape.growth.plants.forms import FORMS
from seedscape.recipes.tree import Tree

MOST_BOUGHS = 160
MOST_WHIPS = 110
MOST_WINTER_TWIGS, FINEST_TWIG = 900, 0.0032
# The rock's radius, as a share of the mat's width.
ROCK_RADIUS = 0.37


def grow_skeleton(tree: Tree) -> Limbs:
    """In plant heights, upright and not yet fitted to its size."""
    limbs = FORMS[tree.form](tree, Stream(tree.seed, "main limbs"))
    if tree.form == "fronds":
        return limbs
    return _fill_crown(tree, limbs) if tree.form in ("forked", "mound") else _sprout(tree, limbs)


def _has_trunk(limbs: Limbs) -> bool:
    return bool(limbs.generation[0] == 0)


def _fill_crown(tree: Tree, limbs: Limbs) -> Limbs:
    """Boughs grow to places on the crown, so that every seed fills its species' outline."""
    first = int(_has_trunk(limbs) and not tree.trunk.leader)
    count = tree.limbs.forks
    for level in range(2, tree.limbs.levels):
        chance = Stream(tree.seed, "boughs", level)
        count = min(count * tree.limbs.children, MOST_BOUGHS)
        depth = 1.0 if level == tree.limbs.levels - 1 else 0.85
        ends = places_on_crown(tree, even_steps(count), depth, chance)
        limbs = joined([limbs, boughs_to(tree, limbs, int(_has_trunk(limbs)), ends, chance)])
    return joined([limbs, twigs_round_ends(tree, limbs, first, Stream(tree.seed, "twigs"))])


def _sprout(tree: Tree, limbs: Limbs) -> Limbs:
    first = int(_has_trunk(limbs))
    bare = 0.22 if tree.form == "whorled" else tree.trunk.bare
    count, size = len(limbs.parent) - first, tree.limbs.twig_length
    for level in range(2, tree.limbs.levels):
        count = min(count * tree.limbs.children, MOST_BOUGHS)
        chance = Stream(tree.seed, "boughs", level)
        boughs = side_shoots(tree, limbs, first, count, size * 2, bare, chance)
        first, bare = len(limbs.parent), 0.3
        limbs = joined([limbs, boughs])
    chance = Stream(tree.seed, "twigs")
    return joined([limbs, side_shoots(tree, limbs, first, tree.leaves.count, size, bare, chance)])


def drape(tree: Tree, points: Floats) -> Floats:
    """Lays points of a flat mat over its rock, keeping their distance from the root."""
    radius = tree.crown.width * ROCK_RADIUS
    dome = sine_cosine(np.arange(10) * 10.0).T * (radius, tree.rock.height)
    profile = np.vstack([dome, (radius + 100, 0)])
    flat = points * (1, 0, 1)
    laid = interpolate(length(flat), distances_along(profile), profile)
    draped = unit(flat) * laid[..., :1]
    draped[..., 1] = laid[..., 1] + tree.trunk.girth * 0.4
    return draped


def weeps(tree: Tree) -> bool:
    return tree.leaves.curtains > 0 and tree.form not in ("mat", "fronds")


def whips(tree: Tree, limbs: Limbs, height: float) -> Limbs:
    """The strands of a weeping crown, hanging from its outermost twigs."""
    twigs = np.flatnonzero(limbs.generation == limbs.generation[-1])
    tips = limbs.points[twigs, -1]
    outward = (tips - tips.mean(0)) * (1, 0, 1)
    chosen = np.argsort(-length(outward), kind="stable")[: min(len(twigs) * 4 // 5 + 1, MOST_WHIPS)]
    tips, outward = tips[chosen], unit(outward[chosen])
    sizes = np.minimum(tips[:, 1] * tree.leaves.curtains, height * 0.55)
    sizes *= 0.62 + 0.36 * Stream(tree.seed, "whips").shares(len(tips))
    swing = ALONG * (2 - ALONG) * (height * 0.035)
    points = tips[:, None] + outward[:, None] * swing[:, None]
    points[..., 1] -= sizes[:, None] * (ALONG * (0.5 + 0.5 * ALONG))
    radii = tapered(limbs.radii[twigs[chosen], -1] / height, 0.6) * height
    return Limbs(points, radii, twigs[chosen], np.full(len(tips), limbs.generation[-1] + 1))


def winter_twigs(tree: Tree, limbs: Limbs, first: int, height: float) -> Limbs:
    """The fine growth on `limbs[first:]` that leaves hide for the rest of the year."""
    generation = limbs.generation[-1] + 1
    if weeps(tree):  # Whips stay smooth.
        limbs = picked(limbs, limbs.generation < limbs.generation[-1])
    count = min((len(limbs.parent) - first) * 4, MOST_WINTER_TWIGS)
    unscaled = limbs._replace(points=limbs.points / height, radii=limbs.radii / height)
    size = tree.leaves.clump_size * 0.5 + tree.limbs.twig_length * 0.15
    twigs = side_shoots(tree, unscaled, first, count, size, 0.3, Stream(tree.seed, "winter"))
    return Limbs(
        twigs.points * height,
        tapered(np.minimum(twigs.radii[:, 0], FINEST_TWIG), 0.5) * height,
        twigs.parent,
        np.full(count, generation),
    )
