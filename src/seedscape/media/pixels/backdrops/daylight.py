"""The broad pattern of light on the land: a shaded foreground, a sunlit middle, and beyond that the
shadows of clouds and cliffs. Ground and plants take the same, a plant from where its foot is.
"""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, smoothstep
from seedscape.basics.chance import Stream
from seedscape.media.pixels.backdrops.ground_maps import GroundMaps
from seedscape.media.pixels.backdrops.site_view import SiteView

# The foreground's shade starts this far from the horizon to the picture's foot. It starts higher in
# the corners, higher at one side than the other, and where its noise is high.
FOREGROUND_FROM, CORNER_RISE, SIDE_RISE, FOREGROUND_RAGGEDNESS = 0.86, 0.26, 0.16, 0.3
FOREGROUND_NOISE, DEEPEST_FOREGROUND = 9, 70  # metres
# The shadows of clouds: metres across, how much of a noise they need, and the depths over which
# they come in, as multiples of the first band of haze's.
CLOUD_NOISE, CLOUD_THRESHOLD, CLOUDED_DEPTHS = 85, 0.1, (0.9, 1.7)
CLIFF_FRAYING = 8  # metres


def in_foreground(
    view: SiteView,
    maps: GroundMaps,
    x: Floats,
    y: Floats,
    depth: Floats,
    fray: Floats | float = 0.0,
) -> Flags:
    """For places on the ground. `fray` is noise that roughens the edge."""
    down = (y - view.horizon) / max(view.height - view.horizon, 1)
    down += view.sample(maps.noise(FOREGROUND_NOISE), x, depth) * FOREGROUND_RAGGEDNESS + fray
    if not view.tiles:
        aside = x / view.width * 2 - 1
        side = np.sign(Stream(view.site.seed, "foreground").between(-1, 1))
        down += aside * aside * CORNER_RISE + aside * side * SIDE_RISE
    return (down > FOREGROUND_FROM) & (depth < DEEPEST_FOREGROUND)


def under_cloud(
    view: SiteView, maps: GroundMaps, x: Floats, depth: Floats, fray: Floats | float = 0.0
) -> Flags:
    clearness = smoothstep(*CLOUDED_DEPTHS[::-1], depth / view.band_edges[0])
    return view.sample(maps.noise(CLOUD_NOISE), x, depth) + fray - clearness > CLOUD_THRESHOLD


def under_cliff(
    view: SiteView, maps: GroundMaps, x: Floats, depth: Floats, fray: Floats | float = 0.0
) -> Flags:
    return view.sample(maps.land_shadow, x, depth) + fray * CLIFF_FRAYING > 0
