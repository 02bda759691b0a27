"""Growing a tree or shrub: its skeleton is stretched to size, and then clothed for the season.

The wood and the places of the clumps are the same all year, so seasons of one seed are one tree.
"""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, heading, length
from seedscape.basics.chance import Stream
from seedscape.basics.rows import joined, picked
from seedscape.growth.assets.parts import (
    NO_BEADS,
    NO_BLADES,
    NO_CLUMPS,
    Blades,
    Clumps,
    Limbs,
)
from seedscape.growth.assets.rocks import Stone, lump_planes, rock_shells
from seedscape.growth.assets.shells import NO_SHELLS, Shells
from seedscape.growth.plants import foliage, ornaments
from seedscape.growth.plants.ages import size_at, young_design, young_tree
from seedscape.growth.plants.colouring import Palette, Sibling, leaf_colours, nudges, sibling_of
from seedscape.growth.plants.leaflets import leaflets
from seedscape.growth.plants.plant import Plant
from seedscape.growth.plants.skeleton import (
    ROCK_RADIUS,
    drape,
    grow_skeleton,
    weeps,
    whips,
    winter_twigs,
)
from seedscape.recipes.tree import Tree

SWAY = 0.022  # how far the wind moves its top, as a fraction of its height
# A tree leans most at its foot and straightens above, as it grows toward the light.
FOOT_LEAN, STRAIGHTENING = 1.7, 0.7
# How far a skeleton may be stretched to fit its design's size.
LEAST_WIDENING, MOST_WIDENING, LEAST_HEIGHTENING = 0.4, 2.5, 0.3
# For the "tips" rule, a clump's distance from a point below the crown's middle, and its scale.
CROWN_HEART, TIP_SCALE = (1, 0.8, 1), 0.7
ROCK_SWELL, ROCK_SHEARED = 1.08, 0.6  # of the rock under a mat
BLOSSOM_SCATTER = 1.2  # in tree heights; with less, blossom keeps more to the top


def grow_tree(tree: Tree) -> Plant:
    sibling = sibling_of(tree.seed, tree.variety)
    height = tree.height * sibling.height
    palette = Palette(tree.bark.colour, tree.bark.twig_colour)
    limbs, clumps = _grow_to_size(tree, sibling, height)
    recipe = tree
    if tree.age < 1:
        limbs, clumps = young_tree(tree, limbs, clumps)
        tree, height = young_design(tree), height * size_at(tree.age)
    blades, beads, all_year = NO_BLADES, [NO_BEADS], len(limbs.parent)

    if tree.season in tree.fruit.seasons and tree.fruit.count:
        beads.append(ornaments.fruit(tree, limbs, clumps, height, palette))
    if tree.form == "fronds":
        clumps, blades = NO_CLUMPS, _painted_leaflets(tree, limbs, height, palette, sibling)
    else:
        if tree.season in tree.blossom.seasons and tree.blossom.count:
            blades, middles = ornaments.blossom_heads(tree, clumps, height, palette)
            beads.append(middles)
        clumps = _painted_clumps(tree, clumps, height, palette, sibling)
        if not tree.leaves.colours(tree.season) and tree.form != "mat":
            # Fine twigs grow on boughs, not straight from a trunk or its heavy forks.
            first = int(np.searchsorted(limbs.generation, 2 if limbs.has_trunk else 1))
            limbs = joined([limbs, winter_twigs(tree, limbs, first, height)])

    has_rock = tree.form == "mat" and tree.rock.height
    return Plant(
        recipe=recipe,
        season=tree.season,
        name=tree.kind,
        seed=tree.seed,
        height=height,
        width=tree.crown.width * height * sibling.width,
        limbs=limbs,
        clumps=clumps,
        blades=blades,
        beads=joined(beads),
        shells=_rock_under(tree, height, sibling, palette) if has_rock else NO_SHELLS,
        snow=tree.snow,
        blocks=True,
        ground_spread=tree.crown.width if tree.form == "mat" else 0.0,
        sway=SWAY,
        palette=tuple(palette.colours),
        tint=sibling.tint,
        is_woody=True,
        has_fronds=tree.form == "fronds",
        mark=tree.leaves.mark,
        bark=tree.bark.texture,
        density=tree.leaves.density,
        silver=tree.leaves.silver,
        flare=tree.trunk.flare,
        winter_twigs=len(limbs.parent) - all_year,
    )


def _rock_under(tree: Tree, height: float, sibling: Sibling, palette: Palette) -> Shells:
    chance, radius = Stream(tree.seed, "boulder"), tree.crown.width * ROCK_RADIUS * sibling.width
    half_size = np.array([(radius, tree.rock.height, radius)]) * height * ROCK_SWELL
    stone = Stone(palette.add(tree.rock.colour), ROCK_SHEARED)
    rock = rock_shells(lump_planes(1, chance), np.zeros((1, 3)), half_size, stone, chance)
    return rock._replace(points=np.maximum(rock.points, (-np.inf, 0, -np.inf)))


