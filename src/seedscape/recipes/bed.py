"""The recipe of a bed or hedge."""

from typing import Annotated, Literal

from msgspec import field

from seedscape.recipes.fields import DesignName, Place, Recipe, Record, about, number, several
from seedscape.recipes.flower import Flower
from seedscape.recipes.plant_parts import SignatureSeason
from seedscape.recipes.rock import Rock
from seedscape.recipes.tree import Tree

Design = Tree | Flower | Rock
MOST_DESIGNS = 64
Designs = Annotated[
    dict[str, Design], several(0, MOST_DESIGNS, "Plant designs, by the names this recipe uses.")
]


class Member(Record, frozen=True):
    """One design in the mix."""

    design: DesignName
    weight: Annotated[float, number(0.01, 100, "How common it is, beside the others.")] = 1.0


class Bed(Recipe, frozen=True, tag="bed"):
    """A mix of plants that fills a shape or follows a line, as one object."""

    season: SignatureSeason = "summer"
    shape: Annotated[
        Literal["oval", "rectangle", "polygon", "line"], about("What is filled, or followed.")
    ] = "oval"
    length: Annotated[float, number(0.1, 100, "West to east, without points.", "metres")] = 3.0
    width: Annotated[float, number(0.1, 100, "North to south, without points.", "metres")] = 2.0
    points: Annotated[
        tuple[Place, ...], several(0, 100, "Corners of a polygon or line, in metres.")
    ] = ()
    spacing: Annotated[float, number(0.03, 20, "From plant to plant.", "metres")] = 0.3
    drifts: Annotated[float, number(0, 1, "How much each design keeps to patches.")] = 0.7
    mix: Annotated[tuple[Member, ...], several(1, 12, "The designs planted.")] = (Member("daisy"),)
    designs: Designs = field(default_factory=dict)
