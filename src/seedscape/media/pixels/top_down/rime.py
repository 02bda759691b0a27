"""The snow that a bare tree's twigs hold, as lobes behind its limbs.

Without it, each tree of a winter wood would show through the next, and all would be scratches.
"""

import numpy as np

from seedscape.basics.arrays import bounds
from seedscape.basics.looks import SNOW
from seedscape.growth.assets.parts import Limbs
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.fragments import Fragments
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.top_down.branching import far_apart
from seedscape.media.pixels.top_down.sketch import Paints
from seedscape.media.pixels.top_down.strokes import ball, rasterised
from seedscape.recipes.tree import Tree

RIME = PixelMaterial(SNOW, shadow="#56689e")  # In grey shade, it would be stone.
LEAST_SNOW = 0.4  # Less only lines the limbs.
LOBES, LOBE_SIZE, LOBE_WIDTH = 16, 0.3, 1.15  # of the crown's radius; of their height
INNER_SIZE, INNER_LIGHT = 0.75, 0.15  # of the shade that closes the gaps between lobes
LIGHT, TOP_LIGHT, RELIEF, RIM = 0.5, 0.42, 0.42, 0.25  # of 0..1, as a stroke's
# Twigs are buried above this much of the crown's upper half, and lower toward its sides.
BURIED_ABOVE, BURIED_SLOPE = 0.6, 0.6
BEHIND, IN_FRONT = -9, 9  # of all wood


def is_rimed(plant: Plant, tree: Tree) -> bool:
    is_bare = not len(plant.clumps.limb) and tree.form != "fronds"
    return plant.snow >= LEAST_SNOW and is_bare and tree.state == "alive" and plant.limbs.has_trunk


def rime_on(limbs: Limbs, paints: Paints) -> Fragments:
    """`limbs` are in pixels, with y up."""
    ends, snow = limbs.points[1:, -1, :2], len(paints.materials)
    paints.materials.append(RIME)
    low, high = bounds(ends)
    middle, half = (low + high) / 2, np.maximum((high - low) / 2, 1)
    radius = float(np.sqrt(half.prod())) * LOBE_SIZE + 1
    offsets = (ends - middle) * (1 - (radius - 1) / half).clip(0)
    offsets = offsets[far_apart(offsets, LOBES)]
    (x, y), (half_width, half_height) = middle.tolist(), (half * INNER_SIZE).tolist()
    strokes = [ball(x, -y, half_width, half_height, snow, light=INNER_LIGHT, relief=0)]
    for right, up in sorted(offsets.tolist(), key=lambda each: each[1]):
        look = {"light": LIGHT + up / half[1] * TOP_LIGHT, "relief": RELIEF, "rim": RIM}
        strokes.append(ball(x + right, -y - up, radius * LOBE_WIDTH, radius, snow, **look))
    rime = rasterised(strokes).fragments()
    buries = -rime.y > y + half[1] * BURIED_ABOVE - np.abs(rime.x - x) * BURIED_SLOPE
    return rime._replace(z=rime.z / rime.z.max() + np.where(buries, IN_FRONT, BEHIND))
