"""Hillsides as a painter models them: overlapping arcs, each a lit brow before a shaded hollow.

The land's own gentle slopes would show as stains. Light runs from 0 to 1, and lengths are pixels.
"""

import numpy as np

from seedscape.basics.arrays import Floats, blend, clamp, sine
from seedscape.basics.noise import lattice
from seedscape.media.pixels.backdrops.ground_pixels import GroundPixels

HALF_WIDTH, HALF_WIDTHS = 17.0, (0.17, 0.42)  # metres; its limits, in heights of the picture
OVERLAP = 4.0  # how many lie in a square of that side
RISES, LEVEL_RISE = (0.2, 0.36), 0.35  # of its half width; the fraction of that on level ground
TILT, HOLLOW = 0.6, 0.75  # how far it leans with the slope; the depth of shade, in its rises
SAME_SLOPE = 0.3  # It reaches no ground that is nearer or farther by this fraction.


def knoll_light(pixels: GroundPixels) -> Floats:
    """From -1 in a hollow to 1 on a brow."""
    view, x, y = pixels.view, pixels.x, pixels.y
    sizes = clamp(HALF_WIDTH * view.focal / pixels.depth / view.height, *HALF_WIDTHS) * view.height
    tops = np.flatnonzero(lattice(35, x, y) * sizes * sizes < OVERLAP)
    depths, light = pixels.plane(pixels.depth, np.inf), np.zeros((view.height, view.width))
    for top, (size, height, phase) in zip(
        tops, lattice(36, tops[:, None], np.arange(3)).tolist(), strict=True
    ):
        half = sizes[top] * (0.6 + size * 0.7)
        rise = half * blend(*RISES, height) * blend(LEVEL_RISE, 1, clamp(pixels.slope[top] * 3))
        right, reach = np.arange(-int(half), int(half) + 1), int(rise * 2 + half * TILT / 2)
        right = right[view.tiles | (x[top] + right >= 0) & (x[top] + right < view.width)]
        rows = np.arange(max(y[top] - reach, 0), min(y[top] + reach, view.height))[:, None]
        across, box = right / half, (rows, (x[top] + right) % view.width)
        brow = rise * (across * across + sine(across * 260 + phase * 360) * 0.09)
        under = (rows - y[top] - brow + right * pixels.sidelight[top] * TILT) / rise
        # The sun is on the left, so a brow is brightest there and its hollow darkest on the right.
        own = np.where(under < 0, -clamp(1 + under / HOLLOW) * (1 + across), clamp(1 - under))
        own *= clamp((1 - across * across) * 1.6)
        own *= np.abs(depths[box] / pixels.depth[top] - 1) < SAME_SLOPE
        light[box] = light[box] * (1 - (under >= 0) * own) + own
    return clamp(light[y, x], -1, 1)
