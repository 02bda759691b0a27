"""Dry terrains as blob sets. A lip is in its terrain's own colours, to suit any ground below."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.chance import Stream
from seedscape.formats.levels import BLOB_MASKS, SURROUNDED
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels import marks
from seedscape.media.pixels.levels.blobs import blobs, inner_line, moved, wavy
from seedscape.media.pixels.levels.marks import Texture, scattered
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.tones import BASE, DARK, DIM, PALE

EDGE_VARIANTS, INNER_VARIANTS = 2, 12


class GroundStyle(NamedTuple):
    texture: Texture
    plain: float  # the fraction of its inner tiles that are its first variant
    # The steps of its lip's north and south edges. What is sunk is dark under its north edge.
    lip: tuple[int, int]
    inset: float = 1.2
    wave: float = 1.0
    tufts: float = 2.0
    is_sunk: bool = False


_NOTHING = marks.SPECKS, 0
_TURF = scattered(
    _NOTHING, *[(marks.TUFTS, count) for count in (1, 2, 3, 2)], (marks.TALL_TUFTS, 1)
)
STYLES = {
    "grass": GroundStyle(_TURF, 0.66, (BASE, DARK), tufts=2.6),
    "dry-grass": GroundStyle(_TURF, 0.5, (BASE, BASE), tufts=3.4),
    "undergrowth": GroundStyle(
        scattered(_NOTHING, (marks.LEAVES, 3), (marks.TUFTS, 3), (marks.TALL_TUFTS, 2)),
        0.3, (BASE, BASE), tufts=3.4,
    ),
    "sand": GroundStyle(
        scattered(_NOTHING, (marks.RIPPLES, 1), (marks.SPECKS, 3), (marks.RIPPLES, 2)),
        0.62, (DARK, DIM), is_sunk=True,
    ),
    "gravel": GroundStyle(
        scattered((marks.PEBBLES, 1), (marks.PEBBLES, 3), (marks.SPECKS, 4), (marks.CRACKS, 1)),
        0.1, (DARK, DIM), is_sunk=True,
    ),
    "mud": GroundStyle(
        scattered(_NOTHING, (marks.PUDDLES, 2), (marks.SPECKS, 3)), 0.35, (DARK, DIM), is_sunk=True
    ),
    "snow": GroundStyle(
        scattered(_NOTHING, (marks.RIPPLES, 1), (marks.SPECKS, 2)), 0.7, (PALE, DARK), 2, 1.8, 0
    ),
    "field": GroundStyle(marks.furrows, 0.1, (DARK, DARK), 1, 0.4, 1.2, True),
    "path": GroundStyle(
        scattered((marks.SPECKS, 2), (marks.SPECKS, 4), (marks.SPECKS, 3), (marks.PEBBLES, 1)),
        0.2, (DARK, DIM), is_sunk=True,
    ),
    "paving": GroundStyle(marks.flagstones, 0.2, (DARK, DARK), 1, 0, 0),
}  # fmt: skip


def add_ground(sheet: TileSheet, name: str, style: GroundStyle) -> None:
    """A blob set, in the paint of the same name."""
    side, shades = sheet.side, sheet.shades[name]
    # Kinds of ground look the same on every site, so that two levels' tiles can be mixed.
    stream = Stream(0, name)
    textures = [style.texture(side, variant, stream) for variant in range(INNER_VARIANTS + 1)]
    for variant in range(EDGE_VARIANTS):
        shapes = blobs(wavy(style.inset, style.wave, style.tufts, side, stream), side)
        tiles = np.where(shapes, shades[_lipped(shapes, textures[variant], style)], EMPTY)
        for mask, tile in zip(BLOB_MASKS[:-1], tiles, strict=False):
            sheet.add_to_terrain(name, mask, tile, 1.0)
    for variant, steps in enumerate(textures):
        chance = (1 - style.plain) / INNER_VARIANTS if variant else style.plain
        sheet.add_to_terrain(name, SURROUNDED, shades[steps], round(chance, 3))


def _lipped(shapes: Flags, texture: Integers, style: GroundStyle) -> Integers:
    north, south = style.lip
    steps = np.broadcast_to(texture, shapes.shape).copy()
    depth = 1 + shapes.shape[-1] // 32
    if style.is_sunk:
        steps[~moved(shapes, 0, 1 + depth)] = DIM
    elif south == DARK:
        steps[~moved(shapes, 0, -1 - depth)] = DIM
    steps[inner_line(shapes)] = north
    steps[~moved(shapes, 0, -1)] = south
    return steps
