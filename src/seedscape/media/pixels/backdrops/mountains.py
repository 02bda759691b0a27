"""The site's own mountains, in the same faceted manner as the ranges beyond it.

Snow runs down their gullies, and foothills stand before them. Light runs from 0 to 1.
"""

import numpy as np
from scipy.ndimage import grey_dilation

from seedscape.basics.arrays import Flags, Floats, blend, smoothstep
from seedscape.basics.colour import mixed
from seedscape.growth.sites.climate import is_arid
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.backdrops.crags import faceted
from seedscape.media.pixels.backdrops.foothills import foothills
from seedscape.media.pixels.backdrops.ground_maps import DRY_GRASS, LYING_SNOW, SAND, woods_material
from seedscape.media.pixels.backdrops.ground_materials import (
    LEAST_PATCH,
    is_scrap,
    is_speck,
)
from seedscape.media.pixels.backdrops.ground_pixels import GroundPixels
from seedscape.media.pixels.backdrops.peaks import Facets, gullies, snow_tongues
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import to_steps

FOOT, STEEP, NEAREST_FACE = 0.1, 0.42, 70  # of the highest ground; a slope; metres
FOOTING = (0.03, 0.3)  # Their foot is smoothed over this box, in heights of the picture.
FAR_ROCK, HIGH_LAND = 200, 180  # metres: away, and of relief
LEAST_CLIFF = 1 / 30  # of the picture; at their foot, a smaller one would be an orphan
STEEPEST_FOOT = 0.6  # rows for each column
BANK = 10  # metres of a stream's, which are no part of them

ROCK, SNOW, SOIL = range(3)
# What the site's rock is mixed toward, and how far: in the sun, and in shade in damp and dry air.
SUNNY, SKYLIT, DUSKY = ("#f0dcd0", 0.56), ("#30489c", 0.68), ("#5c3460", 0.66)
SHADE_LIGHT, SUN_LIGHT = 0.22, 0.84
# The light that a summit's own sunny side gains, that a gully moves, and that streaks do.
SUMMIT_RELIEF, GULLY_RELIEF, WEATHERING = 0.11, 0.32, 0.05
TURNED_RIBS = 0.3  # the relief of those that take the other light, half way down a face
# These are fractions of the highest ground in view.
SNOW_CAP, WINTER_SNOW_LINE, TONGUES = 0.62, 0.1, 0.24
JUNGLE_LINE, TURF_LINE = 0.66, 0.42  # The second is in a land that has snow.
BARE_RIBS = 0.5  # On a shaded face, those of more relief stand out of the snow.
SNOW_LIGHTENING, RIB_DARKENING = 0.2, 0.3  # for snow, and for rock that stands out of it
LOW_HAZE = (0.5, 0.1)
GREEN_BAND = 2.33  # of haze; any clearer, it would come before the foothills
HAZE_BANDS, SNOW_BAND, DRY_CLEARNESS = (1, 2), 0.67, 0.33  # Haze lies low.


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
    is_face |= is_speck(pixels, is_rock & ~is_face, LEAST_CLIFF) & (pixels.depth > NEAREST_FACE / 2)
    is_face |= is_far & is_speck(pixels, ~is_face, LEAST_PATCH)
    return is_face | _is_in_a_step(pixels, is_face)


def _is_in_a_step(pixels: GroundPixels, is_face: Flags) -> Flags:
    """Under a foot that drops so sharply that it would look cut out."""
    feet, reach = np.full(pixels.view.width, -np.inf), int(pixels.view.height / STEEPEST_FOOT)
    np.maximum.at(feet, pixels.x[is_face], pixels.y[is_face])
    cone = -np.abs(np.arange(-reach, reach + 1)) * STEEPEST_FOOT
    # The stubs allow only a structure of whole numbers.
    eased = grey_dilation(feet, structure=cone, mode="constant", cval=-np.inf)  # type: ignore[call-overload]
    is_under = np.isfinite(feet[pixels.x]) & (pixels.y > feet[pixels.x])
    return is_under & (pixels.y <= eased[pixels.x]) & (pixels.depth > NEAREST_FACE / 2)


def paint_mountains(pixels: GroundPixels) -> None:
    pixels, masses, spurs = faceted(pixels)
    site, layer, maps, x, y = pixels.site, pixels.layer, pixels.maps, pixels.x, pixels.y
    is_lit = np.where(spurs.is_covered, spurs.is_lit, np.median(pixels.sidelight) > 0)
    relief = gullies(spurs, x, y, pixels.view)
    is_turned = np.where(is_lit, -relief, relief) > TURNED_RIBS + (0.5 - spurs.fall) * 0.5
    light = _face_light(spurs, is_lit, is_turned) + np.where(masses.is_lit, 1, -1) * SUMMIT_RELIEF
    light += gullies(spurs, x + pixels.view.width // 3, y, pixels.view) * WEATHERING

    rise = pixels.heights / float(site.height.max())
    ragged = (snow_tongues(spurs, x, y) - relief * 0.5) * TONGUES
    highest = float(rise.max())
    snow_line = _snow_line(site, highest)
    is_high = rise + ragged * highest > snow_line
    is_snow = is_high & (is_lit | (relief < BARE_RIBS))
    light += is_snow * (light - 0.2) * SNOW_LIGHTENING
    light -= (is_high & ~is_snow) * RIB_DARKENING
    which = np.where(is_snow, SNOW, ROCK)
    band = blend(*HAZE_BANDS, smoothstep(*LOW_HAZE, _at_summits(spurs, rise)))
    band = np.where(is_snow, SNOW_BAND, band - maps.is_dry * DRY_CLEARNESS)

    if site.recipe.land.seeded_form == "mountains":
        if not (site.has_snow or maps.is_dry):
            green_line = TURF_LINE if site.recipe.ground.snow else JUNGLE_LINE
            is_green = (rise + ragged < green_line * highest) & ~is_high
            which[is_green], band[is_green] = SOIL, GREEN_BAND
        hills = foothills(pixels)
        which[hills.is_covered] = SOIL
        light, band = np.where(hills.is_covered, (hills.light, hills.band), (light, band))
    bare = maps.materials[SAND if maps.is_sandy else DRY_GRASS]
    materials = [_rock_material(site), LYING_SNOW, bare if maps.is_dry else woods_material(site)]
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


def _snow_line(site: GrownSite, highest: float) -> float:
    """Left to the land, it caps the highest that is in view."""
    own = site.snow_height / float(site.height.max())
    if site.recipe.ground.snow and not site.recipe.ground.snow_line and own < 1:
        own = min(own, highest * SNOW_CAP)
    return min(own, highest * WINTER_SNOW_LINE) if site.has_snow else own


def _rock_material(site: GrownSite) -> PixelMaterial:
    ground = site.recipe.ground
    shade = DUSKY if is_arid(site.recipe) else SKYLIT
    return PixelMaterial(mixed(ground.rock, *SUNNY), shadow=mixed(ground.rock, *shade))
