"""What the page may export, and how several files reach it as one."""

import io
import zipfile
from pathlib import Path

from seedscape.options import KINDS_OF, LANDS, OPTIONS_OF, PLANTS, declared
from seedscape.outputs.exporters import EXPORTERS, carriers


def option_names(verb: str) -> list[str]:
    """A palette is a file, and comes apart from these."""
    names = [name for name in declared(OPTIONS_OF[verb]) if name != "palette"]
    return [*names, "name"] if verb in ("model", "paint") else names


def export_table() -> dict[str, dict[str, dict[str, list[str]]]]:
    """For each kind of recipe, verb and format: the options that have an effect."""
    return {
        kind: {verb: _formats(kind, verb) for verb, kinds in KINDS_OF.items() if kind in kinds}
        for kind in (*PLANTS, *LANDS)
    }


def _formats(kind: str, verb: str) -> dict[str, list[str]]:
    options = declared(OPTIONS_OF[verb])
    kinds = {name: each.option.kinds for name, each in options.items()}
    names = [name for name in option_names(verb) if kind in (kinds.get(name) or [kind])]
    return {
        suffix: [name for name in names if suffix in (carriers(verb, name) or [suffix])]
        for suffix, exporter in EXPORTERS[verb].items()
        if kind in (exporter.kinds or [kind])
    }


def as_one_file(files: dict[Path, bytes], path: Path) -> tuple[str, bytes]:
    """Its name and content. Several files come as a ZIP."""
    if len(files) == 1:
        return path.name, files[path]
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for each, content in files.items():
            archive.writestr(each.as_posix(), content)
    return f"{path.stem}.zip", packed.getvalue()
