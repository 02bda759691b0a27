"""Typed records with ranges; and above them, their checking, loading and saving."""

from collections.abc import Sequence

from seedscape.basics.files import FileName
from seedscape.recipes.fields import Recipe


def _save(recipe: Recipe, paths: Sequence[FileName], force: bool) -> None:
    from seedscape.recipes.saving import save_recipe

    save_recipe(recipe, paths, force)


Recipe.saver = _save
