"""The tiles of what is built: decks, stepping stones, fences and walls."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Integers
from seedscape.basics.chance import Stream
from seedscape.formats.levels import BLOB_MASKS, Box
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels.bridges import BridgeTiles, add_bridges
from seedscape.media.pixels.levels.cells import shifted
from seedscape.media.pixels.levels.marks import flagstones, glyph_steps
from seedscape.media.pixels.levels.pieces import TO_EAST, TO_NORTH, TO_SOUTH, TO_WEST, band_of
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.stairs import StairTiles, add_stairs
from seedscape.media.pixels.levels.tones import BASE, DARK, DIM, INK, LIGHT

POST = ".00. 0540 0430 0320 0320 0320 0320 0320 0320 0210 .00."
STONE = "..00000.. .0554440. 054443330 043333320 032222210 .0111110. ..00000.."


class WorkTiles(NamedTuple):
    """Each table is by a piece's number."""

    bridges: BridgeTiles
    stairs: StairTiles
    piers: Integers
    fences: Integers
    wall_faces: Integers
    stones: Integers  # a few variants
    piles: int  # what shows on the water, south of a deck


def add_works(sheet: TileSheet) -> WorkTiles:
    """And the terrain "wall". They need "timber", "fence", "stone", "treads" and "water"."""
    pieces, side = range(16), sheet.side
    sheet.end_row()
    piers = [sheet.add("pier", _pier(sheet, each)) for each in pieces]
    stairs = add_stairs(sheet)
    fences = [sheet.add("fence", *_fence(sheet, each)) for each in pieces]
    faces = [sheet.add("wall", _wall_face(sheet, each), sheet.whole) for each in pieces]
    stones = []
    for x, y in ((3, 4), (5, 6), (4, 3)):
        tile = np.full((side, side), EMPTY)
        _stamp(tile, STONE, x, y + 1, np.full(6, sheet.shades["water"][LIGHT]))
        _stamp(tile, STONE, x, y, sheet.shades["stone"])
        stones.append(sheet.add("stepping-stone", tile))
    piles = np.full((side, side), EMPTY)
    piles[: 7 * sheet.unit] = sheet.shades["water"][DARK]
    _stamp(piles, ".555555. 5......5 .555555.", 4, 7, sheet.shades["water"])
    _stamp(
        piles,
        "011110 021110 032210 043210 043210 043210 043210 032110 .0000.",
        5,
        0,
        sheet.shades["timber"],
    )
    works = WorkTiles(
        add_bridges(sheet),
        stairs,
        np.array(piers),
        np.array(fences),
        np.array(faces),
        np.array(stones),
        sheet.add("piles", piles),
    )
    _add_wall(sheet)
    return works


def add_flat_bridges(sheet: TileSheet) -> Integers:
    """[is it walked from west to east, piece], for an overworld."""
    sheet.end_row()
    ways = [[_bridge(sheet, piece, way) for piece in range(16)] for way in (0, 1)]
    return np.array([[sheet.add("bridge", each) for each in pieces] for pieces in ways])


def _stamp(tile: Integers, glyph: str, x: int, y: int, shades: Integers) -> None:
    """The glyph and its place are in the usual tile's pixels."""
    unit = len(tile) // 16
    steps = glyph_steps(glyph).repeat(unit, 0).repeat(unit, 1)
    under = tile[y * unit :, x * unit :][: len(steps), : steps.shape[1]]
    steps = steps[: len(under), : under.shape[1]]
    np.copyto(under, shades[steps], where=steps >= 0)


