"""Grown sites and worlds that can save themselves as data."""

import io
import json
from pathlib import Path
from typing import Any

import numpy as np

from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.worlds.worlds import GrownWorld
from seedscape.outputs.result import Result

# Millimetres.
DECIMALS = 3


class Data(Result):
    VERB = "grow"

    def arrays(self) -> dict[str, Any]:
        raise NotImplementedError

    def records(self) -> dict[str, Any]:
        raise NotImplementedError

    def encode(self, suffix: str) -> bytes:
        if suffix == ".json":
            return json.dumps(self.records(), ensure_ascii=False, allow_nan=False).encode()
        file = io.BytesIO()
        np.savez_compressed(file, **self.arrays())
        return file.getvalue()


class SiteData(GrownSite, Data):
    def inputs(self) -> list[Path]:
        return [Path(self.recipe.land.heightmap)] if self.recipe.land.heightmap else []

    def arrays(self) -> dict[str, Any]:
        return {"height": self.height, "water": self.water, "cell": self.cell}

    def records(self) -> dict[str, Any]:
        planting = self.planting
        places = planting.at[:, ::2].round(DECIMALS).tolist()
        rivers = [
            {
                name: getattr(river, name).round(DECIMALS + 3 * (name == "bed")).tolist()
                for name in ("points", "bed", "surface", "width")
            }
            for river in self.rivers
        ]
        plants = [
            {
                "design": planting.names[sibling],
                "at": at,
                "seed": planting.siblings[sibling].recipe.seed,
            }
            for sibling, at in zip(planting.sibling.tolist(), places, strict=True)
        ]
        return {"cell": self.cell, "rivers": rivers, "plants": plants}


class WorldData(GrownWorld, Data):
    def arrays(self) -> dict[str, Any]:
        grids = {name: getattr(self, name) for name in ("height", "water", "cell", "sea", "tracks")}
        return grids | {"wrap": self.recipe.wrap}

    def records(self) -> dict[str, Any]:
        return {
            "cell": self.cell,
            "factions": [faction._asdict() for faction in self.factions],
            "ports": [port._asdict() for port in self.ports],
        }
