"""Names beside their places, none over another."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags
from seedscape.media.charts.fonts import REGULAR, text_width

# A line's box, in ems: accents and descenders included.
ASCENT, DESCENT = 0.8, 0.24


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
        """`corners` are the top left of each spot, and how much it is disliked."""
        rows, columns = self.taken.shape
        height, choices = size * (ASCENT + DESCENT), []
        for left, top, dislike in corners:
            window = self._window(left, top, width, height)
            if (
                min(left, top) > 3
                and left + width < columns - 3
                and top + height < rows - 3
                and not self.taken[window].any()
            ):
                share = float(self.land[window].mean())
                # A name is hardest to read across a coast.
                astray = (
                    min(share, 1 - share) * 3 + (1 - share) * 0.35
                    if on_land is None
                    else abs(share - on_land) * 4
                )
                choices.append((dislike + astray, left, top))
        if not choices or (on_land is not None and min(choices)[0] > 1.3):
            return None
        _, left, top = min(choices)
        self.taken[self._window(left - 2, top, width + 4, height)] = True
        return Label(text, left, top + size * ASCENT, width, size)

    def beside(
        self, text: str, x: float, y: float, size: float, gap: float, face: int = REGULAR
    ) -> Label | None:
        width, height = text_width(text, size, face), size * (ASCENT + DESCENT)
        right, left, above, below = x + gap, x - gap - width, y - gap - height, y + gap
        corners = [(right, y - height / 2, 0.0), (left, y - height / 2, 0.05)]
        corners += [
            (x - width * share, top, 0.25 + abs(share - 0.5) * 0.3)
            for top in (above, below)
            for share in (0.5, 0.05, 0.95)
        ]
        corners += [
            (side, y - height * share, 0.15) for side in (right, left) for share in (0.05, 0.95)
        ]
        return self._best(text, size, width, corners, None)

    def across(
        self, text: str, x: float, y: float, size: float, face: int, spacing: float, on_land: bool
    ) -> Label | None:
        """The name of a region, near its middle and within it."""
        width, shifts = text_width(text, size, face, spacing), np.arange(-3, 4).tolist()
        corners = [
            (x - width / 2 + east * 13, y - size / 2 + south * 9, (abs(east) + abs(south)) * 0.07)
            for east in shifts
            for south in shifts
        ]
        return self._best(text, size, width, corners, on_land)
