"""Grown clumps split into painted ones, and the light on each."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import (
    GOLDEN_ANGLE,
    Floats,
    Integers,
    clamp,
    dot,
    length,
    runs,
    sine_cosine,
    unit,
    vectors,
)
from seedscape.basics.chance import Stream
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.dabs import SUN, Easel
from seedscape.media.pixels.shapes import spheroids

# The whole plant is lit first, as one egg; then its lobes; then each clump.
EGG_LOBE_CLUMP = {"painted": (0.56, 0.32, 0.3), "crisp": (0.44, 0.2, 0.14)}
# A puff's radius on a 128 px plant. It grows with the root of the size.
PUFF_RADIUS = {"painted": 5.4, "crisp": 8.6}


class Puffs(NamedTuple):
    """Ellipses in view space."""

    centre: Floats  # (puffs, 3)
    axis: Floats  # (puffs, 2)
    reach: Floats
    radius: Floats
    clump: Integers
    light: Floats
    normal: Floats  # (puffs, 2)


def split_into_puffs(plant: Plant, easel: Easel) -> Puffs:
    clumps, chance = plant.clumps, Stream(plant.recipe.seed, "puffs")
    centre, radius = easel.project(clumps.centre), clumps.radius * easel.scale
    axis, reach = spheroids(easel.turn(clumps.axis), clumps.reach * easel.scale, radius)
    wanted = PUFF_RADIUS[easel.style] * np.sqrt(max(easel.size, 40) / 128)
    # A puff is shaped like its clump, but a shelf's puffs are less flat than the shelf.
    stretch = np.sqrt(clamp(reach / radius, 0.42, 4.5))
    puff_reach = np.minimum(wanted * stretch, reach)
    puff_radius = np.minimum(wanted / stretch, radius)
    counts = np.rint(reach * radius / (puff_reach * puff_radius) * 1.15).astype(np.intp)
    clump, place = runs(counts)

    size, spin, out = chance.swings(3, len(clump))
    spread = np.sqrt((place + 0.5 + out * 0.4) / counts[clump]) * (counts[clump] > 1)
    around = sine_cosine(place * GOLDEN_ANGLE + clump * 71 + spin * 25) * spread
    along = around[0] * (reach - puff_reach * 0.62)[clump]
    across = around[1] * (radius - puff_radius * 0.62)[clump]
    axis = axis[clump]
    x, y = axis[:, 0] * along - axis[:, 1] * across, axis[:, 1] * along + axis[:, 0] * across
    bulge = np.sqrt(1 - spread * spread * 0.9)
    offset = vectors(x, y, bulge * np.minimum(radius, reach * 1.5)[clump])
    places = centre[clump] + offset

    low, high = places.min(0), places.max(0)
    in_egg = (places - (low + high) / 2) / ((high - low) / 2 + radius.max() * 0.5)
    in_egg[:, 0] *= not easel.in_hedge
    # A slim plant is lit more from the side than from above, and the brightest spot of any lies
    # inside its outline.
    in_egg[:, 1] *= min((high[0] - low[0] + 1) / (high[1] - low[1] + 1) * 0.6 + 0.3, 1)
    in_egg[:, 2] = 1.5 * np.sqrt(
        np.maximum(1.1 - in_egg[:, 0] * in_egg[:, 0] - in_egg[:, 1] * in_egg[:, 1], 0)
    )
    in_lobe = unit(places - easel.project(clumps.lobe)[clump])
    in_clump = vectors(
        x / radius[clump], y / np.maximum(np.abs(axis[:, 1]) * reach[clump], 1), bulge
    )
    in_clump /= np.maximum(length(in_clump), 1)[:, None]
    egg, lobe, own = EGG_LOBE_CLUMP[easel.style]
    normal = in_egg * egg + in_lobe * lobe + in_clump * own
    light = dot(normal, SUN) + clumps.nudge[clump, 1] * 0.8
    # What lies deep behind its neighbours is seen only through gaps, in shade.
    light += np.minimum(places[:, 2] / (np.abs(places[:, 2]).max() + 1), 0.3) * 0.2 * plant.density
    growth = 1 + 0.22 * size
    return Puffs(
        places,
        axis,
        puff_reach[clump] * growth,
        puff_radius[clump] * growth,
        clump,
        light,
        normal[:, :2] * 0.7,
    )
