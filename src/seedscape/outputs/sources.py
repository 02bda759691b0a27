"""From whatever a verb was handed to its recipe, and to the thing grown from that."""

from dataclasses import is_dataclass
from typing import TYPE_CHECKING, Any

from seedscape.basics.errors import SeedscapeError
from seedscape.options import KINDS_OF
from seedscape.options import LANDS as LANDS

if TYPE_CHECKING:
    from seedscape.recipes.overrides import Settings


def recipe_of(source: Any, settings: "Settings" = (), **fields: object) -> Any:
    """A grown thing's own recipe, if nothing overrides it: see `grown_from`."""
    from seedscape.recipes.loading import load

    if not hasattr(source, "recipe"):
        return load(source, settings, **fields)
    is_changed = settings or any(value is not None for value in fields.values())
    return load(source.recipe, settings, **fields) if is_changed else source.recipe


def of_kind(recipe: Any, verb: str, *kinds: str) -> Any:
    """The recipe, if the verb takes it. `kinds` is for a verb that is not in KINDS_OF."""
    kinds = kinds or KINDS_OF[verb]
    if recipe.kind not in kinds:
        other = "chart" if recipe.kind == "world" else "model"
        raise SeedscapeError(
            f"{verb} takes a {' or a '.join(kinds)}, and this is a {recipe.kind}. Try {other}."
        )
    return recipe


def grown_from(recipe: Any, source: Any) -> Any:
    """`source` itself, if that was grown from this very recipe."""
    if is_dataclass(source) and getattr(source, "recipe", None) is recipe:
        return source
    if recipe.kind == "site":
        from seedscape.growth.sites.sites import grow_site
        from seedscape.outputs.site_data import SiteData

        return grow_site(recipe, SiteData)
    if recipe.kind == "world":
        from seedscape.growth.worlds.worlds import grow_world
        from seedscape.outputs.world_data import WorldData

        return grow_world(recipe, WorldData)
    if recipe.kind == "bed":
        from seedscape.growth.plants.beds import grow_bed

        return grow_bed(recipe)
    from seedscape.growth.plants.planting import grow_plant

    return grow_plant(recipe)
