"""The woods under a site's mountains, as rows of hills that each rise out of mist.

One even sheet of trees would read as a pattern. Light runs from 0 to 1.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, blend, clamp
from seedscape.basics.chance import derive
from seedscape.basics.noise import gradient_noise
from seedscape.media.pixels.backdrops.far_woods import TreeTops, tree_tops
from seedscape.media.pixels.backdrops.ground_pixels import GroundPixels
from seedscape.media.pixels.backdrops.knolls import knoll_light


class Row(NamedTuple):
    height: float  # over the mountains' foot, as a fraction of the picture's
    tree_size: float
    band: float  # of haze, on its crest


ROWS = Row(0.15, 0.6, 1.67), Row(0.095, 0.85, 1.33), Row(0.04, 1.2, 1.0)  # from back to front
HILLS, ROLL = 2.4, 0.075  # to the picture's height; how far they rise and dip, in that
MOST_COVERED = 0.42  # of the mountains' height
MIST_DEPTH, MIST_BANDS = 0.07, 0.8  # Haze thickens by so many bands, so far under a crest.
SUNNY_SIDE, TREE_RELIEF, BASE_LIGHT = 0.16, 0.8, 0.02
CALM_IN_MIST = 0.55  # the fraction of the trees' relief that it takes


class Woods(NamedTuple):
    """For each pixel of the mountains."""

    is_covered: Flags
    light: Floats
    band: Floats


def foothills(pixels: GroundPixels, is_bare: bool) -> Woods:
    view, x, y = pixels.view, pixels.x, pixels.y
    foot, period = np.percentile(y, 97), max(round(HILLS * view.width / view.height), 1)
    scale = min(view.height, (foot - y.min()) * MOST_COVERED / ROWS[0].height)
    scale *= 0.7 if is_bare else 1
    across = np.arange(view.width) * period / view.width
    woods = Woods(np.zeros(len(x), bool), *np.zeros((2, len(x))))
    for index, row in enumerate(ROWS):
        roll = gradient_noise(derive(view.site.seed, "foothills", index), across, across * 0 + 0.5, period)
        crest = foot - (row.height + roll * ROLL) * scale
        tops = _slopes(pixels, index) if is_bare else tree_tops(view, x, y, view.site.recipe.ground.snow, row.tree_size)
        under = (tops.foot[0] - crest[tops.foot[1]]) / scale
        is_sunny = (np.roll(crest, 1) > crest)[(tops.foot[1] - under * scale * 1.6).astype(np.intp) % view.width]
        mist = clamp(under / MIST_DEPTH)
        relief = (tops.light - 0.5) * TREE_RELIEF * blend(1, 1 - CALM_IN_MIST, mist)
        light = 0.42 + BASE_LIGHT + relief + is_sunny * SUNNY_SIDE * (1 - mist)
        for plane, own in zip(woods, (True, light, row.band + mist * MIST_BANDS), strict=True):
            np.copyto(plane, own, where=under > 0)
    return woods


def _slopes(pixels: GroundPixels, index: int) -> TreeTops:
    x, y = pixels.x, pixels.y
    return TreeTops((y, x), 0.62 + knoll_light(pixels) * 0.3)
