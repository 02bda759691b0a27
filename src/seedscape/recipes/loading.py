"""From a preset name, a file, a share code or a record to a checked recipe that stands alone."""

import json
import os
import re
import tomllib
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from seedscape.basics.errors import SeedscapeError, SeedscapeWarning, choose, fold, quote, suggest
from seedscape.basics.files import FileName, read_text
from seedscape.recipes import codes
from seedscape.recipes.bed import MOST_DESIGNS, Bed, Design
from seedscape.recipes.catalogue import is_preset, preset_names, preset_table
from seedscape.recipes.checking import Checker, Table, folded_keys
from seedscape.recipes.fields import FORMAT, Recipe
from seedscape.recipes.overrides import Settings, overlay, parse_settings, with_value
from seedscape.recipes.schema import KINDS, AnyRecipe, fields_of
from seedscape.recipes.site import Site

Source = FileName | Recipe

FILE_MEGABYTES = 8
MOST_CHANGES_SHOWN = 8
RECIPE_KEY = re.compile(r'"(kind|base)"\s*:', re.IGNORECASE)
# The lists whose entries name a design.
PLANTINGS = {Bed: ("mix",), Site: ("plants", "banks")}
# A design is frozen, so one that is grown again and again is checked only once. Holding the
# record here keeps its id from being reused.
_CHECKED: dict[int, tuple[Design, AnyRecipe]] = {}


def load(source: Source, settings: Settings = (), **fields: object) -> AnyRecipe:
    """`fields` override top-level values, such as the seed, unless they are None."""
    recipe = _from_source(source)
    with _blaming("Option"):
        if changes := parse_settings(settings):
            table = to_table(recipe)
            for path, value in changes.items():
                table = with_value(table, path.split("."), _plain(value), path)
            recipe = _build(table, Checker(), Path.cwd())
        declared = fields_of(type(recipe))
        for name, value in fields.items():
            if value is None:
                continue
            if name not in declared:
                raise SeedscapeError(f"a {recipe.kind} has no {name}.")
            checked = Checker().value(declared[name].type, _plain(value), name)
            recipe = replace(recipe, **{name: checked})
    return recipe


def source_name(source: object) -> str | None:
    """What to call a thing made from this source, if the source has a name."""
    if isinstance(source, str) and "." not in source:
        return fold(source) if is_preset(source) else None
    return Path(source).stem if isinstance(source, str | os.PathLike) else None


def to_table(recipe: Recipe) -> Table:
    return _plain(recipe)


def read_table(path: Path) -> Table:
    """A recipe file's data, unchecked."""
    suffix = path.suffix.lower()
    if suffix not in (".toml", ".json"):
        raise SeedscapeError(f"{path}: a recipe file's name must end in .toml or .json.")
    text = read_text(path, FILE_MEGABYTES, "recipe file")
    try:
        table = tomllib.loads(text) if suffix == ".toml" else json.loads(text)
    except (ValueError, RecursionError) as error:
        raise SeedscapeError(f"{path}: this is not valid {suffix[1:].upper()}: {error}") from None
    if not isinstance(table, dict):
        raise SeedscapeError(f"{path}: a recipe is a table of keys, and this is not.")
    return table


def _plain(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=_plain_other)


