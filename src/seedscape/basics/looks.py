"""The light of each hour and the colours of water, for every medium.

The values are in looks.json, which the viewer and the shaders are built from too.
"""

import json
from pathlib import Path
from typing import NamedTuple


class Light(NamedTuple):
    horizon: str
    middle: str  # the sky half way up
    zenith: str
    cloud_shade: str
    cloud_light: str
    sun: str
    shadow: str  # what darks lean toward in pixel art
    haze: str  # what distance fades to in pixel art
    tint: float  # how far a ramp's lights lean toward `sun`, and its darks toward `shadow`
    exposure: float
    contrast: float
    ambient: str  # the light from the whole sky in 3D
    sun_strength: float  # as a multiple of noon's
    sun_height: float  # the upward part of the direction to the sun, or the moon
    darkness: float  # windows are lit above 0, and the stars and moon are out at 1


class WaterColours(NamedTuple):
    shallow: str
    deep: str  # from a depth of about a metre
    abyss: str  # from about five
    churned: str  # falls and rapids
    foam: str
    ice: str


_TABLE = json.loads(Path(__file__).with_suffix(".json").read_bytes())
HOURS = {hour: Light(**light) for hour, light in _TABLE["hours"].items()}
SNOW, LAMPLIGHT = _TABLE["snow"], _TABLE["lamplight"]
WATER = WaterColours(**_TABLE["water"])
