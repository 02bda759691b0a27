"""Dry terrains as blob sets. Each has a drawn lip, and variants of its edges and its middle."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.chance import Stream
from seedscape.formats.levels import BLOB_MASKS, EAST, NO_TILE, NORTH, SOUTH, SURROUNDED, WEST
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels import marks
from seedscape.media.pixels.levels.blobs import (
    ROUNDINGS,
    USUAL_TILE,
    Insets,
    blobs,
    inner_line,
    wavy,
)
from seedscape.media.pixels.levels.cells import shifted
from seedscape.media.pixels.levels.cliffs import RIM_VARIANTS, top_shapes
from seedscape.media.pixels.levels.covers import BARE
from seedscape.media.pixels.levels.marks import Texture, scattered
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.tones import BASE, DARK, DIM, INK, LIGHT, PALE

INNER_VARIANTS = 12
FEATHER = 3.5  # pixels to each side of an edge
BLADE_LENGTH = 5  # pixels, at the edge of a patch of turf
SHADOW_INSETS = Insets(8, 0, 2, 8)  # The light is from the north-west.
SQUARED = (ROUNDINGS[0], 1.65, 1.65)  # Past 1, a corner is squarer than a circle's.
PLOTTED = (SQUARED[-1],) * len(SQUARED)  # Every corner of a field is square.
LIP_BLADES = (1, 2, 0, 1, 1, 0, 2, 1, 0, 1, 2, 0, 0, 2, 1, 0)  # their heights, across a tile


class GroundStyle(NamedTuple):
    texture: Texture
    plain: float  # the fraction of its inner tiles that are its first variant
    # The steps of its lip's north and south edges. What is sunk is dark under its north edge.
    lip: tuple[int, int] = (BASE, BASE)
    inset: float = 2.4
    wave: float = 1.2
    tufts: float = 2.6
    is_sunk: bool = False
    is_feathered: bool = False  # Its edge breaks up into tufts.
    roundings: tuple[float, ...] = ROUNDINGS


_NOTHING = marks.SPECKS, 0
_TURF = scattered(
    _NOTHING, *[(marks.TUFTS, count) for count in (1, 2, 3, 2)], (marks.TALL_TUFTS, 1)
)
# A palette has no half tones, so there only its grain tells a meadow from the turf about it.
_MEADOW = marks.tufted(marks.BLADES, 0.85)
_RANK = marks.tufted(marks.STALKS, 0.3)
_STEPPE = scattered(_NOTHING, (marks.BLADES, 2), (marks.TALL_TUFTS, 1), (marks.STALKS, 1))
_STUBBLE = marks.tufted((*marks.SHOOTS, *marks.STALKS), 0.75)
_LITTER = marks.tufted((*marks.LEAVES, *marks.SHOOTS), 0.7)
_RIPPLED = scattered(_NOTHING, (marks.RIPPLES, 1), (marks.SPECKS, 3), (marks.RIPPLES, 2))
_SNOWY = scattered(_NOTHING, (marks.RIPPLES, 1), _NOTHING, (marks.SPECKS, 2), _NOTHING)
_STONY = scattered((marks.PEBBLES, 3), (marks.PEBBLES, 5), (marks.PEBBLES, 4))
_MIRY = scattered((marks.SPECKS, 2), (marks.PUDDLES, 3), (marks.SPECKS, 4))
_TRODDEN = scattered((marks.SPECKS, 3), (marks.COBBLES, 2), (marks.PEBBLES, 1), (marks.SPECKS, 5))
_ROUGH = scattered((marks.SPECKS, 2), (marks.STONES, 1), (marks.COBBLES, 3), (marks.PEBBLES, 2))
_TRAMPLED = scattered((marks.FOOTPRINTS, 1), (marks.FOOTPRINTS, 2), (marks.SPECKS, 4))
_PLOT = GroundStyle(marks.furrows, 0.1, (DARK, DARK), 1.4, 0.4, 1.4, roundings=PLOTTED)
STYLES = {
    "grass": GroundStyle(_TURF, 0.6, inset=4, is_feathered=True),
    "dry-grass": GroundStyle(_MEADOW, 0.1, inset=4, is_feathered=True),
    "undergrowth": GroundStyle(_LITTER, 0.3, inset=4, is_feathered=True),
    "sand": GroundStyle(_RIPPLED, 0.55, (DARK, DIM), 3.5, 2.6, 3.4, is_sunk=True),
    "clay": GroundStyle(marks.cracks, 0.08, (DIM, DIM), 4, 3, 2),
    "gravel": GroundStyle(_STONY, 0.1, (DARK, DIM), is_sunk=True),
    "mud": GroundStyle(_MIRY, 0.3, inset=5, wave=2.2, is_feathered=True),
    "snow": GroundStyle(_RIPPLED, 0.4, (DARK, INK), 3, 2.2, 1.2),
    "field": _PLOT._replace(is_sunk=True),
    "path": GroundStyle(_TRODDEN, 0.2, (INK, DARK), 2.4, 2.0, 3.0, is_sunk=True),
    "paving": GroundStyle(marks.flagstones, 0.5, (DIM, DIM), 1.6, 1.4, 2.6, roundings=SQUARED),
}
_TURF_GRAINS = {
    "undergrowth": marks.layered(marks.matted(marks.FERNS, 2.3), marks.tufted(marks.SHOOTS, 0.45)),
    "dry-grass": marks.matted(marks.SWARD, 4),
}
_SNOW_GRAINS = dict.fromkeys(
    ("undergrowth", "dry-grass", "sand"), marks.layered(marks.matted(marks.FLURRIES, 4), _RIPPLED)
)
TURFS = ("grass", "dry-grass", "undergrowth")


class Land(NamedTuple):
    """What chooses the styles of a level's grounds."""

    base: str
    is_snowy: bool
    has_palette: bool
    has_bold_undergrowth: bool  # which has a colour of its own in a palette


