"""A quick plan of ground and water, for an editor to draw on."""

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, blend, clamp
from seedscape.basics.colour import encode, ramp, srgb, to_bytes
from seedscape.basics.curves import shares_along
from seedscape.basics.looks import WATER
from seedscape.growth.land.grids import gradients
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.site import Ground

MOST_PIXELS, LIGHTS, CONTOURS = 1025, 64, 80


def draft_picture(terrain: Terrain, ground: Ground) -> Bytes:
    step = -(-max(terrain.height.shape) // MOST_PIXELS)
    height, cell = terrain.height[::step, ::step], terrain.cell * step
    south, east = gradients(height, cell)
    # Contours go by the land's width, so that sculpting one place redraws no other.
    level = np.floor(height * np.float32(CONTOURS / (cell * height.shape[1])))
    is_contour = (level != np.roll(level, 1, 0)) | (level != np.roll(level, 1, 1))
    light = clamp(0.68 + clamp((east + south) * 0.36, -0.4, 0.25) - is_contour * np.float32(0.08))
    shade = (light * (LIGHTS - 1)).astype(np.uint8) + (
        east * east + south * south > 0.64
    ) * np.uint8(LIGHTS)
    depth = terrain.water[::step, ::step] - height
    wet = depth > 0
    shade[wet] = clamp(depth[wet] / 1.6) * (LIGHTS - 1) + LIGHTS * 2

    def table(colour: str) -> Floats:
        return encode(ramp(colour, shares_along(LIGHTS)))

    grass = blend(table(ground.grass), table(ground.dry_grass), ground.dryness)
    water = blend(srgb(WATER.shallow), srgb(WATER.deep), shares_along(LIGHTS)[:, None])
    return to_bytes(np.vstack([grass, table(ground.rock), water])).take(shade, 0)
