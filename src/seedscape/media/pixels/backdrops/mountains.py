"""The site's own mountains, in the same faceted manner as the ranges beyond it.

Their true slopes would show as smears, so peaks are set on the skyline and all over their faces.
Light runs from 0 to 1.
"""

import numpy as np
from scipy.ndimage import minimum_filter1d

from seedscape.basics.arrays import Flags, Floats, Integers, blend
from seedscape.basics.chance import Stream
from seedscape.media.pixels.backdrops.peaks import Peak, facets_of, snow_tongues
from seedscape.media.pixels.backdrops.site_view import SiteView

SUMMIT_GAP = 0.09  # of the picture's height
# For spurs and for the crags on those: how many to a square of the picture's height, how tall they
# are in that height, and their slopes.
SPURS, CRAGS = (80, (0.12, 0.36), (1.0, 1.7)), (420, (0.03, 0.09), (1.8, 3.2))
SUMMIT_SLOPE = 0.8
ROCK_LIGHT, SNOW_LIGHT = (0.38, 0.6), (0.6, 0.94)  # in shade and in the sun
VARIETY, CRAG_RELIEF, TRUE_RELIEF = 0.16, 0.15, 0.12
WINTER_SNOW_LINE, TONGUES = 0.3, 0.16  # of the highest ground
BARE_CRAGS = 0.7  # the fraction of them whose shaded sides show through snow


def mountain_faces(
    view: SiteView, x: Integers, y: Integers, depth: Floats, sidelight: Floats
) -> tuple[Flags, Flags, Floats]:
    """For these pixels of mountain: which are snow, which are in shade, and their light."""
    site, chance, shape = view.site, Stream(view.site.seed, "faces"), (view.height, view.width)

    def strewn(
        density: float, heights: tuple[float, float], slopes: tuple[float, float]
    ) -> list[Peak]:
        count = round(len(x) / view.height**2 * density)
        at, (tall, steep) = chance.integers(len(x), count), chance.uniform(2, count)
        rows = np.column_stack(
            [x[at], y[at], blend(*heights, tall * tall) * view.height, blend(*slopes, steep)]
        )
        return [Peak(*row) for row in rows.tolist()]

    skyline = np.full(view.width, view.height)
    np.minimum.at(skyline, x, y)
    is_summit = skyline == minimum_filter1d(skyline, round(view.height * SUMMIT_GAP) + 1)
    is_summit &= (skyline < view.height) & (np.diff(skyline, prepend=-1) != 0)
    summits = [
        Peak(column, skyline[column] - 2, view.height * 0.5, SUMMIT_SLOPE)
        for column in np.flatnonzero(is_summit).tolist()
    ]
    spurs = facets_of(summits + strewn(*SPURS), shape, view.tiles, chance).at(y, x)
    crags = facets_of(strewn(*CRAGS), shape, view.tiles, chance).at(y, x)

    is_lit = np.where(spurs.is_covered, spurs.is_lit, sidelight > 0)
    # A crag shows where it is lit otherwise than the face behind it.
    crag = np.where(crags.is_covered & (crags.is_lit != is_lit), np.where(is_lit, -1, 1), 0)
    heights, top = view.eye[1] + (view.horizon - y) * depth / view.focal, float(site.height.max())
    line = min(site.snow_height, top * WINTER_SNOW_LINE if site.has_snow else np.inf)
    is_snow = heights + snow_tongues(spurs, x, y) * top * TONGUES > line
    is_snow &= ~(crags.is_covered & ~crags.is_lit & (crags.random < BARE_CRAGS))
    light = np.where(is_snow, blend(*SNOW_LIGHT, is_lit * 1.0), blend(*ROCK_LIGHT, is_lit * 1.0))
    light += (spurs.random - 0.5) * VARIETY + crag * CRAG_RELIEF + sidelight * TRUE_RELIEF
    return is_snow, ~is_lit, light
