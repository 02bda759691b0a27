"""From any source, with its overrides, to a checked recipe."""

import os
from collections.abc import Mapping
from functools import lru_cache, reduce
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from seedscape.basics.errors import SeedscapeError, blaming, fold, quote
from seedscape.basics.files import FileName
from seedscape.recipes import codes
from seedscape.recipes.bed import MOST_DESIGNS, Design
from seedscape.recipes.catalogue import is_preset
from seedscape.recipes.checking import Checker, Table, field_name, plain
from seedscape.recipes.fields import Recipe
from seedscape.recipes.idle import report_idle
from seedscape.recipes.origins import Provenance
from seedscape.recipes.overrides import Settings, overlay, parse_settings, with_value
from seedscape.recipes.resolving import (
    biome_of,
    build,
    from_code,
    from_file,
    from_preset,
    from_written,
)
from seedscape.recipes.schema import AnyRecipe, fields_of
from seedscape.recipes.site import Site

Source = FileName | Recipe | Mapping[str, Any]


def load(source: Source, settings: Settings = (), **fields: object) -> AnyRecipe:
    """`fields` override top-level values, such as the seed, unless they are None."""
    recipe = _from_source(source)
    with blaming("Option"):
        if changes := parse_settings(settings):
            recipe = _with_changes(recipe, changes)
        declared = fields_of(type(recipe))
        for name, value in fields.items():
            if value is None:
                continue
            if name not in declared:
                raise SeedscapeError(f"a {recipe.kind} has no {name}.")
            checked = Checker().value(declared[name].type, plain(value), name)
            recipe = replace(recipe, **{name: checked})
    return recipe


def source_name(source: object) -> str | None:
    """What to call a thing made from this source, if the source has a name."""
    if isinstance(source, str) and "." not in source:
        return fold(source) if is_preset(source) else None
    if not isinstance(source, str | os.PathLike):
        return None
    # A file's name need not be UTF-8, but what is written into a file must be.
    return Path(source).stem.encode(errors="replace").decode()


def from_table(table: Table, folder: Path | None = None) -> Any:
    """The checked recipe of plain data, which may name only files that lie in `folder`."""
    return build(table, Provenance(folder, is_confined=True))


def to_table(recipe: Recipe) -> Table:
    return plain(recipe)


def _from_source(source: Source) -> AnyRecipe:
    if isinstance(source, Recipe):  # Nothing has checked a record that was built in Python.
        return _checked_design(source) if _is_frozen_design(source) else _checked_record(source)
    if isinstance(source, Mapping):
        with blaming("Recipe"):
            return from_written(plain(source), Provenance(Path.cwd()))
    if not isinstance(source, str | os.PathLike):
        raise SeedscapeError(f"{quote(source)} is no preset name, file, share code or recipe.")
    if isinstance(source, str) and "." not in source:
        if codes.is_code(source):
            return from_code(source)
        if is_preset(source) or not os.path.exists(source):  # noqa: PTH110 (Path's can raise)
            return from_preset(source)
    return from_file(Path(source), Provenance(None))


def _with_changes(recipe: AnyRecipe, changes: dict[str, Any]) -> AnyRecipe:
    table, origin = to_table(recipe), Provenance(Path.cwd())
    # A biome goes on first, so that the other changes can alter what it brings.
    for path in [each for each in changes if field_name(each) == "biome"]:
        if isinstance(recipe, Site):
            table = overlay(table, biome_of(changes.pop(path), origin))
    for path, value in changes.items():
        table = with_value(table, path.split("."), value, path)
    recipe = build(table, origin)
    for path, value in changes.items():
        given = reduce(lambda inner, key: {key: inner}, reversed(path.split(".")), value)
        report_idle(recipe, given, defaults_too=True)
    return recipe


def _is_frozen_design(record: Recipe) -> bool:
    try:
        hash(record)
    except TypeError:  # It holds a dict or a list, which may change.
        return False
    return isinstance(record, Design)


def _checked_record(record: Recipe) -> AnyRecipe:
    with blaming("Recipe"):
        return build(to_table(record), Provenance(Path.cwd()))


# Checking takes a tenth as long as meshing, and a batch hands over one design again and again.
_checked_design = lru_cache(maxsize=MOST_DESIGNS)(_checked_record)
