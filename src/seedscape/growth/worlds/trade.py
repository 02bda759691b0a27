"""What each port makes, and what it pays for everything else."""

import numpy as np
from scipy.sparse.csgraph import dijkstra

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.chance import Stream
from seedscape.basics.errors import SeedscapeError, fold, quote, suggest
from seedscape.basics.notices import notify
from seedscape.growth.worlds.networks import Way, graph_of
from seedscape.recipes.goods import BIOMES, GOODS
from seedscape.recipes.world import World

# A price runs from the first of these shares of the usual, at a source, toward the second.
AT_SOURCE, FARTHEST = 0.6, 2.6
# It is half way there after sailing this share of the map's width.
HALF_WAY = 0.45
MOST_GOODS = 4  # to a port


def produce(
    world: World, cells: Integers, shares: Floats, populations: Integers, columns: int
) -> list[list[int]]:
    """Each port's goods, as indices. `shares` is (ports, biomes), of its hinterland."""
    chance = Stream(world.seed, "goods")
    suits = np.zeros((len(cells), len(world.goods)))
    for index, good in enumerate(world.goods):
        for biome in good.biomes:
            suits[:, index] += 0.22 if biome == "sea" else np.sqrt(shares[:, BIOMES.index(biome)])
        if not good.biomes:
            suits[:, index] = 0.1 + 0.55 * populations / populations.max()
    # Each good has a homeland, and is rarer away from it, or nothing would be worth shipping.
    homes = cells[(suits * chance.shares(*suits.shape)).argmax(0)]
    east, south = np.moveaxis((cells[:, None] - homes) / columns, -1, 0)
    scores = suits * (0.5 + chance.shares(*suits.shape)) / (1 + (east * east + south * south) * 30)
    counts = 2 + (populations > np.median(populations)) + (populations > populations.max() * 0.6)
    best = np.argsort(-scores, axis=1, kind="stable")
    made = [
        [good for good in best[port, :count].tolist() if scores[port, good] > 0]
        for port, count in enumerate(counts)
    ]
    pinned = pinned_goods(world)
    for port, goods in pinned.items():
        made[port], scores[port] = goods, 0
    _place_own_goods(world, made, scores)
    return _one_to_a_name(world, made)


def _indices(world: World) -> dict[str, int]:
    return {fold(good.name): index for index, good in enumerate(world.goods)}


def _one_to_a_name(world: World, made: list[list[int]]) -> list[list[int]]:
    """A good that is listed twice is one good, with the sources of both."""
    known = _indices(world)
    last = [known[fold(good.name)] for good in world.goods]
    for good, index in zip(world.goods, last, strict=True):
        if good.price != world.goods[index].price:
            notify(f"goods: {quote(good.name)} is listed with two prices. The later one is used.")
    return [list(dict.fromkeys(last[good] for good in goods)) for goods in made]


def pinned_goods(world: World) -> dict[int, list[int]]:
    """The goods of each pinned port that names some. Pinned ports come first among the ports."""
    known = _indices(world)
    pinned = {port: pin.goods for port, pin in enumerate(world.ports.pinned) if pin.goods}
    for port, names in pinned.items():
        for name in names:
            if fold(name) not in known:
                raise SeedscapeError(
                    f"ports.pinned.{port}.goods: {quote(name)} is not among goods."
                    + (suggest(fold(name), known) or f" They are {quote(', '.join(known))}.")
                )
    return {
        port: list(dict.fromkeys(known[fold(name)] for name in names))
        for port, names in pinned.items()
    }


def _place_own_goods(world: World, made: list[list[int]], scores: Floats) -> None:
    """Our long list is a stock to draw on, but a good that the user wrote is meant to be traded."""
    traded, unmade = {good for goods in made for good in goods}, []
    for index, good in enumerate(world.goods):
        if index in traded or good in GOODS:
            continue
        fitness = scores[:, index] * [len(goods) < MOST_GOODS for goods in made]
        if fitness.any():
            made[int(fitness.argmax())].append(index)
        else:
            unmade.append(quote(good.name))
    if unmade:
        notify(
            f"goods: no port makes {', '.join(unmade[:8])}{', ...' * (len(unmade) > 8)}, for none"
            " has the right biomes and room for more. Add biomes or ports, or give it to a pinned"
            " port."
        )


def prices_of(
    world: World, made: list[list[int]], routes: list[Way], columns: int
) -> list[dict[str, float]]:
    """For each port, the price of every good that is made anywhere."""
    graph, sources = graph_of(routes, len(made)), dict[int, list[int]]()
    for port, goods in enumerate(made):
        for good in goods:
            sources.setdefault(good, []).append(port)
    table = {}
    for good in sorted(sources):
        distance = dijkstra(graph, False, sources[good], min_only=True) / columns
        share = AT_SOURCE + (FARTHEST - AT_SOURCE) * distance / (distance + HALF_WAY)
        table[world.goods[good].name] = (share * world.goods[good].price).round(3).tolist()
    return [{name: prices[port] for name, prices in table.items()} for port in range(len(made))]
