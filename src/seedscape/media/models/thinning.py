"""Fewer blades that cover as much of the view as all of them did (stochastic simplification).

Blades overlap, and by very different amounts in a rose and in a tuft of grass, so their total area
says little. Their silhouette is measured instead, by rasterising them as diamonds from two sides.
Those that are kept are then enlarged until theirs matches.
"""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, clamp, dot, length
from seedscape.basics.raster import rasterise
from seedscape.basics.rows import picked
from seedscape.growth.assets.parts import BLADE_POINTS, Blades

# The right and up axes of the two views: from the south and the east, and 6 degrees above level.
VIEWS = np.array([[(1, 0, 0), (0, 0.995, -0.1)], [(0, 0, -1), (-0.1, 0.995, 0)]])
VIEW_PIXELS = 64
VIEW_MARGIN = 1.3  # room for enlarged blades, as a multiple of the width of all
ITERATIONS, MOST_OVERSTEP = 4, 1.15
# A diamond covers about as much as a blade's true outline when it is this much wider.
DIAMOND_WIDENING = 1.35
# A blade is widened first: at most this many times, and to at most this half-width over its length.
MOST_WIDENING, ROUNDEST = 6.0, 0.4
# Then it grows all over: at most this many times, and to this fraction of the plant's height.
MOST_GROWTH, LARGEST_GROWN = 5.0, 0.33


def thinned(blades: Blades, is_kept: Flags, plant_height: float) -> Blades:
    if is_kept.all():
        return blades
    kept = picked(blades, is_kept)
    if not is_kept.any():
        return kept
    corners = _diamonds(blades)
    low, high = corners.min((1, 2), keepdims=True), corners.max((1, 2), keepdims=True)
    middle, extent = (low + high) / 2, (high - low) * VIEW_MARGIN + 1e-9

    def silhouette(corners: Floats) -> int:
        """In pixels, with the views side by side."""
        pixels = clamp((corners - middle) / extent + 0.5) * VIEW_PIXELS
        pixels[1, ..., 0] += VIEW_PIXELS
        triangles = pixels[:, :, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 2)
        covered = np.bincount(rasterise(triangles, VIEW_PIXELS * 2, VIEW_PIXELS).pixel)
        return max(int(np.count_nonzero(covered)), 1)

    wanted, enlarged, gain = silhouette(corners), kept, 1.0
    for _ in range(ITERATIONS):
        # Larger blades overlap more, so a step in proportion would always fall short.
        lack = wanted / silhouette(_diamonds(enlarged))
        gain = max(gain * lack * min(lack, MOST_OVERSTEP), 1.0)
        enlarged = _enlarged(kept, gain, plant_height)
    return enlarged


def _diamonds(blades: Blades) -> Floats:
    """(views, blades, 4, 2): where each view sees the base, one edge, the tip and the other."""
    base, middle, tip = (blades.spine[:, point] for point in (0, BLADE_POINTS // 2, -1))
    side = blades.side * DIAMOND_WIDENING
    corners = np.stack([base, middle + side, tip, middle - side], 1)
    return dot(corners[:, :, None], VIEWS[:, None, None])


def _enlarged(blades: Blades, gain: float, plant_height: float) -> Blades:
    """With `gain` times the area, as far as the limits allow. Their bases stay where they are."""
    bases = blades.spine[:, :1]
    lengths = length(blades.spine[:, -1] - blades.spine[:, 0])
    widening = clamp(lengths * ROUNDEST / length(blades.side), 1, min(gain, MOST_WIDENING))
    most_growth = clamp(plant_height * LARGEST_GROWN / lengths, 1, MOST_GROWTH)
    growth = np.minimum(np.sqrt(gain / widening), most_growth)
    return blades._replace(
        spine=bases + (blades.spine - bases) * growth[:, None, None],
        side=blades.side * (widening * growth)[:, None],
    )
