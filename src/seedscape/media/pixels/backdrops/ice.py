"""The plates of a sheet of ice: Voronoi cells on the map, some with a crack between them."""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.basics.noise import lattice

PLATE_SIZE, CRACKED = 6.5, 0.5  # metres; the fraction of joins


def plates(places: Floats) -> Floats:
    """A random value, 0..1, for the plate at each of (count, 2) places."""
    at, (nearest, random) = places / PLATE_SIZE, np.full((2, len(places)), np.inf)
    for step in np.ndindex(2, 2):
        cell = np.floor(at - 0.5).astype(np.intp) + step
        own = lattice(48, *cell.T)
        gaps = np.square(at - cell - np.stack([own * 7 % 1, own * 53 % 1], 1) * 0.8 - 0.1).sum(1)
        nearest, random = np.minimum(gaps, nearest), np.where(gaps < nearest, own, random)
    return random


def cracks(random: Floats, x: Integers, y: Integers) -> Flags:
    """For pixels with these plates: a line one pixel wide along the joins."""
    plane = np.full((y.max() + 2, x.max() + 2), np.nan)
    plane[y, x] = random
    others = np.stack([plane[y + 1, x], plane[y, x + 1]])
    return np.asarray(((others != random) & ((others + random) * 97 % 1 < CRACKED)).any(0))
