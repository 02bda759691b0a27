"""Gaps opened in a parallax layer's woods, through which the layers behind it show."""

import numpy as np

from seedscape.basics.arrays import Flags, Floats

# Of a crown's width, how much hides what is behind it.
SOLID = 0.8
# A plant joins a clump for nothing if it widens it by less than this fraction of its own width.
TUCKED_IN = 0.12


def thinned(
    columns: Floats, widths: Floats, luck: Floats, picture_width: int, most: float
) -> Flags:
    """Which plants stay, so that together they block about `most` of the picture's columns.

    They are taken in the order of their `luck`, and any whose luck is negative must stay.
    """
    blocked = np.zeros(picture_width, bool)
    stays = np.zeros(len(columns), bool)
    for index in np.argsort(luck, kind="stable").tolist():
        half = widths[index] * SOLID / 2
        span = np.arange(round(columns[index] - half), round(columns[index] + half) + 1)
        span %= picture_width
        added = np.count_nonzero(~blocked[span])
        has_room = np.count_nonzero(blocked) + added / 2 <= most * picture_width
        if luck[index] < 0 or has_room:
            stays[index] = blocked[span] = True
        elif added < len(span) * TUCKED_IN:
            stays[index] = True
    return stays
