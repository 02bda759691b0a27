"""Recipes as files and share codes. Both hold every field, so no later preset can change them."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import inspect

from seedscape.basics.errors import SeedscapeError
from seedscape.basics.files import MEGABYTE, Destination
from seedscape.basics.naming import filled_path
from seedscape.basics.streams import names_and_streams
from seedscape.basics.writing import write_files
from seedscape.recipes import codes
from seedscape.recipes.checking import Table
from seedscape.recipes.fields import FORMAT, Recipe, Record
from seedscape.recipes.idle import Needs, needed, needs_under, needs_within
from seedscape.recipes.loading import load, to_table
from seedscape.recipes.origins import RECIPE_SUFFIXES
from seedscape.recipes.parsing import FILE_MEGABYTES
from seedscape.recipes.schema import Field, allowed, fields_of
from seedscape.recipes.site import Site
from seedscape.recipes.world import World

COMMENT_COLUMN = 28


def share_code(recipe: Recipe) -> str:
    if isinstance(recipe, Site | World) and recipe.land.heightmap:
        raise SeedscapeError(
            "This recipe uses a heightmap, and a share code never names a file: it would read"
            " from the disk of whoever opens it. Send the recipe file and the heightmap instead."
        )
    return codes.pack(to_table(recipe))


def save_recipe(
    recipe: Recipe, destinations: Sequence[Destination], force: bool, format: str | None
) -> None:
    recipe = load(recipe)
    patterns, streams = names_and_streams(destinations, format)
    streamed = [(stream, _file_content(recipe, path)) for stream, path in streams]
    contents = {}
    for pattern in patterns:
        path = filled_path(pattern, [recipe.seed], [getattr(recipe, "season", None)])
        contents[path] = _file_content(recipe, path)
        if os.path.lexists(path) and not force:
            raise SeedscapeError(f"{path} exists already. Use --force to overwrite it.")
    write_files(contents)
    for stream, content in streamed:
        stream.write(content)


def _file_content(recipe: Recipe, path: Path) -> bytes:
    suffix = path.suffix.lower()
    if suffix not in RECIPE_SUFFIXES:
        raise SeedscapeError(
            f"{path}: a recipe is saved as .toml or .json. Give that to model, paint or chart."
        )
    content = recipe_text(recipe, suffix, path.absolute().parent).encode()
    if len(content) > FILE_MEGABYTES * MEGABYTE:
        raise SeedscapeError(f"{path}: it would pass the limit of {FILE_MEGABYTES} MB.")
    return content


def recipe_text(recipe: Recipe, suffix: str, folder: Path) -> str:
    """The text of a recipe file that lies in `folder`."""
    table = {"format": FORMAT, **to_table(recipe)}
    if isinstance(recipe, Site | World) and recipe.land.heightmap:
        heightmap = Path(recipe.land.heightmap)
        if heightmap.anchor == folder.anchor:  # No relative path leads to another drive.
            heightmap = Path(os.path.relpath(heightmap, folder))
        table["land"]["heightmap"] = heightmap.as_posix()
    if suffix == ".json":
        return json.dumps(table, indent=2, ensure_ascii=False) + "\n"
    return "\n".join([f"format = {FORMAT}", *_toml_lines(recipe, table, "", True, [])]) + "\n"


def _toml_lines(
    record: Record, table: Table, path: str, commented: bool, needs: Needs
) -> Iterator[str]:
    """A record's plain values, then its tables, as TOML needs."""
    if isinstance(record, Recipe):
        yield f'kind = "{record.kind}"'
    tables: list[tuple[str, str, Record, Table, bool, Needs]] = []
    needs = needs + needs_within(record)
    for name, field in fields_of(type(record)).items():
        value, inner = getattr(record, name), path + name
        own_needs = needs_under(needs, name)
        if isinstance(value, Record):
            tables.append(("[{}]", inner, value, table[name], commented, own_needs))
        elif isinstance(value, dict) and value:
            for key, entry in value.items():
                tables.append(
                    ("[{}]", f"{inner}.{_literal(key)}", entry, table[name][key], False, [])
                )
        elif isinstance(value, tuple) and value and isinstance(value[0], Record):
            for at, entry in enumerate(value):
                is_first, entry_needs = commented and at == 0, needs_under(own_needs, str(at))
                tables.append(("[[{}]]", inner, entry, table[name][at], is_first, entry_needs))
        elif not isinstance(value, dict):
            line = f"{name} = {_literal(table[name])}"
            comment = _comment(field) + "".join(f" Needs {each}." for each in needed(own_needs)[:1])
            yield f"{line:{COMMENT_COLUMN}} # {comment}" if commented else line
    for brackets, inner, entry, entry_table, with_comments, inner_needs in tables:
        yield "\n" + brackets.format(inner)
        yield from _toml_lines(entry, entry_table, inner + ".", with_comments, inner_needs)


def _literal(value: object) -> str:
    # Numbers, lists and one-line text are written alike in JSON and TOML.
    return json.dumps(value, ensure_ascii=False)


def _comment(field: Field) -> str:
    if isinstance(field.type, inspect.FloatType | inspect.IntType):
        span = f"{field.type.ge:.10g} to {field.type.le:.10g} {field.unit}".strip()
        return f"{field.help} ({span})"
    if isinstance(field.type, inspect.LiteralType):
        return f"{field.help} ({allowed(field.type)})"
    return field.help
