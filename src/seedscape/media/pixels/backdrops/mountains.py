"""The site's own mountains, in the same faceted manner as the ranges beyond it.

Their true slopes would show as smears, so peaks are set on the skyline and all over their faces.
Snow runs down their gullies, and woods climb from their feet. Light runs from 0 to 1.
"""

import numpy as np
from scipy.ndimage import minimum_filter1d

from seedscape.basics.arrays import Flags, Floats, blend, smoothstep
from seedscape.basics.chance import Stream
from seedscape.basics.colour import mixed
from seedscape.growth.sites.climate import is_arid
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.backdrops.far_woods import tree_tops
from seedscape.media.pixels.backdrops.ground_maps import LYING_SNOW, woods_material
from seedscape.media.pixels.backdrops.ground_materials import (
    LEAST_PATCH,
    is_scrap,
    is_speck,
)
from seedscape.media.pixels.backdrops.ground_pixels import GroundPixels
from seedscape.media.pixels.backdrops.peaks import Facets, Peak, facets_of, gullies, snow_tongues
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import to_steps

FOOT, STEEP, NEAREST_FACE = 0.1, 0.42, 70  # of the highest ground; a slope; metres
FOOTING = (0.03, 0.3)  # Their foot is smoothed over this box, in heights of the picture.
FAR_ROCK, HIGH_LAND = 200, 180  # metres: away, and of relief
BANK = 10  # metres of a stream's, which are no part of them
SUMMIT_GAP = 0.09  # of the picture's height
CROPPED = 0.12  # likewise
SPURS, SPUR_SLOPES = 34, (0.7, 1.3)  # to a square of the picture's height
SUMMIT_SLOPE, PEAK_HEIGHT = 0.5, 0.7  # Each is this tall in the picture, so that no foot shows.

ROCK, SNOW, WOODS = range(3)
# What the site's rock is mixed toward, and how far: in the sun, and in shade in damp and dry air.
SUNNY, SKYLIT, DUSKY = ("#f4dccc", 0.58), ("#30489c", 0.68), ("#5c3460", 0.66)
SHADE_LIGHT, SUN_LIGHT = 0.22, 0.84
# The light that a summit's own sunny side gains, and that a gully moves.
SUMMIT_RELIEF, GULLY_RELIEF = 0.07, 0.32
TURNED_RIBS = 0.3  # the relief of those that take the other light, half way down a face
# These are fractions of the highest ground.
WINTER_SNOW_LINE, TONGUES = 0.0, 0.16
TREE_LINE, TROPICAL_TREE_LINE, NO_TREE_LINE, TREE_LINE_SWING = 0.32, 0.34, -1, 0.16
BARE_RIBS = 0.5  # On a shaded face, those of more relief stand out of the snow.
WOODS_RELIEF = 0.24  # the light that woods gain on a sunny face, and lose on a shaded one
SNOW_LIGHTENING, RIB_DARKENING = 0.2, 0.3  # for snow, and for rock that stands out of it
LOW_HAZE = (0.5, 0.1)
CLEAREST_BAND, WOODS_BAND = 1, 2  # of haze, which lies low


def is_mountain(pixels: GroundPixels, is_rock: Flags, is_drift: Flags) -> Flags:
    site, is_bare = pixels.site, is_rock | is_drift
    if site.recipe.land.seeded_form != "mountains":  # Only high land's rock is more than a cliff.
        return is_rock & (pixels.depth > FAR_ROCK) & (np.ptp(site.height) > HIGH_LAND)
    is_far = pixels.depth > NEAREST_FACE
    is_face = (pixels.heights > site.height.max() * FOOT) | (pixels.slope > STEEP)
    is_face &= is_far | is_bare & (pixels.slope > STEEP * 2)
    is_face &= (pixels.sample(site.shore) > BANK) | (pixels.heights > site.height.max() * FOOT * 2)
    is_face = pixels.blurred(is_face, *FOOTING) > 0.5
    is_face &= ~is_scrap(pixels, is_face) | (pixels.heights > site.height.max() * FOOT * 2)
    return is_face | is_far & is_speck(pixels, ~is_face, LEAST_PATCH)


