"""A progress bar on the terminal, which appears only if the work reports any."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from seedscape.basics.progress import watching


@contextmanager
def progress_bar() -> Iterator[None]:
    with ExitStack() as stack:

        @cache
        def started() -> tuple[Any, Any]:
            from rich.console import Console
            from rich.progress import Progress

            bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
            return bar, bar.add_task("", total=1)

        def show(stage: str, fraction: float) -> None:
            bar, task = started()
            bar.update(task, description=stage, completed=fraction)

        with watching(show if sys.stderr.isatty() else lambda *_: None):
            yield
