"""How a thing stands on a tile map: its frame, its shadow, and the ground that it blocks.

All are in pixels from its foot, with y down, and are the same in every season.
"""

from typing import NamedTuple

from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.painter import Painting


class Figure(NamedTuple):
    """A thing that is painted, but is not yet outlined or set on its shadow."""

    painting: Painting
    frame: Rect
    shadow: Rect | None  # the box of an oval
    block: Rect | None
    door: tuple[int, int] | None = None
    is_square: bool = False  # Its shadow fills its box.


def centred(width: float, height: float, right: int = 0, down: int = 0) -> Rect:
    """About the foot, or this far from it. Its sides are even, so it is symmetrical."""
    half_width, half_height = max(round(width / 2), 1), max(round(height / 2), 1)
    return Rect(right - half_width, down - half_height, half_width * 2, half_height * 2)


def in_whole_tiles(half_width: float, above: float, below: float, tile: int) -> Rect:
    """The least frame that reaches so far, with the foot midway across and in a row's middle."""
    columns = -int(-half_width * 2 // tile)
    up, down = (-int(-(reach - tile / 2) // tile) * tile + tile // 2 for reach in (above, below))
    up, down = max(up, tile // 2), max(down, tile // 2)
    return Rect(-columns * tile // 2, -up, columns * tile, up + down)
