"""The tables that trees and flowers share: seasonal leaves and flower heads."""

from typing import Annotated, Literal

from seedscape.recipes.fields import (
    OF_HEIGHT,
    Colour,
    Colours,
    Record,
    Season,
    about,
    fraction,
    number,
    several,
)

LeafMix = Literal["random", "gradient", "patches", "tips"]
PetalMix = Literal["alternate", "random", "ring", "tipped"]

SignatureSeason = Annotated[Season, about("The season shown unless another is asked for.")]
Variety = Annotated[
    float, number(0, 2, "How far siblings differ. At 1, height varies by 15% either way.")
]
Age = Annotated[float, fraction("From a seedling or shoot at 0 to full grown at 1.")]
Snow = Annotated[float, fraction("How much snow lies on what faces up.")]
Seasons = Annotated[tuple[Season, ...], several(0, 4, "The seasons in which it shows.")]


class Foliage(Record, frozen=True):
    """Leaf colours, and how they are dealt out."""

    mix: Annotated[LeafMix, about("How the season's colours are dealt out.")] = "patches"
    jitter: Annotated[float, fraction("How far each part's hue and lightness stray.")] = 0.3
    spring: Annotated[Colours, several(0, 4, "Leaf colours in spring; none is bare.")] = (
        "#7fb043",
    )
    summer: Annotated[Colours, several(0, 4, "Leaf colours in summer.")] = ("#4f8f35",)
    autumn: Annotated[Colours, several(0, 4, "Leaf colours in autumn.")] = ("#c98a2b",)
    winter: Annotated[Colours, several(0, 4, "Leaf colours in winter.")] = ()

    def colours(self, season: Season) -> Colours:
        return getattr(self, season)


class Ring(Record, frozen=True):
    """One ring of petals."""

    count: Annotated[int, number(1, 32, "Petals in the ring.")] = 5
    length: Annotated[float, number(0.1, 2, "Petal length.", "of head radius")] = 1.0
    width: Annotated[float, number(0.05, 1.5, "Petal width.", "of petal length")] = 0.6
    openness: Annotated[float, number(0, 120, "0 is shut, 90 is flat.", "degrees")] = 75.0
    curl: Annotated[float, number(-120, 120, "Bend: out, or in if negative.", "degrees")] = 15.0


class Head(Record, frozen=True):
    """A flower head: rings of petals round a centre."""

    seasons: Seasons = ()
    size: Annotated[float, number(0.005, 2, "Width of a head opened flat.", OF_HEIGHT)] = 0.2
    petal: Annotated[Literal["round", "pointed"], about("The petals' tips.")] = "round"
    colours: Annotated[Colours, several(1, 4, "Petal colours.")] = ("#f6f1e7",)
    mix: Annotated[PetalMix, about("How petal colours are dealt out.")] = "ring"
    centre_size: Annotated[float, fraction("Width of the centre, as a fraction of the head.")] = (
        0.25
    )
    centre_stretch: Annotated[
        float, number(0.1, 12, "The centre's length: a disc, a ball or a column.", "of its width")
    ] = 0.6
    centre_colour: Annotated[Colour, about("Colour of the centre.")] = "#f2b91f"
    rings: Annotated[tuple[Ring, ...], several(0, 5, "Rings of petals, outermost first.")] = ()
