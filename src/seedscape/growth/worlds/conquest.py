"""A port changing hands: what a pin would grow, without growing the world again."""

from dataclasses import replace

from msgspec import structs

from seedscape.basics.errors import SeedscapeError
from seedscape.growth.worlds.peoples import count_factions
from seedscape.growth.worlds.realms import realm_of
from seedscape.growth.worlds.records import Faction, GrownWorld, Pinned, Port
from seedscape.recipes.world import MOST_PINS, Pin


def with_owner(world: GrownWorld, port: str | Port, faction: int | str | Faction) -> GrownWorld:
    """The port's land and towns go with it. The recipe gains a pin that says so."""
    index, owner = world.ports.index(world.port(port)), world.factions.index(world.faction(faction))
    ports = list(world.ports)
    ports[index] = ports[index]._replace(faction=owner)
    realm = realm_of(ports, world.holder)
    towns = tuple(town._replace(faction=int(realm[town.cell[::-1]])) for town in world.towns)
    names = [each.name for each in world.factions]
    counted = count_factions(world.recipe, names, ports, towns, realm)
    factions = tuple(
        new._replace(realm=old.realm) for new, old in zip(counted, world.factions, strict=True)
    )
    world = _with_pin(world, index, owner)
    return replace(world, ports=tuple(ports), towns=towns, realm=realm, factions=factions)


def _with_pin(world: GrownWorld, index: int, owner: int) -> GrownWorld:
    port, pins = world.ports[index], {each.port: each for each in world.pins}
    asked = dict(zip(pins, world.recipe.ports.pinned, strict=True))
    if index not in pins:
        founded = world.founded[index]
        pins[index] = Pinned(index, founded.name)
        # Other pins may have pushed it off its cell, or taken its name.
        is_changed = (founded.cell, founded.name) != (port.cell, port.name)
        asked[index] = Pin(port.cell, replaces=founded.name if is_changed else "")
    if len(pins) > MOST_PINS:
        raise SeedscapeError(
            f"ports.pinned: each port that changes hands needs a pin; the limit is {MOST_PINS:,}."
        )
    # A made-up name would follow the new owner's tongue.
    name = asked[index].name if port.name == pins[index].replaces else port.name
    asked[index] = structs.replace(asked[index], faction=owner, name=name)
    settings = structs.replace(world.recipe.ports, pinned=tuple(asked.values()))
    recipe = structs.replace(world.recipe, ports=settings)
    return replace(world, recipe=recipe, pins=tuple(pins.values()))
