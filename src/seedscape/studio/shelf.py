"""The only files that the studio may read: copies of those named at launch or chosen in the page.

They are kept by content. Each request says which content goes by which name, so a new file never
changes what an earlier step grows.
"""

import hashlib
import json
import os
import re
import threading
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any

from msgspec.structs import replace

from seedscape.basics.errors import SeedscapeError, quote
from seedscape.basics.writing import write_files
from seedscape.recipes.checking import Table
from seedscape.recipes.loading import from_table, to_table
from seedscape.recipes.origins import Provenance
from seedscape.recipes.resolving import from_file

Files = dict[str, str]  # the SHA-256 of each, by its name
NO_FILES: Files = {}

# A browser rounds whole numbers past this. Only a seed can be one, and it may be given as text.
LARGEST_EXACT = 2**53 - 1
GROUP_NAME_LENGTH = 16  # hexadecimal digits


@dataclass(frozen=True)
class _RecordingProvenance(Provenance):
    """Notes the name of each file that a recipe asks for."""

    names: set[str] = field(default_factory=set)

    def locate(self, name: str) -> Path:
        path = super().locate(name)
        self.names.add(path.name)
        return path


class Shelf:
    """The page knows a file by its bare name, and never by a path."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._contents: dict[str, Path] = {}
        self._groups: set[Path] = set()
        self._lock = threading.Lock()

    def keep(self, content: bytes) -> str:
        """Stores a file's content, and gives its digest."""
        digest = hashlib.sha256(content).hexdigest()
        with self._lock:
            if digest not in self._contents:
                write_files({self._folder / digest: content})
                self._contents[digest] = self._folder / digest
        return digest

    def lacks(self, files: Files) -> Files:
        """Those of `files` that have not been stored."""
        return {name: digest for name, digest in files.items() if digest not in self._contents}

    def path(self, name: str, files: Files) -> Path:
        """Where one of `files` lies, with the others beside it under their own names.

        Readers look for side files by name, so each set of files is copied to a folder of its own.
        """
        if name not in files or self.lacks(files):
            raise SeedscapeError(
                f"The studio has not been given {quote(name)}. Drop it on the page."
            )
        listing = json.dumps(sorted(files.items())).encode()
        group = self._folder / hashlib.sha256(listing).hexdigest()[:GROUP_NAME_LENGTH]
        with self._lock:
            if group not in self._groups:
                write_files(
                    {
                        group / _checked_name(each): self._contents[digest].read_bytes()
                        for each, digest in files.items()
                    }
                )
                self._groups.add(group)
        return group / name

    def recipe(self, table: Table, files: Files | None = None) -> Any:
        """The checked recipe of a page's table, with its heightmap pointing into the shelf.

        Without `files` the heightmap need not be here: that recipe can be saved, but not grown.
        """
        recipe = from_table(table, self._folder)
        heightmap = heightmap_of(recipe)
        if heightmap is None:
            return recipe
        path = self._folder / heightmap.name if files is None else self.path(heightmap.name, files)
        return replace(recipe, land=replace(recipe.land, heightmap=str(path)))

    def recipe_in(self, name: str, files: Files) -> tuple[Any, set[str]]:
        """The recipe in one of `files`, and the names of the others that it draws on."""
        path = self.path(name, files)
        origin = _RecordingProvenance(path.parent, is_confined=True)
        return from_file(path, origin), origin.names & files.keys()

    def without_folders(self, message: str) -> str:
        """The message with each path into the shelf cut down to the name that the user knows."""
        shelf = re.escape(f"{self._folder}{os.sep}")
        group = f"[0-9a-f]{{{GROUP_NAME_LENGTH}}}{re.escape(os.sep)}"
        return re.sub(f"{shelf}({group})?", "", message)


def page_table(recipe: Any) -> Table:
    """The recipe as the page holds it: plain data, with only the name of its heightmap."""
    table = _exact(to_table(recipe))
    if path := heightmap_of(recipe):
        table["land"]["heightmap"] = path.name
    return table


def heightmap_of(recipe: Any) -> Path | None:
    name = recipe.land.heightmap if hasattr(recipe, "land") else ""
    return Path(name) if name else None


def _exact(value: Any) -> Any:
    """With each whole number that a browser would round turned to text."""
    if isinstance(value, dict):
        return {key: _exact(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_exact(each) for each in value]
    return str(value) if isinstance(value, int) and abs(value) > LARGEST_EXACT else value


def _checked_name(name: str) -> str:
    is_bare = PureWindowsPath(name).name == name and name.strip(".")
    if not is_bare or re.search(r"[\x00-\x1f]", name):
        raise SeedscapeError(f"{quote(name)} is no file name.")
    return name
