"""One place in a world, as the recipe of a site that stands alone.

The world's cells are far too coarse to cut the site from. So its land is seeded, and takes from the
map the way that it faces, its hills, its shore, its biome, and any river, road and town.
"""

import re
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from seedscape.basics.arrays import Floats, clamp
from seedscape.basics.chance import Stream, derive
from seedscape.basics.errors import SeedscapeError, quote
from seedscape.growth.land.compass import left_of, toward
from seedscape.growth.land.grids import sample_at
from seedscape.growth.land.landforms import usual_relief
from seedscape.growth.sites.ground import Heightfield
from seedscape.growth.sites.paths import path_line
from seedscape.growth.sites.stages import SitePipeline
from seedscape.growth.sites.towns.layout import ground_to_a_house, radius_of
from seedscape.growth.sites.towns.placing import DISTRICT, culture_in
from seedscape.growth.sites.towns.siting import best_centre, room_round
from seedscape.growth.worlds import surroundings
from seedscape.growth.worlds.lookups import Cell
from seedscape.growth.worlds.places import POPULATIONS, as_town
from seedscape.growth.worlds.records import GrownWorld, Landmark, Place, Port, Town
from seedscape.growth.worlds.site_buildings import BUILT_SIGNS, doorstep, reach_of, with_building
from seedscape.growth.worlds.site_roads import site_roads
from seedscape.growth.worlds.surroundings import NearRiver
from seedscape.recipes.checking import plain
from seedscape.recipes.goods import BIOMES, Biome
from seedscape.recipes.land import SiteLand
from seedscape.recipes.loading import from_table
from seedscape.recipes.site import TOWN_SHOTS, Site

# Lengths are metres. A site is wider by so much for each house, and has a cell to the metre.
SMALLEST, WIDTH_OF_A_HOUSE, MOST_CELLS = 380, 0.9, 513
PEOPLE_TO_A_HOUSE, FEWEST_HOUSES, FEWEST_IN_A_PORT, MOST_HOUSES, WALLED_FROM = 160, 5, 16, 200, 100
ROOM_TO_SPARE = 2.2  # A town takes only one part in so many of the easy ground round it.
# A form's relief is multiplied by the least, and by HILL_GAIN times the hills near it, to the most.
LEAST_RELIEF, MOST_RELIEF, HILL_GAIN = 0.8, 1.15, 2.0
PLAIN_BELOW, MOUNTAINS_ABOVE = 0.05, 0.3  # the hills near it, as a fraction of the world's relief
NARROWEST_RIVER, MOST_ADDED_WIDTH, FLOW_GAIN = 9, 12, 4000  # It widens with its flow.
RIVER_ASIDE, LAKE_DOWNHILL, LAKE_RADIUS = 0.08, 0.22, 0.17  # fractions of the site's size
ROAD_FROM_PORT = 16.0  # It starts so far inland of the market.
ANGLES = (28, 34, 40)  # of the scene view, in degrees
VISITED_SIGNS = (*BUILT_SIGNS, *POPULATIONS, "peak")
TYPED_CELL = re.compile(r"\s*[\[(]?\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*[])]?\s*")


class Setting(NamedTuple):
    """How one of a world's biomes is shown on a site."""

    site_biome: str
    tree: str  # in a town's gardens
    crop: str
    plant_density: float = 1.0  # multiplies that of each of its stands
    ground: dict[str, Any] | None = None


SETTINGS: dict[Biome, Setting] = {
    "ice": Setting("tundra", "scrub-willow", "grass-tuft", 0.3),
    "tundra": Setting("tundra", "scrub-willow", "grass-tuft"),
    "taiga": Setting("boreal", "birch", "wheat"),
    "mountain": Setting("alpine", "birch", "wheat"),
    "grassland": Setting("temperate", "olive", "wheat", 0.4, {"dryness": 0.5}),
    "forest": Setting("temperate", "fruit-tree", "wheat"),
    "desert": Setting("desert", "palm", "wheat"),
    "savanna": Setting("savanna", "palm", "maize"),
    "jungle": Setting("tropical", "palm", "maize"),
}


