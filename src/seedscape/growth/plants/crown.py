"""The outline of a crown, and evenly spread places on it for limbs to grow to.

A crown is a surface of revolution. Places are spread over it by equal areas, a golden angle apart.
Lengths are in plant heights.
"""

from functools import lru_cache

import numpy as np

from seedscape.basics.arrays import GOLDEN_ANGLE, Floats, interpolate, sine_cosine, vectors
from seedscape.basics.chance import Stream
from seedscape.basics.curves import distances_along
from seedscape.recipes.tree import CrownShape, Tree

# Each profile's width at these fractions of the way from the crown's base to its top.
LEVELS = np.array([0, 0.1, 0.25, 0.4, 0.55, 0.7, 0.82, 0.92, 0.98, 1])
PROFILES: dict[CrownShape, tuple[float, ...]] = {
    "round": (0.5, 0.72, 0.92, 1.0, 0.99, 0.9, 0.76, 0.53, 0.27, 0),
    "oval": (0.45, 0.74, 0.96, 1.0, 0.93, 0.78, 0.61, 0.4, 0.19, 0),
    "dome": (0.78, 0.94, 1.0, 0.98, 0.91, 0.78, 0.63, 0.43, 0.22, 0),
    "cone": (1.0, 0.93, 0.8, 0.66, 0.51, 0.36, 0.23, 0.12, 0.05, 0),
    "umbrella": (0.86, 0.94, 1.0, 1.0, 0.97, 0.9, 0.8, 0.6, 0.33, 0),
    "baobab": (0.7, 0.86, 0.98, 1.0, 0.97, 0.88, 0.74, 0.52, 0.26, 0),
    "column": (0.7, 0.9, 1.0, 1.0, 1.0, 0.96, 0.84, 0.6, 0.3, 0),
    "flame": (0.55, 0.86, 1.0, 0.97, 0.85, 0.66, 0.44, 0.22, 0.07, 0),
    "vase": (0.4, 0.54, 0.73, 0.89, 1.0, 0.99, 0.88, 0.64, 0.33, 0),
    "weeping": (0.96, 1.0, 0.99, 0.95, 0.87, 0.75, 0.61, 0.42, 0.21, 0),
}

# Limbs end on a shell inside the crown, by these fractions of `twig_length` and `clump_size`.
TWIG_ROOM, CLUMP_ROOM = 0.8, 0.4
TALLEST_CLUMP = 0.8  # in working out the room above: its width over its height
ROOM_BELOW = 0.75  # beside the room above
# However large its leaves, a shell keeps this top, this height, and this radius in crown widths.
LOWEST_TOP, THINNEST_SHELL, NARROWEST_SHELL = 0.3, 0.02, 0.2
TIP_GIRTH = 0.25  # of the radius; added all the way up, so that a pointed top gets limbs too
# At a `crown.irregular` of 1: of the radius; degrees; of the shell's height, plus plant heights.
OUT_JITTER, TURN_JITTER, LIFT_JITTER, LEAST_LIFT_JITTER = 0.42, 30, 0.16, 0.02
INNER_DROP = 0.6  # how much lower a place is for being further in


def crown_width_at(shape: CrownShape, level: Floats) -> Floats:
    return interpolate(level, LEVELS, np.array(PROFILES[shape]))


@lru_cache(maxsize=256)
def _shell(shape: CrownShape, radius: float, bottom: float, top: float) -> tuple[Floats, Floats]:
    """The (radius, height) outline, and the fraction of its area below each of its points."""
    outline = np.stack([np.array(PROFILES[shape]) * radius, bottom + LEVELS * (top - bottom)], 1)
    girths = outline[1:, 0] + outline[:-1, 0] + radius * TIP_GIRTH
    areas = np.append(0.0, (np.diff(distances_along(outline)) * girths).cumsum())
    return outline, areas / areas[-1]


def places_on_crown(tree: Tree, up_shell: Floats, depth: float, chance: Stream) -> Floats:
    """Ends for limbs: `up_shell` is the fraction of its area below, and `depth` of the way out."""
    crown, leaves = tree.crown, tree.leaves
    room = tree.limbs.twig_length * TWIG_ROOM + leaves.clump_size * CLUMP_ROOM
    headroom = room / max(leaves.clump_aspect, TALLEST_CLUMP)
    top = max(1 - headroom, LOWEST_TOP)
    bottom = min(crown.base + headroom * ROOM_BELOW, top - THINNEST_SHELL)
    radius = max(crown.width / 2 - room, crown.width * NARROWEST_SHELL)
    outline, areas = _shell(crown.shape, radius, bottom, top)

    count = len(up_shell)
    out, turn, lift = chance.signed(3, count) * crown.irregular
    ring = interpolate(up_shell, areas, outline)
    # The golden angle keeps neighbours in height far apart round the trunk.
    around = sine_cosine(np.arange(count) * GOLDEN_ANGLE + chance.state % 360 + turn * TURN_JITTER)
    distance = ring[:, 0] * (depth + out * OUT_JITTER)
    height = ring[:, 1] + lift * ((top - bottom) * LIFT_JITTER + LEAST_LIFT_JITTER)
    height -= (height - bottom) * ((1 - depth) * INNER_DROP)
    return vectors(around[1] * distance, height, around[0] * distance)
