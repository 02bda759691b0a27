"""A grown world that can save itself."""

from pathlib import Path
from typing import Any

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.formats.images import to_png
from seedscape.formats.signatures import signed_png
from seedscape.formats.tiled import Marker, tiled_map
from seedscape.growth.worlds.records import GrownWorld
from seedscape.media.pixels.tiles import TILE, tile_layers, tileset
from seedscape.outputs.data import Data, json_bytes
from seedscape.recipes.goods import BIOMES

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


class WorldData(GrownWorld, Data):
    STEM = "world"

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
        lists = ("factions", "ports", "towns", "routes", "roads", "lakes")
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

    def tiled_files(self, path: Path) -> dict[Path, bytes]:
        """The map, and the picture of its tiles."""
        image = path.with_name(f"{path.stem}-tiles.png")
        tiles = tileset([each.colour for each in self.factions])
        layers, step = tile_layers(self)
        markers = {
            group: [
                Marker(
                    place.name,
                    place.cell[0] // step + 0.5,
                    place.cell[1] // step + 0.5,
                    {
                        "faction": self.factions[place.faction].name,
                        "population": place.population,
                        "goods": ", ".join(getattr(place, "goods", ())),
                    },
                )
                for place in places
            ]
            for group, places in (("ports", self.ports), ("towns", self.towns))
        }
        size = tiles.shape[1], len(tiles)
        return {
            path: json_bytes(tiled_map(layers, markers, image.name, size, TILE)),
            image: signed_png(to_png(tiles), "tileset"),
        }
