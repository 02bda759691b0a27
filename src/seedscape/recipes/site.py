"""The recipe of a site: land, water, planting and life."""

from typing import Annotated, Literal, get_args

from msgspec import field

from seedscape.recipes.bed import MOST_DESIGNS, Bed, Design
from seedscape.recipes.culture import Culture
from seedscape.recipes.fields import (
    LONGEST_DESIGN_NAME,
    Colour,
    DesignName,
    Name,
    Place,
    Recipe,
    Record,
    SeedValue,
    about,
    fraction,
    number,
    several,
)
from seedscape.recipes.land import SiteLand
from seedscape.recipes.plant_parts import SignatureSeason
from seedscape.recipes.structure import BuildingDesign

MOST_PLANTS = 200_000
TOWN_SHOTS = 25
FEATURED_SIZES = (200, 2000)  # metres: the land that sites its own features

Animal = Literal["egret", "duck", "dragonfly", "fish", "person", "canoe"]
BuildingForm = Literal["cottage", "house", "hall", "tower", "quay", "ship"]
At = Annotated[Place, about("East and south of the north-west corner, in metres.")]


class Stroke(Record, frozen=True):
    """One stroke of a sculpting brush."""

    tool: Annotated[
        Literal["raise", "lower", "flatten", "smooth"], about("Flatten levels to the first point.")
    ]
    points: Annotated[tuple[Place, ...], several(1, 500, "The brush's path, in metres.")]
    radius: Annotated[float, number(0.1, 5000, "The brush's radius.", "metres")] = 20.0
    height: Annotated[float, number(0, 2000, "How far it raises or lowers.", "metres")] = 4.0
    strength: Annotated[float, fraction("How fully it flattens or smooths.")] = 1.0


class River(Record, frozen=True):
    """A river or stream."""

    points: Annotated[
        tuple[Place, ...],
        several(1, 200, "Places it runs through, in either order; or its source alone."),
    ]
    width: Annotated[float, number(0.5, 500, "Width at the mouth; at least 3 cells.", "metres")] = (
        8.0
    )
    depth: Annotated[float, number(0.1, 50, "Depth in the middle.", "metres")] = 1.2
    wander: Annotated[float, fraction("How far it meanders between the points.")] = 0.5
    bars: Annotated[float, number(0, 200, "Width of the gravel bars beside it.", "metres")] = 0.0


class Lake(Record, frozen=True):
    """A lake, filled to its lowest rim."""

    at: At
    radius: Annotated[float, number(1, 5000, "Its greatest radius.", "metres")] = 30.0
    depth: Annotated[float, number(0.2, 200, "Depth in the middle.", "metres")] = 3.0


class AskedBridge(Record, frozen=True):
    """A bridge at the nearest place that will bear one."""

    at: At


class Building(Record, frozen=True):
    """A building, a quay or a moored ship."""

    at: At
    form: Annotated[BuildingForm, about("What it is.")] = "cottage"
    facing: Annotated[
        float, number(0, 360, "The way it faces, clockwise from north.", "degrees")
    ] = 180.0
    walls: Annotated[Colour, about("Its walls.")] = "#efe4c8"
    roof: Annotated[Colour, about("Its roof.")] = "#b5523a"
    flag: Annotated[Colour, about("The flag that all but cottages and houses fly.")] = "#c8342c"
    design: Annotated[
        str, several(0, LONGEST_DESIGN_NAME, "A preset, file, code or name, in place of a form.")
    ] = ""


class SiteTown(Record, frozen=True):
    """A town, laid out to fit the land. By water that can take a ship, it is a port."""

    culture: DesignName = "english"
    houses: Annotated[int, number(5, 200, "Houses; those that do not fit are reported.")] = 30
    at: Annotated[Place, about("Its market, or the shore near it; [0, 0] is the best place.")] = (
        0.0,
        0.0,
    )
    walled: Annotated[bool, about("Whether it has a wall, with towers and gates.")] = False
    goods: Annotated[
        tuple[Name, ...], several(0, 16, "What it makes, such as timber, wine, salt or cod.")
    ] = ()
    flag: Annotated[Colour, about("Its flags and awnings.")] = "#c8342c"
    tree: DesignName = "fruit-tree"
    crop: DesignName = "wheat"


class Viewpoint(Record, frozen=True):
    """Where the `scene` view is seen from. While `at` and `toward` are one place, it is chosen."""

    at: At = (0.0, 0.0)
    toward: Annotated[Place, about("The place that it looks at.")] = (0.0, 0.0)
    height: Annotated[
        float, number(0, 5000, "Of the eye, above ground or water; 0 picks one.", "metres")
    ] = 4.0
    horizon: Annotated[
        float, number(0, 0.9, "How far down the picture the horizon lies; 0 picks that.")
    ] = 0.58
    angle: Annotated[float, number(10, 90, "The field of view, top to bottom.", "degrees")] = 42.0
    shot: Annotated[
        int, number(0, TOWN_SHOTS, "Which way of framing a town; 0 lets the seed pick.")
    ] = 0


