"""The table of file formats: for each verb and extension, the function that gives the files.

A function is named as an entry point is, and is imported when it is first used. So a wrong
extension is refused before anything heavy loads. A verb's first format is its usual one.
"""

from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from seedscape.basics.errors import SeedscapeError, quote, suggest
from seedscape.basics.files import FileName

Files = dict[Path, bytes]


class Exporter(NamedTuple):
    # "module:function" in this package. It takes a result and a path, and gives the file at that
    # path with any side files, which may fill a folder.
    function: str
    # Of the options that only some of the verb's formats can hold, those that this one does.
    carries: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()  # of recipe that it is for; none means all
    # An engine's scene. It is nothing without its side files, and people build their work into it.
    is_scene: bool = False

    def files(self, result: object, path: Path) -> Files:
        return resolve_name(f"{__package__}.{self.function}")(result, path)


_HEIGHTS = Exporter("heights:height_files", ("engine", "masks"))

EXPORTERS = {
    "model": {
        ".glb": Exporter("model:glb_files", ("lods", "collider", "instancing", "compress")),
        ".tscn": Exporter(
            "godot.scene:scene_files",
            ("lods", "collider", "instancing", "playable", "hour"),
            is_scene=True,
        ),
        ".html": Exporter("model:viewer_files", ("view", "hour", "lods")),
        ".png": Exporter("model:still_files", ("view", "hour")),
    },
    "paint": {
        ".png": Exporter("sprite:picture_files", ("layers", "normal_map")),
        ".json": Exporter("sprite:atlas_files", ("layers", "normal_map")),
        ".gif": Exporter("sprite:gif_files"),
        ".tres": Exporter("godot_sprites:frames_files", ("layers", "normal_map"), is_scene=True),
        ".tscn": Exporter(
            "godot_sprites:scene_files", ("layers", "normal_map", "playable"), is_scene=True
        ),
        ".tmj": Exporter("level:tiled_files", kinds=("site", "world"), is_scene=True),
    },
    "sheet": {
        ".json": Exporter("sprite:atlas_files"),
        ".png": Exporter("sprite:picture_files"),
        ".tres": Exporter("godot_sprites:frames_files", is_scene=True),
    },
    "chart": {
        ".png": Exporter("chart:png_files"),
        ".svg": Exporter("chart:svg_files"),
        ".pdf": Exporter("chart:pdf_files"),
    },
    "grow": {
        ".json": Exporter("heights:record_files"),
        ".npz": Exporter("data:array_files"),
        ".geojson": Exporter("world_data:geojson_files", kinds=("world",)),
        ".tmj": Exporter("world_data:tiled_files", kinds=("world",)),
        ".r16": _HEIGHTS,
        ".raw": _HEIGHTS,
        ".png": _HEIGHTS,
    },
}
MAP_FORMATS = (".tmj", ".tscn")  # those that hold a level as tiles, and not as one picture


def exporter_for(verb: str, path: Path, kind: str | None = None) -> Exporter:
    """`kind` is the recipe's, where that is known."""
    suffix, known = path.suffix.lower(), EXPORTERS[verb]
    if suffix not in known:
        raise SeedscapeError(
            f"{path}: {verb} cannot write {quote(suffix)}; use {', '.join(known)}."
            + suggest(suffix, known)
        )
    kinds = known[suffix].kinds
    if kind and kinds and kind not in kinds:
        raise SeedscapeError(f"Only a {' or a '.join(kinds)} can be saved as {suffix}.")
    return known[suffix]


def is_shared_map(pattern: FileName) -> bool:
    """Whether a level's seasons would share the file of this name."""
    return Path(pattern).suffix.lower() in MAP_FORMATS and "{season}" not in str(pattern).lower()


def carriers(verb: str, option: str) -> list[str]:
    """The extensions that can hold an option. None are listed for one that all can."""
    return [suffix for suffix, each in EXPORTERS[verb].items() if option in each.carries]
