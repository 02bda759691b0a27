"""Laying out a harbour town on a site's shore."""

import numpy as np

from seedscape.basics.arrays import Floats, dot, heading, length, vectors
from seedscape.basics.chance import Seed, Stream
from seedscape.growth.props.buildings import form_named
from seedscape.growth.sites.buildings import fate_of, footprint_of
from seedscape.growth.sites.omissions import Fate
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.site import Building, BuildingForm

# Rows follow the shore, this far apart; the first is this far from the water. Metres.
STREET, WATERFRONT = 13.0, 11.0
STEEPEST, TRIES, REACH = 0.42, 5000, 130.0


def bearing(east: float, south: float) -> float:
    """Whole degrees clockwise from north."""
    return float(dot(heading(np.arange(360.0) - 90, 90.0), np.array([east, 0, south])).argmax())


def toward(degrees: float) -> Floats:
    return heading(degrees - 90, 90.0)[::2]


def lay_out_town(
    terrain: Terrain, quay: Building, houses: int, walls: list[str], roofs: list[str], seed: Seed
) -> list[Building]:
    """The quay, ships beside it, and houses in rows behind it. All fly the quay's flag."""
    chance, centre = Stream(seed, "town"), np.array(quay.at)
    town = [quay]
    side, swing, drift, turn = chance.swings(4).tolist()
    berths = [
        (0.72, 5.2, 0.0),
        (0.95 + drift * 0.3, -24 + swing * 8, 70 + turn * 40),
        (0.7 + swing * 0.2, 30 + drift * 8, turn * 90 - 70),
    ]
    for out, aside, turn in berths[: 2 + (side > -0.4)]:
        at = (
            centre
            + toward(quay.facing) * form_named("quay").plan.front * out
            + toward(quay.facing + 90) * aside
        )
        ship = Building(_rounded(at), "ship", round(quay.facing + turn) % 360, flag=quay.flag)
        if terrain.holds(at):
            town.append(ship)

    places = centre + chance.swings(TRIES, 2) * REACH
    shore, slope = terrain.at(terrain.shore, places), terrain.at(terrain.slope, places)
    off_row = np.abs((shore - WATERFRONT + STREET / 2) % STREET - STREET / 2)
    offsets = vectors(places[:, 0] - centre[0], 0.0, places[:, 1] - centre[1])
    costs = length(offsets) + off_row * 9 + slope * 30
    costs[(shore < WATERFRONT - 2) | (slope > STEEPEST) | ~terrain.holds(places, 10.0)] = np.inf
    forms: list[BuildingForm] = ["hall", "tower"]
    forms += [
        "house" if luck < 0.75 - at / houses * 0.6 else "cottage"
        for at, luck in enumerate(chance.shares(houses))
    ]
    room = length(offsets) - 6
    for form in forms:
        # The tower stands back on the high ground, where it shows over the roofs.
        wish = np.abs(shore - WATERFRONT - STREET * 2.5) * 2 * (form == "tower")
        fits = np.where(
            (room > form_named(form).radius) & terrain.is_dry(places, form_named(form).radius + 1),
            costs + wish,
            np.inf,
        )
        if fits.min() == np.inf:
            continue
        at = places[fits.argmin()]
        east, west, south, north = terrain.at(
            terrain.shore, at + np.array([(6, 0), (-6, 0), (0, 6), (0, -6)])
        )
        wall, roof, side_on = chance.shares(3).tolist()
        facing = bearing(west - east, north - south) + 90 * (side_on < 0.35 and form != "hall")
        facing = quay.facing if form == "tower" else facing
        town.append(
            Building(
                _rounded(at),
                form,
                facing % 360,
                walls[int(wall * len(walls))],
                roofs[int(roof * len(roofs))],
                quay.flag,
            )
        )
        room = np.minimum(
            room,
            length(vectors(places[:, 0] - at[0], 0.0, places[:, 1] - at[1]))
            - form_named(form).radius,
        )
    return _standing(town, terrain)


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
