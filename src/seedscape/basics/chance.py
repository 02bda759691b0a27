"""Seeded chance: mulberry32, in named streams."""

import math
from hashlib import blake2s

import numpy as np
from numpy.typing import NDArray

from seedscape.basics.arrays import Floats, Integers

Seed = int | str

STRIDE = 0x6D2B79F5
WORDS = 2**32
# A few hundred draws cost little more than one, and save the next call.
DRAWN_AHEAD = 256
_NO_DRAWS: Floats = np.zeros(0)
# As arrays, since NumPy takes longer to convert a Python number than to use it on a few hundred.
_1, _7, _14, _15, _61, _STRIDE = (np.array(each, np.uint32) for each in (1, 7, 14, 15, 61, STRIDE))


def scramble(states: NDArray[np.uint32]) -> Floats:
    """Mulberry32's output, in 0..1, for each of its 32-bit states."""
    mixed = (states ^ (states >> _15)) * (states | _1)
    mixed ^= mixed + (mixed ^ (mixed >> _7)) * (mixed | _61)
    return (mixed ^ (mixed >> _14)) * (1 / WORDS)


def mulberry32(state: int, count: int) -> Floats:
    """The next `count` draws. The state is a counter, so they are all made at once."""
    return scramble(np.arange(1, count + 1, dtype=np.uint32) * _STRIDE + state)


def derive(seed: Seed, name: str, index: int = 0) -> int:
    """A 32-bit seed for one purpose and one part. The seeds 7 and "7" are the same."""
    digest = blake2s(f"{seed}\0{name}\0{index}".encode(), digest_size=4).digest()
    return int.from_bytes(digest, "little")


def sibling(seed: Seed, step: int) -> Seed:
    """The seed `step` after this one: 7, 8, 9 or "elm", "elm-1", "elm-2"."""
    if isinstance(seed, int):
        return seed + step
    return f"{seed}-{step}" if step else seed


class Stream:
    """The draws for one purpose. No other purpose's draws can shift them."""

    def __init__(self, seed: Seed, name: str, index: int = 0) -> None:
        self.state = derive(seed, name, index)
        self._ahead = _NO_DRAWS

    def uniform(self, *shape: int) -> Floats:
        """Evenly spread over 0..1."""
        count = math.prod(shape)
        if count > len(self._ahead):
            self._ahead = mulberry32(self.state, count + DRAWN_AHEAD)
        draws, self._ahead = self._ahead[:count], self._ahead[count:]
        self.state = (self.state + count * STRIDE) % WORDS
        return draws.reshape(shape)

    def signed(self, *shape: int) -> Floats:
        """Evenly spread over -1..1."""
        return self.uniform(*shape) * 2 - 1

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * float(self.uniform(1)[0])

    def integers(self, choices: int, count: int) -> Integers:
        """`count` indices below `choices`."""
        return (self.uniform(count) * choices).astype(np.intp)
