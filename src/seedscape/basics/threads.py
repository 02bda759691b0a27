"""Work shared among threads. It pays only where NumPy, zlib or a kernel does most of it.

Such work must not `notify`, since notices belong to the caller's thread.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import TypeVar

Item = TypeVar("Item")
Made = TypeVar("Made")

THREADS = min(os.cpu_count() or 1, 8)
LEAST_BAND = 60_000  # cells; less work than this does not repay starting a thread


def in_threads(work: Callable[[Item], Made], items: Iterable[Item]) -> Iterator[Made]:
    """Like `map`."""
    with ThreadPoolExecutor(THREADS) as threads:
        yield from threads.map(work, items)


def beside(work: Callable[..., Made], *arguments: object) -> Callable[[], Made]:
    """Starts the work in a thread, and gives a function that waits for its result."""
    thread = ThreadPoolExecutor(1)
    started = thread.submit(work, *arguments)
    thread.shutdown(wait=False)
    return started.result


def in_bands(work: Callable[[int, int], object], rows: int, columns: int = 1) -> None:
    """Calls `work` with the first row of each band of a grid, and the row after its last."""
    bands = max(min(THREADS, rows * columns // LEAST_BAND), 1)
    first, *rest = pairwise(rows * band // bands for band in range(bands + 1))
    others = [beside(work, *band) for band in rest]
    work(*first)
    for wait in others:
        wait()
