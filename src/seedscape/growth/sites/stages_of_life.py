"""Which of a stand's plants are young or dead, and the designs that stand for those."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from msgspec import structs

from seedscape.basics.arrays import Floats, rotated_y
from seedscape.growth.assets.instances import InstanceTable
from seedscape.growth.plants.deadwood import LOG_AXIS
from seedscape.growth.sites.groups import Group
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.bed import Design
from seedscape.recipes.rock import Rock
from seedscape.recipes.tree import Tree

# What each changes in its design, and its part of the young or of the dead.
YOUNG = {"sapling": ({"age": 0.24}, 0.5), "young": ({"age": 0.58}, 0.5)}
DEAD = {
    "dead": ({"state": "dead"}, 0.25),
    "stump": ({"state": "stump"}, 0.3),
    "log": ({"state": "log"}, 0.45),
}
LOG_TURNS = np.arange(0.0, 360, 10)


def variants_of(group: Group) -> tuple[dict[str, Design], Floats]:
    """Designs by name, and the running total of the fractions that take each."""
    kinds: list[tuple[Mapping[str, tuple[Mapping[str, Any], float]], float]] = []
    if not isinstance(group.design, Rock):
        kinds.append((YOUNG, group.young))
    if isinstance(group.design, Tree):
        kinds.insert(0, (DEAD, group.dead))
    designs, fractions = {}, []
    for table, fraction in kinds:
        for name, (changes, part) in table.items() if fraction else ():
            designs[f"{group.name}.{name}"] = structs.replace(group.design, **changes)
            fractions.append(fraction * part)
    return designs, np.cumsum(fractions)


def with_logs_level(instances: InstanceTable, terrain: Terrain) -> InstanceTable:
    """Each wild log is turned to lie along its slope, where it needs least sinking."""
    is_log = instances.per_instance(lambda asset: asset.name.endswith(".log"))
    at, turn = instances.at[is_log], instances.turn.copy()
    south, east = (terrain.at(grid, at[:, ::2]) for grid in terrain.gradients)
    turns = turn[is_log, None] + LOG_TURNS
    axes = rotated_y(LOG_AXIS, turns)
    rises = np.abs(axes[..., 0] * east[:, None] + axes[..., 2] * south[:, None])
    turn[is_log] = turns[np.arange(len(at)), rises.argmin(1)] % 360
    return replace(instances, turn=turn)
