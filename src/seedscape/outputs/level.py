"""A top-down level as a result, and its files for Tiled."""

import copy
import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from seedscape.basics.arrays import Bytes
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.files import FileName
from seedscape.basics.naming import require_placeholder
from seedscape.basics.notices import notices, notify
from seedscape.formats import tiled
from seedscape.formats.images import to_gif, to_indexed_png
from seedscape.formats.level_sheets import LevelSheet, level_sheet, sheet_picture
from seedscape.formats.levels import Level, level_picture, share_a_map
from seedscape.formats.sheets import Layout, Strip, lay_out
from seedscape.formats.signatures import signed_map, signed_png
from seedscape.formats.tiled_levels import tiled_level
from seedscape.media.pixels.sprites import Picture
from seedscape.options import PaintOptions
from seedscape.outputs.data import json_bytes
from seedscape.outputs.exporters import MAP_FORMATS, Files, is_shared_map
from seedscape.outputs.sprite import Sprite

MOST_PIXELS = 100_000_000  # in all the frames of its picture

Places = Mapping[str, Sequence[tiled.Marker]]


class TileMap(Sprite):
    """A sprite of the whole map. `level` holds its tiles, layers, objects and markers."""

    STEM = "level"

    def __init__(
        self,
        recipe: Any,
        name: str,
        level: Level,
        options: PaintOptions,
        palettes: list[Path],
        places: Places | None = None,
        properties: tiled.Properties | None = None,
    ) -> None:
        """`places` are further layers of points for a Tiled map, and `properties` are its own."""
        self.level, self.places, self.properties = level, places or {}, properties or {}
        self.recipe, self.options, self.plant_name = recipe, options, name
        self.season = getattr(recipe, "season", "summer")
        self.name = f"{name}-{recipe.seed}-{self.season}"
        self._recipes, self._palettes = [recipe], palettes
        self._other_seasons: Sequence[TileMap] = ()

    # The whole picture is drawn only for the formats that hold it. A map may be far larger.
    @cached_property
    def picture(self) -> Picture:  # type: ignore[override]
        frames = self._frames(self.options.frames)
        return Picture(frames, self.level.colours, self.pivot, {}, None)

    @cached_property
    def layout(self) -> Layout:  # type: ignore[override]
        return lay_out([Strip(self.name, self.options.frames, *self._size, self.pivot)])

    @property
    def _pictures(self) -> Sequence[Picture]:  # type: ignore[override]
        return [self.picture]

    @property
    def pivot(self) -> tuple[int, int]:
        """The start, in pixels from the top left corner."""
        start = self.level.markers[0]
        return start.x, start.y

    @property
    def seasons(self) -> dict[str, "TileMap"]:
        """This level in each of the seasons that its map is saved with."""
        return {each.season: each for each in (self, *self._other_seasons)}

    @cached_property
    def sheet(self) -> LevelSheet:
        return level_sheet([each.level for each in self.seasons.values()])

    def sheet_pngs(self) -> dict[str, tuple[str, bytes]]:
        """By season, a name for the picture of all its tiles and things, and that picture."""
        return {
            season: (
                f"tiles-{season}.png" if self._other_seasons else "tiles.png",
                sheet_png(self.sheet, each.level),
            )
            for season, each in self.seasons.items()
        }

    def files(self, path: Path) -> Files:
        if path.suffix.lower() != ".gif":
            return super().files(path)
        tileset = self.level.tileset
        frames = self._frames(math.lcm(*tileset.animations.values()))
        return {path: to_gif(frames, self.level.colours, tileset.frame_milliseconds)}

    def planned(self, patterns: Sequence[FileName], force: bool) -> list[tuple[Path, bytes]]:
        """Seasons share a map. A picture is written for each, so its name needs `{season}`."""
        if not self._other_seasons:
            return super().planned(patterns, force)
        shared = [each for each in patterns if is_shared_map(each)]
        own = [each for each in patterns if each not in shared]
        require_placeholder(own, "season", len(self.seasons))
        with notices():  # An option is left out only if no file of either kind holds it.
            files = super().planned(shared, force)
            for each in (_with_seasons(self, ()), *self._other_seasons):
                files += each.planned(own, force)
        for message in self.unused_options({Path(each).suffix.lower() for each in patterns}):
            notify(message)
        return files

    def unused_options(self, suffixes: Collection[str]) -> Iterator[str]:
        yield from super().unused_options(suffixes)
        if self.options.frames > 1 and {*suffixes} <= {".gif", *MAP_FORMATS}:
            yield "frames is left out: a level's .gif, .tmj and .tscn hold its water's whole loop."
        if self.options.layers:
            yield "layers is left out: a level's layers are always in its .tmj and .tscn."

    def _is_lost(self, option: str, suffixes: Collection[str]) -> bool:
        return option != "layers" and super()._is_lost(option, suffixes)

    @property
    def _size(self) -> tuple[int, int]:
        (rows, columns), tile = self.level.shape, self.level.tileset.tile
        return columns * tile, rows * tile

    def _frames(self, count: int) -> Bytes:
        width, height = self._size
        if width * height * count > MOST_PIXELS:
            raise SeedscapeError(
                f"This level's picture would be {count} x {width:,} x {height:,} px, and its frames"
                f" may hold {MOST_PIXELS:,} pixels in all. Use a smaller tile, more metres or"
                " fewer frames, or save it as .tmj or .tscn."
            )
        return np.stack([level_picture(self.level, frame) for frame in range(count)])

    def _summary(self) -> str:
        rows, columns = self.level.shape
        return f"{self.name}, {columns} x {rows} tiles of {self.level.tileset.tile} px"


def in_seasons(tile_maps: Sequence[TileMap]) -> TileMap:
    """The first, with the art of the rest."""
    first, *others = {each.season: each for each in tile_maps}.values()
    for other in others:
        if not share_a_map(first.level, other.level):
            raise SeedscapeError(
                f"This level is laid out differently in {first.season} and {other.season}, so they"
                " cannot share a map. Put {season} in its name."
            )
    return _with_seasons(first, others)


def tiled_files(sprite: Sprite, path: Path) -> Files:
    """The map, and beside it the picture of its tiles and things in each season."""
    if not isinstance(sprite, TileMap):
        raise SeedscapeError(f"{path}: a .tmj is a top-down level. Set view to top-down.")
    pngs = {
        path.with_name(f"{path.stem}-{name}"): png for name, png in sprite.sheet_pngs().values()
    }
    image = next(iter(pngs)).name
    record = tiled_level(sprite.level, sprite.sheet, image, sprite.places, sprite.properties)
    return {path: signed_map(json_bytes(record))} | pngs


def sheet_png(sheet: LevelSheet, level: Level) -> bytes:
    return signed_png(to_indexed_png(sheet_picture(sheet, level), level.colours), "tileset")


def _with_seasons(tile_map: TileMap, others: Sequence[TileMap]) -> TileMap:
    joined = copy.copy(tile_map)
    vars(joined).pop("sheet", None)
    joined._other_seasons = others
    return joined
