"""The tiles of terraces: a rim all round, and the rock faces and falls that hang from its south.

A terrace's middle is clear, so any ground may lie on it. A face is drawn as one tall strip, from
the rim's tile down, and then cut into tiles.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.chance import Stream
from seedscape.formats.levels import BLOB_MASKS, EAST, NO_TILE, SOUTH, SURROUNDED, WEST
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels.blobs import HAS, Insets, blobs, boxes_over, inner_line, wavy
from seedscape.media.pixels.levels.falls import rapid_frames, ropes, side_fall, splash_frames
from seedscape.media.pixels.levels.marks import voronoi
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.tones import BASE, DARK, DIM, INK, LIGHT, PALE

FACE_ROWS, VARIANTS = 2, 5
# How a face runs: straight, or down to the east at a terrace's south-west corner, or up to it.
STRAIGHT, WESTERN, EASTERN = range(3)
RIM = Insets(7.5, 11, 4, 11)  # the rock that shows round a terrace's top
SCREE_INSET = 7
TURF, SHADOW = 2.5, 5  # the bright edge of a top; what a cliff casts
# The blocks of a face: the depth of each course's middle in tiles, and how tall they are for
# their width.
COURSES, BLOCK_HEIGHT = (0.45, 1.5), 2.6


class CliffTiles(NamedTuple):
    faces: Integers  # [way, variant, row], where the rim's row is 0. The last casts no shadow.
    falls: Integers  # [way, banks, row]: bit 0 is a bank to the west, and bit 1 to the east
    rapids: Integers  # by the rim's mask
    splashes: Integers  # by banks
    # [side, banks, cells downstream], for falls to the east, north and west
    side_falls: Integers
    cave: Integers  # [row of the face, column]


def way_of(masks: Integers) -> Integers:
    """Of the face under each rim tile."""
    has_west, has_east = masks & WEST > 0, masks & EAST > 0
    return np.where(has_west == has_east, STRAIGHT, np.where(has_east, WESTERN, EASTERN))


def add_cliffs(sheet: TileSheet, ground: str) -> CliffTiles:
    """The terrain "terrace" and its faces, in the paints "rock", "water", "foam" and `ground`."""
    side, turf = sheet.side, sheet.shades[ground]
    feet = [turf[DARK]] * VARIANTS + [EMPTY]
    faces = [[_face(sheet, way, *each) for each in enumerate(feet)] for way in range(3)]

    for variant in range(3):
        _add_rims(sheet, turf, variant)
    sheet.add_to_terrain("terrace", SURROUNDED, np.full((side, side), EMPTY), 1.0)
    sheet.end_row()
    rapids = np.full(256, NO_TILE)
    rapids[list(BLOB_MASKS[:-1])] = [sheet.add("rapids", each) for each in rapid_frames(sheet)[:-1]]
    falls = np.array([[_fall(sheet, way, banks) for banks in range(4)] for way in range(3)])
    splashes = np.array([sheet.add("splash", splash_frames(sheet, banks)) for banks in range(4)])
    side_falls = [
        [
            [sheet.add("fall", np.rot90(each, turns, (1, 2))) for each in side_fall(sheet, banks)]
            for banks in range(4)
        ]
        for turns in (1, 2, 3)
    ]
    return CliffTiles(np.array(faces), falls, rapids, splashes, np.array(side_falls), _cave(sheet))


def add_scree(sheet: TileSheet) -> None:
    """A blob set of fallen rock. It lies under every cliff, and shows beyond its sides and back."""
    side, rock = sheet.side, sheet.shades["rock"]
    for variant in range(3):
        shapes = blobs(wavy(SCREE_INSET, 2.5, 2, side, Stream(variant, "scree")), side, 0.2)
        steps = np.maximum(_rim_steps(np.ones_like(shapes), variant + 3)[-1] - 1, DARK)
        tiles = np.where(shapes, rock[np.where(inner_line(shapes), INK, steps)], EMPTY)
        for mask, tile in zip(BLOB_MASKS, tiles, strict=True):
            sheet.add_to_terrain("scree", mask, tile, 1.0)


def _cave(sheet: TileSheet) -> Integers:
    """A round arch, to lay over two cells of a straight face."""
    side, unit, rock = sheet.side, sheet.unit, sheet.shades["rock"]
    y, x = (np.indices((side * FACE_ROWS, side * 2)) + 0.5) / unit
    across, up = x - 16, np.maximum(14 - y, 0)
    out = np.sqrt(across * across + up * up) + (y // 5 + x // 7) % 2 * 0.8
    is_joint = (y + np.abs(across) // 4 * (up > 4) * 2) % 6 < 1
    arch = np.where(is_joint, DARK, np.where(across < 3, LIGHT, PALE))
    is_sill = y > 16 * FACE_ROWS - RIM.south - 1
    shades = np.select(
        [is_sill & (out < 12), is_sill, out < 9.5, out < 11, out < 14, out < 15],
        [
            sheet.shades["path"][DARK],
            EMPTY,
            sheet.shades["hollow"][BASE],
            rock[DARK],
            rock[arch],
            rock[INK],
        ],
        EMPTY,
    )
    tiles = shades.reshape(FACE_ROWS, side, 2, side).swapaxes(1, 2)
    return np.array([[sheet.add("cave", each) for each in row] for row in tiles])


def _add_rims(sheet: TileSheet, turf: Integers, variant: int) -> None:
    """Turf hangs over the rock in teeth. Under a south edge's shadow, the face shows."""
    side, unit, rock = sheet.side, sheet.unit, sheet.shades["rock"]
    rim, stream = Insets(*(each * unit for each in RIM)), Stream(variant, "rim")
    teeth, bulges = wavy(0, 1.0, 2.4, side, stream), wavy(0, 0, 1.6, side, stream)
    outer = blobs(Insets(bulges.north, 0, 0, 0), side, 0)
    top = blobs(rim.plus(*(-each for each in teeth)), side, 0) & outer
    inner = blobs(rim.plus(*(each + unit * TURF - 1 for each in bulges)), side, 0)
    rims = np.where(outer & ~top, rock[_rim_steps(outer, variant)], EMPTY)
    rims[top] = turf[BASE]
    rims[top & ~inner] = turf[PALE]
    rims[inner_line(top)] = turf[LIGHT]
    rims[inner_line(~top) & outer] = rock[INK]
    for index, mask in enumerate(BLOB_MASKS[:-1]):
        if not mask & SOUTH:
            depth = _depths(side, int(way_of(np.array(mask))))[:side]
            is_bare = ~top[index] & ~inner_line(~top[index])
            rims[index][is_bare & (depth >= 0)] = rock[DARK]
            rims[index][is_bare & (depth > RIM.south * unit)] = EMPTY
        boxes = boxes_over(outer[index] & ~top[index], 0.1)
        sheet.add_to_terrain("terrace", mask, rims[index], 1.0, boxes)
        if not variant:
            sheet.add_to_terrain("terrace", mask, np.full((side, side), EMPTY), 0)


