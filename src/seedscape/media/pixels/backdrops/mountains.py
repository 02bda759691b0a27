"""The site's own mountains, in the same faceted manner as the ranges beyond it.

Their true slopes would show as smears, so peaks are set on the skyline and all over their faces.
Light runs from 0 to 1.
"""

import numpy as np
from scipy.ndimage import minimum_filter1d

from seedscape.basics.arrays import Flags, Floats, Integers, blend
from seedscape.basics.chance import Stream
from seedscape.media.pixels.backdrops.ground_maps import ROCK, SHADED_ROCK, SNOWFIELD
from seedscape.media.pixels.backdrops.ground_materials import is_scrap
from seedscape.media.pixels.backdrops.ground_pixels import GroundPixels
from seedscape.media.pixels.backdrops.peaks import Peak, facets_of, snow_tongues

FOOT, STEEP, NEAREST_FACE = 0.2, 0.65, 70  # of the highest ground; a slope; metres
SUMMIT_GAP = 0.09  # of the picture's height
SPURS, SPUR_SLOPES = 85, (1.1, 2.0)  # to a square of the picture's height
SUMMIT_SLOPE, PEAK_HEIGHT = 0.8, 0.7  # Each is this tall in the picture, so that no foot shows.
ROCK_LIGHT, SNOW_LIGHT = (0.38, 0.64), (0.5, 0.92)  # in shade and in the sun
# The light that a summit's own sunny side gains, and that fades down a spur.
SUMMIT_RELIEF, FADING = 0.05, 0.42
WINTER_SNOW_LINE, TONGUES = 0.42, 0.16  # of the highest ground
BARE_CRAGS, CRAG_HEIGHT = 0.5, 0.065  # the fraction of spurs whose tops show through snow; how far


def is_mountain(pixels: GroundPixels, is_bare: Flags) -> Flags:
    site = pixels.site
    if site.recipe.land.seeded_form != "mountains":
        return np.zeros(len(is_bare), bool)
    is_face = is_bare & ((pixels.heights > site.height.max() * FOOT) | (pixels.slope > STEEP))
    return is_face | (pixels.depth > NEAREST_FACE) & is_scrap(pixels, ~is_face)


def mountain_faces(pixels: GroundPixels) -> tuple[Integers, Floats]:
    """The material and the light of these pixels of mountain."""
    site, view, x, y = pixels.site, pixels.view, pixels.x, pixels.y
    chance, shape = Stream(site.seed, "faces"), (view.height, view.width)
    skyline = np.full(view.width, view.height)
    np.minimum.at(skyline, x, y)
    is_summit = skyline == minimum_filter1d(skyline, round(view.height * SUMMIT_GAP) + 1)
    is_summit &= (skyline < view.height) & (np.diff(skyline, prepend=-1) != 0)
    tall, count = view.height * PEAK_HEIGHT, round(len(x) / view.height**2 * SPURS)
    summits = [
        Peak(at, skyline[at] - 2, tall, SUMMIT_SLOPE) for at in np.flatnonzero(is_summit).tolist()
    ]
    tops, slopes = chance.integers(len(x), count), blend(*SPUR_SLOPES, chance.uniform(count))
    lesser = [
        Peak(x[at], y[at], tall, slope) for at, slope in zip(tops, slopes.tolist(), strict=True)
    ]
    masses = facets_of(summits, shape, view.tiles, chance).at(y, x)
    spurs = facets_of(summits + lesser, shape, view.tiles, chance).at(y, x)

    is_lit, tongues = (
        np.where(spurs.is_covered, spurs.is_lit, pixels.sidelight > 0),
        snow_tongues(spurs, x, y),
    )
    top = float(site.height.max())
    line = min(site.snow_height, top * WINTER_SNOW_LINE if site.has_snow else np.inf)
    is_snow = pixels.heights + tongues * top * TONGUES > line
    is_crag = spurs.fall < CRAG_HEIGHT * (1 + tongues) * (spurs.random < BARE_CRAGS)
    is_snow &= is_lit | ~(
        is_crag & spurs.is_covered & (y > skyline[x] + view.height * SUMMIT_GAP / 2)
    )
    light = np.where(is_snow, blend(*SNOW_LIGHT, is_lit * 1.0), blend(*ROCK_LIGHT, is_lit * 1.0))
    light += np.where(masses.is_lit, SUMMIT_RELIEF, -SUMMIT_RELIEF)
    # Each face is strongest at its top, and falls away in streaks.
    light -= np.where(is_lit, 1, -1) * (spurs.fall + (tongues - spurs.random) * 0.05) * FADING
    return np.select([is_snow, is_lit], [SNOWFIELD, ROCK], SHADED_ROCK), light
