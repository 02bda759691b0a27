"""Work divided among processes, which stop at once when the caller does and never outlive it.

A process pool would finish its queue after Ctrl-C, and wait for ever if its owner were killed.
Here each worker has its own items and its own pipe, which also holds it back while its results
are unread.
"""

import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from seedscape.basics.errors import SeedscapeError

Item = TypeVar("Item")
Made = TypeVar("Made")


@contextmanager
def working(
    work: Callable[[Item], Made], items: Sequence[Item], jobs: int
) -> Iterator[Iterator[Made]]:
    """Starts the work, and gives its results as `map` would, with the workers' errors raised."""
    context, pipes = get_context("spawn"), []
    with ExitStack() as stack:
        for _ in range(jobs):
            ours, theirs = context.Pipe()
            worker = context.Process(target=_work, args=(theirs,), daemon=True)
            pipes.append(stack.enter_context(ours))
            with theirs, _ignoring_interrupts():
                worker.start()
                stack.callback(worker.join)
                stack.callback(worker.terminate)
        with suppress(ConnectionError):  # A worker that has gone is reported when it is read.
            for first, pipe in enumerate(pipes):
                pipe.send((work, items[first::jobs]))
        yield (_received(pipes[index % jobs]) for index in range(len(items)))


def _received(pipe: Connection) -> Any:
    try:
        made = pipe.recv()
    except (EOFError, ConnectionError):
        raise SeedscapeError(
            "A worker process ended early. It may have run out of memory: use fewer jobs."
            ' A script needs `if __name__ == "__main__":` around its batch.'
        ) from None
    if isinstance(made, Exception):
        raise made
    return made


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """A worker inherits this, so that Ctrl-C cannot break into it while it is still starting."""
    # Only the main thread may, and a handler that a host program set could not be put back.
    if (
        threading.current_thread() is not threading.main_thread()
        or signal.getsignal(signal.SIGINT) is None
    ):
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Leaving by an exception lets a write that is under way remove its temporary files.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(EOFError, OSError):
        work, items = pipe.recv()
        for item in items:
            try:
                made = work(item)
            except Exception as error:
                made = error
            pipe.send(made)
    # All is sent, so there is nothing left to tidy, and an exit handler must not be broken into.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
