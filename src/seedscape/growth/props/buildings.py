"""A building design, grown. Its front is toward +X, and the ground or the water is at Y = 0."""

from dataclasses import fields
from typing import Any

from seedscape.growth.assets.asset import Asset
from seedscape.growth.props.grown import GrownBuilding
from seedscape.growth.props.houses.house import grow_house
from seedscape.growth.props.quays import grow_quay
from seedscape.growth.props.ships import grow_ship
from seedscape.recipes.structure import BuildingDesign

GROWERS = {"house": grow_house, "ship": grow_ship, "quay": grow_quay}


def grow_building(design: BuildingDesign) -> GrownBuilding:
    asset = GROWERS[design.form](design)
    traits: dict[str, Any] = {each.name: getattr(asset, each.name) for each in fields(Asset)}
    traits |= {"seed": design.seed, "snow": design.snow, "layer": "buildings", "blocks": True}
    return GrownBuilding(**traits, recipe=design)
