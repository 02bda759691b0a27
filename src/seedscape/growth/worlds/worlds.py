"""Growing a world: land, climate and rivers, then the people."""

from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, even_steps, smoothstep
from seedscape.basics.chance import Stream
from seedscape.basics.noise import fractal
from seedscape.basics.progress import report
from seedscape.growth.land.grids import resized
from seedscape.growth.worlds import realms, survey, trade
from seedscape.growth.worlds.climate import biomes_of, climate_of
from seedscape.growth.worlds.drift import drift
from seedscape.growth.worlds.lands import world_heights
from seedscape.growth.worlds.names import Namer
from seedscape.growth.worlds.networks import Way, connect
from seedscape.growth.worlds.rivers import Lake, River, find_rivers
from seedscape.growth.worlds.seas import Seas, distances_within, find_seas
from seedscape.growth.worlds.settling import Founding, harbours, pinned_ports, wave_sizes
from seedscape.recipes.goods import BIOMES
from seedscape.recipes.world import World

# The most distinct come first.
FACTION_COLOURS = """
    #c8342c #27449c #e9a40f #1c7d4d #8a3fa8 #0f9fb0 #e0609c #e8671b #8a5526 #33302e #7fb52a #7d1f3d
    #6f7fe0 #d22c8c #0d5560 #b9a36a #56611c #43216b #f2a38b #5fc9a0 #6d7480 #c9a0e8 #a8731a #2c7fd1
""".split()  # noqa: SIM905
ROUTE_DETOUR = 2.3
OFFING = 0.022  # of the map's width: how far out ships like to keep


class Faction(NamedTuple):
    """With the figures by which fairness can be checked."""

    name: str
    colour: str
    ports: int
    towns: int
    land: float  # square kilometres
    population: int
    wealth: float  # thousands of people, times the usual price of what they make


class Port(NamedTuple):
    name: str
    faction: int  # an index into the world's factions
    cell: tuple[int, int]  # column, row
    wave: int
    population: int
    goods: tuple[str, ...]
    prices: dict[str, float]


class Town(NamedTuple):
    name: str
    faction: int
    cell: tuple[int, int]
    population: int


@dataclass(frozen=True)
class GrownWorld:
    recipe: World
    name: str
    cell: float  # metres
    height: Floats  # metres above the sea
    water: Floats  # the surface of seas and lakes, NaN elsewhere
    sea: Flags
    temperature: Floats
    rain: Floats
    biome: Integers  # indices into BIOMES
    downstream: Integers
    rivers: tuple[River, ...]
    lakes: tuple[Lake, ...]
    realm: Integers  # each cell's faction, or -1
    zone: int  # no port is within this many steps, along rows and columns, of another
    tracks: Integers  # the settler boats' visits to each cell
    factions: tuple[Faction, ...]
    ports: tuple[Port, ...]
    towns: tuple[Town, ...]
    routes: tuple[Way, ...]  # between ports
    roads: tuple[Way, ...]  # their ends count the ports, then the towns


Grown = TypeVar("Grown", bound=GrownWorld)


def grow_world(world: World, kind: type[Grown]) -> Grown:
    """`kind` is GrownWorld, or a subclass that can do more."""
    wave_sizes(world)  # Refuses too many ports before any work.
    report("Raising land", 0.0)
    height = world_heights(world)
    seas = find_seas(height, world.wrap)
    pins = pinned_ports(world, seas.coast)
    report("Filling rivers", 0.3)
    temperature, rain = climate_of(world, height)
    height, water, drainage, rivers, lakes = find_rivers(world, height, seas.sea, rain)
    dry, flow, columns = np.isnan(water), drainage.area, height.shape[1]
    biome = biomes_of(world, height, seas.sea, ~dry, temperature, rain)
    fertility = realms.fertility_of(temperature, rain, height, world.land.relief)

    report("Founding ports", 0.5)
    merit = np.zeros(height.shape, np.float32)
    merit[seas.coast] = survey.harbour_merit(world, seas, fertility, flow)
    foundings, zone, tracks, routes = _found_ports(world, seas, merit, pins)
    cells = np.array([each[:2] for each in foundings], np.intp).reshape(-1, 2)

    report("Spreading realms", 0.7)
    costs = realms.land_costs(world, height, dry, fertility)
    holder = realms.hinterlands(world, costs, flow, cells)
    realm = np.array([*(each.faction for each in foundings), -1], np.int8)[holder]
    sites = realms.town_sites(world, (holder >= 0) & ~seas.coast, fertility, flow, cells)
    roads = realms.build_roads(world, costs, holder, cells, sites)

    report("Opening trade", 0.85)
    namer = Namer(world.seed, (pin.name for pin in pins))
    names = [namer.name(index, "faction", index) for index in range(world.ports.factions)]
    title = world.name or namer.name(0, "world", 0)
    ports = _ports(world, foundings, merit, holder, biome, routes, namer)
    luck = Stream(world.seed, "towns").shares(len(sites))
    towns = tuple(
        Town(
            namer.name(realm[row, column], "town", index),
            int(realm[row, column]),
            (column, row),
            int(300 + 9000 * float(fertility[row, column]) * luck[index]),
        )
        for index, (column, row) in enumerate(sites.tolist())
    )
    cell = world.land.size / columns
    factions = _factions(
        world,
        names,
        ports,
        towns,
        np.bincount(realm[realm >= 0], minlength=len(names)) * (cell * cell / 1e6),
    )
    land = (
        world,
        title,
        cell,
        height,
        water,
        seas.sea,
        temperature,
        rain,
        biome,
        drainage.downstream,
        rivers,
        lakes,
    )
    return kind(*land, realm, zone, tracks, factions, ports, towns, tuple(routes), tuple(roads))