def style_of(name: str, land: Land) -> GroundStyle:
    """A patch of turf has a drawn edge, unless a palette may give it its neighbour's colour.

    A palette has no half tones, so there a close grain of two colours stands for one.
    """
    base, is_snowy, has_palette, is_bold = land
    style = _usual_style(name, is_snowy, base)
    grains = _SNOW_GRAINS if is_snowy else _TURF_GRAINS if base == "grass" else {}
    if has_palette and name == "clay" and not is_snowy:  # With no fill, cracks would be scribbles.
        return GroundStyle(_TRODDEN, 0.4, inset=4, is_feathered=True)
    if has_palette and name in grains and (is_snowy or not is_bold or name != "undergrowth"):
        return style._replace(texture=grains[name], plain=1 / (INNER_VARIANTS + 1))
    if has_palette and base == "dry-grass" and name in (base, "undergrowth") and not is_snowy:
        return style._replace(texture=_RANK if name != base else _STUBBLE, plain=0.1)
    if name not in TURFS or (has_palette and (name, base) == ("grass", "dry-grass")):
        return style
    lip, tufts = ((LIGHT, DIM), 0) if is_snowy else ((DIM, DARK), BLADE_LENGTH)
    return style._replace(lip=lip, inset=2, wave=3, tufts=tufts, is_feathered=False)


def _usual_style(name: str, is_snowy: bool, base: str) -> GroundStyle:
    """Snow hides the turf's tufts, and neither it nor sand has any at a path's edge."""
    style = STYLES[name]
    if name in BARE and (is_snowy or name == base):
        return GroundStyle(_RIPPLED, style.plain, inset=4, is_feathered=True)  # It has no lip.
    if is_snowy and name == "field":
        return _PLOT._replace(texture=marks.snowy_furrows)
    if name == base == "dry-grass":
        style = style._replace(texture=_STEPPE, plain=0.4)
    if name == "sand" and base == "dry-grass":
        style = style._replace(lip=(INK, INK))
    if name == "undergrowth" and base == "dry-grass":
        style = style._replace(texture=_RANK, plain=0.1)
    if name == "path" and is_snowy:
        return style._replace(texture=_TRAMPLED, lip=(DARK, DARK), inset=3, wave=2.8, tufts=0)
    if name == "path" and base == "sand":
        return style._replace(texture=_ROUGH, lip=(INK, DARK), inset=3, wave=2.8, tufts=0)
    if name == "path" and base == "dry-grass":
        return style._replace(texture=_ROUGH, lip=(INK, INK))
    return style._replace(texture=_SNOWY) if is_snowy and name in TURFS else style


def add_ground(sheet: TileSheet, name: str, style: GroundStyle) -> None:
    """A blob set, in the paint of the same name."""
    # Kinds of ground look the same on every site, so that two levels' tiles can be mixed.
    side, stream = sheet.side, Stream(0, name)
    textures = textures_of(style.texture, side, stream)
    for rounding, texture in zip(style.roundings, textures, strict=False):
        insets = wavy(style.inset, style.wave, style.tufts, side, stream)
        if style.is_feathered:
            shapes = _feathered(insets, side, stream, rounding)
        else:
            shapes = blobs(insets, side, rounding)
        _add_edges(sheet, name, shapes, _lipped(shapes, texture, style))
    add_middles(sheet, name, textures, style.plain)