def _depths(side: int, way: int) -> Integers:
    """For a strip: each pixel's depth below the lip."""
    x = np.arange(side)
    lip = (np.full(side, side), x + 1, side - x)[way] - int(RIM.south) * side // 16 - (way > 0)
    return np.arange(side * (FACE_ROWS + 1))[:, None] - lip


def _rim_steps(outer: Flags, variant: int) -> Integers:
    """Crags seen from above: lit on a terrace's west side, and shaded on its east."""
    side = outer.shape[-1]
    y, x = (np.indices((side, side)) + 0.5) / side
    seeds = np.array([(0.2, 0), (0.8, 0), (0.2, 1), (0.8, 1), (0.3, 0.5), (0.7, 0.5)])
    seeds[4:] += Stream(variant, "crags").signed(2, 2) * 0.14

    def crags(east: float, south: float) -> Integers:
        return voronoi(seeds, x + east / side, y + south / side)[0]

    steps = np.full(outer.shape, BASE)
    steps[:, crags(0, 0) != crags(0, -2)] = PALE
    steps[:, crags(0, 0) != crags(0, 3)] = DIM
    steps[:, crags(0, 0) != crags(0, 1)] = DARK
    steps -= (x > 0.5) & ~HAS[2] & (steps > DARK)
    # Its sides have no outline, since scree carries the rock on beyond them.
    steps[(y < 1 / side) & ~HAS[0]] = INK
    steps[inner_line(outer)] = INK
    return steps


def _face(sheet: TileSheet, way: int, variant: int, shadow: int) -> list[int]:
    side, unit, rock = sheet.side, sheet.unit, sheet.shades["rock"]
    depth, height = _depths(side, way), side * FACE_ROWS
    steps = _rock_steps(side, variant, height)[depth.clip(0, height - 1), np.arange(side)]
    steps = (steps + (0, 1, -1)[way] * (steps > DARK)).clip(INK, LIGHT)
    # The ground's blades stand before its foot.
    foot = height - wavy(0, 0, 2.6, side, Stream(variant, "foot")).south
    steps[depth >= foot - 1] = INK
    is_face = (depth >= 0) & (depth < foot)
    is_shaded = (depth >= 0) & (depth < foot + SHADOW * unit)
    return _cut(
        sheet, "cliff", np.select([is_face, is_shaded], [rock[steps], shadow], EMPTY)[None], is_face
    )


def _rock_steps(side: int, variant: int, height: int) -> Integers:
    """(height, side): tall blocks. Those at a tile's sides are the same in every variant."""
    own, seeds = Stream(variant, "blocks"), []
    for course, depth in enumerate(COURSES):
        x = 0.1 - course * 0.2
        seeds += [(x, depth), (x + 1, depth)]
        seeds += [(own.between(0.4, 0.6), depth + own.between(-0.6, 0.6))]
    y, x = (np.indices((height, side)) + 0.5) / side
    places = np.array(seeds) / (1, BLOCK_HEIGHT)

    def blocks(east: float, south: float) -> Integers:
        return voronoi(places, x + east / side, (y + south / side) / BLOCK_HEIGHT)[0]

    block, bevel = blocks(0, 0), side / 16
    steps = np.full(block.shape, BASE)
    steps[block != blocks(bevel * 3, bevel * 2)] = DIM
    steps[block != blocks(-bevel, -bevel * 2.4)] = PALE
    # It darkens toward its foot, along a line that differs from block to block.
    steps -= y > 1.25 + block % 3 * 0.16
    steps[(block != blocks(1, 0)) | (block != blocks(0, 1))] = DARK
    steps[y < 0.42] = np.minimum(steps[y < 0.42], DIM)
    steps[y < 0.17] = DARK
    return steps


def _cut(sheet: TileSheet, name: str, frames: Integers, blocks: Flags) -> list[int]:
    rows = [slice(row * sheet.side, (row + 1) * sheet.side) for row in range(FACE_ROWS + 1)]
    return [sheet.add(name, frames[:, each], boxes_over(blocks[each], 0.3)) for each in rows]


def _fall(sheet: TileSheet, way: int, banks: int) -> list[int]:
    depth = _depths(sheet.side, way)
    is_shown = depth < sheet.side * FACE_ROWS + RIM.south * sheet.unit
    return _cut(sheet, "fall", np.where(is_shown, ropes(sheet, depth, banks), EMPTY), depth >= 0)
