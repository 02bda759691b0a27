"""Growing a cactus: its flesh is stretched to size, and its flowers and fruit sit on its buds."""

import numpy as np

from seedscape.basics.chance import Stream
from seedscape.basics.rows import joined
from seedscape.growth.assets.parts import BARK, NO_BEADS, NO_BLADES, Beads, ranks
from seedscape.growth.plants import succulents
from seedscape.growth.plants.ages import BEARING_AGE, size_at
from seedscape.growth.plants.colouring import Palette, sibling_of
from seedscape.growth.plants.heads import centres, most_heads, petals
from seedscape.growth.plants.plant import Plant
from seedscape.recipes.tree import Tree

FORMS = {"columns": succulents.columns, "pads": succulents.pads}


def grow_cactus(tree: Tree) -> Plant:
    sibling, chance = sibling_of(tree.seed, tree.variety), Stream(tree.seed, "buds")
    palette = Palette(tree.bark.colour, tree.bark.twig_colour)
    colours = tree.leaves.colours(tree.season) if tree.state == "alive" else ()
    shells, buds, axes = FORMS[tree.form](tree, palette.add(colours[0]) if colours else BARK)
    height = tree.height * sibling.height * size_at(tree.age)
    scale = height / shells.points[..., 1].max()
    points, order = shells.points * scale, np.argsort(ranks(len(buds)), kind="stable")
    points[..., 1] = np.maximum(points[..., 1], 0)
    buds, axes = buds[order] * scale, axes[order]

    blades, beads, bears = NO_BLADES, [NO_BEADS], bool(colours) and tree.age >= BEARING_AGE
    if bears and tree.season in (head := tree.blossom).seasons and head.count:
        count = min(head.count, most_heads(head), len(buds))
        at, facing, radii = buds[-count:], axes[-count:], np.full(count, head.size * height / 2)
        blades = petals(head, at, facing, radii, palette, chance)
        middles = np.full(count, palette.add(head.centre_colour))
        beads.append(centres(head, at, facing, radii, middles))
    if bears and tree.season in (fruit := tree.fruit).seasons and fruit.count:
        count = min(fruit.count, len(buds))
        radii = np.full(count, fruit.size * height / 2)
        reach = radii * fruit.stretch
        paint = palette.add(*fruit.colours) + chance.integers(len(fruit.colours), count)
        at = buds[:count] + axes[:count] * reach[:, None] * 0.7
        beads.append(Beads(at, axes[:count], radii, reach, paint, ranks(count)))
    return Plant(
        recipe=tree,
        season=tree.season,
        name=tree.kind,
        seed=tree.seed,
        height=height,
        width=float(max(np.ptp(points[..., 0]), np.ptp(points[..., 2]))),
        shells=shells._replace(points=points),
        blades=blades,
        beads=joined(beads),
        palette=tuple(palette.colours),
        tint=sibling.tint,
        snow=tree.snow,
        is_woody=True,
        blocks=True,
    )
