"""Drifts of tall grass, heath and flowers: masses of tufts, one to a cell."""

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags
from seedscape.media.pixels.levels.cells import draws_for, grown, opened, patches, shifted, tidied
from seedscape.media.pixels.levels.props import FLOWERS, HEATHS, SMALL_TUFT, TUSSOCKS
from seedscape.media.pixels.levels.standing import Floor
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.levels.undergrowth import lushness_of

LEAST_DRIFT = 10  # cells
SHELTER_GAIN = 0.08  # of the noise
LARGEST_BED = 28  # cells. A larger drift is never of flowers.
LARGEST_CARPET = 70  # cells. A larger drift of grass is broken up, as heath is.
SMALL_CHANCE = 0.6  # for a tuft at a drift's edge
STRAY_CHANCE, STRAYING = 0.14, 0.25  # for a lone tuft beside a drift; the noise over which it fades
MASS_WIDTH, MASS_ABOVE = 4, -0.1  # of a mass: cells across, and the noise that it stands over
BETWEEN_CHANCE = 0.1  # for a clump outside those
MINGLING = 0.2  # the odds that a clump is of the commonest heath


def sow_drifts(floor: Floor, survey: Survey, is_open: Flags, is_sheltered: Flags) -> None:
    wilds, draws = floor.kinds.setting.wilds, draws_for(survey.seed, "tufts", survey.shape)
    lushness = lushness_of(survey) + is_sheltered * SHELTER_GAIN
    cells = opened(tidied(lushness > wilds.drift_edge, LEAST_DRIFT) & is_open, 3)
    labels, is_edge = ndimage.label(cells)[0], grown(~cells)
    sizes = np.bincount(labels.ravel())
    masses = patches(survey.seed, "heaths", survey.shape, MASS_WIDTH)
    # Behind a crown, only scraps of a tuft would show, and seem to grow on it.
    is_hidden = floor.taken | floor.covered | shifted(floor.covered, 0, -1)
    for row, column in np.argwhere(ndimage.binary_opening(cells) & ~is_hidden).tolist():
        label, draw = labels[row, column], draws[row, column]
        name = wilds.drifts[label % len(wilds.drifts)]
        name = wilds.drifts[0] if name in FLOWERS and sizes[label] > LARGEST_BED else name
        is_small = is_edge[row, column] and draw < SMALL_CHANCE
        sibling = SMALL_TUFT if is_small else int(draw * 53) % SMALL_TUFT
        if name in HEATHS or sizes[label] > LARGEST_CARPET:  # In masses, with a few tufts between
            is_massed = masses[row, column] > MASS_ABOVE and not is_edge[row, column]
            if not is_massed and draw * 91 % 1 > BETWEEN_CHANCE:
                continue
            sibling = sibling if is_massed else SMALL_TUFT
            name = wilds.drifts[0] if name in HEATHS and draw * 17 % 1 < MINGLING else name
        _set_tuft(floor, floor.kinds.prop(name, sibling), row, column, draw)
    if wilds.drifts[0] in TUSSOCKS:  # Strays thin out from a drift, so that it has no hard edge.
        nearness = (1 - (wilds.drift_edge - lushness) / STRAYING).clip(0, 1)
        is_stray = (
            is_open & ~cells & ~is_hidden & (draws * 91 % 1 < STRAY_CHANCE * nearness * nearness)
        )
        for row, column in np.argwhere(is_stray).tolist():
            kind = floor.kinds.prop(wilds.drifts[0], SMALL_TUFT)
            _set_tuft(floor, kind, row, column, draws[row, column])


def _set_tuft(floor: Floor, kind: int, row: int, column: int, draw: float) -> None:
    """Odd rows are set over, as bricks are."""
    floor.set_down(kind, row, column, (row % 2 * 1.5 - 1.5 + draw * 1.5, draw * 37 % 1 * 2.4 - 0.7))
