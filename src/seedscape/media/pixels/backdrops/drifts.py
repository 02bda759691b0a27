"""Ridges that wind has raised in sand and snow, each a sharp lit crest over a crescent of shade.

They are a sawtooth wave across the map, bent and broken by noise. Light runs from 0 to 1.
"""

from functools import partial

import numpy as np

from seedscape.basics.arrays import Floats, Integers, smoothstep
from seedscape.media.pixels.backdrops.ground_maps import GroundMaps
from seedscape.media.pixels.backdrops.site_view import SiteView

# The metres between ridges, with the depths at which ridges of that size show.
SPACINGS = {3.2: (0, 38), 14.0: (38, 170)}
TURN = 24  # degrees by which they run off square to the view
# In spacings: the size of the noise that bends them and how far it does, and of that of heights.
BEND_SIZE, BENDING, HEIGHT_SIZE = 2.6, 1.5, 1.8
# The shaded lee is this fraction of a spacing for each unit of height. Raise the lift for more.
LEE_WIDTH, HEIGHT_LIFT = 0.6, 0.08
CREST_WIDTH = 0.6  # of the lee's
FADING_SLOPES = (0.3, 0.12)  # They taper away on a slope, where they would be seen as slabs.
LEE_SHADE, CREST_LIGHT = 0.12, 0.13


def drift_light(view: SiteView, maps: GroundMaps, x: Integers, depth: Floats) -> Floats:
    """What they add to the light of ground in these columns, at these depths."""
    light = np.zeros(len(x))
    for spacing, (nearest, farthest) in SPACINGS.items():
        shown = (depth > nearest) & (depth < farthest)
        ridges = partial(_ridges, view, maps, spacing)
        light[shown] = view.sample(ridges, x[shown] + 0.5, depth[shown])
    return light


def _ridges(view: SiteView, maps: GroundMaps, spacing: float, places: Floats) -> Floats:
    across = np.array(view.camera.seeing_turn(TURN).facing)
    bends, heights = maps.noise(spacing * BEND_SIZE), maps.noise(spacing * HEIGHT_SIZE)
    under_crest = -((places * across).sum(-1) / spacing + bends(places) * BENDING) % 1
    lee = (heights(places[..., ::-1]) + HEIGHT_LIFT) * LEE_WIDTH
    lee *= smoothstep(*FADING_SLOPES, view.site.at(view.site.slope, places))
    is_lee, is_crest = under_crest < lee, under_crest > 1 - lee * CREST_WIDTH
    return np.select([is_lee, is_crest], [-LEE_SHADE, CREST_LIGHT], 0)
