"""Siblings from consecutive seeds, made one by one, and saved all together or not at all."""

import inspect
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from seedscape.basics.chance import Seed, sibling
from seedscape.basics.errors import SeedscapeError, blaming, quote, suggest
from seedscape.basics.files import FileName
from seedscape.basics.naming import filled_path, require_placeholder
from seedscape.basics.notices import listed, notices, notify
from seedscape.basics.progress import report, watching
from seedscape.basics.writing import Staged, Transaction
from seedscape.outputs.result import Result

Made = TypeVar("Made")
Saved = TypeVar("Saved", bound=Result, covariant=True)

MOST_SIBLINGS = 100_000
MOST_JOBS = 61
# Siblings handed to an executor at a time: enough to keep it busy, few enough to hold in memory.
ROUND = 256


class Outcome(NamedTuple, Generic[Made]):
    seed: Seed
    made: Made
    notices: list[str]  # They come back with it, from whichever thread or process made it.


@dataclass(frozen=True, repr=False)
class Batch(Generic[Saved]):
    make: Callable[..., Saved]
    recipe: Any  # the first sibling's
    count: int
    jobs: int
    executor: Any  # an Executor or None; importing that class would slow each command's start

    def __repr__(self) -> str:
        return f"<Batch: {self.count:,} of a {self.recipe.kind}, from seed {self.recipe.seed}>"

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[Saved]:
        for seed, made, messages in self.outcomes(partial(_make_sibling, self.make)):
            for message in messages:
                notify(f"Seed {quote(seed)}: {message}" if self.count > 1 else message)
            yield made

    def save(self, *paths: FileName, force: bool = False) -> None:
        """Saves each sibling to each path, with its own `{seed}` and `{season}` filled in."""
        save_batches([self], paths, force)

    @property
    def seeds(self) -> list[Seed]:
        return [sibling(self.recipe.seed, step) for step in range(self.count)]

    def outcomes(self, work: Callable[[Seed], Made]) -> Generator[Outcome[Made], None, None]:
        with closing(self._mapped(partial(_outcome, work, self.count > 1))) as outcomes:
            for done, outcome in enumerate(outcomes, 1):
                if self.count > 1:
                    report(f"{done:,} of {self.count:,}", done / self.count)
                yield outcome

    def _mapped(self, work: Callable[[Seed], Made]) -> Generator[Made, None, None]:
        """Once this is closed, no work is still going on."""
        if self.executor:
            yield from _on_executor(self.executor, work, self.seeds)
        elif min(self.jobs, self.count) > 1:
            from seedscape.outputs.workers import working

            with working(work, self.seeds, min(self.jobs, self.count)) as results:
                yield from results
        else:
            yield from map(work, self.seeds)


def save_batches(
    batches: Sequence[Batch[Result]], patterns: Sequence[FileName], force: bool
) -> None:
    """A refusal writes nothing. An interruption, such as Ctrl-C, keeps the finished siblings."""
    if not patterns:
        raise SeedscapeError("save needs the name of a file.")
    require_placeholder(patterns, "seed", max(map(len, batches)))
    require_placeholder(patterns, "season", len(batches))
    paths = _first_paths(batches, patterns)
    next(paths, None)  # A placeholder that cannot be filled is refused before any work.
    transaction, staged, seeds_by_notice = Transaction(), list[Staged](), dict[str, list[str]]()
    try:
        try:
            for batch in batches:
                work = partial(_stage_sibling, batch.make, transaction, patterns, force)
                with closing(batch.outcomes(work)) as outcomes:
                    for seed, files, messages in outcomes:
                        staged += files
                        for message in messages:
                            seeds_by_notice.setdefault(message, []).append(quote(seed))
        except Exception:
            staged.clear()
            raise
        finally:
            transaction.commit(staged)
    except BaseException:
        transaction.clear_away(_first_paths(batches, patterns))
        raise
    for message, seeds in seeds_by_notice.items():
        is_general = len(set(seeds)) == len(batches[0])
        notify(message if is_general else f"Seed {listed([*dict.fromkeys(seeds)])}: {message}")


def refuse_unknown_options(verb: Callable[..., Any], options: Iterable[str]) -> None:
    parameters = list(inspect.signature(verb).parameters.values())[1:]
    if any(each.kind is each.VAR_KEYWORD for each in parameters):
        return
    known = [each.name for each in parameters]
    for name in options:
        if name not in known and name not in ("season", "set"):
            hint = suggest(name, known) or f" It takes {', '.join(known)}."
            raise SeedscapeError(f"{quote(name)} is not an option of this verb.{hint}")


def _first_paths(batches: Sequence[Batch[Result]], patterns: Sequence[FileName]) -> Iterator[Path]:
    """The files that are named, without their side files."""
    for batch in batches:
        season = getattr(batch.recipe, "season", None)
        for seed in batch.seeds:
            yield from (filled_path(pattern, [seed], [season]) for pattern in patterns)


def _on_executor(executor: Any, work: Callable[[Seed], Made], seeds: list[Seed]) -> Iterator[Made]:
    from concurrent.futures import wait

    for first in range(0, len(seeds), ROUND):
        futures = [executor.submit(work, seed) for seed in seeds[first : first + ROUND]]
        try:
            while futures:
                yield futures[0].result()
                del futures[0]
        finally:
            wait([future for future in futures if not future.cancel()])


def _outcome(work: Callable[[Seed], Made], is_one_of_many: bool, seed: Seed) -> Outcome[Made]:
    with notices() as messages:
        if not is_one_of_many:
            return Outcome(seed, work(seed), messages)
        # One sibling's own stages would run the batch's progress back and forth.
        with watching(lambda *_: None), blaming(f"Seed {quote(seed)}"):
            return Outcome(seed, work(seed), messages)


def _make_sibling(make: Callable[..., Made], seed: Seed) -> Made:
    return make(seed=seed)


def _stage_sibling(
    make: Callable[..., Result],
    transaction: Transaction,
    patterns: Sequence[FileName],
    force: bool,
    seed: Seed,
) -> list[Staged]:
    result = make(seed=seed)
    if not isinstance(result, Result):
        raise SeedscapeError("A grown plant cannot be saved. Use model or paint.")
    return [transaction.stage(*file) for file in result.planned(patterns, force)]
