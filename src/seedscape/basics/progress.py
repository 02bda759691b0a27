"""Long work says how far it has come, to whoever is listening."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float], object]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(stage: str, fraction: float) -> None:
    """`stage` is starting, with this fraction of the whole job done."""
    if listener := _listener.get():
        listener(stage, fraction)


@contextmanager
def watching(listener: Listener) -> Iterator[None]:
    """Within it, `listener` is called with each stage of a long job and the fraction done."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
