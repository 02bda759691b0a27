"""Inland: who holds the land, its towns, and the roads between them."""

from collections.abc import Sequence

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, clamp, smoothstep
from seedscape.basics.chance import derive
from seedscape.basics.noise import lattice
from seedscape.growth.land.grids import blurred, slopes
from seedscape.growth.worlds.networks import Way, connect, nearest_sources, renumbered
from seedscape.growth.worlds.rivers import SMALLEST_RIVER
from seedscape.growth.worlds.travel import spaced
from seedscape.recipes.world import World

# Shares of the map's width, over easy ground: a port's sway, and the longest road.
REALM_REACH, LONGEST_ROAD = 0.3, 0.2
RIVER_CROSSING = 0.02  # of the map's width
ROAD_DETOUR = 2.4
TOWN_CANDIDATES = 60_000


def fertility_of(temperature: Floats, rain: Floats, height: Floats, relief: float) -> Floats:
    return (
        smoothstep(-4, 12, temperature)
        * smoothstep(0.15, 0.7, rain)
        * smoothstep(0.5, 0.1, height / relief)
    )


def land_costs(world: World, height: Floats, dry: Flags, fertility: Floats) -> Floats:
    """Steep and barren ground is slow, so borders come to rest on ridges."""
    steepness = slopes(np.maximum(height, 0) / np.float32(world.land.relief), 1 / height.shape[1])
    costs = 1 + np.minimum(blurred(steepness, 1, world.wrap) * 0.22, 9) + (1 - fertility) * 1.1
    return (costs * dry).astype(np.float32)


def hinterlands(world: World, costs: Floats, flow: Floats, ports: Integers) -> Integers:
    """The port that holds each cell, or -1. Great rivers, hard to cross, make borders."""
    columns = costs.shape[1]
    crossing = (
        smoothstep(3, 12, flow / np.float32(SMALLEST_RIVER * flow.size))
        * (costs > 0)
        * (RIVER_CROSSING * columns)
    )
    # A river that runs on the slant must not be slipped through between two of its cells.
    crossing = np.maximum(crossing, np.roll(crossing, 1, 1) * (costs > 0))
    return nearest_sources(costs + crossing, ports, world.wrap, REALM_REACH * columns)[1]


def town_sites(
    world: World, held: Flags, fertility: Floats, flow: Floats, ports: Integers
) -> Integers:
    """(towns, 2) cells on rivers and good land, clear of the ports and of one another."""
    inland = np.flatnonzero(held)
    if not world.towns or not len(inland):
        return np.zeros((0, 2), np.intp)
    river = clamp(np.sqrt(flow.flat[inland] / (SMALLEST_RIVER * flow.size * 6)))
    merit = (
        fertility.flat[inland] + river * 0.8 + lattice(derive(world.seed, "towns"), inland) * 0.3
    )
    best = inland[
        np.argsort(-merit, kind="stable")[
            : max(len(inland) // 8, min(len(inland), TOWN_CANDIDATES))
        ]
    ]
    cells = np.vstack([ports, np.stack(np.divmod(best, held.shape[1])[::-1], 1)])
    room = max(np.sqrt(len(inland) / world.towns) * 0.6, 1.5)
    radii = np.where(np.arange(len(cells)) < len(ports), room * 0.55, room)
    return cells[
        spaced(held.shape, cells, radii, 1, len(ports), world.wrap)[len(ports) :][: world.towns]
    ]


def build_roads(
    world: World,
    costs: Floats,
    holder: Integers,
    ports: Integers,
    towns: Integers,
    kept: Sequence[Way] = (),
) -> list[Way]:
    """Ends count the ports first, then the towns. Some join two ports: see `inland_roads`."""
    if not len(towns):
        return []
    longest = LONGEST_ROAD * costs.shape[1]
    # Only the ports that hold a town join the network.
    holders = set(holder[towns[:, 1], towns[:, 0]].tolist()) - {-1}
    ends = {end for way in kept for end in way[:2]}
    places = sorted(holders | ends | set(range(len(ports), len(ports) + len(towns))))
    kept = renumbered(kept, {place: index for index, place in enumerate(places)})
    cells = np.vstack([ports, towns])[places]
    return renumbered(connect(costs, cells, world.wrap, ROAD_DETOUR, longest, kept), places)


def inland_roads(roads: Sequence[Way], ports: int) -> tuple[Way, ...]:
    """Ports reach one another by sea, not by road."""
    return tuple(way for way in roads if max(way.start, way.end) >= ports)


def realms_of(holder: Integers, factions: list[int]) -> Integers:
    """Each cell's faction, or -1, given that of each port."""
    return np.array([*factions, -1], np.int8)[holder]
