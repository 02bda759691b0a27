"""Where the darker ground lies: under a jungle's trees, a steppe's tussocks or a moor's heath."""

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
from seedscape.media.pixels.levels.climates import has_rank_ground
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.levels.terraces import Terraces

DRIFT_WIDTH, BROAD_WIDTH = 10, 14  # cells
FERN_LOBES, FERN_VERGE, LEAST_FERNS = 4.5, 3.5, 40  # cells
FERN_BLUR, FERN_FRAYING = 4, 0.7  # passes; beside a wood's full shade
# Of the drifts' noise: where each ground starts, how far its edge frays, and what a terrace takes.
RANK_EDGE, PEAT_EDGE, FRAYING, THINNING = -0.1, 0.02, 0.22, 0.1
PEAT_VERGE, PEAT_FADE = 4, 0.3  # cells from other ground; of the noise, that it loses over them
CLIFF_BERTH, BERTH_FRAYING = 3.0, 3.0  # cells
BLOCK = 240, 0.76  # A clearing looks square if it fills this much of bounds of so many cells.
YARD_FADE = 0.4  # of the noise
ISLET_EDGE, LEAST_ISLET = 0.2, 8  # of their own noise; cells
YARD, SKIRT, LOBES = 6, 3, 4.5  # cells: trodden bare, rank about a wood, and across a fray


def lushness_of(survey: Survey) -> Floats:
    """Drifts grow where this noise is high. In open country they are broad."""
    width = BROAD_WIDTH if has_rank_ground(survey.site.recipe) else DRIFT_WIDTH
    return patches(survey.seed, "drifts", survey.shape, width)


def ferns_of(survey: Survey, terraces: Terraces, woods: Flags, bare: Flags) -> Flags:
    """They keep to the shade of the woods, and fray at its edge."""
    ragged, room = patches(survey.seed, "ferns", survey.shape, FERN_LOBES), steps_from(bare)
    shade = blurred(grown(woods).astype(np.float32), FERN_BLUR) + ragged * FERN_FRAYING
    shade -= np.maximum(1 - room / FERN_VERGE, 0)
    is_clear = (room > 1) & ~_by_cliffs(terraces, ragged)
    return without_specks(opened(tidied(shade, LEAST_FERNS) & is_clear, 2), LEAST_FERNS)


def peat_of(survey: Survey, bare: Flags) -> Flags:
    fading = np.maximum(1 - steps_from(bare) / PEAT_VERGE, 0) * PEAT_FADE
    return bold((_frayed(survey) - fading > PEAT_EDGE) & ~grown(bare))


def rank_of(survey: Survey, terraces: Terraces, shady: Flags, worked: Flags) -> Flags:
    """It skirts all that is `shady`. Each terrace is barer than the last, and so is a yard."""
    tier = np.sum(terraces.tops, axis=0) + terraces.faces
    lushness = _frayed(survey) - (tier - tier.sum() / tier.size) * THINNING
    lushness -= np.maximum(1 - steps_from(opened(worked, 3)) / YARD, 0) * YARD_FADE
    cells = (lushness > RANK_EDGE) | (steps_from(shady) < SKIRT + lushness * SKIRT)
    skirts = _by_cliffs(terraces, patches(survey.seed, "skirts", survey.shape, LOBES))
    cells = ~without_blocks(bold(~(bold(cells) | skirts)), *BLOCK)
    # Islets break up the bare ground.
    islets = patches(survey.seed, "islets", survey.shape, LOBES) > ISLET_EDGE
    islets &= ~grown(cells | worked | terraces.cliffs)
    return cells | without_specks(opened(islets, 2), LEAST_ISLET)


def _frayed(survey: Survey) -> Floats:
    return lushness_of(survey) + patches(survey.seed, "frays", survey.shape, LOBES) * FRAYING


def _by_cliffs(terraces: Terraces, ragged: Floats) -> Flags:
    """No edge may lie here. A cliff's shadow has one ground to a tile, and would cut it square."""
    return steps_from(terraces.cliffs) < CLIFF_BERTH + (ragged * BERTH_FRAYING).clip(0)
