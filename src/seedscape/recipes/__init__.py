"""Typed records with ranges; and above them, their checking, loading and saving."""

from collections.abc import Sequence

from seedscape.basics.files import Destination
from seedscape.recipes.fields import Recipe


def _save(recipe: Recipe, paths: Sequence[Destination], force: bool, format: str | None) -> None:
    from seedscape.recipes.saving import save_recipe

    save_recipe(recipe, paths, force, format)


Recipe.saver = _save
