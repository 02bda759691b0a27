"""Arched bridges. Each kind of span is drawn whole, with a margin, and cut into tiles."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags, Integers
from seedscape.formats.levels import BLOB_MASKS, NO_TILE, TileLayer, neighbour_masks
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels.blobs import Insets, blobs
from seedscape.media.pixels.levels.cells import shifted
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.tones import DARK
from seedscape.media.pixels.top_down.drawing import enlarged, glyph_steps
from seedscape.media.pixels.top_down.stance import SMALL_TILE as SIDE

SPAN, WIDTHS = 5, (1, 3)  # tiles. A longer or wider bridge repeats its middle.
RISE, RAIL = 9, 9  # pixels: of the arch, and of a rail over the deck
SHADOW = 5  # pixels that it casts on the water
SURFACE = (9, 6, 5, 6)  # the insets of the water within its banks, clockwise from north
POST = ".00000. 0555540 0544430 0111110" + " 0432210" * 9 + " .00000."
POST_WIDTH = 7


class BridgeTiles(NamedTuple):
    """For each of WIDTHS, tiles by [across, along], with one of margin to each side."""

    southward: list[Integers]
    eastward: list[Integers]


def add_bridges(sheet: TileSheet) -> BridgeTiles:
    shades = np.append(sheet.shades["timber"], EMPTY)

    def cut(steps: Integers, is_eastward: bool) -> Integers:
        large = enlarged(shades[steps], sheet.unit)
        tiles = large.reshape(len(steps) // SIDE, sheet.side, -1, sheet.side).swapaxes(1, 2)
        tiles = tiles if is_eastward else tiles.swapaxes(0, 1)
        names = ["bridge-side", *["bridge"] * (len(tiles) - 2), "bridge-side"]
        return np.array(
            [
                [sheet.add(name, each) for each in row]
                for name, row in zip(names, tiles, strict=True)
            ]
        )

    sheet.end_row()
    return BridgeTiles(
        [cut(_southward(each), False) for each in WIDTHS],
        [cut(_eastward(each), True) for each in WIDTHS],
    )


def add_bridge_shadows(sheet: TileSheet) -> Integers:
    """[place, water's tile]: east of a span, south of one, and under one. They keep off banks."""
    side, unit, shade = sheet.side, sheet.unit, sheet.shades["water"][DARK]
    surfaces = blobs(Insets(*[each * unit for each in SURFACE]), side)
    y, x = np.indices((side, side))
    return np.array(
        [
            [sheet.add("bridge-shadow", np.where(each & part, shade, EMPTY)) for each in surfaces]
            for part in (x < (SHADOW + 2) * unit, y < SHADOW * unit, y >= 0)
        ]
    )


def shadow_layer(tiles: Integers, water: Flags, spans: Flags) -> TileLayer:
    masks = np.searchsorted(BLOB_MASKS, neighbour_masks(water))
    places = [spans[1], shifted(spans[1], 0, 1), shifted(spans[0], 1, 0)]
    laid = np.select([each & water for each in places], list(tiles[::-1, masks]), NO_TILE)
    return TileLayer("bridge-shadows", laid)


def lay_bridges(tiles: BridgeTiles, spans: Flags, banks: Flags) -> Integers:
    """`spans` are by the axis that they are walked along. Each rests on any `banks` at its ends."""
    laid = np.full(banks.shape, NO_TILE)
    for axis, tables in enumerate(tiles):
        own, cells, bank = (each if axis else each.T for each in (laid, spans[axis], banks))
        for across, along in ndimage.find_objects(ndimage.label(cells)[0]):
            first = along.start - int(along.start > 0 and bank[across, along.start - 1].all())
            last = along.stop + int(along.stop < own.shape[1] and bank[across, along.stop].all())
            width = across.stop - across.start
            table = tables[width > 1]
            rows = [0, *(_stretched(width, len(table) - 2) + 1), len(table) - 1]
            for row, pieces in enumerate(table[rows], across.start - 1):
                if 0 <= row < len(own):
                    line = own[row, first:last]
                    is_laid = (line == NO_TILE) | (across.start <= row < across.stop)
                    line[is_laid] = pieces[_stretched(last - first, SPAN)][is_laid]
    return laid


def _stretched(count: int, pieces: int) -> Integers:
    """Which of so many pieces each of `count` cells takes."""
    cells = np.arange(count)
    from_ends = np.minimum(cells, count - 1 - cells).clip(max=pieces // 2)
    return np.where(cells * 2 < count, from_ends, pieces - 1 - from_ends)


def _eastward(width: int) -> Integers:
    """Seen from the side: a back rail, the deck, a front rail, and the arch."""
    y, x = np.indices(((width + 2) * SIDE, SPAN * SIDE))
    out = 1 - np.minimum(np.minimum(x, x[:, ::-1]) / (SIDE * 2), 1)
    north, south = SIDE + 2, (width + 1) * SIDE - 1
    up = y + np.rint(RISE * (1 - out * out)).astype(int)
    planks = np.array([4, 4, 3, 2])[x % 4] - (x > SPAN * SIDE - SIDE) * (x % 4 < 2)
    steps = np.where((up >= north) & (up < south), planks - (up < north + 2) * 2, EMPTY)
    for foot, beam in ((north, "0"), (south - 3, "0433210")):
        steps = np.where(
            (up >= foot - RAIL) & (up < foot) & (x % 8 // 3 == 1),
            np.array([0, 0, 0, 3, 2, 0, 0, 0])[x % 8],
            steps,
        )
        for top, band in ((foot - RAIL, "05430"), (foot, beam)):
            for down, step in enumerate(band):
                steps[up == top + down] = int(step)
        for left in (0, SPAN * SIDE - POST_WIDTH):
            _post(steps, left, foot + len(beam) // 2 + 1)
    return steps


def _southward(width: int) -> Integers:
    """Seen along its length: its planks rise into the light, and then fall toward the viewer."""
    y, x = np.indices((SPAN * SIDE, (width + 2) * SIDE))
    west, east = SIDE - 2, (width + 1) * SIDE + 2
    slope = np.select([y < SIDE, y >= (SPAN - 1) * SIDE], [1, -1], 0)
    planks = np.array([4, 4, 4, 4, 4, 3, 3, 2])[y % 8] + slope * (y % 8 < 7) - (x < west + 8)
    planks -= (y % 8 == 2) & ((x + y // 8 * 11) % 16 < 5)
    steps = np.where((x >= west) & (x < east) & (y > 5), planks, EMPTY)
    steps[6, west:east], steps[-1, west:east] = 1, 0
    for left in (west, east - 5):
        steps[8:-8, left : left + 5] = 0, 3, 2, 1, 0
        for tile in range(SPAN):
            _post(
                steps,
                left - 1,
                (tile + 1) * SIDE - (not tile),
                None if tile in (0, SPAN - 1) else 9,
            )
    return steps


def _post(steps: Integers, left: int, foot: int, rows: int | None = None) -> None:
    post = glyph_steps(POST)[:rows]
    np.copyto(steps[foot - len(post) : foot, left : left + POST_WIDTH], post, where=post >= 0)
