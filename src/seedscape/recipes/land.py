"""The `land` table of a site's recipe, and of a world's."""

from typing import Annotated, Literal

from seedscape.recipes.fields import Record, about, fraction, number, several

MOST_SITE_CELLS, MOST_WORLD_CELLS = 4097, 4096

Landform = Literal[
    "plain", "hills", "valley", "plateau", "coast", "island",
    "mountains", "dunes", "canyon", "marsh",
]  # fmt: skip
SEA_FORMS = ("coast", "island", "marsh")  # A marsh's pools are all that lies below sea level.
Shore = Literal["open", "cove", "river-mouth", "cliffs", "spit", "fjord", "island"]

# Each settles what a heightmap may leave open.
Encoding = Annotated[
    Literal["auto", "grey", "terrain-rgb", "terrarium"],
    about("How a heightmap in colour holds its heights."),
]
ByteOrder = Annotated[Literal["auto", "little", "big"], about("The byte order of a raw heightmap.")]
CellUnit = Annotated[
    Literal["auto", "metres", "feet", "degrees"], about("The unit of a survey file's cells.")
]
HeightUnit = Annotated[Literal["auto", "metres", "feet"], about("The unit of a file's heights.")]


class SiteLand(Record, frozen=True):
    """The ground before it is sculpted and cut."""

    form: Annotated[Landform, about("The seeded landform, without a heightmap.")] = "hills"
    facing: Annotated[
        float, number(0, 360, "The way it falls, clockwise from north.", "degrees")
    ] = 180.0
    erosion: Annotated[float, fraction("How deeply streams have worn seeded land.")] = 0.5
    heightmap: Annotated[str, several(0, 4096, "A file of heights, relative to this file.")] = ""
    raw_columns: Annotated[
        int, number(0, MOST_SITE_CELLS, "The width of a raw heightmap that is not square.")
    ] = 0
    size: Annotated[
        float, number(0, 500_000, "West to east; 0 is a file's own, or 512.", "metres")
    ] = 0.0
    relief: Annotated[
        float,
        number(0, 9000, "Lowest to highest; 0 is a file's own metres, or the form's.", "metres"),
    ] = 0.0
    cells: Annotated[
        int, number(0, MOST_SITE_CELLS, "Samples west to east; 0 is a file's own, or 513.")
    ] = 0
    sea: Annotated[
        bool, about("Whether there is a sea. A coast, island or marsh always has one.")
    ] = False
    sea_level: Annotated[
        float, number(-9000, 9000, "All at or below it is sea, if there is one.", "metres")
    ] = 0.0
    encoding: Encoding = "auto"
    byte_order: ByteOrder = "auto"
    cell_unit: CellUnit = "auto"
    height_unit: HeightUnit = "auto"
    aspect: Annotated[float, number(0.125, 8, "Seeded land's width over its length.")] = 1.0
    shore: Annotated[Shore, about("The shape of a seeded coast.")] = "open"

    @property
    def shaped_shore(self) -> Shore | None:
        return self.shore if self.seeded_form == "coast" and self.shore != "open" else None

    @property
    def seeded_form(self) -> Landform | None:
        return None if self.heightmap else self.form

    @property
    def has_sea(self) -> bool:
        return self.sea or self.seeded_form in SEA_FORMS


class WorldLand(Record, frozen=True):
    """Land and sea."""

    form: Annotated[
        Literal["archipelago", "continents", "inland-sea"], about("The lie of seeded land.")
    ] = "continents"
    cells: Annotated[
        int, number(0, MOST_WORLD_CELLS, "Cells west to east, from 32; 0 is 1024.")
    ] = 1024
    aspect: Annotated[float, number(0.25, 4, "Seeded land's width over its height.")] = 1.0
    sea: Annotated[
        float, fraction("The fraction of seeded land's map that is sea; it may be 0.")
    ] = 0.62
    erosion: Annotated[float, fraction("How deeply rivers have worn seeded land.")] = 0.5
    heightmap: Annotated[str, several(0, 4096, "A file of heights, relative to this file.")] = ""
    raw_columns: Annotated[
        int, number(0, MOST_WORLD_CELLS, "The width of a raw heightmap that is not square.")
    ] = 0
    sea_level: Annotated[
        float, number(-12_000, 65_535, "In the heightmap's own numbers: all at or below it is sea.")
    ] = 0.0
    size: Annotated[
        float, number(0, 1e8, "West to east; 0 is a file's own, or 4,000,000.", "metres")
    ] = 0.0
    relief: Annotated[
        float, number(0, 20_000, "The highest peak; 0 is a file's own metres, or 4,000.", "metres")
    ] = 0.0
    encoding: Encoding = "auto"
    byte_order: ByteOrder = "auto"
    cell_unit: CellUnit = "auto"
    height_unit: HeightUnit = "auto"
    runs_off: Annotated[
        bool, about("Whether seeded land may run off the map's edges, as round an inland sea.")
    ] = False
