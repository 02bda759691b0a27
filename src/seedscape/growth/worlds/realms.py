"""Inland: who holds the land."""

from collections.abc import Sequence

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, smoothstep
from seedscape.growth.land.grids import blurred, slopes
from seedscape.growth.worlds.country import Country
from seedscape.growth.worlds.networks import nearest_sources
from seedscape.growth.worlds.records import Port
from seedscape.growth.worlds.rivers import SMALLEST_RIVER
from seedscape.growth.worlds.settling import Founding
from seedscape.growth.worlds.towns import TownSites
from seedscape.recipes.world import World

# In map widths, over easy ground: a port's sway, and a lone town's.
REALM_REACH, TOWN_REACH = 0.3, 0.1
RIVER_CROSSING = 0.02  # of the map's width
GREAT_RIVER = (3, 12)  # times the smallest river's flow: from no barrier to a whole one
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
