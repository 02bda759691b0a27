"""The extensions that each verb's result can be saved with, the usual one first.

They stand apart from the results, so that a wrong one is refused before anything heavy loads.
"""

from collections.abc import Iterable
from pathlib import Path

from seedscape.basics.errors import SeedscapeError, quote, suggest

EXTENSIONS = {
    "model": (".glb", ".html", ".png"),
    "paint": (".png", ".json", ".gif"),
    "sheet": (".json", ".png"),
    "chart": (".png", ".svg"),
    "grow": (".json", ".npz", ".geojson", ".tmj", ".r16", ".raw", ".png"),
}


def check_extensions(paths: Iterable[Path], verb: str) -> None:
    for path in paths:
        suffix = path.suffix.lower()
        if suffix not in EXTENSIONS[verb]:
            raise SeedscapeError(
                f"{path}: {verb} cannot write {quote(suffix)}; use {', '.join(EXTENSIONS[verb])}."
                + suggest(suffix, EXTENSIONS[verb])
            )
