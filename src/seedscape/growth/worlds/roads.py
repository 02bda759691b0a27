"""The roads between towns, and the ground that makes them wind."""

from collections.abc import Sequence

import numpy as np

from seedscape.basics.arrays import Floats, Integers, smoothstep
from seedscape.basics.chance import derive
from seedscape.basics.noise import lattice
from seedscape.basics.threads import beside
from seedscape.growth.land.grids import resized, softened
from seedscape.growth.worlds.country import Country
from seedscape.growth.worlds.networks import Way, connect, renumbered
from seedscape.growth.worlds.rivers import SMALLEST_RIVER
from seedscape.growth.worlds.towns import TownSites
from seedscape.recipes.world import World

LONGEST_ROAD = 0.2  # map widths, over easy ground
ROAD_DETOUR = 2.4  # two places get their own road if others would cost this many times as much
# Rises are told from dales within this fraction of the map's width, and at least so many cells.
DALE_WIDTH, NARROWEST_DALE = 1 / 200, 2.0
# Woods and bogs, which the heights do not show, lie in patches of these sizes, in dale widths.
PATCHES = (3.5, 1.4)
# How many times its cost each adds to a cell, at the most.
RISE_COST, PATCH_COST, RIVER_COST = 3.0, 10.0, 8.0
EASIEST = 0.45  # It brings a road's usual cost near the search's guess, which keeps that small.


def going_of(world: World, height: Floats, costs: Floats, flow: Floats) -> Floats:
    """What it costs to lay a road on each cell. Over even costs a road would be ruled along the
    grid, so each rise and patch of rough ground counts for much, however flat the country."""
    dale = max(height.shape[1] * DALE_WIDTH, NARROWEST_DALE)
    ground = np.maximum(height, 0)
    rise = ground - softened(ground, dale, world.wrap)
    rise /= softened(np.abs(rise), dale * 2, world.wrap) + np.float32(1e-6)
    rough = sum(_patches(world, height.shape, dale * size) for size in PATCHES) / len(PATCHES)
    is_river = flow > SMALLEST_RIVER * flow.size
    extra = smoothstep(-1, 1.5, rise) * RISE_COST + smoothstep(0.35, 0.62, rough) * PATCH_COST
    return (costs * EASIEST * (1 + extra + is_river * np.float32(RIVER_COST))).astype(np.float32)


def _patches(world: World, shape: tuple[int, ...], size: float) -> Floats:
    """Value noise about 0.5, with features of this many cells."""
    coarse = tuple(max(round(side / size), 2) for side in shape)
    values = lattice(
        derive(world.seed, "rough ground", coarse[1]), *np.indices(coarse, sparse=True)
    )
    return resized(values.astype(np.float32), shape, world.wrap)


def build_roads(
    world: World,
    country: Country,
    ports: Integers,
    towns: TownSites,
    holder: Integers,
    kept: Sequence[Way] = (),
) -> list[Way]:
    """Ends count the ports first, then the towns. Some join two ports: see `inland_roads`."""
    if not len(towns.cells):
        return []
    costs = country.land_costs
    longest = np.inf if towns.is_frontier else LONGEST_ROAD * costs.shape[1]
    # Only the ports that hold a town join the network.
    parents = holder[towns.cells[:, 1], towns.cells[:, 0]]
    ends = {*parents.tolist(), *(end for way in kept for end in way[:2])}
    places = sorted(ends.union(range(len(ports), len(ports) + len(towns.cells))))
    kept = renumbered(kept, {place: index for index, place in enumerate(places)})
    cells = np.vstack([ports, towns.cells])[places]
    going = beside(going_of, world, country.height, costs, country.flow)
    return renumbered(connect(costs, cells, world.wrap, ROAD_DETOUR, longest, kept, going), places)


def inland_roads(roads: Sequence[Way], ports: int) -> tuple[Way, ...]:
    """Ports reach one another by sea, not by road."""
    return tuple(way for way in roads if max(way.start, way.end) >= ports)
