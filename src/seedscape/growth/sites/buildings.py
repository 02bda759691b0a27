"""Setting a recipe's buildings down on the land, and its ships on the water."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, spun
from seedscape.basics.notices import notify
from seedscape.growth.props.buildings import FORMS, RADII
from seedscape.growth.props.parts import Prop
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.site import Building, Site

# How far from the water's edge a quay may start, in metres.
QUAY_REACH = 8.0


class Built(NamedTuple):
    recipe: Building
    level: float

    @property
    def clearing(self) -> tuple[float, float, float]:
        return *self.recipe.at, RADII[self.recipe.form] + 0.8

    def prop(self) -> Prop:
        """In the site's own coordinates."""
        parts, (x, y) = list(FORMS[self.recipe.form](self.recipe)), self.recipe.at
        ends: Floats = spun(
            np.array([(part.start, part.end) for part in parts]), 90 - self.recipe.facing
        )
        ends += (x, self.level, y)
        return Prop(
            tuple(
                part._replace(start=tuple(start), end=tuple(end))
                for part, (start, end) in zip(parts, ends.tolist(), strict=True)
            )
        )


def has_footing(building: Building, terrain: Terrain) -> bool:
    shore = terrain.at(terrain.shore, np.array(building.at))
    if building.form == "quay":
        return bool(abs(shore) < max(QUAY_REACH, terrain.cell))
    if building.form == "ship":
        return bool(shore < -2)
    return terrain.can_build(*building.at, RADII[building.form])


def site_buildings(site: Site, terrain: Terrain) -> tuple[Built, ...]:
    places = terrain.on_land("buildings.{}.at", [each.at for each in site.buildings])
    built, unfit = [], []
    for index, (building, place) in enumerate(zip(site.buildings, places, strict=True)):
        if has_footing(building, terrain):
            grid = terrain.level if building.form in ("quay", "ship") else terrain.height
            built.append(Built(building, float(terrain.at(grid, place))))
        else:
            unfit.append(f"buildings.{index}")
    if unfit:
        notify(
            f"{len(unfit):,} building(s) are left out: {', '.join(unfit[:8])}. A ship needs water,"
            " a quay the shore, and the rest dry land."
        )
    return tuple(built)
