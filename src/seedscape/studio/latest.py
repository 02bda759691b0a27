"""A cache of one result, which repeats the notices that were sent while it was made."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from seedscape.basics.notices import notices, notify

Value = TypeVar("Value")


@dataclass(frozen=True)
class _Entry(Generic[Value]):
    key: object
    value: Value
    messages: list[str]


class Latest(Generic[Value]):
    def __init__(self) -> None:
        self._entry: _Entry[Value] | None = None

    def of(self, key: object, make: Callable[[], Value]) -> Value:
        """The cached value if its key equals this one; otherwise what `make` gives."""
        entry = self._entry  # Read once, since another thread may replace it.
        if entry is None or entry.key != key:
            with notices() as messages:
                entry = self._entry = _Entry(key, make(), messages)
        for message in entry.messages:
            notify(message)
        return entry.value
