"""The site's own mountains, in the same faceted manner as the ranges beyond it.

Their true slopes would show as smears, so peaks are set on the skyline and all over their faces.
Snow runs down their gullies, and woods climb from their feet. Light runs from 0 to 1.
"""

import numpy as np
from scipy.ndimage import distance_transform_edt, minimum_filter1d

from seedscape.basics.arrays import Flags, Floats, blend, smoothstep
from seedscape.basics.chance import Stream
from seedscape.basics.colour import mixed
from seedscape.growth.sites.climate import is_arid
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.backdrops.foothills import foothills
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
SPURS, SPUR_SLOPES = 22, (0.8, 1.3)  # to a square of the picture's height
SUMMIT_SLOPE, PEAK_HEIGHT = 0.5, 0.7  # Each is this tall in the picture, so that no foot shows.

# Along the skyline, in heights of the picture: their spacing, their rise, and the lowest's height.
CRAG_GAP, CRAG_RISES, LOWEST_CRAG, CRAG_SLOPES = 0.075, (-0.01, 0.03), 0.03, (0.62, 1.0)

ROCK, SNOW, WOODS, JUNGLE = range(4)
# What the site's rock is mixed toward, and how far: in the sun, and in shade in damp and dry air.
SUNNY, SKYLIT, DUSKY = ("#e8dcd8", 0.5), ("#30489c", 0.68), ("#5c3460", 0.66)
SHADE_LIGHT, SUN_LIGHT = 0.22, 0.84
# The light that a summit's own sunny side gains, and that a gully moves.
SUMMIT_RELIEF, GULLY_RELIEF, WEATHERING = 0.11, 0.32, 0.1
TURNED_RIBS = 0.3  # the relief of those that take the other light, half way down a face
# These are fractions of the highest ground in view.
SNOW_CAP, WINTER_SNOW_LINE, JUNGLE_LINE, TONGUES = 0.62, 0.1, 0.66, 0.24
BARE_RIBS = 0.5  # On a shaded face, those of more relief stand out of the snow.
SNOW_LIGHTENING, RIB_DARKENING = 0.2, 0.3  # for snow, and for rock that stands out of it
LOW_HAZE = (0.5, 0.1)
HAZE_BANDS, SNOW_BAND, DRY_CLEARNESS = (1.67, 2.33), 1, 0.33  # Haze lies low.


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
    site, layer = pixels.site, pixels.layer
    masses, spurs = _facets(pixels)
    if pixels.view.is_wild and not pixels.view.tiles:
        pixels = _with_crags(pixels, spurs.is_covered)
    x, y = pixels.x, pixels.y
    masses, spurs = masses.at(y, x), spurs.at(y, x)
    spurs = Facets._make(np.where(spurs.is_covered, *each) for each in zip(spurs, masses, strict=True))
    is_lit = np.where(spurs.is_covered, spurs.is_lit, np.median(pixels.sidelight) > 0)
    relief = gullies(spurs, x, y, pixels.view)
    is_turned = np.where(is_lit, -relief, relief) > TURNED_RIBS + (0.5 - spurs.fall) * 0.5
    light = _face_light(spurs, is_lit, is_turned) + np.where(masses.is_lit, 1, -1) * SUMMIT_RELIEF
    light += gullies(spurs, x + pixels.view.width // 3, y, pixels.view) * WEATHERING

    rise = pixels.heights / float(site.height.max())
    ragged = (snow_tongues(spurs, x, y) - relief * 0.5) * TONGUES
    snow_line = _snow_line(site, float(rise.max()))
    is_snow = (rise + ragged * rise.max() > snow_line) & (is_lit | (relief < BARE_RIBS))
    light += is_snow * (light - 0.2) * SNOW_LIGHTENING
    light -= (~is_snow & (rise > snow_line)) * RIB_DARKENING
    which = np.where(is_snow, SNOW, ROCK)
    band = blend(*HAZE_BANDS, smoothstep(*LOW_HAZE, _at_summits(spurs, rise)))
    band = np.where(is_snow, SNOW_BAND, band - is_arid(site.recipe) * DRY_CLEARNESS)

    if site.recipe.land.seeded_form == "mountains":
        if not (site.recipe.ground.snow or is_arid(site.recipe)):
            which[rise + ragged < JUNGLE_LINE * rise.max()] = JUNGLE
        woods = foothills(pixels, is_arid(site.recipe))
        which[woods.is_covered] = WOODS
        light, band = np.where(woods.is_covered, woods[1:], (light, band))
    materials = [_rock_material(site), LYING_SNOW, pixels.maps.materials[4 if pixels.maps.is_sandy else 6] if pixels.maps.is_dry else woods_material(site), woods_material(site)]
    first = layer.ramps.first_shades(materials, which, band)
    layer.buffer.shade[y, x], layer.is_cliff[y, x] = first + to_steps(light), True


def _with_crags(pixels: GroundPixels, is_peak: Flags) -> GroundPixels:
    """Peaks stand out against the sky, where the land's own outline would be a smooth cone."""
    depths, is_own = pixels.layer.buffer.depth, pixels.plane(pixels.x >= 0, False)
    is_crag = is_peak & np.isinf(depths)
    nearest = distance_transform_edt(~is_own, return_distances=False, return_indices=True)
    depths[is_crag] = depths[tuple(nearest)][is_crag]
    y, x = np.nonzero(is_own | is_crag)
    return GroundPixels(pixels.layer, pixels.maps, x, y)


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
    """Of the summits, and of the crags and spurs on those."""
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
    gap = max(round(view.height * CRAG_GAP), 1)
    for start in range(0, view.width - gap, gap):
        at = start + int(chance.between(0, gap))
        row = skyline[at] - chance.between(*CRAG_RISES) * view.height
        if skyline[at] < view.horizon - view.height * LOWEST_CRAG:
            lesser.append(Peak(at, row, tall, chance.between(*CRAG_SLOPES)))
    lesser += [each._replace(row=each.row - CRAG_RISES[1] * view.height, slope=CRAG_SLOPES[0]) for each in summits if each.row < view.horizon - view.height * LOWEST_CRAG]
    return facets_of(summits, shape, view.tiles, chance), facets_of(lesser, shape, view.tiles, chance)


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
