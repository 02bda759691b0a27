"""All of a level's art in one picture, so that a game changes the season by swapping it.

The ground's tiles come first. Things lie below them in square cells of a few sizes, each size on a
grid that starts at the picture's corner, which is how an engine cuts a sheet into frames.
"""

import math
from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Integers
from seedscape.formats.levels import NO_TILE, Level, Stamp

# The sides of cells, in tiles. Larger ones are multiples of the last. Each size is one more tileset
# in Tiled, and the picture's sides are multiples of all that are used.
CELL_SIDES = (2, 4, 6, 8, 12)


class Cell(NamedTuple):
    """A stamp's square on the sheet, in tiles."""

    column: int
    row: int
    side: int


class LevelSheet(NamedTuple):
    tile: int
    columns: int
    rows: int
    ground_columns: int  # of the level's own tileset
    cells: tuple[Cell, ...]  # one for each stamp
    # Every foot is this far above the middle of its cell's lower edge. So things that are sorted
    # by that edge, as Tiled sorts them, are sorted by their feet.
    foot_height: int

    @property
    def size(self) -> tuple[int, int]:
        return self.columns * self.tile, self.rows * self.tile

    def place(self, tile: int) -> tuple[int, int]:
        """The column and row of one of the ground's tiles."""
        return tile % self.ground_columns, tile // self.ground_columns

    def number(self, tile: int) -> int:
        """One of the ground's tiles, counted row by row through the sheet."""
        return int(self.numbers(np.array(tile)))

    def numbers(self, tiles: Integers) -> Integers:
        rows, columns = np.divmod(tiles.astype(int), self.ground_columns)
        return np.where(tiles == NO_TILE, NO_TILE, rows * self.columns + columns)

    def foot(self, cell: Cell) -> tuple[int, int]:
        """From the cell's top left corner."""
        return cell.side * self.tile // 2, cell.side * self.tile - self.foot_height


def level_sheet(seasons: Sequence[Level]) -> LevelSheet:
    """One layout, with room in each cell for its stamp in every one of these seasons."""
    tileset, stamps = seasons[0].tileset, [level.stamps for level in seasons]
    tile = tileset.tile
    deepest = max((each.box.height - each.foot[1] for each in chain(*stamps)), default=0)
    foot_height = _rounded_up(max(deepest, 0), tile // 2)
    sides = [
        max(_cell_side(each, foot_height, tile) for each in looks)
        for looks in zip(*stamps, strict=True)
    ]
    step = math.lcm(*sides)
    sheets = []
    for columns in count(_rounded_up(tileset.columns, step), step):
        cells, rows = _shelved(sides, columns, len(tileset.picture) // tile)
        rows = _rounded_up(rows, step)
        sheets.append(LevelSheet(tile, columns, rows, tileset.columns, cells, foot_height))
        if columns >= rows:
            break
    # A graphics card limits a texture's longer side. Of equals, the first is the narrowest.
    return min(sheets, key=lambda sheet: max(sheet.size))


def sheet_picture(sheet: LevelSheet, level: Level) -> Bytes:
    """(rows, columns) indices."""
    ground = level.tileset.picture
    picture = np.zeros(sheet.size[::-1], np.uint8)
    picture[: len(ground), : ground.shape[1]] = ground
    for stamp, cell in zip(level.stamps, sheet.cells, strict=True):
        x, y, width, height = stamp.box
        left, top = np.multiply(cell[:2], sheet.tile) + sheet.foot(cell) - stamp.foot
        picture[top : top + height, left : left + width] = level.atlas[y:, x:][:height, :width]
    return picture


def _cell_side(stamp: Stamp, foot_height: int, tile: int) -> int:
    x, y = stamp.foot
    needed = max(2 * x, 2 * (stamp.box.width - x), y + foot_height)
    sides = chain(CELL_SIDES, count(2 * CELL_SIDES[-1], CELL_SIDES[-1]))
    return next(side for side in sides if side * tile >= needed)


def _shelved(sides: list[int], columns: int, row: int) -> tuple[tuple[Cell, ...], int]:
    """Shelf packing from this row down, a size at a time. Also gives the row where it ends."""
    cells = {}
    for side in sorted(set(sides)):
        stamps = [index for index, each in enumerate(sides) if each == side]
        row, across = _rounded_up(row, side), columns // side
        for slot, stamp in enumerate(stamps):
            cells[stamp] = Cell(slot % across * side, row + slot // across * side, side)
        row += math.ceil(len(stamps) / across) * side
    return tuple(cells[stamp] for stamp in range(len(sides))), row


def _rounded_up(number: int, step: int) -> int:
    return -(-number // step) * step
