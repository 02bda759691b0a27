"""The marks that leaves are painted with.

In a drawing, `#` is the mark's own step, `+` is a step darker, and `.` is the dark tuck under
it. Each points to the right, and is mirrored for the left.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Integers, runs
from seedscape.options import PixelStyle

TONES = {"#": 0, "+": -1, ".": -2}
LOZENGES = ("## /+##/ .+", " ###/##+ ", "###/ ++", " ##/###/++ ")
DRAWINGS = {
    "lozenge": LOZENGES,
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
# The crisp style's marks are solid, and point down and outward.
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
SPECKLES = {
    "needle": ("###", "## / ++"),
    "feather": ("###", "##"),
    "scale": ("#/#", "#/+"),
    "hanging": ("#/#/+", "#/#"),
    "rising": ("#/#", " #/# "),
    "spray": ("# / #", "##"),
}
SPECKLE, DOT = ("##", "##/ +", "# /##"), ("#",)
# The least longer side, in pixels, for full marks and for speckle; below that come dots.
FULL_MARKS, SPECKLE_MARKS = 105, 30


class Brush(NamedTuple):
    """Drawings end to end: those that point right, then the same pointing left."""

    x: Integers
    y: Integers
    tone: Integers
    starts: Integers
    sizes: Integers

    def stamp(self, drawing: Integers) -> tuple[Integers, Integers, Integers, Integers]:
        """Mark, x, y and tone of each pixel of marks that use these drawings."""
        mark, place = runs(self.sizes[drawing])
        pixel = self.starts[drawing][mark] + place
        return mark, self.x[pixel], self.y[pixel], self.tone[pixel]


def zoom_for(size: float) -> float:
    """Marks grow, in half steps, more slowly than the sprite: a large tree has more leaves."""
    return max(float(np.floor(np.sqrt(size / 130) * 2 + 0.3)) / 2, 1.0)


def mark_room(size: float) -> int:
    """The pixels by which marks may stand out from a plant of this size."""
    return int(zoom_for(size) * 3 + size / 90) if size >= FULL_MARKS else int(size / 26)


def brush_for(mark: str, size: float, style: PixelStyle) -> Brush:
    if size >= FULL_MARKS:
        drawings = TEETH.get(mark, TOOTH) if style == "crisp" else DRAWINGS[mark]
        return _brush(drawings, zoom_for(size))
    return _brush(SPECKLES.get(mark, SPECKLE) if size >= SPECKLE_MARKS else DOT, 1.0)


@lru_cache(maxsize=128)
def _brush(drawings: tuple[str, ...], zoom: float) -> Brush:
    grids = [_enlarged(drawing, zoom) for drawing in drawings]
    pixels = []
    for grid in grids + [grid[:, ::-1] for grid in grids]:
        row, column = np.nonzero(grid <= 0)
        pixels.append((column - grid.shape[1] // 2, row - grid.shape[0] // 2, grid[row, column]))
    sizes = np.array([len(x) for x, _, _ in pixels])
    x, y, tone = map(np.concatenate, zip(*pixels, strict=True))
    return Brush(x, y, tone, sizes.cumsum() - sizes, sizes)


def _enlarged(drawing: str, zoom: float) -> Integers:
    """Tones, and 1 where there is nothing. Enlarging rounds the corners."""
    grid = np.array([[TONES.get(letter, 1) for letter in row] for row in drawing.split("/")])
    if zoom == 1:
        return grid

    def weights(count: int) -> np.ndarray:
        centres = (np.arange(int(count * zoom + 0.5)) + 0.5) / zoom - 0.5
        return np.rint(
            np.maximum(1.25 - np.abs(centres[:, None] - np.arange(count)), 0) * 16
        ).astype(int)

    down, across = weights(grid.shape[0]), weights(grid.shape[1])
    votes = np.stack([down @ (grid == tone) @ across.T for tone in TONES.values()])
    return np.where(votes.sum(0) > 290, -votes.argmax(0), 1)
