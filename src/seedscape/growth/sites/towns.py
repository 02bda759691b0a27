"""Laying out a harbour town on a site's shore. Lengths are metres.

Random places round the quay each get a cost. Each building in turn takes the cheapest that is free.
"""

from collections.abc import Iterator

import numpy as np

from seedscape.basics.arrays import Floats, dot, heading
from seedscape.basics.chance import Seed, Stream
from seedscape.growth.props.forms import form_named
from seedscape.growth.sites.buildings import fate_of, footprint_of
from seedscape.growth.sites.omissions import Fate
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.site import Building, BuildingForm

# Rows follow the shore, this far apart; the first is this far from the water.
STREET, WATERFRONT = 13.0, 11.0
STEEPEST = 0.42
TRIES, REACH = 5000, 130.0  # places, and how far each way from the quay
EDGE_MARGIN, QUAY_ROOM, DRY_MARGIN = 10.0, 6, 1
# Beside each metre from the quay: each metre off a row, a slope of 1, and each metre by which the
# tower misses the row where it shows over the roofs.
OFF_ROW_COST, SLOPE_COST, TOWER_COST, TOWER_ROW = 9, 30, 2, 2.5
# The chance of a house, and not a cottage, starts at this and falls by so much over the town.
HOUSE_CHANCE, HOUSE_CHANCE_FALL = 0.75, 0.6
SIDE_ON_CHANCE = 0.35
THIRD_SHIP_ABOVE = -0.4  # a random number from -1 to 1
SHORE_PROBES = np.array([(6, 0), (-6, 0), (0, 6), (0, -6)])  # east, west, south and north


def bearing(east: float, south: float) -> float:
    """Whole degrees clockwise from north."""
    return float(dot(heading(np.arange(360.0) - 90, 90.0), np.array([east, 0, south])).argmax())


def toward(degrees: float) -> Floats:
    return heading(degrees - 90, 90.0)[::2]


def lay_out_town(
    terrain: Terrain, quay: Building, houses: int, walls: list[str], roofs: list[str], seed: Seed
) -> list[Building]:
    """The quay, ships beside it, and houses in rows behind it. All fly the quay's flag."""
    chance = Stream(seed, "town")
    town = [quay, *_ships(terrain, quay, chance)]
    places = np.array(quay.at) + chance.signed(TRIES, 2) * REACH
    shore, from_quay = terrain.at(terrain.shore, places), _distances(places, quay.at)
    costs = _costs(terrain, places, shore, from_quay)
    forms: list[BuildingForm] = ["hall", "tower"]
    forms += [
        "house" if draw < HOUSE_CHANCE - index / houses * HOUSE_CHANCE_FALL else "cottage"
        for index, draw in enumerate(chance.uniform(houses))
    ]
    room = from_quay - QUAY_ROOM
    for form in forms:
        radius, own_costs = form_named(form).radius, costs
        if form == "tower":
            own_costs = costs + np.abs(shore - WATERFRONT - STREET * TOWER_ROW) * TOWER_COST
        is_free = (room > radius) & terrain.is_dry(places, radius + DRY_MARGIN)
        own_costs = np.where(is_free, own_costs, np.inf)
        if own_costs.min() == np.inf:
            continue
        at = places[own_costs.argmin()]
        wall, roof, side_on = chance.uniform(3).tolist()
        east, west, south, north = terrain.at(terrain.shore, at + SHORE_PROBES)
        facing = quay.facing if form == "tower" else bearing(west - east, north - south)
        if form in ("house", "cottage") and side_on < SIDE_ON_CHANCE:
            facing += 90
        colours = walls[int(wall * len(walls))], roofs[int(roof * len(roofs))], quay.flag
        town.append(Building(_rounded(at), form, facing % 360, *colours))
        room = np.minimum(room, _distances(places, at) - radius)
    return _standing(town, terrain)


def _ships(terrain: Terrain, quay: Building, chance: Stream) -> Iterator[Building]:
    third, swing, drift, turn = chance.signed(4).tolist()
    # Each berth is so many lengths of the quay out, metres aside, and degrees turned from it.
    berths = [(0.72, 5.2, 0.0), (0.95 + drift * 0.3, -24 + swing * 8, 70 + turn * 40)]
    if third > THIRD_SHIP_ABOVE:
        berths.append((0.7 + swing * 0.2, 30 + drift * 8, turn * 90 - 70))
    along_quay = toward(quay.facing) * form_named("quay").plan.front
    for out, aside, turn in berths:
        at = np.array(quay.at) + along_quay * out + toward(quay.facing + 90) * aside
        if terrain.holds(at):
            yield Building(_rounded(at), "ship", round(quay.facing + turn) % 360, flag=quay.flag)


def _costs(terrain: Terrain, places: Floats, shore: Floats, from_quay: Floats) -> Floats:
    slope = terrain.at(terrain.slope, places)
    off_row = np.abs((shore - WATERFRONT + STREET / 2) % STREET - STREET / 2)
    is_unfit = (shore < WATERFRONT - 2) | (slope > STEEPEST) | ~terrain.holds(places, EDGE_MARGIN)
    return np.where(is_unfit, np.inf, from_quay + off_row * OFF_ROW_COST + slope * SLOPE_COST)


def _distances(places: Floats, point: Floats | tuple[float, float]) -> Floats:
    east, south = (places - point).T
    return np.sqrt(east * east + south * south)


def _standing(town: list[Building], terrain: Terrain) -> list[Building]:
    """Without those that a site would leave out, such as a ship whose berth is ashore."""
    quay, *others = town
    standing, taken = [quay], [footprint_of(quay)]
    for building in others:
        if fate_of(building, terrain, taken) == Fate.MADE:
            standing.append(building)
            taken.append(footprint_of(building))
    return standing


def _rounded(place: Floats) -> tuple[float, float]:
    return round(float(place[0]), 1), round(float(place[1]), 1)
