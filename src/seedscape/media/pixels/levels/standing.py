"""Setting things down on the cells, so that none is in another's place or in a walker's way."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.levels.cells import draws_for
from seedscape.media.pixels.levels.stamps import Kinds
from seedscape.media.pixels.top_down.things import Thing

Window = tuple[slice, slice]


class Standing(NamedTuple):
    kind: int
    x: int  # of its foot, in pixels
    y: int


class Stance(NamedTuple):
    """How a kind of thing lies on the cells, from the cell that its foot is in."""

    foot: tuple[int, int]  # pixels into that cell
    base: Rect  # the cells that it stands on
    picture: Rect  # the cells that it may hide
    slack: tuple[int, int]  # the pixels that it may move either way, and keep to its base

    @property
    def body(self) -> Rect:
        """Its base, and the cells that it rises over."""
        top = min(self.picture.top + 1, self.base.top)
        return self.base._replace(top=top, height=self.base.top + self.base.height - top)


def stance_of(thing: Thing, tile: int) -> Stance:
    """A house has its door in the middle of a cell, and its front on a cell's edge."""
    (x, y), half = thing.foot, tile // 2
    foot = half, half
    if thing.door:
        foot = (half + x - thing.door[0]) % tile, (y - thing.door[1]) % tile
    origin = x - foot[0], y - foot[1]

    def cells_under(box: Rect) -> Rect:
        left, top = (box.left - origin[0]) // tile, (box.top - origin[1]) // tile
        right = -((origin[0] - box.left - box.width) // tile)
        bottom = -((origin[1] - box.top - box.height) // tile)
        return Rect(left, top, right - left, bottom - top)

    block = thing.block or Rect(x - tile // 4, y - tile // 4, half, half)
    base, (rows, columns) = cells_under(block), thing.shades.shape
    west, north = block.left - origin[0] - base.left * tile, block.top - origin[1] - base.top * tile
    slack = (
        min(west, base.width * tile - west - block.width, tile // 4),
        min(north, base.height * tile - north - block.height, tile // 4),
    )
    return Stance(foot, base, cells_under(Rect(0, 0, columns, rows)), slack)


def window_of(box: Rect, row: int, column: int, margin: int = 0) -> Window:
    top, left = row + box.top - margin, column + box.left - margin
    bottom, right = top + box.height + margin * 2, left + box.width + margin * 2
    return np.s_[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]


@cache
def _by_distance(reach: int) -> list[tuple[int, int]]:
    steps = [
        (south, east) for south in range(-reach, reach + 1) for east in range(-reach, reach + 1)
    ]
    return sorted(steps, key=lambda step: step[0] * step[0] + step[1] * step[1])


class Floor:
    """The things that have been set down, and the cells that they have taken."""

    def __init__(self, kinds: Kinds, shape: tuple[int, int]) -> None:
        self.kinds, self.tile = kinds, kinds.options.tile
        self.taken = np.zeros(shape, bool)
        self.covered = np.zeros(shape, bool)  # by things' bodies
        self.snow = np.zeros(shape, bool)  # where it lies all year
        self._leans = np.dstack([draws_for(0, each, shape) for each in ("east", "south")]) * 2 - 1
        self.standing: list[Standing] = []
        self._stances: dict[int, Stance] = {}

    def stance(self, kind: int) -> Stance:
        if kind not in self._stances:
            self._stances[kind] = stance_of(self.kinds.painted[kind].thing, self.tile)
        return self._stances[kind]

    def cells_near(self, row: int, column: int, reach: int) -> Iterator[tuple[int, int]]:
        """From the nearest."""
        rows, columns = self.taken.shape
        for south, east in _by_distance(reach):
            if 0 <= row + south < rows and 0 <= column + east < columns:
                yield row + south, column + east

    def fits(self, kind: int, row: int, column: int, unfit: Flags) -> bool:
        window = window_of(self.stance(kind).base, row, column)
        return not (unfit[window].any() or self.taken[window].any())

    def stands_clear(self, kind: int, row: int, column: int) -> bool:
        """It would neither hide another thing nor be hidden."""
        return not self.covered[window_of(self.stance(kind).body, row, column, 1)].any()

    def set_down_clear(self, kind: int, cell: tuple[int, int], reach: int, unfit: Flags) -> bool:
        """In the nearest place where it stands clear, if there is one."""
        for at in self.cells_near(*cell, reach):
            if self.fits(kind, *at, unfit) and self.stands_clear(kind, *at):
                self.set_down(kind, *at)
                return True
        return False

    def hides(self, kind: int, row: int, column: int, cells: Flags) -> bool:
        """Whether the middle of its picture would."""
        left, top, width, _ = self.stance(kind).picture
        crown = Rect(left + width // 4, top + 1, width - width // 4 * 2, -top)
        return bool(cells[window_of(crown, row, column)].any())

    def overlaps(self, kind: int, row: int, column: int, cells: Flags) -> bool:
        """Whether its body would."""
        return bool(cells[window_of(self.stance(kind).body, row, column)].any())

    def set_down_house(self, kind: int, row: int, column: int) -> tuple[int, int]:
        """It gives the cell in front of its door."""
        self.set_down(kind, row, column)
        base = self.stance(kind).base
        return row + base.top + base.height, column

    def set_down_astray(self, kind: int, row: int, column: int) -> None:
        """Off the middle of its cell, so that the grid does not show."""
        self.set_down(kind, row, column, self._leans[row, column].tolist())

    def set_down(
        self, kind: int, row: int, column: int, lean: tuple[float, float] = (0, 0)
    ) -> None:
        """It is moved by `lean`, of -1..1, as far as its base allows."""
        (x, y), base, _, slack = self.stance(kind)
        self.taken[window_of(base, row, column)] = True
        self.covered[window_of(self.stance(kind).body, row, column)] = True
        x, y = x + round(lean[0] * slack[0]), y + round(lean[1] * slack[1])
        kind = self.kinds.in_snow(kind) if self.snow[row, column] else kind
        self.standing.append(Standing(kind, column * self.tile + x, row * self.tile + y))


def spaced(cells: Flags, gap: int, order: Floats | None = None) -> Iterator[tuple[int, int]]:
    """Some of the cells, more than `gap` apart: by Poisson-disc sampling, or else row by row."""
    cells, places = cells.copy(), np.argwhere(cells)
    if order is not None:
        places = places[order[cells].argsort(kind="stable")]
    for row, column in places.tolist():
        if cells[row, column]:
            cells[window_of(Rect(0, 0, 1, 1), row, column, gap)] = False
            yield row, column
