"""Where a town stands: the best of a grid of places, by the level land and the water near each."""

import numpy as np
from scipy.ndimage import label

from seedscape.basics.arrays import Flags, Floats, smoothstep
from seedscape.basics.curves import fractions_along
from seedscape.growth.land.compass import span
from seedscape.growth.land.grids import far_corner, softened
from seedscape.growth.sites.terrain import Terrain

GRID_STEP, MOST_STEPS = 5.0, 200  # metres; each way
EASY_SLOPES = (0.42, 0.15)  # from no use to the best
MARKET_SLOPE, MARKET_ROOM = 0.3, 10.0  # the steepest that it may be; metres from water
NAVIGABLE = 10.0  # Water that is this many metres from any shore can take a ship.
WATERSIDE, HARBOUR_REACH = 18.0, 30.0  # metres from the shore; that it looks for such water
LEAST_SEA_ROOM = 0.06  # the fraction of the map within that reach which must be navigable
# What each adds to a place's merit, beside 1 for being wholly among level land.
PORT_MERIT, SHELTER_MERIT, RIVER_MERIT, ROAD_MERIT, OFF_CENTRE_COST = 0.6, 0.5, 0.12, 0.3, 1.3
RIVER_REACH, ROAD_REACH = 70.0, 14.0  # metres


def room_round(terrain: Terrain, centre: Floats, reach: float) -> float:
    """The square metres of easy ground that are joined to a place, and within reach of it."""
    steps = np.arange(-reach, reach, GRID_STEP)
    offsets = np.stack(np.meshgrid(steps, steps), -1)
    places, distances = centre + offsets, span(offsets)
    is_easy = terrain.is_dry(places, GRID_STEP) & (distances < reach)
    is_easy &= terrain.at(terrain.slope, places) < EASY_SLOPES[0]
    parts, _ = label(is_easy)
    own = parts.flat[np.where(is_easy, distances, np.inf).argmin()]
    return float(((parts == own) & is_easy).sum() * GRID_STEP * GRID_STEP)


def best_centre(terrain: Terrain, radius: float, roads: Floats, rivals: Floats) -> Floats | None:
    """For a town of this radius. `roads` are places on them; `rivals` are x, y and radius."""
    corner = far_corner(terrain.height, terrain.cell)
    columns, rows = (corner / max(GRID_STEP, corner.max() / MOST_STEPS)).astype(int) + 2
    x, y = np.meshgrid(fractions_along(columns) * corner[0], fractions_along(rows) * corner[1])
    places, step = np.stack([x, y], -1), corner[0] / (columns - 1)
    shore, slope = terrain.at(terrain.shore, places), terrain.at(terrain.slope, places)
    is_free = terrain.is_dry(places, MARKET_ROOM)
    for rival in rivals:
        is_free &= span(places - rival[:2]) > rival[2] + radius / 2

    def nearby(grid: Floats | Flags, metres: float) -> Floats:
        return softened(grid.astype(np.float32), metres / step)

    merit = nearby(smoothstep(*EASY_SLOPES, slope) * is_free, radius * 0.6)
    is_port = (shore < WATERSIDE) & (nearby(shore < -NAVIGABLE, HARBOUR_REACH) > LEAST_SEA_ROOM)
    shelter = nearby(shore > 0, HARBOUR_REACH * 2)
    # A harbour with no land to build on is of no use.
    merit += is_port * smoothstep(0.05, 0.25, merit) * (PORT_MERIT + shelter * SHELTER_MERIT)
    merit += smoothstep(RIVER_REACH, 0, shore) * RIVER_MERIT
    on_road = np.zeros(shore.shape, bool)
    on_road[
        tuple(np.rint(roads.clip(0, corner) / corner * (columns - 1, rows - 1)).astype(int).T[::-1])
    ] = True
    merit += np.minimum(nearby(on_road, ROAD_REACH) * ROAD_REACH / step, 1) * ROAD_MERIT
    merit -= span(places / corner - 0.5) * OFF_CENTRE_COST
    is_fit = is_free & (nearby(slope, MARKET_ROOM) < MARKET_SLOPE)
    if not is_fit.any():
        return None
    return np.asarray(places.reshape(-1, 2)[np.where(is_fit, merit, -np.inf).argmax()].round(1))
