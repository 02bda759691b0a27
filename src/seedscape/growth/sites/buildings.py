"""Setting a recipe's buildings down on the land, and its ships on the water."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, spun
from seedscape.growth.props.buildings import FORMS, PLANS, RADII
from seedscape.growth.props.parts import Prop
from seedscape.growth.sites.footprints import Footprint, overlaps_any
from seedscape.growth.sites.omissions import Fate, report_each
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.site import Building, Site

# How far from the water's edge a quay may start, in metres.
QUAY_REACH = 8.0
# How far from it the middle of a ship must lie.
OFFING = 2.0


class Built(NamedTuple):
    recipe: Building
    level: float

    @property
    def clearing(self) -> tuple[float, float, float]:
        return *self.recipe.at, RADII[self.recipe.form] + 0.8

    @property
    def footprint(self) -> Footprint:
        return footprint_of(self.recipe)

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


def footprint_of(building: Building) -> Footprint:
    back, front, width, is_round = PLANS[building.form]
    ahead = spun(np.array([1.0, 0, 0]), 90 - building.facing)[::2]
    middle = ahead * (back + front) / 2 + building.at
    if is_round:
        return Footprint(middle, ahead, 0, 0, rounding=width / 2)
    return Footprint(middle, ahead, (front - back) / 2, width / 2, is_deck=building.form == "quay")


def fate_of(building: Building, terrain: Terrain, taken: list[Footprint]) -> Fate:
    """A ship needs water, a quay the shore, the rest dry land, and each a place to itself."""
    place, radius = np.array(building.at), RADII[building.form]
    shore = terrain.at(terrain.shore, place)
    if building.form == "quay":
        if abs(shore) >= max(QUAY_REACH, terrain.cell):
            return Fate.OFF_SHORE
    elif building.form == "ship":
        if shore >= -OFFING:
            return Fate.NOT_AFLOAT
    elif not terrain.holds(place, radius):
        return Fate.OFF_LAND
    elif not terrain.is_inland(place, radius):
        return Fate.IN_WATER
    return Fate.BUILT_OVER if overlaps_any(footprint_of(building), taken) else Fate.MADE


def site_buildings(site: Site, terrain: Terrain, bridges: list[Footprint]) -> tuple[Built, ...]:
    places = terrain.on_land("buildings.{}.at", [each.at for each in site.buildings])
    built, taken, fates = [], list(bridges), np.full(len(places), Fate.MADE)
    for index, (building, place) in enumerate(zip(site.buildings, places, strict=True)):
        fates[index] = fate_of(building, terrain, taken)
        if fates[index] == Fate.MADE:
            grid = terrain.level if building.form in ("quay", "ship") else terrain.height
            built.append(Built(building, float(terrain.at(grid, place))))
            taken.append(footprint_of(building))
    report_each("buildings", np.arange(len(fates)), fates)
    return tuple(built)
