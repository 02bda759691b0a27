"""Where plants and props meet the ground, and lowering those that would float over it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import (
    Floats,
    Integers,
    dot,
    heading,
    length,
    runs,
    sine,
    sine_cosine,
    spun,
    unit,
)
from seedscape.growth.plants.plant import Plant, root_swell
from seedscape.growth.plants.planting import Planting
from seedscape.growth.props.parts import Prop
from seedscape.growth.props.solids import part_solid
from seedscape.growth.sites.habitats import stands_on
from seedscape.recipes.tree import Tree

# The heights at (places, 2).
Ground = Callable[[Floats], Floats]

UNSEEN_GAP = 0.02  # metres; less than this under a foot is not floating
BOULDER_REACH = 1.12  # as a multiple of its radius
# Points round a foot, and the roots that a model gives a trunk.
TREE_FEET, FLOWER_FEET, ROOTS = 20, 8, 5
BATCH = 2000  # copies at a time, to bound memory
NO_FEET: Floats = np.zeros((0, 3))


def seated_planting(planting: Planting, ground: Ground) -> Planting:
    feet = [plant_feet(plant) for plant in planting.siblings]
    at = seated(planting.at, planting.turn, planting.scale, planting.sibling, feet, ground)
    return replace(planting, at=at)


def plant_feet(plant: Plant) -> Floats:
    """(feet, 3): the outline of its roots, stems or rock. What floats has none."""
    design = plant.recipe
    if stands_on(design) == "water":
        return NO_FEET
    if plant.boulder:
        return _compass(TREE_FEET) * (plant.boulder.radius * BOULDER_REACH)
    limbs = plant.limbs
    if limbs.generation[0] == 0:
        return _roots(plant)
    is_stem = limbs.parent < 0
    bases, radii = limbs.points[is_stem, 0] * (1, 0, 1), limbs.radii[is_stem, 0]
    if not isinstance(design, Tree):  # Its leaves rise from all over its patch.
        patch = design.stems.footprint / 2 * plant.height
        return _compass(FLOWER_FEET) * max(patch, float((length(bases) + radii).max()))
    outward = _compass(TREE_FEET)
    outermost = (dot(outward[:, None], bases) + radii).argmax(1)
    return bases[outermost] + outward * radii[outermost, None]


def _roots(plant: Plant) -> Floats:
    """The rim of a trunk's flare, which is lobed at high detail and plain at low."""
    points, angle = plant.limbs.points[0], np.arange(TREE_FEET) * (360 / TREE_FEET)
    lobes = 0.95 + 0.42 * np.maximum(sine_cosine(angle * ROOTS)[1], 0) + 0.18 * sine(angle * 2)
    radii = plant.limbs.radii[0, 0] * (1 + root_swell(plant.flare, np.zeros(1)) * lobes)
    # The lobes are set by the way that the trunk leans.
    lean = unit((points[-1] - points[0]) * (1, 0, 1) + (0, 0, 1e-4))
    return points[0] + spun(lean, angle - 90) * radii[:, None]


def prop_feet(prop: Prop) -> Floats:
    """(feet, 3): the lowest point of each part that reaches the ground."""
    solids = (part_solid(part).points for part in prop.parts)
    lowest = np.array([points[points[:, 1].argmin()] for points in solids])
    return lowest[lowest[:, 1] <= 0]


def seated(
    at: Floats, turn: Floats, scale: Floats, kind: Integers, feet: Sequence[Floats], ground: Ground
) -> Floats:
    """`at`, with each copy that floats lowered until all the `feet` of its kind are down."""
    at, counts = at.copy(), np.array([len(each) for each in feet], np.intp)
    all_feet, firsts = np.vstack([NO_FEET, *feet]), np.cumsum(counts) - counts
    standing = np.flatnonzero(counts[kind])
    for start in range(0, len(standing), BATCH):
        copies = standing[start : start + BATCH]
        run, foot = runs(counts[kind[copies]])
        owner = copies[run]
        points = spun(all_feet.take(firsts[kind[owner]] + foot, 0), turn[owner])
        points = points * scale[owner, None] + at.take(owner, 0)
        gaps = points[:, 1] - ground(points[:, ::2])
        widest = np.maximum.reduceat(gaps, np.flatnonzero(foot == 0))
        at[copies, 1] -= np.where(widest > UNSEEN_GAP, widest, 0)
    return at


def _compass(count: int) -> Floats:
    return heading(np.arange(count) * (360 / count), 90.0) * (1, 0, 1)
