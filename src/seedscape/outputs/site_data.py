"""A grown site that can save itself."""

from typing import Any

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.growth.sites.cover import ground_cover
from seedscape.growth.sites.life import PROP_NAMES, is_animal
from seedscape.growth.sites.sites import GrownSite
from seedscape.outputs.data import Data


class SiteData(GrownSite, Data):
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
            **ground_cover(self, self.height.shape)._asdict(),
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
