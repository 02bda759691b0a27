"""The `seedscape` command."""

import atexit
import gc
import os
import signal
import sys
import warnings

from click import Command, Group, version_option

from seedscape.basics.errors import SeedscapeError, SeedscapeWarning
from seedscape.cli import making, recipes
from seedscape.version import __version__

REFUSED = 2
STOPPED = 128  # plus the signal's number, as shells have it
# New objects between searches for cycles. At Python's 700, imports set off hundreds that find none.
OBJECTS_TO_A_COLLECTION = 30_000

app = Group(
    "seedscape",
    [
        each
        for module in (making, recipes)
        for each in vars(module).values()
        if isinstance(each, Command)
    ],
    help="Grow game landscapes from small seeded recipes.\n\n"
    "Most commands take a SOURCE, which is a preset (see `seedscape list`), a recipe file or a"
    " share code. For example: seedscape model oak -o oak.glb",
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
version_option(__version__, message="seedscape %(version)s")(app)


class Stopped(BaseException):
    """By the signal of this number."""


def main() -> None:
    # What is printed may be sent to a file, and Seedscape's files are UTF-8 on every system.
    sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", line_buffering=True)  # type: ignore[union-attr]
    warnings.showwarning = lambda message, *_: _say(message)
    warnings.simplefilter("once", SeedscapeWarning)
    signal.signal(signal.SIGINT, _stop)
    signal.signal(signal.SIGTERM, _stop)
    gc.set_threshold(OBJECTS_TO_A_COLLECTION)
    atexit.register(gc.freeze)  # It spares the last searches, through all of Numba and SciPy.
    try:
        app(prog_name="seedscape")
    except Stopped as stop:
        os._exit(STOPPED + stop.args[0])  # At once, for the thread that takes stills may be busy.
    except SeedscapeError as error:
        _say(error)
    except MemoryError:
        _say("There is not enough memory for this.")
    except OSError as error:  # A full disk under standard output, say, or under Numba's cache.
        sys.stdout = None  # Or Python would try that write again as it exits.
        _say(error)
    sys.exit(REFUSED)


def _stop(number: int, _: object) -> None:
    """By an exception, which clears away workers and temporary files; the next time, at once."""
    signal.signal(number, signal.SIG_DFL)
    raise Stopped(number)


def _say(message: object) -> None:
    print(f"seedscape: {message}", file=sys.stderr)
