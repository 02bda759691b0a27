"""The tiles of terraces: a rim all round, and the rock faces and falls that hang from its south.

A terrace's top is clear, so any ground may lie on it. A face is drawn as one tall strip, from the
rim's tile down, and then cut into tiles.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.basics.chance import Stream
from seedscape.formats.levels import BLOB_MASKS, EAST, NO_TILE, SOUTH, SURROUNDED, WEST
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels.blobs import Insets, blobs, boxes_over, inner_line, moved, wavy
from seedscape.media.pixels.levels.marks import voronoi
from seedscape.media.pixels.levels.sheet import FRAMES, TileSheet
from seedscape.media.pixels.levels.tones import BASE, DARK, INK, LIGHT, PALE

FACE_ROWS, VARIANTS = 2, 4
# How a face runs: straight, or down to the east at a terrace's south-west corner, or up to it.
STRAIGHT, WESTERN, EASTERN = range(3)
RIM = Insets(3.5, 5, 4, 5)  # the rock that shows round a terrace's top
# The blocks of a face: the depth of each course's middle in tiles, and how tall they are for
# their width.
COURSES, BLOCK_HEIGHT = (0.3, 0.95, 1.6), 1.25


class CliffTiles(NamedTuple):
    faces: Integers  # [way, variant, row], where the rim's row is 0
    falls: Integers  # [way, banks, row]: bit 0 is a bank to the west, and bit 1 to the east
    rapids: Integers  # by the rim's mask
    splashes: Integers  # by banks


def way_of(masks: Integers) -> Integers:
    """Of the face under each rim tile."""
    has_west, has_east = masks & WEST > 0, masks & EAST > 0
    return np.where(has_west == has_east, STRAIGHT, np.where(has_east, WESTERN, EASTERN))


def add_cliffs(sheet: TileSheet) -> CliffTiles:
    """The terrain "terrace" and its faces, in the paints "rock", "water" and "foam"."""
    side, rock = sheet.side, sheet.shades["rock"]
    outer = blobs(Insets(0, 0, 0, 0), side, 0)
    masks, rapids = np.array(BLOB_MASKS), np.full(256, NO_TILE)
    faces = np.array([[_face(sheet, way, each) for each in range(VARIANTS)] for way in range(3)])
    for variant in range(2):
        teeth = wavy(0, 0.8, 1.6, side, Stream(variant, "rim"))
        top = blobs(
            Insets(*(each * sheet.unit for each in RIM)).plus(*(-each for each in teeth)), side, 0
        )
        rims = np.where(outer & ~top, rock[_rim_steps(outer, top, variant)], EMPTY)
        for index, mask in enumerate(BLOB_MASKS[:-1]):
            shape = outer[index] & ~top[index]
            if not mask & SOUTH:  # The face shows through, under the lip.
                below = np.logical_or.accumulate(top[index], 0) & ~top[index]
                shape |= below
                rims[index][below | _lower_corner(side, int(way_of(masks[index])))] = EMPTY
                rims[index][below & moved(top[index], 0, 1)] = rock[INK]
            sheet.add_to_terrain("terrace", mask, rims[index], 1.0, boxes_over(shape, 0.1))
            if not variant:
                sheet.add_to_terrain("terrace", mask, np.full((side, side), EMPTY), 0)
    sheet.add_to_terrain("terrace", SURROUNDED, np.full((side, side), EMPTY), 1.0)
    sheet.end_row()
    for index, mask in enumerate(BLOB_MASKS[:-1]):
        rapids[mask] = sheet.add("rapids", _rapids(sheet, index))
    falls = np.array([[_fall(sheet, way, banks) for banks in range(4)] for way in range(3)])
    splashes = np.array([sheet.add("splash", _splash(sheet, banks)) for banks in range(4)])
    return CliffTiles(faces, falls, rapids, splashes)


def _lower_corner(side: int, way: int) -> Flags:
    return _depths(side, way)[:side] >= 0


def _depths(side: int, way: int) -> Integers:
    """For a strip: each pixel's depth below the lip."""
    x = np.arange(side)
    lip = (np.full(side, side), x + 1, side - x)[way] - int(RIM.south) * side // 16 - (way > 0)
    return np.arange(side * (FACE_ROWS + 1))[:, None] - lip


def _rim_steps(outer: Flags, top: Flags, variant: int) -> Integers:
    """Rounded stones, lit from the west."""
    side = outer.shape[-1]
    y, x = np.indices((side, side)) * 16 / side
    seeds = np.array([(2, 4), (14, 3), (2.5, 12), (13.5, 11), (8, 2), (8, 14), (8, 8)], float)
    seeds += Stream(variant, "stones").signed(len(seeds), 2) * 1.2
    around = np.array([(east, south) for east in (-16, 0, 16) for south in (-16, 0, 16)])
    _, gaps = voronoi((seeds + around[:, None]).reshape(-1, 2), x, y)
    reach = 1 + side // 16
    steps = np.where(moved(top, reach * 2, 0) & ~moved(top, -reach, 0), BASE - 1, BASE)
    steps[inner_line(~top) & ~moved(top, 1, 0)] = PALE
    steps[:, gaps < 0.9] -= 1
    steps[inner_line(~top) & moved(top, 1, 0)] = PALE
    steps[inner_line(outer)] = INK
    return steps


