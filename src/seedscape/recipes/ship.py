"""The hull and rig of a building design whose form is a ship."""

from typing import Annotated, Literal

from seedscape.recipes.fields import Colour, Colours, Record, about, fraction, number, several

OF_LENGTH = "of length"
STRAKES = 6  # from the waterline to the rail

Hulls = Literal["single", "double", "outrigger", "two-outriggers"]
Head = Literal["none", "dragon", "fan", "tassel", "banded"]
Rig = Literal["square", "lateen", "settee", "crab-claw", "gaff"]
Cloth = Literal["plain", "striped", "cross", "panelled", "battened", "checked"]


class End(Record, frozen=True):
    """A bow or a stern."""

    rise: Annotated[float, number(0, 0.3, "How far the rail rises toward it.", OF_LENGTH)] = 0.05
    rake: Annotated[float, number(0, 0.3, "How far it overhangs the water.", OF_LENGTH)] = 0.1
    curve: Annotated[float, fraction("Its profile, from straight to round.")] = 0.6
    fullness: Annotated[float, fraction("Its plan, from fine to bluff.")] = 0.4
    transom: Annotated[float, number(0, 0.9, "Its flat end; 0 is pointed.", "of beam")] = 0.0
    post: Annotated[float, number(0, 0.5, "The stem or stern post past the rail.", OF_LENGTH)] = 0.0
    lean: Annotated[float, number(-30, 90, "How far that leans outward.", "degrees")] = 30.0
    curl: Annotated[float, number(-540, 540, "How far it then curls outward.", "degrees")] = 0.0
    head: Annotated[Head, about("What the post ends in.")] = "none"
    castle: Annotated[float, number(0, 0.7, "The raised deck at this end.", OF_LENGTH)] = 0.0
    tiers: Annotated[int, number(1, 3, "That castle's decks, each shorter than the last.")] = 1
    latticed: Annotated[bool, about("Whether its sides are a fence, in place of planks.")] = False


class Mast(Record, frozen=True):
    """A mast and its sails."""

    at: Annotated[float, number(-0.45, 0.45, "Its place ahead of the middle.", OF_LENGTH)] = 0.0
    height: Annotated[float, number(0.2, 1.4, "Its height above the deck.", OF_LENGTH)] = 0.7
    rake: Annotated[float, number(-30, 40, "How far it leans forward.", "degrees")] = 0.0
    rig: Annotated[Rig, about("The cut of its sails.")] = "square"
    span: Annotated[float, number(0.1, 1.2, "The width of its largest sail.", OF_LENGTH)] = 0.45
    sails: Annotated[int, number(1, 3, "Square sails, one above another.")] = 1
    cloth: Annotated[Cloth, about("The pattern of its largest sail.")] = "plain"
    furled: Annotated[bool, about("Whether its sails are rolled up on their spars.")] = False
    top: Annotated[bool, about("Whether it has a lookout's platform.")] = False
    jib: Annotated[bool, about("Whether a three-cornered sail is set ahead of it.")] = False
    flag: Annotated[Literal["none", "flag", "pennant"], about("What flies from it.")] = "flag"


class Cabin(Record, frozen=True):
    """A shelter on deck."""

    roof: Annotated[Literal["none", "planks", "thatch", "awning"], about("Its cover.")] = "none"
    at: Annotated[float, number(-0.35, 0.35, "Its place ahead of the middle.", OF_LENGTH)] = -0.2
    length: Annotated[float, number(0.08, 0.4, "From front to back.", OF_LENGTH)] = 0.2


class Ship(Record, frozen=True):
    """A ship's hull and rig."""

    hulls: Annotated[Hulls, about("The design's width is across all of them.")] = "single"
    freeboard: Annotated[
        float, number(0.03, 0.2, "The rail's height above the water, amidships.", OF_LENGTH)
    ] = 0.1
    decked: Annotated[bool, about("An open boat shows its thwarts instead.")] = True
    deck_colour: Annotated[Colour, about("Its deck, thwarts and oars.")] = "#c29c6a"
    top_strakes: Annotated[
        Colours, several(0, STRAKES, "Paint for the hull's planks, from the rail down.")
    ] = ()
    bottom_strakes: Annotated[
        Colours, several(0, STRAKES, "Paint for the others, from the waterline up.")
    ] = ()
    rudder: Annotated[
        Literal["none", "stern", "side"], about("A side rudder is a great steering oar.")
    ] = "stern"
    bowsprit: Annotated[float, number(0, 0.5, "The spar ahead of the bow.", OF_LENGTH)] = 0.0
    ram: Annotated[bool, about("Whether it has a ram at the waterline.")] = False
    eyes: Annotated[bool, about("Whether eyes are painted on its bow.")] = False
    oars: Annotated[int, number(0, 24, "Oars on each side.")] = 0
    shields: Annotated[int, number(0, 24, "Shields along each rail.")] = 0
    ports: Annotated[int, number(0, 12, "Square ports in each side.")] = 0
    cargo: Annotated[int, number(0, 8, "Barrels and bales on deck.")] = 0
    bow: End = End()
    stern: End = End()
    cabin: Cabin = Cabin()
    masts: Annotated[tuple[Mast, ...], several(0, 4, "Its masts.")] = (Mast(),)
