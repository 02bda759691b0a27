"""Dabs settled into a picture, and the tidying that an artist does last."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, Integers
from seedscape.media.pixels.dabs import GROUND, STEPS, Dabs, Frame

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


def _outvoted(
    shade: Integers, around: list[Integers], rows: Integers, columns: Integers, least: int
) -> Integers:
    """These pixels take the commonest shade round them, if it has at least `least` votes."""
    others = np.stack([other[rows, columns] for other in around], 1)
    votes = (others[:, None] == others[..., None]).sum(2) * (others != EMPTY)
    winner = others[np.arange(len(others)), votes.argmax(1)]
    tidied = shade.copy()
    tidied[rows, columns] = np.where(votes.max(1, initial=0) >= least, winner, shade[rows, columns])
    return tidied


def without_orphans(shade: Integers) -> Integers:
    """A pixel with no neighbour of its own shade joins its neighbours. So does a pinhole."""
    around = neighbours(shade, SIDES + CORNERS)
    rows, columns = np.nonzero(~np.logical_or.reduce([other == shade for other in around]))
    return _outvoted(shade, around, rows, columns, 1)


def without_specks(shade: Integers) -> Integers:
    """Crisp clusters: a pixel with at most one like neighbour joins a shade that surrounds it."""
    around = neighbours(shade, SIDES + CORNERS)
    rows, columns = np.nonzero((sum(other == shade for other in around) <= 1) & (shade != EMPTY))
    return _outvoted(shade, around, rows, columns, 4)


def outlined(canvas: Canvas, ink: int) -> Canvas:
    """With a line of `ink` round the plant. Its ground has none."""
    body = np.where((canvas.shade == EMPTY) | (canvas.layer == GROUND), EMPTY, canvas.layer)
    # A twig one pixel wide is a line already, and outlined twigs would clot.
    left, up, right, down = (other != EMPTY for other in neighbours(body, SIDES))
    beside = np.maximum.reduce(
        neighbours(np.where((left | right) & (up | down), body, EMPTY), SIDES)
    )
    line = (body == EMPTY) & (beside != EMPTY)
    return canvas._replace(
        shade=np.where(line, ink, canvas.shade), layer=np.where(line, beside, canvas.layer)
    )
