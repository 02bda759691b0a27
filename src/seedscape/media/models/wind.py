"""What a wind shader needs of each vertex: a sway weight and a phase, both 0..1.

They follow from position alone, so that leaves never part from their twigs.
"""

from dataclasses import replace

import numpy as np

from seedscape.formats.scene import Surface
from seedscape.growth.assets.asset import Asset

# The weight is rise * (TRUNK_SWAY * rise + LIMB_SWAY * reach²). Rise is a fraction of the plant's
# height, and reach is the distance from its axis as a fraction of its size.
TRUNK_SWAY, LIMB_SWAY = 0.8, 1.6
WIDTH_AS_SIZE = 0.6  # a plant's size is its height, or this fraction of its width if more
MAT_SWAY = 0.3  # stems that lie on the ground move this much as far
PHASE_ACROSS = 0.5  # the change of phase from one side of the plant to the other


def with_wind(plant: Asset, surface: Surface) -> Surface:
    size = max(plant.height, plant.width * WIDTH_AS_SIZE)
    x, y, z = surface.positions.T
    rise = y * (1 / plant.height)
    weight = (x * x + z * z) * (LIMB_SWAY / (size * size))
    weight += rise * TRUNK_SWAY
    motion = np.empty((2, len(x)), np.float32)
    np.multiply(
        weight, rise * MAT_SWAY if plant.is_woody and plant.ground_spread else rise, out=motion[0]
    )
    motion[1] = 0.5 + x * (PHASE_ACROSS / max(plant.width, size / 2))
    return replace(surface, motion=motion.clip(0, 1, out=motion).T)
