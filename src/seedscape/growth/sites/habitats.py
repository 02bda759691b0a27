"""Whether the land and water at a place suit a plant."""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.growth.plants.habits import Habit
from seedscape.growth.sites.omissions import Fate
from seedscape.growth.sites.terrain import EDGE_SLACK, Terrain

DEEPEST_WADE = 0.5  # of a plant's height


def can_wade(habit: Habit, terrain: Terrain, places: Floats) -> Flags:
    return terrain.depth_at(places) < habit.height * DEEPEST_WADE


def fates_at(habit: Habit, terrain: Terrain, places: Floats, margin: float = 0.0) -> Integers:
    """A Fate for each place. It must be `margin` metres clear of the land's edge and of water."""
    is_dry = terrain.is_inland(places, margin)
    match habit.stands_on:
        case "water":
            fates = np.where(terrain.is_wet(places), Fate.MADE, Fate.NOT_AFLOAT)
        case "shallows":
            fates = np.where(is_dry | can_wade(habit, terrain, places), Fate.MADE, Fate.TOO_DEEP)
        case "ground":
            fates = np.where(is_dry, Fate.MADE, Fate.IN_WATER)
    return np.where(terrain.holds(places, margin or -EDGE_SLACK), fates, Fate.OFF_LAND)
