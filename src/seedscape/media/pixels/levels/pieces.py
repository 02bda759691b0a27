"""What the tiles of built things share: how they join, and how their profiles are enlarged."""

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.media.pixels.levels.tones import DARK, DIM

# The bits of a piece's number: the sides on which it runs on.
TO_NORTH, TO_EAST, TO_SOUTH, TO_WEST = 1, 2, 4, 8


def pieces_of(cells: Flags) -> Integers:
    """Each cell's piece's number."""
    padded = np.pad(cells, 1).astype(np.intp)
    north, south = padded[:-2, 1:-1], padded[2:, 1:-1]
    west, east = padded[1:-1, :-2], padded[1:-1, 2:]
    return north * TO_NORTH + east * TO_EAST + south * TO_SOUTH + west * TO_WEST


def band_of(side: int, profile: str) -> Integers:
    """A column of steps, enlarged from the usual tile's. Its dark lines stay one pixel thick."""
    unit, steps = side // 16, np.array([int(each) for each in profile])
    band = steps.repeat(unit)
    is_spare = (band <= DARK) & (np.arange(len(band)) % unit < unit - 1) & (band.max() > DARK)
    return np.where(is_spare, np.maximum(np.roll(band, unit), DIM), band)[:, None]
