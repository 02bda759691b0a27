"""The stones of each rock formation, from one boulder to a butte.

Lengths are pixels at the smallest tile, with X to the east, Y up and Z to the south.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from seedscape.basics.chance import Stream

# A shape is rings of facets: how many, their degrees from facing up, and their distance.
Shape = tuple[tuple[int, float, float], ...]
ROUND: Shape = ((1, 8, 0.95), (5, 42, 0.98), (7, 80, 0.98), (5, 125, 1.0))
BLOCK: Shape = ((1, 3, 1.0), (4, 50, 1.27), (7, 85, 0.98), (4, 135, 1.3))
PEAK: Shape = ((2, 35, 0.86), (5, 62, 0.54), (6, 74, 0.7))
CONE: Shape = ((3, 30, 0.92), (9, 72, 0.62))


class Stone(NamedTuple):
    shape: Shape
    x: float
    z: float
    radius: float
    height: float
    lift: float = -2.0  # of its underside


class Formation(NamedTuple):
    stones: Callable[[Stream], Iterator[Stone]]
    is_bedded: bool = False
    is_capped: bool = False  # Snow lies on all that is high, however steep.


def _talus(chance: Stream, reach: float, count: int, largest: float) -> Iterator[Stone]:
    """Fallen stones round the front of something so wide."""
    for index, (across, size) in enumerate(chance.uniform(count, 2).tolist()):
        out, radius = (index + across) / count * 2 - 1, largest * (0.45 + size * 0.55)
        yield Stone(ROUND, out * reach, (1 - out * out) * reach * 0.5 + 3, radius, radius * 1.6)


def _boulder(chance: Stream) -> Iterator[Stone]:
    radius = chance.between(7, 9)
    yield Stone(ROUND, 0, 0, radius, radius * 1.6)
    yield from _talus(chance, radius, 1, 5)


def _boulders(chance: Stream) -> Iterator[Stone]:
    yield Stone(ROUND, -4, -2, 12, chance.between(20, 26))
    yield Stone(ROUND, 10, 1, 8, 14)
    yield from _talus(chance, 15, 2, 6)


def _tor(chance: Stream) -> Iterator[Stone]:
    for x, z, radius, lift in (
        (-15, -3, 15, -3),
        (13, -2, 17, -3),
        (-2, -7, 14, 16),
        (29, 4, 9, -2),
    ):
        size = radius * chance.between(0.88, 1.1)
        yield Stone(ROUND, x + chance.between(-3, 3), z, size, size * 1.8, lift)
    yield from _talus(chance, 29, 4, 10)


def _crag(chance: Stream) -> Iterator[Stone]:
    for x, z, radius, height in (
        (0, -6, 22, 62),
        (-18, 0, 16, 40),
        (19, -1, 17, 46),
        (4, 9, 13, 28),
    ):
        yield Stone(PEAK, x + chance.between(-4, 4), z, radius, height * chance.between(0.8, 1.1))
    yield from _talus(chance, 30, 4, 8)


def _mesa(chance: Stream) -> Iterator[Stone]:
    height = chance.between(34, 42)
    for x, z, radius in ((-15, -4, 17), (9, -7, 19), (-2, 5, 15)):
        yield Stone(BLOCK, x + chance.between(-3, 3), z, radius, height)
    yield Stone(BLOCK, 27, 2, 12, height * chance.between(0.45, 0.7))
    yield Stone(BLOCK, -30, 5, 9, height * chance.between(0.3, 0.5))
    yield from _talus(chance, 33, 4, 7)


def _butte(chance: Stream) -> Iterator[Stone]:
    low, high = chance.between(26, 32), chance.between(58, 68)
    for x, z, radius in ((-34, 2, 20), (-6, 10, 21), (26, 6, 22), (46, -2, 14)):
        yield Stone(BLOCK, x, z, radius, low * chance.between(0.8, 1.05))
    for x, z, radius in ((-22, -8, 18), (2, -4, 20), (-8, -14, 18)):
        yield Stone(BLOCK, x + chance.between(-3, 3), z, radius, high)
    yield Stone(BLOCK, 32, -6, 8, high * 0.85)
    yield from _talus(chance, 52, 5, 8)


def _kopje(chance: Stream) -> Iterator[Stone]:
    for x, z, radius, lift in (
        (-26, -2, 22, -6),
        (16, -4, 26, -6),
        (-6, -12, 20, 22),
        (18, -10, 12, 36),
        (44, 6, 13, -3),
        (-4, 16, 15, -4),
    ):
        yield Stone(ROUND, x + chance.between(-3, 3), z, radius, radius * 1.8, lift)
    yield from _talus(chance, 46, 4, 10)


def _hoodoos(chance: Stream) -> Iterator[Stone]:
    for x, z, height in ((-5, -3, chance.between(40, 50)), (13, 2, chance.between(22, 30))):
        yield Stone(BLOCK, x, z, 11, height * 0.4)
        yield Stone(BLOCK, x + 1, z, 7, height)
        yield Stone(BLOCK, x, z, 9.5, 8, height - 5)
    yield from _talus(chance, 18, 3, 6)


def _termite_mound(chance: Stream) -> Iterator[Stone]:
    for x, z, radius, height in ((0, 0, 10, 34), (-7, 2, 7, 20), (7, 3, 7, 15)):
        yield Stone(CONE, x, z, radius, height * chance.between(0.85, 1.15))


def _menhir(chance: Stream) -> Iterator[Stone]:
    yield Stone(BLOCK, 0, 0, 6.5, chance.between(19, 27))


def _dolmen(_: Stream) -> Iterator[Stone]:
    for x in (-13, 13):
        yield Stone(BLOCK, x, 0, 7, 30)
    for x in (-12, 0, 12):
        yield Stone(BLOCK, x, 0, 10, 10, 26)


FORMATIONS = {
    "pebbles": Formation(lambda chance: _talus(chance, 7, 2, 5)),
    "boulder": Formation(_boulder),
    "boulders": Formation(_boulders),
    "tor": Formation(_tor),
    "crag": Formation(_crag, is_capped=True),
    "mesa": Formation(_mesa, is_bedded=True),
    "butte": Formation(_butte, is_bedded=True),
    "kopje": Formation(_kopje),
    "hoodoos": Formation(_hoodoos, is_bedded=True),
    "termite-mound": Formation(_termite_mound),
    "menhir": Formation(_menhir),
    "dolmen": Formation(_dolmen),
}
