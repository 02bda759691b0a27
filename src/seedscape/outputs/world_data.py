"""A grown world that can save itself."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.growth.worlds.conquest import with_owner
from seedscape.growth.worlds.lookups import Cell
from seedscape.growth.worlds.networks import Way
from seedscape.growth.worlds.records import (
    Faction,
    GrownWorld,
    Landmark,
    Located,
    Place,
    Port,
    Town,
    Voyage,
)
from seedscape.growth.worlds.sailing import Course
from seedscape.options import PaintOptions
from seedscape.outputs.data import Data, json_bytes
from seedscape.outputs.exporters import Files
from seedscape.recipes.goods import BIOMES
from seedscape.recipes.world import World

GRIDS = (
    "height",
    "water",
    "cell",
    "sea",
    "biome",
    "realm",
    "downstream",
    "temperature",
    "rain",
    "tracks",
)


class WorldData(Data[GrownWorld]):
    STEM = "world"

    recipe: World
    name: str
    sea: Flags
    biome: Integers  # each cell's index into `biomes`
    biomes: tuple[str, ...] = BIOMES
    realm: Integers  # each cell's index into `factions`, or -1
    downstream: Integers
    factions: tuple[Faction, ...]
    ports: tuple[Port, ...]
    towns: tuple[Town, ...]
    places: tuple[Place, ...]
    landmarks: tuple[Landmark, ...]
    routes: tuple[Way, ...]
    roads: tuple[Way, ...]
    goods: dict[str, float]
    port: Callable[[str | Port], Port]
    faction: Callable[[int | str | Faction], Faction]
    place: Callable[[str], Located]
    biome_at: Callable[[Cell], str]
    realm_at: Callable[[Cell], Faction | None]
    nearest_port: Callable[[Cell], Port]
    sail: Callable[[str | Located | Cell, str | Located | Cell], Course]
    voyage: Callable[[str | Port, str | Port], Voyage]

    def with_owner(self, port: str | Port, faction: int | str | Faction) -> "WorldData":
        """A new world, in which the port and its land belong to the faction."""
        return WorldData(with_owner(self.grown, port, faction), self.options)

    def _summary(self) -> str:
        rows, columns = self.height.shape
        return (
            f"{self.name}, seed {self.recipe.seed}, {columns} x {rows} cells,"
            f" {len(self.ports):,} ports"
        )

    def arrays(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in GRIDS} | {"wrap": self.recipe.wrap}

    def masks(self) -> dict[str, Floats]:
        biomes = {
            name: self.biome == index
            for index, name in enumerate(BIOMES)
            if name not in ("sea", "lake")
        }
        return {
            name: mask.astype(np.float32)
            for name, mask in ({"water": ~np.isnan(self.water)} | biomes).items()
        }

    def records(self) -> dict[str, Any]:
        lists = ("factions", "ports", "towns", "places", "landmarks", "routes", "roads", "lakes")
        rivers = [
            {"cells": river.cells, "flow": river.flow.round().astype(int)} for river in self.rivers
        ]
        about = {
            "name": self.name,
            "cell": self.cell,
            "wrap": self.recipe.wrap,
            "zone": self.zone,
            "biomes": BIOMES,
            "goods": self.goods,
        }
        return (
            about
            | {name: [each._asdict() for each in getattr(self, name)] for name in lists}
            | {"rivers": rivers}
        )


def geojson_files(world: WorldData, path: Path) -> Files:
    from seedscape.media.charts.geography import geojson

    return {path: json_bytes(geojson(world.grown))}


def tiled_files(world: WorldData, path: Path) -> Files:
    """The overworld, as paint makes it by default."""
    from seedscape.outputs import level
    from seedscape.outputs.overworld import Overworld

    return level.tiled_files(
        Overworld(world.grown, "world", PaintOptions(view="top-down"), []), path
    )
