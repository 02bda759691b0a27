"""The shapes of the site's own mountains. Their true slopes would show as smears, so peaks are set
on their skyline and all over their faces. Lengths are fractions of the picture's height.
"""

import numpy as np
from scipy.ndimage import distance_transform_edt, minimum_filter1d

from seedscape.basics.arrays import Flags, Integers, blend
from seedscape.basics.chance import Stream
from seedscape.media.pixels.backdrops.ground_pixels import GroundPixels
from seedscape.media.pixels.backdrops.peaks import Facets, Peak, facets_of
from seedscape.media.pixels.backdrops.site_view import SiteView

PEAK_HEIGHT = 0.7  # Each is this tall, so that no foot shows.
SUMMIT_GAP, SUMMIT_SLOPE = 0.09, 0.5
CROPPED = 0.12  # A skyline so near the picture's top climbs out of it.
SPURS, SPUR_SLOPES = 28, (0.8, 1.3)  # to a square of the picture's height
CRAG_GAP, CRAG_RISES, CRAG_SLOPES = 0.12, (-0.01, 0.03), (0.62, 1.0)
LOWEST_CRAG, HEADROOM = 0.03, 0.02  # over the horizon, and under the picture's top


def faceted(pixels: GroundPixels) -> tuple[GroundPixels, Facets, Facets]:
    """Their pixels with the crags', and for each, the facets of its summit and of its spur."""
    view, chance = pixels.view, Stream(pixels.site.seed, "faces")
    skyline = np.full(view.width, view.height)
    np.minimum.at(skyline, pixels.x, pixels.y)
    summits = _summits(view, skyline)
    lesser = _spurs(pixels, chance) + _crags(view, skyline, summits, chance)
    masses, spurs = (
        facets_of(peaks, (view.height, view.width), view.tiles, chance)
        for peaks in (summits, lesser)
    )
    if view.is_wild and not view.tiles:
        pixels = _against_the_sky(pixels, spurs.is_covered)
    masses, spurs = masses.at(pixels.y, pixels.x), spurs.at(pixels.y, pixels.x)
    both = (np.where(spurs.is_covered, *each) for each in zip(spurs, masses, strict=True))
    return pixels, masses, Facets._make(both)


def _summits(view: SiteView, skyline: Integers) -> list[Peak]:
    is_summit = skyline == minimum_filter1d(skyline, round(view.height * SUMMIT_GAP) + 1)
    is_summit &= (skyline < view.height) & (np.diff(skyline, prepend=-1) != 0)
    # A slope that climbs out of the picture has no summit in it, and takes some all the same.
    is_spaced = np.arange(view.width) % (view.height // 4 + 1) == 0
    is_summit |= (skyline < view.height * CROPPED) & is_spaced
    return [
        Peak(at, skyline[at] - 2, view.height * PEAK_HEIGHT, SUMMIT_SLOPE)
        for at in np.flatnonzero(is_summit).tolist()
    ]


def _spurs(pixels: GroundPixels, chance: Stream) -> list[Peak]:
    x, y, height = pixels.x, pixels.y, pixels.view.height
    count = round(len(x) / height**2 * SPURS)
    tops, slopes = chance.integers(len(x), count), blend(*SPUR_SLOPES, chance.uniform(count))
    return [
        Peak(x[at], y[at], height * PEAK_HEIGHT, slope)
        for at, slope in zip(tops, slopes.tolist(), strict=True)
    ]


def _crags(view: SiteView, skyline: Integers, summits: list[Peak], chance: Stream) -> list[Peak]:
    """One over each summit, and one in each of equal strips of the skyline."""
    gap = max(round(view.height * CRAG_GAP), 1)
    own = [(int(each.column), CRAG_RISES[1], CRAG_SLOPES[0]) for each in summits]
    for start in range(0, view.width - gap, gap):
        column = start + int(chance.between(0, gap))
        own.append((column, chance.between(*CRAG_RISES), chance.between(*CRAG_SLOPES)))
    crags = []
    for column, rise, slope in own:
        land = skyline[column]
        row = max(land - rise * view.height, min(land, view.height * HEADROOM))
        if land < min(view.horizon - view.height * LOWEST_CRAG, view.height):
            crags.append(Peak(column, row, view.height * PEAK_HEIGHT, slope))
    return crags


def _against_the_sky(pixels: GroundPixels, is_peak: Flags) -> GroundPixels:
    """With what stands out there, where the land's own outline would be a smooth cone."""
    depths = pixels.layer.buffer.depth
    is_own, is_crag = np.isfinite(pixels.plane(pixels.depth, np.inf)), is_peak & np.isinf(depths)
    nearest = distance_transform_edt(~is_own, return_distances=False, return_indices=True)
    depths[is_crag] = depths[tuple(nearest)][is_crag]
    y, x = np.nonzero(is_own | is_crag)
    return GroundPixels(pixels.layer, pixels.maps, x, y)
