"""Plots: rectangles of ground or water, as a table, and a register that lets none overlap.

Everything in a town is placed alike: many candidate plots get a cost, and the cheapest that are
still free are taken in turn (greedy first fit). Lengths are metres.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Amount, Flags, Floats, Integers
from seedscape.basics.curves import fractions_along
from seedscape.basics.rows import joined, picked
from seedscape.growth.land.compass import left_of
from seedscape.growth.sites.footprints import Footprint, rectangles_overlap

BATCH = 400
PROBE_GAP = 2.2  # No street is narrower, so none can pass between the probes of a plot.


class Plots(NamedTuple):
    middle: Floats  # (plots, 2)
    ahead: Floats  # unit vectors, toward the front
    half_length: Floats
    half_width: Floats

    @property
    def count(self) -> int:  # type: ignore[override]
        return len(self.middle)

    @property
    def fronts(self) -> Floats:
        return self.middle + self.ahead * self.half_length[:, None]

    def places(self, along: Floats, across: Floats) -> Floats:
        """(plots, places, 2), from fractions of -1..1."""
        ahead = self.ahead * self.half_length[:, None]
        aside = left_of(self.ahead) * self.half_width[:, None]
        offsets = ahead[:, None] * along[:, None] + aside[:, None] * across[:, None]
        return self.middle[:, None] + offsets

    def corners(self) -> Floats:
        return self.places(np.array([1.0, 1, -1, -1]), np.array([1.0, -1, -1, 1]))

    def probes(self) -> Floats:
        """A grid over each, from edge to edge."""
        along, across = (
            fractions_along(int(half.max(initial=0) * 2 / PROBE_GAP) + 2) * 2 - 1
            for half in (self.half_length, self.half_width)
        )
        return self.places(along.repeat(len(across)), np.tile(across, len(along)))

    def widened(self, margin: float) -> "Plots":
        return self._replace(
            half_length=self.half_length + margin, half_width=self.half_width + margin
        )

    def lengthened(self, metres: float) -> "Plots":
        """At the front."""
        middle = self.middle + self.ahead * (metres / 2)
        return self._replace(middle=middle, half_length=self.half_length + metres / 2)

    def footprints(self) -> list[Footprint]:
        return [Footprint(*row) for row in zip(*self, strict=True)]


def plots_at(middle: Floats, ahead: Floats, length: Amount, width: Amount) -> Plots:
    ones = np.ones(len(middle))
    return Plots(middle, ahead * ones[:, None], ones * length / 2, ones * width / 2)


def plots_along(line: Floats, width: float) -> Plots:
    """One for each stretch of a line."""
    steps = np.diff(line, axis=0)
    lengths = np.sqrt((steps * steps).sum(1))
    return plots_at(line[:-1] + steps / 2, steps / lengths[:, None], lengths, width)


NO_PLOTS = plots_at(np.zeros((0, 2)), np.zeros((0, 2)), 0.0, 0.0)


class Register:
    """The plots that are taken."""

    def __init__(self) -> None:
        self.taken = NO_PLOTS

    def add(self, plots: Plots) -> None:
        self.taken = joined([self.taken, plots])

    def take(
        self,
        candidates: Plots,
        costs: Floats,
        most: int,
        gap: float,
        suit: Callable[[Plots], Flags],
    ) -> Integers:
        """The indices of the cheapest that `suit` and are `gap` apart.

        They are tested a batch at a time, since most are never needed.
        """
        order, chosen = np.argsort(costs, kind="stable"), list[int]()
        for first in range(0, len(order), BATCH):
            if len(chosen) == most:
                break
            batch = order[first : first + BATCH]
            batch = batch[~_touching(picked(candidates, batch), self.taken, gap)]
            batch = batch[suit(picked(candidates, batch))]
            queue = picked(candidates, batch)
            is_open = np.ones(len(batch), bool)
            count = len(chosen)
            while len(chosen) < most and is_open.any():
                cheapest = np.array([is_open.argmax()])
                is_open &= ~rectangles_overlap(queue, picked(queue, cheapest), gap)
                chosen.append(int(batch[cheapest[0]]))
            self.add(picked(candidates, np.array(chosen[count:], np.intp)))
        return np.array(chosen, np.intp)


def _touching(plots: Plots, others: Plots, gap: float) -> Flags:
    """Which of the plots come within `gap` of any of the others."""
    reach = plots.half_length.max(initial=0) + plots.half_width.max(initial=0) + gap
    reach = reach + others.half_length + others.half_width
    one, other = np.nonzero(np.abs(plots.middle[:, :1] - others.middle[:, 0]) < reach)
    is_near = np.abs(plots.middle[one, 1] - others.middle[other, 1]) < reach[other]
    one, other = one[is_near], other[is_near]
    touching = np.zeros(plots.count, bool)
    touching[one[rectangles_overlap(picked(plots, one), picked(others, other), gap)]] = True
    return touching
