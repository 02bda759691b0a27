"""Stairs: cut into a terrace's face, or built out from its side."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.chance import Stream
from seedscape.formats.levels import EAST, NO_TILE, NORTH, WEST
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels.blobs import USUAL_TILE
from seedscape.media.pixels.levels.cells import shifted
from seedscape.media.pixels.levels.pieces import (
    TO_EAST,
    TO_NORTH,
    TO_SOUTH,
    TO_WEST,
    band_of,
    pieces_of,
)
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.terraces import Terraces
from seedscape.media.pixels.levels.tones import BASE, DARK, DIM, INK, LIGHT, PALE

TREAD = (DARK, LIGHT, PALE, PALE, PALE, BASE)  # across one of a side flight, from its lower edge
TREADS, LOWEST_BRINK = 5, 13  # The second is the row where the first tread's wall begins.
# Pixels that a tread's north end is above the last's; and its south end, if narrow or broad.
NORTH_RISE, SOUTH_RISES = 1, (1, 2)


class StairTiles(NamedTuple):
    cut: Integers  # by piece
    built: Integers  # [is it on an east side, runs on north, runs on south, column]


def add_stairs(sheet: TileSheet) -> StairTiles:
    """They need "treads" and "stone"."""
    cut = [sheet.add("stairs", _cut(sheet, piece)) for piece in range(16)]
    built = [sheet.add_block("stairs", _built(sheet, *each)) for each in np.ndindex(2, 2, 2)]
    return StairTiles(np.array(cut), np.reshape(built, (2, 2, 2, 2)))


def lay_stairs(tiles: StairTiles, stairs: Flags, terraces: Terraces) -> Integers:
    """A rim is too thin to hold a flight, so that starts a cell out from it."""
    is_open = ~terraces.cliffs & ~terraces.water
    cut = stairs[0] | shifted(stairs[0] & terraces.facing(NORTH), 0, -1) & is_open
    laid = np.where(cut, tiles.cut[pieces_of(cut)], NO_TILE)
    for is_east, (side, out) in enumerate(((WEST, -1), (EAST, 1))):
        rows, columns = np.nonzero(stairs[1] & terraces.facing(side))
        piece = pieces_of(stairs[1])[rows, columns]
        own = tiles.built[is_east, np.sign(piece & TO_NORTH), np.sign(piece & TO_SOUTH)]
        laid[rows, (columns + out).clip(0, laid.shape[1] - 1)] = own[:, is_east]
        laid[rows, columns] = own[:, 1 - is_east]
    return laid


def _cut(sheet: TileSheet, piece: int) -> Integers:
    """Worn treads, cut back into the rock, which shades them from the west."""
    side, unit = sheet.side, sheet.unit
    steps = np.tile(band_of(side, "5554421155444211"), side)
    chips = Stream(piece, "treads").uniform(side, side // 4).repeat(4, 1) < 0.2
    steps = np.where(np.roll(chips, 1, 1) & (steps > BASE), steps - 1, steps)
    y, x = np.indices((side, side)) // unit
    jut = (y % 8 > 1) * 1 + (y % 8 > 4)
    if not piece & TO_WEST:
        steps = np.select(
            [x < 1 + jut, x < 2 + jut, x < 5 + jut], [DIM, INK, np.maximum(steps - 2, INK)], steps
        )
    if not piece & TO_EAST:
        steps = np.select([x > 14 - jut, x > 13 - jut], [BASE, INK], steps)
    tile = sheet.shades["treads"][steps]
    if piece & TO_SOUTH and not piece & TO_NORTH:
        tile[: side // 2] = EMPTY  # The flight starts at the cliff's lip.
    return tile


def _built(sheet: TileSheet, is_east: int, runs_north: int, runs_south: int) -> Integers:
    """Two tiles of stone treads, which climb on a wall that shows to the south."""
    y, x = np.indices((sheet.side, sheet.side * 2)) // sheet.unit
    tread, across = np.divmod(x - 1, len(TREAD))
    top = -1 if runs_north else (TREADS - 1 - tread) * NORTH_RISE
    brink = USUAL_TILE + 1 if runs_south else LOWEST_BRINK - tread * SOUTH_RISES[runs_north]
    steps = np.array(TREAD)[across]
    steps[(steps == PALE) & ((y + tread * 7) % 16 == 8)] = BASE
    steps[y == brink - 1] = np.where(across, LIGHT, DARK)[y == brink - 1]
    wall = np.where((y % 4 == 3) | ((x + y // 4 * 3) % 6 == 0), DARK, DIM)
    steps = np.where(y >= brink, wall, steps)
    steps[(y == top) | (x == 0) | (y == USUAL_TILE - 1) & (not runs_south)] = INK
    tiles = np.where(
        (y >= np.maximum(top, 0)) & (tread < TREADS), sheet.shades["stone"][steps], EMPTY
    )
    return tiles[:, ::-1] if is_east else tiles
