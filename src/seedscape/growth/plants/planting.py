"""Many plants as a handful of siblings, each set down again and again."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.chance import Seed
from seedscape.growth.plants.flowers import grow_flower
from seedscape.growth.plants.plant import Plant
from seedscape.growth.plants.trees import grow_tree
from seedscape.recipes.bed import Design
from seedscape.recipes.fields import Season
from seedscape.recipes.tree import Tree


def grow_plant(design: Design) -> Plant:
    return grow_tree(design) if isinstance(design, Tree) else grow_flower(design)


@dataclass(frozen=True)
class Planting:
    siblings: tuple[Plant, ...]
    names: tuple[str, ...]  # each sibling's design
    sibling: Integers  # for each plant
    at: Floats  # (plants, 3), Y up
    turn: Floats  # degrees about Y
    scale: Floats


def grow_siblings(
    designs: dict[str, Design], season: Season, wanted: Iterable[tuple[str, Seed]]
) -> tuple[tuple[Plant, ...], tuple[str, ...], Integers]:
    """The first three fields of a Planting, from each plant's design name and seed."""
    found: dict[tuple[str, Seed], int] = {}
    sibling = np.array([found.setdefault(key, len(found)) for key in wanted], np.intp)
    plants = (grow_plant(replace(designs[name], seed=seed, season=season)) for name, seed in found)
    return tuple(plants), tuple(name for name, _ in found), sibling
