"""Tries hostile recipes, files and requests, each in a process with capped time and memory.

`python tools/fuzz.py FIRST COUNT` tries those numbered cases, and prints each that is neither made
nor refused. The kinds of case in fuzz_cases.py take turns. Name one after COUNT to try only those.
"""

import json
import os
import resource
import signal
import sys
import traceback
import warnings
from collections import Counter
from pathlib import Path

from fuzz_cases import CASES

import seedscape as ss

SECONDS, GIGABYTES = 60, 4  # of processor time, so that a busy machine fails no case
HUNG_SECONDS = 900
MADE, FAILED, REFUSED = 0, 1, 2
OUTCOMES = {MADE: "made", REFUSED: "refused"}
LONGEST_REPORT = 900


def outcome(number, case):
    if worker := os.fork():
        ending = os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
        if ending not in OUTCOMES:
            print(f"Case {number} ended with {ending}.", flush=True)
        return OUTCOMES.get(ending, "failed")
    tried = []
    try:
        _cap()
        case(number, lambda *what: tried.append(what))
    except ss.SeedscapeError:
        os._exit(REFUSED)
    except Exception:
        print(traceback.format_exc(-4), str(tried[-1:])[:LONGEST_REPORT], flush=True)
        os._exit(FAILED)
    os._exit(MADE)


def _cap():
    def too_long(*_):
        raise TimeoutError

    # Compiled code does not hear the first signal, so a second limit ends it.
    signal.signal(signal.SIGXCPU, too_long)
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS + 5))
    resource.setrlimit(resource.RLIMIT_AS, (GIGABYTES * 2**30,) * 2)
    signal.alarm(HUNG_SECONDS)
    warnings.simplefilter("error")
    warnings.simplefilter("ignore", ss.SeedscapeWarning)
    warnings.filterwarnings("ignore", ".*created on Python 2")  # NumPy reads such a file rightly.


def load_kernels():
    """So that each fork starts with them."""
    small = {"land.cells": 64}
    world = ss.grow("archipelago", set=small | {"ports.first_wave": 2})
    site = ss.grow(ss.visit(world, world.ports[0]), set=small)
    ss.chart(world, width=256).png()
    ss.paint(site, height=32)
    ss.paint(site, view="top-down", metres=8)
    ss.model(site, detail="low").files(Path("a.glb"))


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:3])
    with ss.notices():
        load_kernels()
    counts = {}
    for number in range(first, first + count):
        case = CASES[number % len(CASES)]
        if (name := case.__name__.removeprefix("try_")) in (sys.argv[3:] or [name]):
            counts.setdefault(name, Counter())[outcome(number, case)] += 1
    print(json.dumps(counts))
    sys.exit(any(each["failed"] for each in counts.values()))
