"""Rafts of duckweed on a swamp's still water. They gather by the shore."""

import numpy as np

from seedscape.basics.arrays import Flags, Integers, blend, clamp, smoothstep
from seedscape.basics.noise import lattice
from seedscape.growth.sites.climate import stain_of
from seedscape.media.pixels.backdrops.ground_maps import GroundMaps
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.ramps import PixelMaterial

WEED = PixelMaterial("#a0c844", shadow="#1c4c3c")
RAFT_SIZE, FRAY_SIZE, FRAYING = 6.0, 1.1, 0.4  # The first two are metres.
# It grows where its noise is over these: at the shore, and so many metres out.
THRESHOLDS, OPEN_WATER = (-0.04, 0.4), 7.0
SWEPT_AT = (0.1, 0.45)  # metres a second
RIM, SPECKS = 0.05, 0.16  # of the noise; the fraction of its pixels that catch the light
EDGE_STEP, RAFT_STEP, SPECK_STEP = 2, 3, 4


def duckweed(
    layer: BackdropLayer, maps: GroundMaps, y: Integers, x: Integers
) -> tuple[Flags, Integers]:
    """Which of these pixels of water it covers, and its shade at each."""
    view, site = layer.view, layer.view.site
    depth = layer.buffer.depth[y, x].astype(float)
    under = view.sampler(x + 0.5, depth)
    thickness = under(maps.noise(RAFT_SIZE), 0) + under(maps.noise(FRAY_SIZE), 0) * FRAYING
    thickness -= blend(*THRESHOLDS, clamp(-under(site.shore, 0) / OPEN_WATER))
    thickness -= smoothstep(*SWEPT_AT, under(site.waters.speed, 0)) + 1 - stain_of(site.recipe)
    is_speck = lattice(7, x // 2, y) < SPECKS
    step = np.select([thickness < RIM, is_speck], [EDGE_STEP, SPECK_STEP], RAFT_STEP)
    return thickness > 0, layer.ramps.first_shades([WEED], 0, layer.haze_band(depth)) + step
