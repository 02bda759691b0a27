"""The mountains and wooded ridges beyond the site: silhouettes of ridged noise, in two tones.

Heights are in focal lengths, so they are about the same as angles in radians.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Flags, Floats, Integers, clamp, smoothstep
from seedscape.basics.chance import Stream
from seedscape.basics.colour import mixed
from seedscape.basics.looks import SNOW
from seedscape.basics.noise import fractal
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.backdrops.clouds import headroom
from seedscape.media.pixels.backdrops.ramp_table import RampTable
from seedscape.media.pixels.backdrops.site_view import SiteView, usual_band_edges
from seedscape.media.pixels.framebuffer import EMPTY, Framebuffer
from seedscape.media.pixels.palettes import among, darker_than, fit_ramp
from seedscape.media.pixels.ramps import PixelMaterial


class Ridge(NamedTuple):
    haze: float
    height: float
    peaks: float  # to a focal length of the picture's width
    drop: float  # of its foot, below the horizon


# From back to front. The first is the mountains, of the site's rock, and the rest are wooded.
RIDGES = (
    Ridge(haze=0.8, height=0.2, peaks=2.6, drop=0),
    Ridge(haze=0.78, height=0.115, peaks=3.6, drop=0),
    Ridge(haze=0.71, height=0.06, peaks=5.0, drop=0.01),
    Ridge(haze=0.65, height=0.06, peaks=4.4, drop=0.06),
    Ridge(haze=0.6, height=0.08, peaks=3.4, drop=0.14),
)
MOUNTAINS = 0
STATURES = (0.55, 1.3)  # The seed picks what multiplies all their heights.
WOODS_COLOUR = "#3f6f5c"
SNOWY_WOODS = "#7792ad"
DRY_HILLS = (0.4, 1.0)  # the ground's dryness over which they turn to the colour of earth
RIDGE_DEPTH = 1e5  # metres
SHADED_STEP, SUNLIT_STEP = 1, 4
JAGGEDNESS = 0.42  # how much of a crest's height is ridged noise
SPURS_TO_A_PEAK, SPUR_RELIEF = 4, 0.09

# Snow lies above this fraction of the mountains' height, and lower by up to the second in gullies.
SNOW_LINE, GULLY_DEPTH = 0.62, 0.09
GULLIES_TO_A_PEAK = 9
SUNNY_MELT = 0.012  # how much higher the snow line is on a sunlit face
SNOW_HAZE = 0.5

# Ridges have their full height where the land toward them is this many metres above the sea.
INLAND_HEIGHT, SEAWARD_RUN = 12, 0.6
# In parallax layers, they are lifted by the least of these that lets enough of them show.
LIFTS = np.arange(15) * 0.02
ENOUGH_SHOWN = 0.04  # of the picture
GROWTH_BY_LIFT = 2.2  # Their peaks grow by this fraction for each unit of lift.
# In parallax layers, open sea has an island: these fractions of the width, and of their height.
ISLAND_WIDTH, ISLAND_HEIGHT = 0.6, 0.6


def paint_ridges(
    view: SiteView, ramps: RampTable, sky_colours: Bytes, in_front: list[Framebuffer]
) -> Framebuffer:
    buffer, ground = view.framebuffer(), view.site.recipe.ground
    presence, lift = _inland(view), 0.0
    if not view.tiles:
        presence *= Stream(view.site.seed, "ridges").between(*STATURES) * headroom(view)
    if view.tiles:
        is_open = np.logical_and.reduce([each.shade == EMPTY for each in in_front])
        presence = _never_absent(view, presence, is_open)
        lift = _least_lift(view, presence, is_open)

    # In a user's palette, ridges shun the colours behind them, or they would melt into those.
    allowed = snow_allowed = ramps.palette
    if ramps.palette is not None:
        low_sky = sky_colours[: len(sky_colours) // 2]
        snow_allowed = ramps.palette[~among(ramps.palette, low_sky)]
        allowed = darker_than(low_sky[len(low_sky) // 2], ramps.palette)

    y = np.arange(view.height)[:, None]
    for index, ridge in enumerate(RIDGES):
        heights, period = _crest(view, index, lift)
        heights = heights * presence
        foot = view.horizon + ridge.drop * view.focal
        below_crest = y - (foot - heights)
        step = _steps(view, index, period, heights, below_crest, foot)
        colour = ground.rock if index == MOUNTAINS else _hill_colour(view.site)
        ramp = _in_palette(ramps.colours(PixelMaterial(colour), ridge.haze), allowed)
        shade = ramps.add(ramp) + step
        if index == MOUNTAINS and allowed is not None:
            allowed = darker_than(ramp[SUNLIT_STEP], allowed)
        if index == MOUNTAINS and ground.snow:
            snow = _in_palette(ramps.colours(PixelMaterial(SNOW), SNOW_HAZE), snow_allowed)
            is_snow = foot - y > _snow_line(view, period, lift, step)
            shade = np.where(is_snow, ramps.add(snow) + step, shade)
        covered = below_crest >= 0
        buffer.shade[covered], buffer.depth[covered] = shade[covered], RIDGE_DEPTH
    return buffer


def _hill_colour(site: GrownSite) -> str:
    """Far hills are wooded, unless the land is dry."""
    ground = site.recipe.ground
    if site.has_snow:
        return SNOWY_WOODS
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
    y = np.arange(view.height)[:, None]
    for lift in LIFTS.tolist():
        is_ridge = y >= view.horizon - _crest(view, MOUNTAINS, lift)[0] * presence
        mean_when_scrolled = (is_ridge.sum(1) * is_open.sum(1)).sum() / view.width
        if min((is_ridge & is_open).sum(), mean_when_scrolled) >= ENOUGH_SHOWN * is_open.size:
            break
    return lift


def _in_peaks(view: SiteView, period: int) -> Floats:
    """Each column's place, in a picture that is `period` peaks wide."""
    return (np.arange(view.width) + 0.5) * period / view.width


