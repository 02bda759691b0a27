"""Blossom and fruit on the outside of a tree's crown."""

import numpy as np

from seedscape.basics.arrays import GOLDEN_ANGLE, UP, Floats, dot, even_steps, heading, length, unit
from seedscape.basics.chance import Stream
from seedscape.growth.assets.parts import Beads, Blades, Clumps, Limbs, ranks
from seedscape.growth.plants.colouring import Palette
from seedscape.growth.plants.heads import centres, most_heads, petals
from seedscape.recipes.tree import Tree


def _on_surface(
    tree: Tree, clumps: Clumps, count: int, lowest: float, chance: Stream
) -> tuple[Floats, Floats]:
    """Places spread evenly over the crown down to `lowest` degrees, and the way each looks out."""
    low, high = clumps.centre.min(0), clumps.centre.max(0)
    heart, half = (low + high) / 2, (high - low) / 2 + clumps.radius.max() * 0.5
    turn, tilt = chance.swings(2, count)
    tilts = np.sqrt(even_steps(count)) * lowest + tilt * 7
    rays = unit(heading(np.arange(count) * GOLDEN_ANGLE + turn * 14, tilts) * half)
    # Each ray takes the farthest clump that it passes through, or else the one it nearly does.
    offsets = clumps.centre - heart
    ahead = dot(rays[:, None], offsets)
    aside = np.sqrt(np.maximum(dot(offsets, offsets) - ahead * ahead, 0))
    clump = (ahead - np.maximum(aside - clumps.radius * 0.6, 0) * 4).argmax(1)
    miss = rays * ahead[np.arange(count), clump, None] - offsets[clump]
    axis, radius, reach = clumps.axis[clump], clumps.radius[clump], clumps.reach[clump]
    facing = unit(rays + miss / np.maximum(length(miss), radius)[:, None] * 0.9)
    out = facing * radius[:, None] + axis * (dot(facing, axis) * (reach - radius))[:, None]
    return clumps.centre[clump] + out * (0.48 + 0.42 * tree.leaves.density) * (1, 0.85, 1), unit(
        facing + rays + UP * 0.5
    )


def blossom_heads(
    tree: Tree, clumps: Clumps, height: float, palette: Palette
) -> tuple[Blades, Beads]:
    design, chance = tree.blossom, Stream(tree.seed, "blossom")
    count = min(design.count, most_heads(design))
    places, axes = _on_surface(tree, clumps, count, 116, chance)
    radii = design.size * height / 2 * (0.8 + 0.3 * chance.shares(count))
    paint = np.full(count, palette.add(design.centre_colour))
    return (
        petals(design, places, axes, radii, palette, chance),
        centres(design, places, axes, radii, paint),
    )


def fruit(tree: Tree, limbs: Limbs, clumps: Clumps, height: float, palette: Palette) -> Beads:
    design, chance = tree.fruit, Stream(tree.seed, "fruit")
    count = design.count
    radius = design.size * height / 2 * (0.85 + 0.3 * chance.shares(count))
    reach = radius * design.stretch
    axis = unit(UP + chance.swings(count, 3) * 0.2)
    if tree.form == "fronds":  # Bunched under the fronds.
        around = heading(ranks(count) * 360, 105 + chance.shares(count) * 35)
        places = limbs.points[0, -1] + around * (limbs.radii[0, -1] + radius * 1.4)[:, None]
    else:
        places = _on_surface(tree, clumps, count, 100 if design.upright else 128, chance)[0]
    places += axis * (reach * (0.6 if design.upright else -0.3))[:, None]
    places[:, 1] = np.maximum(places[:, 1], reach)
    paint = palette.add(*design.colours) + chance.picks(len(design.colours), count)
    return Beads(places, axis, radius, reach, paint, ranks(count))
