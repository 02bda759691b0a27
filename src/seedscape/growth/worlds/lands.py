"""A world's heights: metres above the sea."""

import numpy as np
from msgspec.structs import replace

from seedscape.basics.arrays import Floats
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.notices import notify
from seedscape.growth.land.coasts import level_advice, with_coast
from seedscape.growth.land.flats import with_rolling_flats
from seedscape.growth.land.importing import import_land
from seedscape.growth.worlds.continents import seeded_heights
from seedscape.growth.worlds.seas import find_seas
from seedscape.recipes.land import MOST_WORLD_CELLS
from seedscape.recipes.world import World

DEEPEST = 0.9  # of the relief
# A sea that is shallower than this fraction of the land's height is not stretched to DEEPEST.
SHALLOW_SEA = 0.3
DEFAULT_CELLS, DEFAULT_SIZE, DEFAULT_RELIEF = 1024, 4e6, 4000.0
# Metres: the flats of a survey then move by less than the metre that they were rounded to.
SURVEYED_RISE = 5.0
# What a recipe may ask for, other than 0.
LEAST = {"cells": 32, "size": 1, "relief": 0.01}


def world_heights(world: World) -> Floats:
    return world_land(world)[1]


def world_land(world: World, given: Floats | None = None) -> tuple[World, Floats]:
    """The recipe with the cells, size and relief that it left at 0 filled in; and its heights."""
    for name, least in LEAST.items():
        if 0 < (value := getattr(world.land, name)) < least:
            raise SeedscapeError(f"land.{name} is {value}, but must be 0 or from {least}.")
    if given is not None or world.land.heightmap:
        return _imported(world, given)
    world = _filled_in(world, DEFAULT_SIZE, DEFAULT_RELIEF)
    heights = _seeded(world)
    if heights.max() <= 0:
        raise SeedscapeError("This world is all sea. Change land.sea.")
    return world, _scaled(heights, world.land.relief)


def _filled_in(world: World, size: float, relief: float) -> World:
    land = world.land
    cells, size, relief = land.cells or DEFAULT_CELLS, land.size or size, land.relief or relief
    return replace(world, land=replace(land, cells=cells, size=size, relief=relief))


def _scaled(heights: Floats, relief: float) -> Floats:
    low, high = float(heights.min()), float(heights.max())
    depths = heights * (relief * DEEPEST / max(-low, high * SHALLOW_SEA))
    return np.where(heights <= 0, depths, heights * (relief / high)).astype(np.float32)


def _imported(world: World, given: Floats | None) -> tuple[World, Floats]:
    land, cells = world.land, world.land.cells or DEFAULT_CELLS
    found = import_land(land, cells, MOST_WORLD_CELLS, given)
    heights, sea = with_coast(found, land.sea_level)
    if land.runs_off:
        notify("land.runs_off shapes seeded land only. Your own heights keep their edges.")
    if sea.all() or (land.sea and not sea.any()):
        told = f"land.sea_level is {land.sea_level:g}. {level_advice(heights)}"
        if sea.all():
            raise SeedscapeError(f"This world is all sea: {told}")
        notify(f"This world is all land, so it has no ports: {told} For no sea, set land.sea = 0.")
    if sea.any() and not land.sea:
        notify("land.sea is 0, but your heights have a sea. For none, lower land.sea_level.")
    heights = heights - land.sea_level
    rise = min(float(heights.max()), SURVEYED_RISE if found.in_metres else np.inf)
    open_sea = find_seas(heights, world.wrap).sea
    heights = with_rolling_flats(heights, open_sea, rise, world.seed, world.wrap)
    # A file's size runs between the middles of its outer cells, and a world's from edge to edge.
    size = found.size * cells / (cells - 1) if found.size else DEFAULT_SIZE
    if found.in_metres and not land.relief:
        return _filled_in(world, size, float(heights.max())), heights.astype(np.float32)
    world = _filled_in(world, size, DEFAULT_RELIEF)
    return world, _scaled(heights, world.land.relief)


def _seeded(world: World) -> Floats:
    land = world.land
    rows = round(land.cells / land.aspect)
    if not 16 <= rows <= MOST_WORLD_CELLS:
        raise SeedscapeError(
            f"land.aspect gives {rows:,} rows, but there must be from 16 to {MOST_WORLD_CELLS:,}."
        )
    if land.sea == 1:
        return np.zeros((2, 2))
    return seeded_heights(world, rows)
