"""Woods, filled in with more of their own trees, since a tree is drawn smaller than it grows."""

import numpy as np

from seedscape.basics.arrays import Flags
from seedscape.growth.land.grids import blurred, quantile
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.levels.cells import cells_at, draws_for, grown, patches, shifted, tidied
from seedscape.media.pixels.levels.flora import Flora, is_tree, wild_rows
from seedscape.media.pixels.levels.setting import Setting
from seedscape.media.pixels.levels.standing import Floor, window_of
from seedscape.media.pixels.levels.survey import Survey

# A wood is where so much of the sky is leaves. Open country has its trees gathered into copses.
WOOD_CANOPY, THINNEST_CANOPY, CANOPY_BLUR, LEAST_WOOD = 0.2, 0.03, 14, 30
CROWN_OVERLAP = 0.62  # Trunks in a wood are this fraction of a crown's width apart.
WOOD_TRIES = 0.75  # the fraction of a wood's cells at which a tree is tried
LONE_TRIES = 0.1  # and of the site's own trees outside woods
# Where so much is wooded, a belt of so many cells stands behind each landmark.
LEAST_TO_SHELTER, SHELTER_BELT = 0.14, 6
OASIS = 6  # cells from a desert's water, within which its trees crowd


def woods_of(survey: Survey, setting: Setting, cleared: Flags, homes: Flags, fresh: Flags) -> Flags:
    trees, crowns = wild_rows(survey, is_tree), np.zeros(survey.shape)
    widths = trees.per_instance(lambda asset: float(round(asset.height * 0.7)))
    widths = widths * trees.scale / survey.metres
    cells = cells_at(trees.at[:, ::2] / survey.metres, survey.shape)
    np.add.at(crowns, cells, np.minimum(widths * widths, 30))
    canopy = blurred(crowns, CANOPY_BLUR)
    most, least = (quantile(canopy, 1 - each) for each in setting.wilds.wooded)
    thinnest = WOOD_CANOPY if setting.climate == "desert" else THINNEST_CANOPY
    is_dense = canopy > max(min(WOOD_CANOPY, least), most, thinnest)
    if setting.climate == "desert" and len(trees):
        is_dense |= grown(fresh, OASIS) & (patches(survey.seed, "oases", survey.shape, 12) > -0.05)
    elif is_dense.mean() > LEAST_TO_SHELTER:
        is_dense |= grown(homes, SHELTER_BELT, north=2) & ~shifted(
            grown(homes, SHELTER_BELT * 2), 0, SHELTER_BELT * 2 + 6
        )
    return tidied(is_dense & ~cleared, LEAST_WOOD, 2)


def plant_woods(floor: Floor, survey: Survey, woods: Flags, unfit: Flags, in_view: Flags) -> None:
    """And the site's lone trees. Each keeps the room that its crown needs, and hides nothing
    that is to be kept `in_view`."""
    trees, crowded = Flora(floor.kinds, survey, is_tree), grown(floor.taken)
    order = draws_for(survey.seed, "order", survey.shape)
    accent, share = floor.kinds.setting.wilds.accent
    for cells in (
        (woods & (order < WOOD_TRIES), trees.grows & (order < LONE_TRIES)) if trees else ()
    ):
        for row, column in np.argwhere(cells & ~unfit).tolist():
            if crowded[row, column]:
                continue
            is_accent = order[row, column] * 1000 % 1 < share and survey.is_left_wild
            kind = (
                floor.kinds.prop(accent, row + column) if is_accent else trees.kind((row, column))
            )
            if floor.fits(kind, row, column, unfit) and not floor.hides(kind, row, column, in_view):
                reach = max(round(floor.stance(kind).picture.width * CROWN_OVERLAP) - 1, 1)
                crowded[window_of(Rect(-reach, -1, reach * 2 + 1, 3), row, column)] = True
                crowded[window_of(Rect(0, -2, 1, 5), row, column)] = True
                floor.set_down_astray(kind, row, column)
