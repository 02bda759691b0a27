"""A tile map as plain records, and its picture.

Pictures are indices into the level's colours, and 0 is clear. Lengths are pixels, with x to the
east and y to the south. Tiles are numbered from 0, row by row through the tileset's picture.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Flags, Integers

NO_TILE = -1
# A cell's neighbours as (east, south), clockwise from north. Bit i of a mask stands for the ith.
NEIGHBOURS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST = (
    1 << bit for bit in range(8)
)
SURROUNDED = 255


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class TerrainTile(NamedTuple):
    tile: int
    mask: int  # the neighbours that are of its terrain too
    # How often a brush should pick it, beside others of its mask. A tile with none is a twin that
    # does not block, as under a bridge.
    chance: float = 1.0


class TerrainSet(NamedTuple):
    """A "corners and sides" blob set: at least one tile for each of the 47 BLOB_MASKS.

    It is painted on a layer of its own, where every other cell is empty.
    """

    name: str
    tiles: tuple[TerrainTile, ...]


class Tileset(NamedTuple):
    """Its layout is the same in every season."""

    tile: int  # the side of one
    picture: Bytes  # (rows, columns), with no margins or gaps
    terrains: tuple[TerrainSet, ...]
    # Each moving tile's count of frames. The tile is the first, and the rest follow it in its row.
    animations: dict[int, int]
    frame_milliseconds: int
    blocks: dict[int, tuple[Box, ...]]  # the parts of a tile that stop a walker
    names: dict[int, str]  # of every tile that may be laid, such as "water" or "stairs"

    @property
    def columns(self) -> int:
        return self.picture.shape[1] // self.tile

    @property
    def tiles(self) -> Bytes:
        """(tiles, side, side)."""
        side = self.tile
        return (
            self.picture.reshape(-1, side, self.columns, side)
            .swapaxes(1, 2)
            .reshape(-1, side, side)
        )


class TileLayer(NamedTuple):
    name: str
    tiles: Integers  # (rows, columns), with NO_TILE where it is empty
    terrain: str | None = None  # the set that it is painted with, if any


class Stamp(NamedTuple):
    """A thing's picture, which any number of objects may show."""

    name: str  # such as "oak". Several stamps may share one.
    box: Box  # in the atlas
    foot: tuple[int, int]  # from the box's top left corner
    blocks: Box | None = None  # from the foot


class LevelObject(NamedTuple):
    stamp: int
    x: int  # of its foot
    y: int


class Marker(NamedTuple):
    """A place where a walker can stand."""

    name: str  # no two are alike: "start", "door-1", "bridge-1", "stairs-1"
    kind: str  # "start", "door", "cave", "landmark", "bridge" or "stairs"
    x: int
    y: int


class Level(NamedTuple):
    colours: Bytes  # (colours, 3), for indices from 1
    tileset: Tileset
    layers: tuple[TileLayer, ...]  # from the bottom up; all lie under the objects
    atlas: Bytes  # (rows, columns): the stamps' pictures
    stamps: tuple[Stamp, ...]
    objects: tuple[LevelObject, ...]  # in the order of drawing: by y, and then by x
    markers: tuple[Marker, ...]  # the start is the first

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns of tiles."""
        rows, columns = self.layers[0].tiles.shape
        return rows, columns


def blob_mask(mask: int) -> int:
    """Without the corners that do not count, since a side next to them is open."""
    for corner in (1, 3, 5, 7):
        if not (mask >> (corner - 1) & 1 and mask >> (corner + 1) % 8 & 1):
            mask &= ~(1 << corner)
    return mask


_BLOB_MASK_OF = np.array([blob_mask(mask) for mask in range(256)], np.uint8)
BLOB_MASKS = tuple(np.unique(_BLOB_MASK_OF).tolist())


def neighbour_masks(cells: Flags) -> Bytes:
    """Each cell's blob mask. What reaches the map's edge runs on beyond it."""
    (rows, columns), padded = cells.shape, np.pad(cells, 1, "edge").astype(np.uint8)
    masks = np.zeros(cells.shape, np.uint8)
    for bit, (east, south) in enumerate(NEIGHBOURS):
        masks |= padded[1 + south : 1 + south + rows, 1 + east : 1 + east + columns] << bit
    return _BLOB_MASK_OF[masks]


def level_picture(level: Level, frame: int = 0) -> Bytes:
    """(rows, columns) indices: the layers, and then the objects."""
    tileset, (rows, columns) = level.tileset, level.shape
    tiles, side = tileset.tiles, tileset.tile
    shown = np.arange(len(tiles))
    for first, count in tileset.animations.items():
        shown[first] += frame % count
    cells = np.zeros((rows, columns, side, side), np.uint8)
    for layer in level.layers:
        laid = layer.tiles != NO_TILE
        over = tiles[shown[layer.tiles[laid]]]
        cells[laid] = np.where(over, over, cells[laid])
    picture = cells.swapaxes(1, 2).reshape(rows * side, columns * side)
    for stamp, x, y in level.objects:
        _, box, (foot_x, foot_y), _ = level.stamps[stamp]
        left, top = x - foot_x, y - foot_y
        under = picture[
            max(top, 0) : max(top + box.height, 0), max(left, 0) : max(left + box.width, 0)
        ]
        over = level.atlas[box.y + max(-top, 0) :, box.x + max(-left, 0) :]
        over = over[: under.shape[0], : under.shape[1]]
        np.copyto(under, over, where=over > 0)
    return picture


def share_a_map(first: Level, second: Level) -> bool:
    """Whether they differ only in their pictures, as a level's seasons do."""

    def plan(level: Level) -> tuple[object, ...]:
        layers = [(layer.name, layer.tiles.tobytes()) for layer in level.layers]
        stamps = [stamp.name for stamp in level.stamps]
        return layers, stamps, level.objects, level.tileset.picture.shape

    return plan(first) == plan(second)


def blocked_pixels(level: Level) -> Flags:
    """(rows, columns): all that the tiles' and the objects' boxes cover."""
    side, (rows, columns) = level.tileset.tile, level.shape
    # The last is for NO_TILE.
    shapes = np.zeros((len(level.tileset.tiles) + 1, side, side), bool)
    for tile, boxes in level.tileset.blocks.items():
        for x, y, width, height in boxes:
            shapes[tile, y : y + height, x : x + width] = True
    cells = np.zeros((rows, columns, side, side), bool)
    for layer in level.layers:
        cells |= shapes[layer.tiles]
    blocked = cells.swapaxes(1, 2).reshape(rows * side, columns * side)
    for stamp, x, y in level.objects:
        if box := level.stamps[stamp].blocks:
            left, top = x + box.x, y + box.y
            blocked[
                max(top, 0) : max(top + box.height, 0), max(left, 0) : max(left + box.width, 0)
            ] = True
    return blocked
