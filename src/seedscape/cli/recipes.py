"""The commands that deal in recipes."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from click import argument, command, option

from seedscape import api
from seedscape.cli import options

if TYPE_CHECKING:
    from seedscape.recipes.fields import Recipe

overrides = options.together(options.seed, options.season, options.settings)


@command()
@options.together(options.source, options.outputs, overrides)
def new(output: tuple[Path, ...], force: bool, **given: Any) -> None:
    """Copy a preset or recipe, with comments, for editing.

    It writes .toml or .json. Without -o it is printed.
    """
    _put(api.load(**given), output, force)


@command()
@argument("kind", metavar="tree|flower")
@options.together(options.outputs, overrides)
def surprise(
    kind: Any, seed: str | None, output: tuple[Path, ...], force: bool, **given: Any
) -> None:
    """Invent a random tree or flower recipe.

    It writes .toml or .json. Without -o it is printed. Without --seed every run is different.
    """
    design = api.surprise(kind, seed=int.from_bytes(os.urandom(3)) if seed is None else seed)
    _put(api.load(design, **given), output, force)


@command()
@argument("world")
@argument("place")
@options.together(options.outputs, options.seed, options.settings)
def visit(output: tuple[Path, ...], force: bool, **given: Any) -> None:
    """Write the site recipe of one place in a world.

    PLACE is the name of a port, a town or a place of your own, or a cell of land as COL,ROW.
    It writes .toml or .json. Without -o it is printed.
    """
    _put(api.visit(**given), output, force)


@command()
@options.together(options.source, overrides)
def share(**given: Any) -> None:
    """Print a share code: the whole recipe as one word."""
    print(api.share(**given))


@command("list")
@option("--json", "as_json", is_flag=True, help="Print a JSON list of names and kinds.")
def list_presets(as_json: bool) -> None:
    """List the presets."""
    from seedscape.recipes.catalogue import preset_summary

    presets = sorted(api.presets().items(), key=lambda preset: preset[::-1])
    if as_json:
        print(json.dumps([{"name": name, "kind": kind} for name, kind in presets]))
    else:
        print("\n".join(f"{name:21}{kind:10}{preset_summary(name)}" for name, kind in presets))


@command()
def schema() -> None:
    """Print the JSON Schema of recipe files."""
    print(json.dumps(api.schema(), indent=2))


def _put(recipe: "Recipe", output: tuple[Path, ...], force: bool) -> None:
    from seedscape.recipes.saving import recipe_text

    if output:
        recipe.save(*output, force=force)
    else:
        print(recipe_text(recipe, ".toml", Path.cwd()), end="")