def find_place(world: GrownWorld, place: object) -> Port | Town | Place | Cell:
    """From a name, a record, a cell or "COL,ROW". A cell that has a port or a town gives that."""
    if isinstance(place, Port | Town | Place | Landmark):
        place = place.name
    elif isinstance(place, tuple | list | np.ndarray):
        place = ",".join(map(str, place))
    if not (typed := TYPED_CELL.fullmatch(str(place))):
        return _on_land(world, world.place(str(place)))
    (column, row), (rows, columns) = map(int, typed.groups()), world.sea.shape
    if not (0 <= column < columns and 0 <= row < rows):
        raise SeedscapeError(
            f"Cell {column},{row} is off the map, which runs from 0,0 to {columns - 1},{rows - 1}."
        )
    if (biome := BIOMES[world.biome[row, column]]) not in SETTINGS:
        raise SeedscapeError(f"Cell {quote(f'{column},{row}')} is {biome}. Visit a cell of land.")
    settlements: tuple[Port | Town, ...] = (*world.ports, *world.towns)
    return next((each for each in settlements if each.cell == (column, row)), (column, row))


def _on_land(
    world: GrownWorld, named: Port | Town | Place | Landmark
) -> Port | Town | Place | Cell:
    if isinstance(named, Port | Town):
        return named
    if (biome := BIOMES[world.biome[named.cell[::-1]]]) not in SETTINGS:
        raise SeedscapeError(f"{quote(named.name)} is on a cell of {biome}. Visit a place on land.")
    if isinstance(named, Landmark):
        return named.cell
    if named.sign in VISITED_SIGNS:
        return named if named.sign in BUILT_SIGNS else as_town(world, named) or named.cell
    column, row = named.cell
    raise SeedscapeError(
        f"{quote(named.name)} is a {named.sign}, which a visit cannot make. For the bare land"
        f" there, visit its cell, {column},{row}."
    )


def visit_place(world: GrownWorld, place: Port | Town | Place | Cell) -> Site:
    settlement = place if isinstance(place, Port | Town) else None
    cell = place.cell if isinstance(place, Port | Town | Place) else place
    seed, biome = derive(world.recipe.seed, f"visit to {cell}"), BIOMES[world.biome[cell[::-1]]]
    setting = SETTINGS.get(biome, SETTINGS["grassland"])
    river = surroundings.river_near(world, cell)
    houses = _houses(settlement) if settlement else 0
    land = _land(world, cell, river, houses, Stream(seed, "shore"))
    table: dict[str, Any] = {
        "kind": "site",
        "seed": seed,
        "biome": setting.site_biome,
        "season": "winter" if biome == "ice" else "summer",
        "land": land,
        "ground": setting.ground or {},
        "features": [],
    }
    # Each step needs the land that the steps before it made. The pipeline caches that.
    pipeline, roads = SitePipeline(), surroundings.road_bearings(world, cell)
    if river:
        table["rivers"] = [_river(pipeline.land(from_table(table)), land, river)]

    if surroundings.is_by_lake(world, cell) and land["form"] != "coast":
        middle = (0.5 + toward(land["facing"]) * LAKE_DOWNHILL) * land["size"]
        table["lakes"] = [{"at": middle.round(1), "radius": round(land["size"] * LAKE_RADIUS)}]
    if settlement:
        table |= _settled(world, settlement, setting, Stream(seed, "lens"))
    site = _with_plants_of(setting, from_table(plain(table)))
    if isinstance(place, Place):
        site = with_building(site, pipeline.terrain(site), world, place)
    return _with_roads(site, pipeline, roads) if roads or settlement else site


