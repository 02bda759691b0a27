"""A layer's ground, shaded from its depths (deferred shading).

Light runs from 0 to 1, so a sixth of it is one step on a ramp.
"""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import binary_dilation

from seedscape.basics.arrays import Flags, Floats, Integers, blend, clamp, smoothstep
from seedscape.growth.sites.climate import has_drifting_dunes
from seedscape.media.pixels.backdrops.banks import paint_banks
from seedscape.media.pixels.backdrops.cliffs import paint_cliffs
from seedscape.media.pixels.backdrops.daylight import in_foreground, under_cliff, under_cloud
from seedscape.media.pixels.backdrops.drifts import drift_light
from seedscape.media.pixels.backdrops.falls import is_behind_curtains, notch_the_skyline
from seedscape.media.pixels.backdrops.far_woods import paint_outer_woods
from seedscape.media.pixels.backdrops.ground_detail import (
    paint_grass,
    paint_gravel,
    paint_ripples,
    paint_stalks,
    paint_wildflowers,
    paint_wrack,
)
from seedscape.media.pixels.backdrops.ground_maps import (
    DRY_GRASS,
    GRASS,
    GRAVEL,
    MUD,
    ROCK,
    SAND,
    SNOWFIELD,
    GroundMaps,
)
from seedscape.media.pixels.backdrops.ground_materials import ground_materials
from seedscape.media.pixels.backdrops.ground_pixels import GroundPixels
from seedscape.media.pixels.backdrops.knolls import knoll_light
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.mountains import is_mountain, paint_mountains
from seedscape.media.pixels.backdrops.ray_casting import cast_rays
from seedscape.media.pixels.backdrops.streams import dry_the_scraps, tidied_water
from seedscape.media.pixels.fragments import WATER
from seedscape.media.pixels.shading import to_steps

HAZE_EDGE_NOISE = 0.2  # how ragged the edges of haze bands are, as a fraction of their depth
DRIFT_CLEARNESS = 1  # Sand and snow have so many bands less of haze, which would turn them grey.

LEVEL_LIGHT, TRODDEN_LIGHT = 0.6, 0.16  # of level ground in the sun; what a trail in snow has less
PATH_STONES = 0.45  # Raise it for fewer.
LEVEL_TRAIL = 0.12  # It does not show on a steeper slope of sand or snow.
TRODDEN, TRODDEN_MOTTLING = 0.74, 0.16  # the light of bare earth
LEAST_LIGHT, LEAST_DRIFT_LIGHT, MOST_LIGHT = 0.2, 0.17, 0.82
LEAST_DIM_LIGHT = 0.36  # Any darker, bare or shaded ground would be a hole in the picture.
LEAST_OASIS_LIGHT = 0.52  # So would green grass among straw.
SLOPE_CONTRAST, SLOPE_LIGHT = 0.3, (-0.12, 0.12)  # between those that face the sun and the rest
SIDELIT_DEPTHS, SIDELIGHT = (40, 160), 0.3  # Far slopes are lit from the side too, as rock is.
KNOLL_RELIEF, FOLDED_SLOPES = (0.13, 0.12), (-0.2, 0.28)  # No hillside is one flat tone,
CALM_HILLSIDES = 0.6  # and so it can lose this much of its mottling.
GRASS_MOTTLING, BARE_MOTTLING = 1.3, 2.2  # how strongly noise shows
SMOOTH_BEYOND = 260  # metres; farther ground is less mottled
USUAL_GRASS_TONE = 0.57  # Where the site's map of tones is at this, grass is no lighter or darker.
# How many crowns deep shade must be to show: on grass, and on sand or snow, where one would blot.
SHADOW_THRESHOLD, WOOD_THRESHOLD = 0.42, 1.3
SHADOW_DARKENING, OVERCAST_SHADOW_DARKENING = 0.24, 0.1
FOREGROUND_LUSHNESS, FLOWER_NOISE = 0.6, 3.1  # Grass stands taller there; metres across a drift
STRAW_DARKENING = 0.17  # Dry grass only loses this in shade, where its own ramp would be mud.
STRAW_CONTRAST = 1.6  # Its ramp is short.
SHORE_WANDERING, MARRAM_FROM, MARRAM_WITHIN = 4, (6, 14), 40  # metres from the sea
CLIFF_SHADOW = 0.36  # the light that bare ground loses in it
# A bank is wet within this many metres of a shore, and dries between these heights over the water.
WET_REACH, WET_HEIGHTS, WET_DARKENING = 1.5, (0.04, 0.14), 0.2
# Near sand has a wet edge against water: its pixels, within what metres, and the light it loses.
WET_BROW, NEAR_BROW, BROW_DARKENING = 3, 35, WET_DARKENING * 1.5
# Ground is darker just above a crest that is nearer than this fraction of its own depth.
CREST_DEPTH_RATIO, CREST_DARKENING = 0.72, 0.15
NEAREST_CREST = 18  # metres; a nearer one is a mere bump, and its shadow a stray line


