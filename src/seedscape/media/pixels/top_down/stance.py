"""How a thing stands on a tile map: its size, frame and shadow, and the ground that it blocks.

All are in pixels from its foot, with y down, and are the same in every season.
"""

import math
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import interpolate
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.painter import Painting
from seedscape.options import PaintOptions

# Sizes are pulled together: what is this many tiles long in life is drawn this many.
TRUE_TILES = np.array([0, 0.05, 0.2, 0.5, 1.25, 2.5, 5, 9, 17, 100])
DRAWN_TILES = np.array([0.5, 0.85, 1.05, 1.25, 1.7, 2.4, 3.2, 3.9, 4.7, 12])
# An outline is the darkest step of one of these. What a walker passes through has the softer.
INK, SOFT_INK = "#4a4658", "#3c6a44"
SMALL_TILE = 16  # Lengths of details are given at this size of tile.


class Figure(NamedTuple):
    """A thing that is painted, but is not yet outlined or set on its shadow.

    Its fragments' sway is in pixels.
    """

    painting: Painting
    frame: Rect
    shadows: tuple[Rect, ...]  # the boxes of ovals
    block: Rect | None
    door: tuple[int, int] | None = None
    is_square: bool = False  # Its shadow fills its box.
    ink: str = INK  # One that draws its own outline has none.


def drawn_size(metres: float, options: PaintOptions) -> float:
    """In pixels, for a plant or rock."""
    return float(interpolate(metres / options.metres, TRUE_TILES, DRAWN_TILES)) * options.tile


def metres_for(metres: float, tiles: float) -> int:
    """The metres to a tile at which a plant of this size is drawn about so many tiles large."""
    return max(round(metres / float(interpolate(tiles, DRAWN_TILES, TRUE_TILES))), 1)


def centred(width: float, height: float, right: int = 0, down: int = 0) -> Rect:
    """About the foot, or this far from it. Its sides are even, so it is symmetrical."""
    half_width, half_height = max(round(width / 2), 1), max(round(height / 2), 1)
    return Rect(right - half_width, down - half_height, half_width * 2, half_height * 2)


def in_whole_tiles(half_width: float, above: float, below: float, tile: int) -> Rect:
    """The least frame that reaches so far, with the foot midway across and the spare rows above."""
    down = max(math.ceil(below), 1)
    width, height = (math.ceil(side / tile) * tile for side in (half_width * 2, above + down))
    return Rect(-width // 2, down - height, width, height)


def frame_round(frames: list[Rect], tile: int) -> Rect:
    return in_whole_tiles(
        max(max(-each.left, each.left + each.width) for each in frames),
        max(-each.top for each in frames),
        max(each.top + each.height for each in frames),
        tile,
    )
