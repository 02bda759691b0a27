"""Greedy thinning of a parallax layer's woods, so that the layers behind it show through."""

import numpy as np

from seedscape.basics.arrays import Flags, Floats

# The fraction of a crown's width that hides what is behind it.
OPAQUE_WIDTH = 0.8
# Even with no room left, a plant stays if it would block less than this fraction of its width anew.
FREE_OVERHANG = 0.12


def thinned(
    columns: Floats, widths: Floats, ranks: Floats, picture_width: int, most_blocked: float
) -> Flags:
    """Which plants stay, so that they block about the fraction `most_blocked` of the columns.

    The lowest ranks are taken first, and any plant whose rank is negative must stay.
    """
    is_blocked = np.zeros(picture_width, bool)
    stays = np.zeros(len(columns), bool)
    for index in np.argsort(ranks, kind="stable").tolist():
        half = widths[index] * OPAQUE_WIDTH / 2
        span = np.arange(round(columns[index] - half), round(columns[index] + half) + 1)
        span %= picture_width
        added = np.count_nonzero(~is_blocked[span])
        has_room = np.count_nonzero(is_blocked) + added / 2 <= most_blocked * picture_width
        if ranks[index] < 0 or has_room:
            stays[index] = is_blocked[span] = True
        elif added < len(span) * FREE_OVERHANG:
            stays[index] = True
    return stays
