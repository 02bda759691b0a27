"""The kinds of picture that suit each land form, and what a painter would want in each."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.basics.chance import Stream
from seedscape.growth.sites.climate import has_drifting_dunes, is_swampy
from seedscape.growth.sites.sites import GrownSite


class Want(NamedTuple):
    least: float
    most: float
    cost: float  # of missing by the whole of `least`, or by as much again as `most`

    def cost_of(self, measure: Floats) -> Floats:
        lack = np.maximum(self.least - measure, 0) / (self.least or 1)
        excess = np.maximum(measure / self.most - 1, 0)
        return (lack + excess) * self.cost


Wants = dict[str, Want]  # by the names of composition.py's measures


class Shot(NamedTuple):
    lenses: tuple[tuple[float, float], ...]  # heights of the eye in metres, each with its horizon
    wants: Wants


USUAL_WANTS = {
    "sky": Want(0.26, 0.44, 6),
    "near": Want(0.06, 0.25, 3),
    "middle": Want(0.2, 0.45, 2),
    "far": Want(0.12, 0.4, 3.5),
    "land beyond": Want(0.16, 9, 6),
    "vista": Want(0.07, 9, 3),
    "summit": Want(0.7, 9, 5),
    "water": Want(0.12, 0.27, 14),
    "trees": Want(0.18, 0.32, 5),
    "rock": Want(0, 0.15, 2.5),
    "open ground": Want(0.12, 0.3, 4),
    "blank foreground": Want(0, 0.12, 3),
    "things in front": Want(0.09, 9, 5),
    "peak": Want(0.7, 9, 1.5),
    "snow": Want(0.03, 0.15, 2),
    "bare ground in front": Want(0, 0.08, 1.5),
    "skyline": Want(0.14, 9, 2),
    "void": Want(0, 0.025, 2),
    "outland": Want(0, 0.012, 1.5),
    "near rock": Want(0, 0.06, 3),
    "water in front": Want(0, 0.65, 10),
}
LOW, RAISED, HIGH = (4.5, 0.54), (7.5, 0.48), (12.0, 0.43)
UPWARD = (5.0, 0.64), (9.0, 0.58)

BY_STREAM = {"stream": Want(0.32, 9, 9), "water": Want(0.08, 0.17, 14)}
BY_STREAM |= {"water in front": Want(0.11, 0.6, 6)}
BY_STREAM |= {"stream's top": Want(0, 0.88, 25)}  # Any higher, it would hang down a hill.
BY_TRAIL = {"trail": Want(0.36, 9, 8), "water": Want(0.06, 0.2, 16)}
BY_POND = {"water": Want(0.12, 0.24, 14), "water in front": Want(0.35, 0.65, 8)}
BY_FALL = BY_STREAM | {
    "waterfall": Want(1, 9, 9),
    "far": Want(0.05, 0.4, 2),
    "vista": Want(0, 9, 0),
    "stream's top": Want(0, 9, 0),
}
_CLIFFS = {"rock": Want(0.1, 0.26, 7), "tall rock": Want(0.2, 9, 9)}
_CLIFFS |= {"near rock": Want(0, 0.02, 7), "land's skyline": Want(0.22, 9, 10)}
_WALLS = {"walls": Want(0.12, 9, 9)}
_GORGE = _CLIFFS | _WALLS | {"rock": Want(0.18, 0.32, 7), "sky": Want(0.22, 0.36, 6)}
_GORGE |= {"trees": Want(0.08, 0.18, 8), "water": Want(0.08, 0.17, 16)}
_GORGE |= {"eye": Want(0, 0.35, 25)}
_PEAKS = {
    "rock": Want(0.08, 0.3, 3),
    "water": Want(0.07, 0.2, 20),
    "summit": Want(0.78, 0.9, 18),
    "land's top": Want(0, 0.92, 300),
    "land's skyline": Want(0.2, 9, 6),
    "steep ground": Want(0, 0.04, 3),
    "trees": Want(0.1, 0.24, 4),
}
_SANDS = {
    "trees": Want(0.09, 0.18, 10),
    "open ground": Want(0.25, 0.5, 3),
    "dune": Want(0.17, 0.3, 12),
    "steep ground": Want(0, 0.14, 3),
    "lee": Want(0.035, 0.1, 5),
    "near lee": Want(0, 0.01, 2),
    "water": Want(0.1, 0.18, 26),
}
_SEA = {
    "water": Want(0.1, 0.2, 14),
    "open sea": Want(0.25, 0.5, 16),
    "land beyond": Want(0.22, 9, 12),
    "trees": Want(0.14, 0.32, 6),
    "near lee": Want(0, 0.04, 2),
    "blank foreground": Want(0, 0.14, 2.5),
    "near stream": Want(0, 1, 2.5),
    "water in front": Want(0.1, 0.5, 20),
    "steep ground": Want(0, 0.08, 3),
    "sea stack": Want(1, 9, 4),
    "cropped stack": Want(0, 0.5, 10),
    "beach": Want(0, 0.13, 4),
    "void": Want(0, 9, 0),
}

OPEN_COUNTRY = (
    Shot((LOW, RAISED), BY_STREAM),
    Shot((LOW, RAISED), BY_TRAIL),
    Shot((LOW, RAISED), BY_POND),
    Shot((RAISED, HIGH), BY_STREAM),
)
SEASIDE = (
    Shot((LOW, RAISED), _SEA),
    Shot((RAISED, HIGH), _SEA),
)
SHOTS: dict[str | None, tuple[Shot, ...]] = {
    "valley": (
        Shot((LOW, RAISED, HIGH), BY_FALL | _WALLS),
        Shot((LOW, RAISED), BY_STREAM),
        Shot((RAISED, HIGH), BY_STREAM | _WALLS),
    ),
    "plateau": tuple(
        Shot((RAISED, HIGH, UPWARD[1]), by | _CLIFFS) for by in (BY_FALL, BY_FALL | BY_POND)
    ),
    "canyon": (Shot(((5.5, 0.6), (9.0, 0.56), (14.0, 0.52)), BY_STREAM | _GORGE),),
    "mountains": tuple(Shot((*UPWARD, (5.0, 0.72)), by | _PEAKS) for by in (BY_STREAM, BY_POND)),
    "dunes": (Shot((LOW, RAISED, *UPWARD), _SANDS),),
    "marsh": (Shot((LOW,), {}), Shot((LOW, RAISED), {})),
    "coast": SEASIDE,
    "island": SEASIDE,
}


def shots_of(site: GrownSite) -> list[Shot]:
    """The seed's favourite comes first. What the recipe's viewpoint gives of a lens stands."""
    form = site.recipe.land.seeded_form
    if form == "dunes" and (site.has_snow or not has_drifting_dunes(site.recipe)):
        form = "hills"
    if is_swampy(site.recipe) and form in ("plain", "hills", "valley"):
        form = "marsh"
    shots = SHOTS.get(form, SEASIDE if site.has_open_sea else OPEN_COUNTRY)
    first, asked = int(Stream(site.seed, "shot").between(0, len(shots))), site.recipe.viewpoint
    return [
        Shot(
            tuple((asked.height or height, asked.horizon or horizon) for height, horizon in lenses),
            USUAL_WANTS | wants,
        )
        for lenses, wants in shots[first:] + shots[:first]
    ]
