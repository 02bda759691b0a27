"""Siblings from consecutive seeds, saved one by one."""

import re
import signal
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from seedscape.basics.chance import Seed, sibling
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.files import FileName
from seedscape.outputs.result import Result

if TYPE_CHECKING:
    from concurrent.futures import Executor

Made = TypeVar("Made")

MOST_SIBLINGS = 100_000
MOST_JOBS = 61  # Windows allows no more.
SEED_MARK = "{seed}"
# Siblings handed to the workers at a time: enough to keep them busy, few enough to stop soon.
ROUND, CHUNK = 256, 4


@dataclass(frozen=True)
class Batch:
    make: Callable[..., Result]
    seed: Seed
    count: int
    jobs: int
    executor: "Executor | None"

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[Result]:
        return self._each(partial(_make_sibling, self.make))

    def seeds(self) -> Iterator[Seed]:
        return (sibling(self.seed, step) for step in range(self.count))

    def save(
        self, *paths: FileName, force: bool = False, progress: Callable[[], object] = lambda: None
    ) -> None:
        """Saves each sibling to each path, with its seed in place of `{seed}`."""
        patterns = [str(path) for path in paths]
        for pattern in patterns:
            if self.count > 1 and SEED_MARK not in pattern:
                raise SeedscapeError(
                    f"{pattern}: {self.count} siblings would overwrite one another."
                    f" Put {SEED_MARK} in the name."
                )
        save_one = partial(_save_sibling, self.make, patterns, force)
        for _ in self._each(save_one):
            progress()

    def _each(self, work: Callable[[Seed], Made]) -> Iterator[Made]:
        seeds, workers = self.seeds(), min(self.jobs, self.count)
        if self.executor:
            while some := list(islice(seeds, ROUND)):
                yield from self.executor.map(work, some)
            return
        if workers == 1:
            yield from map(work, seeds)
            return
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        # Workers ignore Ctrl-C, so that each finishes the file in hand.
        deaf = (signal.SIGINT, signal.SIG_IGN)
        pool = ProcessPoolExecutor(workers, get_context("spawn"), signal.signal, deaf)
        try:
            chunk = max(min(CHUNK, self.count // workers), 1)
            while some := list(islice(seeds, ROUND * workers)):
                yield from pool.map(work, some, chunksize=chunk)
        finally:
            pool.shutdown(cancel_futures=True)


def _make_sibling(make: Callable[..., Result], seed: Seed) -> Result:
    return make(seed=seed)


def _save_sibling(
    make: Callable[..., Result], patterns: list[str], force: bool, seed: Seed
) -> None:
    # A seed is any text, and may come from a stranger's code: it must not steer the path.
    label = re.sub(r"[^\w-]+", "_", str(seed))
    make(seed=seed).save(*(pattern.replace(SEED_MARK, label) for pattern in patterns), force=force)
