"""Why something that a site's recipe asks for is left out, and how the user is told."""

from enum import IntEnum

import numpy as np

from seedscape.basics.arrays import Integers
from seedscape.basics.notices import listed, notify


class Fate(IntEnum):
    """What became of one plant, building or bridge."""

    MADE = 0
    NO_ROOM = 1
    OFF_LAND = 2
    IN_WATER = 3
    TOO_DEEP = 4
    NOT_AFLOAT = 5
    OFF_SHORE = 6
    BUILT_OVER = 7
    IN_PLANT = 8
    NO_CROSSING = 9


# Each follows "it would".
REASONS = {
    Fate.NO_ROOM: "have no room among other plants, stones and paths",
    Fate.OFF_LAND: "be past the land's edge",
    Fate.IN_WATER: "stand in water or at its very edge",
    Fate.TOO_DEEP: "stand in water too deep to wade",
    Fate.NOT_AFLOAT: "have no water to float on",
    Fate.OFF_SHORE: "be too far from a shore",
    Fate.BUILT_OVER: "be where a building, bridge or path is",
    Fate.IN_PLANT: "be where another plant stands",
    Fate.NO_CROSSING: "need a free, calm reach of river between dry banks",
}


def report_each(field: str, entries: Integers, fates: Integers) -> None:
    """For a list whose entries are one thing each, such as `plants`."""
    for fate, reason in REASONS.items():
        paths = [f"{field}.{entry}" for entry in np.sort(entries[fates == fate]).tolist()]
        if paths:
            verb = "is left out, as it" if len(paths) == 1 else "are left out, as they"
            notify(f"{len(paths):,} of the {field} {verb} would {reason}: {listed(paths)}.")


def report_count(path: str, fates: Integers) -> None:
    """For one entry that asks for many things, such as a grove."""
    counts = np.bincount(fates, minlength=len(Fate))
    made = counts[Fate.MADE]
    if made < len(fates):
        whys = [
            f"{counts[fate]:,} that would {reason}"
            for fate, reason in REASONS.items()
            if counts[fate]
        ]
        notify(f"{path}: {made:,} of {len(fates):,} fit. Left out: {'; '.join(whys)}.")
