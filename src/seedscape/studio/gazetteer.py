"""What the page knows of a world's map."""

from typing import Any, get_args

import numpy as np

from seedscape.growth.worlds.lookups import Cell
from seedscape.growth.worlds.records import GrownWorld, Landmark, LandmarkKind
from seedscape.growth.worlds.visits import SETTINGS

# A cell is told the name of a river, lake or range that is within this fraction of the map's side.
NAME_REACH, SEA_REACH = 0.015, 0.08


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
