"""A grown building, ship or quay."""

from dataclasses import dataclass

from seedscape.growth.assets.asset import Asset
from seedscape.recipes.structure import BuildingDesign


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class GrownBuilding(Asset):
    """An asset with the design that it grew from, which a user can save or grow again."""

    recipe: BuildingDesign
