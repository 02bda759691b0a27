"""The open sea by day. Too rough to be a mirror, it has a swell and colours of its own.

Light runs from 0 to 1.
"""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, blend, sine
from seedscape.basics.noise import gradient_noise
from seedscape.media.pixels.backdrops.site_view import SiteView
from seedscape.media.pixels.ramps import PixelMaterial

# In mild weather and in snow.
SEA = PixelMaterial("#84ccec", shadow="#0c4c9c"), PixelMaterial("#a0d0ec", shadow="#10447c")
FAR_LIGHT, NEAR_LIGHT = 0.76, 0.3
WAVE_ROWS = 0.2  # how many waves lie between the horizon and the picture's foot, for each pixel
WAVE_LENGTHS = (0.035, 0.08)  # in focal lengths, far and near
WAVE_RELIEF, CREST_ABOVE, CREST_LIGHT = 0.17, 0.34, 0.34
BOBBING = 0.12  # of a wave


def swell_light(view: SiteView, x: Integers, nearness: Floats, time: float) -> Floats:
    """`nearness` runs from 0 at the horizon to 1, and `time` from 0 to 1 over the loop."""
    rows = max(view.height - view.horizon, 1)
    out = np.sqrt(nearness + 0.02) * rows * WAVE_ROWS
    out += sine((x / view.width * 3 + time) * 360 + out * 50) * BOBBING
    row = 0.5 * WAVE_ROWS / np.sqrt(nearness + 0.02)  # what one pixel adds to that

    def heights(out: Floats) -> Floats:
        periods = (max(round(view.width / view.focal / each), 1) for each in WAVE_LENGTHS)
        far, near = (gradient_noise(7, x / view.width * each, out, each) for each in periods)
        return blend(far, near, np.sqrt(nearness))

    here = heights(out)
    is_crest = (here > CREST_ABOVE) & (heights(out - row) <= CREST_ABOVE)
    light = blend(FAR_LIGHT, NEAR_LIGHT, np.sqrt(nearness)) - here * WAVE_RELIEF * np.sqrt(nearness)
    return light + is_crest * (CREST_LIGHT + here * WAVE_RELIEF)
