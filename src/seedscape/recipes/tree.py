"""The design of a tree or shrub."""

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
    Seasons,
    SignatureSeason,
    Snow,
    Variety,
)

Form = Literal[
    "forked", "mound", "whorled", "fan", "j-stems", "culms", "mat", "fronds", "columns", "pads"
]
CACTI = ("columns", "pads")
State = Literal["alive", "dead", "stump", "log"]
CrownShape = Literal[
    "round", "oval", "dome", "cone", "umbrella", "baobab", "column", "flame", "vase", "weeping"
]
Mark = Literal["lozenge", "lobed", "palmate", "spray", "needle", "scale", "feather", "petal"]
BarkKind = Literal["smooth", "furrowed", "plated", "ringed", "jointed", "lichen", "papery"]


class Trunk(Record, frozen=True):
    """The trunk, or each stem of a plant that has several."""

    bare: Annotated[float, number(0.02, 0.9, "Height of the first limb.", OF_HEIGHT)] = 0.28
    girth: Annotated[float, number(0.002, 0.45, "Thickness near the ground.", OF_HEIGHT)] = 0.06
    taper: Annotated[float, number(0, 0.9, "The fraction of that thickness lost at the top.")] = 0.2
    bulge: Annotated[float, fraction("Swelling of the middle, as in a bottle.")] = 0.0
    flare: Annotated[float, fraction("Spread of the roots.")] = 0.6
    lean: Annotated[float, number(0, 0.5, "How far the top is off centre.", OF_HEIGHT)] = 0.04
    wobble: Annotated[float, fraction("How much it winds.")] = 0.3
    leader: Annotated[bool, about("Whether it runs on to the top of the crown.")] = False
    footprint: Annotated[
        float, number(0, 1, "Width of the patch that several stems rise from.", OF_HEIGHT)
    ] = 0.1


class TreeLimbs(Record, frozen=True):
    """The branching."""

    forks: Annotated[int, number(1, 64, "Main limbs: forks, stems, canes, fronds or arms.")] = 6
    spread: Annotated[float, number(0, 110, "Their widest angle from upright.", "degrees")] = 55.0
    droop: Annotated[float, fraction("How much limbs sag along their length.")] = 0.25
    crook: Annotated[float, fraction("How crooked limbs are.")] = 0.4
    levels: Annotated[int, number(2, 4, "Generations of limbs, the last being twigs.")] = 3
    children: Annotated[int, number(1, 8, "Boughs on each main limb, from 3 levels.")] = 4
    twig_length: Annotated[
        float, number(0.01, 0.8, "How far a twig carries its clump.", OF_HEIGHT)
    ] = 0.11
    twig_spread: Annotated[
        float, number(5, 90, "A side shoot's angle from its parent.", "degrees")
    ] = 45.0
    tiers: Annotated[int, number(0, 14, "Level shelves that the foliage gathers in.")] = 0
    outriggers: Annotated[float, fraction("The fraction of main limbs that jut out and sag.")] = 0.0


class TreeCrown(Record, frozen=True):
    """The outline that the limbs grow to."""

    shape: Annotated[CrownShape, about("Its profile, if forked, mound or whorled.")] = "round"
    width: Annotated[float, number(0.1, 5, "Its width.", OF_HEIGHT)] = 0.85
    base: Annotated[float, number(0, 0.9, "Height of its lowest leaves.", OF_HEIGHT)] = 0.28
    irregular: Annotated[float, fraction("How far its lobes stray from the profile.")] = 0.35


class Leaves(Foliage, frozen=True):
    """The foliage."""

    mark: Annotated[Mark, about("The leaf's shape.")] = "lozenge"
    count: Annotated[int, number(1, 600, "Twigs, each with a clump of leaves; or pads.")] = 110
    clump_size: Annotated[float, number(0.02, 0.6, "Width of a clump.", OF_HEIGHT)] = 0.18
    clump_aspect: Annotated[
        float, number(0.25, 4, "A clump's width over its depth: a plume or a shelf.")
    ] = 1.3
    density: Annotated[float, fraction("From see-through to solid.")] = 0.8
    curtains: Annotated[float, fraction("How near the ground weeping strands hang.")] = 0.0
    silver: Annotated[float, fraction("The fraction of sunlit leaves that flash silver.")] = 0.0
    hang: Annotated[float, fraction("How far clumps point outward and down, as sprays.")] = 0.0


class Bark(Record, frozen=True):
    """The wood's surface."""

    texture: Annotated[BarkKind, about("Its pattern.")] = "furrowed"
    colour: Annotated[Colour, about("Colour of the trunk and main limbs.")] = "#75593f"
    twig_colour: Annotated[Colour, about("Colour of the twigs.")] = "#6a503b"


class Blossom(Head, frozen=True):
    """Flowers: whole clumps that turn to blossom, and single heads."""

    cover: Annotated[float, fraction("The fraction of clumps that turn to blossom.")] = 0.0
    count: Annotated[int, number(0, 120, "Single heads on the outside.")] = 0


class Fruit(Record, frozen=True):
    """Fruit, cones or catkins."""

    seasons: Seasons = ()
    count: Annotated[int, number(0, 200, "How many.")] = 40
    size: Annotated[float, number(0.002, 0.2, "Width of one.", OF_HEIGHT)] = 0.04
    stretch: Annotated[float, number(0.2, 6, "Its length.", "of its width")] = 1.0
    upright: Annotated[bool, about("Whether it stands on top, as catkins do.")] = False
    colours: Annotated[Colours, several(1, 3, "Its colours.")] = ("#d8372b",)


class MatRock(Record, frozen=True):
    """The rock that a mat drapes over."""

    height: Annotated[float, number(0, 0.9, "Its height; 0 is flat ground.", OF_HEIGHT)] = 0.0
    colour: Annotated[Colour, about("Its colour.")] = "#8f8d8a"


class Tree(Recipe, frozen=True, tag="tree"):
    """A tree or shrub."""

    season: SignatureSeason = "summer"
    form: Annotated[Form, about("How the main limbs are set.")] = "forked"
    height: Annotated[float, number(0.05, 120, "Height of a typical one.", "metres")] = 12.0
    variety: Variety = 1.0
    age: Age = 1.0
    state: Annotated[State, about("Living, or what is left of it.")] = "alive"
    snow: Snow = 0.0
    trunk: Trunk = Trunk()
    limbs: TreeLimbs = TreeLimbs()
    crown: TreeCrown = TreeCrown()
    leaves: Leaves = Leaves()
    bark: Bark = Bark()
    blossom: Blossom = Blossom()
    fruit: Fruit = Fruit()
    rock: MatRock = MatRock()
