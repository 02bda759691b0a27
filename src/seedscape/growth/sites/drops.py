"""The sheer parts of a site's waterfalls, where the water leaves the rock. Lengths are metres."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, length
from seedscape.basics.curves import distances_along
from seedscape.growth.sites.terrain import Terrain

SHEER, LOWEST_DROP = 0.75, 1.2  # the slope of the water's surface; its height


class Drop(NamedTuple):
    ends: Floats  # (2, 3): its lip and its foot
    width: float

    @property
    def height(self) -> float:
        return float(self.ends[0, 1] - self.ends[1, 1])

    @property
    def reach(self) -> float:
        """From its middle to any part of it, on the map."""
        return float(length((self.ends[0] - self.ends[1]) * (1, 0, 1)) + self.width) / 2


def drops_of(terrain: Terrain) -> list[Drop]:
    drops = []
    for river in terrain.waters.rivers:
        is_sheer = -np.diff(river.surface) > np.diff(distances_along(river.points)) * SHEER
        line = np.insert(river.points, 1, river.surface, 1)
        for ends in np.flatnonzero(np.diff(is_sheer, prepend=False, append=False)).reshape(-1, 2):
            drops.append(Drop(line[ends], float(river.width[ends].mean())))
    return [drop for drop in drops if drop.height > LOWEST_DROP]
