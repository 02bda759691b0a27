"""Names beside their places, none over another: each takes the cheapest of a few free spots."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags
from seedscape.media.charts.fonts import REGULAR, text_width

# A line's box, in ems: accents and descenders included.
ASCENT, DESCENT = 0.8, 0.24
FRAME_GAP, WORD_GAP = 3, 2
# What a spot beside a symbol costs; to its right is free.
LEFT_COST, DIAGONAL_COST, ABOVE_OR_BELOW_COST, OFF_CENTRE_COST = 0.05, 0.15, 0.25, 0.3
# A name is hardest to read across a coast, and a port's is better on land.
COAST_COST, SEA_COST = 3, 0.35
# A region's name may shift so many steps each way, at a cost for each, and for lying outside it.
SHIFTS, SHIFT_EAST, SHIFT_SOUTH, SHIFT_COST, OUTSIDE_COST, DEAREST_REGION = 3, 13, 9, 0.07, 4, 1.3


class Label(NamedTuple):
    text: str
    x: float  # the left end of the baseline
    y: float
    width: float
    size: float


class Lettering:
    """The sheet's free space. Whatever is placed first keeps its spot."""

    def __init__(self, land: Flags) -> None:
        """`land` has one cell to each of the sheet's units."""
        self.land = land
        self.taken: Flags = np.zeros(land.shape, bool)

    def _window(self, left: float, top: float, width: float, height: float) -> tuple[slice, slice]:
        return np.s_[
            max(int(top), 0) : int(top + height) + 1, max(int(left), 0) : int(left + width) + 1
        ]

    def reserve(self, x: float, y: float, radius: float) -> None:
        self.taken[self._window(x - radius, y - radius, radius * 2, radius * 2)] = True

    def _best(
        self,
        text: str,
        size: float,
        width: float,
        corners: list[tuple[float, float, float]],
        on_land: bool | None,
    ) -> Label | None:
        """`corners` are the top left of each spot, and its cost."""
        rows, columns = self.taken.shape
        height, choices = size * (ASCENT + DESCENT), []
        for left, top, cost in corners:
            window = self._window(left, top, width, height)
            from_frame = min(left, top, columns - left - width, rows - top - height)
            if from_frame <= FRAME_GAP or self.taken[window].any():
                continue
            land = float(self.land[window].mean())
            if on_land is None:
                cost += min(land, 1 - land) * COAST_COST + (1 - land) * SEA_COST
            else:
                cost += abs(land - on_land) * OUTSIDE_COST
            choices.append((cost, left, top))
        if not choices or (on_land is not None and min(choices)[0] > DEAREST_REGION):
            return None
        _, left, top = min(choices)
        self.taken[self._window(left - WORD_GAP, top, width + 2 * WORD_GAP, height)] = True
        return Label(text, left, top + size * ASCENT, width, size)

    def beside(
        self, text: str, x: float, y: float, size: float, gap: float, face: int = REGULAR
    ) -> Label | None:
        width, height = text_width(text, size, face), size * (ASCENT + DESCENT)
        right, left, above, below = x + gap, x - gap - width, y - gap - height, y + gap
        corners = [(right, y - height / 2, 0.0), (left, y - height / 2, LEFT_COST)]
        corners += [
            (x - width * fraction, top, ABOVE_OR_BELOW_COST + abs(fraction - 0.5) * OFF_CENTRE_COST)
            for top in (above, below)
            for fraction in (0.5, 0.05, 0.95)
        ]
        corners += [
            (side, y - height * fraction, DIAGONAL_COST)
            for side in (right, left)
            for fraction in (0.05, 0.95)
        ]
        return self._best(text, size, width, corners, None)

    def across(
        self, text: str, x: float, y: float, size: float, face: int, spacing: float, on_land: bool
    ) -> Label | None:
        """The name of a region, near its middle and within it."""
        width, shifts = text_width(text, size, face, spacing), range(-SHIFTS, SHIFTS + 1)
        left, top = x - width / 2, y - size / 2
        corners = [
            (
                left + east * SHIFT_EAST,
                top + south * SHIFT_SOUTH,
                (abs(east) + abs(south)) * SHIFT_COST,
            )
            for east in shifts
            for south in shifts
        ]
        return self._best(text, size, width, corners, on_land)
