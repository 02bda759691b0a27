"""Dabs settled into a picture, and the tidying that an artist does last."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, Integers
from seedscape.media.pixels.dabs import STEPS, Dabs, Frame

EMPTY = -1
SIDES = ((0, -1), (-1, 0), (0, 1), (1, 0))
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


class Canvas(NamedTuple):
    shade: Integers  # (rows, columns): material * STEPS + step, or EMPTY
    layer: Integers
    normal: Floats  # (rows, columns, 2)


def settle(paint: Dabs, frame: Frame) -> Canvas:
    front = frame.front(paint.x, paint.y, paint.depth)
    rows, columns = paint.y[front] - frame.top, paint.x[front] - frame.left
    shade, layer = np.full((2, frame.height, frame.width), EMPTY, np.int16)
    normal = np.zeros((frame.height, frame.width, 2), np.float32)
    shade[rows, columns] = paint.material[front] * STEPS + paint.step[front]
    layer[rows, columns], normal[rows, columns] = paint.layer[front], paint.normal[front]
    return Canvas(shade, layer, normal)


def neighbours(picture: Integers, offsets: tuple[tuple[int, int], ...]) -> list[Integers]:
    padded = np.full((picture.shape[0] + 2, picture.shape[1] + 2), EMPTY, picture.dtype)
    padded[1:-1, 1:-1] = picture
    rows, columns = picture.shape
    return [
        padded[1 + down : 1 + down + rows, 1 + right : 1 + right + columns]
        for down, right in offsets
    ]


def without_orphans(shade: Integers, pinholes: bool) -> Integers:
    """Each pixel with no neighbour of its own shade takes the commonest one round it."""
    around = neighbours(shade, SIDES + CORNERS)
    alone = ~np.logical_or.reduce([other == shade for other in around])
    alone &= (shade != EMPTY) | pinholes
    rows, columns = np.nonzero(alone)
    others = np.stack([other[rows, columns] for other in around], 1)
    votes = (others[:, None] == others[..., None]).sum(2) * (others != EMPTY)
    tidied = shade.copy()
    tidied[rows, columns] = others[np.arange(len(others)), votes.argmax(1)]
    return tidied
