"""The one path for telling a user that work went ahead, but not quite as asked."""

import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from seedscape.basics.errors import SeedscapeWarning

MOST_LISTED = 8

_collected: ContextVar[list[str] | None] = ContextVar("collected", default=None)


def notify(message: str) -> None:
    """Adds to the list of the innermost `notices`. Outside any, it warns."""
    collected = _collected.get()
    if collected is None:
        warnings.warn(message, SeedscapeWarning, stacklevel=_depth_of_caller())
    elif message not in collected:
        collected.append(message)


@contextmanager
def notices() -> Iterator[list[str]]:
    """Within it, this thread's notices go into the list that it gives, in place of warnings."""
    collected: list[str] = []
    token = _collected.set(collected)
    try:
        yield collected
    finally:
        _collected.reset(token)


def listed(items: Sequence[str], separator: str = ", ") -> str:
    """The first few, and how many more there are."""
    more = len(items) - MOST_LISTED
    return separator.join(items[:MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def _depth_of_caller() -> int:
    """The `stacklevel` of the user's own line, so that a warning points at it."""
    frame, depth = sys._getframe(1), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("seedscape."):
        frame, depth = frame.f_back, depth + 1
    return depth
