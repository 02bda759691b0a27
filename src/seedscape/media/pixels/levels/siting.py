"""Choosing the clearings of landmarks. That comes before ways, which lead to them and go round."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags, Floats
from seedscape.basics.chance import Stream
from seedscape.formats.levels import SOUTH
from seedscape.growth.assets.instances import Origin
from seedscape.growth.sites.paths import path_line
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.levels.cells import (
    cells_at,
    draws_for,
    grown,
    shifted,
    steps_from,
    without_specks,
)
from seedscape.media.pixels.levels.climates import Climate
from seedscape.media.pixels.levels.covers import snow_of
from seedscape.media.pixels.levels.landmarks import CAVE, ROOF_ROWS, Landmark
from seedscape.media.pixels.levels.plans import Plan, plans_for
from seedscape.media.pixels.levels.router import Cell
from seedscape.media.pixels.levels.standing import window_of
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.levels.terraces import Terraces, below

# The least cells from a landmark to the next, and to its like.
GAP, TWIN_GAP = 30, 130
CRAMPED = 0.7  # With less of the map open, they stand closer.
LEAST_GROUND, MARGIN = 70, 3  # cells of a piece of ground that gets one; from the map's edge
HEADROOM = 6  # rows at the top of the map, which a roof would run off
# The cost of each cell from water, from a road, and for a home from the map's middle and a fall.
WATER_PULL, ROAD_PULL, MIDDLE_PULL, FALL_PULL, FALL_GAP = 0.05, 0.04, 0.04, 0.1, 12
ON_ROAD_COST, ON_BANK_COST, ON_CLIFF_COST, HOOK_COST, SNOW_COST = 6, 5, 2, 0.8, 4
SMALL_HOME, CELLS_TO_A_PLACE = 70, 6000  # The second is for each past the first few.


def landmarks_of(
    survey: Survey, terraces: Terraces, climate: Climate, free: Flags
) -> list[Landmark]:
    """The first is a home."""
    if not survey.is_left_wild:
        return []
    is_open = without_specks(free, LEAST_GROUND) & ~_spoken_for(survey)
    costs = draws_for(survey.seed, "sights", free.shape)
    costs = costs + steps_from(terraces.water).clip(max=GAP) * WATER_PULL
    roads = _roads(survey)
    costs += steps_from(roads).clip(max=GAP) * ROAD_PULL
    # A road to the north would have to hook round to the gate.
    costs += (steps_from(shifted(roads, 0, -4)) > steps_from(shifted(roads, 0, 4))) * HOOK_COST
    costs += grown(snow_of(survey, terraces), 4) * SNOW_COST
    from_middle = np.abs(np.indices(free.shape).T - np.divide(free.shape, 2)).sum(-1).T
    for_a_home = from_middle * MIDDLE_PULL
    for_a_home += steps_from(terraces.water & terraces.cliffs).clip(FALL_GAP, GAP) * FALL_PULL

    # A way must be able to pass between a clearing and the water, or it would bridge twice.
    off_road, off_bank = (
        ~grown(roads, 0, south=ROOF_ROWS),
        ~grown(terraces.water, 1, south=ROOF_ROWS + 1),
    )

    # A wall or a roof is lost against a face of the same stone.
    off_cliff = ~grown(terraces.cliffs, 0, south=ROOF_ROWS + 1)

    found, is_near = list[Landmark](), np.zeros_like(free)
    gap = GAP if free.mean() > CRAMPED else GAP * 2 // 3
    for plan in _in_turn(survey, climate):
        if plan.is_home and found:
            continue
        room = _cave_sites(terraces, is_open) if plan is CAVE else _has_room(is_open, plan.clearing)
        own = costs + ~_has_room(off_road, plan.clearing) * ON_ROAD_COST
        is_on_bank = ~_has_room(off_bank, plan.clearing)
        own += is_on_bank * ON_BANK_COST
        if plan is not CAVE:
            own += ~_has_room(off_cliff, plan.clearing) * ON_CLIFF_COST
        if not (plan.is_home and plan.clearing.area < SMALL_HOME):
            room &= ~is_on_bank
        for cell in _apart(room & ~is_near, own + for_a_home * plan.is_home):
            found.append(Landmark(plan, cell))
            is_near[window_of(Rect(0, 0, 1, 1), *cell, gap // 2 if plan is CAVE else gap)] = True
            is_open[window_of(plan.clearing, *cell, MARGIN)] = False
    return found


def _in_turn(survey: Survey, climate: Climate) -> list[Plan]:
    """Homes first, with a small one as the last resort. Each takes any of its maps, or a mirror."""
    stream, choices = Stream(survey.seed, "landmarks"), defaultdict[str, list[Plan]](list)
    for plan in (*plans_for(climate), *plans_for(climate, True)):
        choices[plan.name].append(plan)
    plans = [own[int(stream.between(0, len(own)))] for own in choices.values()]
    plans = [plans[index] for index in stream.uniform(len(plans)).argsort(kind="stable")]
    homes = sorted(
        (each for each in plans if each.is_home), key=lambda each: each.clearing.area < SMALL_HOME
    )
    others = [each for each in plans if not each.is_home]
    return [
        *homes,
        *others[:2],
        CAVE,
        *others[2 : 2 + survey.shape[0] * survey.shape[1] // CELLS_TO_A_PLACE],
    ]


def _roads(survey: Survey) -> Flags:
    cells = np.zeros(survey.shape, bool)
    for path in survey.site.footpaths:
        cells |= survey.line(path_line(path))
    return cells


def _apart(room: Flags, costs: Floats) -> Iterator[Cell]:
    """From the cheapest. Only a map of many screens has more than one."""
    room = room.copy()
    while room.any():
        row, column = divmod(int(np.where(room, costs, np.inf).argmin()), room.shape[1])
        room[window_of(Rect(0, 0, 1, 1), row, column, TWIN_GAP)] = False
        yield row, column


def _spoken_for(survey: Survey) -> Flags:
    table, planted = survey.site.instances, np.zeros(survey.shape, bool)
    places = table.at[table.origin <= Origin.GROUP, ::2]
    planted[cells_at(places / survey.metres, survey.shape)] = True
    planted[:HEADROOM] = True
    return grown(planted) | ~survey.inland(MARGIN)


def _has_room(is_open: Flags, box: Rect) -> Flags:
    """For the clearing, for a cell to each side of it, and for a path to arrive from the south."""
    size = box.height + 3, box.width + 2
    origin = -box.top - size[0] // 2, 1 - box.left - size[1] // 2
    return ndimage.minimum_filter(is_open, size, mode="constant", origin=origin)


def _cave_sites(terraces: Terraces, is_open: Flags) -> Flags:
    is_straight = terraces.hanging_from(terraces.facing(SOUTH)) & ~terraces.water
    feet = below(is_straight & terraces.feet, 1) & ~grown(~is_open, 0, north=2)
    return ndimage.minimum_filter1d(feet, 4, axis=1, mode="constant", origin=-1)
