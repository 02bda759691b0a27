"""Which trees would fuse with another in the picture. Lengths are pixels."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers

STACKED_ASIDE = 0.3  # of the narrower's width
# Crowns cross within this fraction of their two widths, and reach so far down their trees.
CROSSING, CROWN_DEPTH = 0.4, 0.75
SAME_SCALE = 3.5  # A tree that is smaller by more than this is plainly far behind.


class Boxes(NamedTuple):
    column: Floats
    foot: Floats
    width: Floats
    height: Floats
    depth: Floats

    def rows(self, chosen: Integers) -> "Boxes":
        return Boxes._make(each[chosen] for each in self)


def are_stacked(boxes: Boxes) -> Flags:
    """Those that rise straight out of a nearer one's crown."""
    x, foot, width, height, depth = boxes
    top = foot - height
    fuses = np.abs(x[:, None] - x) < np.minimum(width[:, None], width) * STACKED_ASIDE
    fuses &= (top[:, None] < top) & (foot[:, None] > top) & (depth[:, None] > depth)
    return np.asarray(fuses.any(1))


def are_tangled(boxes: Boxes, kinds: np.ndarray, is_airy: Flags) -> Flags:
    """The smaller of two kinds whose crowns cross, if one is airy. They would read as a hybrid."""
    x, foot, width, height, _ = boxes
    top, is_kept = foot - height, np.zeros(len(x), bool)
    for own in np.argsort(-height, kind="stable").tolist():
        crosses = np.abs(x - x[own]) < (width + width[own]) * CROSSING
        crosses &= (top[own] < top + height * CROWN_DEPTH) & (top < foot[own])
        crosses &= (kinds != kinds[own]) & (is_airy | is_airy[own])
        is_kept[own] = not (crosses & is_kept & (height < height[own] * SAME_SCALE)).any()
    return ~is_kept
