"""How a sprite is asked for."""

from dataclasses import dataclass
from typing import Literal, get_args

from seedscape.basics.arrays import Bytes

Style = Literal["painted", "crisp"]
Hour = Literal["dawn", "noon", "overcast", "golden", "dusk"]
STYLES: tuple[Style, ...] = get_args(Style)
HOURS: tuple[Hour, ...] = get_args(Hour)

SMALLEST_SPRITE, LARGEST_SPRITE = 4, 1024
MOST_FRAMES = 32
# How far each depth band is hazed toward the sky.
BAND_HAZE = (0.0, 0.3, 0.55, 0.8)


@dataclass(frozen=True)
class Brushwork:
    height: int = 128
    style: Style = "painted"
    hour: Hour = "noon"
    band: int = 0
    frames: int = 1
    palette: Bytes | None = None
    outline: bool = False
    ground: bool = False
    shadow: bool = False
    layers: bool = False
    normal_map: bool = False
