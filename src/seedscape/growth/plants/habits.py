"""What a site must know of a design before it is grown: where it can stand, and its room."""

from typing import NamedTuple

from seedscape.growth.assets.asset import StandsOn
from seedscape.growth.plants.ages import flower_size_at, size_at
from seedscape.recipes.bed import Design
from seedscape.recipes.flower import Flower
from seedscape.recipes.rock import Rock
from seedscape.recipes.tree import Tree

SHORTEST_REED = 1.2  # metres; a lower plant with blades for leaves is a grass or a bulb
ONE_TRUNK = ("forked", "whorled", "fronds", "columns")
# The radius of a crown that no other of like height may enter, as a fraction of its width.
OWN_CROWN = 0.3
FLOWER_MARGIN = 0.1  # round its stems, as a fraction of its height


class Habit(NamedTuple):
    """Lengths are metres."""

    stands_on: StandsOn
    is_woody: bool
    height: float
    foot: float  # the radius that no other plant may stand in
    crown: float  # the radius of the part of its crown that is all its own
    trunk: float  # a radius; 0 for a plant of many stems, which another may grow among


def habit_of(design: Design) -> Habit:
    match design:
        case Tree():
            return _tree_habit(design)
        case Rock():
            reach = design.spread if design.count > 1 else 0
            foot = design.height * design.width * (0.5 + reach / 2)
            return Habit("ground", False, design.height, foot, crown=foot, trunk=foot / 2)
        case Flower():
            return _flower_habit(design)


def _tree_habit(tree: Tree) -> Habit:
    if tree.form in ONE_TRUNK:
        foot, trunk = tree.trunk.girth, tree.trunk.girth / 2
    else:
        foot, trunk = tree.trunk.girth + tree.trunk.footprint / 2, 0.0
    crown, height = max(tree.crown.width * OWN_CROWN, foot), tree.height * size_at(tree.age)
    return Habit("ground", True, height, foot * height, crown * height, trunk * height)


def _flower_habit(flower: Flower) -> Habit:
    stands_on: StandsOn = "ground"
    if flower.leaves.shape == "pad":
        stands_on = "water"
    elif flower.leaves.shape == "blade" and flower.height >= SHORTEST_REED:
        stands_on = "shallows"
    height = flower.height * flower_size_at(flower.age)
    foot = (flower.stems.footprint / 2 + FLOWER_MARGIN) * height
    return Habit(stands_on, False, height, foot, crown=foot, trunk=0.0)
