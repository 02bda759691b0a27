"""The table of file formats: for each verb and extension, the function that gives the files.

Each imports what it needs when it is called, so a wrong extension is refused before anything heavy
loads. A verb's first format is its usual one.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from seedscape.basics.errors import SeedscapeError, quote, suggest

if TYPE_CHECKING:
    from seedscape.outputs.chart import Chart
    from seedscape.outputs.data import Data
    from seedscape.outputs.model import Model
    from seedscape.outputs.sprite import Sheet, Sprite
    from seedscape.outputs.world_data import WorldData

Files = dict[Path, bytes]
Export = TypeVar("Export", bound=Callable[[Any, Path], Files])


class Exporter(NamedTuple):
    files: Callable[[Any, Path], Files]  # the file at that path, and any side files
    carries: tuple[str, ...]  # those options that only some of the verb's formats can hold
    kinds: tuple[str, ...]  # of recipe that it is for; none means all that the verb takes


EXPORTERS: dict[str, dict[str, Exporter]] = {}


def exporter_for(verb: str, path: Path) -> Exporter:
    suffix, known = path.suffix.lower(), EXPORTERS[verb]
    if suffix not in known:
        raise SeedscapeError(
            f"{path}: {verb} cannot write {quote(suffix)}; use {', '.join(known)}."
            + suggest(suffix, known)
        )
    return known[suffix]


def carriers(verb: str, option: str) -> list[str]:
    """The extensions that can hold an option. None are listed for one that all can."""
    return [suffix for suffix, each in EXPORTERS[verb].items() if option in each.carries]


def exports(
    verb: str, *suffixes: str, carries: tuple[str, ...] = (), kinds: tuple[str, ...] = ()
) -> Callable[[Export], Export]:
    def register(files: Export) -> Export:
        exporter = Exporter(files, carries, kinds)
        EXPORTERS.setdefault(verb, {}).update(dict.fromkeys(suffixes, exporter))
        return files

    return register


@exports("model", ".glb", carries=("lods", "collider", "instancing"))
def _glb(model: Model, path: Path) -> Files:
    from seedscape.formats.gltf import to_glb

    return {path: to_glb(model.nodes, model.options.instancing)}


@exports("model", ".html", carries=("view",))
def _viewer(model: Model, path: Path) -> Files:
    from seedscape.outputs.viewer import viewer_page

    return {path: viewer_page(model.name, model.scene).encode()}


@exports("model", ".png", carries=("view",))
def _still(model: Model, path: Path) -> Files:
    return {path: model.still()}


def _sheet_pictures(sheet: Sheet, path: Path) -> Files:
    """The picture, with any layers and normal map beside it."""
    sides = {path.with_stem(f"{path.stem}-{name}"): png for name, png in sheet.side_pngs().items()}
    return {path: sheet.png} | sides


exports("paint", ".png", carries=("layers", "normal_map"))(_sheet_pictures)


@exports("paint", ".json", carries=("layers", "normal_map"))
@exports("sheet", ".json")
def _sheet_data(sheet: Sheet, path: Path) -> Files:
    data = json.dumps(sheet.data(path.stem), indent=1).encode()
    return {path: data} | _sheet_pictures(sheet, path.with_suffix(".png"))


exports("sheet", ".png")(_sheet_pictures)


@exports("paint", ".gif")
def _gif(sprite: Sprite, path: Path) -> Files:
    from seedscape.formats.images import to_gif
    from seedscape.formats.sheets import frame_milliseconds

    frames, colours = sprite.picture.frames, sprite.picture.colours
    return {path: to_gif(frames, colours, frame_milliseconds(len(frames)))}


@exports("chart", ".png")
def _chart_picture(chart: Chart, path: Path) -> Files:
    from seedscape.formats.signatures import signed_png

    return {path: signed_png(chart.png(), "map")}


@exports("chart", ".svg")
def _chart_drawing(chart: Chart, path: Path) -> Files:
    return {path: chart.svg.encode()}


@exports("grow", ".json")
def _records(land: Data, path: Path) -> Files:
    from seedscape.outputs.data import json_bytes

    return {path: json_bytes(land.records())}


@exports("grow", ".npz")
def _arrays(land: Data, path: Path) -> Files:
    import io

    import numpy as np

    np.savez_compressed(file := io.BytesIO(), **land.arrays())
    return {path: file.getvalue()}


@exports("grow", ".geojson", kinds=("world",))
def _features(world: WorldData, path: Path) -> Files:
    from seedscape.media.charts.geography import geojson
    from seedscape.outputs.data import json_bytes

    return {path: json_bytes(geojson(world))}


@exports("grow", ".tmj", kinds=("world",))
def _tile_map(world: WorldData, path: Path) -> Files:
    return world.tiled_files(path)


@exports("grow", ".r16", ".raw", ".png", carries=("engine", "masks"))
def _heights(land: Data, path: Path) -> Files:
    from seedscape.outputs.heights import height_files

    return height_files(land, path)


EXTENSIONS = {verb: tuple(formats) for verb, formats in EXPORTERS.items()}
