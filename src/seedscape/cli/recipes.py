"""The commands that deal in recipes."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from seedscape import api
from seedscape.cli.options import Force, Outputs, Season, Seed, Settings, Source

if TYPE_CHECKING:
    from seedscape.recipes.fields import Recipe


def new(
    source: Source,
    output: Outputs = None,
    seed: Seed = None,
    season: Season = None,
    settings: Settings = None,
    force: Force = False,
) -> None:
    """An editable, commented recipe: .toml or .json. Without -o it is printed."""
    _put(api.load(source, seed=seed, season=season, set=settings or ()), output, force)


def surprise(
    kind: Annotated[str, Argument(metavar="tree|flower")],
    output: Outputs = None,
    seed: Annotated[str | None, Option(help="Without one, every run is different.")] = None,
    season: Season = None,
    settings: Settings = None,
    force: Force = False,
) -> None:
    """A random design: .toml or .json. Without -o it is printed."""
    design = api.surprise(kind, seed=int.from_bytes(os.urandom(3)) if seed is None else seed)
    _put(api.load(design, season=season, set=settings or ()), output, force)


def share(
    source: Source, seed: Seed = None, season: Season = None, settings: Settings = None
) -> None:
    """Print the share code: the whole recipe as one word."""
    print(api.share(source, seed=seed, season=season, set=settings or ()))


def list_presets(
    as_json: Annotated[bool, Option("--json", help="As a JSON list of names and kinds.")] = False,
) -> None:
    """The presets."""
    presets = sorted(api.presets().items(), key=lambda preset: preset[::-1])
    if as_json:
        print(json.dumps([{"name": name, "kind": kind} for name, kind in presets]))
        return
    from seedscape.recipes.catalogue import preset_summary

    for name, kind in presets:
        print(f"{name:15}{kind:8}{preset_summary(name)}")


def schema() -> None:
    """Print the JSON Schema of recipe files."""
    print(json.dumps(api.schema(), indent=2))


def _put(recipe: "Recipe", output: list[Path] | None, force: bool) -> None:
    from seedscape.recipes.saving import recipe_text

    if output:
        recipe.save(*output, force=force)
    else:
        print(recipe_text(recipe, ".toml", Path.cwd()), end="")
