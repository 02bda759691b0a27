"""Bending a broad way, which is routed in straight lines, so that it looks worn by feet."""

from collections.abc import Callable
from itertools import pairwise, product

import numpy as np

from seedscape.basics.arrays import Floats, Integers, blend

# In cells along a straight: the shortest and longest bow, between two, and to each of its depth.
BOWS, BOW_GAP, BOW_SLIMNESS = (7, 18), 2, 5
EASING = 5  # cells of a way to each side of a corner

IsOpen = Callable[[Integers], bool]  # whether a way may bend over all of these cells


def eased(way: Integers, is_open: IsOpen) -> Integers:
    """With each corner cut by a true diagonal as far back as there is room."""
    moves, way = np.diff(way, axis=0), way.copy()
    corners = _corners(moves)
    for last, corner, following in zip(corners, corners[1:], corners[2:], strict=False):
        for cut in range(min((corner - last) // 2, (following - corner) // 2, EASING), 0, -1):
            steps = np.tile(moves[[corner, corner - 1]], (cut, 1))
            cells = way[corner - cut] + steps.cumsum(0)
            if is_open(np.vstack([way[corner - cut : corner + cut], cells])):
                way[corner - cut + 1 : corner + cut + 1] = cells
                break
    return way


def swayed(way: Integers, is_open: IsOpen, draws: Floats) -> Integers:
    """With each long straight bowed to one side and then the other."""
    moves, parts, done = np.diff(way, axis=0), [], 0
    for start, end in pairwise(_corners(moves)):
        at, sides = start + BOW_GAP, [1, -1]
        while at + BOWS[0] + BOW_GAP <= end:
            length = int(blend(*BOWS, draws[*way[at]]))
            length = min(length, end - BOW_GAP - at)
            found = _bow(way[at : at + length + 1], sides, is_open)
            if found is None:
                at += 1
                continue
            bow, side = found
            parts += [way[done:at], bow]
            # A row of bows to one side would be teeth.
            done, at, sides = at + length + 1, at + length + BOW_GAP, [-side]
    return np.vstack([*parts, way[done:]])


def _bow(straight: Integers, sides: list[int], is_open: IsOpen) -> tuple[Integers, int] | None:
    """The deepest that there is room for, and which of these sides it is to."""
    ahead, length = straight[1] - straight[0], len(straight) - 1
    if not is_open(straight):
        return None
    for depth, way in product(range(length // BOW_SLIMNESS, 0, -1), sides):
        aside = ahead[::-1] * way
        out, back = [aside, ahead, ahead] * depth, [ahead, ahead, -aside] * depth
        moves = [straight[0], *out, *[ahead] * (length - depth * 4), *back]
        if is_open(cells := np.cumsum(moves, axis=0)):
            return cells, way
    return None


def _corners(moves: Integers) -> list[int]:
    """The places along a way at which it starts, turns and ends."""
    return [0, *np.flatnonzero((moves[1:] != moves[:-1]).any(1)) + 1, len(moves)]
