"""What sets a sprite on the ground: its shadow, and the dark contact under its foot."""

import numpy as np

from seedscape.basics.arrays import Integers, runs, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.basics.noise import lattice
from seedscape.basics.rows import joined, picked
from seedscape.media.pixels.dabs import GROUND, LEAVES, WOOD, Dabs, Easel, dabs, frame_round

# The shadow slides this far from the sun per pixel of height, and is this flat.
SLANT, FLATNESS = 0.16, 0.17
# Its edge is cut into lobes of this fraction of its radius, which fall short by up to this much.
LOBE_WIDTH, RAGGEDNESS = 0.11, 0.24
DEEPEST = 1.7  # A plant is given room for a shadow of up to this many heights, front to back.
TAPER = 0.25  # of its radius
GAP = 1  # Pixels of sky that do not break a run.
BEHIND_ALL, BEFORE_ALL = -1e6, 1e6
GROUND_STEP = 3
CONTACT_WIDTHS = (0.8, 0.55)


def cast_shadow(paint: Dabs, easel: Easel, material: int, rows: int) -> Dabs:
    """Seen from the side, it takes at most `rows` below the foot. It sways with the plant."""
    seen = picked(paint, frame_round(paint.x, paint.y).front(paint.x, paint.y, paint.depth))
    x, y, caster = _pooled(seen, rows) if easel.level_foot else _dropped(seen, easel.look_down)
    _, first = np.unique(y * 2**16 + x, return_index=True)
    flat, sway = np.zeros((len(first), 2)), seen.sway[caster[first]]
    shadow = dabs(x[first], y[first], BEHIND_ALL, material, GROUND_STEP - 2, GROUND, flat, sway)
    # A still copy fills the holes that would open between parts that sway differently.
    return joined([shadow, shadow._replace(sway=flat)]) if easel.windy else shadow


def _pooled(seen: Dabs, rows: int) -> tuple[Integers, Integers, Integers]:
    """Seen from the side, each run of pixels along a row is a slice through something round.

    Its shadow is a flat ellipse, and together these make a pool with round ends and a leafy edge.
    """
    order = np.lexsort((seen.x, seen.y))
    x, y, depth = seen.x[order], seen.y[order], seen.depth[order]
    starts = np.flatnonzero(np.append(True, (np.diff(y) != 0) | (np.diff(x) > GAP + 1)))
    ends = np.append(starts[1:], len(x)) - 1
    widths = x[ends] - x[starts] + 1
    # A hedge is far longer than it is deep.
    radii = np.minimum(widths / 2, max(np.abs(depth).max(), 1))
    # Only the near side was painted. A narrow slice lies where it is seen, a broad one centrally.
    middles = np.add.reduceat(depth, starts) / (ends - starts + 1) * (1 - radii / radii.max())

    run, along = runs(widths)
    from_end = np.minimum(np.minimum(along, widths[run] - 1 - along) + 0.5, radii[run])
    half = np.sqrt(from_end * (2 * radii[run] - from_end))
    columns = (x[starts] + np.rint(y[starts] * -SLANT).astype(np.intp))[run] + along
    lobe = columns // max(int(radii.max() * LOBE_WIDTH), 2)
    # Slices of one length would together end in a straight edge, so all draw in at the pool's ends.
    inset = np.minimum(columns - columns.min(), columns.max() - columns) + 0.5
    flattening = np.sqrt(np.minimum(inset / (radii.max() * TAPER), 1))
    back = middles[run] - half * (1 - lattice(0, lobe) * RAGGEDNESS)
    front = middles[run] + half * (1 - lattice(1, lobe) * RAGGEDNESS)
    flatness = min(FLATNESS, (max(rows, 1) - 0.25) / max(front.max(), 1))
    top, bottom = np.floor(np.array([back, front]) * flatness * flattening).astype(np.intp)
    column, down = runs(bottom - top + 1)
    return columns[column], top[column] + down, order[starts[run[column]]]


def _dropped(seen: Dabs, look_down: float) -> tuple[Integers, Integers, Integers]:
    """Seen from above, each pixel's shadow lies on the ground beneath it, and peeps out below."""
    sine, cosine = sine_cosine(look_down)
    rise = np.maximum(seen.depth * sine - seen.y * cosine, 0)
    x = seen.x + np.rint(rise * SLANT).astype(np.intp)
    y = seen.y + np.rint(rise * cosine).astype(np.intp)
    caster = np.tile(np.arange(len(x)), 4)
    return np.concatenate([x, x + 1, x, x + 1]), np.concatenate([y, y, y + 1, y + 1]), caster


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
