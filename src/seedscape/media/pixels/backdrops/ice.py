"""Ice: a dim, still mirror within a rim of frost, with cracks and streaks of snow.

The cracks are some of the borders between Voronoi cells, its plates. Lengths are metres.
"""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, smoothstep
from seedscape.basics.noise import lattice
from seedscape.media.pixels.backdrops.ground_maps import LYING_SNOW, GroundMaps
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.ramps import PixelMaterial

ICE = PixelMaterial("#c4f0fc", shadow="#2878c0")  # greener than snow's shade
BANK_STEP, CLEAR_STEP, FROST_STEP, CRACK_STEP = 1, 3, 4, 5
DIMMING = 0.42  # how far its mirror is mixed toward its clear step
PLATE_WIDTH, PLATE_JITTER = 4.6, 0.7  # The second is a fraction of the first.
UNLIKE = 0.04  # Neighbouring pixels whose plates' values differ by more have a crack between them.
CRACKS_ABOVE, CRACKS_WITHIN = 0.05, 70  # of the frost's noise; of the eye
WANDER_SIZE, WANDERING = 1.6, 0.5  # across a bend of a crack; how far it strays
FROST_SIZE, FROSTED_SHORE = 6.0, 4.4  # across a patch; in widths of the shallows
# How far each noise moves the edges of frost and snow.
BY_PATCHES, BY_GUSTS, BY_BENDS = 0.35, 0.16, 0.22
FROST_ABOVE, SNOW_ABOVE, SNOW_RIM = 0.4, 0.98, 0.08  # The shore is at 1, and open ice at 0.
SNOW_STEPS = (3, 5)  # at its rim, and within


def frozen(
    layer: BackdropLayer,
    maps: GroundMaps,
    offshore: Floats,
    gusts: Floats,
    is_bank: Flags,
    reflection: Integers,
) -> tuple[Flags, Integers]:
    """For each pixel of water: whether it is ice, and the shade that it would then have."""
    view, ramps, (y, x) = layer.view, layer.ramps, np.nonzero(layer.is_water)
    column, depth = x + 0.5, layer.buffer.depth[y, x].astype(float)
    patches = view.sample(maps.noise(FROST_SIZE), column, depth)
    wander = view.sample(maps.noise(WANDER_SIZE), column, depth)
    is_ice = view.sample(view.site.ice, column, depth) + patches * BY_PATCHES > 0.5

    plane = np.full(layer.is_water.shape, np.nan)
    plane[y, x] = plates = view.sample(_plates, column, depth + wander * WANDERING)
    neighbours = plane[[np.maximum(y - 1, 0), y], [x, np.maximum(x - 1, 0)]]
    is_crack = (np.abs(neighbours - plates) > UNLIKE).any(0)
    is_crack &= (patches > CRACKS_ABOVE) & (depth < CRACKS_WITHIN)

    cover = smoothstep(FROSTED_SHORE, 0, offshore) + patches * BY_PATCHES
    cover += gusts * BY_GUSTS + wander * BY_BENDS
    ice = ramps.first_shades([ICE], 0, layer.haze_band(depth))
    snow = ramps.first_shade(LYING_SNOW, 0) + np.take(SNOW_STEPS, cover > SNOW_ABOVE + SNOW_RIM)
    return is_ice, np.select(
        [is_bank, (cover > SNOW_ABOVE) & view.site.has_snow, is_crack, cover > FROST_ABOVE],
        [ice + BANK_STEP, snow, ice + CRACK_STEP, ice + FROST_STEP],
        ramps.tinted(reflection[y, x], ramps.colours(ICE, 0)[CLEAR_STEP], DIMMING),
    )


def _plates(places: Floats) -> Floats:
    """The random value of the plate at each of (n, 2) places."""
    at = places[:, None] / PLATE_WIDTH
    cells = np.floor(at - 0.5).astype(np.intp) + np.array([(0, 0), (0, 1), (1, 0), (1, 1)])
    east, south, own = (lattice(salt, cells[..., 0], cells[..., 1]) for salt in (71, 72, 73))
    middles = cells + 0.5 + (np.stack([east, south], -1) - 0.5) * PLATE_JITTER
    return own[np.arange(len(own)), np.square(middles - at).sum(-1).argmin(1)]