def _crest(view: SiteView, index: int, lift: float) -> tuple[Floats, int]:
    """A ridge's height in pixels in each column, and its number of peaks."""
    ridge, seed, growth = RIDGES[index], view.site.seed, 1 + lift * GROWTH_BY_LIFT
    period = max(round(ridge.peaks / growth * view.width / view.focal), 1)
    x = _in_peaks(view, period)
    swell = fractal(seed, f"range {index}", x, x * 0, 1, period=period)
    jags = fractal(seed, f"crest {index}", x, x * 0, 5, period=period, ridged=True)
    shape = (0.62 + jags * JAGGEDNESS) * (0.35 + smoothstep(-0.6, 0.5, swell) * 0.65)
    # The farthest is lifted most, so that each still shows above the next.
    own_lift = lift * max(1 - index / 3, 0)
    return (shape * (ridge.height * growth) + own_lift) * view.focal, period


def _steps(
    view: SiteView, index: int, period: int, heights: Floats, below_crest: Floats, foot: float
) -> Integers:
    """Faces that rise to the right are sunlit. Lower down, spurs take over from the crest."""
    step = np.full(below_crest.shape, SHADED_STEP)
    lowest = foot if index < len(RIDGES) - 1 else view.height  # No other hides the last one's foot.
    rows = np.flatnonzero((below_crest >= 0).any(1) & (np.arange(view.height) < lowest))
    if len(rows):
        x, y = np.meshgrid(
            _in_peaks(view, period) * SPURS_TO_A_PEAK, rows * period * 3.2 / view.width
        )
        spurs = fractal(
            view.site.seed, f"spurs {index}", x, y, 3, period=period * SPURS_TO_A_PEAK, ridged=True
        )
        descent = clamp(below_crest[rows] / (heights + 1))  # 0 at the crest, and 1 at the foot
        relief = heights * (1 - descent) + spurs * view.width / period * descent * SPUR_RELIEF
        slope = np.roll(relief, -2, 1) - np.roll(relief, 2, 1)
        step[rows] = np.where(slope > descent * descent * 1.1, SUNLIT_STEP, SHADED_STEP)
    return step


def _snow_line(view: SiteView, period: int, lift: float, step: Integers) -> Floats:
    """In pixels above the mountains' foot."""
    x, repeat = _in_peaks(view, period) * GULLIES_TO_A_PEAK, period * GULLIES_TO_A_PEAK
    gullies = fractal(view.site.seed, "gullies", x, x * 0, 2, period=repeat, ridged=True)
    height = RIDGES[MOUNTAINS].height * (1 + lift * GROWTH_BY_LIFT)
    melt = np.where(step == SUNLIT_STEP, SUNNY_MELT, 0)
    return (height * (SNOW_LINE - gullies * GULLY_DEPTH) + melt + lift) * view.focal


def _in_palette(ramp: Bytes, allowed: Bytes | None) -> Bytes:
    ramp, used = ramp.copy(), [SHADED_STEP, SUNLIT_STEP]
    if allowed is not None and len(allowed):
        ramp[used] = fit_ramp(ramp[used], allowed)
    return ramp
