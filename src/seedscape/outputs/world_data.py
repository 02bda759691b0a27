"""A grown world that can save itself."""

from typing import Any

from seedscape.growth.worlds.worlds import GrownWorld
from seedscape.outputs.data import Data


class WorldData(GrownWorld, Data):
    def inputs(self) -> list[Any]:
        return []

    def arrays(self) -> dict[str, Any]:
        grids = {name: getattr(self, name) for name in ("height", "water", "cell", "sea", "tracks")}
        return grids | {"wrap": self.recipe.wrap}

    def masks(self) -> dict[str, Any]:
        return {"water": self.sea.astype(float)}

    def records(self) -> dict[str, Any]:
        return {
            "cell": self.cell,
            "factions": [faction._asdict() for faction in self.factions],
            "ports": [port._asdict() for port in self.ports],
        }