class PlacedPlant(Record, frozen=True):
    """One plant at a given place."""

    design: DesignName
    at: At
    seed: Annotated[SeedValue, about("Which sibling; 0 picks one by its place.")] = 0
    scale: Annotated[
        float, number(0, 5, "Its size, beside its design's, from 0.1; 0 picks one by its place.")
    ] = 0.0
    turn: Annotated[
        float,
        number(0, 360, "Anticlockwise; 0 picks one by its place, and 360 is none.", "degrees"),
    ] = 0.0


class Grove(Record, frozen=True):
    """Plants of one design in a circle."""

    design: DesignName
    at: At
    radius: Annotated[float, number(0.5, 50_000, "Its radius.", "metres")] = 25.0
    count: Annotated[int, number(1, MOST_PLANTS, "Plants; those that do not fit are reported.")] = (
        12
    )


class Clearing(Record, frozen=True):
    """A circle from which wild plants, stones and animals are taken. Nothing else changes."""

    at: At
    radius: Annotated[float, number(0.05, 50_000, "Its radius.", "metres")] = 5.0


class PlacedBed(Record, frozen=True):
    """A bed at a given place."""

    at: At
    design: DesignName = "flower-bed"
    turn: Annotated[float, number(-360, 360, "Clockwise.", "degrees")] = 0.0


class PlacedHedge(Record, frozen=True):
    """A bed's mix along a line."""

    points: Annotated[tuple[Place, ...], several(2, 100, "Its corners, in metres.")]
    design: DesignName = "hedge"


class Footpath(Record, frozen=True):
    """A worn way, clear of plants."""

    points: Annotated[tuple[Place, ...], several(2, 200, "Places it runs through, in metres.")]
    width: Annotated[float, number(0.5, 20, "Its width.", "metres")] = 2.2
    crossing: Annotated[
        Literal["auto", "bridge", "ford"], about("At water; auto fords what is knee-deep.")
    ] = "auto"


class Fence(Record, frozen=True):
    """Posts and rails, with a gap at each path."""

    points: Annotated[tuple[Place, ...], several(2, 200, "Its corners, in metres.")]
    height: Annotated[float, number(0.3, 4, "Its height.", "metres")] = 1.15
    colour: Annotated[Colour, about("Its timber.")] = "#9c7850"


class CropField(Record, frozen=True):
    """A crop in rows, which follow its longest side."""

    points: Annotated[tuple[Place, ...], several(3, 100, "Its corners, in metres.")]
    design: DesignName = "wheat"
    spacing: Annotated[float, number(0, 50, "Between rows; 0 suits the crop.", "metres")] = 0.0


class Stand(Record, frozen=True):
    """Patches of one design, wherever the land suits it."""

    design: DesignName
    density: Annotated[
        float, number(0, 50_000, "Plants tried, within a patch.", "to a hectare")
    ] = 60.0
    cover: Annotated[float, fraction("The fraction of suitable land that patches take.")] = 0.4
    patch: Annotated[float, number(1, 5000, "Width of a patch.", "metres")] = 50.0
    nearest: Annotated[
        float,
        number(
            -1000, 1e6, "Least distance from water; reeds and lilies take less than 0.", "metres"
        ),
    ] = 2.0
    farthest: Annotated[float, number(-1000, 1e6, "Greatest distance from water.", "metres")] = 1e6
    lowest: Annotated[
        float, number(-9000, 9000, "Least height above the nearest water.", "metres")
    ] = -9000.0
    highest: Annotated[float, number(-9000, 9000, "Greatest height above it.", "metres")] = 9000.0
    steepest: Annotated[float, number(0, 5, "Greatest slope, as rise over run.")] = 0.62
    scale: Annotated[float, number(0.1, 5, "Its size, beside its design's.")] = 1.0
    spacing: Annotated[
        float, number(0.2, 5, "The room that each crown takes; less makes a denser wood.")
    ] = 1.0
    young: Annotated[float, fraction("The fraction that are saplings or half grown.")] = 0.0
    dead: Annotated[float, fraction("The fraction that are dead trees, stumps or logs.")] = 0.0
    most: Annotated[
        int, number(0, MOST_PLANTS, "On a large site it thins to about this many; 0 is no limit.")
    ] = 0
    fresh: Annotated[bool, about("Whether it keeps off the open sea and its beach.")] = False
    clump: Annotated[int, number(1, 50, "About how many grow close together.")] = 1
    glades: Annotated[
        float, fraction("The fraction of land that it leaves open, where other stands do too.")
    ] = 0.0
    stunting: Annotated[
        float, number(0, 0.9, "The fraction of its size that it loses, far above the water.")
    ] = 0.0


