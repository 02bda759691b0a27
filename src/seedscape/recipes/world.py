"""The recipe of a world: seas, land, ports and trade."""

from typing import Annotated, Literal

from msgspec import Meta

from seedscape.recipes.fields import (
    Colours,
    Recipe,
    Record,
    SeedValue,
    about,
    number,
    several,
    share,
)
from seedscape.recipes.goods import GOODS, Good

MOST_CELLS, MOST_PORTS, MOST_FACTIONS = 4096, 10_000, 24

Index = Annotated[int, Meta(ge=0, le=MOST_CELLS - 1)]

Name = Annotated[str, Meta(min_length=1, max_length=60)]


class WorldLand(Record, frozen=True):
    """Land and sea."""

    form: Annotated[
        Literal["archipelago", "continents", "inland-sea"], about("The lie of seeded land.")
    ] = "continents"
    cells: Annotated[int, number(32, MOST_CELLS, "Cells west to east.")] = 1024
    aspect: Annotated[float, number(0.25, 4, "Seeded land's width over its height.")] = 1.0
    sea: Annotated[float, share("The share of seeded land's map that is sea.")] = 0.62
    erosion: Annotated[float, share("How deeply rivers have worn seeded land.")] = 0.5
    heightmap: Annotated[str, several(0, 4096, "A file of heights, relative to this file.")] = ""
    raw_columns: Annotated[
        int, number(0, MOST_CELLS, "The width of a raw heightmap that is not square.")
    ] = 0
    sea_level: Annotated[
        float, number(-12_000, 65_535, "In the heightmap's own numbers: all at or below it is sea.")
    ] = 0.0
    size: Annotated[float, number(1e3, 1e8, "West to east.", "metres")] = 4e6
    relief: Annotated[float, number(10, 20_000, "Height of the highest peak.", "metres")] = 4000.0


class Climate(Record, frozen=True):
    """Warmth and rain."""

    north: Annotated[float, number(-90, 90, "Latitude of the north edge.", "degrees")] = 66.0
    south: Annotated[float, number(-90, 90, "Latitude of the south edge.", "degrees")] = 2.0
    rain: Annotated[float, number(0, 3, "Rain, beside the usual.")] = 1.0


class Pin(Record, frozen=True):
    """A port that stays put."""

    cell: Annotated[tuple[Index, Index], about("Its column and row, on the coast.")]
    name: Annotated[str, several(0, 60, "Its name; with none, one is made up.")] = ""
    faction: Annotated[SeedValue, about("Its faction: one of names, or a number from 0.")] = 0
    goods: Annotated[
        tuple[Name, ...], several(0, 16, "What it makes; with none, what suits its land.")
    ] = ()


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
    pinned: Annotated[tuple[Pin, ...], several(0, 1000, "Ports that stay put.")] = ()


class World(Recipe, frozen=True, tag="world"):
    """A map for a game of sail and trade."""

    name: Annotated[str, several(0, 60, "The map's title; with none, one is made up.")] = ""
    wrap: Annotated[bool, about("Whether the east edge joins the west.")] = False
    towns: Annotated[int, number(0, 2000, "Inland towns, as far as there is room.")] = 48
    land: WorldLand = WorldLand()
    climate: Climate = Climate()
    ports: Ports = Ports()
    goods: Annotated[tuple[Good, ...], several(1, 256, "What is traded.")] = GOODS

    @property
    def usual_prices(self) -> dict[str, float]:
        return {good.name: good.price for good in self.goods}
