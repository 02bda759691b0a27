"""Inland: who holds the land, and the roads between its towns."""

from collections.abc import Sequence

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, smoothstep
from seedscape.growth.land.grids import blurred, slopes
from seedscape.growth.worlds.country import Country
from seedscape.growth.worlds.networks import Way, connect, nearest_sources, renumbered
from seedscape.growth.worlds.records import Port
from seedscape.growth.worlds.rivers import SMALLEST_RIVER
from seedscape.growth.worlds.settling import Founding
from seedscape.growth.worlds.towns import TownSites
from seedscape.recipes.world import World

# In map widths, over easy ground: a port's sway, a lone town's, and the longest road.
REALM_REACH, TOWN_REACH, LONGEST_ROAD = 0.3, 0.1, 0.2
RIVER_CROSSING = 0.02  # of the map's width
GREAT_RIVER = (3, 12)  # times the smallest river's flow: from no barrier to a whole one
ROAD_DETOUR = 2.4  # two places get their own road if others would cost this many times as much
# Land goes from barren to fertile over these: degrees Celsius, rain, and fractions of the relief.
FERTILE_WARMTH, FERTILE_RAIN, FERTILE_HEIGHT = (-4, 12), (0.15, 0.7), (0.5, 0.1)
# What a cell costs beyond the 1 of easy ground.
SLOPE_COST, MOST_SLOPE_COST, BARREN_COST = 0.22, 9, 1.1
FERRY_COST = 1.0  # for a cell of water: that of the easiest ground


def fertility_of(temperature: Floats, rain: Floats, height: Floats, relief: float) -> Floats:
    return (
        smoothstep(*FERTILE_WARMTH, temperature)
        * smoothstep(*FERTILE_RAIN, rain)
        * smoothstep(*FERTILE_HEIGHT, height / relief)
    )


def land_costs(world: World, height: Floats, dry: Flags, fertility: Floats) -> Floats:
    """Steep and barren ground is slow, so borders come to rest on ridges."""
    steepness = slopes(np.maximum(height, 0) / np.float32(world.land.relief), 1 / height.shape[1])
    climbing = np.minimum(blurred(steepness, 1, world.wrap) * SLOPE_COST, MOST_SLOPE_COST)
    costs = 1 + climbing + (1 - fertility) * BARREN_COST
    return (costs * dry).astype(np.float32)


def hinterlands(
    world: World, country: Country, places: Integers, reach: float = REALM_REACH
) -> Integers:
    """The place that holds each cell, or -1. Great rivers, hard to cross, make borders."""
    costs, flow, columns = country.land_costs, country.flow, country.flow.shape[1]
    crossing = (
        smoothstep(*GREAT_RIVER, flow / np.float32(SMALLEST_RIVER * flow.size))
        * (costs > 0)
        * (RIVER_CROSSING * columns)
    )
    # A river that runs on the slant must not be slipped through between two of its cells.
    crossing = np.maximum(crossing, np.roll(crossing, 1, 1) * (costs > 0))
    return nearest_sources(costs + crossing, places, world.wrap, reach * columns)[1]


def holders_of(
    world: World,
    country: Country,
    ports: Integers,
    holder: Integers,
    towns: TownSites,
) -> Integers:
    """The port that each cell belongs to, or -1: that of `holder`, or of a remote town.

    A town beyond the ports' reach belongs to the nearest by land and water, and holds the free
    land around it for that port.
    """
    columns, rows = towns.cells.T
    if len(remote := towns.cells[holder[rows, columns] < 0]):
        costs = np.where(country.land_costs > 0, country.land_costs, np.float32(FERRY_COST))
        nearest = nearest_sources(costs, ports, world.wrap)[1]
        parents = np.append(nearest[remote[:, 1], remote[:, 0]], -1)
        outlying = hinterlands(world, country, remote, np.inf if towns.is_frontier else TOWN_REACH)
        holder = np.where(holder < 0, parents[outlying], holder)
    return holder.astype(np.int16)


def realm_of(holders: Sequence[Founding | Port], holder: Integers) -> Integers:
    """Each cell's faction, or -1."""
    return np.array([*(each.faction for each in holders), -1], np.int8)[holder]


def build_roads(
    world: World,
    costs: Floats,
    ports: Integers,
    towns: TownSites,
    holder: Integers,
    kept: Sequence[Way] = (),
) -> list[Way]:
    """Ends count the ports first, then the towns. Some join two ports: see `inland_roads`."""
    if not len(towns.cells):
        return []
    longest = np.inf if towns.is_frontier else LONGEST_ROAD * costs.shape[1]
    # Only the ports that hold a town join the network.
    parents = holder[towns.cells[:, 1], towns.cells[:, 0]]
    ends = {*parents.tolist(), *(end for way in kept for end in way[:2])}
    places = sorted(ends.union(range(len(ports), len(ports) + len(towns.cells))))
    kept = renumbered(kept, {place: index for index, place in enumerate(places)})
    cells = np.vstack([ports, towns.cells])[places]
    return renumbered(connect(costs, cells, world.wrap, ROAD_DETOUR, longest, kept), places)


def inland_roads(roads: Sequence[Way], ports: int) -> tuple[Way, ...]:
    """Ports reach one another by sea, not by road."""
    return tuple(way for way in roads if max(way.start, way.end) >= ports)
