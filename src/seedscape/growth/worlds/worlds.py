"""Growing a world: land, then ports."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.growth.worlds.lands import coast_of, navigable_sea, world_heights
from seedscape.growth.worlds.names import Namer
from seedscape.growth.worlds.ports import drift, wave_sizes
from seedscape.recipes.world import World

# The most distinct come first.
FACTION_COLOURS = """
    #c8342c #27449c #e9a40f #1c7d4d #8a3fa8 #33302e #ec7fb0 #0f9fb0 #8a5526 #e8671b #7fb52a #7d1f3d
    #6f7fe0 #d22c8c #0d5560 #b9a36a #56611c #43216b #f2a38b #5fc9a0 #6d7480 #c9a0e8 #a8731a #2c7fd1
""".split()  # noqa: SIM905


class Faction(NamedTuple):
    name: str
    colour: str


class Port(NamedTuple):
    name: str
    faction: int  # an index into the world's factions
    cell: tuple[int, int]  # column, row
    wave: int


@dataclass(frozen=True)
class GrownWorld:
    recipe: World
    height: Floats  # metres above the sea
    cell: float
    sea: Flags
    factions: tuple[Faction, ...]
    ports: tuple[Port, ...]
    tracks: Integers  # the boats' visits to each cell

    @property
    def water(self) -> Floats:
        """The height of the water's surface, NaN where the ground is dry."""
        return np.where(self.sea, np.float32(0), np.float32(np.nan))


def grow_world(world: World) -> GrownWorld:
    wave_sizes(world)  # Refuses too many ports before any work.
    height = world_heights(world)
    sea = height <= 0
    ocean = navigable_sea(sea, world.wrap)
    foundings, tracks = drift(world, ocean, coast_of(ocean, sea, world.wrap))
    namer = Namer(world.seed)
    factions = tuple(
        Faction(namer.name(index, "faction", index), FACTION_COLOURS[index])
        for index in range(world.ports.factions)
    )
    ports = tuple(
        Port(namer.name(faction, "port", index), faction, (column, row), wave)
        for index, (column, row, faction, wave) in enumerate(foundings)
    )
    cell = world.land.size / world.land.cells
    return GrownWorld(world, height, cell, sea, factions, ports, tracks)