def add_tier(sheet: TileSheet, name: str, style: GroundStyle) -> None:
    """A terrace's ground. Its edge is bright, and fits the rim's."""
    textures = textures_of(style.texture, sheet.side, Stream(0, name))
    for variant in range(RIM_VARIANTS):
        shapes = top_shapes(sheet.side, variant)
        steps = np.broadcast_to(textures[0], shapes.shape).copy()
        inner = shapes & ~inner_line(shapes)
        # In blades, since a solid band of a palette's next colour would glare.
        blades = np.array(LIP_BLADES).repeat(sheet.unit)
        steps[(inner_line(inner) | ~shifted(shapes, 0, -6 * sheet.unit)) & (blades > 1)] = PALE
        steps[(~inner | ~shifted(shapes, 0, -4 * sheet.unit)) & (blades > 0)] = LIGHT
        steps[~shifted(shapes, 0, -2 * sheet.unit)] = DIM
        _add_edges(sheet, name, shapes, steps)
    add_middles(sheet, name, textures, style.plain)


def add_shadow(sheet: TileSheet, ground: str) -> None:
    """The terrain that lies at the foot of a cliff on this ground, such as "upland-shadow"."""
    side, name = sheet.side, f"{ground}-shadow"
    edges = wavy(1, 1, 2.4, side, Stream(0, "shadow"))
    shapes = blobs(edges.plus(*(each * sheet.unit for each in SHADOW_INSETS)), side, 0)
    shade = sheet.shades[ground][DARK]
    for mask, shape in zip(BLOB_MASKS, shapes, strict=True):
        sheet.add_to_terrain(name, mask, np.where(shape, shade, EMPTY), 1.0)


def add_corner_shadows(sheet: TileSheet, ground: str) -> Integers:
    """By a terrace's mask: the shade in the half of a north corner's cell that is below it."""
    y, x = np.indices((sheet.side, sheet.side))
    tiles, shade = np.full(256, NO_TILE), sheet.shades[ground][DARK]
    masks = np.arange(256) & (NORTH | EAST | SOUTH | WEST)
    for joined, is_below in ((SOUTH | WEST, x >= y), (SOUTH | EAST, x + y < sheet.side)):
        tiles[masks == joined] = sheet.add(f"{ground}-shadow", np.where(is_below, shade, EMPTY))
    return tiles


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


def textures_of(texture: Texture, side: int, stream: Stream) -> list[Integers]:
    return [texture(side, variant, stream) for variant in range(INNER_VARIANTS + 1)]


def _add_edges(sheet: TileSheet, name: str, shapes: Flags, steps: Integers) -> None:
    tiles = np.where(shapes, sheet.shades[name][steps], EMPTY)
    for mask, tile in zip(BLOB_MASKS[:-1], tiles, strict=False):
        sheet.add_to_terrain(name, mask, tile, 1.0)


def add_middles(sheet: TileSheet, name: str, textures: list[Integers], plain: float) -> None:
    for variant, steps in enumerate(textures):
        chance = (1 - plain) / INNER_VARIANTS if variant else plain
        sheet.add_to_terrain(name, SURROUNDED, sheet.shades[name][steps], round(chance, 3))


def _feathered(insets: Insets, side: int, stream: Stream, rounding: float) -> Flags:
    """Upright blades stand out from the edge, and others cut into it."""
    reach = FEATHER * side / USUAL_TILE
    blades = stream.uniform(side // 3 + 2, side // 2 + 1).repeat(3, 0).repeat(2, 1)
    blades = blades[np.arange(side)[:, None] + np.arange(side) % 3, np.arange(side)]
    blades[[0, -1]], blades[:, [0, -1]] = 0.5, 0.5
    outer, middle, inner = (
        blobs(insets.plus(*[each] * 4), side, rounding) for each in (-reach, 0, reach)
    )
    return np.select([blades < 0.36, blades > 0.64], [outer, inner], middle)


def _lipped(shapes: Flags, texture: Integers, style: GroundStyle) -> Integers:
    north, south = style.lip
    steps = np.broadcast_to(texture, shapes.shape).copy()
    depth = 1 + shapes.shape[-1] // 32
    if style.is_sunk:
        steps[~shifted(shapes, 0, 1 + depth) | ~shifted(shapes, 1 + depth, 0)] = DIM
    elif south <= DARK:
        steps[~shifted(shapes, 0, -2 - depth * 2)] = south + 1
    steps[inner_line(shapes)] = south
    steps[~shifted(shapes, 0, 1)] = north
    return steps
