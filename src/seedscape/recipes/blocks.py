"""The parts of a house's design: its blocks, each with walls and a roof, and its openings."""

from typing import Annotated, Literal

from seedscape.recipes.fields import Record, about, fraction, number, several

Walling = Literal["plaster", "planks", "boards", "logs", "stone", "brick", "thatch", "shingles"]
Roofing = Literal["tiles", "slates", "thatch", "turf", "boards", "plaster"]
Paint = Literal["wall", "roof", "trim", "stone", "door"]
Arch = Literal["square", "round", "pointed"]
RoofForm = Literal[
    "gable", "hip", "half-hip", "hip-and-gable", "shed", "vault", "dome", "onion", "flat", "none"
]
WallFeature = Literal[
    "half-timber",
    "posts",
    "wainscot",
    "quoins",
    "cornice",
    "beam-ends",
    "buttresses",
    "balcony",
    "gallery",
    "lattice-bay",
    "awning",
    "curtain",
    "pent-roof",
    "benches",
    "stairs",
    "climber",
    "window-boxes",
    "sails",
    "sweeps",
]
RoofFeature = Literal[
    "chimney",
    "dormers",
    "bargeboards",
    "crossed-boards",
    "ridge-horns",
    "crenels",
    "merlons",
    "pinnacles",
    "bell-gable",
    "canopy",
    "finial",
    "cross",
    "crescent",
    "flag",
]
Feature = Literal[WallFeature, RoofFeature]
MOST_LAYOUTS = 8
OF_PLAN = "of the plan"


class Windows(Record, frozen=True):
    """The windows of every block."""

    arch: Annotated[Arch, about("The shape of their heads.")] = "square"
    width: Annotated[float, number(0.2, 3, "Of each.", "metres")] = 0.8
    height: Annotated[float, number(0.2, 6, "Of each, if its storey has room.", "metres")] = 1.1
    spacing: Annotated[float, number(1, 12, "The least wall for each.", "metres")] = 2.3
    dressing: Annotated[
        Literal["frame", "surround", "shutters", "bars"],
        about("A frame of trim, a surround of stone, open shutters, or upright bars."),
    ] = "frame"
    blank: Annotated[float, fraction("The chance that each is left out.")] = 0.12


class Door(Record, frozen=True):
    """The door, in the middle of the front."""

    arch: Annotated[Arch, about("The shape of its head, and of any arcade's arches.")] = "square"
    width: Annotated[float, number(0.6, 4, "Between its jambs.", "metres")] = 1.1
    height: Annotated[float, number(1.2, 6, "If its storey has room.", "metres")] = 2.1
    surround: Annotated[Paint, about("Which of the design's colours frames it.")] = "trim"


class Block(Record, frozen=True):
    """One body of a building, under its own roof: a house, a wing, a porch or a tower."""

    shape: Annotated[Literal["box", "octagon", "round", "oval"], about("From above.")] = "box"
    length: Annotated[float, number(0.02, 1, "From front to back.", OF_PLAN)] = 1.0
    width: Annotated[float, number(0.02, 1, "From side to side.", OF_PLAN)] = 1.0
    ahead: Annotated[float, number(-1, 1, "From -1 at the plan's back to 1 at its front.")] = 0.0
    aside: Annotated[float, number(-1, 1, "Likewise, to the side that the seed picks.")] = 0.0
    copies: Annotated[
        Literal["one", "both-sides", "corners"], about("Its mirror images, if any.")
    ] = "one"
    layouts: Annotated[
        tuple[Annotated[int, number(1, MOST_LAYOUTS, "A layout.")], ...],
        several(0, MOST_LAYOUTS, "Each seed picks one layout. With none listed, it is in all."),
    ] = ()
    foot: Annotated[float, number(0, 60, "Where its walls start, above the floor.", "metres")] = 0.0
    height: Annotated[float, number(0.2, 40, "Of its walls.", "metres")] = 3.0
    storeys: Annotated[int, number(1, 8, "Rows of openings.")] = 1
    taper: Annotated[float, number(0, 0.7, "How much narrower its walls are at the top.")] = 0.0
    tiers: Annotated[int, number(1, 7, "Smaller copies stand on it, as in a pagoda.")] = 1
    shrink: Annotated[float, number(0.4, 1, "Each tier's size, beside the one below.")] = 0.8
    walling: Annotated[Walling, about("What its walls are made of.")] = "plaster"
    wall_paint: Annotated[Paint, about("Which of the design's colours they have.")] = "wall"
    openings: Annotated[
        Literal["windows", "lancets", "arcade", "belfry", "vents", "open", "none"],
        about("An arcade is along its front. An open block has posts in place of walls."),
    ] = "windows"
    roof: Annotated[RoofForm, about("On any shape but a box, a pitched roof is a cone.")] = "gable"
    roofing: Annotated[Roofing, about("What its roof is covered with.")] = "tiles"
    roof_paint: Annotated[Paint, about("Which of the design's colours that has.")] = "roof"
    ridge: Annotated[
        Literal["along", "across", "either"], about("Along puts a gable at the front.")
    ] = "along"
    pitch: Annotated[float, number(5, 84, "Its slope. A dome at 45 is a half ball.", "degrees")] = (
        42.0
    )
    eaves: Annotated[float, number(0, 3, "How far the roof overhangs.", "metres")] = 0.45
    curve: Annotated[float, number(-0.8, 0.8, "Below 0 the eaves turn up. Above, it bulges.")] = 0.0
    saddle: Annotated[float, number(-2, 4, "How far the ridge's ends rise.", "metres")] = 0.0
    features: Annotated[tuple[Feature, ...], several(0, 12, "What it always has.")] = ()
    extras: Annotated[tuple[Feature, ...], several(0, 12, "What about half of all seeds add.")] = ()
