"""A people's culture: how its names sound, what it builds, and how it lays out a town."""

from typing import Annotated, Literal

from msgspec import Meta, field

from seedscape.recipes.bed import MOST_DESIGNS
from seedscape.recipes.fields import (
    Colour,
    Colours,
    DesignName,
    Recipe,
    Record,
    about,
    fraction,
    number,
    several,
)
from seedscape.recipes.structure import BuildingDesign

# Factions take these in turn. Saved worlds' names depend on their order and on their syllables.
USUAL_CULTURES = (
    "iberian", "norse", "polynesian", "arabian", "english", "japanese", "swahili", "greek",
)  # fmt: skip

Syllables = tuple[Annotated[str, Meta(min_length=1, max_length=12)], ...]
Ornament = Literal[
    "well", "fountain", "cross", "column", "lantern", "torii", "carved-post", "runestone"
]


class Sounds(Record, frozen=True):
    """A name is a start, sometimes a middle or more, and an ending."""

    starts: Annotated[Syllables, several(2, 200, "First syllables.")] = ("Ash", "Hal", "Wen", "Dun")
    middles: Annotated[Syllables, several(2, 200, "Middle syllables.")] = ("ing", "en", "er")
    endings: Annotated[Syllables, several(2, 200, "Last syllables.")] = ("ton", "ford", "wick")
    spare_starts: Annotated[
        Syllables, several(0, 200, "For a name that would otherwise be offensive.")
    ] = ()


class Layout(Record, frozen=True):
    """Its way of laying out a town."""

    street: Annotated[float, number(3, 12, "The width of a street.", "metres")] = 4.5
    gap: Annotated[float, number(0.2, 15, "Between neighbouring houses.", "metres")] = 1.2
    setback: Annotated[float, number(0.3, 8, "From a street to its doors.", "metres")] = 0.6
    winding: Annotated[float, fraction("How far streets wander from even rows.")] = 0.5
    paved: Annotated[bool, about("Whether streets are stone, and not earth.")] = True
    gardens: Annotated[float, fraction("How green it is between the houses.")] = 0.4
    waterfront: Annotated[
        Literal["stone", "timber", "beach"], about("A wharf of either kind, or only a jetty.")
    ] = "stone"
    wall: Annotated[Literal["stone", "plaster", "palisade"], about("Of a walled town.")] = "stone"
    landmark: Annotated[
        Literal["market", "height", "shore"], about("Where the landmark stands.")
    ] = "market"
    ornaments: Annotated[
        tuple[Ornament, ...], several(0, 6, "One for the market; the rest line the waterfront.")
    ] = ("well",)


class Culture(Recipe, frozen=True, tag="culture"):
    """How a people name places, build, and lay out a town."""

    houses: Annotated[
        tuple[DesignName, ...], several(1, 8, "Buildings, from the outskirts' to the centre's.")
    ] = ("cottage", "house")
    landmark: DesignName = "tower"
    ships: Annotated[
        tuple[DesignName, ...], several(1, 6, "The longest are ships, and the rest boats.")
    ] = ("ship",)
    wall_colours: Annotated[Colours, several(0, 8, "For houses, beside their designs' own.")] = ()
    roof_colours: Annotated[Colours, several(0, 8, "Likewise, for their roofs.")] = ()
    stone: Annotated[Colour, about("Its wharves, foundations and town walls.")] = "#9b978f"
    timber: Annotated[Colour, about("Its piers, racks and stalls.")] = "#8a6a45"
    names: Sounds = Sounds()
    layout: Layout = Layout()
    designs: Annotated[
        dict[str, BuildingDesign],
        several(0, MOST_DESIGNS, "Buildings and ships, by the names this recipe uses."),
    ] = field(default_factory=dict)
