"""The design of a flower, grass or water plant."""

from typing import Annotated, Literal

from seedscape.recipes.fields import OF_HEIGHT, Recipe, Record, about, fraction, number
from seedscape.recipes.plant_parts import Foliage, Head, Ring, SignatureSeason, Variety

LeafShape = Literal["blade", "oval", "pad"]
Arrangement = Literal["single", "spike", "cluster"]


class Stems(Record, frozen=True):
    """The stalks that carry the heads."""

    count: Annotated[int, number(1, 48, "Stalks.")] = 5
    spread: Annotated[float, number(0, 80, "Their widest angle from upright.", "degrees")] = 20.0
    bend: Annotated[float, number(-60, 120, "How far they bow outward.", "degrees")] = 15.0
    girth: Annotated[float, number(0.002, 0.1, "Their thickness.", OF_HEIGHT)] = 0.018
    uneven: Annotated[float, number(0, 0.7, "How much shorter the shortest is.")] = 0.35
    footprint: Annotated[float, number(0, 12, "Width of the patch.", OF_HEIGHT)] = 0.15


class FlowerLeaves(Foliage, frozen=True):
    """The leaves."""

    shape: Annotated[LeafShape, about("A tapered blade, an oval, or a floating pad.")] = "oval"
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


class Flower(Recipe, frozen=True, tag="flower"):
    """A flower, grass or water plant."""

    season: SignatureSeason = "summer"
    height: Annotated[float, number(0.02, 6, "Height of a typical one.", "metres")] = 0.4
    variety: Variety = 1.0
    stems: Stems = Stems()
    leaves: FlowerLeaves = FlowerLeaves()
    bloom: Bloom = Bloom(seasons=("spring", "summer"), rings=(Ring(),))
