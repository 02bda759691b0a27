"""A carpet of ferns as a blob set: a calm top, and a fringe of overlapping clumps.

A clump that lies across a tile's border stands only if every cell that it touches is of the
terrain. Both tiles can tell that from their masks, so they join.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Integers
from seedscape.basics.chance import Stream
from seedscape.formats.levels import (
    BLOB_MASKS,
    EAST,
    NORTH,
    NORTH_EAST,
    NORTH_WEST,
    SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
    SURROUNDED,
    WEST,
)
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels import marks
from seedscape.media.pixels.levels.blobs import USUAL_TILE
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.terrains import add_middles, textures_of
from seedscape.media.pixels.levels.tones import BASE
from seedscape.media.pixels.top_down.drawing import enlarged, glyph_steps


class Clump(NamedTuple):
    top: int  # in the usual tile's pixels
    left: int
    glyph: int
    needs: int = 0  # the neighbours that it stands on
    hidden_by: int = SURROUNDED  # With all of these, it is part of the calm top.


# A glyph's outline is the same on both sides of a border that cuts it.
GLYPHS = (
    """
    ............
    ....55......
    ....5442....
    .55.5442.54.
    544524425442
    444432234442
    .24433333422
    .23333333332
    .55433335442
    544433334444
    444225432244
    122154442112
    .111444421..
    ..11144211..
    ....1111....
    """,
    """
    ............
    ...5....55..
    ..554...542.
    ..544225442.
    ..244234422.
    55533333325.
    544433333544
    444433333444
    ..2333333322
    .5543335543.
    544423354442
    444221244442
    .2211112442.
    ..11111111..
    ....1.11....
    """,
)
TOP = marks.scattered(*[(marks.FRONDS, count) for count in (0, 1, 1, 2)])
PLAIN = 0.35  # the fraction of inner tiles that have no frond
CORNERS = NORTH_EAST | SOUTH_EAST | SOUTH_WEST | NORTH_WEST
# Those that lie across borders, set as bricks are.
SHARED = (
    Clump(-8, -5, 0, NORTH_WEST, 0),
    Clump(-8, 11, 0, NORTH_EAST, 0),
    Clump(-7, 3, 1, NORTH, NORTH_WEST | NORTH_EAST),
    Clump(0, -7, 1, WEST, NORTH_WEST | SOUTH_WEST),
    Clump(0, 9, 1, EAST, NORTH_EAST | SOUTH_EAST),
    Clump(8, -5, 0, SOUTH_WEST, 0),
    Clump(8, 11, 0, SOUTH_EAST, 0),
    Clump(9, 3, 1, SOUTH, SOUTH_WEST | SOUTH_EAST),
)
MIDDLES = (Clump(0, 1, 0), Clump(0, 3, 1), Clump(0, 3, 0))  # one for each variant of an edge


def add_ferns(sheet: TileSheet, name: str) -> None:
    """In the paint of the same name."""
    glyphs, shades, unit = [*map(glyph_steps, GLYPHS)], sheet.shades[name], sheet.unit
    for middle in MIDDLES:
        for mask in BLOB_MASKS[:-1]:
            steps = enlarged(_fringe(glyphs, mask, middle), unit)[unit:-unit, unit:-unit]
            sheet.add_to_terrain(name, mask, np.where(steps < 0, EMPTY, shades[steps]), 1.0)
    add_middles(sheet, name, textures_of(TOP, sheet.side, Stream(0, name)), PLAIN)


def _fringe(glyphs: list[Integers], mask: int, middle: Clump) -> Integers:
    """The steps of a usual tile and a pixel all round it, with -1 where it is clear."""
    side = USUAL_TILE
    around = np.full((side * 3, side * 3), -1)
    # A corner is cut, so that a staircase of cells becomes a diagonal.
    is_corner = mask.bit_count() == 3 and mask & CORNERS
    for top, left, number, needs, hidden_by in sorted(SHARED if is_corner else (*SHARED, middle)):
        if mask & needs == needs:
            glyph = glyphs[number]
            under = around[side + top :, side + left :][: len(glyph), : glyph.shape[1]]
            np.copyto(under, BASE if mask & hidden_by == hidden_by else glyph, where=glyph >= 0)
    return around[side - 1 : 1 - side, side - 1 : 1 - side]
