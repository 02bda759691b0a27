"""The cut face of a bank. Without it, fresh water would seem to lie on top of the land."""

import numpy as np

from seedscape.basics.arrays import Flags
from seedscape.basics.colour import mixed
from seedscape.basics.noise import lattice
from seedscape.media.pixels.backdrops.ground_maps import LYING_SNOW
from seedscape.media.pixels.backdrops.ground_pixels import GroundPixels
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import to_steps

HEIGHT, TALLEST = 0.5, 0.03  # metres; of the picture's height
SWELLING, OVERHANG = 2.2, 0.6  # how much noise varies that; how much of it turf may hide
SUNNY, SHADED = ("#b8a870", 0.6), ("#142c2c", 0.8)  # what the site's mud is mixed toward


def paint_banks(pixels: GroundPixels, is_soft: Flags) -> None:
    """Those that face the eye, where the ground is turf or snow."""
    layer, view, site, x, y = pixels.layer, pixels.view, pixels.site, pixels.x, pixels.y
    rows = np.arange(view.height)[:, None]
    next_water = np.minimum.accumulate(np.where(layer.is_water, rows, view.height * 2)[::-1])[::-1]
    over = next_water[y, x] - y
    height = np.minimum(HEIGHT * view.focal / pixels.depth, view.height * TALLEST)
    height *= np.minimum(0.6 + pixels.broad * SWELLING, 1.3) * (1 - lattice(59, x // 2) * OVERHANG)
    at = np.flatnonzero(is_soft & (over <= height))
    up = over[at] / height[at]
    # It is darkest under the turf and where it is wet, and lit between in clods.
    clods = lattice(60, x[at] // 3, (y[at] + x[at] // 3) // 3)
    light = 0.12 + up * (1 - up) * 1.3 + clods * 0.25
    mud = site.recipe.ground.mud
    earth = PixelMaterial(mixed(mud, *SUNNY), shadow=mixed(mud, *SHADED))
    material, light = (LYING_SNOW, up * 0.55) if site.has_snow else (earth, light)
    first = layer.ramps.first_shades([material], 0, layer.haze_band(pixels.depth[at]))
    layer.buffer.shade[y[at], x[at]] = first + to_steps(light)
