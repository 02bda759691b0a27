"""Land worn into branching valleys, by the stream-power law and hillslope creep.

Each round routes the rain, cuts each cell by the root of the area that drains through it (Braun and
Willett's implicit solver), and blurs the result a little. This is done on a pyramid of grids.
"""

import numpy as np

from seedscape.basics.arrays import Floats, blend
from seedscape.basics.chance import Seed, derive
from seedscape.basics.noise import gradient_noise, lattice
from seedscape.growth.land.drainage import route
from seedscape.growth.land.flooding import incise
from seedscape.growth.land.grids import blurred, resized, sample

# Valleys are found on a coarse grid, and each finer one adds its own gullies in fewer rounds.
COARSEST = 65
ROUNDS = (22, 8, 3, 2, 1)
# Beyond this, a finer grid only adds the land's own small bumps.
FINEST = 2049
POWER = 0.05  # how hard a stream cuts, at a strength of 1
CREEP = 0.3  # the fraction of a blur that each round applies; more rounds off the ridges
# Each finer grid cuts this much as hard as the last, or small gullies would furrow everything.
FADING = 0.66
BEND_CELLS = 11
BENT_LEVELS = 2  # after the coarsest
# The fraction of the coarsest grid's cut that each round gives back, so that the land keeps its
# large shape, and the passes of blur over which that is spread.
UPLIFT, UPLIFT_BLUR = 0.425, 10
SILTING = 0.5  # the fraction of each hollow that a round fills
LARGEST_CATCHMENT = 3000  # cells; a greater river cuts no harder
ROUNDS_PER_DRAW = 4  # Water keeps its random choices for this long, so that channels can form.


def _bent(cut: Floats, state: int, wrap: bool) -> Floats:
    """Valleys found on a coarse grid run along its lines. Warping bends them off those."""
    row, column = np.indices(cut.shape, np.float32)
    bends = max(cut.shape[1] // BEND_CELLS, 1)
    y, x = np.indices((max(len(cut) // 3, 2), bends * 4), np.float32) / 4
    noises = (
        gradient_noise(state + axis, x, y, bends * wrap).astype(np.float32) for axis in (0, 1)
    )
    east, south = (resized(noise, cut.shape, wrap) * (BEND_CELLS / 4) for noise in noises)
    if wrap:
        cut, east = np.hstack([cut, cut[:, :1]]), (column + east) % cut.shape[1] - column
    return sample(cut, column + east, row + south).astype(np.float32)


def eroded(
    land: Floats,
    strength: float,
    seed: Seed,
    sea_level: float = -np.inf,
    wrap: bool = False,
    coarsest: int = COARSEST,
    fading: float = FADING,
    creep: float = CREEP,
) -> Floats:
    if not strength or min(land.shape) < 4:
        return land
    shapes = [land.shape]
    while max(shapes[0]) > coarsest * 1.5 and min(shapes[0]) > 8:
        shapes.insert(0, tuple((side + 1) // 2 for side in shapes[0]))
    cut: Floats = np.zeros(shapes[0], np.float32)
    for level, shape in enumerate(shapes):
        cut = resized(cut, shape, wrap)
        if 0 < level <= BENT_LEVELS:
            cut = _bent(cut, derive(seed, "bends", level), wrap)
        if max(shape) > FINEST:
            cut = blurred(cut, wrap=wrap)
            continue
        uncut = resized(land, shape, wrap)
        height: Floats = (uncut + cut).astype(np.float32)
        sea = uncut <= sea_level
        rounds = ROUNDS[min(level, len(ROUNDS) - 1)]
        for turn in range(rounds):
            if not turn % ROUNDS_PER_DRAW:
                state = derive(seed, "erosion", level * 100 + turn // ROUNDS_PER_DRAW)
                random = lattice(state, *np.indices(shape, sparse=True))
            drained = route(height, sea if sea.any() else None, wrap, random=random)
            height = blend(height, drained.filled, SILTING)
            catchment = np.minimum(drained.area, LARGEST_CATCHMENT)
            power = np.sqrt(catchment) * np.float32(strength * POWER)
            incise(height.ravel(), drained.downstream.ravel(), drained.order, power.ravel())
            height = blend(height, blurred(height, wrap=wrap), creep)
            if level == 0 and turn < rounds - 2:
                height += blurred(uncut - height, UPLIFT_BLUR, wrap) * np.float32(UPLIFT)
        cut, strength = height - uncut, strength * fading
        # The edge is where water leaves, so nothing cuts it: it follows the cells beside it.
        cut[[0, -1]] = cut[[1, -2]]
        if not wrap:
            cut[:, [0, -1]] = cut[:, [1, -2]]
    return land + cut
