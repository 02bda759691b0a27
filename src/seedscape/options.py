"""The options of each verb, declared once.

Checking, the verbs' defaults, the command line's flags and the studio all read these records.
"""

from collections.abc import Collection
from dataclasses import dataclass, fields
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

ModelStyle = Literal["painterly", "low-poly", "clay", "leafy", "inked"]
Detail = Literal["high", "medium", "low", "impostor"]
ModelView = Literal["above", "scene", "bank", "waterfall"]
PixelStyle = Literal["painted", "crisp"]
PaintView = Literal["scene", "bank", "waterfall", "top-down"]
Hour = Literal["dawn", "noon", "overcast", "golden", "dusk", "night"]
ChartStyle = Literal["atlas", "sea-chart"]
Paper = Literal["fit", "a4", "letter", "a3", "a2", "a1", "a0"]
Engine = Literal["terrain3d", "unity", "unreal"]

PLANTS, LANDS = ("tree", "flower", "rock", "bed"), ("site", "world")
SPECIMENS = (*PLANTS, "building")  # what can be modelled or painted alone
# The kinds of recipe that each verb can save.
KINDS_OF = {
    "model": (*SPECIMENS, "site"),
    "paint": (*SPECIMENS, *LANDS),
    "chart": LANDS,
    "grow": LANDS,
}
MOST_FRAMES = 32
HEX_COLUMNS = 32
LONGEST_TITLE = 80  # characters
LARGEST_PICTURE, WIDEST_MAP = 4096, 16_384

MAP_LAYERS = (
    *("relief", "grid", "realms", "rivers", "roads", "routes"),
    *("towns", "ports", "places", "names", "compass", "legend"),
)
EXTRA_MAP_LAYERS = ("zones", "tracks", "rulers", "hexes", "secrets")
PLAN_LAYERS = (
    *("contours", "heights", "stones", "plants"),
    *("bridges", "buildings", "waterfalls", "rulers"),
)


class Option(NamedTuple):
    help: str
    kinds: tuple[str, ...] = ()  # of recipe that it is for; none means all
    limits: tuple[int, int] = (0, 0)  # of a whole number
    metavar: str = "NAME"
    only: tuple[int, ...] = ()  # the whole numbers that it may be, if not all within its limits


class Declared(NamedTuple):
    type: Any
    default: Any
    option: Option

    @property
    def choices(self) -> tuple[str, ...]:
        return get_args(self.type) if get_origin(self.type) is Literal else ()


@dataclass(frozen=True)
class ModelOptions:
    style: Annotated[ModelStyle, Option("The art style of plants and buildings.")] = "painterly"
    detail: Annotated[Detail, Option("The level of detail.")] = "high"
    lods: Annotated[bool, Option("Put all four levels of detail in one file.")] = False
    palette_texture: Annotated[bool, Option("Bake vertex colours into a texture.")] = False
    collider: Annotated[
        bool, Option("Add colliders for trunks, and for a site's ground and buildings.")
    ] = False
    instancing: Annotated[
        bool, Option("Instance a site's plants with EXT_mesh_gpu_instancing.", ("site",))
    ] = False
    compress: Annotated[bool, Option("Make a small .glb for the web, with Draco.")] = False
    playable: Annotated[
        bool, Option("For a .tscn: add a sky, a sun, a player and, if needed, a Godot project.")
    ] = False
    view: Annotated[ModelView, Option("A site's camera, in an .html or .png.", ("site",))] = "scene"
    hour: Annotated[Hour, Option("The time of day, in an .html, a .png or a .tscn.")] = "noon"


