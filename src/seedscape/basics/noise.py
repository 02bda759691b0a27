"""Seeded noise, from hashes of a lattice."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, blend, sine_cosine
from seedscape.basics.chance import Seed, derive, scramble

# Large odd numbers, so that no two axes cancel.
AXIS_FACTORS = (0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D)
GRADIENT_LENGTH = 1.5  # It stretches the noise to about -1..1.
# It keeps the octaves' lattice points, where noise is zero, from lining up.
OCTAVE_SHIFT = 0.37


def lattice(state: int, *cells: Integers) -> Floats:
    """A value in 0..1 for each lattice cell, given as up to three arrays that broadcast."""
    key = np.full(1, state, np.uint32)
    for cell, factor in zip(cells, AXIS_FACTORS, strict=False):
        key = (key ^ (key >> 13)) + cell.astype(np.uint32) * np.uint32(factor)
    return scramble(key)


def gradient_noise(state: int, x: Floats, y: Floats, period: int = 0) -> Floats:
    """Perlin noise in about -1..1 with features one unit wide. A `period` repeats it along x."""
    column, row = np.floor(x).astype(np.intp), np.floor(y).astype(np.intp)
    east, south = x - column, y - row
    # Hash each lattice point once: there are far fewer of them than samples.
    if not column.size or not row.size:
        return np.zeros(np.broadcast_shapes(column.shape, row.shape))
    columns = np.arange(column.min(), column.max() + 2)
    rows = np.arange(row.min(), row.max() + 2)
    turns = lattice(state, columns % period if period else columns, rows[:, None])
    slope_x, slope_y = sine_cosine(turns.ravel() * 360) * GRADIENT_LENGTH
    first = (row - rows[0]) * len(columns) + (column - columns[0])

    across, along = (east, east - 1), (south, south - 1)

    def corner(right: int, down: int) -> Floats:
        index = first + (down * len(columns) + right)
        return slope_x.take(index) * across[right] + slope_y.take(index) * along[down]

    ease_east, ease_south = _ease(east), _ease(south)
    north_edge = blend(corner(0, 0), corner(1, 0), ease_east)
    return blend(north_edge, blend(corner(0, 1), corner(1, 1), ease_east), ease_south)


def fractal(
    seed: Seed,
    name: str,
    x: Floats,
    y: Floats,
    octaves: int,
    *,
    roughness: float = 0.5,
    period: int = 0,
    ridged: bool = False,
) -> Floats:
    """Fractional Brownian motion (fBm), in about -1..1.

    Each octave of Perlin noise is twice as fine as the last, and `roughness` times as strong.
    """
    total = np.zeros(np.broadcast(x, y).shape)
    strength, strengths = 1.0, 0.0
    for octave in range(octaves):
        scale = 1 << octave
        shift = OCTAVE_SHIFT * (octave + 1)
        state = derive(seed, name, octave)
        layer = gradient_noise(state, x * scale + shift, y * scale + shift, period * scale)
        total += (1 - 2 * np.abs(layer) if ridged else layer) * strength
        strengths += strength
        strength *= roughness
    return total / strengths


def _ease(fraction: Floats) -> Floats:
    """Perlin's quintic fade."""
    return fraction * fraction * fraction * (fraction * (fraction * 6 - 15) + 10)
