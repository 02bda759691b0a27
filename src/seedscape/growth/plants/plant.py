"""A grown plant."""

from dataclasses import dataclass

from seedscape.growth.assets.asset import Asset
from seedscape.recipes.bed import Design
from seedscape.recipes.fields import Season


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Plant(Asset):
    """An asset with the recipe that it grew from, which a user can save or grow again."""

    recipe: Design
    season: Season
    layer: str = "plants"
