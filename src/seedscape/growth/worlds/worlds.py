"""Growing a world: land, climate and rivers, then the people."""

import numpy as np
from msgspec.structs import replace

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.progress import report
from seedscape.basics.threads import beside
from seedscape.growth.worlds import peoples, realms, survey, trade
from seedscape.growth.worlds.climate import biomes_of, climate_of
from seedscape.growth.worlds.country import Country, sea_costs, sea_routes
from seedscape.growth.worlds.drift import drift
from seedscape.growth.worlds.edits import Settlement, with_pins
from seedscape.growth.worlds.landlocked import settle_inland
from seedscape.growth.worlds.lands import world_land
from seedscape.growth.worlds.names import Namer
from seedscape.growth.worlds.networks import renumbered
from seedscape.growth.worlds.pins import check_cells, check_pins
from seedscape.growth.worlds.places import check_places, with_names
from seedscape.growth.worlds.records import GrownWorld
from seedscape.growth.worlds.rivers import find_rivers, with_lake_basins
from seedscape.growth.worlds.roads import build_roads, inland_roads
from seedscape.growth.worlds.sailing import Pilot
from seedscape.growth.worlds.seas import find_seas
from seedscape.growth.worlds.settling import cells_of, wave_sizes
from seedscape.growth.worlds.towns import town_sites
from seedscape.recipes.world import World


def grow_world(asked: World, given_heights: Floats | None = None) -> GrownWorld:
    world = asked
    namer = Namer(world, world.ports.names)
    names = peoples.faction_names(world, namer)
    title = world.name or namer.name(0, "world", 0)
    # What can be refused at once is refused before any work.
    wave_sizes(world)
    check_pins(world, names)
    check_places(world)
    peoples.report_spares(world)
    report("Raising land", 0.0)
    world, height = world_land(world, given_heights)
    seas = find_seas(height, world.wrap)
    check_cells(world, seas.coast)
    report("Filling rivers", 0.3)
    sailing_costs = beside(sea_costs, world, seas)
    temperature, rain = climate_of(world, height)
    if given_heights is None and not world.land.heightmap:
        height = with_lake_basins(world, height, seas.sea, rain)
    height, water, downstream, flow, rivers, lakes = find_rivers(world, height, seas.sea, rain)
    dry, columns = np.isnan(water), height.shape[1]
    biome = biomes_of(world, height, seas.sea, ~dry, temperature, rain)
    fertility = realms.fertility_of(temperature, rain, height, world.land.relief)

    report("Founding ports", 0.5)
    merit = np.zeros(height.shape, np.float32)
    merit[seas.coast] = survey.harbour_merit(world, seas, fertility, flow)
    land_costs = realms.land_costs(world, height, dry, fertility)
    country = Country(seas, height, biome, fertility, flow, merit, land_costs, sailing_costs())
    unpinned, tracks = _settle(world, country, namer)
    settled, pins = with_pins(world, country, unpinned, names, namer)

    report("Opening trade", 0.85)
    trade.report_goods(world, settled.ports)
    ports = trade.priced(world, settled.ports, settled.routes, columns)
    cell, realm = world.land.size / columns, settled.realm
    grown = GrownWorld(
        # A relief that is written in would stretch a survey's depths when it is grown again.
        recipe=replace(world, land=replace(world.land, relief=asked.land.relief)),
        given_heights=given_heights,
        relief=world.land.relief,
        name=title,
        cell=cell,
        height=height,
        water=water,
        sea=seas.sea,
        temperature=temperature,
        rain=rain,
        biome=biome,
        downstream=downstream,
        rivers=rivers,
        lakes=lakes,
        realm=realm,
        zone=settled.zone,
        tracks=tracks,
        factions=peoples.count_factions(world, names, ports, settled.towns, realm),
        ports=ports,
        towns=settled.towns,
        routes=tuple(settled.routes),
        roads=inland_roads(settled.roads, len(ports)),
        pins=pins,
        holder=settled.holder,
        founded=tuple(unpinned.ports),
        pilot=Pilot(seas.sea, world.wrap, cell),
    )
    return with_names(grown, unpinned.realm)


def _settle(world: World, country: Country, namer: Namer) -> tuple[Settlement, Integers]:
    """The world without its pins, and the boats' tracks."""
    if not country.seas.sea.any():
        return settle_inland(world, country, namer), np.zeros(country.flow.shape, np.int32)
    coast, is_drifted = country.seas.coast, world.ports.method == "drift"
    if is_drifted:
        foundings, zone, tracks = drift(world, country.seas)
        cells = cells_of(foundings)
    else:
        cells, zone = survey.chart_harbours(world, coast, country.merit[coast])
    found_routes = beside(sea_routes, world, country, cells)
    report("Spreading realms", 0.7)
    hinterlands = realms.hinterlands(world, country, cells)
    sites = town_sites(world, country, hinterlands >= 0, cells)
    routes = found_routes()
    if not is_drifted:  # Settlers follow the routes, and ports are numbered as they are founded.
        tracks = np.zeros(coast.shape, np.int32)
        foundings, harbour = survey.settle(world, cells, routes, tracks)
        numbers, cells = np.argsort(harbour, kind="stable").tolist(), cells_of(foundings)
        routes = renumbered(routes, numbers)
        hinterlands = np.array([*numbers, -1], np.int32).take(hinterlands)

    holder = realms.holders_of(world, country, cells, hinterlands, sites)
    built_roads = beside(build_roads, world, country, cells, sites, holder)
    realm = realms.realm_of(foundings, holder)
    ports = peoples.people_ports(world, foundings, country, hinterlands, namer)
    towns = peoples.people_towns(world, sites.cells, realm, country.fertility, namer)
    return Settlement(ports, towns, sites, routes, built_roads(), holder, realm, zone), tracks
