"""A world's overworld as a result."""

from pathlib import Path
from typing import Any

from seedscape.basics.arrays import Flags
from seedscape.formats.tiled import Marker
from seedscape.growth.worlds.lookups import Cell, cell_on
from seedscape.growth.worlds.records import GrownWorld, Place, Port, Town
from seedscape.media.pixels.overworld.overworld import paint_overworld
from seedscape.media.pixels.overworld.plan import plan_of
from seedscape.options import PaintOptions
from seedscape.outputs.level import TileMap


class Overworld(TileMap):
    """A tile map of a whole world. A tile is a square of `cells_per_tile` cells each way."""

    STEM = "overworld"

    cells_per_tile: int
    sea: Flags  # (rows, columns) of tiles

    def __init__(
        self, world: GrownWorld, name: str, options: PaintOptions, palettes: list[Path]
    ) -> None:
        plan = self._plan = plan_of(world)
        self.cells_per_tile, self.sea = plan.step, plan.sea
        groups = ("ports", "towns", "places") if world.places else ("ports", "towns")
        places = {group: [*map(self._marker, getattr(world, group))] for group in groups}
        level, about = paint_overworld(plan, options), {"cellsPerTile": plan.step}
        super().__init__(world.recipe, name, level, options, palettes, places, about)

    def tile_of(self, cell: Cell) -> tuple[int, int]:
        """The column and row of the tile that holds one of the world's cells."""
        world = self._plan.world
        column, row = cell_on(world.sea.shape, world.recipe.wrap, cell)
        return column // self.cells_per_tile, row // self.cells_per_tile

    def _marker(self, place: Port | Town | Place) -> Marker:
        about: dict[str, Any]
        if isinstance(place, Place):
            about = {"sign": place.sign, "secret": place.secret}
        else:
            about = {
                "faction": self._plan.world.factions[place.faction].name,
                "population": place.population,
                "goods": ", ".join(getattr(place, "goods", ())),
            }
        column, row = self.tile_of(place.cell)
        return Marker(place.name, column + 0.5, row + 0.5, about)
