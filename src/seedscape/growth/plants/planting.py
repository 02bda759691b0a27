"""Growing any design, and the few siblings that stand for many plants."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np
from msgspec import structs

from seedscape.basics.arrays import Integers
from seedscape.basics.chance import Seed
from seedscape.growth.plants import deadwood
from seedscape.growth.plants.cacti import grow_cactus
from seedscape.growth.plants.flowers import grow_flower
from seedscape.growth.plants.plant import Plant
from seedscape.growth.plants.rocks import grow_rock
from seedscape.growth.plants.trees import grow_tree
from seedscape.recipes.bed import Design
from seedscape.recipes.fields import Season
from seedscape.recipes.flower import Flower
from seedscape.recipes.rock import Rock
from seedscape.recipes.tree import CACTI, Tree

KEPT_SIBLINGS = 256  # as many as one site may have, so that an edit to it grows none again
REMAINS = {"dead": deadwood.dead, "stump": deadwood.stump, "log": deadwood.log}


def grow_plant(design: Design) -> Plant:
    match design:
        case Tree():
            plant = grow_cactus(design) if design.form in CACTI else grow_tree(design)
            return plant if design.state == "alive" else REMAINS[design.state](plant, design)
        case Rock():
            return grow_rock(design)
        case Flower():
            return grow_flower(design)


def grow_siblings(
    designs: Mapping[str, Design], season: Season, wanted: Iterable[tuple[str, Seed]]
) -> tuple[tuple[Plant, ...], Integers]:
    """One asset for each different design name and seed, and the index of each one wanted."""
    numbers: dict[tuple[str, Seed], int] = {}
    asset = np.array([numbers.setdefault(key, len(numbers)) for key in wanted], np.intp)
    plants = []
    for (name, seed), number in numbers.items():
        design = structs.replace(designs[name], seed=seed, season=season)
        plants.append(_sibling(name, design, number))
    return tuple(plants), asset


@lru_cache(maxsize=KEPT_SIBLINGS)
def _sibling(name: str, design: Design, number: int) -> Plant:
    record = {"design": name, "seed": design.seed}
    return replace(_kept_plant(design), name=name, number=number, record=record)


# An edit may number a site's siblings anew.
_kept_plant = lru_cache(maxsize=KEPT_SIBLINGS)(grow_plant)