def _found_ports(
    world: World, seas: Seas, merit: Floats, pins: list[Founding]
) -> tuple[list[Founding], int, Integers, list[Way]]:
    if world.ports.method == "drift":
        foundings, zone, tracks = drift(world, seas, pins)
        return (
            foundings,
            zone,
            tracks,
            _sea_routes(
                world, seas, np.array([each[:2] for each in foundings], np.intp).reshape(-1, 2)
            ),
        )
    cells, zone = survey.chart_harbours(world, seas.coast, merit[seas.coast], pins)
    routes, tracks = _sea_routes(world, seas, cells), np.zeros(merit.shape, np.int32)
    foundings, harbour = survey.settle(world, cells, routes, pins, tracks)
    port = np.argsort(harbour, kind="stable").tolist()
    return (
        foundings,
        zone,
        tracks,
        [way._replace(start=port[way.start], end=port[way.end]) for way in routes],
    )


def _sea_routes(world: World, seas: Seas, cells: Integers) -> list[Way]:
    """Ships keep off the shore, and slow currents bend their courses."""
    rows, columns = seas.ocean.shape
    x, y = np.meshgrid(even_steps(128) * 12, even_steps(128) * 12 * rows / columns)
    currents = resized(
        fractal(world.seed, "currents", x, y, 2, period=12 * world.wrap).astype(np.float32),
        (rows, columns),
        world.wrap,
    )
    inshore = smoothstep(OFFING * columns, 0, distances_within(seas.ocean, world.wrap))
    costs = (1.2 + currents * 0.45 + inshore * 1.6) * seas.ocean
    return connect(costs, harbours(cells, seas.ocean, world.wrap), world.wrap, ROUTE_DETOUR)


def _ports(
    world: World,
    foundings: list[Founding],
    merit: Floats,
    holder: Integers,
    biome: Integers,
    routes: list[Way],
    namer: Namer,
) -> tuple[Port, ...]:
    if not foundings:
        return ()
    held, cells = holder >= 0, np.array([each[:2] for each in foundings])
    areas = np.bincount(
        holder[held] * len(BIOMES) + biome[held], minlength=len(cells) * len(BIOMES)
    ).reshape(len(cells), -1)
    size = areas.sum(1, keepdims=True)
    # A good harbour with wide lands behind it grows large, and an old one larger.
    promise = (0.25 + merit[cells[:, 1], cells[:, 0]]) * np.sqrt(np.sqrt(size[:, 0] / size.mean()))
    promise *= (0.6 + Stream(world.seed, "populations").shares(len(cells))) / [
        1 + each.wave * 0.3 for each in foundings
    ]
    populations = (4 + promise * promise * 160).astype(np.intp) * 100
    made = trade.produce(world, cells, areas / np.maximum(size, 1), populations, biome.shape[1])
    prices = trade.prices_of(world, made, routes, biome.shape[1])
    return tuple(
        Port(
            name or namer.name(faction, "port", index),
            faction,
            (column, row),
            wave,
            int(populations[index]),
            tuple(world.goods[good].name for good in made[index]),
            prices[index],
        )
        for index, (column, row, faction, wave, name) in enumerate(foundings)
    )


def _factions(
    world: World, names: list[str], ports: tuple[Port, ...], towns: tuple[Town, ...], areas: Floats
) -> tuple[Faction, ...]:
    usual, factions = {good.name: good.price for good in world.goods}, []
    for index, name in enumerate(names):
        own_ports = [port for port in ports if port.faction == index]
        own_towns = [town for town in towns if town.faction == index]
        people = sum(port.population for port in own_ports) + sum(
            town.population for town in own_towns
        )
        wealth = (
            sum(port.population * sum(usual[good] for good in port.goods) for port in own_ports)
            / 1000
        )
        factions.append(
            Faction(
                name,
                FACTION_COLOURS[index],
                len(own_ports),
                len(own_towns),
                round(float(areas[index]), 1),
                people,
                round(wealth, 1),
            )
        )
    return tuple(factions)
