"""The roads of a visited site: the cheapest ways from its middle to its edges, by A* search."""

from functools import partial

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.basics.curves import resample
from seedscape.growth.land.compass import along, direction, span, toward
from seedscape.growth.land.grids import blurred, far_corner
from seedscape.growth.sites.terrain import Terrain
from seedscape.growth.worlds.travel import make_way, spread
from seedscape.recipes.fields import Place
from seedscape.recipes.site import Footpath

GRID, CORNER_GAP, WIDTH, MOST_ROADS = 6.0, 24.0, 3.6, 3  # metres
STEEPEST, SLOPE_COST, WATER_COST, BANK, SEA_MARGIN = 0.55, 40.0, 14.0, 7.0, 12.0
ALIKE = 0.7  # Two roads whose bearings have this cosine share one way out.
OFF_BEARING_COST = 400.0


def site_roads(
    terrain: Terrain, hub: Floats, bearings: list[float], taken_ground: list[tuple[Place, float]]
) -> tuple[Footpath, ...]:
    """The first two are one path, through the hub. A road that cannot reach an edge is not made.

    They go round `taken_ground`, whose circles are each a middle and a radius. They climb steep
    ground only where there is no other way out.
    """
    roads = partial(_roads, terrain, hub, bearings, taken_ground)
    return roads(STEEPEST) or roads(np.inf)


def _roads(
    terrain: Terrain,
    hub: Floats,
    bearings: list[float],
    taken_ground: list[tuple[Place, float]],
    steepest: float,
) -> tuple[Footpath, ...]:
    corner = far_corner(terrain.height, terrain.cell)
    places = np.stack(np.meshgrid(*(np.arange(1, side, GRID) for side in corner)), -1)
    costs = _costs(terrain, places, steepest)
    for middle, radius in taken_ground:
        costs[span(places - middle) < radius] = 0
    places, is_edge = places.reshape(-1, 2), np.ones(costs.shape, bool)
    is_edge[1:-1, 1:-1] = False
    start = int(np.where(costs.ravel() > 0, np.abs(places - hub).sum(1), np.inf).argmin())
    spent, owner = np.full(costs.size, np.inf, np.float32), np.zeros(costs.size, np.int32)
    spread(costs, np.array([start]), np.inf, False, spent, owner)
    exits = np.flatnonzero(is_edge.ravel() & (spent < np.inf))
    if not len(exits):
        return ()
    outward, walks, lines, taken = direction(places[exits] - hub), spent[exits], [], list[Floats]()
    spent[:] = np.inf
    for bearing in bearings:
        best = int((walks - along(outward, toward(bearing)) * OFF_BEARING_COST).argmin())
        if len(taken) < MOST_ROADS and all(along(outward[best], each) < ALIKE for each in taken):
            taken.append(outward[best])
            way = places[make_way(costs.copy(), start, int(exits[best]), False, spent, owner)]
            lines += [_eased(way)] if len(way) > 2 else []
    if len(lines) > 1:
        lines = [np.vstack([lines[0][::-1], lines[1][1:]]), *lines[2:]]
    return tuple(Footpath(tuple(map(tuple, line.round(1).tolist())), WIDTH) for line in lines)


def _costs(terrain: Terrain, places: Floats, steepest: float) -> Floats:
    """A road may cross a river, but no lake or sea."""
    slope, shore = terrain.at(blurred(terrain.slope, 4), places), terrain.at(terrain.shore, places)
    is_still = terrain.at(terrain.level, places) <= terrain.sea_level + 0.05
    for lake in terrain.waters.lakes:
        is_still |= np.abs(terrain.at(terrain.level, places) - lake.level) < 0.01
    costs = 1 + slope * slope * SLOPE_COST + (shore < BANK) * WATER_COST
    is_open = (slope < steepest) & ~(is_still & (shore < SEA_MARGIN))
    return (costs * is_open).astype(np.float32)


def _eased(way: Floats) -> Floats:
    """Without the grid's corners."""
    inner = np.stack([blurred(way[:, axis], 3) for axis in (0, 1)], 1)[1:-1]
    return resample(np.vstack([way[0], inner, way[-1]]), CORNER_GAP)
