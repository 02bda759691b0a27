"""Where a recipe came from, and so which other files it may name."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from seedscape.basics.errors import SeedscapeError, quote

RECIPE_SUFFIXES = (".toml", ".json")
MOST_FILES, DEEPEST_FILE = 128, 8


def names_a_file(name: str) -> bool:
    return name.strip().lower().endswith(RECIPE_SUFFIXES)


@dataclass(frozen=True)
class Provenance:
    folder: Path | None  # None for a share code or a preset, which may name no file
    is_confined: bool = False  # whether a file is looked for in the folder itself, by its last name
    chain: tuple[str, ...] = ()  # the files that led here
    loaded: dict[tuple[str, str], Any] = field(default_factory=dict)  # so that each is read once

    def locate(self, name: str) -> Path:
        if self.folder is None:
            raise SeedscapeError(
                f"{quote(name)} is no preset, and a share code may never name a file."
            )
        relative = Path(name.strip().replace("\\", "/"))
        return Path(
            os.path.normpath(self.folder / (relative.name if self.is_confined else relative))
        )

    def within(self, path: Path) -> Self:
        """The origin of the recipe in this file."""
        real_path = os.path.realpath(path)
        if real_path in self.chain:
            raise SeedscapeError(f"{path.name} leads back to itself.")
        if len(self.chain) >= DEEPEST_FILE or len(self.loaded) >= MOST_FILES:
            raise SeedscapeError(
                f"a recipe may draw on {MOST_FILES} files, at most {DEEPEST_FILE} deep."
            )
        return replace(self, folder=path.absolute().parent, chain=(*self.chain, real_path))


NO_FILES = Provenance(None)
