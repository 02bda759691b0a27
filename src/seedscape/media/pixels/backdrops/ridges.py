"""The mountains and wooded ridges beyond the site, as ranges of peaks that rise out of mist.

Heights are in focal lengths, so they are about the same as angles in radians.
"""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import label

from seedscape.basics.arrays import Bytes, Flags, Floats, blend, clamp, runs_of, smoothstep
from seedscape.basics.chance import Stream
from seedscape.basics.colour import mixed
from seedscape.growth.sites.climate import has_drifting_dunes
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.backdrops.clouds import headroom
from seedscape.media.pixels.backdrops.ground_maps import LYING_SNOW
from seedscape.media.pixels.backdrops.peaks import (
    Facets,
    Peak,
    facets_of,
    gullies,
    snow_tongues,
    with_shoulders,
    with_spurs,
)
from seedscape.media.pixels.backdrops.ramp_table import RampTable
from seedscape.media.pixels.backdrops.site_view import SiteView, usual_band_edges
from seedscape.media.pixels.framebuffer import EMPTY, Framebuffer
from seedscape.media.pixels.palettes import among, darker_than, fit_ramp
from seedscape.media.pixels.ramps import PixelMaterial


class Ridge(NamedTuple):
    haze: float
    height: float
    peaks: float  # to a focal length of the picture's width
    slope: float
    spurs: int  # on each peak
    drop: float  # of its foot, below the horizon


# From back to front. The first is the mountains, of the site's rock, and the rest are wooded.
RIDGES = (
    Ridge(haze=0.58, height=0.22, peaks=2.0, slope=0.66, spurs=5, drop=0),
    Ridge(haze=0.66, height=0.085, peaks=3.2, slope=0.36, spurs=3, drop=0),
    Ridge(haze=0.6, height=0.045, peaks=4.0, slope=0.22, spurs=2, drop=0.01),
    Ridge(haze=0.56, height=0.06, peaks=3.4, slope=0.22, spurs=2, drop=0.06),
    Ridge(haze=0.52, height=0.08, peaks=2.6, slope=0.22, spurs=2, drop=0.14),
)
MOUNTAINS = 0
STATURES = (0.55, 1.3)  # The seed picks what multiplies all their heights.
WOODS_COLOUR = "#3f6f5c"
SNOWY_WOODS = "#7792ad"
DRY_HILLS = (0.4, 1.0)  # the ground's dryness over which they turn to the colour of earth
RIDGE_DEPTH = 1e5  # metres
SUMMIT_STATURES, SADDLE = (0.42, 1.05), 0.66  # of a range's height; every second is lower still
SHADED_STEP, SUNLIT_STEP = 0, 3
# What a face's colour is mixed toward, and how far.
SUNNY, SKYLIT = ("#e4d0cc", 0.5), ("#3c5cc4", 0.66)
# Mist lies in two bands, up to these fractions of a range's height, and higher in its hollows.
MISTS, MIST_TOPS, MIST_IN_HOLLOWS, MIST_DITHER = (0, 0.2, 0.4), (0.3, 0.05), 0.25, 0.035

# Snow lies above this fraction of the mountains' height, and lower in tongues.
SNOW_LINE, WINTER_SNOW_LINE, TONGUES = 0.58, 0.3, 0.16
SNOW_STEPS = [2, 2, 2, 5, 5, 5]
SNOW_HAZE = 0.35

# Ridges have their full height where the land toward them is this many metres above the sea.
INLAND_HEIGHT, SEAWARD_RUN = 12, 0.6
# In parallax layers, they are lifted by the least of these that lets enough of them show.
LIFTS = np.arange(15) * 0.02
ENOUGH_SHOWN = 0.04  # of the picture
GROWTH_BY_LIFT = 2.2  # Their peaks grow by this fraction for each unit of lift.
# In parallax layers, open sea has an island: these fractions of the width, and of their height.
ISLAND_WIDTH, ISLAND_HEIGHT = 0.6, 0.6
LEAST_SEA, FAR_ISLAND_HEIGHT = 0.2, 0.45  # the same, in a flat picture
TIP_HEIGHT, LEAST_SUMMIT = 0.03, 1 / 140  # over the horizon; of the picture
GULLY_ABOVE = 0.62  # the relief at which a rib turns to the other light


