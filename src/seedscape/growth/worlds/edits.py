"""Pins as edits of a settled world. Only the routes, roads and borders near them follow."""

from collections.abc import Collection
from typing import NamedTuple, TypeVar

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.errors import SeedscapeError, fold, quote
from seedscape.basics.notices import listed, notify
from seedscape.growth.worlds import peoples, realms, trade
from seedscape.growth.worlds.country import Country, sea_routes
from seedscape.growth.worlds.names import Namer
from seedscape.growth.worlds.networks import Way, renumbered
from seedscape.growth.worlds.pins import faction_of, ports_to_edit
from seedscape.growth.worlds.records import Pinned, Port, Town
from seedscape.growth.worlds.roads import build_roads
from seedscape.growth.worlds.settling import cells_of, claim_zone, nearest_cell, steps_from
from seedscape.growth.worlds.towns import TownSites
from seedscape.recipes.world import World

Place = TypeVar("Place", Port, Town)


class Settlement(NamedTuple):
    ports: list[Port]  # with no prices yet
    towns: tuple[Town, ...]
    sites: TownSites
    routes: list[Way]
    roads: list[Way]
    holder: Integers  # the port that each cell belongs to, or -1
    realm: Integers
    zone: int


def with_pins(
    world: World, country: Country, settled: Settlement, factions: list[str], namer: Namer
) -> tuple[Settlement, tuple[Pinned, ...]]:
    """An edited port keeps its index, and added ones come last."""
    if not world.ports.pinned:
        return settled, ()
    namer.reserve(pin.name for pin in world.ports.pinned)
    ports, pins = _edited_ports(world, country, settled, factions, namer)
    pinned = {pin.port for pin in pins}
    ports = _made_way(world, country.seas.coast, ports, pinned, settled.zone)

    own_names = {fold(pin.name) for pin in world.ports.pinned}
    named = {each.port for each, pin in zip(pins, world.ports.pinned, strict=True) if pin.name}
    ports = [
        port if index in named else _renamed(port, own_names, namer)
        for index, port in enumerate(ports)
    ]
    towns = tuple(_renamed(town, own_names, namer) for town in settled.towns)
    return _followed(world, country, settled._replace(towns=towns), ports), pins


def _edited_ports(
    world: World, country: Country, settled: Settlement, factions: list[str], namer: Namer
) -> tuple[list[Port], tuple[Pinned, ...]]:
    ports, pins, known = list(settled.ports), [], trade.goods_by_name(world)
    for pin, index in zip(
        world.ports.pinned, ports_to_edit(world.ports.pinned, ports), strict=True
    ):
        if index is None:
            index, ruler = len(ports), _ruler_at(world, settled, pin.cell)
            ports.append(peoples.added_port(world, pin.cell, ruler, country, settled.ports))
        port, faction = ports[index], faction_of(pin, factions)
        if faction is None:
            faction = port.faction
        pins.append(Pinned(index, port.name))
        ports[index] = port._replace(
            name=pin.name or port.name or namer.name(faction, f"port at {pin.cell}", 0),
            faction=faction,
            cell=pin.cell,
            goods=trade.named_goods(known, pin.goods) or port.goods,
        )
    return ports, tuple(pins)


def _ruler_at(world: World, settled: Settlement, cell: tuple[int, int]) -> int:
    """The faction whose realm this is. On no one's land, that of the nearest port."""
    faction = int(settled.realm[cell[::-1]])
    if faction < 0 and settled.ports:
        steps = steps_from(cell, cells_of(settled.ports), settled.realm.shape[1], world.wrap)
        return settled.ports[steps.argmin()].faction
    return max(faction, 0)


def _made_way(
    world: World, coast: Flags, ports: list[Port], pinned: set[int], zone: int
) -> list[Port]:
    """A port on whose very cell another is pinned goes to the nearest free coast."""
    ports, taken = list(ports), {ports[index].cell for index in pinned}
    ousted = [at for at, port in enumerate(ports) if port.cell in taken and at not in pinned]
    if not ousted:
        return ports
    vacant, unzoned = coast.copy(), coast.copy()

    def occupy(cell: tuple[int, int]) -> None:
        vacant[cell[::-1]] = False
        claim_zone(unzoned, cell, zone, world.wrap)

    for port in ports:
        occupy(port.cell)
    for index in ousted:
        port = ports[index]
        if not vacant.any():
            raise SeedscapeError("ports.pinned: this coast has no room for so many ports.")
        column, row = nearest_cell(unzoned if unzoned.any() else vacant, port.cell)
        ports[index] = port._replace(cell=(column, row))
        occupy((column, row))
        notify(
            f"ports.pinned: another port is moved to {list(port.cell)}, where {quote(port.name)}"
            f" stood. That one now stands at {[column, row]}."
        )
    return ports


def _renamed(place: Place, own_names: Collection[str], namer: Namer) -> Place:
    """A made-up name gives way to the user's."""
    if fold(place.name) not in own_names:
        return place
    name = namer.name(place.faction, f"namesake of {place.name}", 0)
    notify(
        f"ports.pinned: a pin is named {quote(place.name)}, so the {type(place).__name__.lower()}"
        f" of that name at {list(place.cell)} is now {quote(name)}."
    )
    return place._replace(name=name)


def _followed(world: World, country: Country, old: Settlement, ports: list[Port]) -> Settlement:
    """The settlement around its edited ports. Ways that end at no moved port stay as they were."""
    shifted = {
        index
        for index, port in enumerate(ports)
        if index >= len(old.ports) or port.cell != old.ports[index].cell
    }

    def kept(ways: list[Way]) -> list[Way]:
        return [way for way in ways if shifted.isdisjoint(way[:2])]

    cells = cells_of(ports)
    holder = old.holder
    if shifted:
        hinterlands = realms.hinterlands(world, country, cells)
        holder = realms.holders_of(world, country, cells, hinterlands, old.sites)
    realm = realms.realm_of(ports, holder)
    towns = tuple(town._replace(faction=int(realm[town.cell[::-1]])) for town in old.towns)
    new = old._replace(ports=ports, towns=towns, holder=holder, realm=realm)
    if not shifted:
        return new
    # Roads count the towns after the ports, of which there may now be more.
    numbers = [*range(len(old.ports)), *range(len(ports), len(ports) + len(towns))]
    roads = kept(renumbered(old.roads, numbers))
    return new._replace(
        routes=sea_routes(world, country, cells, kept(old.routes)),
        roads=build_roads(world, country, cells, old.sites, holder, roads),
        zone=_zone_left(world, ports, shifted, old.zone, holder.shape[1]),
    )


def _zone_left(world: World, ports: list[Port], shifted: set[int], zone: int, columns: int) -> int:
    """A pin may stand in another port's zone. Both stay, and the zone is what still holds."""
    cells, widest, crowded = cells_of(ports), zone, []
    for index in sorted(shifted):
        steps = steps_from(ports[index].cell, cells, columns, world.wrap)
        steps[index] = zone + 1
        nearest = int(steps.argmin())
        if steps[nearest] <= zone:
            widest = min(widest, int(steps[nearest]) - 1)
            crowded.append(f"{quote(ports[index].name)} in that of {quote(ports[nearest].name)}")
    if crowded and world.ports.zone:
        notify(
            f"ports.zone is {zone}, but pins put ports in others' zones: {listed(crowded)}."
            f" All stay, and the world's zone is {widest}."
        )
    return widest
