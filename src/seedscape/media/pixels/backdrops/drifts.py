"""Sand and snow: smooth ground, modelled by its slopes alone, with ridges that wind has raised.

The ridges are a sawtooth wave across the map, bent and broken by noise. Each has a lit crest over a
crescent of shade. Light runs from 0 to 1.
"""

from functools import partial

import numpy as np

from seedscape.basics.arrays import Floats, blend, clamp, smoothstep
from seedscape.basics.noise import lattice
from seedscape.growth.sites.climate import has_drifting_dunes
from seedscape.media.pixels.backdrops.dunes import dune_faces
from seedscape.media.pixels.backdrops.ground_maps import GroundMaps
from seedscape.media.pixels.backdrops.ground_pixels import GroundPixels
from seedscape.media.pixels.backdrops.knolls import knoll_light
from seedscape.media.pixels.backdrops.site_view import SiteView

LEVEL_LIGHT, SLOPE_CONTRAST, SIDE_CONTRAST = 0.77, 0.2, 0.4
SLOPE_LIGHT = (-0.08, 0.02)  # Any more would leave a whole hillside one flat tone.
KNOLL_RELIEF = (0.26, 0.27)  # of sand and of snow
# A slope passes into shade between these values of its side light, and loses so much.
LEE, LEE_DARKENING = (0.0, -0.5), 0.1
INLAND = (4, 12)  # metres from water, over which sand begins to roll
DUNE_FLOOR = 0.71  # The flat is darker than the dunes that stand on it.
NEAR_DARKENING = 0.1  # at the picture's foot
# One tone meets the next in level dashes: how much light they add, and their length in metres.
DASH_LIGHT, DASH_LENGTH, DASH_DEPTHS = 0.075, 0.9, (130, 30)

SPACING, RIDGES_WITHIN = 2.4, 34  # metres: between ridges, and the depth to which they show
TURN = 14  # degrees by which they run off square to the view
# In spacings: the size of the noise that bends them and how far it does, and of that of heights.
BEND_SIZE, BENDING, HEIGHT_SIZE = 3.4, 1.1, 2.2
# The shaded lee is this fraction of a spacing for each unit of height. Raise the lift for more.
LEE_WIDTH, HEIGHT_LIFT = 0.7, 0.14
FADING_SLOPES = (0.3, 0.12)  # They taper away on a slope, where they would be seen as slabs.
LEE_SHADE, CREST_LIGHT = 0.16, 0.14
SAND_RIDGES = 0.45  # of the width that they have in snow


def drift_light(pixels: GroundPixels) -> Floats:
    view, maps, x, y, depth = pixels.view, pixels.maps, pixels.x, pixels.y, pixels.depth
    if has_drifting_dunes(pixels.site.recipe) and not view.tiles:
        weight, on_dunes = dune_faces(pixels)
        light = blend(DUNE_FLOOR + knoll_light(pixels) * KNOLL_RELIEF[1], on_dunes, weight)
    else:
        light = pixels.sample(maps.sunlight) * SLOPE_CONTRAST + pixels.sidelight * SIDE_CONTRAST
        light = LEVEL_LIGHT + clamp(light, *SLOPE_LIGHT)
        light -= (
            smoothstep(*LEE, pixels.sidelight) * LEE_DARKENING * (1 - pixels.site.has_snow * 0.6)
        )
        rolling = np.maximum(
            smoothstep(*INLAND, pixels.sample(pixels.site.shore)), pixels.site.has_snow
        )
        light += knoll_light(pixels) * rolling * KNOLL_RELIEF[pixels.site.has_snow]
    down = np.maximum(y - view.horizon, 0) / max(view.height - view.horizon, 1)
    light -= down * down * NEAR_DARKENING
    shown = depth < RIDGES_WITHIN
    light[shown] += view.sample(partial(_ridges, view, maps), x[shown] + 0.5, depth[shown])
    length = np.ldexp(1, np.frexp(view.focal * DASH_LENGTH / depth)[1]).clip(2, 16)
    dash = (x / length + lattice(24, y)).astype(np.intp)
    return light + (lattice(25, dash, y) - 0.5) * DASH_LIGHT * smoothstep(*DASH_DEPTHS, depth)


def _ridges(view: SiteView, maps: GroundMaps, places: Floats) -> Floats:
    site, across = view.site, np.array(view.camera.seeing_turn(TURN).facing)
    bends, heights = maps.noise(SPACING * BEND_SIZE), maps.noise(SPACING * HEIGHT_SIZE)
    under_crest = -((places * across).sum(-1) / SPACING + bends(places) * BENDING) % 1
    lee = (heights(places[..., ::-1]) + HEIGHT_LIFT) * LEE_WIDTH
    lee *= smoothstep(*FADING_SLOPES, site.at(site.slope, places))
    lee *= 1 if site.has_snow else SAND_RIDGES
    is_lee, is_crest = under_crest < lee, under_crest > 1 - lee
    shade = blend(-LEE_SHADE * 1.3, -LEE_SHADE * 0.5, under_crest / np.maximum(lee, 1e-6))
    return np.select([is_lee, is_crest], [shade, CREST_LIGHT], 0)
