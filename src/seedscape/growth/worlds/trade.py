"""What each port makes, and what it pays for everything else."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse.csgraph import dijkstra

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.chance import Stream
from seedscape.basics.errors import fold, quote
from seedscape.basics.notices import listed, notify
from seedscape.growth.worlds.networks import Way, graph_of
from seedscape.growth.worlds.records import Port
from seedscape.recipes.goods import BIOMES, GOODS, Good
from seedscape.recipes.world import World

# A price runs from the first of these fractions of the usual, at a source, toward the second.
AT_SOURCE, FARTHEST = 0.6, 2.6
# It is half way there after sailing this fraction of the map's width.
HALF_WAY = 0.45
FEWEST_GOODS, MOST_GOODS = 2, 4  # to a port
GREAT_PORT = 0.6  # of the largest's people. It makes one good more, as does any above the median.
HOMELAND_FALLOFF = 30  # how fast a good grows rare, by the square of the distance in map widths
# How well any port suits a good of the sea. It suits a craft, which needs no biome, by its size.
SEA_SUITS, CRAFT_SUITS, CRAFT_SUITS_LARGEST = 0.22, 0.1, 0.55


def produce(
    world: World, cells: Integers, fractions: Floats, populations: Integers, columns: int
) -> list[tuple[str, ...]]:
    """Each port's goods. `fractions` is (ports, biomes), of its hinterland."""
    chance = Stream(world.seed, "goods")
    suits = _suitability(world, fractions, populations, populations.max())
    # Each good has a homeland, and is rarer away from it, or nothing would be worth shipping.
    homes = cells[(suits * chance.uniform(*suits.shape)).argmax(0)]
    east, south = np.moveaxis((cells[:, None] - homes) / columns, -1, 0)
    remoteness = 1 + (east * east + south * south) * HOMELAND_FALLOFF
    scores = suits * (0.5 + chance.uniform(*suits.shape)) / remoteness
    is_large = populations > np.median(populations)
    is_great = populations > populations.max() * GREAT_PORT
    counts = FEWEST_GOODS + is_large + is_great
    best = np.argsort(-scores, axis=1, kind="stable")
    made = [
        [good for good in best[port, :count].tolist() if scores[port, good] > 0]
        for port, count in enumerate(counts)
    ]
    _place_own_goods(world, made, scores)
    known = goods_by_name(world)
    return [named_goods(known, [world.goods[good].name for good in goods]) for goods in made]


def produce_of_added_port(
    world: World, cell: tuple[int, int], fractions: Floats, population: int, others: Sequence[Port]
) -> tuple[str, ...]:
    """What suits its land. Goods already traded come first, so that far markets gain no wares."""
    largest = max([population, *(port.population for port in others)])
    suits = _suitability(world, fractions[None], np.array([population]), largest)[0]
    scores = suits * (0.5 + Stream(world.seed, f"goods at {cell}").uniform(len(suits)))
    traded = {fold(good) for port in others for good in port.goods}
    best = np.argsort(-scores, kind="stable").tolist()
    names = [world.goods[good].name for good in best if scores[good] > 0]
    names.sort(key=lambda name: fold(name) not in traded)
    return named_goods(goods_by_name(world), names)[:FEWEST_GOODS]


def _suitability(world: World, fractions: Floats, populations: Integers, largest: int) -> Floats:
    """(ports, goods): how well each could be made there."""
    suits = np.zeros((len(fractions), len(world.goods)))
    for index, good in enumerate(world.goods):
        for biome in good.biomes:
            of_land = np.sqrt(fractions[:, BIOMES.index(biome)])
            suits[:, index] += SEA_SUITS if biome == "sea" else of_land
        if not good.biomes:
            suits[:, index] = CRAFT_SUITS + CRAFT_SUITS_LARGEST * populations / largest
    return suits


def goods_by_name(world: World) -> dict[str, Good]:
    """By folded name. A good that is listed twice is one good, with the sources of both."""
    return {fold(good.name): good for good in world.goods}


def named_goods(known: dict[str, Good], names: Iterable[str]) -> tuple[str, ...]:
    """Each once, as the recipe's list spells it."""
    return tuple(dict.fromkeys(known[fold(name)].name for name in names))


def _place_own_goods(world: World, made: list[list[int]], scores: Floats) -> None:
    """Our long list is a stock to draw on, but a good that the user wrote is meant to be traded."""
    traded = {good for goods in made for good in goods}
    for index, good in enumerate(world.goods):
        if index in traded or good in GOODS:
            continue
        fitness = scores[:, index] * [len(goods) < MOST_GOODS for goods in made]
        if fitness.any():
            made[int(fitness.argmax())].append(index)


def report_goods(world: World, ports: Sequence[Port]) -> None:
    """Tells of the user's own goods that are not traded as they were written."""
    known, traded = goods_by_name(world), {fold(good) for port in ports for good in port.goods}
    for good in world.goods:
        if good.price != known[fold(good.name)].price:
            notify(f"goods: {quote(good.name)} is listed with two prices. The later one is used.")
    own = dict.fromkeys(good.name for good in world.goods if good not in GOODS)
    if unmade := [quote(name) for name in own if fold(name) not in traded]:
        notify(
            f"goods: no port makes {listed(unmade)}, for none has the right biomes and room for"
            " more, or a pin gave it other goods. Add biomes or ports, or give it to a pinned port."
        )


def priced(
    world: World, ports: Sequence[Port], routes: Sequence[Way], columns: int
) -> tuple[Port, ...]:
    """The ports, each with the price of every good that is made anywhere."""
    graph, sources = graph_of(routes, len(ports)), dict[str, list[int]]()
    for index, port in enumerate(ports):
        for name in port.goods:
            sources.setdefault(name, []).append(index)
    table, usual = {}, world.usual_prices
    place_in_list = {good.name: index for index, good in enumerate(world.goods)}
    for name in sorted(sources, key=place_in_list.__getitem__):
        distance = dijkstra(graph, False, sources[name], min_only=True) / columns
        fraction = AT_SOURCE + (FARTHEST - AT_SOURCE) * distance / (distance + HALF_WAY)
        table[name] = (fraction * usual[name]).round(3).tolist()
    return tuple(
        port._replace(prices={name: prices[index] for name, prices in table.items()})
        for index, port in enumerate(ports)
    )
