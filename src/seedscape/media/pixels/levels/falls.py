"""The frames of white water: falls, rapids and splashes."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.chance import Stream
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels.blobs import Insets, blobs
from seedscape.media.pixels.levels.sheet import FRAMES, TileSheet
from seedscape.media.pixels.levels.tones import BASE, DARK, INK, LIGHT, PALE

SIDE_FALL_CELLS = 3


def side_fall(sheet: TileSheet, banks: int) -> Integers:
    """(cells, frames, side, side) of a short fall and its splash, drawn as if it fell south."""
    side, unit = sheet.side, sheet.unit
    depth = np.indices((side * SIDE_FALL_CELLS, side))[0] - 5 * unit
    foot = 24 * unit
    strip = np.where(depth < side + 3 * unit, ropes(sheet, depth, banks), EMPTY)
    splash, under = splash_frames(sheet, banks), strip[:, foot - 2 * unit :][:, :side]
    np.copyto(under, splash, where=splash != EMPTY)
    return strip.reshape(FRAMES, SIDE_FALL_CELLS, side, side).swapaxes(0, 1)


def ropes(sheet: TileSheet, depth: Integers, banks: int) -> Integers:
    """Frames of water, down which highlights run by a quarter of their period in each."""
    side, unit = sheet.side, sheet.unit
    water, foam, rock = (sheet.shades[each] for each in ("water", "foam", "rock"))
    rope = np.arange(side) * 8 // side
    phases = np.array([0.0, 0.55, 0.2, 0.8, 0.35, 0.95, 0.6, 0.3])[rope]
    tones = np.array([LIGHT, PALE, LIGHT, LIGHT, BASE, PALE, LIGHT, PALE])[rope]
    is_thread = np.arange(side) % (2 * unit) < unit
    frames = []
    for frame in range(FRAMES):
        along = (depth / (side * 1.5) + phases - frame / FRAMES) % 1
        strip = water[np.where(along < 0.5, np.minimum(tones + 1, LIGHT), tones)]
        strip[(along < 0.42) & (tones == LIGHT) & (is_thread | (depth > side))] = foam[PALE]
        strip[depth < unit * (3 + along * 3)] = foam[PALE]
        strip[depth < unit] = water[LIGHT]
        for bank, columns in ((1, strip), (2, strip[:, ::-1])):
            if banks & bank:
                columns[:, :unit], columns[:, unit : unit * 2] = rock[INK], water[DARK]
        frames.append(np.where(depth >= -unit * along * 4, strip, EMPTY))
    return np.array(frames)


def _bubbles(side: int, frame: int) -> Floats:
    """For each pixel, its distance from the nearest of some bubbles that circle, in tiles."""
    seeds = (np.indices((3, 3)).reshape(2, -1).T + Stream(0, "bubbles").uniform(9, 2) * 0.7) / 3
    circle = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * 0.05
    seeds += circle[(np.arange(9) + frame) % FRAMES]
    y, x = (np.indices((side, side))[..., None] + 0.5) / side
    east, south = ((own - at + 0.5) % 1 - 0.5 for own, at in ((x, seeds[:, 0]), (y, seeds[:, 1])))
    return np.sqrt(east * east + south * south).min(-1)


def _foam(sheet: TileSheet, thickness: Floats) -> Integers:
    """(..., frames, side, side) of foam, which is solid at a thickness of 1."""
    water, foam = sheet.shades["water"], sheet.shades["foam"]
    gaps = np.array([_bubbles(sheet.side, frame) for frame in range(FRAMES)])
    left = thickness[..., None, :, :] * 0.3 - gaps
    return np.select([left > 0.08, left > 0], [foam[PALE], water[LIGHT]], EMPTY)


def rapid_frames(sheet: TileSheet) -> Integers:
    rings = [blobs(Insets(*[each * sheet.unit] * 4), sheet.side, 0) for each in (0, 2, 9, 13)]
    return _foam(sheet, rings[0] * (0.5 + rings[1] * 0.35 - rings[2] * 0.35 - rings[3] * 0.5))


def splash_frames(sheet: TileSheet, banks: int) -> Integers:
    y, x = (np.indices((sheet.side, sheet.side)) + 0.5) / sheet.side
    ends = np.maximum((0.35 - x) * (banks & 1), (x - 0.65) * (banks >> 1)).clip(0)
    return _foam(sheet, 1.3 - y * 1.3 - ends * 1.8)
