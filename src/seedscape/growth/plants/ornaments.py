"""Blossom and fruit on the outside of a tree's crown, placed by casting rays from its middle."""

import numpy as np

from seedscape.basics.arrays import GOLDEN_ANGLE, UP, Floats, dot, heading, length, midpoints, unit
from seedscape.basics.chance import Stream
from seedscape.growth.assets.parts import Beads, Blades, Clumps, Limbs, ranks
from seedscape.growth.plants.colouring import Palette
from seedscape.growth.plants.heads import centres, most_heads, petals
from seedscape.recipes.tree import Tree

# How far down the crown each is spread, in degrees from its top.
BLOSSOM_LOWEST, HANGING_FRUIT_LOWEST, UPRIGHT_FRUIT_LOWEST = 116, 128, 100
TILT_JITTER, TURN_JITTER = 7, 14  # degrees
# A ray hits within this fraction of a clump's radius. Each unit of miss costs so many of distance.
HIT_RADIUS, MISS_COST = 0.6, 4
MISS_PULL = 0.9  # how far round its clump an ornament slides, toward its ray
# How far out in its clump it sits: always, and further at a `density` of 1. Less so upward.
LEAST_OUT, DENSE_OUT, SQUASH = 0.48, 0.42, (1, 0.85, 1)
SKYWARD = 0.5  # how much blossom turns to face up

SMALLEST_BLOSSOM, SMALLEST_FRUIT, SIZE_RANGE = 0.8, 0.85, 0.3  # beside the design's size
FRUIT_TILT_JITTER = 0.2
STANDING, HANGING = 0.6, -0.3  # a fruit's middle over its place, as a fraction of its reach
# Under fronds, fruit is bunched from this tilt, over this range, and so many radii off the trunk.
BUNCH_TILT, BUNCH_RANGE, BUNCH_GAP = 105, 35, 1.4


def blossom_heads(
    tree: Tree, clumps: Clumps, height: float, palette: Palette
) -> tuple[Blades, Beads]:
    design, chance = tree.blossom, Stream(tree.seed, "blossom")
    count = min(design.count, most_heads(design))
    places, axes = _on_surface(tree, clumps, count, BLOSSOM_LOWEST, chance)
    radii = design.size * height / 2 * (SMALLEST_BLOSSOM + SIZE_RANGE * chance.uniform(count))
    paint = np.full(count, palette.add(design.centre_colour))
    return (
        petals(design, places, axes, radii, palette, chance),
        centres(design, places, axes, radii, paint),
    )


def fruit(tree: Tree, limbs: Limbs, clumps: Clumps, height: float, palette: Palette) -> Beads:
    design, chance, count = tree.fruit, Stream(tree.seed, "fruit"), tree.fruit.count
    radius = design.size * height / 2 * (SMALLEST_FRUIT + SIZE_RANGE * chance.uniform(count))
    reach = radius * design.stretch
    axis = unit(UP + chance.signed(count, 3) * FRUIT_TILT_JITTER)
    if tree.form == "fronds":
        around = heading(ranks(count) * 360, BUNCH_TILT + chance.uniform(count) * BUNCH_RANGE)
        places = limbs.points[0, -1] + around * (limbs.radii[0, -1] + radius * BUNCH_GAP)[:, None]
    else:
        lowest = UPRIGHT_FRUIT_LOWEST if design.upright else HANGING_FRUIT_LOWEST
        places, _ = _on_surface(tree, clumps, count, lowest, chance)
    places += axis * (reach * (STANDING if design.upright else HANGING))[:, None]
    places[:, 1] = np.maximum(places[:, 1], reach)
    paint = palette.add(*design.colours) + chance.integers(len(design.colours), count)
    return Beads(places, axis, radius, reach, paint, ranks(count))


def _on_surface(
    tree: Tree, clumps: Clumps, count: int, lowest: float, chance: Stream
) -> tuple[Floats, Floats]:
    """Places spread evenly over the crown down to `lowest` degrees, and the way each looks out.

    The rays follow a golden-angle spiral, stretched to the crown's box.
    """
    low, high = clumps.centre.min(0), clumps.centre.max(0)
    middle, half_box = (low + high) / 2, (high - low) / 2 + clumps.radius.max() / 2
    turn, tilt = chance.signed(2, count)
    tilts = np.sqrt(midpoints(count)) * lowest + tilt * TILT_JITTER
    rays = unit(heading(np.arange(count) * GOLDEN_ANGLE + turn * TURN_JITTER, tilts) * half_box)

    # Each ray takes the farthest clump that it passes through, or else the one it nearly does.
    offsets = clumps.centre - middle
    ahead = dot(rays[:, None], offsets)
    aside = np.sqrt(np.maximum(dot(offsets, offsets) - ahead * ahead, 0))
    clump = (ahead - np.maximum(aside - clumps.radius * HIT_RADIUS, 0) * MISS_COST).argmax(1)

    miss = rays * ahead[np.arange(count), clump, None] - offsets[clump]
    axis, radius, reach = clumps.axis[clump], clumps.radius[clump], clumps.reach[clump]
    facing = unit(rays + miss / np.maximum(length(miss), radius)[:, None] * MISS_PULL)
    to_surface = facing * radius[:, None] + axis * (dot(facing, axis) * (reach - radius))[:, None]
    out = to_surface * (LEAST_OUT + DENSE_OUT * tree.leaves.density) * SQUASH
    return clumps.centre[clump] + out, unit(facing + rays + UP * SKYWARD)
