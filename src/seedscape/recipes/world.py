"""The recipe of a world: seas, land and ports."""

from typing import Annotated, Literal

from seedscape.recipes.fields import Recipe, Record, about, number

MOST_PORTS = 10_000


class WorldLand(Record, frozen=True):
    """Land and sea."""

    form: Annotated[Literal["archipelago", "continents"], about("The lie of the land.")] = (
        "continents"
    )
    cells: Annotated[int, number(32, 4096, "Cells west to east, and north to south.")] = 512
    size: Annotated[float, number(1e3, 1e8, "West to east.", "metres")] = 4e6
    relief: Annotated[float, number(10, 20_000, "Height of the highest peak.", "metres")] = 4000.0
    sea: Annotated[float, number(0.05, 0.95, "The share of the map that is sea.")] = 0.62


class Ports(Record, frozen=True):
    """Who settles the coasts."""

    method: Annotated[Literal["drift"], about("How the settler boat finds its sites.")] = "drift"
    factions: Annotated[int, number(1, 24, "Factions.")] = 7
    first_wave: Annotated[
        int, number(1, 5000, "Ports a faction founds at first; then half, then a quarter.")
    ] = 15
    zone: Annotated[
        int, number(0, 500, "Radius of a port's zone of control; 0 fits the map.", "cells")
    ] = 0


class World(Recipe, frozen=True, tag="world"):
    """A map of seas, coasts and the ports of factions."""

    wrap: Annotated[bool, about("Whether the east edge joins the west.")] = False
    land: WorldLand = WorldLand()
    ports: Ports = Ports()
