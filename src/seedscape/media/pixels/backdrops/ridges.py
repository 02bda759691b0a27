"""The ranges beyond the site, coloured: each has a lit and a shaded tone, and rises out of mist."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import label

from seedscape.basics.arrays import Bytes, Flags, Floats, Integers, blend, smoothstep
from seedscape.basics.colour import mixed
from seedscape.basics.noise import lattice
from seedscape.growth.sites.climate import has_drifting_dunes, is_arid
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.backdrops.ground_maps import LYING_SNOW
from seedscape.media.pixels.backdrops.peaks import Facets, flutes, gullies, snow_tongues
from seedscape.media.pixels.backdrops.ramp_table import RampTable
from seedscape.media.pixels.backdrops.ranges import MOUNTAINS, Ranges, are_barren
from seedscape.media.pixels.backdrops.site_view import SiteView
from seedscape.media.pixels.framebuffer import EMPTY, Framebuffer
from seedscape.media.pixels.palettes import among, darker_than, fit_ramp
from seedscape.media.pixels.ramps import PixelMaterial

HAZES = (0.44, 0.54, 0.44, 0.33, 0.22)  # of each range, from back to front
DRY_AIR = 0.8  # of that
BEHIND_MOUNTAINS = 0.66  # the haze of a range that must not vie with the site's own
FARTHEST_WOODS, FAR_TINTING = 0.66, 0.7  # the haze and tinting of wooded hills in their place
OVER_A_DRY_SHORE = 0.56  # Any clearer, it would come before the site's own hills.
WOODS_COLOUR, SNOWY_WOODS = "#2c7c68", "#3c6c90"
FAR_JUNGLE, JUNGLE_TINTING = "#348858", 0.55
DRY_HILLS = (0.3, 0.9)  # the ground's dryness over which they turn to the colour of earth
RIDGE_DEPTH = 1e5  # metres
SHADED_STEP, SUNLIT_STEP = 0, 3
# What a face's colour is mixed toward, and how far: in sun and shade, in damp air and then in dry.
SUNNY, SKYLIT = ("#f0ccb8", 0.5), ("#2458e0", 0.78)
BAKED, DUSKY = ("#e8a878", 0.6), ("#6840b8", 0.62)
HILL_TINTING = 0.36  # Hills take this much of those.
# Mist lies in two bands, up to these fractions of a range's height, and higher in its hollows.
MISTS, MIST_TOPS, MIST_IN_HOLLOWS, MIST_DITHER = (0, 0.16, 0.32), (0.3, 0.05), 0.25, 0.035

# In winter, snow lies above this fraction of the mountains' height, and lower in tongues.
WINTER_SNOW_LINE, TONGUES, IN_GULLIES = 0.3, 0.16, 0.15
BED_ROWS, PALE_BEDS = 2, 0.35  # of a mesa; the second is a fraction
STREAKS_ABOVE = 0.25  # of their relief
SCARS_AT, SCAR_REACH = 0.36, 0.27  # of their peak's height, from its top
SNOW_STEPS = [1, 2, 2, 5, 5, 5]
SKYLINE_ROCK = 2  # rows of it, over shaded snow
SNOW_CLEARNESS = 0.24  # It has so much less haze than the rock.
TIP_HEIGHT, LEAST_SUMMIT = 0.03, 1 / 300  # over their foot, in focal lengths; of the picture


class Tones(NamedTuple):
    colour: str
    tinting: float  # how much it takes of the sun's colour and the sky's
    steps: tuple[int, int]  # on its ramp, in shade and in the sun
    haze: float
    is_misty: bool = True


def paint_ridges(
    view: SiteView,
    ramps: RampTable,
    sky_colours: Bytes,
    in_front: list[Framebuffer],
    is_ground: Flags,
) -> Framebuffer:
    buffer, ground = view.framebuffer(), view.site.recipe.ground
    is_open = np.logical_and.reduce([each.shade == EMPTY for each in in_front])
    ranges = Ranges(view, is_open, is_ground)

    # In a user's palette, ridges shun the colours behind them, or they would melt into those.
    allowed = snow_allowed = ramps.palette
    if ramps.palette is not None:
        low_sky = sky_colours[: len(sky_colours) // 2]
        snow_allowed = ramps.palette[~among(ramps.palette, low_sky)]
        allowed = darker_than(low_sky[len(low_sky) // 2], ramps.palette)

    y, x = np.ogrid[: view.height, : view.width]
    for index in range(len(HAZES)):
        facets, rise = ranges.facets(index, is_open | view.tiles), ranges.rise(index, y)
        if index == MOUNTAINS and not view.tiles:
            facets.is_covered[_tips(ranges, facets.is_covered & is_open)] = False
        step = np.where(facets.is_lit, SUNLIT_STEP, SHADED_STEP)
        is_rocky = ranges.is_rocky(index)
        tones = _tones(view, index, is_rocky)
        if ramps.palette is None and tones.is_misty:
            in_mist = rise - facets.fall * MIST_IN_HOLLOWS + (x + y) % 2 * MIST_DITHER
            step += (in_mist < MIST_TOPS[0]).astype(int) + (in_mist < MIST_TOPS[1])
        if ramps.palette is None and is_rocky:
            step = _weathered(view, facets, step, ranges.landform.has_strata)
        ramp = _in_palette(_ramp(view.site, ramps, tones), allowed)
        shade = ramps.add(ramp) + step
        if index == MOUNTAINS and allowed is not None:
            allowed = darker_than(ramp[SUNLIT_STEP], allowed)
        if is_rocky and ground.snow:
            snow_line = WINTER_SNOW_LINE if view.site.has_snow else ranges.landform.snow_line
            snow = ramps.colours(LYING_SNOW, max(tones.haze - SNOW_CLEARNESS, 0))[SNOW_STEPS]
            is_snow = rise + _raggedness(view, facets) > snow_line
            # Its shade may be the sky's own blue, so rock rims it.
            is_snow &= facets.is_lit | np.roll(facets.is_covered, SKYLINE_ROCK, 0)
            shade = np.where(is_snow, ramps.add(_in_palette(snow, snow_allowed)) + step, shade)
        elif is_rocky and not is_arid(view.site.recipe):
            green = tones._replace(colour=FAR_JUNGLE, tinting=JUNGLE_TINTING, steps=(2, 3))
            jungle = _in_palette(_ramp(view.site, ramps, green), allowed)
            is_jungle = rise + _raggedness(view, facets) < ranges.landform.tree_line
            if ranges.landform.scars_above < np.inf:
                is_jungle &= ~_scars(view, facets, ranges.landform.scars_above)
            shade = np.where(is_jungle, ramps.add(jungle) + step, shade)
        buffer.shade[facets.is_covered] = shade[facets.is_covered]
        buffer.depth[facets.is_covered] = RIDGE_DEPTH
    return buffer


def _raggedness(view: SiteView, facets: Facets) -> Floats:
    """What moves a snow line or a tree line, in tongues and down gullies."""
    y, x = np.nonzero(facets.is_covered)
    own, plane = facets.at(y, x), np.zeros(facets.fall.shape)
    relief = gullies(own, x + view.width // 5, y, view)
    plane[y, x] = snow_tongues(own, x, y) * TONGUES + relief * IN_GULLIES
    return plane


def _scars(view: SiteView, facets: Facets, above: float) -> Flags:
    """Upright faces of bare rock, between a tower's wooded top and its foot."""
    y, x = np.nonzero(facets.is_covered)
    own, plane = facets.at(y, x), np.zeros_like(facets.is_covered)
    relief = flutes(own.random, x, y, view)
    plane[y, x] = relief - np.square((own.fall - SCARS_AT) / SCAR_REACH) > above
    return plane


