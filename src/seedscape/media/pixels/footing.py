"""What sets a sprite on the ground: its shadow, and the dark contact under its foot."""

import numpy as np

from seedscape.basics.arrays import runs
from seedscape.basics.chance import Stream
from seedscape.basics.rows import joined
from seedscape.media.pixels.dabs import GROUND, LEAVES, WOOD, Dabs, dabs

# The shadow slides this far from the sun per pixel of height, and is this flat.
SLANT, FLATNESS = 0.16, 0.17
BEHIND_ALL, BEFORE_ALL = -1e6, 1e6
GROUND_STEP = 3
CONTACT_WIDTHS = (0.8, 0.55)


def cast_shadow(paint: Dabs, material: int) -> Dabs:
    """The plant's own dabs laid flat, which gives the shadow a leafy edge."""
    x = paint.x + np.rint(paint.y * -SLANT).astype(np.intp)
    y = np.rint(paint.depth * FLATNESS).astype(np.intp)
    # Painted dabs are the near side only; the far side and the middle mirror it.
    x, y = np.tile(x, 4), np.concatenate([y, -y, y // 2, -(y // 2)]) - 1
    _, first = np.unique(y * 2**16 + x, return_index=True)
    flat = np.zeros((len(first), 2))
    sway = paint.sway[first % len(paint.x)]
    return dabs(x[first], y[first], BEHIND_ALL, material, GROUND_STEP - 2, GROUND, flat, sway)


def contact(paint: Dabs, material: int, size: float, chance: Stream) -> Dabs:
    """Two darkest rows under the foot, and a few blades of grass across it."""
    bottom = int(paint.y[paint.layer == WOOD].max(initial=paint.y.min()))
    foot = paint.x[paint.y >= bottom - size // 64]
    middle, half = (foot.min() + foot.max()) / 2, np.ptp(foot) / 2 + 1
    halves = np.ceil(half * np.array(CONTACT_WIDTHS))
    row, place = runs((halves * 2 + 1).astype(np.intp))
    x = np.floor(middle - halves[row] + place).astype(np.intp)
    rows = dabs(
        x, row + bottom + 1, BEHIND_ALL + 1, material, 0, GROUND, np.zeros((len(x), 2)), 0.0
    )

    across, tall, lean, lit = chance.shares(4, int(half * 0.9 + size / 24) + 1)
    blade, rise = runs((1.5 + tall * size / 30).astype(np.intp))
    x = np.rint(middle + (across[blade] * 2 - 1) * (half + size / 28) + (lean[blade] - 0.5) * rise)
    step = np.minimum(2 + (lit[blade] < 0.5) + rise // 2, 4)
    flat = np.zeros((len(x), 2))
    grass = dabs(
        x.astype(np.intp), bottom + 1 - rise, BEFORE_ALL, material, step, LEAVES, flat, 0.0
    )
    return joined([rows, grass])
