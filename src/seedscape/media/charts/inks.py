"""The colours and pens of each style of map."""

from typing import NamedTuple

from seedscape.media.charts import engraving
from seedscape.media.charts.drawing import INK, PAPER, Stroke
from seedscape.options import ChartStyle


class Inks(NamedTuple):
    ink: str
    paper: str
    halo: str
    river: str
    water_names: str
    range_names: str
    range_aside: float  # ems off a range's spine, to leave room for drawn peaks
    secret: str
    wash: float  # the opacity of the realms' colours
    ribbon: float  # and of the deeper ribbon along their borders
    # Pens, with no lines yet.
    coast: Stroke
    road: Stroke
    route: Stroke


INKS: dict[ChartStyle, Inks] = {
    "atlas": Inks(
        ink=INK,
        paper=PAPER,
        halo=PAPER,
        range_aside=0,
        river="#4a8ab5",
        water_names="#24557f",
        range_names="#5d4128",
        secret="#9c2a1f",
        wash=0.3,
        ribbon=0.36,
        coast=Stroke((), "#3f6173", 0.7),
        road=Stroke((), "#8c4a2b", 0.85, 0.85),
        route=Stroke((), "#2c5f8a", 0.9, 0.7, (3, 3.2)),
    ),
    "sea-chart": Inks(
        ink=engraving.SEPIA,
        paper=engraving.PARCHMENT,
        halo="#f4e9ca",
        range_aside=1.8,
        river="#4f6f70",
        water_names="#35524f",
        range_names=engraving.SEPIA,
        secret="#9c2a1f",
        wash=0.13,
        ribbon=0.27,
        coast=Stroke((), engraving.SEPIA, 1.15),
        road=Stroke((), "#7d4f28", 0.95, 0.9, (0.2, 2.2)),
        route=Stroke((), "#8f3526", 0.95, 0.75, (3, 3.2)),
    ),
}
