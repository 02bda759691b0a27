"""Checking the values given for a verb's options against their declarations."""

import math
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from seedscape.basics.errors import SeedscapeError, choose, quote, whole_number
from seedscape.basics.notices import notify
from seedscape.options import (
    LONGEST_TITLE,
    ChartOptions,
    Declared,
    GrowOptions,
    ModelOptions,
    PaintOptions,
    declared,
)

Options = TypeVar("Options", ModelOptions, PaintOptions, ChartOptions, GrowOptions)


def checked(
    record: type[Options],
    given: Mapping[str, Any],
    kind: str,
    object_to: Callable[[str], None] = notify,
) -> Options:
    """The record's own options among those given. None stands for a default.

    One that is not for this kind of recipe is left out, and `object_to` is told.
    """
    values = {}
    for name, each in declared(record).items():
        if given.get(name) is None:
            continue
        value, kinds = _checked_value(name, given[name], each), each.option.kinds
        if not kinds or kind in kinds:
            values[name] = value
        elif value != each.default:
            object_to(f"{name} is for a {' or a '.join(kinds)}, and this is a {kind}.")
    return record(**values)


def refuse(message: str) -> None:
    raise SeedscapeError(message)


def _checked_value(name: str, value: Any, each: Declared) -> Any:
    if each.choices:
        return choose(name, value, each.choices)
    if each.option.only and value not in each.option.only:
        allowed = " or ".join(map(str, each.option.only))
        raise SeedscapeError(f"{name} is {quote(value)}, but must be {allowed}.")
    if each.type is int:
        return whole_number(name, value, *each.option.limits)
    if each.type is bool:
        if value not in (True, False):
            raise SeedscapeError(f"{name} is {quote(value)}, but must be true or false.")
        return bool(value)
    if each.option.metavar == "TEXT":
        return _line_of_text(name, value)
    # Each entry may list several, with commas.
    entries = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    words = tuple(word for entry in entries for word in str(entry).split(","))
    return tuple(_number(name, word) for word in words) if each.type == tuple[float, ...] else words


def _line_of_text(name: str, value: Any) -> str:
    is_short = isinstance(value, str) and len(value) <= LONGEST_TITLE
    if is_short and not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in value):
        return str(value).strip()
    raise SeedscapeError(
        f"{name} is {quote(value)}, but must be one line of at most {LONGEST_TITLE} letters."
    )


def _number(name: str, word: str) -> float:
    with suppress(ValueError):
        if math.isfinite(number := float(word)):
            return number
    raise SeedscapeError(f"{name} has {quote(word)}, which is not a number.")