@dataclass(frozen=True)
class PaintOptions:
    style: Annotated[PixelStyle, Option("The pixel-art style.")] = "painted"
    height: Annotated[
        int,
        Option(
            "The greatest height of a sprite (default 128), or a backdrop's (360).",
            (),
            (4, LARGEST_PICTURE),
            "PX",
        ),
    ] = 0
    width: Annotated[
        int,
        Option(
            "A backdrop's width. By default its shape is 16:9.",
            ("site",),
            (32, LARGEST_PICTURE),
            "PX",
        ),
    ] = 0
    view: Annotated[
        PaintView, Option("A backdrop's camera, or top-down for a tile map and its sprites.")
    ] = "scene"
    tile: Annotated[
        int,
        Option(
            "The size of a top-down tile: 16 (the default), 32 or 48.",
            (),
            (16, 48),
            "PX",
            (16, 32, 48),
        ),
    ] = 16
    metres: Annotated[
        int,
        Option("How many metres a top-down tile covers, from 1 to 8 (default 2).", (), (1, 8), "N"),
    ] = 2
    palette: Annotated[
        tuple[str, ...], Option("Use only the colours in this palette file.", metavar="FILE")
    ] = ()
    frames: Annotated[
        int,
        Option("Animate wind or water in a loop of up to 32 frames.", (), (1, MOST_FRAMES), "N"),
    ] = 1
    headings: Annotated[
        int,
        Option("Paint it facing 8 or 16 points of the compass.", SPECIMENS, (8, 16), "N", (8, 16)),
    ] = 0
    hour: Annotated[Hour, Option("The time of day.")] = "noon"
    band: Annotated[
        int, Option("Add the haze of distance, from 0 (none) to 3.", (), (0, 3), "0-3")
    ] = 0
    outline: Annotated[bool, Option("Draw a dark outline round a sprite.", SPECIMENS)] = False
    ground: Annotated[
        bool, Option("Add a contact shadow and grass at a sprite's foot.", SPECIMENS)
    ] = False
    shadow: Annotated[bool, Option("Add the shadow that a sprite casts.", SPECIMENS)] = False
    layers: Annotated[
        bool,
        Option("Also write a sprite's wood, leaves and shadow, or a backdrop's parallax layers."),
    ] = False
    normal_map: Annotated[bool, Option("Also write a normal map.", SPECIMENS)] = False
    playable: Annotated[
        bool, Option("For a top-down .tscn: add a player and, if needed, a Godot project.", LANDS)
    ] = False

    @property
    def is_top_down(self) -> bool:
        return self.view == "top-down"


@dataclass(frozen=True)
class ChartOptions:
    style: Annotated[ChartStyle, Option("The style of a world's map.", ("world",))] = "atlas"
    show: Annotated[
        tuple[str, ...], Option(f"Add layers: {', '.join(EXTRA_MAP_LAYERS)}.", metavar="LAYER")
    ] = ()
    hide: Annotated[
        tuple[str, ...],
        Option(
            f"Leave out a map's {', '.join(MAP_LAYERS)}; or a plan's {', '.join(PLAN_LAYERS)}.",
            metavar="LAYER",
        ),
    ] = ()
    width: Annotated[
        int,
        Option(
            "The width in pixels, up to 16,384. It prints at 300 to the inch.",
            (),
            (256, WIDEST_MAP),
            "PX",
        ),
    ] = 0
    crop: Annotated[
        tuple[float, ...],
        Option(
            "Draw only this region: left, top, right and bottom, in a world's cells or a"
            " site's metres.",
            metavar="COL,ROW,COL,ROW",
        ),
    ] = ()
    paper: Annotated[
        Paper, Option("Fill one page of this size. With a width, a PDF has as many as it needs.")
    ] = "fit"
    lettering: Annotated[
        int,
        Option(
            "Scale names, symbols and lines, from 40 to 200%. Smaller fits more names.",
            (),
            (40, 200),
            "PERCENT",
        ),
    ] = 100
    hex_columns: Annotated[
        int,
        Option(
            f"Show a hex grid with this many columns across the whole map (default {HEX_COLUMNS}).",
            (),
            (4, 200),
            "N",
        ),
    ] = 0
    title: Annotated[
        str, Option("The title under the map, in place of the world's name.", metavar="TEXT")
    ] = ""


@dataclass(frozen=True)
class GrowOptions:
    engine: Annotated[Engine, Option("Fit heights to this engine's terrain.", LANDS)] = "terrain3d"
    masks: Annotated[
        bool, Option("With heights, also write masks of water and ground cover.", LANDS)
    ] = False


OPTIONS_OF = {
    "model": ModelOptions,
    "paint": PaintOptions,
    "chart": ChartOptions,
    "grow": GrowOptions,
}


def declared(record: type) -> dict[str, Declared]:
    return {
        field.name: Declared(value_type, field.default, option)
        for field in fields(record)
        for value_type, option in [get_args(field.type)]
    }


def changed(options: object) -> Collection[str]:
    """The names of those that are not at their defaults."""
    record = type(options)
    return [
        name for name, each in declared(record).items() if getattr(options, name) != each.default
    ]