class Grounds(NamedTuple):
    grass: Flags
    gravel: Flags
    drift: Flags  # sand or snow
    high: Flags  # a mountain


def paint_ground(layer: BackdropLayer, maps: GroundMaps) -> None:
    """Water is only tagged here. It is painted last, when there is something to reflect."""
    view, buffer = layer.view, layer.buffer
    tidies_water = view.is_tidied and not view.tiles
    cast_rays(layer)
    if tidies_water:
        notch_the_skyline(layer)
    y, x = np.nonzero(buffer.depth < np.inf)
    depth = buffer.depth[y, x].astype(float)
    is_wet = view.sample(view.site.depth, x + 0.5, depth) > 0
    is_wet |= view.sample(view.surface_height, x + 0.5, depth) <= view.site.sea_level
    is_wet_rock = is_behind_curtains(layer, x, y, depth, is_wet)
    is_wet &= ~is_wet_rock
    if tidies_water:
        is_wet = tidied_water(layer, x, y, is_wet, is_wet_rock)
    buffer.tag[y[is_wet], x[is_wet]], buffer.shade[y[is_wet], x[is_wet]] = WATER, 0
    if not is_wet.all():
        _paint_dry(GroundPixels(layer, maps, x[~is_wet], y[~is_wet]), is_wet_rock[~is_wet])
    if tidies_water and layer.is_cliff.any():
        dry_the_scraps(layer)


