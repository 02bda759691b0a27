"""Where water deepens. The sea does so gradually, behind a smooth shelf."""

import numpy as np

from seedscape.basics.arrays import Flags, Floats
from seedscape.growth.land.grids import blurred
from seedscape.media.pixels.levels.cells import (
    bold,
    grown,
    opened,
    patches,
    steps_from,
    tidied,
    without_blocks,
    without_specks,
)
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.levels.terraces import Terraces

# The least cells from the shore, and in one patch. The sea's shelf is wider by this fraction.
DEEPS, SEA_SHELF = {"channel": (1.4, 6), "deep-water": (3.0, 20)}, 1.2
LEAST_BASIN = 5.5  # the radius in cells of the deep sea's narrowest part
BLOCK = 150, 0.8  # Deeps look square if they fill this much of bounds of up to so many cells.
SLOPE = 3.5  # cells over which the sea darkens toward that


def deeps_of(survey: Survey, terraces: Terraces) -> dict[str, Flags]:
    """By terrain, from the shallowest."""
    offshore = steps_from(~terraces.water | terraces.cliffs) / (1 + survey.sea * SEA_SHELF)
    offshore *= 1 + patches(survey.seed, "deeps", survey.shape, 6) * np.where(survey.sea, 0.25, 0.6)
    offshore = np.where(survey.sea, blurred(offshore, 4), offshore)
    is_clear = ~grown(~terraces.water | terraces.cliffs)
    deeps = {
        name: opened(tidied(offshore > gap, least) & is_clear, 2)
        for name, (gap, least) in DEEPS.items()
    }
    deep = without_tongues(deeps["deep-water"], survey.sea)
    deeps["deep-water"] = without_blocks(np.where(survey.sea, deep, bold(deep)), *BLOCK)
    return deeps


def without_tongues(deep: Flags, sea: Flags) -> Flags:
    """In the sea, only where a disc of the least basin fits."""
    beyond = int(LEAST_BASIN) + 1  # The sea runs on past the map's edge.
    middles = steps_from(~np.pad(deep, beyond, "edge")) > LEAST_BASIN
    basins = (steps_from(middles) <= LEAST_BASIN)[beyond:-beyond, beyond:-beyond]
    kept = opened(deep & (tidied(basins, 0, 2) | ~sea), 2)
    return without_specks(kept, DEEPS["deep-water"][1])


def slope_of(deep: Flags, sea: Flags) -> Floats:
    """From 0 on the shelf to 1 at the deep sea's edge."""
    return (1 - (steps_from(deep & sea) - 1) / SLOPE).clip(0, 1)
