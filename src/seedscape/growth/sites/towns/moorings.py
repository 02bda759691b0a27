"""Where a port's ships and boats lie: alongside its wharf and piers, and at anchor."""

from functools import partial

import numpy as np

from seedscape.basics.arrays import Flags, Floats
from seedscape.basics.rows import joined, picked
from seedscape.growth.land.compass import span
from seedscape.growth.sites.towns.housing import sizes_of
from seedscape.growth.sites.towns.plots import NO_PLOTS, Plots, Register
from seedscape.growth.sites.towns.records import Lots
from seedscape.growth.sites.towns.survey import Survey
from seedscape.growth.sites.towns.waterfront import FENDER, Waterfront, berths
from seedscape.recipes.culture import Culture

BOAT_LENGTH = 0.6  # A design under this fraction of the longest one's length is a boat.
HOUSES_TO_A_SHIP, HOUSES_TO_A_BOAT, FEWEST_BOATS = 60, 18, 3
DRAUGHT, OFFING, SAME_LEVEL = 0.04, 1.0, 0.1  # of its length; metres from any shore; metres
# Metres: between hulls at a berth and at anchor, and that chance adds to a berth's cost.
BERTH_GAP, SWINGING_ROOM, JITTER = FENDER * 0.9, 7.0, 45.0


def are_boats(lengths: Floats) -> Flags:
    return lengths < lengths.max(initial=0) * BOAT_LENGTH


def _are_afloat(survey: Survey, level: float, hulls: Plots) -> Flags:
    terrain, probes = survey.terrain, hulls.probes()
    is_afloat = (terrain.at(terrain.shore, probes) < -OFFING) & terrain.holds(probes)
    is_afloat &= survey.district.at(survey.unclaimed, probes) > 0
    is_afloat &= np.abs(terrain.at(terrain.level, probes) - level) < SAME_LEVEL
    is_deep = terrain.depth_at(hulls.middle) > hulls.half_length * 2 * DRAUGHT
    return np.asarray(is_afloat.all(1) & is_deep)


def moor(
    survey: Survey, front: Waterfront | None, culture: Culture, houses: int, has_ships: bool
) -> Lots:
    plots, picks = [NO_PLOTS], list[int]()
    if front is None:
        return Lots(NO_PLOTS, culture.ships, np.zeros(0, np.intp), np.zeros(0))
    register, sizes = Register(), sizes_of(culture, culture.ships)
    register.add(front.decks)
    is_boat = are_boats(sizes[:, 0])
    for index in np.argsort(-sizes[:, 0], kind="stable").tolist():
        (length, beam), chance = sizes[index], survey.chance(f"berths {index}")
        fleet = (2 + houses // HOUSES_TO_A_SHIP) * has_ships or not is_boat.any()
        if is_boat[index]:
            fleet = FEWEST_BOATS + houses // HOUSES_TO_A_BOAT
        count = -(-fleet // int((is_boat == is_boat[index]).sum()))
        alongside, at_anchor = berths(front, length, beam, chance)
        moored = count * 2 // 3 if is_boat[index] else count // 2
        for berth, gap in ((alongside, BERTH_GAP), (at_anchor, SWINGING_ROOM)):
            costs = span(berth.middle - front.landing) + chance.uniform(berth.count) * JITTER
            wanted = moored if berth is alongside else count
            taken = register.take(
                berth, costs, wanted, gap, partial(_are_afloat, survey, front.level)
            )
            plots.append(picked(berth, taken))
            picks += [index] * len(taken)
            count -= len(taken)
    return Lots(
        joined(plots), culture.ships, np.array(picks, np.intp), np.full(len(picks), front.level)
    )
