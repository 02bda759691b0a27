"""The only files that the studio may read: those named at launch or chosen in the page."""

import os
from pathlib import Path, PureWindowsPath
from typing import Any

from msgspec.structs import replace

from seedscape.basics.errors import SeedscapeError, quote
from seedscape.basics.writing import write_files
from seedscape.recipes.checking import Table
from seedscape.recipes.loading import from_table, to_table


class Shelf:
    """The page knows a file by its bare name, and never by a path."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._paths = folder, dict[str, Path]()

    def keep(self, name: str, content: bytes) -> None:
        if (
            PureWindowsPath(name).name != name
            or not name.strip(".")
            or not name.isprintable()
            or ":" in name
        ):
            raise SeedscapeError(f"{quote(name)} is no file name.")
        write_files({self._folder / name: content})
        self._paths[name] = self._folder / name

    def allow(self, recipe: Any) -> None:
        """The heightmap of the recipe that was named at launch."""
        if path := heightmap_of(recipe):
            self._paths[path.name] = path

    def path(self, name: str) -> Path:
        if name not in self._paths:
            raise SeedscapeError(
                f"The studio has not been given {quote(name)}. Drop it on the page."
            )
        return self._paths[name]

    def recipe(self, table: Table) -> Any:
        recipe = from_table(table, self._folder)
        if path := heightmap_of(recipe):
            return replace(recipe, land=replace(recipe.land, heightmap=str(self.path(path.name))))
        return recipe

    def table(self, recipe: Any) -> Table:
        table = to_table(recipe)
        if path := heightmap_of(recipe):
            table["land"]["heightmap"] = path.name
        return table

    def without_folders(self, message: str) -> str:
        return message.replace(f"{self._folder}{os.sep}", "")


def heightmap_of(recipe: Any) -> Path | None:
    name = recipe.land.heightmap if hasattr(recipe, "land") else ""
    return Path(name) if name else None
