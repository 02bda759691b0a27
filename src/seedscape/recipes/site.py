"""The recipe of a site: land, rivers and planting."""

from typing import Annotated, Literal

from msgspec import field

from seedscape.recipes.bed import Designs
from seedscape.recipes.fields import (
    DesignName,
    Place,
    Recipe,
    Record,
    SeedValue,
    about,
    number,
    several,
    share,
)
from seedscape.recipes.plant_parts import SignatureSeason

MOST_CELLS = 4097
MOST_PLANTS = 200_000


class SiteLand(Record, frozen=True):
    """The ground before water cuts it."""

    form: Annotated[
        Literal["plain", "hills", "valley"], about("The seeded landform, without a heightmap.")
    ] = "hills"
    heightmap: Annotated[
        str, several(0, 4096, "A PNG or TIFF of heights, relative to this file.")
    ] = ""
    size: Annotated[float, number(16, 50_000, "West to east.", "metres")] = 512.0
    relief: Annotated[
        float,
        number(0, 9000, "Lowest to highest; 0 is a file's own metres, or size / 10.", "metres"),
    ] = 0.0
    cells: Annotated[
        int, number(0, MOST_CELLS, "Samples west to east; 0 is a file's own, or 513.")
    ] = 0


class River(Record, frozen=True):
    """A river through given points."""

    points: Annotated[
        tuple[Place, ...], several(2, 200, "Places it runs through, in either order, in metres.")
    ]
    width: Annotated[float, number(0.5, 200, "Width at the mouth.", "metres")] = 8.0
    depth: Annotated[float, number(0.1, 20, "Depth in the middle.", "metres")] = 1.2
    wander: Annotated[float, share("How far it meanders between the points.")] = 0.5


class PlacedPlant(Record, frozen=True):
    """One plant at a given place."""

    design: DesignName
    at: Annotated[Place, about("East and south of the north-west corner, in metres.")]
    seed: Annotated[SeedValue, about("Which sibling; 0 picks one by its place.")] = 0


class Bank(Record, frozen=True):
    """Stands of one design along every river."""

    design: DesignName
    count: Annotated[int, number(0, MOST_PLANTS, "Plants, as far as there is room.")] = 60
    reach: Annotated[float, number(1, 2000, "How far from the water.", "metres")] = 40.0


class Site(Recipe, frozen=True, tag="site"):
    """A piece of land with its water and plants."""

    season: SignatureSeason = "summer"
    land: SiteLand = SiteLand()
    rivers: Annotated[tuple[River, ...], several(0, 32, "Rivers and streams.")] = ()
    plants: Annotated[tuple[PlacedPlant, ...], several(0, MOST_PLANTS, "Single plants.")] = ()
    banks: Annotated[tuple[Bank, ...], several(0, 16, "Planting along the rivers.")] = ()
    designs: Designs = field(default_factory=dict)
