"""Finding the fields that a user gave, and that do nothing in the recipe as it stands."""

from collections.abc import Iterator
from typing import Any

from seedscape.basics.notices import listed, notify
from seedscape.recipes.checking import field_name
from seedscape.recipes.conditions import CONDITIONS
from seedscape.recipes.fields import Record
from seedscape.recipes.overrides import design_key
from seedscape.recipes.schema import fields_of

# What is left of a field's path, and what that field needs.
Needs = list[tuple[list[str], str]]


def report_idle(recipe: Record, given: dict[str, Any], defaults_too: bool = False) -> None:
    """`given` holds what the user wrote, as tables within tables."""
    paths_by_need: dict[str, list[str]] = {}
    for path, needs, is_default in _idle(recipe, None, given, [], []):
        if defaults_too or not is_default:
            paths_by_need.setdefault(needs, []).append(path)
    for needs, paths in paths_by_need.items():
        verbs = "does nothing here: it needs" if len(paths) == 1 else "do nothing here: they need"
        notify(f"{listed(paths)} {verbs} {needs}.")


def idle_fields(recipe: Record, given: dict[str, Any]) -> dict[str, str]:
    """What each of the given fields lacks, by its path, if it does nothing."""
    return {path: needs for path, needs, _ in _idle(recipe, None, given, [], [])}


def needs_within(record: Record | type[Record]) -> Needs:
    """What a record's fields lack. For a class of record, all that they could."""
    if isinstance(record, type):
        conditions = list(CONDITIONS.get(record, ()))
    else:
        conditions = [each for each in CONDITIONS.get(type(record), ()) if not each.holds(record)]
    return [(path.split("."), each.needs) for each in conditions for path in each.fields.split()]


def needs_under(needs: Needs, key: str) -> Needs:
    """Those that bear on this key. One whose path is used up covers all that is under it."""
    return [(path[1:], words) for path, words in needs if not path or path[0] in (key, "*")]


def needed(needs: Needs) -> list[str]:
    """The words of those that have reached their field."""
    return [*dict.fromkeys(words for path, words in needs if not path)]


def _idle(
    value: Any, default: Any, given: Any, path: list[str], needs: Needs
) -> Iterator[tuple[str, str, bool]]:
    """Each idle field's path, what it lacks, and whether it is at its default."""
    if isinstance(value, Record):
        needs = needs + needs_within(value)
    elif lacking := needed(needs):
        yield ".".join(path), lacking[0], value == default
        return
    for key, inner, inner_default, inner_given in _given_parts(value, given):
        yield from _idle(inner, inner_default, inner_given, [*path, key], needs_under(needs, key))


def _given_parts(value: Any, given: Any) -> Iterator[tuple[str, Any, Any, Any]]:
    """Each part that was given: its key, value and default, and what was given for it."""
    if not isinstance(given, dict | list | tuple):
        return
    for key, inner in given.items() if isinstance(given, dict) else enumerate(given):
        if isinstance(value, Record):
            if field := fields_of(type(value)).get(name := field_name(str(key))):
                yield name, getattr(value, name), field.default, inner
        elif isinstance(value, dict):
            if (name := design_key(str(key).strip(), value)) in value:
                yield name, value[name], None, inner
        elif isinstance(value, tuple) and int(key) < len(value) and isinstance(value[0], Record):
            yield str(int(key)), value[int(key)], None, inner
