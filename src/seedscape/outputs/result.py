"""What every result does: pick a format by extension, and write all its files or none."""

import os
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar

from seedscape.basics.errors import SeedscapeError
from seedscape.basics.files import Destination, FileName
from seedscape.basics.naming import filled_path
from seedscape.basics.notices import listed, notify
from seedscape.basics.streams import names_and_streams
from seedscape.basics.writing import write_files
from seedscape.options import LANDS, changed
from seedscape.outputs.exporters import Exporter, Files, carriers, exporter_for
from seedscape.outputs.guards import refuse_input, refuse_unrelated


class UsualName(str):
    """An output's name that the user did not give. It is guarded as a side file is."""


class Result:
    VERB: ClassVar[str]
    # Of the files that `encode` names inside one another.
    STEM: ClassVar[str] = "result"
    options: Any = None

    def encode(self, suffix: str) -> bytes:
        """The bytes of a file with this extension, such as ".png"."""
        path = Path(f"{self.STEM}.{str(suffix).removeprefix('.')}")
        return self._without_folder(path)[path]

    def files(self, path: Path) -> Files:
        """All that saving to `path` writes."""
        return self._exporter(path).files(self, path)

    def recipes(self) -> Sequence[Any]:
        """What this was grown from."""
        raise NotImplementedError

    def inputs(self) -> list[Path]:
        """The user's files that this was made from."""
        lands = [recipe.land for recipe in self.recipes() if recipe.kind in LANDS]
        if not lands:
            return []
        from seedscape.formats.heightmaps import heightmap_files

        paths = [Path(land.heightmap) for land in lands if land.heightmap]
        return [file for path in paths for file in heightmap_files(path)]

    def save(self, *paths: Destination, force: bool = False, format: str | None = None) -> None:
        """Writes each file in the format that its extension names.

        Only `force` overwrites a recipe, a file that this was made from, or anything of yours that
        is in a side file's way. An open file with no extension needs a `format`, such as ".png".
        """
        names, streams = names_and_streams(paths, format)
        streamed = [(stream, self._without_side_files(path)) for stream, path in streams]
        write_files(self.planned(names, force) if names else [])
        for stream, content in streamed:
            stream.write(content)

    def planned(self, patterns: Sequence[FileName], force: bool) -> list[tuple[Path, bytes]]:
        """All that `save` writes, once it is known to harm nothing."""
        seeds = [recipe.seed for recipe in self.recipes()]
        seasons = [getattr(recipe, "season", None) for recipe in self.recipes()]
        targets = [filled_path(pattern, seeds, seasons) for pattern in patterns]
        for target in targets:
            self._exporter(target)
        # Two outputs may share a side file, as a.json and a.png do.
        files = {
            (os.path.realpath(path), content): path
            for target in targets
            for path, content in self.files(target).items()
        }
        named = {
            os.path.realpath(target)
            for target, pattern in zip(targets, patterns, strict=True)
            if not (isinstance(pattern, UsualName) or self._exporter(target).is_scene)
        }
        for (real_path, content), path in () if force else files.items():
            refuse_input(path, self.inputs())
            if real_path not in named:
                refuse_unrelated(path, content)
        for message in self.unused_options({target.suffix.lower() for target in targets}):
            notify(message)
        return [(path, content) for (_, content), path in files.items()]

    def unused_options(self, suffixes: Collection[str]) -> Iterator[str]:
        """A message for each option that none of these formats can hold."""
        for name in changed(self.options) if self.options else ():
            if self._is_lost(name, suffixes):
                yield f"{name} is left out: it is only for {', '.join(carriers(self.VERB, name))}."

    def _is_lost(self, option: str, suffixes: Collection[str]) -> bool:
        able = carriers(self.VERB, option)
        return bool(able) and not set(able) & set(suffixes)

    def _exporter(self, path: Path) -> Exporter:
        return exporter_for(self.VERB, path, self.recipes()[0].kind)

    def _without_folder(self, path: Path) -> Files:
        if self._exporter(path).is_scene:
            raise SeedscapeError(f"A {path.suffix} needs other files beside it. Save it by name.")
        return self.files(path)

    def _without_side_files(self, path: Path) -> bytes:
        files = self._without_folder(path)
        if sides := [each.name for each in files if each != path]:
            notify(f"An open file has nothing beside it, so this leaves out {listed(sides)}.")
        for message in self.unused_options({path.suffix.lower()}):
            notify(message)
        return files[path]

    def _summary(self) -> str:
        """A few words for the repr."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._summary()}>"
