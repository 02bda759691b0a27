"""What the page knows of a world's map, and the mending of pins and places for new land."""

import dataclasses
from typing import Any, get_args

import numpy as np
from msgspec.structs import replace

from seedscape import api
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.notices import listed, notices, notify
from seedscape.growth.worlds.lookups import Cell
from seedscape.growth.worlds.places import with_names
from seedscape.growth.worlds.records import GrownWorld, Landmark, LandmarkKind
from seedscape.growth.worlds.seas import find_seas
from seedscape.growth.worlds.settling import nearest_cell
from seedscape.growth.worlds.visits import SETTINGS
from seedscape.recipes.world import OwnPlace, Pin, World

# A cell is told the name of a river, lake or range that is within this fraction of the map's side.
NAME_REACH, SEA_REACH = 0.015, 0.08
NAMING_SIGNS = (*get_args(LandmarkKind), "realm")  # They name what lies at a cell.


def gazetteer(world: GrownWorld) -> dict[str, Any]:
    return {
        "name": world.name,
        "cellMetres": float(world.cell),
        "cells": world.sea.shape[::-1],
        "ports": [port._asdict() for port in world.ports],
        "towns": [town._asdict() for town in world.towns],
        "factions": [faction._asdict() for faction in world.factions],
        "landmarks": [_naming(each.kind, each.name, each.cell) for each in world.landmarks],
    }


def cell_facts(world: GrownWorld, cell: Cell) -> dict[str, Any]:
    """`names` are those that apply there, each with a cell from which a place can rename it."""
    biome, side = world.biome_at(cell), max(world.sea.shape)
    names = []
    for kind in get_args(LandmarkKind):
        if (kind == "sea") != (biome == "sea"):
            continue
        reach = side * (SEA_REACH if kind == "sea" else NAME_REACH)
        near = [
            (_gap(each, cell), each)
            for each in world.landmarks
            if each.kind == kind and _gap(each, cell) <= max(reach, each.breadth / 2)
        ]
        if near:
            nearest = min(near, key=lambda pair: pair[0])[1]
            names.append(_naming(kind, nearest.name, nearest.cell))
        elif kind == biome or (kind, biome) == ("range", "mountain"):
            names.append(_naming(kind, "", cell))
    if faction := world.realm_at(cell):
        names.append(_naming("realm", faction.realm, cell))
    metres = round(float(world.height[cell[::-1]]))
    return {"biome": biome, "metres": metres, "canVisit": biome in SETTINGS, "names": names}


def _naming(sign: str, name: str, cell: Cell) -> dict[str, Any]:
    return {"sign": sign, "name": name, "cell": [int(each) for each in cell]}


def _gap(landmark: Landmark, cell: Cell) -> float:
    return float(np.hypot(*(np.vstack([landmark.line, landmark.cell]) - cell).T).min())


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