def _plain_other(value: Any) -> Any:
    """NumPy's numbers and arrays, and paths, as Python callers hand them over."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if not hasattr(value, "tolist"):
        raise SeedscapeError(f"{quote(value)} cannot stand in a recipe.")
    return value.tolist()


@contextmanager
def _blaming(origin: object) -> Iterator[None]:
    try:
        yield
    except SeedscapeError as error:
        raise SeedscapeError(f"{origin}: {error}") from None


def _from_source(source: Source) -> AnyRecipe:
    if isinstance(source, Recipe):  # Nothing has checked a record that was built in Python.
        return _CHECKED[id(source)][1] if id(source) in _CHECKED else _from_record(source)
    if not isinstance(source, str | os.PathLike):
        raise SeedscapeError(f"{quote(source)} is no preset name, file, share code or recipe.")
    if isinstance(source, str) and "." not in source:
        if codes.is_code(source):
            return _from_code(source)
        if is_preset(source) or not os.path.exists(source):  # noqa: PTH110 (Path's can raise)
            return _from_preset(fold(source))
    path = Path(source)
    table = read_table(path)
    with _blaming(path):
        return _build(table, Checker(), path.absolute().parent)


def _from_record(record: Recipe) -> AnyRecipe:
    with _blaming("Recipe"):
        recipe = _build(to_table(record), Checker(), Path.cwd())
    if isinstance(record, Design):
        if len(_CHECKED) >= MOST_DESIGNS:
            _CHECKED.clear()
        _CHECKED[id(record)] = record, recipe
    return recipe


@cache
def _from_preset(name: str) -> AnyRecipe:
    return _build(preset_table(name), Checker(), None)


def _from_code(code: str) -> AnyRecipe:
    checker = Checker(cleaning=True)
    with _blaming("Share code"):
        recipe = _build(codes.unpack(code), checker, None)
    if changes := checker.changes:
        more = len(changes) - MOST_CHANGES_SHOWN
        listed = "; ".join(changes[:MOST_CHANGES_SHOWN]) + (f"; {more:,} more" if more > 0 else "")
        warnings.warn(f"The share code was cleaned: {listed}.", SeedscapeWarning, stacklevel=4)
    return recipe


def _build(table: Table, checker: Checker, folder: Path | None) -> AnyRecipe:
    """`folder` is where named files are looked for. Without one, none may be named."""
    table = _with_base(table)
    designs = table.get("designs")
    if isinstance(designs, dict) and len(designs) <= MOST_DESIGNS:
        table["designs"] = {
            name: _with_base(design) if isinstance(design, dict) else design
            for name, design in designs.items()
        }
    if "kind" not in table:
        raise SeedscapeError(f"kind is missing. It must be one of {', '.join(KINDS)}.")
    recipe = checker.record(KINDS[choose("kind", table.pop("kind"), KINDS)], table)
    if isinstance(recipe, Site) and recipe.land.heightmap:
        if folder is None:
            raise SeedscapeError("it names a heightmap file, which a share code may never do.")
        heightmap = os.path.normpath(folder / recipe.land.heightmap.replace("\\", "/"))
        recipe = replace(recipe, land=replace(recipe.land, heightmap=heightmap))
    return _with_designs(recipe) if isinstance(recipe, Bed | Site) else recipe


def _with_base(table: Table) -> Table:
    table = folded_keys(table, "")
    version = table.pop("format", FORMAT)
    if version != FORMAT:
        raise SeedscapeError(f"format is {quote(version)}; this Seedscape reads format {FORMAT}.")
    if "base" not in table:
        return table
    with _blaming("base"):
        base = _from_preset(fold(str(table.pop("base"))))
    if fold(str(table.get("kind", base.kind))) != base.kind:
        raise SeedscapeError(f"kind is {quote(table['kind'])}, but its base is a {base.kind}.")
    return overlay(to_table(base), table)


def _with_designs(recipe: Bed | Site) -> AnyRecipe:
    """Copies in every preset and share code that the recipe names."""
    designs = dict(recipe.designs)
    keys = {fold(name): name for name in designs}

    @cache
    def key_for(name: str) -> str:
        if name in designs:
            return name
        key = f"shared-{zlib.crc32(name.encode()):08x}" if codes.is_code(name) else fold(name)
        if key not in keys:
            if len(designs) == MOST_DESIGNS:
                raise SeedscapeError(f"a recipe may use at most {MOST_DESIGNS} designs.")
            designs[key], keys[key] = _design(name, list(designs)), key
        return keys[key]

    plantings = {}
    for field in PLANTINGS[type(recipe)]:
        with _blaming(field):
            entries = getattr(recipe, field)
            plantings[field] = tuple(replace(each, design=key_for(each.design)) for each in entries)
    return replace(recipe, designs=designs, **plantings)


def _design(name: str, own_names: list[str]) -> Design:
    if not codes.is_code(name) and not is_preset(name):
        hint = suggest(fold(name), [*own_names, *preset_names()])
        raise SeedscapeError(f"design {quote(name)} is no preset, nor a name under designs.{hint}")
    # The kind is looked at first, so that codes cannot nest.
    with _blaming("Share code"):
        table = codes.unpack(name) if codes.is_code(name) else preset_table(name)
    if table.get("kind") not in ("tree", "flower"):
        raise SeedscapeError(f"design {quote(name)} must be a tree or a flower.")
    design = _from_source(name)
    assert isinstance(design, Design)
    return design


def holds_recipe(path: Path) -> bool:
    """Whether the file seems to be someone's recipe, even one with a fault in it."""
    if path.suffix.lower() != ".json":
        return False
    try:
        return RECIPE_KEY.search(read_text(path, FILE_MEGABYTES, "recipe file")) is not None
    except SeedscapeError:
        return False