def _paint_dry(pixels: GroundPixels, is_wet_rock: Flags) -> None:
    layer, site, maps = pixels.layer, pixels.site, pixels.maps
    material = np.where(is_wet_rock, ROCK, ground_materials(pixels))
    if pixels.view.is_tidied and has_drifting_dunes(site.recipe):  # They bury its own trail.
        material[material == MUD] = SAND
    is_trodden = layer.is_trodden[pixels.y, pixels.x] = material == MUD
    if site.has_snow and not site.towns:
        material[is_trodden] = SNOWFIELD
    elif maps.is_sandy and not site.towns:
        material[is_trodden & (pixels.sample(site.shore) > WET_REACH * 3)] = SAND
    grass, rock, gravel = (
        np.isin(material, (GRASS, DRY_GRASS)),
        material == ROCK,
        material == GRAVEL,
    )
    drift = (material == SAND) | (material == SNOWFIELD) | (grass & site.has_snow)
    high = is_mountain(pixels, rock, drift) & ~is_wet_rock
    rock, drift, grass, gravel = (each & ~high for each in (rock, drift, grass, gravel))

    light = _light(pixels, grass)
    is_straw = material == DRY_GRASS
    light[is_straw] = LEVEL_LIGHT + (light[is_straw] - LEVEL_LIGHT) * STRAW_CONTRAST
    light[is_trodden] = TRODDEN + pixels.fine[is_trodden] * TRODDEN_MOTTLING
    light[drift] = drift_light(pixels.where(drift))
    light -= (
        _darkening(pixels, drift)
        + (is_trodden & drift & (pixels.slope < LEVEL_TRAIL)) * TRODDEN_LIGHT
    )
    band = layer.haze_band(pixels.depth * (1 + pixels.broad * HAZE_EDGE_NOISE))
    band = np.maximum(band - drift * DRIFT_CLEARNESS, 0.0)

    fray, column = pixels.broad * 0.08 + pixels.fine * 0.07, pixels.x + 0.5
    is_foreground = in_foreground(pixels.view, maps, column, pixels.y + 0.5, pixels.depth, fray)
    is_clouded = under_cloud(pixels.view, maps, column, pixels.depth, fray / 2)
    is_overshadowed = under_cliff(pixels.view, maps, column, pixels.depth, fray * 2)
    is_bare = drift | is_trodden | gravel
    light -= (is_overshadowed & is_bare) * CLIFF_SHADOW
    is_shaded = (is_foreground | is_clouded | is_overshadowed) & ~is_bare
    # Among straw, green grass in shade would be a blot.
    is_straw = is_shaded & (is_straw | maps.is_dry)
    light, is_shaded = light - is_straw * STRAW_DARKENING, is_shaded & ~is_straw
    floors = [drift, (material == GRASS) & ~is_shaded]
    least = np.select(floors, [LEAST_DRIFT_LIGHT, LEAST_LIGHT], LEAST_DIM_LIGHT)
    least[(material == GRASS) & maps.is_dry] = LEAST_OASIS_LIGHT
    light = clamp(light, least, np.where(drift | (material == SNOWFIELD), 1, MOST_LIGHT))

    first = layer.ramps.first_shades(maps.materials, material, band, is_shaded)
    layer.buffer.shade[pixels.y, pixels.x] = first + to_steps(light)
    _paint_features(pixels, grass, rock, high)
    shows = ~layer.is_cliff[pixels.y, pixels.x]
    kinds = Grounds(grass & shows, gravel & shows, drift & shows, high)
    _paint_details(pixels, material, light, kinds, is_foreground)


def _paint_features(pixels: GroundPixels, grass: Flags, rock: Flags, high: Flags) -> None:
    """Each is painted over the plain ground."""
    site = pixels.site
    paint_banks(
        pixels, grass & (pixels.heights > site.sea_level + 1 if site.has_open_sea else True)
    )
    if rock.any():
        paint_cliffs(pixels.where(rock))
    if not (pixels.maps.is_dry or pixels.view.tiles):
        paint_outer_woods(pixels.where(grass))
    if high.any():
        paint_mountains(pixels.where(high))


def _paint_details(
    pixels: GroundPixels, material: Integers, light: Floats, kinds: Grounds, is_foreground: Flags
) -> None:
    layer, site, maps, (grass, gravel, drift, high) = pixels.layer, pixels.site, pixels.maps, kinds

    def at(chosen: Flags) -> tuple[BackdropLayer, Integers, Integers, Floats]:
        return layer, pixels.x[chosen], pixels.y[chosen], pixels.depth[chosen]

    beach = pixels.where(drift & (material == SAND))  # before any detail changes its depths
    paint_gravel(*at(gravel), light[gravel], pixels.broad[gravel])
    path = (material == MUD) & ~high & (not site.towns)
    paint_gravel(*at(path), light[path], pixels.broad[path] - PATH_STONES)
    paint_ripples(*at(drift), pixels.broad[drift])
    if site.has_open_sea and not site.towns:
        _paint_beach(beach)
    if site.has_snow:
        paint_stalks(*at(grass), (pixels.broad + pixels.fine - pixels.slope)[grass])
    else:
        paint_grass(*at(grass), (pixels.fine + is_foreground * FOREGROUND_LUSHNESS)[grass])
        paint_wildflowers(*at(grass), pixels.sample(maps.noise(FLOWER_NOISE))[grass])


