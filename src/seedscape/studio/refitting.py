"""Mending a world's pins and places for land that has changed under them."""

import dataclasses
from typing import get_args

from msgspec.structs import replace

from seedscape import api
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.notices import listed, notices, notify
from seedscape.growth.worlds.places import with_names
from seedscape.growth.worlds.records import GrownWorld, LandmarkKind
from seedscape.growth.worlds.seas import find_seas
from seedscape.growth.worlds.settling import nearest_cell
from seedscape.recipes.world import OwnPlace, Pin, World

NAMING_SIGNS = (*get_args(LandmarkKind), "realm")  # They name what lies at a cell.


def refitted(recipe: World) -> World:
    """With each pin on the nearest coast, and without the places that its land cannot hold."""
    bare = replace(recipe, places=(), ports=replace(recipe.ports, pinned=()))
    with notices():  # They are told when the mended recipe grows.
        world = api.grow(bare).grown
    pins = _on_coasts(recipe.ports.pinned, world)
    places = _that_fit(recipe.places, world)
    return replace(recipe, places=places, ports=replace(recipe.ports, pinned=pins))


def _on_coasts(pins: tuple[Pin, ...], world: GrownWorld) -> tuple[Pin, ...]:
    free = find_seas(world.height, world.recipe.wrap).coast.copy()
    names = {port.name for port in world.ports}
    kept, moved, lost = [], [], []
    for pin in pins:
        label = pin.name or f"the port at {list(pin.cell)}"
        if not free.any():
            lost.append(label)
            continue
        column, row = nearest_cell(free, pin.cell)
        free[row, column] = False
        if (column, row) != pin.cell:
            moved.append(label)
        is_disbanded = isinstance(pin.faction, int) and pin.faction >= len(world.factions)
        if is_disbanded:
            notify(f"The faction of {label} is gone, so it joins another.")
        faction = "" if is_disbanded else pin.faction
        replaces = pin.replaces if pin.replaces in names else ""
        kept.append(replace(pin, cell=(column, row), faction=faction, replaces=replaces))
    if moved:
        notify(f"Moved to the nearest coast of the new land: {listed(moved)}.")
    if lost:
        notify(f"Unpinned, since the new land has no coast for them: {listed(lost)}.")
    return tuple(kept)


def _that_fit(places: tuple[OwnPlace, ...], world: GrownWorld) -> tuple[OwnPlace, ...]:
    rows, columns = world.sea.shape
    kept: list[OwnPlace] = []

    def fits(place: OwnPlace) -> bool:
        if place.sign not in NAMING_SIGNS:
            return place.cell[0] < columns and place.cell[1] < rows
        names = (*(each for each in kept if each.sign == place.sign), place)
        tried = dataclasses.replace(world, recipe=replace(world.recipe, places=names))
        try:
            with notices():
                with_names(tried, world.realm)
        except SeedscapeError:
            return False
        return True

    for place in places:
        if fits(place):
            kept.append(place)
    if lost := [each.name for each in places if each not in kept]:
        notify(f"Removed, since the new land has no place for them: {listed(lost)}.")
    return tuple(kept)
