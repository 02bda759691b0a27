"""A world's heights: metres above the sea."""

import numpy as np
from msgspec.structs import replace

from seedscape.basics.arrays import Floats, even_steps, smoothstep
from seedscape.basics.chance import derive
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.noise import fractal, lattice
from seedscape.basics.progress import report
from seedscape.growth.land.coasts import level_advice, with_coast
from seedscape.growth.land.erosion import eroded
from seedscape.growth.land.flats import with_rolling_flats
from seedscape.growth.land.grids import blurred, quantile, resized, softened
from seedscape.growth.land.importing import import_land
from seedscape.growth.worlds.seas import find_seas
from seedscape.recipes.land import MOST_WORLD_CELLS
from seedscape.recipes.world import World

# The large shapes are drawn at this width, so they are alike at any count of cells.
DRAWN_CELLS = 256
# For each form: land masses across the map, and how much finer ones break them up.
MASSES = {"continents": (3, 0.62), "archipelago": (9, 0.6), "inland-sea": (6, 0.62)}
DEEPEST = 0.9  # of the relief
DEFAULT_CELLS, DEFAULT_SIZE, DEFAULT_RELIEF = 1024, 4e6, 4000.0
# Metres: the flats of a survey then move by less than the metre that they were rounded to.
SURVEYED_RISE = 5.0
# What a recipe may ask for, other than 0.
LEAST = {"cells": 32, "size": 1, "relief": 0.01}


def world_heights(world: World) -> Floats:
    return world_land(world)[1]


def world_land(world: World) -> tuple[World, Floats]:
    """The recipe with the cells, size and relief that it left at 0 filled in; and its heights."""
    for name, least in LEAST.items():
        if 0 < (value := getattr(world.land, name)) < least:
            raise SeedscapeError(f"land.{name} is {value}, but must be 0 or from {least}.")
    if world.land.heightmap:
        return _from_file(world)
    world = _filled_in(world, DEFAULT_SIZE, DEFAULT_RELIEF)
    heights = _seeded(world)
    is_sea = heights <= 0
    if is_sea.all() or not is_sea.any():
        raise SeedscapeError(
            f"This world is all {'sea' if is_sea.any() else 'land'}. Change land.sea."
        )
    return world, _scaled(heights, world.land.relief)


def _filled_in(world: World, size: float, relief: float) -> World:
    land = world.land
    cells, size, relief = land.cells or DEFAULT_CELLS, land.size or size, land.relief or relief
    return replace(world, land=replace(land, cells=cells, size=size, relief=relief))


def _scaled(heights: Floats, relief: float) -> Floats:
    low, high = float(heights.min()), float(heights.max())
    depths = heights * (relief * DEEPEST / max(-low, high * 0.3))
    return np.where(heights <= 0, depths, heights * (relief / high)).astype(np.float32)


