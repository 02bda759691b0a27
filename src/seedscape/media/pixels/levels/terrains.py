"""Dry terrains as blob sets. Each has a drawn lip, and variants of its edges and its middle."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.chance import Stream
from seedscape.formats.levels import BLOB_MASKS, SURROUNDED
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels import marks
from seedscape.media.pixels.levels.blobs import USUAL_TILE, Insets, blobs, inner_line, moved, wavy
from seedscape.media.pixels.levels.marks import Texture, scattered
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.tones import BASE, DARK, DIM, INK, PALE

EDGE_VARIANTS, INNER_VARIANTS = 3, 12
SHADED = [INK, DARK, DARK, DIM, BASE, PALE]  # "shade" is the turf, a step darker
FEATHER = 3.5  # pixels to each side of an edge


class GroundStyle(NamedTuple):
    texture: Texture
    plain: float  # the fraction of its inner tiles that are its first variant
    # The steps of its lip's north and south edges. What is sunk is dark under its north edge.
    lip: tuple[int, int]
    inset: float = 2.4
    wave: float = 1.2
    tufts: float = 2.6
    is_sunk: bool = False
    is_feathered: bool = False  # Its edge breaks up into tufts.


_NOTHING = marks.SPECKS, 0
_TURF = scattered(
    _NOTHING, *[(marks.TUFTS, count) for count in (2, 3, 4, 2)], (marks.TALL_TUFTS, 1)
)
_LITTER = scattered((marks.TUFTS, 1), (marks.LEAVES, 3), (marks.TUFTS, 3), (marks.TALL_TUFTS, 2))
_RIPPLED = scattered(_NOTHING, (marks.RIPPLES, 1), (marks.SPECKS, 3), (marks.RIPPLES, 2))
_DRIFTED = scattered((marks.RIPPLES, 1), (marks.RIPPLES, 3), (marks.PEBBLES, 2), (marks.RIPPLES, 2))
_STONY = scattered((marks.PEBBLES, 3), (marks.PEBBLES, 5), (marks.PEBBLES, 4), (marks.CRACKS, 2))
_MIRY = scattered((marks.SPECKS, 2), (marks.PUDDLES, 3), (marks.SPECKS, 4))
_TRODDEN = scattered((marks.SPECKS, 3), (marks.SPECKS, 5), (marks.PEBBLES, 1), (marks.SPECKS, 4))
STYLES = {
    "grass": GroundStyle(_TURF, 0.62, (BASE, BASE), 4, is_feathered=True),
    "dry-grass": GroundStyle(_TURF, 0.45, (BASE, BASE), 4, is_feathered=True),
    "shade": GroundStyle(
        scattered(_NOTHING, (marks.SPECKS, 2)), 0.6, (BASE, BASE), 4, is_feathered=True
    ),
    "undergrowth": GroundStyle(_LITTER, 0.3, (BASE, BASE), 4, is_feathered=True),
    "sand": GroundStyle(_RIPPLED, 0.55, (DIM, DIM), is_sunk=True),
    "gravel": GroundStyle(_STONY, 0.1, (DARK, DIM), is_sunk=True),
    "mud": GroundStyle(_MIRY, 0.3, (DARK, DIM), is_sunk=True),
    "snow": GroundStyle(_DRIFTED, 0.1, (DARK, INK), 3, 2.2, 1.2),
    "field": GroundStyle(marks.furrows, 0.1, (DARK, DARK), 1.4, 0.4, 1.4, is_sunk=True),
    "path": GroundStyle(_TRODDEN, 0.2, (DARK, DIM), 2, is_sunk=True),
    "paving": GroundStyle(marks.flagstones, 0.5, (DARK, DARK), 1, 0, 0),
}


def add_ground(sheet: TileSheet, name: str, style: GroundStyle, turf: str | None = None) -> None:
    """A blob set, in the paint of the same name. If it is sunk, a fringe of `turf` overhangs it."""
    side = sheet.side
    shades = sheet.shades[turf][SHADED] if turf and name == "shade" else sheet.shades[name]
    # Kinds of ground look the same on every site, so that two levels' tiles can be mixed.
    stream = Stream(0, name)
    textures = [style.texture(side, variant, stream) for variant in range(INNER_VARIANTS + 1)]
    for variant in range(EDGE_VARIANTS):
        insets = wavy(style.inset, style.wave, style.tufts, side, stream)
        shapes = _feathered(insets, side, stream) if style.is_feathered else blobs(insets, side)
        tiles = np.where(shapes, shades[_lipped(shapes, textures[variant], style)], EMPTY)
        if style.is_sunk and turf and turf != name:
            tiles[inner_line(~shapes) & ~moved(shapes, 0, 1)] = sheet.shades[turf][DARK]
            tiles[~shapes & moved(shapes, 0, 1)] = sheet.shades[turf][PALE]
        for mask, tile in zip(BLOB_MASKS[:-1], tiles, strict=False):
            sheet.add_to_terrain(name, mask, tile, 1.0)
    for variant, steps in enumerate(textures):
        chance = (1 - style.plain) / INNER_VARIANTS if variant else style.plain
        sheet.add_to_terrain(name, SURROUNDED, shades[steps], round(chance, 3))


def add_blossoms(sheet: TileSheet, turf: str) -> Integers:
    """Specks to strew on the turf, in the paints "petal-0" and "petal-1": (paints, variants)."""
    tiles, stream = [], Stream(0, "blossoms")
    texture = scattered(*[(marks.BLOSSOMS, count) for count in (2, 3, 4, 3)])
    for paint in ("petal-0", "petal-1"):
        petals, stalks = sheet.shades[paint], sheet.shades[turf]
        shades = np.array([EMPTY, stalks[DARK], stalks[DIM], EMPTY, petals[DIM], petals[BASE]])
        steps = (texture(sheet.side, variant, stream) for variant in range(4))
        tiles.append([sheet.add("blossoms", shades[each]) for each in steps])
    return np.array(tiles)


def _feathered(insets: Insets, side: int, stream: Stream) -> Flags:
    """Upright blades stand out from the edge, and others cut into it."""
    reach = FEATHER * side / USUAL_TILE
    blades = stream.uniform(side // 3 + 2, side // 2 + 1).repeat(3, 0).repeat(2, 1)
    blades = blades[np.arange(side)[:, None] + np.arange(side) % 3, np.arange(side)]
    blades[[0, -1]], blades[:, [0, -1]] = 0.5, 0.5
    outer, inner = (blobs(insets.plus(*[each] * 4), side) for each in (-reach, reach))
    return np.select([blades < 0.36, blades > 0.64], [outer, inner], blobs(insets, side))


def _lipped(shapes: Flags, texture: Integers, style: GroundStyle) -> Integers:
    north, south = style.lip
    steps = np.broadcast_to(texture, shapes.shape).copy()
    depth = 1 + shapes.shape[-1] // 32
    if style.is_sunk:
        steps[~moved(shapes, 0, 2 + depth) | ~moved(shapes, 1 + depth, 0)] = DIM
    elif south <= DARK:
        steps[~moved(shapes, 0, -2 - depth * 2)] = south + 1
    steps[inner_line(shapes)] = south
    steps[~moved(shapes, 0, 1)] = north
    return steps
