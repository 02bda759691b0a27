"""Tiny pictures of a site from many cameras. Each pixel says only what kind of thing it shows.

The ground is ray-cast a column at a time, and each thing is an upright card in a depth buffer.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Flags, Floats, Integers
from seedscape.basics.kernels import kernel

ROWS, COLUMNS = 27, 48
NEAREST, DEPTH_RATIO, FARTHEST = 2.0, 1.07, 520.0  # metres; from each step of a ray to the next


class Shown(IntEnum):
    SKY = 0
    WATER = 1
    GROUND = 2
    TREE = 3
    HOUSE = 4
    LANDMARK = 5
    SHIP = 6
    BOAT = 7
    WORKS = 8  # piers, bridges and walls


_WATER, _GROUND = int(Shown.WATER), int(Shown.GROUND)


class Cards(NamedTuple):
    at: Floats  # (cards, 2)
    half_width: Floats
    foot: Floats
    top: Floats
    shown: Integers


@kernel
def previews(
    cameras: Floats, half_height: float, floor: Floats, is_wet: Flags, cell: float, cards: Cards
) -> tuple[Bytes, Floats]:
    """What each pixel shows, and its depth: (cameras, ROWS, COLUMNS), from the bottom row up.

    A camera is x, y, the eye's level, a unit vector ahead, and how far down the horizon lies.
    `half_height` is the tangent of half their angle.
    """
    shown = np.zeros((len(cameras), ROWS, COLUMNS), np.uint8)
    depths = np.full(shown.shape, FARTHEST, np.float32)
    focal = ROWS / 2 / half_height
    for index in range(len(cameras)):
        _cast_ground(cameras[index], focal, floor, is_wet, cell, shown[index], depths[index])
        _stamp_cards(cameras[index], focal, cards, shown[index], depths[index])
    return shown, depths


@kernel
def _cast_ground(
    camera: Floats,
    focal: float,
    floor: Floats,
    is_wet: Flags,
    cell: float,
    shown: Bytes,
    depths: Floats,
) -> None:
    x, y, eye, east, south, horizon = camera
    for column in range(COLUMNS):
        aside, depth, filled = (column + 0.5 - COLUMNS / 2) / focal, NEAREST, 0
        while depth < FARTHEST:
            across = min(
                max(int((x + (east - south * aside) * depth) / cell), 0), floor.shape[1] - 1
            )
            down = min(max(int((y + (south + east * aside) * depth) / cell), 0), floor.shape[0] - 1)
            top = min(
                int((1 - horizon) * ROWS + (floor[down, across] - eye) * focal / depth + 0.5), ROWS
            )
            while filled < top:
                shown[filled, column] = _WATER if is_wet[down, across] else _GROUND
                depths[filled, column] = depth
                filled += 1
            depth *= DEPTH_RATIO


@kernel
def _stamp_cards(camera: Floats, focal: float, cards: Cards, shown: Bytes, depths: Floats) -> None:
    x, y, eye, east, south, horizon = camera
    for card in range(len(cards.top)):
        to_east, to_south, half = (
            cards.at[card, 0] - x,
            cards.at[card, 1] - y,
            cards.half_width[card],
        )
        depth = to_east * east + to_south * south
        if depth < -half:
            continue
        scale = focal / max(depth, NEAREST)
        middle = (to_south * east - to_east * south) * scale + COLUMNS / 2 + 0.5
        level = (1 - horizon) * ROWS + 0.5
        foot, top = (
            level + (cards.foot[card] - eye) * scale,
            level + (cards.top[card] - eye) * scale,
        )
        for column in range(
            max(int(middle - half * scale), 0), min(int(middle + half * scale), COLUMNS)
        ):
            for row in range(max(int(foot), 0), min(int(top), ROWS)):
                if depth - half < depths[row, column]:
                    shown[row, column], depths[row, column] = cards.shown[card], depth - half
