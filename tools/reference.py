"""The recipe reference, written from the field declarations."""

import json
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import inspect

from seedscape.recipes.catalogue import biome_names
from seedscape.recipes.fields import FORMAT
from seedscape.recipes.idle import Needs, needed, needs_under, needs_within
from seedscape.recipes.schema import KINDS, PREPARED_KEYS, allowed, bare, fields_of

PAGE = Path(__file__).parent.parent / "docs/recipe-reference.md"
HEADING = """# Recipe reference

Every field of every kind of recipe. `make gallery` writes this page from the fields' declarations.
In a path, `N` is an entry's number in a list, from 0.
"""


def _rows(record: type, path: str, defaults: object, needs: Needs) -> Iterator[str]:
    needs = needs + needs_within(record)
    for name, field in fields_of(record).items():
        default = getattr(defaults, name, field.default)
        own = needs_under(needs, name)
        if isinstance(field.type, inspect.StructType):
            yield from _rows(field.type.cls, f"{path}{name}.", default, own)
            continue
        item = bare(getattr(field.type, "item_type", field.type))
        is_nested = isinstance(item, inspect.StructType) or default is msgspec.NODEFAULT
        shown = "required" if field.required else "" if is_nested else f"`{json.dumps(default)}`"
        takes = allowed(field.type) + (f" ({field.unit})" if field.unit else "")
        meaning = field.help + (f" Needs {'; and '.join(needed(own))}." if needed(own) else "")
        yield f"| `{path}{name}` | {meaning} | {takes} | {shown} |"
        if isinstance(item, inspect.StructType):
            yield from _rows(item.cls, f"{path}{name}.N.", None, needs_under(own, "0"))


def _prepared_rows(record: type) -> Iterator[str]:
    takes = {
        "format": FORMAT,
        "base": "a preset's name, or a file",
        "biome": f"one of {', '.join(biome_names())}; or a file",
    }
    for key, help_line in PREPARED_KEYS[record].items():
        yield f"| `{key}` | {help_line} | {takes[key]} |  |"


def reference() -> str:
    sections = (
        f"\n## {kind}\n\n{record.__doc__}\n\n"
        "| Field | Meaning | Takes | Default |\n|---|---|---|---|\n"
        + "".join(row + "\n" for row in (*_prepared_rows(record), *_rows(record, "", None, [])))
        for kind, record in KINDS.items()
    )
    return HEADING + "".join(sections)


def write_reference() -> None:
    PAGE.write_text(reference(), encoding="utf-8")
