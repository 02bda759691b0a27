"""A plant before it is full grown, with `age` from 0 to 1.

A young tree has some of the old one's limbs, and keeps each for life. Its wood is slimmer and its
leaves are larger, for its height. A young flower has fewer, larger leaves, then buds, then heads.
"""

import math

import numpy as np
from msgspec.structs import replace

from seedscape.basics.arrays import Flags, blend, smoothstep
from seedscape.basics.rows import picked
from seedscape.growth.assets.parts import Clumps, Limbs, thinning_ranks
from seedscape.recipes.flower import Flower
from seedscape.recipes.tree import Tree

SEEDLING_SIZE = 0.04  # of a grown tree's height
BEARING_AGE = 0.6  # for blossom and fruit
# A seedling, beside a grown tree of its height: its crown's width, its girth, and a clump's size.
SEEDLING_WIDTH, SEEDLING_GIRTH, SEEDLING_CLUMP = 0.7, 0.36, 1.7
# The fewest of each generation that it has: main limbs; those of a conifer; and any later ones.
FEWEST_LIMBS, FEWEST_WHORL_LIMBS, FEWEST_SHOOTS = 3, 7, 1
# A young conifer is stout, and its limbs bud within this first fraction of its life.
CONIFER_SEEDLING_WIDTH, CONIFER_BUDDING = 1.15, 0.55
SEEDLING_DENSITY = 0.3
SEEDLING_TRUNK = 0.1  # under fronds

SHOOT_SIZE, FEWEST_LEAVES, SHOOT_LEAVES = 0.14, 3, 0.15  # of a flower's height; of its count
SHOOT_LEAF_LENGTH = 0.9  # at least, of its height
STALKS_FROM, FLOWERS_FROM, RIPE_FROM = 0.4, 0.75, 0.9
UNRIPE = "#86a844"


def size_at(age: float) -> float:
    """A tree's height, as a fraction of its last."""
    return 1 - (1 - SEEDLING_SIZE) * (1 - age * math.sqrt(math.sqrt(age)))


def flower_size_at(age: float) -> float:
    return 1 - (1 - SHOOT_SIZE) * (1 - float(smoothstep(-0.1, RIPE_FROM, age)))


def young_design(tree: Tree) -> Tree:
    """The fields that clothe a tree, for its age."""
    bearing = float(smoothstep(BEARING_AGE - 0.2, 1, tree.age)) if tree.age >= BEARING_AGE else 0
    density = min(tree.leaves.density, float(blend(SEEDLING_DENSITY, 1, tree.age)))
    count = max(round(tree.leaves.count * (0.2 + 0.8 * tree.age)), 1)
    youth = 1 - tree.age
    return replace(
        tree,
        crown=replace(tree.crown, width=tree.crown.width * (1 - youth * (1 - SEEDLING_WIDTH) / 2)),
        trunk=replace(tree.trunk, flare=tree.trunk.flare * tree.age),
        leaves=replace(
            tree.leaves,
            density=density,
            count=count,
            clump_size=tree.leaves.clump_size * (1 + youth),
        ),
        fruit=replace(tree.fruit, count=round(tree.fruit.count * bearing)),
        blossom=replace(
            tree.blossom,
            count=round(tree.blossom.count * bearing),
            cover=tree.blossom.cover * bearing,
        ),
    )


