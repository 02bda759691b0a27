"""Where inland towns stand: on rivers and good land, clear of the ports and of one another."""

import math
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Integers, clamp
from seedscape.basics.chance import derive
from seedscape.basics.noise import lattice
from seedscape.basics.notices import notify
from seedscape.growth.worlds.country import Country
from seedscape.growth.worlds.networks import nearest_sources
from seedscape.growth.worlds.rivers import SMALLEST_RIVER
from seedscape.growth.worlds.travel import spaced
from seedscape.recipes.world import World

# Towns look first at this fraction of the land, the best, or at this many cells if that is more.
BEST_LAND, FEWEST_CANDIDATES = 1 / 8, 60_000
# The room round a town, as a fraction of even spacing; and round a port, as a fraction of that.
TOWN_ROOM, PORT_ROOM = 0.6, 0.55
FRONTIER_ROOM = 1.0  # With less, the towns would all fit on the best land, along the shores.
# What each adds to a site's merit, beside its fertility. A river counts in full at so many times
# the smallest one's flow.
RIVER_WEIGHT, MERIT_JITTER, FULL_RIVER = 0.8, 0.3, 6
EDGE_MARGIN = 0.03  # of the map's shorter side
LEAST_ROOM = 1.5  # cells
CROWDING = 0.7  # Room shrinks by this for each further try.
# Towns are bunched if the ports hold less than the first fraction of the land, and more than the
# second lies further from any town than even spacing would put the next.
LEAST_HELD, MOST_EMPTY = 0.375, 0.4


class TownSites(NamedTuple):
    cells: Integers  # (towns, 2)
    is_frontier: bool  # whether they are spread over all the land, and not only the ports'


def town_sites(world: World, country: Country, held: Flags, ports: Integers) -> TownSites:
    """On the land that the ports hold, unless that would bunch them."""
    land, inland = country.land_costs > 0, ~country.seas.coast
    if world.land.runs_off or not country.seas.sea.any():
        # Rivers are greatest where they leave the map, which would draw towns onto its frame.
        margin = round(min(land.shape) * EDGE_MARGIN)
        inland[:margin] = inland[len(land) - margin :] = False
        if not world.wrap:
            inland[:, :margin] = inland[:, land.shape[1] - margin :] = False
    cells = _spread(world, country, held & inland, ports, TOWN_ROOM)
    is_frontier = bool(world.towns) and (
        _are_bunched(world, cells, held, land) if len(ports) else not country.seas.sea.any()
    )
    if is_frontier:
        cells = _spread(world, country, land & inland, ports, FRONTIER_ROOM)
    if len(cells) < world.towns:
        notify(
            f"towns: {world.towns:,} are asked for, and there is room inland for {len(cells):,}."
            " Ask for fewer, or give the world more land, ports or cells."
        )
    return TownSites(cells, is_frontier)


def _are_bunched(world: World, towns: Integers, held: Flags, land: Flags) -> bool:
    if held.sum() >= LEAST_HELD * land.sum():
        return False
    spacing = math.sqrt(land.sum() / world.towns)
    nearest = nearest_sources(np.ones(land.shape, np.float32), towns, world.wrap, spacing)[1]
    return bool((nearest[land] < 0).mean() > MOST_EMPTY)


def _spread(
    world: World, country: Country, allowed: Flags, ports: Integers, spacing: float
) -> Integers:
    """Poisson-disc sampling, best sites first. If too few fit, more are let in between them."""
    inland, flow = np.flatnonzero(allowed), country.flow
    if not world.towns or not len(inland):
        return np.zeros((0, 2), np.intp)
    river = clamp(np.sqrt(flow.flat[inland] / (SMALLEST_RIVER * flow.size * FULL_RIVER)))
    random = lattice(derive(world.seed, "towns"), inland)
    merit = country.fertility.flat[inland] + river * RIVER_WEIGHT + random * MERIT_JITTER
    ranked = inland[np.argsort(-merit, kind="stable")]

    def with_more(places: Integers, candidates: Integers, room: float) -> Integers:
        cells = np.vstack([places, np.stack(np.divmod(candidates, allowed.shape[1])[::-1], 1)])
        radii = np.where(np.arange(len(cells)) < len(ports), room * PORT_ROOM, room)
        return cells[spaced(allowed.shape, cells, radii, 1, len(places), world.wrap)]

    room = max(math.sqrt(len(inland) / world.towns) * spacing, LEAST_ROOM)
    best = ranked[: max(int(len(ranked) * BEST_LAND), FEWEST_CANDIDATES)]
    places, wanted = with_more(ports, best, room), len(ports) + world.towns
    while len(places) < wanted:
        places = with_more(places, ranked, room)
        if room == LEAST_ROOM:
            break
        room = max(room * CROWDING, LEAST_ROOM)
    return places[len(ports) : wanted]
