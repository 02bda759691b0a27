"""Where the viewer's camera stands."""

import math
from typing import Any

import numpy as np

from seedscape.basics.arrays import Floats, heading

View = dict[str, Any]

PLANT_FOV = 26
PLANT_AZIMUTH, BUILDING_AZIMUTH, BUILDING_LOOK_DOWN = 90, -36, 11
# A tree is seen from the ground; whatever is knee-high, from above.
EYE_HEIGHTS, LOOK_DOWN = (0.12, 0.35, 1.0, 3.0, 8.0), (27, 20, 13, 6, -2)


def building_view(points: Floats) -> View:
    """Its front, and one side."""
    return framed(points, BUILDING_AZIMUTH, BUILDING_LOOK_DOWN, PLANT_FOV, 1.1)


def plant_view(points: Floats) -> View:
    size, height = np.ptp(points, axis=0).max(), points[:, 1].max()
    look_down = np.interp(height, EYE_HEIGHTS, LOOK_DOWN) + 10 * (size > height * 2.2)
    return framed(points, PLANT_AZIMUTH, float(look_down), PLANT_FOV, 1.1)


def framed(points: Floats, azimuth: float, look_down: float, fov: float, margin: float) -> View:
    """A view that just holds the points in a square picture."""
    back, up = heading(azimuth, 90 - look_down), heading(azimuth, -look_down)
    axes = np.array([np.cross(up, back), up, back])
    seen = points @ axes.T
    middle = (seen.min(0) + seen.max(0)) / 2
    seen -= middle
    distance = (
        np.abs(seen[:, :2]).max(1) * margin / math.tan(math.radians(fov / 2)) + seen[:, 2]
    ).max()
    target = middle @ axes
    return {"eye": (target + back * distance).tolist(), "target": target.tolist(), "fov": fov}
