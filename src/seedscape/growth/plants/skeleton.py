"""All of a tree's wood, one generation at a time: its form's main limbs, boughs, then twigs.

Forked trees and mounds grow boughs to places on the crown's outline. The rest sprout side shoots.
Weeping whips and winter twigs are added later, once the tree has its size.
"""

from collections.abc import Callable

import numpy as np

from seedscape.basics.arrays import Floats, interpolate, length, midpoints, sine_cosine, unit
from seedscape.basics.chance import Stream
from seedscape.basics.curves import distances_along
from seedscape.basics.rows import joined, picked
from seedscape.growth.assets.parts import Limbs
from seedscape.growth.plants import stem_forms, trunk_forms
from seedscape.growth.plants.branching import (
    ALONG,
    boughs_to,
    side_shoots,
    tapered,
    twigs_round_ends,
)
from seedscape.growth.plants.crown import places_on_crown
from seedscape.recipes.tree import Form, Tree

FORMS: dict[Form, Callable[[Tree, Stream], Limbs]] = {
    "forked": trunk_forms.forked,
    "whorled": trunk_forms.whorled,
    "fronds": trunk_forms.fronds,
    "mound": stem_forms.mound,
    "fan": stem_forms.fan,
    "j-stems": stem_forms.j_stems,
    "culms": stem_forms.culms,
    "mat": stem_forms.mat,
}

MOST_BOUGHS = 160  # in each generation
INNER_BOUGH_DEPTH = 0.85  # how far out toward the crown's shell all but the last boughs end
SPROUTED_BOUGH = 2  # its length, in twig lengths
BARE_WHORL, BARE_BOUGH = 0.22, 0.3  # the fraction of each that has no side shoots

ROCK_RADIUS = 0.37  # as a fraction of its mat's width
MAT_LIFT = 0.4  # over the rock, in stem girths

# The outermost four twigs in five have a whip.
WHIPS_IN, OF_TWIGS, MOST_WHIPS = 4, 5, 110
LONGEST_WHIP, WHIP_SWING = 0.55, 0.035  # of the tree's height: down, and outward
SHORTEST_WHIP, WHIP_LENGTH_RANGE, WHIP_TIP = 0.62, 0.36, 0.6  # of its full length; of its radius

WINTER_TWIGS_EACH, MOST_WINTER_TWIGS = 4, 900
WINTER_TWIG_CLUMPS, WINTER_TWIG_TWIGS = 0.5, 0.15  # its length: of `clump_size` and `twig_length`
WINTER_TWIG_RADIUS, WINTER_TWIG_TIP = 0.0032, 0.5  # at most, of the tree's height; of that radius


def grow_skeleton(tree: Tree) -> Limbs:
    """In plant heights, upright and not yet fitted to its size."""
    limbs = FORMS[tree.form](tree, Stream(tree.seed, "main limbs"))
    if tree.form == "fronds":
        return limbs
    return _fill_crown(tree, limbs) if tree.form in ("forked", "mound") else _sprout(tree, limbs)


def _fill_crown(tree: Tree, limbs: Limbs) -> Limbs:
    """Boughs grow to places on the crown, so that every seed fills its species' outline."""
    count, first_main = tree.limbs.forks, 1 if limbs.has_trunk else 0
    for level in range(2, tree.limbs.levels):
        chance = Stream(tree.seed, "boughs", level)
        count = min(count * tree.limbs.children, MOST_BOUGHS)
        depth = 1.0 if level == tree.limbs.levels - 1 else INNER_BOUGH_DEPTH
        ends = places_on_crown(tree, midpoints(count), depth, chance)
        limbs = joined([limbs, boughs_to(tree, limbs, first_main, ends, chance)])
    first = 0 if tree.trunk.leader else first_main  # A leader has twigs round its tip too.
    return joined([limbs, twigs_round_ends(tree, limbs, first, Stream(tree.seed, "twigs"))])