def _from_file(world: World) -> tuple[World, Floats]:
    land, cells = world.land, world.land.cells or DEFAULT_CELLS
    found = import_land(land, cells, MOST_WORLD_CELLS)
    heights, sea = with_coast(found, land.sea_level)
    if sea.all() or not sea.any():
        raise SeedscapeError(
            f"This world is all {'sea' if sea.any() else 'land'}: land.sea_level is"
            f" {land.sea_level:g}. {level_advice(heights)}"
        )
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
    land, wrap = world.land, world.wrap
    rows = round(land.cells / land.aspect)
    if not 16 <= rows <= MOST_WORLD_CELLS:
        raise SeedscapeError(
            f"land.aspect gives {rows:,} rows, but there must be from 16 to {MOST_WORLD_CELLS:,}."
        )
    if land.sea in (0, 1):
        return np.full((2, 2), 0.5 - land.sea)
    shape, mountains = _large_shapes(world)
    # Each doubling of the grid adds roughness of its own, which makes coasts ragged at any size.
    strength = 0.17
    while shape.shape[1] < land.cells:
        columns = min(shape.shape[1] * 2, land.cells)
        size = round(columns / land.aspect), columns
        shape, mountains = (
            blurred(resized(grid, size, wrap), 1, wrap) for grid in (shape, mountains)
        )
        rough = lattice(
            derive(world.seed, "roughness", columns), *np.indices(size, sparse=True)
        ).astype(np.float32)
        shape += blurred(rough - 0.5, 2, wrap) * strength
        mountains *= 1 + blurred(np.flip(rough) - 0.5, 1, wrap) * (strength * 7)
        strength *= 0.6
    shape, mountains = (resized(grid, (rows, land.cells), wrap) for grid in (shape, mountains))
    shape = shape - np.float32(quantile(shape, land.sea))

    inland = smoothstep(0, 0.2, shape)
    heights = np.where(
        shape > 0,
        shape * (0.16 + shape * 0.15) + mountains * inland * 0.5,
        shape * (0.3 + smoothstep(-0.04, -0.16, shape) * 0.7),
    )
    report("Wearing valleys", 0.1)
    worn = eroded(
        heights, land.erosion * 1.8, world.seed, 0.0, wrap, coarsest=200, fading=1.0, creep=0.1
    )
    # Rivers cut down to the sea and no further, so the share of sea stays as asked.
    return np.where(heights > 0, np.maximum(worn, heights * 0.15), heights)


def _large_shapes(world: World) -> tuple[Floats, Floats]:
    """Where land is, and how mountainous, 0..1."""
    land = world.land
    x, y = np.meshgrid(even_steps(DRAWN_CELLS), even_steps(round(DRAWN_CELLS / land.aspect)))
    masses, breaking = MASSES[land.form]

    def noise(
        name: str,
        x: Floats,
        y: Floats,
        span: int,
        octaves: int,
        roughness: float = 0.5,
        ridged: bool = False,
    ) -> Floats:
        period = span * world.wrap
        return fractal(
            world.seed,
            name,
            x * span,
            y * span / land.aspect,
            octaves,
            roughness=roughness,
            period=period,
            ridged=ridged,
        )

    east, south = (
        axis + noise(name, x, y, 4, 3) * 0.06
        for axis, name in ((x, "warp east"), (y, "warp south"))
    )
    shape = (
        noise("land", east, south, masses, 2)
        + noise("coasts", east, south, masses * 3, 5 - masses // 6, 0.66) * breaking
    )
    # Chains run along the creases of slow noise, and go on into the sea as arcs of islands.
    chains = smoothstep(0.5, 1, noise("chains", east, south, 5, 2, 0.35, True))
    chains *= smoothstep(-0.4, 0.15, noise("ranges", x, y, 5, 2))
    peaks = smoothstep(-0.1, 1, noise("peaks", east, south, 22, 3, 0.65, True))
    hills = smoothstep(-0.1, 0.6, noise("hills", east, south, 9, 3))
    shape += chains * peaks * 0.6 / (masses + 1)

    from_edge = (
        np.minimum(y, 1 - y)
        if world.wrap
        else np.minimum(np.minimum(x, 1 - x), np.minimum(y, 1 - y))
    )
    if land.form == "inland-sea":
        out = np.sqrt(
            (east - 0.5) * (east - 0.5) * (not world.wrap) + (south - 0.5) * (south - 0.5)
        )
        shape += smoothstep(0.3, 0.58, out) * 0.55 + smoothstep(0.09, 0, from_edge) * 0.4
    else:
        # Rounded at the corners, or the lands would fill out the map's own square.
        corner = np.abs((x - 0.5) * (y - 0.5)) * (not world.wrap)
        shape -= smoothstep(0.17, -0.03, from_edge - corner * corner * 3 + (east - x) * 1.5) * 0.6
        shape -= smoothstep(0.04, 0, from_edge) * 0.5
    mountains = (
        softened(chains, 1, world.wrap) * (0.25 + 0.75 * peaks) + (0.15 + hills) * peaks * 0.2
    )
    return shape.astype(np.float32), mountains.astype(np.float32)
