"""What each port makes, and what it pays for everything else."""

import numpy as np
from scipy.sparse.csgraph import dijkstra

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.chance import Stream
from seedscape.growth.worlds.networks import Way, graph_of
from seedscape.recipes.goods import BIOMES
from seedscape.recipes.world import World

# A price runs from the first of these shares of the usual, at a source, toward the second.
AT_SOURCE, FARTHEST = 0.6, 2.6
# It is half way there after sailing this share of the map's width.
HALF_WAY = 0.45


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
    return [
        [good for good in best[port, :count].tolist() if scores[port, good] > 0]
        for port, count in enumerate(counts)
    ]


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
