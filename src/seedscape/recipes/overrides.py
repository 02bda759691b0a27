"""Laying one recipe over another: `base`, and `--set a.b=value`."""

from collections.abc import Iterable, Mapping
from typing import Any

from seedscape.basics.errors import SeedscapeError, quote
from seedscape.recipes.checking import Table, field_name, folded_keys
from seedscape.recipes.parsing import parse_toml

Settings = Mapping[str, Any] | Iterable[str]


def overlay(under: Table, over: Table, path: str = "") -> Table:
    """Tables merge key by key; anything else, lists too, replaces what is under it."""
    merged = dict(under)
    # The keys of `designs` are the user's own names, not fields.
    for key, value in (over if path == "designs" else folded_keys(over, path)).items():
        _refuse_late_base(under, key)
        if isinstance(value, dict) and isinstance(under.get(key), dict):
            value = overlay(under[key], value, key)
        merged[key] = value
    return merged


def parse_settings(settings: Settings) -> dict[str, Any]:
    """Values by dotted path, from a mapping or from "a.b=value" lines."""
    if isinstance(settings, Mapping):
        return dict(settings)
    parsed = {}
    for line in [settings] if isinstance(settings, str) else settings:
        path, equals, text = line.partition("=")
        if not equals:
            raise SeedscapeError(f"--set {quote(line)} needs a value, as in trunk.lean=0.2.")
        try:
            parsed[path] = parse_toml(f"value = {text}")["value"]
        except (ValueError, RecursionError):  # A bare word or colour needs no quotes.
            parsed[path] = text
    return parsed


def with_value(held: Any, keys: list[str], value: Any, path: str) -> Any:
    """A copy of `held` that has `value` under the keys. A number picks an entry of a list."""
    if not keys:
        both_tables = isinstance(held, dict) and isinstance(value, dict)
        return overlay(held, value) if both_tables else value
    key = keys[0].strip()
    if isinstance(held, list | tuple):
        if key not in map(str, range(len(held))):
            raise SeedscapeError(
                f"{quote(path)} has {quote(key)} where a list of {len(held)} needs an entry's"
                " number, counting from 0."
            )
        entries = list(held)
        entries[int(key)] = with_value(held[int(key)], keys[1:], value, path)
        return entries
    table = held if isinstance(held, dict) else {}
    key = key if key in table else field_name(key)
    _refuse_late_base(table, key)
    return table | {key: with_value(table.get(key), keys[1:], value, path)}


def _refuse_late_base(table: Table, key: str) -> None:
    """A loaded recipe has every field, so a base laid under it would change nothing."""
    if key == "base" and isinstance(table.get("kind"), str):
        raise SeedscapeError(
            f"base cannot be set on a whole {table['kind']}. Name that preset in its place."
        )
