"""What makes a town lived in: its paving, and the clutter by its doors."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags
from seedscape.media.pixels.levels.cells import draws_for, grown, opened, without_specks
from seedscape.media.pixels.levels.router import Cell
from seedscape.media.pixels.levels.standing import Floor
from seedscape.media.pixels.levels.survey import Survey

PAVING_REACH, LEAST_PAVING = 2, 20  # cells past the site's own; of one stretch
CLUTTER, CLUTTER_CHANCE = ("barrel", "jars", "crate", "sacks"), 0.5
CARGO_CHANCE = 0.12  # for each cell of a quay's dry side


def paved(survey: Survey, paths: Flags) -> Flags:
    """The paths that lie where the site has paving, and the slivers between them."""
    boxes = np.zeros_like(paths)
    for window in ndimage.find_objects(ndimage.label(survey.town_ground[0])[0]):
        boxes[window] = True
    # Paving never gives way to earth along a street's middle.
    paving = paths & grown(paths & boxes & survey.in_town, PAVING_REACH)
    return without_specks(~opened(~paving, 2), LEAST_PAVING) if paving.any() else paving


def place_clutter(floor: Floor, survey: Survey, doors: Sequence[Cell], unfit: Flags) -> None:
    """Against the walls of a town's houses."""
    draws, in_town = draws_for(survey.seed, "clutter", survey.shape), survey.in_town
    for number, (row, column) in enumerate(doors):
        if in_town[row, column] and draws[row, column] < CLUTTER_CHANCE:
            kind = floor.kinds.prop(CLUTTER[number % len(CLUTTER)])
            floor.set_down_clear(kind, (row - 1, column), 3, unfit)


def place_cargo(floor: Floor, survey: Survey, quays: Flags) -> None:
    is_tried = quays & (draws_for(survey.seed, "cargo", survey.shape) < CARGO_CHANCE)
    for number, (row, column) in enumerate(np.argwhere(is_tried).tolist()):
        floor.set_down_clear(
            floor.kinds.prop(CLUTTER[number % len(CLUTTER)]), (row, column), 1, ~quays
        )
