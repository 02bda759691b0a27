"""A grown world, and the questions that can be asked of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from scipy.sparse.csgraph import dijkstra

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.basics.errors import SeedscapeError, fold, quote
from seedscape.growth.worlds.networks import Way, graph_of
from seedscape.growth.worlds.rivers import WorldLake, WorldRiver
from seedscape.recipes.world import Sign, World

LandmarkKind = Literal["sea", "river", "lake", "range"]


class Faction(NamedTuple):
    """With the figures by which fairness can be checked."""

    name: str
    colour: str
    ports: int
    towns: int
    land: float  # square kilometres
    population: int
    wealth: float  # thousands of people, times the usual price of what they make
    culture: str  # a name under the recipe's designs, or else a preset's
    realm: str  # the name of its lands: its own, unless one of the recipe's places gives another


class Port(NamedTuple):
    name: str
    faction: int  # an index into the world's factions
    cell: tuple[int, int]  # column, row
    wave: int
    population: int
    goods: tuple[str, ...]
    prices: dict[str, float]

    def __hash__(self) -> int:
        return hash(self.cell)


class Town(NamedTuple):
    name: str
    faction: int
    cell: tuple[int, int]
    population: int


class Place(NamedTuple):
    """One of the recipe's own, which has a symbol."""

    name: str
    sign: Sign
    cell: tuple[int, int]
    secret: bool


class Landmark(NamedTuple):
    """A named sea, river, lake or range."""

    name: str  # in full, such as "Lake Orra"
    kind: LandmarkKind
    cell: tuple[int, int]  # one that is in it, about the middle of its line
    line: Floats  # (points, 2) columns and rows, to set its name along; it never crosses the wrap
    breadth: float  # cells across it, at its widest; 0 for a river
    own: bool = False  # whether the recipe names it
    secret: bool = False


Named = TypeVar("Named", bound=Port | Town | Place | Landmark)


class Pinned(NamedTuple):
    """What became of one of the recipe's pins."""

    port: int  # an index into the world's ports
    replaces: str  # that port's name in the world without pins, or "" if the pin added it


class Voyage(NamedTuple):
    ports: tuple[Port, ...]  # those on the way, with both ends
    cells: Integers  # (cells, 2) columns and rows, all at sea
    metres: float


@dataclass(frozen=True)
class GrownWorld:
    """Grids are indexed [row, column]; a `cell` is (column, row)."""

    recipe: World
    name: str
    given_heights: Floats | None  # the array that stood for the recipe's land, if one did
    relief: float  # metres from the sea to the highest land
    cell: float  # metres
    height: Floats  # metres above the sea
    water: Floats  # the surface of seas and lakes, NaN elsewhere
    sea: Flags
    temperature: Floats
    rain: Floats
    biome: Integers  # indices into BIOMES
    downstream: Integers
    rivers: tuple[WorldRiver, ...]
    lakes: tuple[WorldLake, ...]
    realm: Integers  # each cell's faction, or -1
    zone: int  # no port is within this many steps, along rows and columns, of another
    tracks: Integers  # the settler boats' visits to each cell
    factions: tuple[Faction, ...]
    ports: tuple[Port, ...]
    towns: tuple[Town, ...]
    routes: tuple[Way, ...]  # between ports
    roads: tuple[Way, ...]  # their ends count the ports, then the towns
    pins: tuple[Pinned, ...]  # in the recipe's order
    places: tuple[Place, ...] = ()
    landmarks: tuple[Landmark, ...] = ()  # the recipe's own, then each kind from its greatest

    @property
    def goods(self) -> dict[str, float]:
        """Each one's usual price."""
        return self.recipe.usual_prices

    def port(self, name: str | Port) -> Port:
        """The port of this name, in any case."""
        return _named(self.ports, name.name if isinstance(name, Port) else str(name), "port")

    def place(self, name: str) -> Port | Town | Place | Landmark:
        """Whatever has this name, in any case. The recipe's own places come before any namesake."""
        named: list[Port | Town | Place | Landmark] = [*self.landmarks, *self.towns, *self.ports]
        return _named([*named, *self.places], name, "port, town or place")

    def voyage(self, start: str | Port, end: str | Port) -> Voyage:
        """The shortest way along the sea routes: the distance that prices go by."""
        first, last = (self.ports.index(self.port(each)) for each in (start, end))
        graph = graph_of(self.routes, len(self.ports))
        distances, ahead, _ = dijkstra(graph, False, [last], True, min_only=True)
        stops = [first]
        while stops[-1] != last:
            stops.append(int(ahead[stops[-1]]))
        legs = {(way.start, way.end): way.cells for way in self.routes}
        legs |= {(way.end, way.start): way.cells[::-1] for way in self.routes}
        # Each leg starts on the cell where the last one ended.
        cells = [legs[leg][bool(index) :] for index, leg in enumerate(pairwise(stops))]
        return Voyage(
            tuple(self.ports[stop] for stop in stops),
            np.vstack([np.zeros((0, 2), np.intp), *cells]),
            float(distances[first]) * self.cell,
        )


def _named(places: Sequence[Named], name: str, what: str) -> Named:
    from difflib import get_close_matches

    exact = {place.name: place for place in places}
    folded = {fold(place.name): place for place in places}
    if place := exact.get(name) or folded.get(fold(name)):
        return place
    near = get_close_matches(fold(name)[:80], folded, 3, 0)
    message = f"This world has no {what} {quote(name)}."
    if near:
        message += f" The nearest names are {', '.join(quote(folded[n].name) for n in near)}."
    raise SeedscapeError(message)
