"""The arguments that several commands share. Their values are checked by the verbs they go to."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from click import argument, option

from seedscape.basics.errors import fold
from seedscape.options import Declared, declared

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def together(*decorators: Decorator) -> Decorator:
    def apply(command: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def flag(name: str, help_line: str) -> Decorator:
    return option(name, is_flag=True, help=help_line)


def _each_season(given: tuple[str, ...]) -> list[str | None]:
    """None stands for the recipe's own."""
    from seedscape.recipes.fields import SEASONS, SYNONYMS

    words = [SYNONYMS.get(fold(word), fold(word)) for entry in given for word in entry.split(",")]
    listed = (each for word in words for each in (SEASONS if word == "all" else [word]))
    return [*dict.fromkeys(listed)] or [None]


source = argument("source")
force = flag("--force", "Also overwrite protected files, such as recipes and edited exports.")
outputs = together(
    option(
        "--output",
        "-o",
        multiple=True,
        type=Path,
        metavar="FILE",
        help="The file to write. Its extension picks the format. Repeatable.",
    ),
    force,
)
seed = option("--seed", metavar="S", help="The random seed: a whole number or any text.")
season = option("--season", metavar="NAME", help="spring, summer, autumn or winter.")
seasons = option(
    "--season",
    "seasons",
    multiple=True,
    metavar="NAME",
    callback=lambda _, __, given: _each_season(given),
    help="spring, summer, autumn, winter or all. Repeatable.",
)
settings = option(
    "--set",
    multiple=True,
    metavar="A.B=VALUE",
    help="Override a recipe field, as in height=14 or land.size=300. Repeatable.",
)
count = option("--count", default=1, metavar="N", help="Make N variants, from consecutive seeds.")
jobs = option("--jobs", default=1, metavar="N", help="Make the variants in N processes.")
making = together(source, outputs, seed, settings, count, jobs)


def flags_of(record: type, without: Collection[str] = ()) -> Decorator:
    """A flag for each of a verb's declared options."""
    return together(
        *(_flag_for(name, each) for name, each in declared(record).items() if name not in without)
    )


def _flag_for(name: str, each: Declared) -> Decorator:
    spelling = "--" + name.replace("_", "-")
    help_line = each.option.help
    metavar = each.option.metavar
    if each.type is bool:
        return flag(spelling, help_line)
    if each.choices:
        words = (f"{word} (the default)" if word == each.default else word for word in each.choices)
        help_line += f" One of {', '.join(words)}."
    value_type = int if each.type is int else Path if metavar == "FILE" else str
    return option(
        spelling, type=value_type, multiple=metavar == "LAYER", metavar=metavar, help=help_line
    )
