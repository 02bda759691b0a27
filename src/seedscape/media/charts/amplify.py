"""Kernels that draw a grid more finely than it is held.

All their detail is a function of the place on the ground, so every crop and size of a map agrees.
"""

import numpy as np

from seedscape.basics.arrays import Bytes, Floats
from seedscape.basics.kernels import kernel

TURNS = 256
COSINES = np.cos(np.arange(TURNS) * (2 * np.pi / TURNS))
SINES = np.sin(np.arange(TURNS) * (2 * np.pi / TURNS))
# Each octave moves a point a few short steps, since one long step could fold a line over another.
WARP_STEPS, WARP_STEP = 3, 0.27
# Gullies: the coarsest are this many samples apart; the finest fade in over these widths in pixels.
WIDEST_GULLY, FADE_FROM, FADE_TO = 2.0, 3.0, 5.5
# How steep their sides are: beside the slope that they run down, and on level ground. Each octave
# is so much of the last. A smaller softness gives sharper crests.
GULLY_SLOPE, GULLY_LEAST, GULLY_DECAY, CREST_SOFTNESS = 0.36, 0.05, 0.97, 0.24
STEEP_SHADE = 0.16  # Any steep ground is darker, so that a ridge along the light still shows.
SUNLIGHT, SHADE = (0.19, 0.17, 0.11), (0.46, 0.42, 0.33)  # the most that each changes a channel


@kernel
def _turn(seed: int, column: int, row: int, period: int) -> int:
    """A hash of a lattice point, as an index into the tables of sines."""
    key = seed + (column % period if period else column) * 0x27D4EB2D + row * 0x165667B1
    key = ((key ^ (key >> 15)) & 0x7FFFFFFF) * 0x2C1B3C6D & 0xFFFFFFFF
    return ((key ^ (key >> 13)) * 0x297A2D39 >> 20) & (TURNS - 1)


@kernel
def _weight(fraction: float, corner: int) -> float:
    eased = fraction * fraction * (3 - 2 * fraction)
    return eased if corner else 1 - eased


@kernel
def warp(points: Floats, octaves: int, seed: int, period: int) -> None:
    """Roughens (n, 2) columns and rows in place, by a domain warp of gradient noise.

    Such noise is zero on its lattice, so no sample moves, and each stays on its own side of every
    line. The finest octave goes first, so that more of them only add detail to the same line.
    """
    for at in range(len(points)):
        for octave in range(octaves - 1, -1, -1):
            fineness = 1 << octave
            x, y = points[at, 0] * fineness, points[at, 1] * fineness
            for _ in range(WARP_STEPS):
                column, row, east, south = int(np.floor(x)), int(np.floor(y)), 0.0, 0.0
                for down in range(2):
                    for right in range(2):
                        across, along = x - column - right, y - row - down
                        weight = _weight(x - column, right) * _weight(y - row, down)
                        one = _turn(seed + octave, column + right, row + down, period * fineness)
                        other = _turn(seed + one, column + right, row + down, period * fineness)
                        east += weight * (COSINES[one] * across + SINES[one] * along)
                        south += weight * (COSINES[other] * across + SINES[other] * along)
                x, y = x + east * WARP_STEP, y + south * WARP_STEP
            points[at, 0], points[at, 1] = x / fineness, y / fineness


@kernel
def _taps(place: float, count: int) -> tuple[int, np.float32, np.float32, np.float32]:
    """The middle of the three samples that a quadratic B-spline blends, and their weights."""
    middle = min(max(int(place + 0.5), 1), count - 2)
    off = min(max(place - middle, -0.5), 0.5)
    before, after = (0.5 - off) ** 2 / 2, (0.5 + off) ** 2 / 2
    return middle, np.float32(before), np.float32(1 - before - after), np.float32(after)


