"""Cold starts, and the very first runs, which compile Numba's kernels."""

import subprocess
import sys
import tempfile

from studios import running_studio
from timing import median_seconds, table, whole_process

LIGHT = ("--help", "list", "share oak", "model oak --seed {n}", "paint oak --seed {n}")
COMPILED = ("model valley --seed {n}", "chart continents --seed {n}", "demo --seed {n}")


def start_studio(_):
    with running_studio() as studio:
        studio.ask("model", recipe={"base": "oak"})


def refuse(_):
    """A site's refusals are the slowest, since they come after its imports."""
    words = ("-m", "seedscape", "model", "valley", "--set", "lakes.0.at=[9000,9000]")
    assert subprocess.run([sys.executable, *words], capture_output=True).returncode == 2


def run():
    rows = []
    for words in LIGHT + COMPILED:
        seconds, megabytes = whole_process(words, 5 if words in LIGHT else 1)
        first = ""
        if words in COMPILED:
            with tempfile.TemporaryDirectory() as empty:
                first = f"{whole_process(words, 1, NUMBA_CACHE_DIR=empty)[0]:.1f}"
        name = words.removesuffix(" --seed {n}")
        rows.append((f"`{name}`", f"{seconds:.2f}", f"{megabytes:.0f}", first))
    rows.append(
        ("`studio`: start, one oak, stop", f"{median_seconds(start_studio, 1, 0):.2f}", "", "")
    )
    rows.append(("A refusal: a lake off the land", f"{median_seconds(refuse, 1, 0):.2f}", "", ""))
    table("Whole process | s | Peak MB | The first time, s", rows)
