"""What saving may not replace, unless it is forced."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from seedscape.basics.errors import SeedscapeError
from seedscape.formats.signatures import role_of
from seedscape.recipes.parsing import holds_recipe


def refuse_input(path: Path, inputs: Iterable[Path]) -> None:
    """A recipe, or a file that the result was made from, however its name is spelt."""
    if holds_recipe(path) or any(_are_one_file(path, each) for each in inputs):
        raise SeedscapeError(
            f"{path} is a recipe, or a file that one uses. Use --force to overwrite it."
        )


def refuse_unrelated(path: Path, content: bytes) -> None:
    """A file that the user did not name replaces only an earlier one of its own kind."""
    with suppress(OSError, ValueError):  # It is not there, or writing will say what is wrong.
        old = path.read_bytes()
        if old != content and (role_of(old) or "unknown") != role_of(content):
            raise SeedscapeError(
                f"{path} would be replaced, but it is not the {role_of(content) or 'file'} that"
                " Seedscape left there. Choose another name, or use --force to overwrite it."
            )


def _are_one_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except (OSError, ValueError):
        return False
