"""Dunes as a painter draws them: a snaking crest runs down from each summit, with one side of it in
the sun and the other in shade. Their true slopes would show as stains.
"""

import numpy as np
from scipy.ndimage import maximum_filter

from seedscape.basics.arrays import Floats, clamp, sine, smoothstep
from seedscape.basics.noise import lattice
from seedscape.growth.land.grids import far_corner
from seedscape.media.pixels.backdrops.ground_pixels import GroundPixels

SUMMIT_GAP, SUMMIT_GRID = 0.1, 128  # of the site's size; the cells that they are looked for on
FOOT, LOWEST_SUMMIT, SLOPE = 0.3, 0.2, 0.55  # of a dune's height; of the highest
LEVEL = 0.2  # A gentler slope is the flat's.
# A crest swings so far, and then sweeps so far to the right, in its dune's heights.
SWING, SWING_DEGREES, SWEEP = 0.3, 330, 0.9
# The light beside a crest and far from it: on the sunny side, and in shade.
SUNNY, SHADED = (0.99, 0.8), (0.26, 0.46)
RIPPLES, RIPPLE_LIGHT = 22, 0.07  # to a dune's height


def dune_faces(pixels: GroundPixels) -> tuple[Floats, Floats]:
    """How far each of these pixels of sand is on a dune, and its light there; both 0..1."""
    site, view = pixels.site, pixels.view
    step = max(site.height.shape[1] // SUMMIT_GRID, 1)
    heights, cell = site.height[::step, ::step], site.cell * step
    floor, top = float(np.quantile(heights, 0.2, method="lower")), float(heights.max())
    gap = round(float(far_corner(heights, cell).max()) * SUMMIT_GAP / cell) | 1
    is_summit = (heights == maximum_filter(heights, gap)) & (heights - floor > top * LOWEST_SUMMIT)
    places = view.places(pixels.x + 0.5, pixels.depth)
    weight, light = np.zeros((2, len(places)))
    highest = np.full(len(places), -np.inf)
    for row, column in np.argwhere(is_summit).tolist():
        summit = np.array([column * cell, heights[row, column], row * cell])
        (x,), _, (depth,) = view.project(summit[None])
        east, south = (places - summit[::2]).T
        cone = summit[1] - np.sqrt(east * east + south * south) * SLOPE
        own = np.flatnonzero((cone > highest) & (depth > gap * cell / 2))
        highest[own], rise = cone[own], summit[1] - floor
        down = clamp((summit[1] - pixels.heights[own]) / rise)
        phase = float(lattice(0, np.array([row + column]))[0] > 0.5) * 180
        crest = (
            sine(down * SWING_DEGREES + phase) * SWING * np.sqrt(down)
            + np.square(down * down) * SWEEP
        )
        aside = (pixels.x[own] - x) * depth / view.focal / rise - crest
        away = smoothstep(0, 1.5, np.abs(aside) + down * 0.45)
        ripples = (np.abs(aside) * 0.35 + down + pixels.broad[own] * 0.03) * RIPPLES % 1 - 0.5
        near, far = (np.where(aside < 0, SUNNY[end], SHADED[end]) for end in (0, 1))
        light[own] = near + (far - near) * away + ripples * RIPPLE_LIGHT * (aside < 0)
        weight[own] = smoothstep(1, 1 - FOOT, down + np.maximum(aside, 0) * 0.08)
    return weight * smoothstep(0, LEVEL, pixels.slope), light
