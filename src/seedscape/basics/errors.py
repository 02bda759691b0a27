"""Refusals, and the wording that they share."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

Word = TypeVar("Word", bound=str)

LONGEST_QUOTE = 60


class SeedscapeError(Exception):
    """A refusal. Its message names the input at fault and what is allowed."""


class SeedscapeWarning(UserWarning):
    """Work went ahead, but not quite as asked: a share code was cleaned, say."""


@contextmanager
def blaming(origin: object) -> Iterator[None]:
    """A refusal within it is prefixed with the file or field that it came from."""
    try:
        yield
    except SeedscapeError as error:
        raise SeedscapeError(f"{origin}: {error}") from None


def quote(value: object) -> str:
    """A user's value, short and with control characters escaped, so it is safe in a terminal."""
    text = repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 3] + "..."


def suggest(word: str, known: Iterable[str]) -> str:
    """A "did you mean" sentence with a leading space, or nothing if no known word is near."""
    from difflib import get_close_matches

    near = get_close_matches(word[:LONGEST_QUOTE].lower(), list(known), n=1)
    return f" Did you mean {near[0]!r}?" if near else ""


def fold(word: str) -> str:
    """One spelling for all the ways to type a name: ' Red_Alder' is 'red-alder'."""
    return "-".join(word.lower().replace("_", " ").split())


def choose(what: str, word: object, allowed: Collection[Word]) -> Word:
    """The allowed word that `word` spells, or a refusal."""
    spelling = fold(str(word))
    for choice in allowed:
        if fold(choice) == spelling:
            return choice
    raise SeedscapeError(
        f"{what} is {quote(word)}, but must be one of {', '.join(allowed)}."
        + suggest(spelling, allowed)
    )


def whole_number(what: str, value: Any, least: int, most: int) -> int:
    """`value` if it is a whole number within the limits, or a refusal."""
    from numbers import Real

    is_number = isinstance(value, Real)
    if is_number and least <= value <= most and not value % 1:
        return int(value)
    raise SeedscapeError(
        f"{what} is {quote(value)}, but must be a whole number from {least:,} to {most:,}."
    )
