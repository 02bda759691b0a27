"""Reading the names and cells that a program asks a world about."""

import operator
from collections.abc import Sequence
from typing import Protocol, TypeVar

from seedscape.basics.errors import SeedscapeError, fold, quote

Cell = tuple[int, int]  # column, row


class HasName(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=HasName)


def named(among: Sequence[Named], asked: object, what: str) -> Named:
    """By a name in any case, or by a record of that name. Of namesakes, the last."""
    from difflib import get_close_matches

    name = str(getattr(asked, "name", asked))
    if found := {each.name: each for each in among}.get(name):
        return found
    folded = {fold(each.name): each for each in among}
    if found := folded.get(fold(name)):
        return found
    near = get_close_matches(fold(name)[:80], folded, 3, 0)
    message = f"This world has no {what} {quote(name)}."
    if near:
        message += f" The nearest names are {', '.join(quote(folded[n].name) for n in near)}."
    raise SeedscapeError(message)


def cell_on(shape: tuple[int, ...], wrap: bool, asked: object) -> Cell:
    """Two whole numbers on a grid of this shape. Where it wraps, so does the column."""
    rows, columns = shape
    try:
        column, row = map(operator.index, asked)  # type: ignore[call-overload]
    except (TypeError, ValueError):
        raise SeedscapeError(
            f"A cell is two whole numbers, (column, row), and not {quote(asked)}."
        ) from None
    if not (0 <= row < rows and (wrap or 0 <= column < columns)):
        raise SeedscapeError(
            f"The cell {[column, row]} is off the map, which ends at {[columns - 1, rows - 1]}."
        )
    return column % columns, row
