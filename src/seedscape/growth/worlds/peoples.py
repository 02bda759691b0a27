"""Who lives in a world: its ports, towns and factions, with their names and numbers."""

import math
from collections.abc import Sequence

import numpy as np

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.chance import Stream
from seedscape.basics.errors import quote
from seedscape.basics.notices import listed, notify
from seedscape.growth.worlds import trade
from seedscape.growth.worlds.country import Country, window
from seedscape.growth.worlds.names import Namer, culture_of
from seedscape.growth.worlds.records import Faction, Port, Town
from seedscape.growth.worlds.settling import Founding, cells_of
from seedscape.recipes.goods import BIOMES
from seedscape.recipes.world import World

# The most distinct come first.
FACTION_COLOURS = """
    #c8342c #27449c #e9a40f #1c7d4d #8a3fa8 #0f9fb0 #e0609c #e8671b #8a5526 #33302e #7fb52a #7d1f3d
    #6f7fe0 #d22c8c #0d5560 #b9a36a #56611c #43216b #f2a38b #5fc9a0 #6d7480 #c9a0e8 #a8731a #2c7fd1
""".split()  # noqa: SIM905
ALIKE_COLOURS = 60  # apart, in bytes of red, green and blue
# An added port lives off the land within this fraction of the map's width.
ADDED_PORT_REACH = 0.03
# A port's people, in hundreds: the fewest, and what a promise of 1 adds.
SMALLEST_PORT, PROMISING_PORT = 4, 160
# Its promise starts from these, before its harbour's merit and a random number are added.
LEAST_MERIT, LEAST_FORTUNE = 0.25, 0.6
LATER_WAVE = 0.3  # how much each wave's ports fall behind the last
SMALLEST_TOWN, FERTILE_TOWN = 300, 9000  # people: the fewest, and the most that good land adds


def faction_names(world: World, namer: Namer) -> list[str]:
    made_up = [namer.name(index, "faction", index) for index in range(world.ports.factions)]
    return [*world.ports.names, *made_up[len(world.ports.names) :]][: len(made_up)]


def report_spares(world: World) -> None:
    count = world.ports.factions
    for field in ("names", "colours", "cultures"):
        given = getattr(world.ports, field)
        if spare := [quote(each) for each in given[count:]]:
            notify(
                f"ports.{field} has {len(given)}, but ports.factions is {count}. Left out:"
                f" {listed(spare)}."
            )


def people_ports(
    world: World, foundings: list[Founding], country: Country, holder: Integers, namer: Namer
) -> list[Port]:
    """With no prices yet."""
    if not foundings:
        return []
    held, cells, biome = holder >= 0, cells_of(foundings), country.biome
    areas = np.bincount(holder[held] * len(BIOMES) + biome[held], None, len(cells) * len(BIOMES))
    areas = areas.reshape(len(cells), -1)
    size = areas.sum(1, keepdims=True)
    populations = _populations(
        country.merit[cells[:, 1], cells[:, 0]],
        size[:, 0] / size.mean(),
        np.array([each.wave for each in foundings]),
        Stream(world.seed, "populations"),
    )
    made = trade.produce(world, cells, areas / np.maximum(size, 1), populations, biome.shape[1])
    return [
        Port(namer.name(faction, "port", index), faction, cell, wave, population, goods, {})
        for index, ((cell, faction, wave), population, goods) in enumerate(
            zip(foundings, populations.tolist(), made, strict=True)
        )
    ]


def added_port(
    world: World, cell: tuple[int, int], faction: int, country: Country, settled: Sequence[Port]
) -> Port:
    """With no name yet. It depends on no other pin: only on its cell and the `settled` ports."""
    chance = Stream(world.seed, f"population at {cell}")
    merit = country.merit[cell[::-1]][None]
    population = int(_populations(merit, np.ones(1), np.zeros(1, np.intp), chance)[0])
    reach = max(round(ADDED_PORT_REACH * country.biome.shape[1]), 1)
    is_dry = window(country.land_costs, cell, reach, world.wrap) > 0
    areas = np.bincount(window(country.biome, cell, reach, world.wrap)[is_dry], None, len(BIOMES))
    goods = trade.produce_of_added_port(
        world, cell, areas / max(areas.sum(), 1), population, settled
    )
    return Port("", faction, cell, 0, population, goods, {})


def _populations(merit: Floats, land: Floats, waves: Integers, chance: Stream) -> Integers:
    """A good harbour with wide lands behind it grows large, and an old one larger. `land` is each
    port's, over the mean."""
    promise = (LEAST_MERIT + merit) * np.sqrt(np.sqrt(land))
    promise *= (LEAST_FORTUNE + chance.uniform(len(merit))) / (1 + waves * LATER_WAVE)
    return (SMALLEST_PORT + promise * promise * PROMISING_PORT).astype(np.intp) * 100


def people_towns(
    world: World, cells: Integers, realm: Integers, fertility: Floats, namer: Namer
) -> tuple[Town, ...]:
    random = Stream(world.seed, "towns").uniform(len(cells))
    return tuple(
        Town(
            namer.name(realm[row, column], "town", index),
            int(realm[row, column]),
            (column, row),
            int(SMALLEST_TOWN + FERTILE_TOWN * float(fertility[row, column]) * random[index]),
        )
        for index, (column, row) in enumerate(cells.tolist())
    )


def _faction_colours(own: Sequence[str]) -> list[str]:
    """The user's, then ours. Those of ours that look like one of theirs come last."""

    def is_alike(colour: str) -> bool:
        gaps = (math.dist(bytes.fromhex(colour[1:]), bytes.fromhex(each[1:])) for each in own)
        return any(gap < ALIKE_COLOURS for gap in gaps)

    return [*own, *sorted((each for each in FACTION_COLOURS if each not in own), key=is_alike)]


def count_factions(
    world: World, names: list[str], ports: Sequence[Port], towns: Sequence[Town], realm: Integers
) -> tuple[Faction, ...]:
    usual, factions, cell = world.usual_prices, [], world.land.size / realm.shape[1]
    areas = np.bincount(realm[realm >= 0], minlength=len(names)) * (cell * cell / 1e6)
    colours = _faction_colours(world.ports.colours[: len(names)])
    for index, name in enumerate(names):
        own_ports = [port for port in ports if port.faction == index]
        own_towns = [town for town in towns if town.faction == index]
        people = sum(place.population for places in (own_ports, own_towns) for place in places)
        wealth = sum(
            port.population * sum(map(usual.__getitem__, port.goods)) for port in own_ports
        )
        figures = round(float(areas[index]), 1), people, round(wealth / 1000, 1)
        tally = len(own_ports), len(own_towns), *figures
        factions.append(Faction(name, colours[index], *tally, culture_of(world, index), name))
    return tuple(factions)
