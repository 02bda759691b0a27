"""The flat shape of each kind of leaf, as polygons, for the atlas in strokes.py.

A leaf runs from (0, 0) up to (0, 1). Each is made of lances: pointed ovals with sine-curve sides.
Angles are degrees clockwise.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, midpoints, sine, sine_cosine
from seedscape.basics.curves import fractions_along
from seedscape.recipes.tree import Mark

# A weeping crown has strands, whatever its recipe calls its narrow leaves.
LeafShape = Mark | Literal["strand"]

SIDE_POINTS, LOBED_SIDE_POINTS = 9, 25
LOBE_DEPTH = 0.2  # the notch between two lobes takes twice this fraction of the width
RACHIS_WIDTH = 0.05  # the stalk that leaflets stand on
# A leaflet's angle at the base of its leaf, what is added by the tip, and its length, as multiples.
BASE_LEAFLET_ANGLE, ANGLE_BY_TIP = 1.1, -0.6
BASE_LEAFLET_LENGTH = 1.05
TIP_ROOM = 0.7  # left beyond the last leaflets, in leaflet lengths


def rotated(points: Floats, degrees: float) -> Floats:
    sine_of, cosine = sine_cosine(degrees)
    x, y = points.T
    return np.stack([x * cosine + y * sine_of, y * cosine - x * sine_of], 1)


def lance(width: float, widest: float = 0.45, lobes: int = 0) -> Floats:
    """`widest` is the height at which it has its full width."""
    along = fractions_along(LOBED_SIDE_POINTS if lobes else SIDE_POINTS)
    quarter_turns = np.where(along < widest, along / widest, 1 + (along - widest) / (1 - widest))
    half_width = sine(quarter_turns * 90) * width / 2
    if lobes:
        half_width *= 1 - LOBE_DEPTH * (1 - sine(along * 360 * lobes))
    return np.vstack([np.stack([half_width, along], 1), np.stack([-half_width, along], 1)[::-1]])


def _pinnate(
    pairs: int, length: float, width: float, angle: float, taper: float = 0.3
) -> list[Floats]:
    """Pairs of leaflets along a stalk, like a feather. The last are shorter by `taper`."""
    polygons = [lance(RACHIS_WIDTH)]
    for along in midpoints(pairs):
        own_angle = angle * (BASE_LEAFLET_ANGLE + ANGLE_BY_TIP * along)
        own_length = length * (BASE_LEAFLET_LENGTH - taper * along)
        base = (0, along * (1 - length * (1.3 - taper) * TIP_ROOM))
        polygons += [
            rotated(lance(width), side * own_angle) * own_length + base for side in (-1, 1)
        ]
    return polygons


def _palmate(finger: Floats, lengths: dict[int, float], hub: float) -> list[Floats]:
    """Fingers that fan out from the height `hub`. `lengths` has each one's, by its angle."""
    return [rotated(finger, angle) * length + (0, hub) for angle, length in lengths.items()]


class Leaf(NamedTuple):
    polygons: Callable[[], list[Floats]]
    length: float  # in the atlas, where a cell is 2 across
    per_stroke: int  # leaves in one brush stroke
    is_swept: bool = False  # they all point one way, even in a splash
    is_frond: bool = False  # they fan out from one foot, and fill their stroke


MAPLE_FINGERS = {0: 0.72, -48: 0.64, 48: 0.64, -104: 0.48, 104: 0.48}
SCALE_FINGERS = {-22: 0.7, 22: 0.7}
FIVE_PETALS = dict.fromkeys(range(0, 360, 72), 0.55)

LEAVES: dict[LeafShape, Leaf] = {
    "lozenge": Leaf(lambda: [lance(width=0.58)], length=0.44, per_stroke=19),
    "lobed": Leaf(lambda: [lance(width=0.72, widest=0.6, lobes=3)], length=0.47, per_stroke=17),
    "palmate": Leaf(
        lambda: _palmate(lance(width=0.5), MAPLE_FINGERS, hub=0.3), length=0.43, per_stroke=13
    ),
    "spray": Leaf(
        lambda: [lance(width=0.2, widest=0.35)], length=0.72, per_stroke=19, is_swept=True
    ),
    "strand": Leaf(lambda: [lance(width=0.3, widest=0.4)], length=0.54, per_stroke=27),
    "needle": Leaf(
        lambda: _pinnate(pairs=5, length=0.34, width=0.24, angle=34, taper=0.6),
        length=0.9,
        per_stroke=5,
        is_frond=True,
    ),
    "scale": Leaf(
        lambda: [lance(width=0.22), *_palmate(lance(width=0.25), SCALE_FINGERS, hub=0)],
        length=0.52,
        per_stroke=30,
        is_swept=True,
    ),
    "feather": Leaf(
        lambda: _pinnate(pairs=6, length=0.25, width=0.55, angle=80), length=0.68, per_stroke=13
    ),
    "petal": Leaf(
        lambda: _palmate(lance(width=0.85, widest=0.68), FIVE_PETALS, hub=0.45),
        length=0.36,
        per_stroke=16,
    ),
}
