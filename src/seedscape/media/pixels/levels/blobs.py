"""The shapes of a blob set's 47 tiles.

An edge lies a few pixels inside its terrain's cells. Its inset varies along a side, but is the
same at both ends, so any two legal neighbours join. Corners are cut nearly straight, so that a
staircase of cells becomes a diagonal.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Amount, Flags, Floats, blend, smoothstep
from seedscape.basics.chance import Stream
from seedscape.formats.levels import BLOB_MASKS, Box
from seedscape.media.pixels.levels.cells import shifted

USUAL_TILE = 16  # Lengths in the tiles' art are in its pixels.
ROUNDNESS = 0.42  # of a corner: 0 is a straight cut, and 1 is a quarter circle
ROUNDINGS = (0.1, 0.95, 0.5)  # of a set's variants
BOXES_ACROSS = 4  # Collision follows a shape to a quarter of a tile.


def _cut_tiles() -> Flags:
    """(cuts, 47): for each side, the tiles that have its edge, notch, corner and tip."""
    has_all, cuts = (np.array(BLOB_MASKS) >> np.arange(8)[:, None] & 1).astype(bool), []
    for index in range(4):
        has, has_corner, has_next, _, has_far, _, has_next_far, _ = np.roll(has_all, -index * 2, 0)
        is_corner, is_broad = ~has & ~has_next, has_far & has_next_far
        cuts += [~has, has & has_next & ~has_corner, is_corner & is_broad, is_corner & ~is_broad]
    return np.array(cuts)


CUT_BITS = (_cut_tiles() << np.arange(16)[:, None]).sum(0).astype(np.uint16)[:, None, None]


class Insets(NamedTuple):
    """Pixels from each open side: one number, or one for each pixel along it."""

    north: Amount
    east: Amount
    south: Amount
    west: Amount

    def plus(self, north: Amount, east: Amount, south: Amount, west: Amount) -> "Insets":
        return Insets(self.north + north, self.east + east, self.south + south, self.west + west)


def blobs(insets: Insets, side: int, roundness: float = ROUNDNESS) -> Flags:
    """(47, side, side): the pixels that each tile of BLOB_MASKS covers."""
    last, steps = side - 1, np.arange(side, dtype=float)
    north, east, south, west = (np.broadcast_to(each, side) for each in insets)
    # For each side, the pixels' distances from it, and its inset there.
    sides = (
        (steps[:, None], north[None]),
        (last - steps[None], east[:, None]),
        (last - steps[:, None], south[None]),
        (steps[None], west[:, None]),
    )
    cuts = np.zeros((side, side), np.uint16)  # For each pixel, a bit for each cut that takes it.
    for index, (gap, inset) in enumerate(sides):
        next_gap, next_inset = sides[(index + 1) % 4]
        notch = _norm(gap / np.maximum(inset, 1e-6), next_gap / np.maximum(next_inset, 1e-6), 0.3)
        taken = [gap < inset, notch < 1]
        # A corner's cut spans the tile, unless the tile is the tip of a strip.
        for reach, rounding in ((last, roundness), (last / 2, 1.0)):
            across = np.maximum(reach - gap, 0) / np.maximum(reach - inset, 0.5)
            along = np.maximum(reach - next_gap, 0) / np.maximum(reach - next_inset, 0.5)
            taken.append(_norm(across, along, rounding) > 1 + 1e-9)
        for bit, pixels in enumerate(taken, index * 4):
            cuts[pixels] |= 1 << bit
    return cuts & CUT_BITS == 0


def _norm(first: Floats, second: Floats, roundness: float) -> Floats:
    return blend(first + second, np.sqrt(first * first + second * second), roundness)


def wavy(inset: float, wave: float, tufts: float, side: int, stream: Stream) -> Insets:
    """Insets that swell by up to `wave`, with teeth of up to `tufts`."""
    unit, steps = side / USUAL_TILE, np.arange(side, dtype=float)
    teeth, draws = 2 + side // 8, stream.uniform(4, 4 + side // 8)
    crests, swings, heights = (0.3 + draws[:, :1] * 0.4) * side, draws[:, 1:2] * 2 - 1, draws[:, 2:]
    swell = np.minimum(smoothstep(1, crests, steps), smoothstep(side - 2, crests, steps))
    tooth, within = np.divmod((steps + 0.5) * teeth / side, 1)
    # Some teeth are missing, or the edge would be a zip.
    jag = (1 - np.abs(within - 0.5) * 2.4).clip(0) * (heights * 2 - 0.6).clip(0)[
        :, tooth.astype(int)
    ]
    jag *= (np.minimum(steps, steps[::-1]) > 0) * tufts * np.sqrt(unit)
    return Insets(*(inset + swell * wave * (np.sign(swings) + swings) / 2) * unit + jag)


def inner_line(shapes: Flags) -> Flags:
    """Their outermost pixels."""
    inside = (
        shifted(shapes, 1, 0)
        & shifted(shapes, -1, 0)
        & shifted(shapes, 0, 1)
        & shifted(shapes, 0, -1)
    )
    return shapes & ~inside


def boxes_over(shape: Flags, least_cover: float) -> tuple[Box, ...]:
    """A few boxes, over the parts of a tile that the shape covers more than this fraction of."""
    step = len(shape) // BOXES_ACROSS
    cover = shape.reshape(BOXES_ACROSS, step, BOXES_ACROSS, step).mean((1, 3)) > least_cover
    boxes: dict[tuple[int, int, int], Box] = {}  # by their bottom, left and right
    for row, flags in enumerate(cover.tolist()):
        ends = [
            at
            for at, pair in enumerate(zip([0, *flags], [*flags, 0], strict=True))
            if sum(pair) == 1
        ]
        for left, right in zip(ends[::2], ends[1::2], strict=True):
            box = boxes.pop(
                (row, left, right), Box(left * step, row * step, (right - left) * step, 0)
            )
            boxes[row + 1, left, right] = box._replace(height=box.height + step)
    return tuple(boxes.values())
