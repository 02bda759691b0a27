"""Flat, shaded shapes, laid one over another as a painter would: leaves, petals, lobes and hills.

At a few pixels, a thing's true geometry is noise. Each stroke is a bowed spine with a profile of
widths. Lengths are pixels from the foot, with y down.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import TINY, Floats, Integers, midpoints, runs
from seedscape.media.pixels.fragments import LEAVES, Fragments, Rect, pairs
from seedscape.media.pixels.shading import lambert, to_steps

Point = tuple[float, float]

ROUND, LEAF, BLADE, DROP, DOME, BAR, CUP = range(7)
_ALONG = midpoints(64)
_LEFT = 1 - _ALONG
# Each profile's width from its start to its end, as a fraction of its greatest.
PROFILES = np.stack(
    [
        2 * np.sqrt(_ALONG * _LEFT),
        2.6 * np.sqrt(_ALONG) * _LEFT,
        _LEFT,
        np.minimum(0.3 + _ALONG * 1.15, 3.2 * _LEFT).clip(max=1),
        np.sqrt(1 - _ALONG * _ALONG),
        np.ones(len(_ALONG)),
        np.sqrt(np.minimum(_ALONG * 2.2, 1)),
    ]
)
HIDDEN = -1  # the material of a stroke that takes room, but does not show in this season
LAYER_GAP = 4.0  # of z, from one stroke to the next
TOOTH_DEPTH = 0.6  # of the width


class Stroke(NamedTuple):
    start: Point
    end: Point
    half_width: float
    material: int
    profile: int = LEAF
    light: float = 0.55  # 0..1, where it is edge-on to the sun
    relief: float = 0.3  # how much lighter or darker its sides are
    bow: float = 0.0  # how far its middle is to the right of its way
    rim: float = 0.0  # how much it darkens what lies behind its edge
    tooth: float = 0.0  # the length of each tooth of its edge, if it has any
    tag: int = LEAVES


def ball(
    x: float, y: float, half_width: float, half_height: float, material: int, **look: float
) -> Stroke:
    """An ellipse, snapped to the grid so that a small one is symmetrical."""
    width, height = max(round(half_width * 2), 1), max(round(half_height * 2), 1)
    x, top = round(x - width / 2) + width / 2, round(y - height / 2)
    stroke = Stroke((x, top + height), (x, top), width / 2, material, ROUND, tag=LEAVES)
    return stroke._replace(**look)  # type: ignore[arg-type]


def reach_of(strokes: list[Stroke]) -> tuple[float, float, float]:
    """About how far they reach to either side of the foot, above it and below it."""
    pixels = rasterised([each._replace(material=0) for each in strokes])
    left, top, width, height = Rect.around(pixels.x, pixels.y)
    return max(-left, left + width), -top, top + height


class StrokePixels(NamedTuple):
    """One row for each pixel of each stroke."""

    stroke: Integers
    x: Integers
    y: Integers
    material: Integers
    tag: Integers
    light: Floats
    along: Floats  # 0 at its start, 1 at its end
    normal: Floats  # (pixels, 2)

    def fragments(self, step: Integers | None = None) -> Fragments:
        step = to_steps(self.light) if step is None else step
        z = (self.stroke + 1) * LAYER_GAP
        fragments = Fragments.of(self.x, self.y, z, self.material, step, LEAVES, self.normal)
        return fragments._replace(tag=self.tag.astype(np.int8))


def rasterised(strokes: list[Stroke]) -> StrokePixels:
    """Later strokes lie in front. None is thinner than a line of one pixel."""
    start, end, half_width, material, profile, light, relief, bow, rim, tooth, tag = map(
        np.array, zip(*strokes, strict=True)
    )
    chord = end - start
    span = np.sqrt(chord[:, 0] * chord[:, 0] + chord[:, 1] * chord[:, 1]) + TINY
    axis = chord / span[:, None]
    margin = np.abs(axis[:, ::-1]) * (half_width + np.abs(bow))[:, None] + 1
    corner = np.floor(np.minimum(start, end) - margin).astype(np.intp)
    box = np.ceil(np.maximum(start, end) + margin).astype(np.intp) - corner
    own, place = runs(box[:, 0] * box[:, 1] * (material != HIDDEN))
    y, x = np.divmod(place, box[own, 0])
    x, y = x + corner[own, 0], y + corner[own, 1]

    right, down, (axis_x, axis_y) = x + 0.5 - start[own, 0], y + 0.5 - start[own, 1], axis[own].T
    along = (right * axis_x + down * axis_y) / span[own]
    across = down * axis_x - right * axis_y - bow[own] * 4 * along * (1 - along)
    shape = PROFILES[profile[own], (along * len(_ALONG)).astype(np.intp).clip(0, len(_ALONG) - 1)]
    width = shape * half_width[own]
    if tooth.any():  # Teeth sweep toward the tip.
        phase = (along * span[own] - np.abs(across) * 0.7) / (tooth[own] + TINY) % 1
        width = np.where((tooth[own] > 0) & (phase > 0.6), width * (1 - TOOTH_DEPTH), width)
    slope = bow[own] * 4 * (1 - 2 * along) / span[own]
    line = np.maximum(np.abs(axis_x - axis_y * slope), np.abs(axis_y + axis_x * slope)) / 2
    width = np.maximum(width, line)
    inside = np.flatnonzero((along >= 0) & (along < 1) & (across > -width) & (across <= width))
    own, x, y, along = own[inside], x[inside], y[inside], along[inside]

    side = across[inside] / (half_width[own] + 0.5)
    tilt = np.select(
        [profile[own] == ROUND, profile[own] == DOME], [along * 2 - 1, along], (along - 0.5) * 0.5
    )
    axis_x, axis_y = axis[own].T
    normal = pairs(axis_x * tilt - axis_y * side, axis_y * tilt + axis_x * side)
    lit = light[own] + lambert(normal * 0.9) * relief[own] - _contact_shadows(own, x, y, rim)
    return StrokePixels(own, x, y, material[own], tag[own], lit, along, normal * 0.9)


def _contact_shadows(stroke: Integers, x: Integers, y: Integers, rim: Floats) -> Floats:
    if not len(x):
        return np.zeros(0)
    rect = Rect.around(x, y, margin=1)
    at, front = rect.flat_index(x, y), np.zeros(rect.area, np.intp)
    np.maximum.at(front, at, stroke)
    beside = front[at + np.array([-1, 1, -rect.width, rect.width])[:, None]]
    return np.where(beside > stroke, rim[beside], 0).max(0)
