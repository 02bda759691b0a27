"""The design of a rock, or of a group of them."""

from typing import Annotated

from seedscape.recipes.fields import OF_HEIGHT, Colour, Recipe, about, fraction, number
from seedscape.recipes.plant_parts import SignatureSeason, Snow, Variety


class Rock(Recipe, frozen=True, tag="rock"):
    """A boulder, a crag or a scatter of pebbles."""

    season: SignatureSeason = "summer"
    height: Annotated[float, number(0.01, 200, "Height of the largest stone.", "metres")] = 1.2
    variety: Variety = 1.0
    snow: Snow = 0.0
    width: Annotated[float, number(0.2, 6, "Width of that stone.", OF_HEIGHT)] = 1.5
    count: Annotated[int, number(1, 16, "Stones in the group.")] = 1
    spread: Annotated[float, number(0, 10, "How far the others lie from it.", "of its width")] = 0.6
    uneven: Annotated[float, number(0, 0.9, "How much smaller the smallest is.")] = 0.6
    sheared: Annotated[float, fraction("From worn round to sharply broken.")] = 0.7
    strata: Annotated[int, number(1, 8, "Beds in the largest stone.")] = 1
    dip: Annotated[float, number(0, 40, "How far the beds and tops tilt.", "degrees")] = 6.0
    moss: Annotated[float, fraction("How much of it is mossy.")] = 0.0
    colour: Annotated[Colour, about("The stone's colour.")] = "#94928c"
    moss_colour: Annotated[Colour, about("The moss's, in summer.")] = "#6f9440"
