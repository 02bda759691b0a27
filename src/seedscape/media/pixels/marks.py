"""The marks that leaves are painted with: tiny bitmaps, chosen by the plant's size and the style.

A size is the plant's longer side, in pixels. In a drawing, `/` ends a row, `#` is the mark's own
step, `+` is a step darker, and `.` is two darker. Each points right, and is mirrored for the left.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, runs
from seedscape.options import PixelStyle

TONES = {"#": 0, "+": -1, ".": -2}
BLANK = 1
# The painted style's full marks.
DRAWINGS = {
    "lozenge": ("## /+##/ .+", " ###/##+ ", "###/ ++", " ##/###/++ "),
    "lobed": (" ## /####/+ ++", "## #/####/ ++.", " ###/###+/ +. ", "###/ ##/ ++"),
    "palmate": (" # #/### /+###/ +  ", "# #/###/ ++", " ## /####/+ # ", "# # /####/ +  "),
    "spray": ("##  / ###/ # +/ +  ", "#  /## / ##/  +", "###  /  ##+", "# /##/ #/ +"),
    "needle": ("##   / ### /+ +##", "###  /+ ###/ +  +", "#  / ##/+ #", "###   / +####/  + + "),
    "scale": (" #/##/##/+ ", "# /##/#+", " # / ##/###/++ ", "#/#/+"),
    "feather": ("####/ +++", " ###/##+ ", "### #/ +###", "###/ . "),
    "petal": (" # /###/ + ", "##/##", " ##/###/++ ", "## /+##"),
    "hanging": ("# /##/ #/ #/ +", "#/#/#/+", " #/##/# /# /+ ", "# /# /##/ +"),
    "rising": ("  #/ ##/ # /#+ ", " #/ #/##/+ ", "#/#/#/+", "  #/ # /## /+  "),
}
# The crisp style's full marks are solid, and point down and outward: the usual, then by kind.
TOOTH = ("### /####/ ###/   #", " ###/####/ ## ", "###/###/ ##/ # ", "#### / ####/   ##")
TEETH = {
    "needle": (
        "###   /##### / #####/     #",
        "##  /### /####/  ##/   #",
        "####   / ##### /    ###",
    ),
    "spray": ("###  / ### /   ##", "## /###/ ##/  #"),
    "feather": ("#### / ####", "#####/ ### "),
    "scale": (" # / ##/###/###", "# /##/##/##"),
    "hanging": ("##/##/##/##/ #/ #", "##/##/##/# "),
    "rising": ("  #/ ##/ ##/## ", " #/##/##/##"),
}
# Small marks for both styles: the usual, then by kind.
SPECKLE = ("##", "##/ +", "# /##")
SPECKLES = {
    "needle": ("###", "## / ++"),
    "feather": ("###", "##"),
    "scale": ("#/#", "#/+"),
    "hanging": ("#/#/+", "#/#"),
    "rising": ("#/#", " #/# "),
    "spray": ("# / #", "##"),
}
DOT = ("#",)

# The least sizes for full marks and for speckles. Below those come dots.
LEAST_FULL_SIZE, LEAST_SPECKLED_SIZE = 105, 30
# Full marks are as drawn at about this size, and grow by its square root. Less gives larger ones.
UNSCALED_SIZE = 130
# Enlarging filters a drawing with a tent of this radius, whose weights are in sixteenths. A pixel
# is inked if its weights total more than the threshold, so lower that for fatter marks.
TENT_RADIUS, INK_THRESHOLD = 1.25, 290


class Brush(NamedTuple):
    """Drawings end to end: those that point right, then the same pointing left."""

    x: Integers
    y: Integers
    tone: Integers
    starts: Integers  # of each drawing
    sizes: Integers  # in pixels

    def stamp(
        self, variant: Floats, points_left: Flags
    ) -> tuple[Integers, Integers, Integers, Integers]:
        """Mark, x, y and tone of each pixel of some marks. `variant`, 0..1, picks a drawing."""
        count = len(self.sizes) // 2
        drawing = (variant * count).astype(np.intp) + np.where(points_left, count, 0)
        mark, place = runs(self.sizes[drawing])
        pixel = self.starts[drawing][mark] + place
        return mark, self.x[pixel], self.y[pixel], self.tone[pixel]


def mark_scale(size: float) -> float:
    """Marks grow, in half steps, more slowly than the sprite: a large tree has more leaves."""
    return max(float(np.floor(np.sqrt(size / UNSCALED_SIZE) * 2 + 0.3)) / 2, 1.0)


def mark_margin(size: float) -> int:
    """The pixels by which marks may stand out from a plant of this size."""
    return int(mark_scale(size) * 3 + size / 90) if size >= LEAST_FULL_SIZE else int(size / 26)


def brush_for(mark: str, size: float, style: PixelStyle) -> Brush:
    if size >= LEAST_FULL_SIZE:
        drawings = TEETH.get(mark, TOOTH) if style == "crisp" else DRAWINGS[mark]
        return brush_of(drawings, mark_scale(size))
    return brush_of(SPECKLES.get(mark, SPECKLE) if size >= LEAST_SPECKLED_SIZE else DOT, 1.0)


@lru_cache(maxsize=128)
def brush_of(drawings: tuple[str, ...], scale: float) -> Brush:
    grids = [_enlarged(drawing, scale) for drawing in drawings]
    pixels = []
    for grid in grids + [grid[:, ::-1] for grid in grids]:
        row, column = np.nonzero(grid != BLANK)
        pixels.append((column - grid.shape[1] // 2, row - grid.shape[0] // 2, grid[row, column]))
    sizes = np.array([len(x) for x, _, _ in pixels])
    x, y, tone = map(np.concatenate, zip(*pixels, strict=True))
    return Brush(x, y, tone, sizes.cumsum() - sizes, sizes)


def _enlarged(drawing: str, scale: float) -> Integers:
    """A grid of tones. Enlarging rounds the corners."""
    grid = np.array([[TONES.get(letter, BLANK) for letter in row] for row in drawing.split("/")])
    if scale == 1:
        return grid

    def weights(count: int) -> np.ndarray:
        centres = (np.arange(int(count * scale + 0.5)) + 0.5) / scale - 0.5
        return np.rint(
            np.maximum(TENT_RADIUS - np.abs(centres[:, None] - np.arange(count)), 0) * 16
        ).astype(int)

    down, across = weights(grid.shape[0]), weights(grid.shape[1])
    votes = np.stack([down @ (grid == tone) @ across.T for tone in TONES.values()])
    return np.where(votes.sum(0) > INK_THRESHOLD, -votes.argmax(0), BLANK)
