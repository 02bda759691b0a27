"""The `seedscape` command."""

import sys
import warnings

from typer import Typer

from seedscape.basics.errors import SeedscapeError, SeedscapeWarning
from seedscape.cli import making, recipes

REFUSED = 2

app = Typer(
    help="Grow game landscapes from small seeded recipes.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (making.model, making.paint, making.chart, making.grow, making.demo):
    app.command()(command)
for recipe_command in (recipes.new, recipes.surprise, recipes.share, recipes.schema):
    app.command()(recipe_command)
app.command("list")(recipes.list_presets)


def main() -> None:
    warnings.showwarning = lambda message, *_: print(f"seedscape: {message}", file=sys.stderr)
    warnings.simplefilter("once", SeedscapeWarning)
    try:
        app(prog_name="seedscape")
    except SeedscapeError as error:
        print(f"seedscape: {error}", file=sys.stderr)
        sys.exit(REFUSED)
