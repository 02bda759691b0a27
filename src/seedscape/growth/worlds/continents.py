"""Seeded land for worlds, as heights of any scale with the sea's level at 0.

Domain-warped fractal noise says where land is, and ridged noise where mountains are. The grid is
then doubled with fresh roughness until it is as fine as asked, cut at the quantile that gives the
recipe's fraction of sea, and eroded. The map is one unit wide.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from seedscape.basics.arrays import Floats, midpoints, smoothstep
from seedscape.basics.chance import derive
from seedscape.basics.noise import fractal, lattice
from seedscape.basics.progress import report
from seedscape.growth.land.drainage import beside
from seedscape.growth.land.erosion import eroded
from seedscape.growth.land.grids import blurred, quantile, resized, softened
from seedscape.growth.worlds.seas import bodies_of
from seedscape.recipes.world import World


class Noise(NamedTuple):
    name: str
    waves: int  # across the map
    octaves: int
    roughness: float = 0.5
    ridged: bool = False


# The large shapes are drawn at this width, so they are alike at any count of cells.
DRAWN_CELLS = 256
# For each form: land masses across the map, and how much finer noise breaks up their coasts.
MASSES = {"continents": (3, 0.62), "archipelago": (9, 0.6), "inland-sea": (6, 0.62)}
WARP, WARP_WAVES = 0.06, 4
CHAINS = Noise("chains", 5, 2, roughness=0.35, ridged=True)  # mountains run along its creases
RANGES = Noise("ranges", 5, 2)  # which parts of those creases have them
PEAKS = Noise("peaks", 22, 3, roughness=0.65, ridged=True)
HILLS = Noise("hills", 9, 3)
ISLAND_ARCS = 0.6  # how far chains lift the sea's floor
# How mountainous a chain is between its peaks, the plains are, and the hills are.
SADDLES, PLAINS, HILLINESS = 0.25, 0.15, 0.2

# The white noise that the first doubling adds to the coasts, and what each later one keeps of it.
COAST_ROUGHNESS, ROUGHNESS_FADING = 0.17, 0.6
MOUNTAIN_ROUGHNESS = 7  # as a multiple of that
# Land rises by a slope and a curve, and mountains reach full height so far inland.
LAND_SLOPE, LAND_CURVE, MOUNTAIN_HEIGHT, FOOTHILLS = 0.16, 0.15, 0.5, 0.2
# The sea's floor slopes gently over the shelf, and more steeply between these two depths.
SHELF_SLOPE, ABYSS_SLOPE, SHELF_EDGE = 0.3, 0.7, (-0.04, -0.16)
DRY_SCALE, DRY_LIFT = 0.22, 0.02  # With no sea, what would be its floor is gentle lowland.
DRY_DOME = 3.0  # It falls toward the edges, or its basins would silt up into vast flats.
# Land that runs off the map is drawn up to so many times, until one sea has this much of the water.
DRAWINGS, JOINED_SEA = 12, 0.9
FULL_EROSION = 1.8  # the strength that a recipe's `erosion` of 1 stands for
LEAST_LEFT = 0.15  # of the land's height, after erosion


def seeded_heights(world: World, rows: int) -> Floats:
    land, wrap = world.land, world.wrap
    shape, mountains = _roughened(world, *_with_joined_seas(world))
    shape, mountains = (resized(grid, (rows, land.cells), wrap) for grid in (shape, mountains))
    shape = shape - np.float32(quantile(shape, land.sea))
    if not land.sea:
        shape = shape * DRY_SCALE + DRY_LIFT
    inland = smoothstep(0, FOOTHILLS, shape)
    heights = np.where(
        shape > 0,
        shape * (LAND_SLOPE + shape * LAND_CURVE) + mountains * inland * MOUNTAIN_HEIGHT,
        shape * (SHELF_SLOPE + smoothstep(*SHELF_EDGE, shape) * ABYSS_SLOPE),
    )
    report("Wearing valleys", 0.1)
    strength = land.erosion * FULL_EROSION
    worn = eroded(heights, strength, world.seed, 0.0, wrap, coarsest=200, fading=1.0, creep=0.1)
    # Rivers cut down to the sea and no further, so the fraction of sea stays as asked.
    return np.where(heights > 0, np.maximum(worn, heights * LEAST_LEFT), heights)


def _roughened(world: World, shape: Floats, mountains: Floats) -> tuple[Floats, Floats]:
    """Each doubling of the grid adds roughness of its own, so coasts are ragged at any size."""
    land, wrap, strength = world.land, world.wrap, COAST_ROUGHNESS
    while shape.shape[1] < land.cells:
        columns = min(shape.shape[1] * 2, land.cells)
        size = round(columns / land.aspect), columns
        shape, mountains = (
            blurred(resized(grid, size, wrap), 1, wrap) for grid in (shape, mountains)
        )
        state = derive(world.seed, "roughness", columns)
        rough = lattice(state, *np.indices(size, sparse=True)).astype(np.float32)
        shape += blurred(rough - 0.5, 2, wrap) * strength
        mountains *= 1 + blurred(np.flip(rough) - 0.5, 1, wrap) * (strength * MOUNTAIN_ROUGHNESS)
        strength *= ROUGHNESS_FADING
    return shape, mountains


def _with_joined_seas(world: World) -> tuple[Floats, Floats]:
    """Land that runs off the map can part its seas, and only the largest would have ports."""
    best, most = _large_shapes(world), 0.0
    if not (world.land.runs_off and world.land.sea) or world.land.form == "inland-sea":
        return best
    for attempt in range(DRAWINGS):
        redrawn = replace(world, seed=derive(world.seed, "drawing", attempt))
        shapes = _large_shapes(redrawn) if attempt else best
        water = shapes[0] <= quantile(shapes[0], world.land.sea)
        # A strait of one cell might close as the coast is roughened.
        sizes = np.bincount(bodies_of(~beside(~water, world.wrap), world.wrap).ravel(), minlength=2)
        if (joined := sizes[1:].max() / max(sizes[1:].sum(), 1)) > most:
            best, most = shapes, joined
        if most >= JOINED_SEA:
            break
    return best


def _large_shapes(world: World) -> tuple[Floats, Floats]:
    """Where land is, and how mountainous, 0..1."""
    x, y = np.meshgrid(midpoints(DRAWN_CELLS), midpoints(round(DRAWN_CELLS / world.land.aspect)))
    plain = partial(_sampled, world, x, y)
    east = x + plain(Noise("warp east", WARP_WAVES, 3)) * WARP
    south = y + plain(Noise("warp south", WARP_WAVES, 3)) * WARP
    warped = partial(_sampled, world, east, south)

    masses, breaking = MASSES[world.land.form]
    coasts = Noise("coasts", masses * 3, octaves=5 - masses // 6, roughness=0.66)
    shape = warped(Noise("land", masses, 2)) + warped(coasts) * breaking
    chains = smoothstep(0.5, 1, warped(CHAINS)) * smoothstep(-0.4, 0.15, plain(RANGES))
    peaks, hills = smoothstep(-0.1, 1, warped(PEAKS)), smoothstep(-0.1, 0.6, warped(HILLS))
    shape += chains * peaks * ISLAND_ARCS / (masses + 1)

    from_edge = np.minimum(y, 1 - y)
    if not world.wrap:
        from_edge = np.minimum(np.minimum(x, 1 - x), from_edge)
    if not world.land.sea:
        across = 0.0 if world.wrap else x - 0.5
        shape -= (across * across + (y - 0.5) * (y - 0.5)) * DRY_DOME
    elif world.land.form == "inland-sea":
        shape += _rim_of_land(world, east, south, from_edge)
    elif not world.land.runs_off:
        _sink_edges(world, shape, x, y, east - x, from_edge)
    ranges = softened(chains, 1, world.wrap) * (SADDLES + (1 - SADDLES) * peaks)
    mountains = ranges + (PLAINS + hills) * peaks * HILLINESS
    return shape.astype(np.float32), mountains.astype(np.float32)


def _sampled(world: World, x: Floats, y: Floats, noise: Noise) -> Floats:
    return fractal(
        world.seed,
        noise.name,
        x * noise.waves,
        y * noise.waves / world.land.aspect,
        noise.octaves,
        roughness=noise.roughness,
        period=noise.waves * world.wrap,
        ridged=noise.ridged,
    )


def _rim_of_land(world: World, east: Floats, south: Floats, from_edge: Floats) -> Floats:
    sea_radius, land_radius, rim_height, edge_width, edge_height = 0.3, 0.58, 0.55, 0.09, 0.4
    across = 0.0 if world.wrap else east - 0.5
    from_middle = np.sqrt(across * across + (south - 0.5) * (south - 0.5))
    rim = smoothstep(sea_radius, land_radius, from_middle) * rim_height
    return rim + smoothstep(edge_width, 0, from_edge) * edge_height


def _sink_edges(
    world: World, shape: Floats, x: Floats, y: Floats, warp: Floats, from_edge: Floats
) -> None:
    """Rounded at the corners, or the lands would fill out the map's own square."""
    margin, margin_depth, rounding, raggedness = (0.17, -0.03), 0.6, 3, 1.5
    edge_width, edge_depth = 0.04, 0.5
    corner = 0.0 if world.wrap else np.abs((x - 0.5) * (y - 0.5))
    inset = from_edge - corner * corner * rounding + warp * raggedness
    shape -= smoothstep(*margin, inset) * margin_depth
    shape -= smoothstep(edge_width, 0, from_edge) * edge_depth
