"""Laying one recipe over another: `base`, and `--set a.b=value`."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from seedscape.basics.errors import SeedscapeError, fold, quote
from seedscape.recipes.checking import Table, Unquoted, field_name, folded_keys, plain
from seedscape.recipes.parsing import parse_toml

Settings = Mapping[str, Any] | Iterable[str]


def overlay(under: Table, over: Table, path: str = "") -> Table:
    """Tables merge key by key; anything else, lists too, replaces what is under it."""
    merged = dict(under)
    for key, value in folded_keys(over, path).items():
        _refuse_late_base(under, key)
        if isinstance(value, dict) and isinstance(under.get(key), dict):
            merge = _overlay_designs if key == "designs" else overlay
            value = merge(under[key], value, key)
        merged[key] = value
    return merged


def _overlay_designs(under: Table, over: Table, path: str) -> Table:
    """Their keys are the user's own names, not fields. A design of another kind starts afresh."""
    merged = dict(under)
    for given, design in over.items():
        name = design_key(given, [each for each in under if each == given or each not in over])
        beneath = under.get(name)
        if isinstance(design, dict) and isinstance(beneath, dict):
            kind = folded_keys(design, path).get("kind", beneath.get("kind"))
            if fold(str(kind)) == beneath.get("kind"):
                design = overlay(beneath, design, name)
        merged[name] = design
    return merged


def design_key(name: str, known: Collection[str]) -> str:
    """The known name that this one spells, in any case; or else itself."""
    if name in known:
        return name
    return next((each for each in known if fold(each) == fold(str(name))), name)


def parse_settings(settings: Settings) -> dict[str, Any]:
    """Plain values by dotted path, from a mapping or from "a.b=value" lines."""
    if isinstance(settings, Mapping):
        return {str(path): plain(value) for path, value in settings.items()}
    parsed = {}
    for line in [settings] if isinstance(settings, str) else settings:
        path, equals, text = line.partition("=")
        if not equals:
            raise SeedscapeError(f"--set {quote(line)} needs a value, as in trunk.lean=0.2.")
        parsed[path] = _typed_value(text)
    return parsed


def _typed_value(text: str) -> Any:
    try:
        value = parse_toml(f"value = {text}")["value"]
    except (ValueError, RecursionError):  # A bare word or colour needs no quotes.
        return text
    if isinstance(value, str | list | dict):
        return value
    typed = Unquoted(text.strip())
    typed.parsed = value
    return typed


def with_value(held: Any, keys: list[str], value: Any, path: str, holder: str = "") -> Any:
    """A copy of `held`, which is `holder`'s value, with `value` under the keys.

    A number picks an entry of a list.
    """
    if not keys:
        if isinstance(held, dict) and isinstance(value, dict):
            return (_overlay_designs if holder == "designs" else overlay)(held, value, holder)
        return value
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
    if holder == "designs":
        key = design_key(key, table)
        return table | {key: with_value(table.get(key), keys[1:], value, path)}
    key = field_name(key)
    _refuse_late_base(table, key)
    return table | {key: with_value(table.get(key), keys[1:], value, path, key)}


def _refuse_late_base(table: Table, key: str) -> None:
    """A loaded recipe has every field, so a base laid under it would change nothing."""
    if key == "base" and isinstance(table.get("kind"), str):
        raise SeedscapeError(
            f"base cannot be set on a whole {table['kind']}. Name that preset in its place."
        )
