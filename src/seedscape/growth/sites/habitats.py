"""What a plant stands on, and the room that it takes."""

from typing import Literal, NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.growth.sites.omissions import Fate
from seedscape.growth.sites.terrain import EDGE_SLACK, Terrain
from seedscape.recipes.bed import Design
from seedscape.recipes.tree import Tree

DEEPEST_WADE = 0.5  # of a plant's height
SHORTEST_REED = 1.2  # metres; a lower plant with blades for leaves is a grass or a bulb
ONE_TRUNK = ("forked", "whorled", "fronds")


class Room(NamedTuple):
    """In metres."""

    foot: float  # the radius that no other plant may stand in
    crown: float  # the radius of the part of its crown that is all its own
    height: float


def stands_on(design: Design) -> Literal["ground", "shallows", "water"]:
    """Pads float. Reeds stand on dry ground or wade."""
    if isinstance(design, Tree):
        return "ground"
    if design.leaves.shape == "pad":
        return "water"
    is_reed = design.leaves.shape == "blade" and design.height >= SHORTEST_REED
    return "shallows" if is_reed else "ground"


def room_of(design: Design) -> Room:
    if not isinstance(design, Tree):
        foot = (design.stems.footprint / 2 + 0.1) * design.height
        return Room(foot, foot, design.height)
    foot = design.trunk.girth
    if design.form not in ONE_TRUNK:
        foot += design.trunk.footprint / 2
    crown = max(design.crown.width * 0.3, foot)
    return Room(foot * design.height, crown * design.height, design.height)


def trunk_radius(design: Design) -> float:
    """0 for a plant of many stems, which another may grow among."""
    if isinstance(design, Tree) and design.form in ONE_TRUNK:
        return design.trunk.girth / 2 * design.height
    return 0.0


def can_wade(design: Design, terrain: Terrain, places: Floats) -> Flags:
    return terrain.depth_at(places) < design.height * DEEPEST_WADE


def fates_at(design: Design, terrain: Terrain, places: Floats, margin: float = 0.0) -> Integers:
    """Whether the land suits the design at each place, `margin` clear of its edge and of water."""
    is_dry = terrain.is_inland(places, margin)
    match stands_on(design):
        case "water":
            fates = np.where(terrain.is_wet(places), Fate.MADE, Fate.NOT_AFLOAT)
        case "shallows":
            fates = np.where(is_dry | can_wade(design, terrain, places), Fate.MADE, Fate.TOO_DEEP)
        case "ground":
            fates = np.where(is_dry, Fate.MADE, Fate.IN_WATER)
    return np.where(terrain.holds(places, margin or -EDGE_SLACK), fates, Fate.OFF_LAND)