class Life(Record, frozen=True):
    """What lives along the water."""

    on: Annotated[bool, about("The switch for all of it.")] = True
    animals: Annotated[tuple[Animal, ...], several(0, 6, "Who may live here.")] = get_args(Animal)
    stones: Annotated[float, fraction("How stony shores and slopes are.")] = 0.5
    growth: Annotated[tuple[Stand, ...], several(0, 16, "Reeds, wildflowers and lily pads.")] = ()


class Ground(Record, frozen=True):
    """The ground's colours, and its snow."""

    grass: Annotated[Colour, about("Lush grass.")] = "#76a24e"
    dry_grass: Annotated[Colour, about("Dry grass.")] = "#aab562"
    dryness: Annotated[float, fraction("How much of the grass is dry.")] = 0.35
    rock: Annotated[Colour, about("Steep ground.")] = "#94928a"
    gravel: Annotated[Colour, about("The shores of running water.")] = "#bfb8a4"
    mud: Annotated[Colour, about("The shores of still water, and paths.")] = "#a58b62"
    sand: Annotated[Colour, about("The sea's shore, and bare ground.")] = "#e3d2a0"
    snow: Annotated[bool, about("Whether winter brings snow.")] = True
    bare: Annotated[float, fraction("How much of the ground away from water is sand.")] = 0.0
    snow_line: Annotated[
        float,
        fraction("Snow lies all year above this much of the relief; 1 is none, 0 caps high land."),
    ] = 1.0
    ice: Annotated[bool, about("Whether still water freezes where there is snow.")] = False
    murk: Annotated[
        float, fraction("How swampy it looks: peaty water, mist and a low horizon.")
    ] = 0.0


class Site(Recipe, frozen=True, tag="site"):
    """A piece of land with its water and its life."""

    season: SignatureSeason = "summer"
    crossings: Annotated[int, number(0, 16, "Bridges to site by themselves.")] = 0
    land: SiteLand = SiteLand()
    ground: Ground = Ground()
    life: Life = Life()
    viewpoint: Viewpoint = Viewpoint()
    strokes: Annotated[tuple[Stroke, ...], several(0, 5000, "Sculpting, in order.")] = ()
    rivers: Annotated[tuple[River, ...], several(0, 32, "Rivers and streams.")] = ()
    lakes: Annotated[tuple[Lake, ...], several(0, 32, "Lakes.")] = ()
    bridges: Annotated[tuple[AskedBridge, ...], several(0, 64, "Bridges at given places.")] = ()
    buildings: Annotated[tuple[Building, ...], several(0, 300, "Buildings and ships.")] = ()
    plants: Annotated[tuple[PlacedPlant, ...], several(0, MOST_PLANTS, "Single plants.")] = ()
    groves: Annotated[tuple[Grove, ...], several(0, 500, "Groves.")] = ()
    beds: Annotated[tuple[PlacedBed, ...], several(0, 100, "Beds.")] = ()
    hedges: Annotated[tuple[PlacedHedge, ...], several(0, 100, "Hedges.")] = ()
    stands: Annotated[
        tuple[Stand, ...], several(0, 24, "What fills the rest; earlier ones have first pick.")
    ] = ()
    designs: Annotated[
        dict[str, Design | Bed | BuildingDesign | Culture],
        several(0, MOST_DESIGNS, "Plants, beds, buildings and cultures, by this recipe's names."),
    ] = field(default_factory=dict)
    paths: Annotated[tuple[Footpath, ...], several(0, 100, "Paths.")] = ()
    fences: Annotated[tuple[Fence, ...], several(0, 100, "Fences.")] = ()
    fields: Annotated[tuple[CropField, ...], several(0, 100, "Fields of crops.")] = ()
    towns: Annotated[tuple[SiteTown, ...], several(0, 4, "Towns, villages and hamlets.")] = ()
    features: Annotated[
        tuple[Literal["stream", "pond", "pools", "trail"], ...],
        several(0, 4, "What seeded land sites for itself, until it is given water or built on."),
    ] = ()
    clearings: Annotated[tuple[Clearing, ...], several(0, 1000, "Where nothing wild stands.")] = ()

    @property
    def is_laid_out(self) -> bool:
        """Whether it has been given water, or been built on."""
        has_water = self.rivers or self.lakes or self.bridges
        return bool(
            has_water or self.buildings or self.paths or self.fences or self.fields or self.towns
        )

    @property
    def has_room_for_features(self) -> bool:
        land, (least, most) = self.land, FEATURED_SIZES
        if self.is_laid_out:
            return False
        return land.seeded_form not in (None, "marsh") and least <= (land.size or least) <= most

    @property
    def has_pond(self) -> bool:
        """Or pools, among its features. A sea takes the place of those."""
        is_listed = not {"pond", "pools"}.isdisjoint(self.features)
        return is_listed and self.has_room_for_features and not self.land.has_sea

    @property
    def has_water(self) -> bool:
        is_featured = self.has_room_for_features and {*self.features} - {"trail"}
        return bool(self.rivers or self.lakes or self.land.has_sea or is_featured)
