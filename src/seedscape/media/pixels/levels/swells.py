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

SIZES = ((3, 7), (2, 6), (2, 4), (2, 5), (1, 3))  # rows and columns
TRIES = 0.07  # for each cell
SWARD_PITCH, SWARD_FULLNESS = (4, 6), 1.2  # pixels between tufts, down and across; their odds
LEE = 0.34  # of a bank's height
HATCHED_LEE = 0.8  # of that. The rest is a grain, which a palette shows only if it is faint.
BANKS = ((0, 0.8, 0.42), (0.4, 1, 0.8))  # each one's ends and its foot, as parts of its picture
LONE_BANK, LEAST_PAIRED = ((0, 1, 0.6),), 80  # The second is a picture's width in pixels.
TRACKED, STRIDE = (2, 5), 6  # the swell that is a line of tracks in snow; pixels


def add_swells(sheet: TileSheet, paint: str, ground: str, has_palette: bool) -> list[Integers]:
    """The tiles of each, by row and column."""
    swells = []
    draw = _tussocks if ground in TURFS else _bank if ground == "snow" else _dune
    if has_palette and draw is _tussocks:  # There, turf has no patches of a half tone.
        draw = _sward
    shades = sheet.shades["lee" if draw is _bank else paint]
    for number, size in enumerate(SIZES):
        shape, stream = np.multiply(size, sheet.side), Stream(number, "swell")
        steps = (_tracks if draw is _bank and size == TRACKED else draw)(shape, sheet.unit, stream)
        swells.append(sheet.add_block("swell", np.where(steps == BASE, EMPTY, shades[steps])))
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
    """Drifts of snow, one before another. Each has a rounded crest, and a lee that fades out."""
    y, x = np.indices(tuple(shape)) // unit
    (height, width), steps = shape / unit, np.full(y.shape, BASE)
    is_mirrored = stream.between(0, 1) < 0.5
    for left, right, foot in BANKS if width >= LEAST_PAIRED else LONE_BANK:
        along = ((width - 1 - x if is_mirrored else x) / width - left) / (right - left)
        swell = sine(along.clip(0, 1) * 180)
        wave = sine(along * stream.between(380, 520) + stream.between(0, 360)) * swell
        depth = y - np.rint(height * (foot - swell * 0.2 + wave * 0.07))
        lee = depth / (swell * swell * height * LEE + 1)
        is_hatched = ((x + y) % 2 == 0) & (lee < HATCHED_LEE)
        own = np.select([(depth == 0) | is_hatched, lee < 1], [DIM, PALE], BASE)
        steps = np.where((swell > 0.1) & (depth >= 0), own, steps)
    return steps


def _tracks(shape: Integers, unit: int, stream: Stream) -> Integers:
    """A beast's, which wind over the snow."""
    steps, (height, width) = np.full(tuple(shape), BASE), shape // unit
    phase = stream.between(0, 360)
    for number, x in enumerate(range(1, width - 3, STRIDE)):
        y = int(height * (0.42 + sine(x / width * 300 + phase) * 0.3)) + number % 2 * 3
        steps[y * unit : (y + 2) * unit, x * unit : (x + 3) * unit] = DIM
    return steps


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
