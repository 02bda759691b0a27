"""What sets a sprite on the ground: its cast shadow, and the dark contact under its foot.

Both are made from the sprite's own fragments, and have material 0, which is the ground's.
"""

import numpy as np

from seedscape.basics.arrays import Integers, runs, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.basics.noise import lattice
from seedscape.basics.rows import joined, picked
from seedscape.media.pixels.camera import Camera
from seedscape.media.pixels.fragments import GROUND, LEAVES, WOOD, Fragments
from seedscape.recipes.fields import Season

GROUND_COLOURS: dict[Season, str] = {
    "spring": "#7fae4e",
    "summer": "#76a049",
    "autumn": "#9c9a52",
    "winter": "#cfdbe8",
}
BEHIND_ALL, BEFORE_ALL = -1e6, 1e6  # values of z

SHADOW_STEP = 1
SLANT = 0.16  # pixels that a shadow slides to the right, for each pixel of its caster's height
# The rest are for a side view.
FORESHORTENING = 0.17  # rows that a shadow takes, for each pixel of ground from front to back
LONGEST_SHADOW = 1.7  # A frame has room for a shadow of up to this many heights, front to back.
# Its edge is cut into lobes of this fraction of its radius, which fall short by up to the second.
LOBE_WIDTH, RAGGEDNESS = 0.11, 0.24
END_TAPER = 0.25  # the fraction of its radius over which each end draws in
BRIDGED_GAP = 1  # pixels of sky that do not break a run

# The dark rows under a foot, as fractions of its width.
CONTACT_WIDTHS = (0.8, 0.55)
FOOT_ROWS = 1 / 64  # the foot is what lies within this fraction of the sprite's size of its bottom
# Blades of grass: how many to each pixel of the foot's half width, and of the sprite's size.
BLADES_BY_FOOT, BLADES_BY_SIZE = 0.9, 1 / 24
# How tall they grow, and how far they stray past the foot, as fractions of the sprite's size.
BLADE_HEIGHT, BLADE_SPREAD = 1 / 30, 1 / 28


def cast_shadow(fragments: Fragments, camera: Camera, rows: int, is_animated: bool) -> Fragments:
    """In a side view, it takes at most `rows` below the foot. It sways with what casts it."""
    seen = picked(fragments, fragments.visible())
    x, y, caster = _from_the_side(seen, rows) if camera.is_side_view else _from_above(seen, camera)
    _, first = np.unique(y * 2**16 + x, return_index=True)
    still = Fragments.of(x[first], y[first], BEHIND_ALL, 0, SHADOW_STEP, GROUND)
    swaying = still._replace(sway=seen.sway[caster[first]])
    # The still copy fills the holes that would open between parts that sway differently.
    return joined([swaying, still]) if is_animated else swaying


def _from_the_side(seen: Fragments, rows: int) -> tuple[Integers, Integers, Integers]:
    """x, y and caster. Each run of pixels along a row is taken for a slice of something round.

    A slice's shadow is a flat ellipse, and together they make a pool with a leafy edge.
    """
    order = np.lexsort((seen.x, seen.y))
    x, y, z = seen.x[order], seen.y[order], seen.z[order]
    starts = np.flatnonzero(np.append(True, (np.diff(y) != 0) | (np.diff(x) > BRIDGED_GAP + 1)))
    ends = np.append(starts[1:], len(x)) - 1
    widths = x[ends] - x[starts] + 1
    radii = np.minimum(widths / 2, max(np.abs(z).max(), 1))  # A hedge is longer than it is deep.
    # Only the near side was painted. A narrow slice lies where it is seen, a broad one centrally.
    middle_z = np.add.reduceat(z, starts) / (ends - starts + 1) * (1 - radii / radii.max())

    run, along = runs(widths)
    from_end = np.minimum(np.minimum(along, widths[run] - 1 - along) + 0.5, radii[run])
    half_chord = np.sqrt(from_end * (2 * radii[run] - from_end))
    columns = (x[starts] + np.rint(y[starts] * -SLANT).astype(np.intp))[run] + along
    lobe = columns // max(int(radii.max() * LOBE_WIDTH), 2)
    back = middle_z[run] - half_chord * (1 - lattice(0, lobe) * RAGGEDNESS)
    front = middle_z[run] + half_chord * (1 - lattice(1, lobe) * RAGGEDNESS)

    # Slices of one length would together end in a straight edge, so all draw in at the pool's ends.
    inset = np.minimum(columns - columns.min(), columns.max() - columns) + 0.5
    taper = np.sqrt(np.minimum(inset / (radii.max() * END_TAPER), 1))
    foreshortening = min(FORESHORTENING, (max(rows, 1) - 0.25) / max(front.max(), 1))
    top, bottom = np.floor(np.array([back, front]) * foreshortening * taper).astype(np.intp)
    column, down = runs(bottom - top + 1)
    return columns[column], top[column] + down, order[starts[run[column]]]


def _from_above(seen: Fragments, camera: Camera) -> tuple[Integers, Integers, Integers]:
    """x, y and caster. Each pixel is projected to the ground, as a square of four."""
    sine, cosine = sine_cosine(camera.pitch)
    height = np.maximum(seen.z * sine - seen.y * cosine, 0)
    x = seen.x + np.rint(height * SLANT).astype(np.intp)
    y = seen.y + np.rint(height * cosine).astype(np.intp)
    caster = np.tile(np.arange(len(x)), 4)
    return np.concatenate([x, x + 1, x, x + 1]), np.concatenate([y, y, y + 1, y + 1]), caster


def contact(fragments: Fragments, size: float, chance: Stream) -> Fragments:
    """The darkest rows under the foot, and a few blades of grass across it. `size` is in pixels."""
    bottom = int(fragments.y[fragments.tag == WOOD].max(initial=fragments.y.min()))
    foot = fragments.x[fragments.y >= bottom - int(size * FOOT_ROWS)]
    middle, half_width = (foot.min() + foot.max()) / 2, np.ptp(foot) / 2 + 1
    halves = np.ceil(half_width * np.array(CONTACT_WIDTHS))
    row, place = runs((halves * 2 + 1).astype(np.intp))
    x = np.floor(middle - halves[row] + place).astype(np.intp)
    dark_rows = Fragments.of(x, row + bottom + 1, BEHIND_ALL + 1, 0, 0, GROUND)

    count = int(half_width * BLADES_BY_FOOT + size * BLADES_BY_SIZE) + 1
    across, height, lean, tone = chance.uniform(4, count)
    blade, up = runs((1.5 + height * size * BLADE_HEIGHT).astype(np.intp))
    root = middle + (across[blade] * 2 - 1) * (half_width + size * BLADE_SPREAD)
    x = np.rint(root + (lean[blade] - 0.5) * up).astype(np.intp)
    step = np.minimum(np.where(tone[blade] < 0.5, 3, 2) + up // 2, 4)  # Tips are lighter.
    return joined([dark_rows, Fragments.of(x, bottom + 1 - up, BEFORE_ALL, 0, step, LEAVES)])
