"""A cache of one result, which does not swallow what was said while that was made."""

from collections.abc import Callable
from typing import Generic, TypeVar

from seedscape.basics.notices import notices, notify

Value = TypeVar("Value")


class Latest(Generic[Value]):
    def __init__(self) -> None:
        self._kept: tuple[object, Value, list[str]] | None = None

    def of(self, key: object, make: Callable[[], Value]) -> Value:
        """What `make` gives, unless it was last called for this key. Its notices are sent again."""
        kept = self._kept
        if kept is None or kept[0] != key:
            with notices() as messages:
                kept = self._kept = key, make(), messages
        for message in kept[2]:
            notify(message)
        return kept[1]
