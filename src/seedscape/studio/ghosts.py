"""A thing that is about to be placed: what it looks like, and whether it can go where it is."""

from typing import Any

import numpy as np
from msgspec.structs import replace

from seedscape.basics.errors import SeedscapeError
from seedscape.growth.assets.asset import Asset
from seedscape.growth.plants.habits import habit_of
from seedscape.growth.plants.planting import grow_plant
from seedscape.growth.props.buildings import grow_building
from seedscape.growth.props.forms import form_of
from seedscape.growth.sites.bridges import can_be_bridged
from seedscape.growth.sites.buildings import fate_of
from seedscape.growth.sites.footprints import built_over
from seedscape.growth.sites.groups import plant_design
from seedscape.growth.sites.habitats import fates_at
from seedscape.growth.sites.omissions import Fate
from seedscape.growth.sites.sites import GrownSite
from seedscape.recipes.fields import Place
from seedscape.recipes.site import Site

# Metres of dry ground that each of these needs round its place, or round each of its corners.
DRY_ROOM = {"beds": 2.0, "hedges": 1.0, "fences": 0.0, "fields": 0.0, "towns": 0.0}
# The fractions of a grove that its plants' crowns, and their feet, can take with none left out.
CROWN_COVER, FOOT_COVER, MOST_IN_GROVE = 0.7, 0.45, 100


def ghost_asset(lone: Site) -> Asset:
    """`lone` is a recipe that holds just the one thing: a building, a plant or a grove."""
    if lone.buildings:
        return grow_building(form_of(lone.buildings[0], lone).design)
    design = plant_design(lone, _only(lone.plants or lone.groves).design)
    return grow_plant(replace(design, season=lone.season))


def room_in_grove(lone: Site) -> int:
    grove = _only(lone.groves)
    habit = habit_of(plant_design(lone, grove.design))
    room = max(habit.crown * habit.crown / CROWN_COVER, habit.foot * habit.foot / FOOT_COVER)
    return min(max(int(grove.radius * grove.radius / room), 1), MOST_IN_GROVE)


def fate_on(site: GrownSite, lone: Site, field: str, moved_from: Place | None) -> Fate:
    """What would become of the one entry of `lone`'s list `field`, if `site` were given it."""
    entry = _only(getattr(lone, field))
    places = np.array([entry.at if hasattr(entry, "at") else entry.points[-1]], float)
    itself = {id(each) for each in site.buildings if each.recipe.at == moved_from}
    taken = [each.footprint for each in site.placed.structures if id(each) not in itself]
    if not site.holds(places)[0]:
        return Fate.OFF_LAND
    if field == "buildings":
        return fate_of(entry, form_of(entry, lone), site, taken)
    if field == "bridges":
        return Fate.MADE if can_be_bridged(site, entry.at) else Fate.NO_CROSSING
    if field in ("plants", "groves"):
        habit = habit_of(plant_design(lone, entry.design))
        foot, floats = np.array([habit.foot]), np.array([habit.stands_on == "water"])
        if field == "plants" and built_over(taken, places, foot, floats)[0]:
            return Fate.BUILT_OVER
        return Fate(fates_at(habit, site, places)[0])
    is_wet = field in DRY_ROOM and not site.is_inland(places, DRY_ROOM[field])[0]
    return Fate.IN_WATER if is_wet else Fate.MADE


def _only(entries: tuple[Any, ...]) -> Any:
    if not entries:
        raise SeedscapeError("lone lacks the thing that is to be placed.")
    return entries[0]
