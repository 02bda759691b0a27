"""The spray where each waterfall lands: puffs that swell, rise and shrink in the loop."""

import numpy as np

from seedscape.basics.arrays import GOLDEN_FRACTION, Integers, midpoints
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.water import FOAM

LOWEST_FALL, PUFFS = 2.0, 22  # metres; to a fall
# A cloud's half width is this fraction of its fall's width, and this of its height.
SPREAD_BY_WIDTH, SPREAD_BY_HEIGHT = 0.5, 0.04
PUFF_RADIUS, RISE, STANDS_OUT = 0.27, 0.6, 1.2  # in those half widths


def paint_spray(layer: BackdropLayer, frames: Integers) -> None:
    """Over the layer's (frames, rows, columns) shades."""
    view = layer.view
    for fall in view.site.waterfalls:
        east, south, level = fall.foot
        (column,), (row,), depth = view.project(np.array([[east, level, south]]))
        spread = fall.width * SPREAD_BY_WIDTH + fall.height * SPREAD_BY_HEIGHT
        if fall.height < LOWEST_FALL or depth[0] < spread * 3 or not layer.holds(depth)[0]:
            continue
        half = spread * view.focal / depth[0]
        box = np.s_[
            max(int(row - half * 1.2), 0) : max(int(row + half * 0.3), 0),
            max(int(column - half * 1.4), 0) : max(int(column + half * 1.4), 0),
        ]
        y, x = np.ix_(np.arange(view.height)[box[0]], np.arange(view.width)[box[1]])
        is_clear = layer.buffer.depth[box] > depth[0] - spread * STANDS_OUT
        first = layer.ramps.first_shade(FOAM, int(layer.haze_band(depth)[0]))
        across = (midpoints(PUFFS) * 2 - 1)[:, None, None]
        for index, picture in enumerate(frames):
            age = (across * PUFFS * GOLDEN_FRACTION / 2 + index / len(frames)) % 1
            radius = PUFF_RADIUS * half * np.sqrt(4 * age * (1 - age)) * (1 - across * across / 2)
            right = x - column - across * half
            up = row - y - age * age * RISE * half * (1 - across * across)
            is_puff = (right * right + up * up < radius * radius).any(0) & is_clear
            is_lit = (
                np.square(right + 1) + np.square(up - radius * 0.4) < radius * radius * 0.4
            ).any(0)
            picture[box][is_puff] = first + np.where(is_lit, 4, 2)[is_puff]
