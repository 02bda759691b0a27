"""A soft plant's large fruit: gourds on the ground, or cobs up its stalks. In plant heights."""

import numpy as np

from seedscape.basics.arrays import UP, heading, sine, unit
from seedscape.basics.chance import Stream
from seedscape.basics.rows import joined
from seedscape.growth.assets.parts import TWIG, Limbs
from seedscape.growth.assets.shells import (
    BALL_HEIGHTS,
    BALL_RADII,
    COLUMNS,
    DEGREES,
    ROWS,
    Shells,
    lathed,
    profile,
    shells_of,
)
from seedscape.growth.plants.branching import joints
from seedscape.growth.plants.colouring import Palette
from seedscape.recipes.flower import Flower

RIBS, RIB_DEPTH, RIB_TONE, DIMPLE = 8, 0.17, 0.26, 0.3
SHRINKING = 0.8  # from each gourd to the next
# A gourd lies this far out, in widths of the patch and its own radii, and toward the front.
PATCH_OUT, RADII_OUT, FRONT, GOURD_TURN = 0.3, 0.9, 90, 78
STALK = profile((0, 0.17), (0.15, 0.1), (0.3, 0.09), (0.45, 0.1), (0.47, 0))  # in the gourd's radii
COB_TILT, COB_JITTER, COB_SPACING, HUSK_ROWS = 30, 27, 0.13, 6


def produce(flower: Flower, stalks: Limbs, palette: Palette) -> Shells:
    design = flower.fruit
    chance = Stream(flower.seed, "fruit")
    index = np.arange(flower.fruit.count)
    paint = palette.add(*design.colours) + chance.integers(len(design.colours), design.count)
    radius = design.size / 2 * (0.9 + 0.2 * chance.uniform(design.count, 1))
    groove = 1 - np.abs(sine(DEGREES * RIBS / 2))
    groove = groove * groove * design.ribs
    row = np.arange(ROWS)[:, None]
    if design.climb and len(stalks.parent):
        along = np.clip(design.climb + (index - index.mean()) * COB_SPACING, 0.05, 0.95)
        feet = joints(stalks, index % len(stalks.parent), along)[0]
        axes = heading(chance.signed(design.count) * COB_JITTER + index * 180.0, COB_TILT)
        radii = (np.sqrt(BALL_RADII) * radius)[..., None] * (1 - groove * RIB_DEPTH)
        cobs = lathed(feet, axes, (BALL_HEIGHTS + 1) * radius * design.stretch, radii)
        return shells_of(
            cobs, np.where(row < HUSK_ROWS, TWIG, paint[:, None, None]), 0.05 - groove * RIB_TONE
        )

    radius *= np.cumprod(np.full((design.count, 1), SHRINKING), 0) / SHRINKING
    side = np.ceil(index / 2) * np.where(index % 2, 1.0, -1.0) + chance.between(-0.3, 0.3)
    out = flower.stems.footprint * PATCH_OUT + radius * RADII_OUT
    feet = heading(side * GOURD_TURN + FRONT, 90.0) * (1, 0, 1) * out
    axes = unit(UP + chance.signed(design.count, 3) * 0.1)
    # Both ends are drawn in, where the stalk and the flower were.
    dimpled = BALL_HEIGHTS * (1 - DIMPLE * design.ribs * np.square(1 - BALL_RADII))
    heights = (dimpled + dimpled.max()) * radius * design.stretch
    radii = (BALL_RADII * radius)[..., None] * (1 - groove * RIB_DEPTH)
    gourds = shells_of(
        lathed(feet, axes, heights, radii), paint[:, None, None], 0.06 - groove * RIB_TONE
    )
    tops, girths = feet + axes * heights[:, -1:], (STALK[1] * radius)[..., None] * np.ones(COLUMNS)
    return joined([gourds, shells_of(lathed(tops, axes, STALK[0] * radius, girths), TWIG, -0.15)])
