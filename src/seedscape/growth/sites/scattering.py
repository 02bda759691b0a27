"""Places over the land that depend on nothing but their own neighbourhood."""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, clamp, runs
from seedscape.basics.noise import fractal, lattice
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.terrain import Terrain

HECTARE = 10_000


def scatter(terrain: Terrain, state: int, density: float, where: Flags) -> Floats:
    """About `density` places to a hectare of the cells marked, in no order of position."""
    row, column = np.nonzero(where)
    expected = density / HECTARE * terrain.cell * terrain.cell
    counts = (lattice(state, column, row) + expected).astype(np.intp)
    cell, extra = runs(counts)
    row, column = row[cell], column[cell]
    east, south, order = (lattice(state + salt, column, row, extra) for salt in (1, 2, 3))
    places = np.stack([column + east - 0.5, row + south - 0.5], 1) * terrain.cell
    return clamp(places, 0, far_corner(terrain.height, terrain.cell))[
        np.argsort(order, kind="stable")
    ]


def in_patches(places: Floats, state: int, size: float, cover: float) -> Flags:
    """Whether each place is in one of the patches, `size` across, that take `cover` of the land."""
    if not len(places) or cover >= 1:
        return np.ones(len(places), bool)
    # The noise's lattice must not outgrow memory on a very wide land.
    x, y = (places / max(size * 1.6, places.max() / 1000)).T
    return (
        fractal(state, "patches", x, y, 2) + (luck_at(places, state) - 0.5) * 0.22
        > (0.5 - cover) * 0.95
    )


def luck_at(places: Floats, state: int) -> Floats:
    """A draw in 0..1 that belongs to each place."""
    return lattice(state, *np.rint(places * 100).astype(np.intp).T)
