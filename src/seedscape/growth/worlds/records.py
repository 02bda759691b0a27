"""A grown world, and the questions that can be asked of it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from scipy.sparse.csgraph import dijkstra

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.basics.errors import SeedscapeError, quote, whole_number
from seedscape.growth.worlds.lookups import Cell, cell_on, named
from seedscape.growth.worlds.networks import Way, graph_of
from seedscape.growth.worlds.rivers import WorldLake, WorldRiver
from seedscape.growth.worlds.sailing import Course, Pilot
from seedscape.growth.worlds.settling import cells_of, nearest_cell
from seedscape.recipes.goods import BIOMES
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


Located = Port | Town | Place | Landmark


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
    holder: Integers  # the port that each cell belongs to, or -1
    founded: tuple[Port, ...]  # the ports as they were before any pin, with no prices
    pilot: Pilot
    places: tuple[Place, ...] = ()
    landmarks: tuple[Landmark, ...] = ()  # the recipe's own, then each kind from its greatest

    @property
    def goods(self) -> dict[str, float]:
        """Each one's usual price."""
        return self.recipe.usual_prices

    def port(self, name: str | Port) -> Port:
        """The port of this name, in any case."""
        return named(self.ports, name, "port")

    def faction(self, name: int | str | Faction) -> Faction:
        """The faction of this index, or of this name in any case."""
        if isinstance(name, int | np.integer):
            return self.factions[whole_number("faction", name, 0, len(self.factions) - 1)]
        return named(self.factions, name, "faction")

    def place(self, name: str) -> Located:
        """Whatever has this name, in any case. The recipe's own places come before any namesake."""
        among: list[Located] = [*self.landmarks, *self.towns, *self.ports, *self.places]
        return named(among, name, "port, town or place")

    def biome_at(self, cell: Cell) -> str:
        return BIOMES[self.biome[self._cell(cell)[::-1]]]

    def realm_at(self, cell: Cell) -> Faction | None:
        """The faction that holds the cell. No one holds the water or the wilds."""
        index = self.realm[self._cell(cell)[::-1]]
        return self.factions[index] if index >= 0 else None

    def nearest_port(self, cell: Cell) -> Port:
        """In a straight line, which may cross the wrap."""
        if not self.ports:
            raise SeedscapeError("This world has no ports.")
        east, south = np.abs(cells_of(self.ports) - self._cell(cell)).T
        if self.recipe.wrap:
            east = np.minimum(east, self.sea.shape[1] - east)
        return self.ports[int((east * east + south * south).argmin())]

    def sail(self, start: str | Located | Cell, end: str | Located | Cell) -> Course:
        """The shortest way by open water between two ports, or cells of the sea."""
        (starts, first), (ends, last) = self._berths(start), self._berths(end)
        if course := self.pilot.course(starts, ends):
            return course
        raise SeedscapeError(f"No ship can sail from {first} to {last}: land parts their seas.")

    def _cell(self, cell: object) -> Cell:
        return cell_on(self.sea.shape, self.recipe.wrap, cell)

    def _berths(self, asked: str | Located | Cell) -> tuple[Integers, str]:
        """The cells where a ship may lie that is there, and the place in words."""
        place = self.place(asked) if isinstance(asked, str) else asked
        cell, name = self._cell(getattr(place, "cell", place)), getattr(place, "name", "")
        berths, where = self.pilot.berths(cell), quote(name) if name else str(list(cell))
        if len(berths) and (name or self.sea[cell[::-1]] or cell in (p.cell for p in self.ports)):
            return berths, where
        advice = f" The nearest sea is {nearest_cell(self.sea, cell)}." if self.sea.any() else ""
        raise SeedscapeError(f"No ship can reach {where}: it is {self.biome_at(cell)}.{advice}")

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
