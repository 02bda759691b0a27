"""The `seedscape` command."""

import sys
import warnings

from click import Command, Group

from seedscape.basics.errors import SeedscapeError, SeedscapeWarning
from seedscape.cli import making, recipes

REFUSED = 2

app = Group(
    "seedscape",
    [
        each
        for module in (making, recipes)
        for each in vars(module).values()
        if isinstance(each, Command)
    ],
    help="Grow game landscapes from small seeded recipes.\n\n"
    "SOURCE is a preset name, a recipe file or a share code.",
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)


def main() -> None:
    warnings.showwarning = lambda message, *_: print(f"seedscape: {message}", file=sys.stderr)
    warnings.simplefilter("once", SeedscapeWarning)
    try:
        app(prog_name="seedscape")
    except SeedscapeError as error:
        print(f"seedscape: {error}", file=sys.stderr)
        sys.exit(REFUSED)