def paint_mountains(pixels: GroundPixels) -> None:
    site, layer, x, y = pixels.site, pixels.layer, pixels.x, pixels.y
    masses, spurs = _facets(pixels)
    is_lit = np.where(spurs.is_covered, spurs.is_lit, np.median(pixels.sidelight) > 0)
    relief = gullies(spurs, x, y, pixels.view)
    is_turned = np.where(is_lit, -relief, relief) > TURNED_RIBS + (0.5 - spurs.fall) * 0.5
    light = _face_light(spurs, is_lit, is_turned) + np.where(masses.is_lit, 1, -1) * SUMMIT_RELIEF

    tongues, rise = snow_tongues(spurs, x, y), pixels.heights / float(site.height.max())
    is_snow = rise + (tongues - relief * 0.5) * TONGUES > _snow_line(pixels)
    is_snow &= is_lit | (relief < BARE_RIBS)
    tops = tree_tops(pixels.view, x, y, is_spire=site.recipe.ground.snow)
    tree_line = (
        _tree_line(pixels) + (masses.random - 0.5 + tongues / 3 - relief / 4) * TREE_LINE_SWING
    )
    is_woods = tops.at_their_feet(pixels.plane(rise < tree_line, True))
    light = np.where(
        is_woods,
        tops.light
        + np.where(tops.at_their_feet(pixels.plane(is_lit, False)), WOODS_RELIEF, -WOODS_RELIEF),
        light + is_snow * (light - 0.2) * SNOW_LIGHTENING,
    )
    light -= (~is_snow & ~is_woods & (rise > _snow_line(pixels))) * RIB_DARKENING

    materials = [_rock_material(site), LYING_SNOW, woods_material(site)]
    which = np.select([is_woods, is_snow], [WOODS, SNOW], ROCK)
    in_haze = smoothstep(*LOW_HAZE, _at_summits(spurs, rise))
    band = np.where(is_woods, WOODS_BAND, blend(CLEAREST_BAND, WOODS_BAND, in_haze))
    first = layer.ramps.first_shades(materials, which, band)
    layer.buffer.shade[y, x], layer.is_cliff[y, x] = first + to_steps(light), True


def _face_light(facets: Facets, is_lit: Flags, is_turned: Flags) -> Floats:
    """A rib that is turned from its face takes the other light."""
    light = np.where(is_lit, SUN_LIGHT, SHADE_LIGHT) + (facets.random - 0.5) * SUMMIT_RELIEF * 2
    return light + is_turned * np.where(is_lit, -GULLY_RELIEF, GULLY_RELIEF)


def _at_summits(spurs: Facets, rise: Floats) -> Floats:
    """Each spur's highest, so that no edge of the haze lies across a face."""
    number = (spurs.random * 9999).astype(np.intp)
    highest = np.zeros(number.max() + 1)
    np.maximum.at(highest, number, rise)
    return highest[number]


def _facets(pixels: GroundPixels) -> tuple[Facets, Facets]:
    """Of the summits alone, and with their spurs."""
    view, x, y = pixels.view, pixels.x, pixels.y
    chance, shape = Stream(pixels.site.seed, "faces"), (view.height, view.width)
    skyline = np.full(view.width, view.height)
    np.minimum.at(skyline, x, y)
    is_summit = skyline == minimum_filter1d(skyline, round(view.height * SUMMIT_GAP) + 1)
    is_summit &= (skyline < view.height) & (np.diff(skyline, prepend=-1) != 0)
    # A slope that climbs out of the picture has no summit in it, and takes some all the same.
    is_summit |= (skyline < view.height * CROPPED) & (
        np.arange(view.width) % (view.height // 4 + 1) == 0
    )
    tall, count = view.height * PEAK_HEIGHT, round(len(x) / view.height**2 * SPURS)
    summits = [
        Peak(at, skyline[at] - 2, tall, SUMMIT_SLOPE) for at in np.flatnonzero(is_summit).tolist()
    ]
    tops, slopes = chance.integers(len(x), count), blend(*SPUR_SLOPES, chance.uniform(count))
    lesser = [
        Peak(x[at], y[at], tall, slope) for at, slope in zip(tops, slopes.tolist(), strict=True)
    ]
    masses = facets_of(summits, shape, view.tiles, chance).at(y, x)
    return masses, facets_of(summits + lesser, shape, view.tiles, chance).at(y, x)


def _snow_line(pixels: GroundPixels) -> float:
    site = pixels.site
    own = site.snow_height / float(site.height.max())
    return min(own, WINTER_SNOW_LINE) if site.has_snow else own


def _tree_line(pixels: GroundPixels) -> float:
    recipe = pixels.site.recipe
    if is_arid(recipe) or recipe.land.seeded_form != "mountains":
        return NO_TREE_LINE
    return TREE_LINE if recipe.ground.snow else TROPICAL_TREE_LINE


def _rock_material(site: GrownSite) -> PixelMaterial:
    ground = site.recipe.ground
    shade = DUSKY if is_arid(site.recipe) else SKYLIT
    return PixelMaterial(mixed(ground.rock, *SUNNY), shadow=mixed(ground.rock, *shade))
