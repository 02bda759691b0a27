"""Who lives in a world: its ports, towns and factions, with their names and numbers."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.chance import Stream
from seedscape.growth.worlds import trade
from seedscape.growth.worlds.names import Namer
from seedscape.growth.worlds.networks import Way
from seedscape.growth.worlds.records import Faction, Port, Town
from seedscape.growth.worlds.settling import Founding, cells_of
from seedscape.recipes.goods import BIOMES
from seedscape.recipes.world import World

# The most distinct come first.
FACTION_COLOURS = """
    #c8342c #27449c #e9a40f #1c7d4d #8a3fa8 #0f9fb0 #e0609c #e8671b #8a5526 #33302e #7fb52a #7d1f3d
    #6f7fe0 #d22c8c #0d5560 #b9a36a #56611c #43216b #f2a38b #5fc9a0 #6d7480 #c9a0e8 #a8731a #2c7fd1
""".split()  # noqa: SIM905


def faction_names(world: World, namer: Namer) -> list[str]:
    made_up = [namer.name(index, "faction", index) for index in range(world.ports.factions)]
    return [*world.ports.names, *made_up[len(world.ports.names) :]][: len(made_up)]


def people_ports(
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
    held, cells, columns = holder >= 0, cells_of(foundings), biome.shape[1]
    areas = np.bincount(holder[held] * len(BIOMES) + biome[held], None, len(cells) * len(BIOMES))
    areas = areas.reshape(len(cells), -1)
    size = areas.sum(1, keepdims=True)
    # A good harbour with wide lands behind it grows large, and an old one larger.
    promise = (0.25 + merit[cells[:, 1], cells[:, 0]]) * np.sqrt(np.sqrt(size[:, 0] / size.mean()))
    lateness = [1 + each.wave * 0.3 for each in foundings]
    promise *= (0.6 + Stream(world.seed, "populations").shares(len(cells))) / lateness
    populations = (4 + promise * promise * 160).astype(np.intp) * 100
    made = trade.produce(world, cells, areas / np.maximum(size, 1), populations, columns)
    prices = trade.prices_of(world, made, routes, columns)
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


def people_towns(
    world: World, cells: Integers, realm: Integers, fertility: Floats, namer: Namer
) -> tuple[Town, ...]:
    luck = Stream(world.seed, "towns").shares(len(cells))
    return tuple(
        Town(
            namer.name(realm[row, column], "town", index),
            int(realm[row, column]),
            (column, row),
            int(300 + 9000 * float(fertility[row, column]) * luck[index]),
        )
        for index, (column, row) in enumerate(cells.tolist())
    )


def count_factions(
    world: World, names: list[str], ports: tuple[Port, ...], towns: tuple[Town, ...], areas: Floats
) -> tuple[Faction, ...]:
    usual, factions = world.usual_prices, []
    own = world.ports.colours
    colours = [*own, *(each for each in FACTION_COLOURS if each not in own)]
    for index, name in enumerate(names):
        own_ports = [port for port in ports if port.faction == index]
        own_towns = [town for town in towns if town.faction == index]
        people = sum(place.population for listed in (own_ports, own_towns) for place in listed)
        wealth = sum(
            port.population * sum(map(usual.__getitem__, port.goods)) for port in own_ports
        )
        figures = round(float(areas[index]), 1), people, round(wealth / 1000, 1)
        factions.append(Faction(name, colours[index], len(own_ports), len(own_towns), *figures))
    return tuple(factions)
