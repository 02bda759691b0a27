"""The sheer parts of a site's waterfalls, where the water leaves the rock. Lengths are metres."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, length
from seedscape.basics.curves import distances_along
from seedscape.growth.sites.terrain import Terrain

# Slopes of the water's surface: the least in any part of a drop, and over the whole of it.
FALLING, SHEER = 0.3, 0.42
LOWEST_DROP, WIDEST_LEDGE = 1.2, 3.0  # Drops that are no farther apart make one.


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
        along = distances_along(river.points)
        line = np.insert(river.points, 1, river.surface, 1)
        is_falling = -np.diff(river.surface) > np.diff(along) * FALLING
        bounds = np.flatnonzero(np.diff(is_falling, prepend=False, append=False))
        is_ledge = along[bounds[2::2]] - along[bounds[1:-1:2]] < WIDEST_LEDGE
        bounds = np.delete(bounds, 1 + np.flatnonzero(is_ledge.repeat(2)))
        for ends in bounds.reshape(-1, 2):
            drop = Drop(line[ends], float(river.width[ends].mean()))
            if drop.height > max(LOWEST_DROP, float(np.ptp(along[ends])) * SHEER):
                drops.append(drop)
    return drops
