"""Ice: cracked plates, which are Voronoi cells, within a rim of frost. Lengths are metres.

It has flat tones and crisp edges. Dithered, or with a mirror, it would look like blurred water.
"""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, smoothstep
from seedscape.basics.noise import lattice
from seedscape.media.pixels.backdrops.ground_maps import GroundMaps
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.ramps import PixelMaterial

ICE = PixelMaterial("#c4f0fc", shadow="#2878c0")  # greener than snow's shade
BANK_STEP, DARKEST_PLATE, FROST_STEP, CRACK_STEP = 1, 2, 4, 5
PLATE_WIDTH, PLATE_JITTER = 4.6, 0.7  # The second is a fraction of the first.
PLATE_TONES = (0.3, 0.92)  # the random values over which a plate is a step lighter
UNLIKE = 0.04  # Neighbouring pixels whose plates' values differ by more have a crack between them.
CRACKS_ABOVE, CRACKS_WITHIN = -0.25, 70  # of the frost's noise; of the eye
WANDER_SIZE, WANDERING = 1.6, 0.5  # across a bend of a crack; how far it strays
FROST_SIZE, FROSTED_SHORE = 6.0, 4.4  # across a patch; in widths of the shallows
FROST_SPREAD = (0.4, 0.12)  # how far each of those two noises moves the frost's edge
GLARE_FROM, GLARE = (25, 90), 0.4  # Far plates are seen at a glance, and so are lighter.


def frozen(
    layer: BackdropLayer, maps: GroundMaps, offshore: Floats, is_bank: Flags
) -> tuple[Flags, Integers]:
    """For each pixel of water: whether it is ice, and the shade that it would then have."""
    view, (y, x) = layer.view, np.nonzero(layer.is_water)
    column, depth = x + 0.5, layer.buffer.depth[y, x].astype(float)
    frost = view.sample(maps.noise(FROST_SIZE), column, depth)
    wander = view.sample(maps.noise(WANDER_SIZE), column, depth)
    is_ice = view.sample(view.site.ice, column, depth) + frost * FROST_SPREAD[0] > 0.5

    plane = np.full(layer.is_water.shape, np.nan)
    plane[y, x] = plates = view.sample(_plates, column, depth + wander * WANDERING)
    neighbours = plane[[np.maximum(y - 1, 0), y], [x, np.maximum(x - 1, 0)]]
    is_crack = (np.abs(neighbours - plates) > UNLIKE).any(0)
    is_crack &= (frost > CRACKS_ABOVE) & (depth < CRACKS_WITHIN)
    inshore = smoothstep(FROSTED_SHORE, 0, offshore)
    is_frosted = inshore + frost * FROST_SPREAD[0] + wander * FROST_SPREAD[1] > 0.5
    tones = np.searchsorted(PLATE_TONES, plates + smoothstep(*GLARE_FROM, depth) * GLARE)
    step = np.select(
        [is_bank, is_crack, is_frosted], [BANK_STEP, CRACK_STEP, FROST_STEP], DARKEST_PLATE + tones
    )
    return is_ice, layer.ramps.first_shades([ICE], 0, layer.haze_band(depth)) + step


def _plates(places: Floats) -> Floats:
    """The random value of the plate at each of (n, 2) places."""
    at = places[:, None] / PLATE_WIDTH
    cells = np.floor(at - 0.5).astype(np.intp) + np.array([(0, 0), (0, 1), (1, 0), (1, 1)])
    east, south, own = (lattice(salt, cells[..., 0], cells[..., 1]) for salt in (71, 72, 73))
    middles = cells + 0.5 + (np.stack([east, south], -1) - 0.5) * PLATE_JITTER
    return own[np.arange(len(own)), np.square(middles - at).sum(-1).argmin(1)]
