"""The recipe of a world: seas, land, ports and trade."""

from typing import Annotated, Literal

from msgspec import Meta, field

from seedscape.recipes.culture import Culture
from seedscape.recipes.fields import (
    Colours,
    DesignName,
    Name,
    Recipe,
    Record,
    SeedValue,
    about,
    number,
    several,
)
from seedscape.recipes.goods import GOODS, Good
from seedscape.recipes.land import MOST_WORLD_CELLS, WorldLand

MOST_PORTS, MOST_FACTIONS, MOST_PINS = 10_000, 24, 1000

Index = Annotated[int, Meta(ge=0, le=MOST_WORLD_CELLS - 1)]
# Those from "sea" on have no symbol. They name the sea, river and so on that lies at the cell.
Sign = Literal[
    "town", "village", "city", "castle", "tower", "temple", "ruin", "mine", "cave", "camp", "peak",
    "lighthouse", "wreck", "treasure", "sea", "river", "lake", "range", "realm",
]  # fmt: skip


class Climate(Record, frozen=True):
    """Warmth and rain."""

    north: Annotated[float, number(-90, 90, "Latitude of the north edge.", "degrees")] = 66.0
    south: Annotated[float, number(-90, 90, "Latitude of the south edge.", "degrees")] = 2.0
    rain: Annotated[float, number(0, 3, "Rain, beside the usual.")] = 1.0


class Pin(Record, frozen=True):
    """A port that stays put: an edit of the port on its cell, of one moved there, or a new one."""

    cell: Annotated[tuple[Index, Index], about("Its column and row, on the coast.")]
    name: Annotated[str, several(0, 60, "Its name; with none, the one that it had.")] = ""
    faction: Annotated[
        SeedValue, about("Its faction, by name or by number from 0; with none, the one it had.")
    ] = ""
    goods: Annotated[
        tuple[Name, ...], several(0, 16, "What it makes; with none, what it made before.")
    ] = ()
    replaces: Annotated[
        str, several(0, 60, "The port that moves here, by the name that it has without pins.")
    ] = ""


class OwnPlace(Record, frozen=True):
    """A place of your own, or your name for a sea, river, lake, range or realm."""

    cell: Annotated[tuple[Index, Index], about("Its column and row.")]
    name: Annotated[Name, about("Its name, in full.")]
    sign: Annotated[Sign, about("What it is.")] = "town"
    secret: Annotated[bool, about("Whether maps leave it off unless secrets are shown.")] = False


class Ports(Record, frozen=True):
    """Who settles the coasts."""

    method: Annotated[
        Literal["survey", "drift"], about("How the settler boat finds its sites.")
    ] = "survey"
    seed: Annotated[SeedValue, about("Change it to settle the same land anew.")] = 0
    factions: Annotated[int, number(1, MOST_FACTIONS, "How many factions.")] = 7
    names: Annotated[
        tuple[Name, ...], several(0, MOST_FACTIONS, "Factions' names; the rest are made up.")
    ] = ()
    colours: Annotated[Colours, several(0, MOST_FACTIONS, "Factions' colours, in that order.")] = ()
    first_wave: Annotated[
        int, number(1, 6000, "Ports a faction founds at first; then half, then a quarter.")
    ] = 15
    zone: Annotated[
        int, number(0, 1000, "Radius of a port's zone of control; 0 fits it to the map.", "cells")
    ] = 0
    pinned: Annotated[tuple[Pin, ...], several(0, MOST_PINS, "Ports that stay put.")] = ()
    cultures: Annotated[
        tuple[DesignName, ...],
        several(
            0, MOST_FACTIONS, "Factions' cultures, as presets or files; the seed picks the rest."
        ),
    ] = ()


class World(Recipe, frozen=True, tag="world"):
    """A map for a game of sail and trade."""

    name: Annotated[str, several(0, 60, "The map's title; with none, one is made up.")] = ""
    wrap: Annotated[bool, about("Whether the east edge joins the west.")] = False
    towns: Annotated[int, number(0, 2000, "How many inland towns.")] = 48
    land: WorldLand = WorldLand()
    climate: Climate = Climate()
    ports: Ports = Ports()
    places: Annotated[tuple[OwnPlace, ...], several(0, 1000, "Places and names of your own.")] = ()
    goods: Annotated[tuple[Good, ...], several(1, 256, "What is traded.")] = GOODS
    designs: Annotated[
        dict[str, Culture], several(0, MOST_FACTIONS, "Cultures, by the names this recipe uses.")
    ] = field(default_factory=dict)

    @property
    def usual_prices(self) -> dict[str, float]:
        return {good.name: good.price for good in self.goods}