def _face(sheet: TileSheet, way: int, variant: int) -> list[int]:
    side, rock = sheet.side, sheet.shades["rock"]
    depth, height = _depths(side, way), side * FACE_ROWS + sheet.unit * 2
    x = np.broadcast_to(np.arange(side), depth.shape)
    texture = _rock_steps(side, variant, height)
    steps = texture[depth.clip(0, height - 1), x]
    steps = (steps + (0, 1, -1)[way] * (steps > DARK)).clip(INK, LIGHT)
    # The ground's blades stand before its foot.
    blades = wavy(0, 0, 2.4, side, Stream(variant, "foot")).south
    is_face = (depth >= -sheet.unit * 2 * (way == STRAIGHT) * 0) & (depth < height - blades)
    steps[~moved_up(is_face)] = INK
    strip = np.where(is_face, rock[steps], EMPTY)
    return _cut(sheet, "cliff", strip[None], is_face)


def moved_up(shape: Flags) -> Flags:
    return np.vstack([shape[1:], np.zeros_like(shape[:1])])


def _rock_steps(side: int, variant: int, height: int) -> Integers:
    """(height, side): courses of blocks. Those at a tile's sides are the same in every variant."""
    shared, own = Stream(0, "blocks"), Stream(variant, "own blocks")
    seeds = []
    for course, depth in enumerate(COURSES):
        x, y = shared.between(-0.08, 0.08), depth + shared.between(-0.1, 0.1) + course % 2 * 0.1
        seeds += [(x, y), (x + 1, y), (own.between(0.42, 0.58), depth + own.between(-0.35, 0.35))]
    y, x = (np.indices((height, side)) + 0.5) / side
    stretch = np.array([1, 1 / BLOCK_HEIGHT])
    places = np.array(seeds) * stretch

    def blocks(east: float, south: float) -> Integers:
        return voronoi(places, x + east / side, (y + south / side) * stretch[1])[0]

    block, bevel = blocks(0, 0), 1 + side // 32
    steps = np.where(y > 1.45, BASE - 1, np.full(block.shape, BASE))
    steps[(block != blocks(bevel + 1.5, bevel + 1))] = BASE - 1
    steps[(block != blocks(-bevel * 0.6, -bevel - 0.6))] = PALE
    steps[(y > 1.45) & (steps == PALE)] = BASE
    steps[(block != blocks(1, 0)) | (block != blocks(0, 1))] = DARK
    steps[y < 0.2] = np.minimum(steps[y < 0.2], BASE - 1)
    steps[y < 0.12] = DARK
    return steps


def _cut(sheet: TileSheet, name: str, frames: Integers, blocks: Flags) -> list[int]:
    rows = [slice(row * sheet.side, (row + 1) * sheet.side) for row in range(FACE_ROWS + 1)]
    return [sheet.add(name, frames[:, each], boxes_over(blocks[each], 0.3)) for each in rows]


def _fall(sheet: TileSheet, way: int, banks: int) -> list[int]:
    """Streaks that run down by a quarter of their period in each frame."""
    side, unit = sheet.side, sheet.unit
    water, foam, rock = (sheet.shades[each] for each in ("water", "foam", "rock"))
    depth, stream = _depths(side, way), Stream(0, "fall")
    phases = stream.uniform(side // 2).repeat(2)
    lengths = (0.2 + stream.uniform(side // 2) * 0.45).repeat(2)
    frames = []
    for frame in range(FRAMES):
        along = (depth / side + phases - frame / FRAMES) % 1
        strip = np.where(along < lengths, water[LIGHT], water[PALE])
        strip[along > 0.82] = water[BASE]
        strip[along < lengths * (0.2 + depth / side * 0.35)] = foam[PALE]
        strip[depth < unit * (2 + along * 3)] = foam[PALE]
        strip[depth < unit] = water[LIGHT]
        for bank, columns in ((1, strip), (2, strip[:, ::-1])):
            if banks & bank:
                columns[:, :unit], columns[:, unit : unit * 2] = rock[INK], water[DARK]
        frames.append(np.where(depth >= -unit * along * 3, strip, EMPTY))
    frames_array = np.where(depth < side * FACE_ROWS + RIM.south * unit, frames, EMPTY)
    return _cut(sheet, "fall", frames_array, depth >= 0)


def _bubbles(side: int, frame: int) -> Floats:
    """For each pixel, its distance from the nearest of some bubbles that circle, in tiles."""
    seeds = (np.indices((3, 3)).reshape(2, -1).T + Stream(0, "bubbles").uniform(9, 2) * 0.7) / 3
    circle = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * 0.05
    seeds += circle[(np.arange(9) + frame) % FRAMES]
    y, x = (np.indices((side, side))[..., None] + 0.5) / side
    east, south = ((own - at + 0.5) % 1 - 0.5 for own, at in ((x, seeds[:, 0]), (y, seeds[:, 1])))
    return np.sqrt(east * east + south * south).min(-1)


def _foam(sheet: TileSheet, thickness: Floats) -> Integers:
    """Frames of foam, which is solid at a thickness of 1."""
    water, foam = sheet.shades["water"], sheet.shades["foam"]
    left = thickness * 0.3 - np.array([_bubbles(sheet.side, frame) for frame in range(FRAMES)])
    return np.select([left > 0.05, left > 0], [foam[PALE], water[LIGHT]], EMPTY)


def _rapids(sheet: TileSheet, index: int) -> Integers:
    side = sheet.side
    rings = [blobs(Insets(*[each * sheet.unit] * 4), side, 0)[index] for each in (0, 4, 8, 11)]
    return _foam(sheet, rings[0] * (1.0 - rings[1] * 0.25 - rings[2] * 0.3 - rings[3] * 0.45))


def _splash(sheet: TileSheet, banks: int) -> Integers:
    y, x = (np.indices((sheet.side, sheet.side)) + 0.5) / sheet.side
    ends = np.maximum((0.35 - x) * (banks & 1), (x - 0.65) * (banks >> 1)).clip(0)
    return _foam(sheet, 1.25 - y * 1.5 - ends * 1.5)
