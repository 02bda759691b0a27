"""A world's map, as SVG with named layers and real text."""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from seedscape.basics.progress import report
from seedscape.growth.worlds.records import GrownWorld
from seedscape.media.charts import engraving, features, furniture, places
from seedscape.media.charts.drawing import INK, MARGIN, PAPER, document, element, picture, rulers
from seedscape.media.charts.labels import Label, Lettering
from seedscape.media.charts.options import LAYERS
from seedscape.media.charts.projection import Projection
from seedscape.media.charts.relief import relief_picture
from seedscape.options import ChartStyle

# The compass rose takes this fraction of the open water round it, within bounds.
ROSE_FILL, SMALLEST_ROSE, LARGEST_ROSE = 0.66, 26, 62
ROAD_SMOOTHING, ROUTE_SMOOTHING = 2.5, 3.0
KEY_LINE = "M-9 0H10"
Drawings = dict[str, Callable[[], str]]


class Inks(NamedTuple):
    ink: str
    paper: str
    coast: str
    coast_width: float
    river: str
    road: str
    route: str
    sea_names: str
    wash: float  # the strength of the realms' colours

    @property
    def road_pen(self) -> dict[str, Any]:
        return {"stroke": self.road, "stroke_width": 0.8, "stroke_opacity": 0.8}

    @property
    def route_pen(self) -> dict[str, Any]:
        pen = {"stroke": self.route, "stroke_width": 1.15, "stroke_opacity": 0.78}
        return pen | {"stroke_dasharray": "3 3.4"}


INKS: dict[ChartStyle, Inks] = {
    "atlas": Inks(
        ink=INK,
        paper=PAPER,
        coast="#4a6b7a",
        coast_width=0.75,
        river="#4f8fb8",
        road="#9a5a35",
        route="#24557f",
        sea_names="#24557f",
        wash=0.045,
    ),
    "sea-chart": Inks(
        ink=engraving.SEPIA,
        paper=engraving.PARCHMENT,
        coast=engraving.SEPIA,
        coast_width=1.15,
        river="#56716f",
        road="#8a5a30",
        route="#8f3526",
        sea_names=engraving.SEPIA,
        wash=0.1,
    ),
}


def world_svg(
    world: GrownWorld, style: ChartStyle, shown: Collection[str]
) -> tuple[str, list[Label]]:
    """The document, and every name that found a place on it."""
    report("Drawing the map", 0.9)
    projection, inks = Projection(world), INKS[style]
    lettering = Lettering(projection.land)
    rose_x, rose_y, room = places.place_for_rose(projection)
    radius = min(max(room * ROSE_FILL, SMALLEST_ROSE), LARGEST_ROSE)
    if "compass" in shown:
        lettering.reserve(rose_x, rose_y - 8, radius + 12)  # with its N
    names = places.place_names(projection, lettering, shown)

    is_atlas = style == "atlas"
    # From the bottom up.
    drawings: Drawings = {
        **(_atlas(projection, inks, shown) if is_atlas else _sea_chart(projection, rose_x, rose_y)),
        "realms": lambda: features.realms(projection, inks.ink, inks.wash),
        "rivers": lambda: features.rivers(projection, inks.river),
        "coast": lambda: element(
            "path",
            d=projection.coast,
            fill="none",
            stroke=inks.coast,
            stroke_width=inks.coast_width,
        ),
        "roads": lambda: features.ways(projection, world.roads, ROAD_SMOOTHING, **inks.road_pen),
        "relief": lambda: "" if is_atlas else engraving.glyphs(projection, lettering.taken),
        "routes": lambda: features.ways(
            projection, world.routes, ROUTE_SMOOTHING, at_sea=True, **inks.route_pen
        ),
        "tracks": lambda: features.tracks(projection),
        "zones": lambda: features.zones(projection),
        "compass": lambda: furniture.compass_rose(rose_x, rose_y, radius, inks.ink, inks.paper),
        "towns": lambda: places.town_symbols(projection, inks.ink, inks.paper),
        "ports": lambda: places.port_symbols(projection, inks.paper),
        "names": lambda: places.drawn_names(names, inks.ink, inks.sea_names, inks.paper),
    }
    wanted = [name for name in drawings if name in shown or name not in LAYERS]
    # The painted ground is mostly NumPy's work, and goes on beside the lines.
    with ThreadPoolExecutor(2) as painters:
        layers = dict(zip(wanted, painters.map(lambda name: drawings[name](), wanted), strict=True))

    size, foot, margins = (projection.width, projection.height), float(MARGIN), {}
    if "legend" in shown:
        margins["legend"], foot = furniture.legend(projection, _keys(world, inks, shown), inks.ink)
    if "rulers" in shown:
        margins["rulers"] = rulers(*size, projection.scale, inks.ink)
    svg = document(*size, foot, layers, margins, inks.ink, inks.paper)
    return svg, [label for listed in names for label in listed]


def _atlas(projection: Projection, inks: Inks, shown: Collection[str]) -> Drawings:
    size = projection.width, projection.height
    return {
        "ground": lambda: picture(relief_picture(projection, "relief" in shown), *size),
        "grid": lambda: furniture.graticule(projection, inks.ink),
    }


def _sea_chart(projection: Projection, rose_x: float, rose_y: float) -> Drawings:
    size, tint = (projection.width, projection.height), engraving.LAND_TINT
    return {
        "sea": lambda: (
            picture(engraving.parchment(projection), *size) + engraving.ripples(projection)
        ),
        "grid": lambda: furniture.rhumb_lines(projection, rose_x, rose_y, engraving.SEPIA),
        "land": lambda: element("path", d=projection.coast, fill=tint, fill_rule="evenodd"),
    }


def _keys(world: GrownWorld, inks: Inks, shown: Collection[str]) -> list[tuple[str, str]]:
    """The legend's symbols, each with its words."""
    keys = []
    if "ports" in shown:
        for faction in world.factions:
            ports = "1 port" if faction.ports == 1 else f"{faction.ports} ports"
            keys.append(
                (places.port_symbol(faction.colour, inks.paper), f"{faction.name}, {ports}")
            )
        keys.append((places.port_symbol(inks.ink, inks.paper, is_capital=True), "Chief port"))
    if "towns" in shown and world.towns:
        keys.append((places.town_symbol(inks.ink, inks.paper), "Town"))
    if "roads" in shown and world.roads:
        keys.append((element("path", d=KEY_LINE, **inks.road_pen), "Road"))
    if "routes" in shown:
        keys.append((element("path", d=KEY_LINE, **inks.route_pen), "Sea route"))
    return keys