def _grow_to_size(tree: Tree, sibling: Sibling, height: float) -> tuple[Limbs, Clumps]:
    """Wood and unpainted clumps in metres: the same in every season."""
    limbs = grow_skeleton(tree)
    limb, radius, reach = foliage.clump_sizes(tree, limbs)
    if tree.form == "mat":
        points = drape(tree, limbs.points) * (sibling.width, 1, sibling.width)
    else:
        points = limbs.points * _fit(tree, sibling, limbs.points, limb, radius, reach)
        rise = points[..., 1:2] = np.maximum(points[..., 1:2], 0)
        lean = heading(sibling.facing, 90.0) * (tree.trunk.lean * sibling.lean)
        points += rise * (FOOT_LEAN - STRAIGHTENING * rise) * lean
    limbs = limbs._replace(points=points * height, radii=limbs.radii * height)
    clumps = foliage.clumps_at_tips(tree, limbs, limb, radius * height, reach * height)
    if weeps(tree):
        first = len(limbs.parent)
        limbs = joined([limbs, whips(tree, limbs, height)])
        strands = foliage.curtains(limbs, first, tree.leaves.clump_size * height / 2)
        clumps = joined([clumps, strands])
    return limbs, clumps


def _fit(
    tree: Tree, sibling: Sibling, points: Floats, limb: Integers, radius: Floats, reach: Floats
) -> tuple[float, float, float]:
    """The stretch that brings the foliage to the height and width asked for."""
    if tree.form == "fronds":
        return sibling.width, 1 / points[..., 1].max(), sibling.width
    tips = points[:, -1].take(limb, 0)
    upward = min(((1 - reach) / np.maximum(tips[:, 1], 1e-3)).min(), 1 / points[..., 1].max())
    spans = tips.max(0) - tips.min(0)
    wanted = tree.crown.width * sibling.width - tree.leaves.clump_size
    outward = min(max(wanted / max((spans[0] + spans[2]) / 2, 1e-3), LEAST_WIDENING), MOST_WIDENING)
    return outward, max(upward, LEAST_HEIGHTENING), outward


def _painted_clumps(
    tree: Tree, clumps: Clumps, height: float, palette: Palette, sibling: Sibling
) -> Clumps:
    """The clumps that this season shows."""
    colours, count = tree.leaves.colours(tree.season), len(clumps.limb)
    chance = Stream(tree.seed, "leaf colours")
    paint, blossom = clumps.paint, clumps.blossom
    if colours:
        offsets = clumps.centre - clumps.centre.mean(0) * CROWN_HEART
        outward = length(offsets / (np.abs(offsets).max(0) + 1e-9)) * TIP_SCALE
        chosen = leaf_colours(tree.leaves, len(colours), clumps.centre / height, outward, chance)
        paint = palette.add(*colours) + chosen
    if tree.season in tree.blossom.seasons and tree.blossom.cover:
        flowering = Stream(tree.seed, "blossom clumps")
        # Blossom favours the top, where the light is.
        score = flowering.uniform(count) * BLOSSOM_SCATTER - clumps.centre[:, 1] / height
        order = np.argsort(np.argsort(score, kind="stable"), kind="stable")
        blossom = order < tree.blossom.cover * count
        shades = flowering.integers(len(tree.blossom.colours), count)
        paint = np.where(blossom, palette.add(*tree.blossom.colours) + shades, paint)
    nudge = nudges(count, tree.leaves.jitter, sibling.tint, chance)
    clumps = clumps._replace(paint=paint, nudge=nudge, blossom=blossom)
    return clumps if colours else picked(clumps, blossom)


def _painted_leaflets(
    tree: Tree, limbs: Limbs, height: float, palette: Palette, sibling: Sibling
) -> Blades:
    colours = tree.leaves.colours(tree.season)
    if not colours:
        return NO_BLADES
    blades, chance = leaflets(tree, limbs, height), Stream(tree.seed, "leaf colours")
    # A frond is one leaf, so its leaflets agree.
    tips = limbs.points[1:, -1] / height
    frond = np.arange(len(blades.rank)) * len(tips) // len(blades.rank)
    chosen = leaf_colours(tree.leaves, len(colours), tips, np.arange(len(tips)) / len(tips), chance)
    paint = palette.add(*colours) + chosen[frond]
    nudge = nudges(len(tips), tree.leaves.jitter, sibling.tint, chance)[frond]
    return blades._replace(paint=paint, tip_paint=paint, nudge=nudge)
