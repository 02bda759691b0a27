"""Setting a recipe's buildings down on the land, and its ships on the water."""

from typing import NamedTuple

import numpy as np
from msgspec import structs

from seedscape.basics.arrays import Floats, rotated_y
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable
from seedscape.growth.assets.solids import Point, Solid, as_point, beam, rod
from seedscape.growth.props.buildings import grow_building
from seedscape.growth.props.forms import Form, form_of
from seedscape.growth.props.plans import GroundPlan
from seedscape.growth.sites.footings import structure_asset
from seedscape.growth.sites.footprints import Footprint, overlaps_any
from seedscape.growth.sites.omissions import Fate, report_each
from seedscape.growth.sites.placed import Placed
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.site import Building, Site

QUAY_REACH = 8.0  # how far from the water's edge a quay may start, in metres
LEAST_OFFING = 2.0  # how far from it the middle of a ship must lie
YARD = 0.8  # metres beyond a building's radius that are kept clear
FOUNDATION_COLOUR, FOUNDATION_DEPTH, SILL_LENGTH = "#9b978f", 0.4, 0.1


class SitedBuilding(NamedTuple):
    recipe: Building
    form: Form
    level: float  # of the ground at its middle, or of the water

    @property
    def origin(self) -> Point:
        x, y = self.recipe.at
        return x, self.level, y

    @property
    def clearing(self) -> tuple[float, float, float]:
        """x, y and radius."""
        return *self.recipe.at, self.form.radius + YARD

    @property
    def footprint(self) -> Footprint:
        return footprint_of(self.recipe, self.form)


def place_buildings(site: Site, terrain: Terrain, earlier: Placed) -> Placed:
    places = terrain.on_land("buildings.{}.at", [each.at for each in site.buildings])
    sited, taken, fates = [], earlier.footprints, np.full(len(places), Fate.MADE)
    for index, (building, place) in enumerate(zip(site.buildings, places, strict=True)):
        form = form_of(building, site)
        fates[index] = fate_of(building, form, terrain, taken)
        if fates[index] == Fate.MADE:
            level = terrain.at(
                terrain.height if form.stands_on == "ground" else terrain.level, place
            )
            sited.append(SitedBuilding(building, form, float(level)))
            taken.append(sited[-1].footprint)
    report_each("buildings", np.arange(len(fates)), fates)
    assets = [_asset(each, number, terrain) for number, each in enumerate(sited)]
    return Placed(
        InstanceTable.one_of_each(assets, [each.origin for each in sited]),
        np.array([each.clearing for each in sited]).reshape(-1, 3),
        tuple(sited),
    )


def fate_of(building: Building, form: Form, terrain: Terrain, taken: list[Footprint]) -> Fate:
    """A ship needs water, a quay the shore, the rest dry land, and each a place to itself."""
    place = np.array(building.at)
    shore = terrain.at(terrain.shore, place)
    match form.stands_on:
        case "shallows" if abs(shore) >= max(QUAY_REACH, terrain.cell):
            return Fate.OFF_SHORE
        case "water" if shore >= -LEAST_OFFING:
            return Fate.NOT_AFLOAT
        case "ground" if not terrain.holds(place, form.radius):
            return Fate.OFF_LAND
        case "ground" if not terrain.is_inland(place, form.radius):
            return Fate.IN_WATER
    return Fate.BUILT_OVER if overlaps_any(footprint_of(building, form), taken) else Fate.MADE


def footprint_of(building: Building, form: Form) -> Footprint:
    plan, ahead = form.plan, _turned(np.array([1.0, 0, 0]), building)[::2]
    middle = ahead * (plan.back + plan.front) / 2 + building.at
    if plan.is_round:
        return Footprint(middle, ahead, 0, 0, rounding=plan.width / 2)
    half_length, is_deck = (plan.front - plan.back) / 2, form.design.form == "quay"
    return Footprint(middle, ahead, half_length, plan.width / 2, is_deck=is_deck)


def _turned(points: Floats, building: Building) -> Floats:
    """From a form's axes, whose front is east, to the site's."""
    return rotated_y(points, 90 - building.facing)


def _foundation(plan: GroundPlan) -> list[Solid]:
    """Masonry under a house, and its door's sill, for a site to carry down to the ground."""
    colour, depth, y = FOUNDATION_COLOUR, FOUNDATION_DEPTH, -FOUNDATION_DEPTH / 2
    sill = (plan.front - SILL_LENGTH, 0, 0), (plan.front, 0, 0)
    if plan.is_round:
        masonry = rod(colour, (0, -depth, 0), (0, 0, 0), plan.width, role="masonry")
    else:
        masonry = beam(colour, (plan.back, y, 0), (plan.front, y, 0), plan.width, depth, "masonry")
    return [masonry, beam(colour, *sill, 1.0, SILL_LENGTH, "door")]


def _asset(sited: SitedBuilding, number: int, terrain: Terrain) -> Asset:
    building, form = sited.recipe, sited.form
    design = structs.replace(form.design, seed=number)
    grown = grow_building(design)
    solids = [*grown.solids, *(_foundation(form.plan) if design.form == "house" else ())]
    ends = (
        _turned(np.reshape([(solid.start, solid.end) for solid in solids], (-1, 2, 3)), building)
        + sited.origin
    )
    on_site = [
        solid._replace(start=as_point(start), end=as_point(end))
        for solid, (start, end) in zip(solids, ends, strict=True)
    ]
    return structure_asset(
        form.name,
        "buildings",
        on_site,
        sited.origin,
        terrain,
        number=number,
        panels=grown.panels.placed(turn=90 - building.facing),
        palette=grown.palette,
        stands_on=form.stands_on,
        record={
            "form": design.form if building.design else building.form,
            "design": form.name,
            "at": building.at,
            "level": sited.level,
            "facing": building.facing,
        },
    )
