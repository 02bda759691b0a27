"""A quick plan of ground and water, for an editor to draw on."""

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, blend, clamp
from seedscape.basics.colour import encode, ramp, srgb, to_bytes
from seedscape.basics.curves import fractions_along
from seedscape.basics.looks import WATER
from seedscape.growth.land.grids import gradients
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.site import Ground

MOST_PIXELS, LIGHTS, CONTOURS = 1025, 64, 80
# Places on a colour's ramp: of level ground, what a slope of 1 adds and within what bounds, and
# what a contour takes.
LEVEL_LIGHT, SLOPE_LIGHT, SLOPE_BOUNDS, CONTOUR_SHADE = 0.68, 0.36, (-0.4, 0.25), np.float32(0.08)
ROCK_SLOPE, FULL_DEPTH = 0.8, 1.6


def draft_picture(terrain: Terrain, ground: Ground) -> Bytes:
    step = -(-max(terrain.height.shape) // MOST_PIXELS)
    height, cell = terrain.height[::step, ::step], terrain.cell * step
    south, east = gradients(height, cell)
    # Contours go by the land's width, so that sculpting one place redraws no other.
    level = np.floor(height * np.float32(CONTOURS / (cell * height.shape[1])))
    is_contour = (level != np.roll(level, 1, 0)) | (level != np.roll(level, 1, 1))
    hillshade = clamp((east + south) * SLOPE_LIGHT, *SLOPE_BOUNDS)
    light = clamp(LEVEL_LIGHT + hillshade - is_contour * CONTOUR_SHADE)
    # An index into three ramps, laid end to end: grass, rock and water.
    shade = (light * (LIGHTS - 1)).astype(np.uint8)
    shade[east * east + south * south > ROCK_SLOPE**2] += LIGHTS
    depth = terrain.water[::step, ::step] - height
    wet = depth > 0
    shade[wet] = clamp(depth[wet] / FULL_DEPTH) * (LIGHTS - 1) + LIGHTS * 2

    def table(colour: str) -> Floats:
        return encode(ramp(colour, fractions_along(LIGHTS)))

    grass = blend(table(ground.grass), table(ground.dry_grass), ground.dryness)
    water = blend(srgb(WATER.shallow), srgb(WATER.deep), fractions_along(LIGHTS)[:, None])
    return to_bytes(np.vstack([grass, table(ground.rock), water])).take(shade, 0)
