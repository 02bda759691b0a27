"""Rock formations, from one boulder to a mesa: heaps of convex stones, cast with oblique rays.

Lengths are pixels at the smallest tile, with X to the east, Y up and Z to the south.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, Integers, heading
from seedscape.basics.chance import Stream
from seedscape.basics.noise import gradient_noise, lattice
from seedscape.media.pixels.cleanup import without_orphans
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.top_down.drawing import Drawing, beside
from seedscape.media.pixels.top_down.stance import SMALL_TILE

SQUASH = 0.62  # how far down the picture a step to the south goes
SUN = (-0.62, 0.68, 0.39)
STEP_FROM = np.array([-0.02, 0.3, 0.58, 0.85])  # of N·L: where each step past the second starts
BED, OVERHANG = 7, 2.5  # the depth of a stratum; how much nearer a stone is, to shade another
MOSS_WIDTH = 11
# A shape is rings of facets: how many, their degrees from facing up, and their distance.
Shape = tuple[tuple[int, float, float], ...]
ROUND: Shape = ((1, 8, 0.95), (5, 42, 0.98), (7, 80, 0.98), (5, 125, 1.0))
BLOCK: Shape = ((1, 3, 1.0), (4, 50, 1.27), (7, 85, 0.98), (4, 135, 1.3))
PEAK: Shape = ((2, 30, 0.86), (4, 62, 0.66), (6, 78, 0.78))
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
    "crag": Formation(_crag),
    "mesa": Formation(_mesa, is_bedded=True),
    "hoodoos": Formation(_hoodoos, is_bedded=True),
    "termite-mound": Formation(_termite_mound),
    "menhir": Formation(_menhir),
    "dolmen": Formation(_dolmen),
}


def formation(
    name: str, sibling: int, colours: tuple[str, str], cover: float, tile: int
) -> Drawing:
    """The second colour is of moss or snow, which lies on `cover` of what faces up."""
    chance, zoom = Stream(sibling, name), tile // SMALL_TILE
    side = 1 - sibling % 2 * 2
    stones = [each._replace(x=each.x * side) for each in FORMATIONS[name].stones(chance)]
    reach = int(max(abs(each.x) + each.radius * 1.3 for each in stones))
    top = int(max(each.lift + each.height + each.radius for each in stones))
    across = (np.arange(-reach * zoom, reach * zoom) + 0.5) / zoom
    down = (np.arange(-top * zoom, reach * zoom) + 0.5) / zoom
    near, owner, light, up = np.full((4, len(down), len(across)), -np.inf)
    for number, stone in enumerate(stones):
        columns = np.flatnonzero(np.abs(across - stone.x) < stone.radius * 1.3)
        window = np.s_[:, columns[0] : columns[-1] + 1]
        z, normal = _cast(stone, across[columns], down, chance)
        is_seen = z > near[window]
        lit = sum(normal[..., axis] * SUN[axis] for axis in range(3))
        for plane, own in ((near, z), (owner, number), (light, lit), (up, normal[..., 1])):
            np.copyto(plane[window], own, where=is_seen)

    is_stone, (y, x) = np.isfinite(near), np.indices(near.shape) // zoom
    height = np.where(is_stone, near, 0) * SQUASH - down[:, None]
    steps = _modelled(np.digitize(light, STEP_FROM) + 1, near, owner, height)
    if FORMATIONS[name].is_bedded:
        bed = (height + lattice(sibling, x // 6) * 1.6) % BED
        steps -= (bed < 1) & (up < 0.5) & (steps > 0) & (lattice(1, x // 4, y // 4) < 0.85)
    is_pitted = (lattice(sibling, (x + y) // 3, y) < 0.035) & (steps > 1)
    patches = gradient_noise(sibling, x / MOSS_WIDTH, y / MOSS_WIDTH * 1.6) + 0.45
    is_covered = (up > 0.5) & (patches + (1 - up) < cover * 1.6) & (steps > 1)
    shades = np.where(is_covered, steps.clip(3, 4) + STEPS, steps - is_pitted)
    shades = without_orphans(np.where(is_stone, shades, EMPTY))

    rows, columns = (np.flatnonzero(is_stone.any(axis)) for axis in (1, 0))
    shades = shades[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    width = shades.shape[1]
    ground = width * 9 // 10, max(width * 2 // 5, 5 * zoom)
    return Drawing(shades, colours, ground, blocks=name != "pebbles", tile=tile)


def _cast(stone: Stone, across: Floats, down: Floats, chance: Stream) -> tuple[Floats, Floats]:
    """For each pixel: the Z at which its ray meets the stone, or -inf, and the normal there."""
    ways, reaches = [], []
    for count, tilt, reach in stone.shape:
        turn, lean, bulge = chance.signed(3, count)
        turns = (np.arange(count) + turn * 0.28 + chance.between(0, 1)) * 360 / count
        ways.append(heading(turns, tilt + lean * min(tilt, 6)))
        reaches.append(reach * (1 + bulge * 0.07 * (count > 1)))
    normals = np.vstack(ways) / (stone.radius, stone.height / 2, stone.radius * 0.85)
    x, y, z = normals.T
    limits = (
        np.concatenate(reaches) + x * stone.x + y * (stone.lift + stone.height / 2) + z * stone.z
    )
    facing = y * SQUASH + z
    meets = (limits - across[:, None] * x + down[:, None, None] * y) / facing
    front = np.where(facing > 0, meets, np.inf)
    nearest, farthest = front.min(2), np.where(facing > 0, -np.inf, meets).max(2)
    is_hit = (nearest > farthest) & (nearest * SQUASH - down[:, None] > max(stone.lift, 0))
    normals /= np.sqrt(x * x + y * y + z * z)[:, None]
    return np.where(is_hit, nearest, -np.inf), normals[front.argmin(2)]


def _modelled(steps: Integers, near: Floats, owner: Floats, height: Floats) -> Integers:
    """With a light line on each ridge, a dark one between stones, and shade at the ground."""
    is_ridge = (beside(owner, 0, 1) == owner) & (beside(steps, 0, 1) < steps - 1)
    is_ridge |= (beside(owner, 1, 0) == owner) & (beside(steps, 1, 0) < steps - 1)

    def is_behind(east: int, south: int) -> np.ndarray:
        is_nearer = beside(near, east, south, -np.inf) > near + OVERHANG
        return is_nearer & (beside(owner, east, south) != owner)

    is_shaded = (height < 2) | is_behind(-2, 0) | is_behind(-3, -1)
    is_line = is_behind(-1, 0) | is_behind(1, 0) | is_behind(0, 1) | is_behind(0, -1)
    return np.where(is_line, 0, (steps + is_ridge - is_shaded).clip(1, STEPS - 1))
