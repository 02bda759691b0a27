"""A recipe file's text as plain data."""

import json
import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from seedscape.basics.errors import SeedscapeError, quote
from seedscape.basics.files import read_text
from seedscape.recipes.checking import Table
from seedscape.recipes.origins import RECIPE_SUFFIXES
from seedscape.recipes.typos import typing_hint

FILE_MEGABYTES = 8
RECIPE_KEY = re.compile(r'"(kind|base|stands)"\s*:', re.IGNORECASE)
# tomllib's time grows with the square of a key's depth, and Python cannot print a vast number.
DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")
LINE_NUMBER = re.compile(r"line (\d+)")
VAST_NUMBER = re.compile(r"(?<!\w)\d[\da-fA-Fxo_]{1001}")


def parse_toml(text: str) -> Table:
    if DEEP_KEY.search(text) or VAST_NUMBER.search(text):
        raise ValueError("a key has over 32 parts, or a number over 1,000 digits")
    return tomllib.loads(text)


def parse_json(text: str | bytes) -> Any:
    return json.loads(text, object_pairs_hook=_without_repeats)


def _without_repeats(pairs: list[tuple[str, Any]]) -> Table:
    table = dict(pairs)
    if len(table) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise ValueError(f"the key {quote(key)} is given twice in one table")
    return table


def _likely_cause(text: str, error: Exception) -> str:
    """From the line that the parser names."""
    named = LINE_NUMBER.search(str(error))
    lines = text.rstrip().split("\n")
    return typing_hint(lines[min(int(named[1]), len(lines)) - 1] if named else lines[-1])


def read_table(path: Path) -> Table:
    """A recipe file's data, unchecked."""
    suffix = path.suffix.lower()
    if suffix not in RECIPE_SUFFIXES:
        raise SeedscapeError(
            f"{path}: a recipe file's name must end in .toml or .json. A heightmap goes in the"
            " recipe of a site or a world, as land.heightmap."
        )
    text = read_text(path, FILE_MEGABYTES, "recipe file")
    try:
        table = parse_toml(text) if suffix == ".toml" else parse_json(text)
    except (ValueError, RecursionError) as error:
        raise SeedscapeError(
            f"{path}: this is not valid {suffix[1:].upper()}: {error}.{_likely_cause(text, error)}"
        ) from None
    if not isinstance(table, dict):
        raise SeedscapeError(f"{path}: a recipe is a table of keys, and this is not.")
    return table


def holds_recipe(path: Path) -> bool:
    """Whether the file seems to be someone's recipe, even one with a fault in it."""
    if path.suffix.lower() != ".json":
        return False
    try:
        return RECIPE_KEY.search(read_text(path, FILE_MEGABYTES, "recipe file")) is not None
    except SeedscapeError:
        return False