def _houses(settlement: Port | Town) -> int:
    fewest = FEWEST_IN_A_PORT if isinstance(settlement, Port) else FEWEST_HOUSES
    return min(fewest + max(settlement.population // PEOPLE_TO_A_HOUSE - 3, 0), MOST_HOUSES)


def _land(
    world: GrownWorld, cell: Cell, river: NearRiver | None, houses: int, chance: Stream
) -> dict[str, Any]:
    hills, size = surroundings.hills_near(world, cell), SMALLEST + round(houses * WIDTH_OF_A_HOUSE)
    land: dict[str, Any] = {"size": size, "cells": min(size + 1, MOST_CELLS)}
    if surroundings.is_coastal(world, cell):
        land |= {"form": "coast", "shore": surroundings.shore_at(world, cell, chance)}
        land["facing"] = surroundings.sea_side(world, cell)
    else:
        is_desert = BIOMES[world.biome[cell[::-1]]] == "desert"
        land["form"] = "valley" if river else "hills"
        if hills < PLAIN_BELOW:
            land["form"] = "dunes" if is_desert and not (river or houses) else "plain"
        elif hills > MOUNTAINS_ABOVE and not river:
            land["form"] = "mountains"
        land["facing"] = river.bearing if river else surroundings.downhill(world, cell)
    steepness = float(clamp(LEAST_RELIEF + hills * HILL_GAIN, most=MOST_RELIEF))
    steepness /= 2 if land["form"] == "plain" else 1
    return land | {"relief": round(size * usual_relief(SiteLand(**land)) * steepness)}


def _river(ground: Heightfield, land: dict[str, Any], river: NearRiver) -> dict[str, Any]:
    """Down the land's fall line: from edge to edge, or else to the sea."""
    size, down = land["size"], toward(land["facing"])
    reach = size / 2 / np.abs(down).max()
    has_trough = land["form"] == "valley" or land.get("shore") == "river-mouth"
    aside = left_of(down) * size * RIVER_ASIDE * (not has_trough)
    line: Floats = size / 2 + aside + down * np.arange(-reach, reach)[:, None]
    if land["form"] == "coast":
        first_wet = int((sample_at(ground.heights, line, ground.cell) > 0).argmin())
        line = line[: first_wet + NARROWEST_RIVER * 2]
    points = line[[0, len(line) // 2, -1]].clip(0, size).round(1).tolist()
    width = round(NARROWEST_RIVER + min(river.flow * FLOW_GAIN, MOST_ADDED_WIDTH))
    return {"points": points, "width": width}


def _settled(
    world: GrownWorld, settlement: Port | Town, setting: Setting, chance: Stream
) -> dict[str, Any]:
    faction, houses = world.factions[settlement.faction], _houses(settlement)
    town = {
        "culture": faction.culture,
        "houses": houses,
        "walled": houses >= WALLED_FROM,
        "goods": getattr(settlement, "goods", ()),
        "flag": faction.colour,
        "tree": setting.tree,
        "crop": setting.crop,
    }
    own = world.recipe.designs.get(faction.culture)
    return {
        "towns": [town],
        "designs": {faction.culture: own} if own else {},
        "viewpoint": {
            "angle": ANGLES[int(chance.integers(len(ANGLES), 1)[0])],
            "shot": _shot(world, settlement),
        },
        "life": {"animals": ["egret", "duck", "person"], "stones": 0.3},
    }


def _shot(world: GrownWorld, settlement: Port | Town) -> int:
    """The ports of one culture take the shots in turn, so that no two are pictured alike."""
    culture = world.factions[settlement.faction].culture
    kin = [each.cell for each in world.ports if world.factions[each.faction].culture == culture]
    if settlement.cell not in kin:
        return 0
    return (kin.index(settlement.cell) + derive(world.recipe.seed, culture)) % TOWN_SHOTS + 1


def _with_plants_of(setting: Setting, site: Site) -> Site:
    stands = tuple(
        replace(stand, density=round(stand.density * setting.plant_density, 2))
        for stand in site.stands
    )
    return replace(site, stands=stands)


def _with_roads(site: Site, pipeline: SitePipeline, bearings: list[float]) -> Site:
    """They meet at its building or its town. The town's place and size are settled here."""
    terrain = pipeline.terrain(site)
    hub = doorstep(site) if site.buildings else np.full(2, site.land.size / 2)
    for town in site.towns:
        culture = culture_in(site, town)
        radius, nothing = radius_of(culture, town.houses), np.zeros((0, 3))
        if (centre := best_centre(terrain, radius, nothing[:, :2], nothing)) is not None:
            room = room_round(terrain, centre, radius * DISTRICT) / ROOM_TO_SPARE
            houses = max(min(town.houses, int(room / ground_to_a_house(culture))), FEWEST_HOUSES)
            site = replace(site, towns=(replace(town, at=tuple(centre.tolist()), houses=houses),))
            hub = centre - toward(site.land.facing) * ROAD_FROM_PORT * site.land.has_sea
    built = [(each.at, reach_of(each, site)) for each in site.buildings]
    paths = site_roads(terrain, hub, bearings, built) if bearings else ()
    is_crossed = any(terrain.is_wet(path_line(path)).any() for path in paths)
    return replace(
        site, paths=paths, crossings=int(bool(site.towns and site.rivers) and not is_crossed)
    )
