"""A grown site that can save itself."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.growth.sites.cover import ground_cover
from seedscape.growth.sites.life import PROP_NAMES, is_animal
from seedscape.growth.sites.sites import GrownSite
from seedscape.outputs.data import Data
from seedscape.recipes.site import Site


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
        return {
            "water": self.wet.astype(np.float32),
            **ground_cover(self.grown, self.height.shape)._asdict(),
        }

    def records(self) -> dict[str, Any]:
        planting, props = self.planting, self.props
        plants = [
            {
                "design": planting.names[sibling],
                "seed": planting.siblings[sibling].recipe.seed,
                **place,
            }
            for sibling, place in zip(
                planting.sibling.tolist(),
                _places(planting.at, planting.turn, planting.scale),
                strict=True,
            )
        ]
        animals, stones = [], []
        for kind, alive, place in zip(
            props.kind, is_animal(props), _places(props.at, props.turn, props.scale), strict=True
        ):
            if alive:
                animals.append({"species": PROP_NAMES[kind].partition("-")[0], **place})
            else:
                stones.append(place)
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
            "bridges": [
                {
                    "at": bridge.at,
                    "ends": bridge.ends[:, ::2],
                    "deck": bridge.crown,
                    "width": bridge.width,
                }
                for bridge in self.bridges
            ],
            "buildings": [
                {"form": each.form, "at": each.at, "level": level, "facing": each.facing}
                for each, level in self.buildings
            ],
            "plants": plants,
            "animals": animals,
            "stones": stones,
        }


def _places(at: Floats, turn: Floats, scale: Floats) -> list[dict[str, Any]]:
    rows = np.column_stack([at, turn, scale]).round(3).tolist()
    return [
        {"at": [x, y], "level": level, "turn": turn, "scale": scale}
        for x, level, y, turn, scale in rows
    ]