def _sprout(tree: Tree, limbs: Limbs) -> Limbs:
    first = 1 if limbs.has_trunk else 0
    bare = BARE_WHORL if tree.form == "whorled" else tree.trunk.bare
    count, size = len(limbs.parent) - first, tree.limbs.twig_length
    for level in range(2, tree.limbs.levels):
        count = min(count * tree.limbs.children, MOST_BOUGHS)
        chance = Stream(tree.seed, "boughs", level)
        boughs = side_shoots(tree, limbs, first, count, size * SPROUTED_BOUGH, bare, chance)
        first, bare = len(limbs.parent), BARE_BOUGH
        limbs = joined([limbs, boughs])
    chance = Stream(tree.seed, "twigs")
    return joined([limbs, side_shoots(tree, limbs, first, tree.leaves.count, size, bare, chance)])


def drape(tree: Tree, points: Floats) -> Floats:
    """Lays points of a flat mat over its rock, keeping their distance from the root."""
    radius = tree.crown.width * ROCK_RADIUS
    # A quarter ellipse, and then level ground.
    dome = sine_cosine(np.arange(10) * 10.0).T * (radius, tree.rock.height)
    profile = np.vstack([dome, (radius + 100, 0)])
    flat = points * (1, 0, 1)
    laid = interpolate(length(flat), distances_along(profile), profile)
    draped = unit(flat) * laid[..., :1]
    draped[..., 1] = laid[..., 1] + tree.trunk.girth * MAT_LIFT
    return draped


def weeps(tree: Tree) -> bool:
    return tree.leaves.curtains > 0 and tree.form not in ("mat", "fronds")


def whips(tree: Tree, limbs: Limbs, height: float) -> Limbs:
    """The strands of a weeping crown, hanging from its outermost twigs."""
    twigs = np.flatnonzero(limbs.generation == limbs.generation[-1])
    tips = limbs.points[twigs, -1]
    outward = (tips - tips.mean(0)) * (1, 0, 1)
    count = min(len(twigs) * WHIPS_IN // OF_TWIGS + 1, MOST_WHIPS)
    chosen = np.argsort(-length(outward), kind="stable")[:count]
    tips, outward = tips[chosen], unit(outward[chosen])
    sizes = np.minimum(tips[:, 1] * tree.leaves.curtains, height * LONGEST_WHIP)
    sizes *= SHORTEST_WHIP + WHIP_LENGTH_RANGE * Stream(tree.seed, "whips").uniform(len(tips))
    swing = ALONG * (2 - ALONG) * (height * WHIP_SWING)
    points = tips[:, None] + outward[:, None] * swing[:, None]
    points[..., 1] -= sizes[:, None] * (ALONG * (0.5 + 0.5 * ALONG))
    radii = tapered(limbs.radii[twigs[chosen], -1] / height, WHIP_TIP) * height
    return Limbs(points, radii, twigs[chosen], np.full(len(tips), limbs.generation[-1] + 1))


def winter_twigs(tree: Tree, limbs: Limbs, first: int, height: float) -> Limbs:
    """The fine growth on `limbs[first:]` that leaves hide for the rest of the year."""
    generation = limbs.generation[-1] + 1
    if weeps(tree):  # Whips stay smooth.
        limbs = picked(limbs, limbs.generation < max(limbs.generation[-1], 2))
    first = min(first, len(limbs.parent) - 1)  # A seedling may have no boughs yet.
    count = min((len(limbs.parent) - first) * WINTER_TWIGS_EACH, MOST_WINTER_TWIGS)
    unscaled = limbs._replace(points=limbs.points / height, radii=limbs.radii / height)
    size = tree.leaves.clump_size * WINTER_TWIG_CLUMPS + tree.limbs.twig_length * WINTER_TWIG_TWIGS
    twigs = side_shoots(tree, unscaled, first, count, size, BARE_BOUGH, Stream(tree.seed, "winter"))
    return Limbs(
        twigs.points * height,
        tapered(np.minimum(twigs.radii[:, 0], WINTER_TWIG_RADIUS), WINTER_TWIG_TIP) * height,
        twigs.parent,
        np.full(count, generation),
    )
