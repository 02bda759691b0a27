"""The presets that ship with Seedscape."""

import tomllib
from functools import cache
from pathlib import Path

from seedscape.basics.errors import SeedscapeError, fold, quote, suggest
from seedscape.recipes.checking import Table

FOLDER = Path(__file__).with_name("presets")


@cache
def preset_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("*.toml")))


def is_preset(name: str) -> bool:
    return fold(name) in preset_names()


def preset_table(name: str) -> Table:
    if not is_preset(name):
        hint = suggest(fold(name), preset_names()) or " `seedscape list` shows them all."
        raise SeedscapeError(f"There is no preset named {quote(name)}.{hint}")
    return tomllib.loads((FOLDER / f"{fold(name)}.toml").read_text(encoding="utf-8"))


def preset_summary(name: str) -> str:
    """The comment on a preset's first line."""
    return (FOLDER / f"{name}.toml").read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")