def _planks(side: int) -> Integers:
    """They lie from west to east."""
    steps = np.tile(band_of(side, "4442433244413332"), side)
    grain = Stream(0, "planks").uniform(side, side // 4).repeat(4, 1) < 0.12
    return np.where(np.roll(grain, 2, 1) & (steps > DIM), 7 - steps, steps)


def _bridge(sheet: TileSheet, piece: int, is_level: int) -> Integers:
    side, unit, timber = sheet.side, sheet.unit, sheet.shades["timber"]
    steps = _planks(side).T.copy() if is_level else _planks(side)
    if not is_level:
        rail = band_of(side, "0541").T
        if not piece & TO_WEST:
            steps[:, : 4 * unit] = rail
        if not piece & TO_EAST:
            steps[:, -4 * unit :] = band_of(side, "1430").T
    else:
        if not piece & TO_NORTH:
            steps[: 6 * unit] = band_of(side, "054112")
        if not piece & TO_SOUTH:
            steps[-6 * unit :] = band_of(side, "154120")
    tile, post = timber[steps], "0000 0550 0430 0320 0320 0110"
    ends, rails = (TO_WEST, TO_EAST), (TO_NORTH, TO_SOUTH)
    for across, x in zip(ends, (0, 12), strict=True):
        for along, y in zip(rails, (0, 10), strict=True):
            if not piece & (across | along):
                _stamp(tile, post, x, y, timber)
            elif is_level and not piece & along and across == TO_WEST:
                _stamp(tile, post, 0, y, timber)
    return tile


def _pier(sheet: TileSheet, piece: int) -> Integers:
    """Broad boards, in a frame of beams."""
    unit, (y, x) = sheet.unit, np.indices((sheet.side, sheet.side)) // sheet.unit
    steps = np.where(y % 4 == 3, DIM, BASE + (y // 4 % 2 == 0))
    steps[(y % 8 == 1) & ((x + y) % 16 > 10)] = BASE
    for bit, edge, profile in (
        (TO_WEST, steps.T, "0541"),
        (TO_EAST, steps.T[::-1], "0341"),
        (TO_NORTH, steps, "0541"),
        (TO_SOUTH, steps[::-1], "01224541"),
    ):
        if not piece & bit:
            edge[: len(profile) * unit] = band_of(sheet.side, profile)
    tile = sheet.shades["timber"][steps]
    for across, left in ((TO_WEST, 0), (TO_EAST, 12)):
        if not piece & across:
            _stamp(tile, ".00. 0550 0440 0320 0320 0320 0210 .00.", left, 1, sheet.shades["timber"])
    return tile


def _fence(sheet: TileSheet, piece: int) -> tuple[Integers, tuple[Box, ...]]:
    side, unit, timber = sheet.side, sheet.unit, sheet.shades["fence"]
    tile, half = np.full((side, side), EMPTY), side // 2
    boxes = [Box(6 * unit, 9 * unit, 4 * unit, 5 * unit)]
    for bit, left in ((TO_WEST, 0), (TO_EAST, half)):
        if piece & bit:
            for top in (5, 9):
                tile[top * unit : (top + 3) * unit, left : left + half] = timber[
                    band_of(side, "430")
                ]
            boxes.append(Box(left, 9 * unit, half, 5 * unit))
    for bit, top in ((TO_NORTH, 0), (TO_SOUTH, half)):
        if piece & bit:
            tile[top : top + half, 6 * unit : 10 * unit] = timber[
                np.array([0, 4, 3, 0]).repeat(unit)
            ]
            boxes.append(Box(6 * unit, top, 4 * unit, half + unit * (bit == TO_NORTH)))
    _stamp(tile, POST, 6, 3, timber)
    return tile, tuple(boxes)


def _wall_face(sheet: TileSheet, piece: int) -> Integers:
    steps = flagstones(sheet.side, 1, Stream(0, "wall")) - 1

    if not piece & TO_NORTH:
        steps[: sheet.unit * 2] = DARK
    if not piece & TO_SOUTH:
        steps[-1] = INK
    for bit, edge in ((TO_WEST, steps[:, 0]), (TO_EAST, steps[:, -1])):
        if not piece & bit:
            edge[:] = INK
    return sheet.shades["stone"][steps]


def _add_wall(sheet: TileSheet) -> None:
    """Its top: a walk between battlements."""
    side, unit = sheet.side, sheet.unit
    y, x = np.indices((side, side))
    has = np.array(BLOB_MASKS)[:, None, None] >> np.arange(8)[:, None, None, None] & 1
    near = [y < 4 * unit, x >= side - 4 * unit, y >= side - 4 * unit, x < 4 * unit]
    parapet = np.zeros((len(BLOB_MASKS), side, side), bool)
    for index, strip in enumerate(near):
        parapet |= strip & (has[index * 2] == 0)
        parapet |= strip & near[(index + 1) % 4] & (has[index * 2 + 1] == 0)
    is_gap = ((x // (2 * unit) + 1) % 4 > 1) ^ ((y // (2 * unit) + 1) % 4 > 1)
    steps = np.where(parapet, np.where(is_gap, DIM, LIGHT), BASE)
    steps[~parapet & (shifted(parapet, 0, unit) | shifted(parapet, unit, 0))] = DARK
    for index, edge in enumerate((y == 0, x == side - 1, y < 0, x == 0)):
        steps[edge & (has[index * 2] == 0)] = INK
    for mask, tile in zip(BLOB_MASKS, sheet.shades["stone"][steps], strict=True):
        sheet.add_to_terrain("wall", mask, tile, 1.0, sheet.whole)
