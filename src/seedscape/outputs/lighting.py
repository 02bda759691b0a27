"""How a model is lit, in the viewer and in an engine. The hour gives the colours."""

from typing import Any, NamedTuple

import numpy as np

from seedscape.basics.arrays import UP, Floats, rotated_y, unit
from seedscape.basics.looks import HOURS, Light

# Each is the fraction of its colour that a white surface facing it shows, at noon.
PLANT_SUN, PLANT_AMBIENT = 0.716, 0.605
PLANT_SHADOW_OPACITY = 0.85
# The sun stands behind the camera's left shoulder, as it does in a backdrop.
SUN_LEFT, SUN_BEHIND = 0.68, 0.4
MOON_TURN, MOON_HEIGHT = -22.0, 0.26  # degrees from the gaze, and rise to a unit of it
PLANT_HAZE, PLANT_HAZE_CURVE = (6, 36), 0.62  # where it starts and is full, in sizes of the plant
BEYOND_HAZE = 2  # how far things are drawn, beside where a clear day's haze is full


class Lighting(NamedTuple):
    sunward: tuple[float, float]  # x and z of the way to the sun, beside the hour's `sun_height`
    to_moon: tuple[float, ...]  # It is drawn ahead of the main view and low, where it can be seen.
    haze: tuple[float, float, float]  # where it starts and is full, in metres; and its power
    ambient: float
    sun: float
    shadow_opacity: float = 1.0
    bounce: str = "#d2cbb0"  # the ambient light from below
    noon: Light = HOURS["noon"]
    is_snowy: bool = False  # A low sun is then rosier and the shade bluer, or snow would seem sand.
    weather: float = 0.0  # 0..1; it seeds the clouds
    clearing: tuple[float, float, float] = (0, 0, 0)  # x, z and radius of what no cloud shades
    water_tint: tuple[float, float, float] = (1, 1, 1)
    stain: float = 0.0  # 0..1: how peaty the water is
    farthest: float = 0.0  # metres; nothing is drawn beyond

    def light(self, hour: str) -> Light:
        return self.noon if hour == "noon" else HOURS[hour]

    def described(self) -> dict[str, Any]:
        """For the viewer."""
        return self._asdict() | {"noon": self.noon._asdict()}


def moon_beside(gaze: Floats) -> tuple[float, ...]:
    return tuple(unit(rotated_y(gaze, MOON_TURN) + UP * MOON_HEIGHT).round(4).tolist())


def plant_lighting(size: float, turn: float = 0.0) -> Lighting:
    """For a camera that stands toward +Z, and then `turn` degrees anticlockwise from there."""
    x, _, z = rotated_y(np.array([-SUN_LEFT, 0, SUN_BEHIND]), turn).round(6).tolist()
    haze = size * PLANT_HAZE[0], size * PLANT_HAZE[1], PLANT_HAZE_CURVE
    return Lighting(
        (x, z),
        moon_beside(rotated_y(np.array([0, 0, -1.0]), turn)),
        haze,
        PLANT_AMBIENT,
        PLANT_SUN,
        PLANT_SHADOW_OPACITY,
        farthest=haze[1] * BEYOND_HAZE,
    )