@kernel
def resampled(grid: Floats, x: Floats, y: Floats) -> Floats:
    """A (rows, columns, channels) grid at rising columns `x` and rows `y`, smoothly."""
    rows, columns, channels = grid.shape
    result = np.empty((len(y), len(x), channels), np.float32)
    taps, flat = [_taps(place, columns) for place in x], grid.reshape(rows, -1)
    first, last = (taps[0][0] - 1) * channels, (taps[-1][0] + 2) * channels
    line = np.empty(columns * channels, np.float32)
    for row in range(len(y)):
        middle, before, own, after = _taps(y[row], rows)
        above, level, below = flat[middle - 1], flat[middle], flat[middle + 1]
        for at in range(np.uint64(first), np.uint64(last)):
            line[at] = above[at] * before + level[at] * own + below[at] * after
        for column in range(len(x)):
            middle, before, own, after = taps[column]
            for channel in range(channels):
                at = middle * channels + channel
                west, east = line[np.uint64(at - channels)], line[np.uint64(at + channels)]
                result[row, column, channel] = (
                    west * before + line[np.uint64(at)] * own + east * after
                )
    return result


@kernel
def carve_gullies(
    fields: Floats, x: Floats, y: Floats, pixels: float, seed: int, period: int
) -> None:
    """Adds ridges and gullies to the slopes east and south in the first two channels.

    Each octave is phasor noise, whose stripes run down the slope that the coarser ones left, so
    they branch as eroded ground does. `x` and `y` are in samples, each so many `pixels` wide.
    """
    for row in range(len(y)):
        for column in range(len(x)):
            east, south = float(fields[row, column, 0]), float(fields[row, column, 1])
            if east == 0 and south == 0:  # It is far out at sea.
                continue
            depth = np.sqrt(east * east + south * south) * GULLY_SLOPE + GULLY_LEAST
            fineness, octave = 1 / WIDEST_GULLY, 0
            while pixels > FADE_FROM * fineness:
                steepness = np.sqrt(east * east + south * south) + 1e-9
                across_x, across_y = -south / steepness, east / steepness
                u, v = x[column] * fineness, y[row] * fineness
                left, top, cosine, sine = int(np.floor(u)), int(np.floor(v)), 0.0, 0.0
                for down in range(2):
                    for right in range(2):
                        phase = (u - left - right) * across_x + (v - top - down) * across_y
                        turn = _turn(
                            seed + octave, left + right, top + down, int(period * fineness)
                        )
                        turn = (turn + int(phase * TURNS + 2 * TURNS)) & (TURNS - 1)
                        weight = _weight(u - left, right) * _weight(v - top, down)
                        cosine, sine = cosine + weight * COSINES[turn], sine + weight * SINES[turn]
                side = sine / np.sqrt(sine * sine + CREST_SOFTNESS * (cosine * cosine + 0.25))
                side *= depth * min((pixels / fineness - FADE_FROM) / (FADE_TO - FADE_FROM), 1.0)
                east, south = east + across_x * side, south + across_y * side
                depth, fineness, octave = depth * GULLY_DECAY, fineness * 2, octave + 1
            fields[row, column, 0], fields[row, column, 1] = east, south


@kernel
def hillshaded(fields: Floats) -> Bytes:
    """From slopes east and south and then sRGB of 0..1, lit from the north-west, as maps are."""
    pixels = np.empty((len(fields), fields.shape[1], 3), np.uint8)
    for row in range(len(fields)):
        for column in range(fields.shape[1]):
            east, south = fields[row, column, 0], fields[row, column, 1]
            squared = east * east + south * south
            light = (east + south) / np.sqrt(np.float32(1) + squared + squared)
            light -= np.float32(STEEP_SHADE) * squared / (np.float32(1) + squared)
            for channel in range(3):
                gain = SUNLIGHT[channel] if light > 0 else SHADE[channel]
                level = fields[row, column, 2 + channel] * (1 + light * gain) * 255 + 0.5
                pixels[row, column, channel] = min(level, 255.0)
    return pixels