def young_tree(tree: Tree, limbs: Limbs, clumps: Clumps) -> tuple[Limbs, Clumps]:
    """From the grown tree's wood and clumps, in metres."""
    age, kept = tree.age, _grown_so_far(tree, limbs)
    limbs, new_index = pruned(limbs, kept)
    clumps = picked(clumps, kept[clumps.limb])
    size, points = size_at(age), limbs.points
    width = float(blend(SEEDLING_WIDTH, 1, age))
    if tree.form == "whorled":
        width = float(blend(CONIFER_SEEDLING_WIDTH, 1, age))
    if tree.form == "fronds":  # The trunk comes last, under a crown that is nearly full grown.
        top, grown_height = points[0, -1], points[..., 1].max()
        trunk = points[:1] * blend(SEEDLING_TRUNK, 1, age)
        points, width = np.concatenate([trunk, points[1:] - top + trunk[0, -1]]), 1.0
        size *= grown_height / points[..., 1].max()
        points[..., 1] = np.maximum(points[..., 1], 0)
    stretch = np.array([width, 1, width]) * size
    clump_size = size * blend(SEEDLING_CLUMP, 1, age)
    return (
        limbs._replace(
            points=points * stretch,
            radii=limbs.radii * (size * blend(SEEDLING_GIRTH, 1, age * age)),
        ),
        clumps._replace(
            centre=clumps.centre * stretch,
            lobe=clumps.lobe * stretch,
            radius=clumps.radius * clump_size,
            reach=clumps.reach * clump_size,
            limb=new_index[clumps.limb],
        ),
    )


def pruned(limbs: Limbs, kept: Flags) -> tuple[Limbs, np.ndarray]:
    """Only these limbs, whose parents must be among them; and each old limb's new index."""
    new_index = np.append(kept.cumsum() - 1, -1)
    limbs = picked(limbs, kept)
    return limbs._replace(parent=new_index[limbs.parent]), new_index


def _grown_so_far(tree: Tree, limbs: Limbs) -> Flags:
    """Each limb buds at its own age, and never before its parent. The highest buds first."""
    budding = np.zeros(len(limbs.parent) + 1)
    for generation in range(1, int(limbs.generation[-1]) + 1):
        own = np.flatnonzero(limbs.generation == generation)
        if not len(own):
            continue
        ranks = np.roll(thinning_ranks(len(own)), int(limbs.points[own, -1, 1].argmax()))
        earliest = budding[limbs.parent[own]]
        budding[own] = np.maximum(np.sqrt(ranks) if generation > 1 else ranks, earliest)
        fewest = FEWEST_WHORL_LIMBS if tree.form == "whorled" else FEWEST_LIMBS
        first = np.argsort(ranks + (earliest > 0), kind="stable")
        first = first[: fewest if generation == 1 else FEWEST_SHOOTS]
        budding[own[first]] = earliest[first]
    return budding[:-1] * (CONIFER_BUDDING if tree.form == "whorled" else 1) <= tree.age


def young_flower(flower: Flower) -> Flower:
    """A design that grows what this one is at its age."""
    age, leaves, bloom, stems = flower.age, flower.leaves, flower.bloom, flower.stems
    grown = float(smoothstep(0, FLOWERS_FROM, age))
    count = round(leaves.count * float(blend(SHOOT_LEAVES, 1, grown)))
    length = float(blend(max(leaves.length, SHOOT_LEAF_LENGTH), leaves.length, grown))
    leaves = replace(leaves, count=max(count, min(leaves.count, FEWEST_LEAVES)), length=length)
    fruit = replace(flower.fruit, size=flower.fruit.size * float(smoothstep(0.2, 1, age)))
    if age < RIPE_FROM:
        greens = {"summer": leaves.spring, "autumn": leaves.spring} if leaves.spring else {}
        leaves, fruit = replace(leaves, **greens), replace(fruit, colours=(UNRIPE,))
    if age < FLOWERS_FROM:
        bloom = replace(bloom, seasons=(), size=bloom.size * grown)
    if age < STALKS_FROM and leaves.count and not flower.has_caps:
        # Leaves that climb need a stalk to climb, with nothing on it yet.
        stems = replace(stems, count=min(stems.count, 3) if leaves.climb else 0)
        bloom, fruit = replace(bloom, size=bloom.size * 0.01), replace(fruit, count=0)
    height = flower.height * flower_size_at(age)
    return replace(flower, height=height, stems=stems, leaves=leaves, bloom=bloom, fruit=fruit)
