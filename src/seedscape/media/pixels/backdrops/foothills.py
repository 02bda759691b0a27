"""The hills under a site's mountains, in rows that each rise out of mist.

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
from seedscape.media.pixels.backdrops.peaks import ribs


class Row(NamedTuple):
    height: float  # over the mountains' foot, as a fraction of the picture's
    tree_size: float
    band: float  # of haze, on its crest
    spurs: float  # how far they climb the mountains, beside its height


ROWS = (
    Row(0.165, 0.7, 1.67, 0.09),
    Row(0.1, 0.9, 1.33, 0.03),
    Row(0.04, 1.2, 1.0, 0),
)  # back to front
FOOT_PERCENTILE = 97  # of the rows of the mountains' pixels
HILLS, ROLL = 2.4, 0.07  # to the picture's height; how far they rise and dip, in that
SPURS = 2  # to a hill
MOST_COVERED, BARE_STATURE = 0.42, 0.7  # of the mountains' height; beside wooded ones
MIST_DEPTH, MIST_BANDS = 0.07, 0.8  # So far under a crest, haze is thicker by so many bands.
USUAL_LIGHT, SUNNY_SIDE, SPINE_SLANT = 0.44, 0.16, 1.6  # The last is across for each pixel down.
RELIEFS = (0.8, 0.36)  # of their trees or knolls: on a crest, and in mist
FOLD_WIDTH, FOLD_RELIEF = 2, 0.09  # in a mountain's gullies; the light that woods gain and lose
BARE_LIGHT, KNOLL_RELIEF = 0.62, 0.3


class Foothills(NamedTuple):
    """For each pixel of the mountains."""

    is_covered: Flags
    light: Floats
    band: Floats


def foothills(pixels: GroundPixels) -> Foothills:
    view, x, y, is_bare = pixels.view, pixels.x, pixels.y, pixels.maps.is_dry
    foot = np.percentile(y, FOOT_PERCENTILE)
    period = max(round(HILLS * view.width / view.height), 1)
    scale = min(view.height, max(foot - y.min(), 1) * MOST_COVERED / ROWS[0].height)
    scale *= BARE_STATURE if is_bare else 1
    across = np.arange(view.width) * period / view.width
    knolls = TreeTops((y, x), BARE_LIGHT + knoll_light(pixels) * KNOLL_RELIEF) if is_bare else None
    hills = Foothills(np.zeros(len(x), bool), *np.zeros((2, len(x))))
    for index, row in enumerate(ROWS):
        seed = derive(view.site.seed, "foothills", index)
        roll = gradient_noise(seed, across, np.full(view.width, 0.5), period)
        ridged = np.abs(
            gradient_noise(seed, across * SPURS, np.full(view.width, 7.5), period * SPURS)
        )
        crest = foot - (row.height + roll * ROLL + (0.25 - ridged) * row.spurs) * scale
        (rows, columns), texture = knolls or tree_tops(
            view, x, y, view.site.recipe.ground.snow, row.tree_size
        )
        under = rows - crest[columns]
        faces_sun = np.roll(crest, 1) > crest
        is_sunny = faces_sun.take((columns - under * SPINE_SLANT).astype(np.intp), mode="wrap")
        mist = clamp(under / scale / MIST_DEPTH)
        light = USUAL_LIGHT + (texture - 0.5) * blend(*RELIEFS, mist)
        relief = is_sunny * SUNNY_SIDE * (1 - mist)
        if not is_bare:
            slant = np.where(is_sunny, rows, -rows) * SPINE_SLANT
            folds = ribs((columns + slant) / FOLD_WIDTH + index * view.width / 3, rows // 2, view)
            relief += np.sign(folds) * FOLD_RELIEF
        light += relief
        is_hill = under > 0
        hills.is_covered[is_hill], hills.light[is_hill] = True, light[is_hill]
        hills.band[is_hill] = row.band + mist[is_hill] * MIST_BANDS
    return hills
