"""The design of a soft plant: a flower, grass, fern, crop, fungus or water plant."""

from typing import Annotated, Literal

from seedscape.recipes.fields import (
    OF_HEIGHT,
    Colour,
    Colours,
    Recipe,
    Record,
    about,
    fraction,
    number,
    several,
)
from seedscape.recipes.plant_parts import (
    Age,
    Foliage,
    Head,
    Ring,
    Seasons,
    SignatureSeason,
    Snow,
    Variety,
)

LeafShape = Literal["blade", "oval", "pad", "strap", "frond"]
Arrangement = Literal["single", "spike", "cluster"]


class Stems(Record, frozen=True):
    """The stalks that carry the heads."""

    count: Annotated[int, number(0, 48, "Stalks. With none, its height is that of its leaves.")] = 5
    spread: Annotated[float, number(0, 80, "Their widest angle from upright.", "degrees")] = 20.0
    bend: Annotated[float, number(-60, 120, "How far they bow outward.", "degrees")] = 15.0
    girth: Annotated[float, number(0.002, 0.6, "Their thickness.", OF_HEIGHT)] = 0.018
    uneven: Annotated[float, number(0, 0.7, "How much shorter the shortest is.")] = 0.35
    footprint: Annotated[float, number(0, 12, "Width of the patch.", OF_HEIGHT)] = 0.15


class FlowerLeaves(Foliage, frozen=True):
    """The leaves."""

    shape: Annotated[
        LeafShape, about("A tall plant with blades can wade; with straps, it cannot.")
    ] = "oval"
    count: Annotated[int, number(0, 240, "Leaves.")] = 14
    length: Annotated[float, number(0.03, 4, "Their length.", OF_HEIGHT)] = 0.35
    width: Annotated[float, number(0.01, 1, "Their width.", "of their length")] = 0.3
    spread: Annotated[float, number(0, 90, "Their widest angle from upright.", "degrees")] = 55.0
    curl: Annotated[float, number(0, 170, "How far they arch over.", "degrees")] = 45.0
    climb: Annotated[float, fraction("How far up the stalks they grow; 0 is from the ground.")] = (
        0.0
    )


class Bloom(Head, frozen=True):
    """The heads, and how they sit on each stalk."""

    arrangement: Annotated[Arrangement, about("How heads sit on a stalk.")] = "single"
    florets: Annotated[int, number(2, 16, "Heads in a spike or cluster.")] = 6
    span: Annotated[
        float, number(0.02, 0.7, "Length of a spike or width of a cluster.", OF_HEIGHT)
    ] = 0.2
    nod: Annotated[float, number(0, 150, "How far heads tip outward.", "degrees")] = 15.0
    sunward: Annotated[float, fraction("How far single heads all turn to the front.")] = 0.0


class Cap(Record, frozen=True):
    """A fungus's caps, which take the place of heads."""

    shape: Annotated[
        Literal["none", "dome", "shelf"], about("A dome on each stalk, or shelves on dead wood.")
    ] = "none"
    size: Annotated[float, number(0.05, 3, "Width of one.", OF_HEIGHT)] = 0.8
    depth: Annotated[float, number(0.05, 1.5, "Its height.", "of its width")] = 0.35
    count: Annotated[int, number(1, 12, "Shelves.")] = 5
    spots: Annotated[int, number(0, 24, "Spots on each dome.")] = 0
    colour: Annotated[Colour, about("Colour of its top.")] = "#b5763c"
    stalk_colour: Annotated[Colour, about("Colour of stalks, gills, spots and rims.")] = "#efe6d2"


class Produce(Record, frozen=True):
    """Large fruit: gourds or cobs."""

    seasons: Seasons = ()
    count: Annotated[int, number(0, 8, "How many.")] = 2
    size: Annotated[float, number(0.01, 3, "Width of one.", OF_HEIGHT)] = 0.5
    stretch: Annotated[float, number(0.3, 6, "Its length.", "of its width")] = 0.8
    ribs: Annotated[float, fraction("How deeply it is ribbed.")] = 0.0
    climb: Annotated[float, fraction("How far up the stalks it is; 0 is on the ground.")] = 0.0
    colours: Annotated[Colours, several(1, 3, "Its colours.")] = ("#e8791c",)


class Flower(Recipe, frozen=True, tag="flower"):
    """A flower, grass, fern, crop, fungus or water plant."""

    season: SignatureSeason = "summer"
    height: Annotated[float, number(0.02, 6, "Height of a typical one.", "metres")] = 0.4
    variety: Variety = 1.0
    age: Age = 1.0
    snow: Snow = 0.0
    stems: Stems = Stems()
    leaves: FlowerLeaves = FlowerLeaves()
    bloom: Bloom = Bloom(seasons=("spring", "summer"), rings=(Ring(),))
    cap: Cap = Cap()
    fruit: Produce = Produce()

    @property
    def has_caps(self) -> bool:
        return self.cap.shape != "none"

    @property
    def has_stalks(self) -> bool:
        """With no stems asked for, it is only leaves, if it has those and no caps."""
        return bool(self.stems.count or self.has_caps or not self.leaves.count)
