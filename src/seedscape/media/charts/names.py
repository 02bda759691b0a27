"""All of a map's names, placed greedily from the most wanted to the least."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, runs_of
from seedscape.basics.curves import distances_along, resample
from seedscape.basics.errors import quote
from seedscape.basics.notices import listed, notify
from seedscape.growth.worlds.records import Landmark, Place, Port, Town
from seedscape.media.charts.drawing import Text, text
from seedscape.media.charts.fonts import BOLD, ITALIC, REGULAR
from seedscape.media.charts.inks import Inks
from seedscape.media.charts.labels import Lettering
from seedscape.media.charts.places import Gazetteer
from seedscape.media.charts.projection import Projection
from seedscape.media.charts.realms import name_colour
from seedscape.media.charts.regions import realm_names

CAPITAL_SIZE, PORT_SIZE, PLACE_SIZE, TOWN_SIZE = 14.0, 11.0, 12.0, 9.5
SYMBOL_GAP = 2.5
OWN_GAPS = (0, 8, 16, 28, 44)  # What the user named may stand this much further off if it must.
MOST_LABELS = 1500  # Past this many of a kind, no more names would find room.


class Hand(NamedTuple):
    """How a kind of landmark is lettered."""

    sizes: tuple[float, ...]  # tried in turn
    tracking: tuple[float, float]  # the least and most ems between letters, to span its line
    dearest: float  # the most that its spot may cost


HANDS = {
    "sea": Hand((20, 16, 13), (0.14, 0.42), 1.0),
    "range": Hand((11, 9.5), (0.14, 0.42), 1.7),
    "lake": Hand((12, 10, 8.5), (0.02, 0.2), 0.9),
    "river": Hand((10, 8.5), (0.07, 0.07), 1.5),
}
SPAN = 0.7  # of its line's length, that a name is spread over


class NamePlacer:
    def __init__(self, projection: Projection, lettering: Lettering, inks: Inks) -> None:
        self.projection, self.lettering, self.inks = projection, lettering, inks
        self.names: list[Text] = []
        self.crowded_out: list[str] = []  # of those that the user named
        self.growth = projection.growth

    def place_all(self, known: Gazetteer, shown: Collection[str]) -> list[Text]:
        world, radii = self.projection.world, dict(known.radii())
        pinned = {world.ports[pin.port] for pin in world.pins}
        ports = sorted(known.ports, key=lambda port: -port.population)[:MOST_LABELS]

        def points(places: Iterable[Port | Town | Place], is_own: bool = False) -> None:
            for place in places:
                self._point(place, radii[place], place in known.capitals, is_own)

        def landmarks(*kinds: str, own: bool = False) -> None:
            for kind in (kind for kind in kinds if kind != "river" or "rivers" in shown):
                for each in known.landmarks:
                    if (each.kind, each.own) == (kind, own):
                        self._landmark(each)

        points([*known.places, *(port for port in known.ports if port in pinned)], is_own=True)
        landmarks(*HANDS, own=True)
        points(port for port in ports if port in known.capitals and port not in pinned)
        if "realms" in shown:
            self._realms()
        points(port for port in ports if port not in known.capitals and port not in pinned)
        landmarks("sea", "range", "lake")
        points(known.towns[:MOST_LABELS])
        landmarks("river")
        if self.crowded_out:
            missed = listed([quote(each) for each in self.crowded_out])
            notify(f"The map has no room for {missed}. Try a crop, or smaller lettering.")
        return self.names

    def _point(
        self, place: Port | Town | Place, radius: float, is_capital: bool, is_own: bool
    ) -> None:
        size, face = (CAPITAL_SIZE, BOLD) if is_capital else (PORT_SIZE, REGULAR)
        if isinstance(place, Place):
            size, face = PLACE_SIZE, BOLD
        elif isinstance(place, Town) and self.projection.world.ports:
            size = TOWN_SIZE
        ink = self.inks.secret if isinstance(place, Place) and place.secret else self.inks.ink
        x, y = self.projection.place(place.cell)
        name = text(place.name, x, y, size * self.growth, face, ink, halo=self.inks.halo)
        self._beside(name, radius * self.growth + SYMBOL_GAP, is_own)

    def _beside(self, name: Text, gap: float, is_own: bool) -> None:
        for further in OWN_GAPS if is_own else (0,):
            if placed := self.lettering.beside(name, gap + further):
                return self.names.append(placed)
        if is_own:
            self.crowded_out.append(name.text)

    def _realms(self) -> None:
        names = [
            text(each.realm.upper(), 0, 0, 1, BOLD, name_colour(each.colour), halo=self.inks.halo)
            for each in self.projection.world.factions
        ]
        self.names += realm_names(self.projection, self.lettering, names)

    def _landmark(self, landmark: Landmark) -> None:
        line, hand, kind = self._line_in_view(landmark), HANDS[landmark.kind], landmark.kind
        if line is None:
            return
        is_range, on_land = kind == "range", kind in ("range", "river")
        ink = self.inks.range_names if is_range else self.inks.water_names
        look = REGULAR if is_range else ITALIC, self.inks.secret if landmark.secret else ink
        words = landmark.name.upper() if is_range else landmark.name
        halo = self.inks.halo * on_land
        x, y = line[len(line) // 2]
        aside = None if kind == "river" else self.inks.range_aside * is_range
        for size in (each * self.growth for each in hand.sizes):
            name = text(words, x, y, size, *look, halo=halo)
            spare = (distances_along(line)[-1] * SPAN - name.width) / len(words) / size
            for ems in dict.fromkeys([float(np.clip(spare, *hand.tracking)), hand.tracking[0]]):
                spread = name._replace(spacing=ems * size)
                if placed := self.lettering.along(spread, line, on_land, hand.dearest, aside):
                    return self.names.append(placed)
        if kind == "lake" or landmark.own:
            gap = landmark.breadth * self.projection.scale / 2 * (kind == "lake")
            self._beside(name._replace(halo=self.inks.halo), gap + SYMBOL_GAP, landmark.own)

    def _line_in_view(self, landmark: Landmark) -> Floats | None:
        """The longest part of it that the sheet shows."""
        cells = np.vstack([landmark.line, landmark.line[-1] + 1e-3])
        if landmark.kind == "river":  # Its name must clear every bend that is drawn.
            courses = (river.cells for river in self.projection.world.rivers)
            own = next(each for each in courses if (each[:-1] == landmark.cell).all(1).any())
            cells = self.projection.unwrapped(own)
        parts = [
            line[first:stop]
            for drawn in self.projection.drawn([resample(cells, 1.0)])
            for line in [resample(drawn, 2.0)]
            for first, stop in runs_of(self.projection.view.shows(line))
            if stop - first > 1
        ]
        return max(parts, key=len, default=None)