def _paint_beach(sand: GroundPixels) -> None:
    """A tide line, and marram that thickens inland and toward the turf."""
    shore = sand.sample(sand.site.shore) + sand.broad * SHORE_WANDERING
    paint_wrack(sand.layer, sand.x, sand.y, sand.depth, shore)
    marram = sand.sample(sand.maps.cover.grass) * 2 + sand.broad + sand.fine * 0.5
    marram = marram + smoothstep(*MARRAM_FROM, shore) * 0.6 - 0.4
    paint_stalks(sand.layer, sand.x, sand.y, sand.depth, marram * (shore < MARRAM_WITHIN))


def _light(pixels: GroundPixels, is_grass: Flags) -> Floats:
    maps, mottling = pixels.maps, np.where(is_grass, GRASS_MOTTLING, BARE_MOTTLING)
    light = pixels.sample(maps.sunlight) * SLOPE_CONTRAST
    light += np.maximum(pixels.sidelight, 0) * smoothstep(*SIDELIT_DEPTHS, pixels.depth) * SIDELIGHT
    light = LEVEL_LIGHT + clamp(light, *SLOPE_LIGHT)
    hillside = pixels.where(is_grass)
    rolling = smoothstep(*FOLDED_SLOPES, hillside.slope)
    light[is_grass] += (
        knoll_light(hillside)
        * rolling
        * blend(*KNOLL_RELIEF, smoothstep(*SIDELIT_DEPTHS, hillside.depth))
    )
    mottling[is_grass] *= 1 - rolling * CALM_HILLSIDES
    mottling = np.where(pixels.depth > SMOOTH_BEYOND, np.minimum(mottling, 1), mottling)
    light += (pixels.broad * 0.1 + pixels.fine * 0.07) * mottling
    return light + np.where(is_grass, pixels.sample(maps.tones.light) - USUAL_GRASS_TONE, 0)


def _darkening(pixels: GroundPixels, is_drift: Flags) -> Floats:
    """Under trees, on wet banks, and behind crests."""
    layer, site, height = pixels.layer, pixels.site, pixels.view.height
    # Shadows fade out on an apron, since the trees that cast them are in a nearer layer.
    off_apron = smoothstep(0.7, 0.95, pixels.depth / max(layer.near, 1))
    crowns = pixels.sample(pixels.maps.shadows) * off_apron + pixels.fine * 0.4
    is_shaded = crowns > np.where(is_drift | pixels.maps.is_dry, WOOD_THRESHOLD, SHADOW_THRESHOLD)
    is_shaded &= ~(is_drift & pixels.maps.is_dry)  # On sand it would be a stain.
    is_overcast = layer.ramps.hour == "overcast"
    darkening = is_shaded * (OVERCAST_SHADOW_DARKENING if is_overcast else SHADOW_DARKENING)

    wetness = smoothstep(WET_HEIGHTS[1], WET_HEIGHTS[0], -pixels.sample(site.depth))
    shore = pixels.sample(site.shore)  # It is less than 0 on a spit.
    darkening += np.where((shore > 0) & (shore < WET_REACH), wetness * WET_DARKENING, 0)

    if pixels.maps.is_sandy:  # A near brow of sand would be cut out against the water behind it.
        is_brow = binary_dilation(layer.is_water, iterations=WET_BROW)[pixels.y, pixels.x]
        darkening += (is_brow & is_drift & (pixels.depth < NEAR_BROW)) * BROW_DARKENING

    below = layer.buffer.depth[np.minimum(pixels.y + max(height // 120, 1), height - 1), pixels.x]
    is_over_crest = (below < pixels.depth * CREST_DEPTH_RATIO) & (below > NEAREST_CREST)
    # Where haze already parts two hills, a dark strip would make them seem transparent.
    is_over_crest &= layer.haze_band(below) == layer.haze_band(pixels.depth)
    return darkening + (is_over_crest & ~is_drift) * CREST_DARKENING
