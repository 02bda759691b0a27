"""The atlas of brush strokes that leaf cards show.

Each leaf mark has a row of four cells: a brushed sweep, a round dab, a ragged splash, and a sprig
of single leaves. They are grey, so that vertex colours give the hue.
"""

from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw

from seedscape.basics.arrays import GOLDEN_ANGLE, Bytes, Floats, even_steps, sine, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.basics.curves import shares_along
from seedscape.formats.scene import Texture
from seedscape.media.models.cards import trimmed
from seedscape.recipes.tree import Mark

CELL = 128
CELLS = 4
BRUSH, DAB, SPLASH, SPRIG = range(CELLS)
# The middle of the dab is solid, for the blobs to use.
SOLID_UV = ((DAB + 0.5) / CELLS, 0.5)
STROKES = (BRUSH, DAB, SPLASH)
OVERSAMPLING = 2
# Strokes keep within this many cell radii of the middle.
REACH = 0.97
# What transparent texels hold, so that mipmaps leave no dark fringe.
BACKGROUND = 232

# For each mark: a leaf's length in cell radii, and the leaves in a stroke.
SIZES: dict[Mark, tuple[float, int]] = {
    "lozenge": (0.44, 19),
    "lobed": (0.47, 17),
    "palmate": (0.43, 13),
    "spray": (0.72, 19),
    "needle": (0.9, 6),
    "scale": (0.52, 30),
    "feather": (0.68, 13),
    "petal": (0.36, 16),
}


def _turn(points: Floats, degrees: float) -> Floats:
    """Clockwise, so that 90 takes up to right."""
    sine_of, cosine = sine_cosine(degrees)
    x, y = points.T
    return np.stack([x * cosine + y * sine_of, y * cosine - x * sine_of], 1)


def _blade(width: float, lobes: int = 0, widest: float = 0.45) -> Floats:
    """A leaf from (0, 0) up to (0, 1)."""
    along = shares_along(25 if lobes else 9)
    rising = np.where(along < widest, along / widest, 1 + (along - widest) / (1 - widest))
    half = sine(rising * 90) * width / 2 * (1 - 0.2 * bool(lobes) * (1 - sine(along * 360 * lobes)))
    return np.vstack([np.stack([half, along], 1), np.stack([-half, along], 1)[::-1]])


def _pinnate(pairs: int, size: float, width: float, angle: float) -> list[Floats]:
    return [_blade(0.05)] + [
        _turn(_blade(width), side * angle * (1.1 - 0.6 * along)) * size * (1.05 - 0.3 * along)
        + (0, along * (1 - size * 0.7))
        for along in even_steps(pairs)
        for side in (-1, 1)
    ]


def _leaf(mark: Mark) -> list[Floats]:
    """The polygons of one leaf."""
    match mark:
        case "lozenge":
            return [_blade(0.58)]
        case "lobed":
            return [_blade(0.72, lobes=3, widest=0.6)]
        case "spray":
            return [_blade(0.2, widest=0.35)]
        case "scale":
            return [_blade(0.22), *(_turn(_blade(0.25), angle) * 0.7 for angle in (-22, 22))]
        case "needle":
            return _pinnate(6, 0.52, 0.11, 46)
        case "feather":
            return _pinnate(6, 0.25, 0.55, 80)
        case "palmate":
            fingers = ((0, 0.72), (-48, 0.64), (48, 0.64), (-104, 0.48), (104, 0.48))
            return [_turn(_blade(0.5), angle) * size + (0, 0.3) for angle, size in fingers]
        case "petal":
            petal = _blade(0.85, widest=0.68) * 0.55
            return [_turn(petal, angle) + (0, 0.45) for angle in range(0, 360, 72)]


def _layout(
    cell: int, count: int, size: float, swept: bool, chance: Stream
) -> tuple[Floats, Floats, Floats]:
    """Each leaf's base, angle and length, back to front, within a circle of radius 1."""
    if cell == SPRIG:
        count, size = max(count // 3, 5) | 1, min(size * 1.35, 0.74)
    out, spin, grow = chance.swings(3, count)
    sizes = size * (1 + 0.18 * grow)
    rim = np.sqrt(1 - even_steps(count))
    around = np.arange(count) * GOLDEN_ANGLE
    bases = (sine_cosine(around) * rim * (0.97 - sizes * 0.92)).T
    if cell == SPRIG:
        along = shares_along(count)
        side = np.where(along < 1, np.arange(count) % 2 * 2 - 1, 0)
        bases = np.stack([side * 0.03, along * (1.85 - size) - 0.9], 1)
        return bases, side * (74 - 36 * along) + spin * 8, sizes
    if cell == BRUSH or (swept and cell == SPLASH):
        return bases * (1.05, 1.2) - (0, size * 0.42), bases[:, 0] * 75 + spin * 16, sizes
    if cell == SPLASH:
        return bases * (0.9 + 0.25 * out[:, None]), around + spin * 50, sizes * 0.92
    return bases, around + spin * 22, sizes


@cache
def _polygons(mark: Mark, cell: int) -> list[tuple[Floats, int]]:
    """Each one's points and grey, back to front."""
    leaf, (size, count) = _leaf(mark), SIZES[mark]
    corners, ends = np.vstack(leaf), np.cumsum([len(polygon) for polygon in leaf])[:-1]
    chance = Stream(mark, "stroke", cell)
    bases, angles, sizes = _layout(cell, count, size, mark in ("spray", "needle", "scale"), chance)
    # Leaves in front are lighter, as if they shaded those behind.
    values = 208 + 22 * even_steps(len(sizes)) + 25 * chance.shares(len(sizes))

    polygons = []
    if cell == SPRIG:
        polygons.append((_blade(0.035, widest=0.1) * 1.4 - (0, 0.96), 150))
    for base, angle, scale, value in zip(bases, angles, sizes, values, strict=True):
        for polygon in np.split(_turn(corners, angle) * scale + base, ends):
            polygons.append((polygon, value))
        if cell == SPRIG and len(leaf) == 1:
            polygons.append((_turn(_blade(0.05), angle) * scale * 0.85 + base, value - 36))
    if cell == DAB:
        polygons.append((_blade(1.0) * 0.16 - (0, 0.08), 244))
    return [(points.clip(-REACH, REACH), int(value)) for points, value in polygons]


@cache
def _row(mark: Mark) -> Bytes:
    span = CELL * OVERSAMPLING
    grey, alpha = (Image.new("L", (span * CELLS, span), fill) for fill in (BACKGROUND, 0))
    grey_pen, alpha_pen = ImageDraw.Draw(grey), ImageDraw.Draw(alpha)
    for cell in range(CELLS):
        for points, value in _polygons(mark, cell):
            outline = ((points * (1, -1) + (1 + 2 * cell, 1)) * (span / 2)).ravel().tolist()
            grey_pen.polygon(outline, value)
            alpha_pen.polygon(outline, 255)
    return np.dstack([np.array(layer.reduce(OVERSAMPLING)) for layer in (grey, grey, grey, alpha)])


@cache
def stroke_corners(marks: tuple[Mark, ...], cell: int) -> Floats:
    """The corners of a card that can show this cell of any of these marks."""
    return trimmed(np.vstack([points for mark in marks for points, _ in _polygons(mark, cell)]))


@lru_cache(maxsize=32)
def atlas(marks: tuple[Mark, ...]) -> Texture:
    return Texture("strokes", np.vstack([_row(mark) for mark in marks]))
