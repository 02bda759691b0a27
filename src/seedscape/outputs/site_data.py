"""A grown site that can save itself."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.growth.assets.instances import InstanceTable
from seedscape.growth.sites.cover import ground_cover
from seedscape.growth.sites.paths import path_line
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.towns.records import GrownTown
from seedscape.outputs.data import Data
from seedscape.recipes.site import Site

# These lists are always there, even if empty.
USUAL_LAYERS = ("bridges", "buildings", "fences", "plants", "animals", "stones")


class PlantRecord(NamedTuple):
    design: str
    seed: int | str
    at: tuple[float, float]  # metres east and south
    level: float  # the height of its foot
    turn: float  # degrees
    scale: float


class SiteData(Data[GrownSite]):
    recipe: Site
    height_at: Callable[[float, float], float]
    water_at: Callable[[float, float], float | None]
    can_build: Callable[..., bool]

    @cached_property
    def plants(self) -> list[PlantRecord]:
        return [PlantRecord(**row | {"at": tuple(row["at"])}) for row in self.records()["plants"]]

    def _summary(self) -> str:
        rows, columns = self.height.shape
        return (
            f"seed {self.recipe.seed}, {columns} x {rows} cells of {self.cell:.3g} m,"
            f" {len(self.plants):,} plants"
        )

    def arrays(self) -> dict[str, Any]:
        return {
            "height": self.height,
            "water": self.water,
            "cell": self.cell,
            "flow": self.waters.flow[..., :2],
        }

    def masks(self) -> dict[str, Floats]:
        covers = ground_cover(self.grown, self.height.shape)._asdict()
        if self.grown.snow_height == np.inf:
            del covers["snow"]
        return {"water": self.wet.astype(np.float32), **covers}

    def records(self) -> dict[str, Any]:
        return {
            "cell": self.cell,
            "rivers": [
                {name: getattr(river, name) for name in ("points", "bed", "surface", "width")}
                for river in self.rivers
            ],
            "lakes": [
                {"at": lake.at, "radius": lake.radius, "level": lake.level} for lake in self.lakes
            ],
            "waterfalls": [fall._asdict() for fall in self.waterfalls],
            "paths": [
                {"points": path_line(path), "width": path.width} for path in self.grown.footpaths
            ],
            "towns": [_town_record(town) for town in self.towns],
            **_instance_records(self.instances),
        }


def _town_record(town: GrownTown) -> dict[str, Any]:
    """Its buildings, quays, walls and wares are in those layers' own lists."""
    return {
        "culture": town.recipe.culture,
        "market": town.market.corners()[0],
        "doors": np.vstack([town.houses.plots.fronts, town.landmark.plots.fronts]),
        "streets": [{"points": line, "width": width} for line, width in town.streets],
        "gates": town.wall.gates.mean(1),
        "fields": town.fields.corners(),
    }


def _instance_records(instances: InstanceTable) -> dict[str, list[dict[str, Any]]]:
    """A list for each layer. A structure's own record says where it is."""
    layers: dict[str, list[dict[str, Any]]] = {layer: [] for layer in USUAL_LAYERS}
    rows = np.column_stack([instances.at, instances.turn, instances.scale]).round(3).tolist()
    for index, (x, level, y, turn, scale) in zip(instances.asset.tolist(), rows, strict=True):
        asset = instances.assets[index]
        record = dict(asset.record)
        if not asset.is_structure:
            record |= {"at": [x, y], "level": level, "turn": turn, "scale": scale}
            if asset.layer == "buildings":
                record["facing"] = (90 - turn) % 360
        layers.setdefault(asset.layer, []).append(record)
    return layers
