"""The ports, towns and places of the recipe's own that a map shows, and their symbols."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from seedscape.growth.worlds.records import Landmark, Place, Port, Town
from seedscape.media.charts import signs
from seedscape.media.charts.drawing import Stamps, stamps
from seedscape.media.charts.projection import Projection


class Gazetteer(NamedTuple):
    """All drawing reads this and not the world, so a secret leaves no trace, nor even a gap."""

    ports: list[Port]
    capitals: set[Port]  # each faction's largest port
    towns: list[Town]
    places: list[Place]
    landmarks: list[Landmark]

    def radii(self) -> Iterator[tuple[Port | Town | Place, float]]:
        for port in self.ports:
            yield port, signs.CAPITAL_RADIUS if port in self.capitals else signs.PORT_RADIUS
        yield from ((town, signs.TOWN_RADIUS + 0.5) for town in self.towns)
        yield from ((place, signs.PLACE_RADIUS) for place in self.places)


def gazetteer_of(projection: Projection, shown: Collection[str]) -> Gazetteer:
    world = projection.world
    by_size = sorted(world.ports, key=lambda port: port.population)
    places = [each for each in world.places if ("secrets" if each.secret else "places") in shown]
    landmarks = [each for each in world.landmarks if "secrets" in shown or not each.secret]
    # A secret name, once shown, takes the place of the one that all the world uses.
    renamed = {(each.kind, each.cell) for each in landmarks if each.secret}
    return Gazetteer(
        [port for port in world.ports if "ports" in shown and projection.shows(port.cell)],
        set({port.faction: port for port in by_size}.values()),
        [town for town in world.towns if "towns" in shown and projection.shows(town.cell)],
        [place for place in places if projection.shows(place.cell)],
        [each for each in landmarks if each.secret or (each.kind, each.cell) not in renamed],
    )


def port_symbols(projection: Projection, listed: Gazetteer, ink: str, paper: str) -> Stamps:
    symbols = [
        signs.port_symbol(faction.colour, ink, paper, is_capital)
        for faction in projection.world.factions
        for is_capital in (False, True)
    ]
    which = [port.faction * 2 + (port in listed.capitals) for port in listed.ports]
    return stamps(
        symbols, which, [projection.place(port.cell) for port in listed.ports], projection.growth
    )


def town_symbols(projection: Projection, listed: Gazetteer, ink: str, paper: str) -> Stamps:
    places = [projection.place(town.cell) for town in listed.towns]
    return stamps([signs.town_symbol(ink, paper)], 0, places, projection.growth)


def place_symbols(projection: Projection, places: list[Place], ink: str, paper: str) -> Stamps:
    used = sorted({place.sign for place in places})
    return stamps(
        [signs.place_symbol(name, ink, paper) for name in used],
        [used.index(place.sign) for place in places],
        [projection.place(place.cell) for place in places],
        projection.growth,
    )
