"""Painting a rock formation: a heap of convex stones, cast with oblique rays."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, heading
from seedscape.basics.chance import Stream
from seedscape.basics.noise import gradient_noise, lattice
from seedscape.media.pixels.cleanup import without_orphans
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.top_down.drawing import Drawing, beside
from seedscape.media.pixels.top_down.formations import FORMATIONS, Stone
from seedscape.media.pixels.top_down.stance import SMALL_TILE

SQUASH = 0.62  # how far down the picture a step to the south goes
SUN = (-0.62, 0.68, 0.39)
STEP_FROM = np.array([-0.02, 0.3, 0.58, 0.85])  # of N·L: where each step past the second starts
BED, OVERHANG = 7, 2.5  # the depth of a stratum; how much nearer a stone is, to shade another
BUILDS = ((1, 1), (0.85, 0.9), (1.08, 0.82), (0.9, 1.1))  # each sibling's width and height
MOSS_WIDTH, SNOWY_FROM = 11, 0.7  # The second is the cover that only snow has.


def formation(
    name: str, sibling: int, colours: tuple[str, str], cover: float, tile: int
) -> Drawing:
    """The second colour is of moss or snow, which lies on `cover` of what faces up."""
    chance, zoom = Stream(sibling, name), tile // SMALL_TILE
    side, (stout, tall) = 1 - sibling % 2 * 2, BUILDS[sibling % len(BUILDS)]
    stones = [
        Stone(shape, x * side * stout, z * stout, radius * stout, height * tall, lift * tall)
        for shape, x, z, radius, height, lift in FORMATIONS[name].stones(chance)
    ]
    reach = int(max(abs(each.x) + each.radius * 1.3 for each in stones))
    top = int(max(each.lift + each.height + each.radius for each in stones))
    across = (np.arange(-reach * zoom, reach * zoom) + 0.5) / zoom
    down = (np.arange(-top * zoom, reach * zoom) + 0.5) / zoom
    near, owner, light, up = np.full((4, len(down), len(across)), -np.inf)
    for number, stone in enumerate(stones):
        columns = np.flatnonzero(np.abs(across - stone.x) < stone.radius * 1.3)
        middle = stone.z * SQUASH - stone.lift - stone.height / 2
        rows = np.flatnonzero(np.abs(down - middle) < stone.height * 0.6 + stone.radius * 0.7)
        window = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        z, normal = _cast(stone, across[columns], down[rows], chance)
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
    patches = gradient_noise(sibling, x / MOSS_WIDTH, y / MOSS_WIDTH * 1.6).clip(-0.45) + 0.45
    is_covered = (up > 0.5) & (patches + (1 - up) < cover * 1.6) & (steps > 1)
    if cover > SNOWY_FROM and FORMATIONS[name].is_capped:
        jags = (
            np.abs((x + sibling * 3) % 12 - 6) * 1.5 + lattice(sibling, (x + sibling * 3) // 12) * 8
        )
        is_covered = (height + jags > height.max(where=is_stone, initial=0) * 0.7) & (steps > 0)
    shades = np.where(
        is_covered, (steps + (cover > SNOWY_FROM)).clip(2, 4) + STEPS, steps - is_pitted
    )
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
    meets = ((limits - across[:, None] * x) / facing).astype(np.float32)
    meets = meets + (down[:, None, None] * y / facing).astype(np.float32)
    is_front = facing > 0
    front, normals = (
        meets[..., is_front],
        (normals / np.sqrt(x * x + y * y + z * z)[:, None])[is_front],
    )
    nearest, farthest = front.min(2), meets[..., ~is_front].max(2, initial=-np.inf)
    is_hit = (nearest > farthest) & (nearest * SQUASH - down[:, None] > max(stone.lift, 0))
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
