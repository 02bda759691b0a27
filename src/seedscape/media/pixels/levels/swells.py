"""Marks that span several tiles: dunes on sand, drifts on snow, and tussocks on turf."""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, sine
from seedscape.basics.chance import Stream
from seedscape.formats.levels import NO_TILE
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels import marks
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.terrains import TURFS
from seedscape.media.pixels.levels.tones import BASE, DIM, PALE

SIZES = ((2, 6), (2, 4), (2, 5), (2, 3), (1, 3))  # rows and columns
TRIES = 0.07  # for each cell
SWARD_PITCH, SWARD_FULLNESS = (4, 6), 1.2  # pixels between tufts, down and across; their odds
LEE = 0.36  # of a bank's height
DRIFT_AREA = 600  # pixels to a mound, at the smallest tile


def add_swells(sheet: TileSheet, paint: str, ground: str, has_palette: bool) -> list[Integers]:
    """The tiles of each, by row and column."""
    swells = []
    draw = _tussocks if ground in TURFS else _drift if ground == "snow" else _dune
    if has_palette and draw is not _dune:  # There, turf and snow have no patches of a half tone.
        draw = _sward if ground in TURFS else _bank
    for number, size in enumerate(SIZES):
        shape, stream = np.multiply(size, sheet.side), Stream(number, "swell")
        steps = draw(shape, sheet.unit, stream)
        swells.append(
            sheet.add_block("swell", np.where(steps == BASE, EMPTY, sheet.shades[paint][steps]))
        )
    return swells


def lay_swells(laid: Integers, swells: list[Integers], is_open: Flags, draws: Floats) -> None:
    """Wherever one fits, clear of the others."""
    for row, column in np.argwhere(is_open & (draws < TRIES)).tolist():
        tiles = swells[int(draws[row, column] / TRIES * len(swells))]
        window = np.s_[row : row + len(tiles), column : column + tiles.shape[1]]
        is_clear = is_open[window] & (laid[window] == NO_TILE)
        if is_clear.shape == tiles.shape and is_clear.all():
            laid[window] = tiles


def _dune(shape: Integers, unit: int, stream: Stream) -> Integers:
    """A sinuous crest, lit behind, with a shaded slip face and ripples before it."""
    y, x = np.indices(tuple(shape))
    along, height = (x + 0.5) / shape[1], shape[0]
    taper = sine(along * 180)
    wave = sine(along * stream.between(300, 460) + stream.between(0, 360))
    depth = y - np.rint(height * (0.42 - taper * 0.18 + wave * 0.12))
    face = taper * taper * height * 0.17 + 0.6
    steps = np.full(y.shape, BASE)
    steps[(depth < 0) & (depth >= -taper * 3 * unit) & ((depth >= -unit) | ((x + y) % 2 == 0))] = (
        PALE
    )
    steps[(depth >= 0) & (depth < face + (x + y) % 2 * 2 * unit * taper)] = DIM
    for gap, least in ((0.32, 0.75), (0.46, 0.93)):
        is_dash = (x // unit + int(gap * 50)) % 13 < 9
        steps[(depth == int(height * gap)) & (taper > least) & is_dash] = DIM
    return steps


def _drift(shape: Integers, unit: int, stream: Stream) -> Integers:
    """A few low mounds in outline. Filled with a palette's grey, they would be smears."""
    steps = np.full(tuple(shape), BASE)
    for number in range(shape.prod() // (DRIFT_AREA * unit * unit)):
        glyph = marks.glyph_steps(marks.MOUNDS[number % len(marks.MOUNDS)])
        marks.set_down(steps, marks.enlarged(glyph, unit * 16), stream.uniform(4, 2))
    return steps


def _sward(shape: Integers, unit: int, stream: Stream) -> Integers:
    """A patch of longer grass, whose blades are set in rows that thin toward its edge."""
    steps, (down, across) = np.full(tuple(shape), BASE), np.multiply(SWARD_PITCH, unit)
    glyphs = [marks.enlarged(marks.glyph_steps(each), unit * 16) for each in marks.LONG_GRASS]
    depth = _depths(shape, stream)
    for row, top in enumerate(range(0, shape[0] - down * 2, down)):
        lefts = range(row % 2 * across // 2, shape[1] - across - unit, across)
        draws = stream.uniform(len(lefts), 4).tolist()
        for left, (pick, chance, lower, farther) in zip(lefts, draws, strict=True):
            if chance < depth[top + down // 2, left + across // 2] * SWARD_FULLNESS:
                glyph = glyphs[int(pick * len(glyphs))]
                under = steps[top + int(lower * 2) * unit :, left + int(farther * 2) * unit :]
                np.copyto(under[: len(glyph), : glyph.shape[1]], glyph, where=glyph >= 0)
    return steps


def _bank(shape: Integers, unit: int, stream: Stream) -> Integers:
    """A bank of snow, whose lee is hatched under a crooked crest."""
    y, x = np.indices(tuple(shape)) // unit
    along, height = (x + 0.5) * unit / shape[1], shape[0] / unit
    taper = sine(along * 180)
    wave = sine(along * stream.between(400, 620) + stream.between(0, 360))
    depth = y - np.rint(height * (0.42 - taper * 0.16 + wave * 0.1))
    lee = depth / (taper * taper * height * LEE + 1)
    is_hatched = ((x + y) % 2 == 0) & ((lee < 0.5) | (y % 2 == 0) & ((x + y) % 4 == 0))
    return np.where((depth == 0) | (depth > 0) & (lee < 1) & is_hatched, DIM, BASE)


def _depths(shape: Integers, stream: Stream) -> Floats:
    """In a crooked oval: 1 in its middle, and 0 at its edge."""
    down, across = (np.indices(tuple(shape)) + 0.5) / shape[:, None, None] * 2 - 1
    down += sine(across * 200 + stream.between(0, 360)) * 0.25
    return np.asarray(1 - down * down - across * across)


def _tussocks(shape: Integers, unit: int, stream: Stream) -> Integers:
    """A drift of tufts, which is thickest in its middle."""
    steps = np.full(tuple(shape), BASE)
    for number in range(shape.prod() // (150 * unit * unit)):
        glyphs = marks.TUFTS if number % 2 else marks.TALL_TUFTS
        glyph = marks.enlarged(marks.glyph_steps(glyphs[number // 2 % len(glyphs)]), unit * 16)
        marks.set_down(steps, glyph, (stream.uniform(4, 2) + stream.uniform(4, 2)) / 2)
    return steps
