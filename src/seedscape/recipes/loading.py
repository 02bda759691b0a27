"""From a preset name, a file, a share code or a record to a checked recipe that stands alone."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, reduce
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from seedscape.basics.errors import SeedscapeError, choose, fold, quote
from seedscape.basics.files import FileName
from seedscape.basics.notices import listed, notify
from seedscape.recipes import codes
from seedscape.recipes.bed import MOST_DESIGNS, Bed, Design
from seedscape.recipes.catalogue import biome_table, is_preset, preset_table
from seedscape.recipes.checking import Checker, Table, field_name, folded_keys, plain
from seedscape.recipes.designs import with_designs
from seedscape.recipes.fields import FORMAT, Recipe
from seedscape.recipes.idle import report_idle
from seedscape.recipes.overrides import Settings, overlay, parse_settings, with_value
from seedscape.recipes.parsing import read_table
from seedscape.recipes.schema import KINDS, AnyRecipe, fields_of
from seedscape.recipes.site import Site
from seedscape.recipes.world import World

Source = FileName | Recipe


def load(source: Source, settings: Settings = (), **fields: object) -> AnyRecipe:
    """`fields` override top-level values, such as the seed, unless they are None."""
    recipe = _from_source(source)
    with _blaming("Option"):
        if changes := parse_settings(settings):
            table = to_table(recipe)
            # A biome goes on first, so that the other changes can alter what it brings.
            for path in [each for each in changes if field_name(each) == "biome"]:
                if isinstance(recipe, Site):
                    table = overlay(table, biome_table(changes.pop(path)))
            for path, value in changes.items():
                table = with_value(table, path.split("."), value, path)
            recipe = _build(table, Checker(), Path.cwd())
            for path, value in changes.items():
                given = reduce(lambda inner, key: {key: inner}, reversed(path.split(".")), value)
                report_idle(recipe, given, defaults_too=True)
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
    """The checked recipe of plain data. Without a folder, it may name no file."""
    return _build(dict(table), Checker(), folder)


def to_table(recipe: Recipe) -> Table:
    return plain(recipe)


@contextmanager
def _blaming(origin: object) -> Iterator[None]:
    try:
        yield
    except SeedscapeError as error:
        raise SeedscapeError(f"{origin}: {error}") from None


def _from_source(source: Source) -> AnyRecipe:
    if isinstance(source, Recipe):  # Nothing has checked a record that was built in Python.
        return _from_record(source)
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
        recipe = from_table(table, path.absolute().parent)
    # A saved recipe spells out every field, asked for or not, and its comments mark the idle ones.
    if "format" not in folded_keys(table, ""):
        report_idle(recipe, table)
    return recipe


def _from_record(record: Recipe) -> AnyRecipe:
    try:
        hash(record)
    except TypeError:  # It holds a dict or a list, which may have changed.
        return _checked_record(record)
    return _checked_design(record) if isinstance(record, Design) else _checked_record(record)


@lru_cache(maxsize=MOST_DESIGNS)
def _checked_design(design: Design) -> AnyRecipe:
    """Checking takes a tenth as long as meshing, and a batch repeats one design."""
    return _checked_record(design)


def _checked_record(record: Recipe) -> AnyRecipe:
    with _blaming("Recipe"):
        return _build(to_table(record), Checker(), Path.cwd())


def _from_preset(name: str) -> AnyRecipe:
    return _with_own_designs(_cached_preset(name))


@cache
def _cached_preset(name: str) -> AnyRecipe:
    return _build(preset_table(name), Checker(), None)


def _with_own_designs(recipe: Any) -> Any:
    """All else in a recipe is frozen, but a caller could change its dict of designs."""
    if not isinstance(recipe, Bed | Site):
        return recipe
    designs = {name: _with_own_designs(each) for name, each in recipe.designs.items()}
    return replace(recipe, designs=designs)


def _from_code(code: str) -> AnyRecipe:
    checker = Checker(cleaning=True)
    with _blaming("Share code"):
        recipe = _build(codes.unpack(code), checker, None)
    if checker.changes:
        notify(f"The share code was cleaned: {listed(checker.changes, '; ')}.")
    return recipe


def _build(table: Table, checker: Checker, folder: Path | None) -> AnyRecipe:
    """`folder` is where named files are looked for. Without one, none may be named."""
    table = _with_base(table)
    if "kind" not in table:
        if {"cell", "rivers", "lakes"} <= table.keys():
            raise SeedscapeError("this is data that grow wrote. Give the recipe that it came from.")
        raise SeedscapeError(f"kind is missing. It must be one of {', '.join(KINDS)}.")
    recipe = checker.record(KINDS[choose("kind", table.pop("kind"), KINDS)], table)
    if isinstance(recipe, Site | World) and recipe.land.heightmap:
        if folder is None:
            raise SeedscapeError("it names a heightmap file, which a share code may never do.")
        heightmap = os.path.normpath(folder / recipe.land.heightmap.replace("\\", "/"))
        recipe = replace(recipe, land=replace(recipe.land, heightmap=heightmap))
    return with_designs(recipe, _from_source) if isinstance(recipe, Bed | Site) else recipe


def _with_base(table: Table, depth: int = 0) -> Table:
    """The table laid over its biome and its base; and so for each of its designs."""
    table = folded_keys(table, "")
    designs = table.get("designs")
    if isinstance(designs, dict) and len(designs) <= MOST_DESIGNS and depth < 2:
        table["designs"] = {
            name: _with_base(each, depth + 1) if isinstance(each, dict) else each
            for name, each in designs.items()
        }
    version = table.pop("format", FORMAT)
    if str(version) not in (str(FORMAT), f"{FORMAT}.0"):
        raise SeedscapeError(f"format is {quote(version)}; this Seedscape reads format {FORMAT}.")
    base: Table = {}
    if "base" in table:
        with _blaming("base"):
            base = to_table(_from_preset(fold(str(table.pop("base")))))
    kind = fold(str(table.get("kind", base.get("kind"))))
    if base and kind != base["kind"]:
        raise SeedscapeError(f"kind is {quote(table['kind'])}, but its base is a {base['kind']}.")
    if kind == "site" and "biome" in table:
        base = overlay(base, biome_table(table.pop("biome")))
    table = overlay(base, table)
    if isinstance(table.get("designs"), dict):
        table["designs"] = {
            name: _over_preset(name, each) for name, each in table["designs"].items()
        }
    return table


def _over_preset(name: str, design: Any) -> Any:
    """A design that has a preset's name, and no kind or base, alters that preset."""
    if isinstance(design, dict) and "kind" not in design and is_preset(str(name)):
        return overlay(to_table(_from_preset(fold(name))), design)
    return design