def paint_ridges(
    view: SiteView, ramps: RampTable, sky_colours: Bytes, in_front: list[Framebuffer]
) -> Framebuffer:
    buffer, ground = view.framebuffer(), view.site.recipe.ground
    presence, lift, stature = _inland(view), 0.0, 1.0
    is_open = np.logical_and.reduce([each.shade == EMPTY for each in in_front])
    if not view.tiles:
        stature = Stream(view.site.seed, "ridges").between(*STATURES) * headroom(view)
        presence = _with_an_island(view, presence * stature, is_open)
    else:
        presence = _never_absent(view, presence, is_open)
        lift = _least_lift(view, presence, is_open)

    # In a user's palette, ridges shun the colours behind them, or they would melt into those.
    allowed = snow_allowed = ramps.palette
    if ramps.palette is not None:
        low_sky = sky_colours[: len(sky_colours) // 2]
        snow_allowed = ramps.palette[~among(ramps.palette, low_sky)]
        allowed = darker_than(low_sky[len(low_sky) // 2], ramps.palette)

    y, x = np.ogrid[: view.height, : view.width]
    for index, ridge in enumerate(RIDGES):
        facets = _range(view, index, presence, lift)
        if not view.tiles:
            facets.is_covered[_tips(view, facets.is_covered & is_open)] = False
        if index == MOUNTAINS:
            _cut_gullies(view, facets)
        # As a fraction of the range's height.
        rise = (view.horizon + ridge.drop * view.focal - y) / view.focal / (ridge.height + lift)
        step = np.where(facets.is_lit, SUNLIT_STEP, SHADED_STEP)
        if ramps.palette is None:
            in_mist = rise / stature - facets.fall * MIST_IN_HOLLOWS + (x + y) % 2 * MIST_DITHER
            step += (in_mist < MIST_TOPS[0]).astype(int) + (in_mist < MIST_TOPS[1])
        ramp = _in_palette(_ramp(view, ramps, index), allowed)
        shade = ramps.add(ramp) + step
        if index == MOUNTAINS and allowed is not None:
            allowed = darker_than(ramp[SUNLIT_STEP], allowed)
        if index == MOUNTAINS and ground.snow:
            snow = ramps.colours(LYING_SNOW, SNOW_HAZE)[SNOW_STEPS]
            line = WINTER_SNOW_LINE if view.site.has_snow else SNOW_LINE
            is_snow = rise + snow_tongues(facets, x, y) * TONGUES > line
            shade = np.where(is_snow, ramps.add(_in_palette(snow, snow_allowed)) + step, shade)
        buffer.shade[facets.is_covered] = shade[facets.is_covered]
        buffer.depth[facets.is_covered] = RIDGE_DEPTH
    return buffer


def _tips(view: SiteView, shows: Flags) -> Flags:
    """Summits that barely clear the land, and so would seem to stand on it."""
    parts = label(shows)[0]
    is_high = (np.arange(view.height) < view.horizon - TIP_HEIGHT * view.focal)[:, None]
    is_tip = np.bincount(parts[is_high[:, 0]].ravel(), minlength=parts.max() + 1) > 0
    return shows & is_tip[parts] & (np.bincount(parts.ravel())[parts] < shows.size * LEAST_SUMMIT)


def _cut_gullies(view: SiteView, facets: Facets) -> None:
    y, x = np.nonzero(facets.is_covered[: max(int(view.horizon), 0)])
    own = facets.at(y, x)
    facets.is_lit[y, x] = gullies(own, x, y, view) > np.where(own.is_lit, -GULLY_ABOVE, GULLY_ABOVE)


def _with_an_island(view: SiteView, presence: Floats, is_open: Flags) -> Floats:
    """In the widest stretch of empty sea, if that is wide enough."""
    is_empty = is_open[int(clamp(view.horizon - 2, 0, view.height - 1))] & (presence < 0.1)
    first, after = max(runs_of(is_empty).tolist(), key=lambda run: run[1] - run[0], default=(0, 0))
    if after - first < view.width * LEAST_SEA:
        return presence
    from_middle = np.abs(np.arange(view.width) - (first + after) / 2) / (after - first) * 2
    return np.maximum(presence, smoothstep(1, 0.4, from_middle) * FAR_ISLAND_HEIGHT)


def _hill_colour(site: GrownSite) -> str:
    """Far hills are wooded, unless the land is dry."""
    ground = site.recipe.ground
    if site.has_snow:
        return SNOWY_WOODS
    if has_drifting_dunes(site.recipe):
        return ground.sand
    aridity = max(ground.bare, float(smoothstep(*DRY_HILLS, ground.dryness)))
    return mixed(WOODS_COLOUR, ground.mud, aridity)


def _inland(view: SiteView) -> Floats:
    """For each column, 1 if it looks inland, falling to 0 where the horizon is open sea."""
    site = view.site
    if not site.has_open_sea:
        return np.ones(view.width)
    far_off = np.full(view.width, usual_band_edges(site)[-1] * 2)
    land = view.sample(site.ground, np.arange(view.width) + 0.5, far_off)
    presence = smoothstep(0, INLAND_HEIGHT, land - site.sea_level)
    # A range runs down to the sea no more steeply than this, from either side.
    run = np.arange(view.width) / (view.focal * SEAWARD_RUN)
    from_left = np.minimum.accumulate(presence - run) + run
    return np.minimum(from_left, np.minimum.accumulate((presence + run)[::-1])[::-1] - run)


def _never_absent(view: SiteView, presence: Floats, is_open: Flags) -> Floats:
    """A parallax layer must show something, even toward the sea."""
    if not is_open[int(clamp(view.horizon - 2, 0, view.height - 1))].any():
        return np.ones(view.width)  # Land hides the whole horizon.
    if presence.mean() >= ISLAND_WIDTH / 2:
        return presence
    from_middle = np.abs((np.arange(view.width) + 0.5) / view.width - 0.5)
    island = smoothstep(1, 0.2, from_middle / (ISLAND_WIDTH / 2)) * ISLAND_HEIGHT
    return np.maximum(presence, island)


def _least_lift(view: SiteView, presence: Floats, is_open: Flags) -> float:
    """How far the ridges must rise to show through the other layers, at rest and scrolled."""
    for lift in LIFTS.tolist():
        summits, chance = _summits(view, MOUNTAINS, presence, lift), Stream(view.site.seed, "lift")
        is_ridge = facets_of(summits, is_open.shape, True, chance).is_covered
        mean_when_scrolled = (is_ridge.sum(1) * is_open.sum(1)).sum() / view.width
        if min((is_ridge & is_open).sum(), mean_when_scrolled) >= ENOUGH_SHOWN * is_open.size:
            break
    return lift


def _summits(view: SiteView, index: int, presence: Floats, lift: float) -> list[Peak]:
    """One in each of equal strips of the width, and low ones between them."""
    ridge, growth = RIDGES[index], 1 + lift * GROWTH_BY_LIFT
    count = max(round(ridge.peaks / growth * view.width / view.focal), 1) * 2
    place, stature, steepness = Stream(view.site.seed, "summits", index).uniform(3, count)
    columns = (np.arange(count) + place) / count * view.width
    statures = blend(*SUMMIT_STATURES, stature) * np.where(np.arange(count) % 2, SADDLE, 1)
    # The farthest is lifted most, so that each still shows above the next.
    heights = (statures * ridge.height * growth + lift * max(1 - index / 3, 0)) * view.focal
    heights *= presence[columns.astype(np.intp)]
    slopes, foot = ridge.slope * blend(0.8, 1.2, steepness), view.horizon + ridge.drop * view.focal
    rows = zip(columns.tolist(), heights.tolist(), slopes.tolist(), strict=True)
    peaks = [Peak(x, foot - height, height, slope) for x, height, slope in rows if height > 2]
    return with_shoulders(peaks, Stream(view.site.seed, "shoulders", index))


def _range(view: SiteView, index: int, presence: Floats, lift: float) -> Facets:
    chance, ridge = Stream(view.site.seed, "range", index), RIDGES[index]
    peaks = with_spurs(_summits(view, index, presence, lift), ridge.spurs, chance)
    facets = facets_of(peaks, (view.height, view.width), view.tiles, chance)
    facets.is_covered[max(int(view.horizon + ridge.drop * view.focal), 0) :] = True
    return facets


def _ramp(view: SiteView, ramps: RampTable, index: int) -> Bytes:
    """Three steps of shade and three of light: each face's own tone, and two deeper in mist."""
    ridge, rock = RIDGES[index], view.site.recipe.ground.rock
    colour = rock if index == MOUNTAINS else _hill_colour(view.site)
    sunny = mixed(colour, SUNNY[0], SUNNY[1] * (1 if index == MOUNTAINS else 0.3))
    faces = (mixed(colour, *SKYLIT), 2), (sunny, 4 if index == MOUNTAINS else 3)
    return np.array(
        [
            ramps.colours(PixelMaterial(face), float(blend(ridge.haze, 1, mist)))[step]
            for face, step in faces
            for mist in MISTS
        ]
    )


def _in_palette(ramp: Bytes, allowed: Bytes | None) -> Bytes:
    ramp, used = ramp.copy(), [SHADED_STEP, SUNLIT_STEP]
    if allowed is not None and len(allowed):
        ramp[used] = fit_ramp(ramp[used], allowed)
    return ramp
