"""From whatever a verb was handed to its recipe, and to the thing grown from that."""

from dataclasses import is_dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from seedscape.basics.errors import SeedscapeError
from seedscape.options import KINDS_OF

if TYPE_CHECKING:
    from seedscape.recipes.overrides import Settings


class OnHeights(NamedTuple):
    """A source: a recipe, with an array of metres for its land."""

    recipe: Any
    given_heights: Any


def given_heights(source: Any) -> Any:
    """The array that a source's land comes from, or None."""
    return getattr(getattr(source, "grown", source), "given_heights", None)


def recipe_of(source: Any, settings: "Settings" = (), **fields: object) -> Any:
    """A grown thing's own recipe, if nothing overrides it: see `grown_from`."""
    from seedscape.recipes.loading import load

    if not hasattr(source, "recipe"):
        return load(source, settings, **fields)
    is_changed = settings or any(value is not None for value in fields.values())
    return load(source.recipe, settings, **fields) if is_changed else source.recipe


def of_kind(recipe: Any, verb: str, *kinds: str) -> Any:
    """With no `kinds`, it must be one that the verb can save."""
    kinds = kinds or KINDS_OF[verb]
    if recipe.kind not in kinds:
        other = "chart" if recipe.kind == "world" else "model"
        hint = "Name it in a site's towns" if recipe.kind == "culture" else f"Try {other}"
        raise SeedscapeError(
            f"{verb} takes a {' or a '.join(kinds)}, and this is a {recipe.kind}. {hint}."
        )
    return recipe


def grown_from(recipe: Any, source: Any) -> Any:
    """What `source` holds already, if that was grown from this very recipe."""
    grown = getattr(source, "grown", source)
    if is_dataclass(grown) and getattr(grown, "recipe", None) is recipe:
        return grown
    if recipe.kind == "site":
        from seedscape.growth.sites.stages import grow_site

        return grow_site(recipe, given_heights(source))
    if recipe.kind == "world":
        from seedscape.growth.worlds.worlds import grow_world

        return grow_world(recipe, given_heights(source))
    if recipe.kind == "culture":
        of_kind(recipe, "grow")
    if recipe.kind == "building":
        from seedscape.growth.props.buildings import grow_building

        return grow_building(recipe)
    if recipe.kind == "bed":
        from seedscape.growth.plants.beds import grow_bed

        return grow_bed(recipe)
    from seedscape.growth.plants.planting import grow_plant

    return grow_plant(recipe)
