"""Blossom and fruit on the outside of a tree's crown."""

import numpy as np

from seedscape.basics.arrays import UP, Floats, dot, heading, length, unit
from seedscape.basics.chance import Stream
from seedscape.growth.plants.colouring import Palette
from seedscape.growth.plants.heads import centres, most_heads, petals
from seedscape.growth.plants.plant import Beads, Blades, Clumps, Limbs, ranks
from seedscape.recipes.tree import Tree


def _on_surface(clumps: Clumps, count: int, lift: float, chance: Stream) -> tuple[Floats, Floats]:
    """Places on the exposed faces of clumps, with the way each looks out."""
    low, high = clumps.centre.min(0), clumps.centre.max(0)
    heart = (low + high) / 2 - UP * (high[1] - low[1]) * 0.2
    outward = (clumps.centre - heart) / (high - low + clumps.radius.max())
    # The outermost clumps first, shuffled enough to keep from marking only the extremes.
    exposure = length(outward) * (0.7 + 0.3 * chance.shares(len(outward)))
    exposed = np.argsort(-exposure, kind="stable")[: max(len(outward) * 2 // 3, 1)]
    clump = exposed[(ranks(count) * len(exposed)).astype(np.intp)]
    facing = unit(unit(outward[clump]) + chance.swings(count, 3) * 0.45 + UP * lift)
    axis, radius, reach = clumps.axis[clump], clumps.radius[clump], clumps.reach[clump]
    offsets = facing * radius[:, None] + axis * (dot(facing, axis) * (reach - radius))[:, None]
    return clumps.centre[clump] + offsets * 1.02, facing


def blossom_heads(
    tree: Tree, clumps: Clumps, height: float, palette: Palette
) -> tuple[Blades, Beads]:
    design, chance = tree.blossom, Stream(tree.seed, "blossom")
    count = min(design.count, most_heads(design))
    places, axes = _on_surface(clumps, count, 0.35, chance)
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
        places = _on_surface(clumps, count, 1.5 if design.upright else -0.1, chance)[0]
    places += axis * (reach * (0.6 if design.upright else -0.3))[:, None]
    places[:, 1] = np.maximum(places[:, 1], reach)
    paint = palette.add(*design.colours) + chance.picks(len(design.colours), count)
    return Beads(places, axis, radius, reach, paint, ranks(count))
