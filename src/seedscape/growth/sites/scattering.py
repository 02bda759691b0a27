"""Random places over the land, hashed from the grid, so that an edit moves only those near it."""

import numpy as np

from seedscape.basics.arrays import GOLDEN_ANGLE, Flags, Floats, blend, clamp, runs, sine_cosine
from seedscape.basics.noise import fractal, lattice
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.terrain import Terrain

HECTARE = 10_000  # square metres
PATCH_WAVELENGTH = 1.6  # of the noise, in patch widths
MOST_WAVES = 1000  # across the land, so that the noise's lattice does not outgrow memory
PATCH_FRAY = 0.22  # how far each place's own random number blurs a patch's edge
NOISE_RANGE = 0.95  # over which the threshold moves as cover goes from 0 to 1
CLUMP_STRAYS = (0.85, 1.35)  # multiply each place's distance from the middle of its clump


def scatter(terrain: Terrain, state: int, density: float, where: Flags) -> Floats:
    """About `density` places to a hectare of the cells marked, in a random order.

    A jittered grid: each cell's count is its expected number, rounded up or down by chance.
    """
    cells = np.flatnonzero(where)
    row = cells // where.shape[1]  # faster than np.nonzero or np.divmod
    column = cells - row * where.shape[1]
    expected = density / HECTARE * terrain.cell * terrain.cell
    counts = (lattice(state, column, row) + expected).astype(np.intp)
    sown = np.flatnonzero(counts > 0)
    cell, within_cell = runs(counts[sown])
    row, column = row[sown[cell]], column[sown[cell]]
    east, south, order = (lattice(state + salt, column, row, within_cell) for salt in (1, 2, 3))
    places: Floats = np.stack([column + east - 0.5, row + south - 0.5], 1) * terrain.cell
    places = clamp(places, 0, far_corner(terrain.height, terrain.cell))
    return places[np.argsort(order, kind="stable")]


def clumped(middles: Floats, state: int, usual_count: int, radius: float) -> Floats:
    """A Neyman-Scott cluster process: round each middle, a sunflower spiral of few places or many.

    `radius` is the room that one place has.
    """
    counts = (random_at(middles, state + 1) * (usual_count * 2 - 1)).astype(np.intp) + 1
    clump, rank = runs(counts)
    turn = random_at(middles, state + 2)[clump] * 360 + rank * GOLDEN_ANGLE
    stray = blend(*CLUMP_STRAYS, lattice(state + 3, np.rint(turn * 100).astype(np.intp)))
    return middles[clump] + (sine_cosine(turn) * np.sqrt(rank) * radius * stray).T


def in_patches(places: Floats, state: int, width: float, cover: float) -> Flags:
    """Whether each place is in one of the patches that take the fraction `cover` of the land.

    Patches are where two octaves of noise pass a threshold.
    """
    if not len(places) or cover >= 1:
        return np.ones(len(places), bool)
    x, y = (places / max(width * PATCH_WAVELENGTH, places.max() / MOST_WAVES)).T
    noise = fractal(state, "patches", x, y, 2) + (random_at(places, state) - 0.5) * PATCH_FRAY
    return noise > (0.5 - cover) * NOISE_RANGE


def random_at(places: Floats, state: int) -> Floats:
    """A number in 0..1 for each place, hashed from its coordinates to the centimetre."""
    return lattice(state, *np.rint(places * 100).astype(np.intp).T)
