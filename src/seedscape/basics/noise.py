"""Seeded noise, from hashes of a lattice."""

from collections.abc import Callable
from functools import cache, partial
from math import floor
from typing import Any, NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, Integers, sine_cosine
from seedscape.basics.chance import Seed, derive, scramble
from seedscape.basics.threads import in_bands

# Large odd numbers, so that no two axes cancel.
AXIS_FACTORS = (0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D)
GRADIENT_LENGTH = 1.5  # It stretches the noise to about -1..1.
# It keeps the octaves' lattice points, where noise is zero, from lining up.
OCTAVE_SHIFT = 0.37
# Fewer stay in NumPy until the kernel is loaded, so that a plant never waits for Numba to start.
LEAST_COMPILED = 40_000


class Slopes(NamedTuple):
    """The gradient at each point of a part of the lattice, row by row."""

    x: Floats
    y: Floats
    columns: int
    first: int  # the flat index that its first point would have, counted from the origin


def lattice(state: int, *cells: Integers) -> Floats:
    """A value in 0..1 for each lattice cell, given as up to three arrays that broadcast."""
    key = np.full(1, state, np.uint32)
    for cell, factor in zip(cells, AXIS_FACTORS, strict=False):
        key = (key ^ (key >> 13)) + cell.astype(np.uint32) * np.uint32(factor)
    return scramble(key)


def gradient_noise(state: int, x: Floats, y: Floats, period: int = 0) -> Floats:
    """Perlin noise in about -1..1 with features one unit wide. A `period` repeats it along x."""
    whole = np.broadcast(x, y)
    if not whole.size:
        return np.zeros(whole.shape)
    # Hash each lattice point once: there are far fewer of them than samples.
    columns, rows = (np.arange(floor(np.min(each)), floor(np.max(each)) + 2) for each in (x, y))
    turns = lattice(state, columns % period if period else columns, rows[:, None])
    slope_x, slope_y = sine_cosine(turns.ravel() * 360) * GRADIENT_LENGTH
    slopes = Slopes(slope_x, slope_y, len(columns), int(rows[0] * len(columns) + columns[0]))
    if whole.size < LEAST_COMPILED and not _compiled_perlin.cache_info().currsize:
        return np.asarray(_perlin(slopes, x, y))
    x, y = (np.broadcast_to(each, whole.shape).astype(float, order="C").ravel() for each in (x, y))
    noise = np.empty(whole.size)
    in_bands(partial(_compiled_perlin(), slopes, x, y, noise), whole.size)
    return noise.reshape(whole.shape)


def _perlin(slopes: Slopes, x: Any, y: Any) -> Any:
    """At one place or at arrays of them, so that NumPy and Numba run the same sums."""
    column, row = np.intp(np.floor(x)), np.intp(np.floor(y))
    east, south = x - column, y - row
    above = row * slopes.columns + column - slopes.first
    below = above + slopes.columns
    north_west = slopes.x[above] * east + slopes.y[above] * south
    north_east = slopes.x[above + 1] * (east - 1) + slopes.y[above + 1] * south
    south_west = slopes.x[below] * east + slopes.y[below] * (south - 1)
    south_east = slopes.x[below + 1] * (east - 1) + slopes.y[below + 1] * (south - 1)
    ease_east = _ease(east)
    north_edge = north_west + (north_east - north_west) * ease_east
    south_edge = south_west + (south_east - south_west) * ease_east
    return north_edge + (south_edge - north_edge) * _ease(south)


def _perlin_at_each(
    slopes: Slopes, x: Floats, y: Floats, noise: Floats, start: int, end: int
) -> None:
    for index in range(start, end):
        noise[index] = _perlin(slopes, x[index], y[index])


@cache
def _compiled_perlin() -> Callable[..., None]:
    from seedscape.basics.kernels import kernel, kernel_part

    kernel_part(_ease)
    kernel_part(_perlin)
    return kernel(_perlin_at_each)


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
