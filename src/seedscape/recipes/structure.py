"""The design of a building, a ship or a quay."""

from typing import Annotated, Literal

from seedscape.recipes.blocks import Block, Door, Windows
from seedscape.recipes.fields import Colour, Recipe, about, number, several
from seedscape.recipes.plant_parts import SignatureSeason, Snow
from seedscape.recipes.ship import Ship


class BuildingDesign(Recipe, frozen=True, tag="building"):
    """A building, a ship or a quay. Its front is toward +X."""

    form: Annotated[
        Literal["house", "ship", "quay"], about("A house is anything that stands on land.")
    ] = "house"
    season: SignatureSeason = "summer"
    snow: Snow = 0.0
    length: Annotated[float, number(2, 80, "From front to back.", "metres")] = 7.0
    width: Annotated[float, number(0.5, 40, "From side to side.", "metres")] = 5.6
    is_round: Annotated[bool, about("Whether its plan is a circle, as wide as it is.")] = False
    wall_colour: Annotated[Colour, about("Its walls, or its hull.")] = "#efe4c8"
    roof_colour: Annotated[Colour, about("Its roof.")] = "#b5523a"
    trim_colour: Annotated[Colour, about("Its timbers.")] = "#5d4030"
    flag_colour: Annotated[Colour, about("Its flags.")] = "#c8342c"
    sail_colour: Annotated[Colour, about("Its sails and awnings.")] = "#f3ecd8"
    door_colour: Annotated[Colour, about("A house's door and shutters.")] = "#7a5234"
    stone_colour: Annotated[Colour, about("A house's plinth and dressed stone.")] = "#9b978f"
    platform: Annotated[
        float, number(0, 4, "The height of a stone platform that fills the plan.", "metres")
    ] = 0.0
    stilts: Annotated[bool, about("Whether the platform is a deck on stilts.")] = False
    plinth: Annotated[float, number(0, 4, "The height of stone under the walls.", "metres")] = 0.35
    windows: Windows = Windows()
    door: Door = Door()
    blocks: Annotated[tuple[Block, ...], several(1, 24, "The bodies of a house.")] = (Block(),)
    ship: Ship = Ship()