def _weathered(view: SiteView, facets: Facets, step: Integers, has_strata: bool) -> Integers:
    """Each face has streaks or beds of its next tone, or it would be a flat cut-out."""
    y, x = np.nonzero(facets.is_covered & (step % SUNLIT_STEP == 0))
    is_streak = gullies(facets.at(y, x), x + view.width // 3, y, view) > STREAKS_ABOVE
    if has_strata:
        bed = (y + lattice(65, x // 9) * 1.5).astype(np.intp) // BED_ROWS
        is_streak = lattice(64, bed) < PALE_BEDS
    step[y, x] += is_streak * 2
    return step


def _tips(ranges: Ranges, shows: Flags) -> Flags:
    """Summits that barely clear the land, and so would seem to stand on it."""
    parts, view = label(shows)[0], ranges.view
    is_high = np.arange(view.height) < ranges.foot - TIP_HEIGHT * view.focal
    is_tip = np.bincount(parts[~is_high].ravel(), minlength=parts.max() + 1) == 0
    return shows & is_tip[parts] & (np.bincount(parts.ravel())[parts] < shows.size * LEAST_SUMMIT)


def _hill_colour(site: GrownSite) -> str:
    """Far hills are wooded, unless the land is dry."""
    ground = site.recipe.ground
    if site.has_snow:
        return SNOWY_WOODS
    if has_drifting_dunes(site.recipe):
        return ground.sand
    aridity = max(ground.bare, float(smoothstep(*DRY_HILLS, ground.dryness)))
    return mixed(WOODS_COLOUR, mixed(ground.dry_grass, ground.rock, ground.bare), aridity)


def _tones(view: SiteView, index: int, is_rocky: bool) -> Tones:
    site, is_dry = view.site, is_arid(view.site.recipe)
    haze = HAZES[index] * (DRY_AIR if is_dry else 1)
    if index == MOUNTAINS and not is_rocky:
        return Tones(_hill_colour(site), FAR_TINTING, (2, 3), FARTHEST_WOODS)
    if is_rocky:
        if site.recipe.land.seeded_form == "mountains":
            haze = BEHIND_MOUNTAINS
        elif is_dry and site.has_open_sea:
            haze = OVER_A_DRY_SHORE
        return Tones(site.recipe.ground.rock, 1, (2, 4), haze)
    if are_barren(view):  # Mist would be stripes on so plain a shape.
        return Tones(_hill_colour(site), HILL_TINTING, (3, 4), haze * DRY_AIR, is_misty=False)
    return Tones(_hill_colour(site), HILL_TINTING, (2 if is_dry else 1, 3), haze, not is_dry)


def _ramp(site: GrownSite, ramps: RampTable, tones: Tones) -> Bytes:
    """Three steps of shade and three of light: each face's own tone, and two deeper in mist."""
    faces = (
        PixelMaterial(mixed(tones.colour, toward, amount * tones.tinting))
        for toward, amount in ((DUSKY, BAKED) if is_arid(site.recipe) else (SKYLIT, SUNNY))
    )
    return np.array(
        [
            ramps.colours(face, float(blend(tones.haze, 1, mist)))[step]
            for face, step in zip(faces, tones.steps, strict=True)
            for mist in MISTS
        ]
    )


def _in_palette(ramp: Bytes, allowed: Bytes | None) -> Bytes:
    ramp, used = ramp.copy(), [SHADED_STEP, SUNLIT_STEP]
    if allowed is not None and len(allowed):
        ramp[used] = fit_ramp(ramp[used], allowed)
    return ramp
