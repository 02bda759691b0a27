"""The survey: the best harbours of the whole coast are charted first, then settled in waves."""

import math

import numpy as np
from scipy.sparse.csgraph import dijkstra

from seedscape.basics.arrays import Flags, Floats, Integers, clamp, smoothstep
from seedscape.basics.chance import Stream, derive
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.noise import lattice
from seedscape.growth.land.grids import softened
from seedscape.growth.worlds.networks import Way, graph_of
from seedscape.growth.worlds.seas import Seas
from seedscape.growth.worlds.settling import Founding, quotas
from seedscape.growth.worlds.travel import spaced
from seedscape.recipes.world import World

# A port on a barren coast keeps its neighbours this much further off than one on a rich coast.
BARREN_ROOM = 1.5
RICH_MERIT, BARREN_MERIT = 0.8, 0.2
FITTING_ROUNDS = 14  # of the binary search for the widest spacing that fits
# What each counts for in a harbour's merit, and how far chance reorders the harbours.
SHELTER_WEIGHT, RICHNESS_WEIGHT, RIVER_WEIGHT, MERIT_JITTER = 0.3, 0.5, 0.4, 0.3
NEIGHBOURHOODS = 90  # across the map; a harbour is judged by the land within one
SHELTER = (0.15, 0.7)  # the fraction of that which is land: from none to the most
GREAT_MOUTH = 0.002  # the flow, over the map's area, at which a river counts in full
# How far chance stretches or shrinks a sailing distance, which lets factions overlap a little.
DISTANCE_JITTER = 0.25
# What the voyage from a wave's start counts for, beside the gap to the wave's nearest port.
VOYAGE_WEIGHT = 0.02


def harbour_merit(world: World, seas: Seas, fertility: Floats, flow: Floats) -> Floats:
    """0..1 for each cell of the coast, in reading order: shelter, river mouths and rich land."""
    reach, land = seas.sea.shape[1] / NEIGHBOURHOODS, (~seas.sea).astype(np.float32)
    around = softened(land, reach, world.wrap)[seas.coast]
    richness = softened(fertility * land, reach, world.wrap)[seas.coast] / np.maximum(around, 0.05)
    river = clamp(np.sqrt(flow[seas.coast] / (flow.size * GREAT_MOUTH)))
    shelter = smoothstep(*SHELTER, around)
    return clamp(shelter * SHELTER_WEIGHT + richness * RICHNESS_WEIGHT + river * RIVER_WEIGHT)


def chart_harbours(world: World, coast: Flags, merit: Floats) -> tuple[Integers, int]:
    """(ports, 2) cells, by Poisson-disc sampling at the widest spacing that fits; and the zone."""
    wanted = sum(size for _, _, size in quotas(world))
    cells = np.argwhere(coast)[:, ::-1]
    random = lattice(derive(world.seed, f"harbours of {world.ports.seed}"), *cells.T)
    order = np.argsort(-(merit + random * MERIT_JITTER), kind="stable")
    cells = cells[order]
    room = (1 + (BARREN_ROOM - 1) * smoothstep(RICH_MERIT, BARREN_MERIT, merit[order])).astype(
        float
    )

    def fitted(radius: float) -> Integers:
        return spaced(coast.shape, cells, room * radius, world.ports.zone or 1, 0, world.wrap)

    best, tight, loose = fitted(0.0), 0.0, float(min(max(coast.shape), len(cells) * 2 / wanted))
    if len(best) < wanted:
        raise SeedscapeError(
            f"ports: {wanted:,} are asked for, and this coast fits {len(best):,}."
            " Ask for fewer, or give them a smaller zone or more cells."
        )
    for _ in range(FITTING_ROUNDS):
        middle = (tight + loose) / 2
        if len(kept := fitted(middle)) >= wanted:
            best, tight = kept, middle
        else:
            loose = middle
    return cells[best[:wanted]], world.ports.zone or max(math.floor(tight), 1)


def settle(
    world: World, cells: Integers, routes: list[Way], tracks: Integers
) -> tuple[list[Founding], Integers]:
    """The ports in order of founding, and which harbour each is. Counts voyages into `tracks`."""
    graph, by_ends = graph_of(routes, len(cells)), {frozenset(way[:2]): way.cells for way in routes}
    ports: list[Founding] = []
    harbours: list[int] = []
    for wave, faction, size in quotas(world):
        chance = Stream(world.seed, f"wave {wave} of {world.ports.seed}", faction)
        random = 1 + chance.signed(len(cells)) * DISTANCE_JITTER
        free = np.setdiff1d(np.arange(len(cells)), harbours)
        # A new wave sets out for the emptiest seas.
        emptiness = (
            dijkstra(graph, False, harbours, min_only=True) if harbours else np.ones(len(cells))
        )
        start = int(free[(emptiness * random)[free].argmax()])
        distances = dijkstra(graph, False, [start], min_only=True)
        founded = free[_outward(cells[free], (distances * random)[free], size)].tolist()
        ports += [Founding((column, row), faction, wave) for column, row in cells[founded].tolist()]
        harbours += founded
        _count_voyages(founded, distances, routes, by_ends, tracks)
    return ports, np.array(harbours)


def _outward(cells: Integers, distances: Floats, count: int) -> list[int]:
    """The harbours that a boat takes: near its start by sea, and next to those it has taken."""
    x, y = cells.T.astype(float)
    costs, gaps, taken = distances, np.full(len(cells), np.inf), []
    voyage = distances * VOYAGE_WEIGHT
    for _ in range(count):
        taken.append(best := int(costs.argmin()))
        voyage[best] = np.inf
        gaps = np.minimum(
            gaps, np.sqrt((x - x[best]) * (x - x[best]) + (y - y[best]) * (y - y[best]))
        )
        costs = voyage + gaps
    return taken


def _count_voyages(
    ends: list[int],
    distances: Floats,
    routes: list[Way],
    cells: dict[frozenset[int], Integers],
    tracks: Integers,
) -> None:
    """One voyage from the start to each of `ends`, by the shortest chain of routes."""
    # Worked out here, and not by SciPy, so that equal chains are chosen by index.
    before: dict[int, tuple[float, int]] = {}
    for start, end, _, length in routes:
        for near, far in ((start, end), (end, start)):
            if distances[near] < distances[far]:
                before[far] = min((distances[near] + length, near), before.get(far, (np.inf, 0)))
    voyages = np.bincount(ends, minlength=len(distances))
    for far in np.argsort(-distances, kind="stable").tolist():
        if voyages[far] and far in before:
            near = before[far][1]
            column, row = cells[frozenset((near, far))].T
            tracks[row, column] += voyages[far]
            voyages[near] += voyages[far]
