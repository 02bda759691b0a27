"""The frames of a fall, and of the white water at its foot."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Integers
from seedscape.basics.chance import Stream
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels.cliffs import depths_of
from seedscape.media.pixels.levels.sheet import FRAMES, TileSheet
from seedscape.media.pixels.levels.terraces import DROPS, STRAIGHT
from seedscape.media.pixels.levels.tones import BASE, DIM, INK, LIGHT, PALE

PERIOD = 32  # pixels of the usual tile that a streak falls in one loop
SPLASH_ROWS = 3  # from the fall's foot
# A fall's columns: by its west bank, two that take turns, and by its east bank.
COLUMNS = 4
PUFFS = 8  # of spray, along the splash's row of columns


class FallTiles(NamedTuple):
    falls: Integers  # [row, column]
    splashes: Integers  # [row, column], with one more column to each side


def add_falls(sheet: TileSheet) -> FallTiles:
    """They need "water", "foam" and "rock"."""
    return FallTiles(
        sheet.add_block("fall", _fall(sheet)), sheet.add_block("splash", _splash(sheet))
    )


def _fall(sheet: TileSheet) -> Integers:
    """Ropes of water curl over a bright lip, pass through its shade, and whiten as they fall."""
    side, unit = sheet.side, sheet.unit
    water, foam, rock = (sheet.shades[each] for each in ("water", "foam", "rock"))
    depth = np.tile(depths_of(side, STRAIGHT, DROPS[-1] + 1), COLUMNS) / unit
    x, stream = np.arange(side * COLUMNS), Stream(0, "fall")
    rope = np.arange(len(x)).repeat((1 + stream.integers(2, len(x))) * unit)[: len(x)]
    phase, bright, lip = stream.uniform(3, rope[-1] + 1)[:, rope]
    from_bank = np.minimum(x, x[::-1]) / unit
    frames = []
    for frame in range(FRAMES):
        along = (depth / PERIOD + phase - frame / FRAMES) % 1
        light = bright * 0.4 + along * 0.5 + depth / 190 - (from_bank < 7) * 0.25
        light += np.where(depth < 3 + lip * 4 + along * 2, 0.55, (depth < 12 + lip * 9) * -0.25)
        tones = np.array([water[DIM], water[BASE], water[PALE], water[LIGHT], foam[PALE]])
        strip = tones[np.searchsorted([0.1, 0.36, 0.6, 0.8], light)]
        # Above the lip, the river only quickens.
        strip[depth < -1] = water[LIGHT]
        strip[(depth < -1) & ((along < 0.6) | (depth < -2 - lip * 9))] = EMPTY
        strip[:, from_bank < 4] = np.where(depth[:, :1] >= -3, rock[INK], EMPTY)
        strip[:, from_bank < 3] = EMPTY
        frames.append(strip)
    return np.array(frames)


def _splash(sheet: TileSheet) -> Integers:
    """Round puffs that swell and sink, and rings of foam that spread over the pool."""
    side, unit = sheet.side, sheet.unit
    water, foam = sheet.shades["water"], sheet.shades["foam"]
    y, x = (np.indices((side * SPLASH_ROWS, side * (COLUMNS + 2))) + 0.5) / unit
    west, east = 16, 16 * (COLUMNS + 1)
    aside = np.maximum(west + 6 - x, x - east + 6).clip(0)
    out = np.sqrt(aside * aside * 1.4 + (y - 14) * (y - 14))
    frames = np.full((FRAMES, *y.shape), EMPTY)
    for frame, shown in enumerate(frames):
        dashes = (x // 4 + y // 5 * 3) % 4 > 0
        shown[(out < 13) & (y > 12)] = water[PALE]
        for ring, shade in ((11, foam[PALE]), (19, water[LIGHT])):
            is_ring = np.abs(out - ring - frame * 2) < 0.7
            shown[is_ring & (y > 15) & dashes & ((ring < 15) | (x // 8 % 2 == frame // 2))] = shade
        # Their sizes repeat with each tile, so that any number of columns join.
        for middle, offset, rise in ((9, 4, 0), (16, 0, 2)):
            for number in range(PUFFS + (offset == 0)):
                radius = 4.6 + (0, 0.8, 1.5, 0.8)[(frame + number * 2 + rise // 2) % FRAMES]
                east_of, south_of = x - west - offset - number * 8, y - middle - number % 2 * 2
                gap = np.sqrt(east_of * east_of + south_of * south_of)
                shown[gap < radius] = water[LIGHT]
                shown[(gap > radius - 1) & (gap < radius) & (south_of > 2)] = water[DIM]
                lit = np.sqrt((east_of + 0.6) ** 2 + (south_of + 1.4) ** 2)
                shown[lit < radius - 1] = foam[PALE]
    return frames
