"""The building that a visit finds at a castle, a tower, a temple, a ruin or a lighthouse."""

import numpy as np
from msgspec.structs import replace

from seedscape.basics.arrays import Floats, smoothstep
from seedscape.basics.errors import SeedscapeError, quote
from seedscape.growth.land.compass import bearing_of, span, toward
from seedscape.growth.land.grids import softened
from seedscape.growth.props.forms import form_of
from seedscape.growth.sites.terrain import Terrain
from seedscape.growth.worlds.places import ruler_near
from seedscape.growth.worlds.records import GrownWorld, Place
from seedscape.recipes.culture import Culture
from seedscape.recipes.fields import Recipe
from seedscape.recipes.loading import load
from seedscape.recipes.site import Building, Site, Stroke
from seedscape.recipes.structure import BuildingDesign

BUILT_SIGNS = ("castle", "tower", "temple", "ruin", "lighthouse")
# Lengths are metres. The ground is levelled so far beyond the building.
GRID_STEP, FORECOURT = 4.0, 3.0
# What each takes from a place's merit, beside 1 for being the highest, or on the shore.
SLOPE_COST, OFF_CENTRE_COST = 2.0, 2.2
SHORE_REACH = 120.0


def with_building(site: Site, terrain: Terrain, world: GrownWorld, place: Place) -> Site:
    """On levelled ground, which is high, or else by the water for a lighthouse."""
    site = replace(site, designs=site.designs | {place.sign: _design(world, place)})
    building = Building((0, 0), design=place.sign)
    # A brush flattens fully only within half its radius.
    brush = round(reach_of(building, site) * 2, 1)
    at = _best_place(terrain, brush, place, site.land.size)
    outward = at - site.land.size / 2
    facing = site.land.facing if site.land.has_sea else float(bearing_of(-outward))
    building = replace(building, at=tuple(at.tolist()), facing=facing)
    return replace(site, buildings=(building,), strokes=(Stroke("flatten", (building.at,), brush),))


def doorstep(site: Site) -> Floats:
    """Where the roads meet, in front of its building."""
    (building,) = site.buildings
    return building.at + toward(building.facing) * reach_of(building, site)


def reach_of(building: Building, site: Site) -> float:
    """The radius of the ground that it takes."""
    return form_of(building, site).radius + FORECOURT


def _design(world: GrownWorld, place: Place) -> BuildingDesign:
    """It flies the flag of the realm, and a temple is the landmark of the realm's culture."""
    faction = world.factions[ruler_near(world.realm, place.cell)]
    design: Recipe
    if place.sign == "temple":
        culture = world.recipe.designs.get(faction.culture) or load(faction.culture)
        assert isinstance(culture, Culture)
        design = culture.designs[culture.landmark]
    else:
        design = load(place.sign)
    assert isinstance(design, BuildingDesign)
    return replace(design, flag_colour=faction.colour)


def _best_place(terrain: Terrain, radius: float, place: Place, size: float) -> Floats:
    steps = np.arange(0, size, GRID_STEP)
    places = np.stack(np.meshgrid(steps, steps), -1)
    is_free = terrain.is_dry(places, radius)
    if not is_free.any():
        raise SeedscapeError(f"{quote(place.name)} has too little dry land for a {place.sign}.")
    if place.sign == "lighthouse" and terrain.wet.any():
        merit = smoothstep(SHORE_REACH, 0, terrain.at(terrain.shore, places))
    else:
        heights = terrain.ground(places)
        merit = (heights - heights.min()) / np.ptp(heights)
    merit -= softened(terrain.at(terrain.slope, places), radius / GRID_STEP) * SLOPE_COST
    merit -= span(places / size - 0.5) * OFF_CENTRE_COST
    return places.reshape(-1, 2)[np.where(is_free, merit, -np.inf).argmax()]
