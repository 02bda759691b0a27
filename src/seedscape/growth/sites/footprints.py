"""The ground that a building or bridge covers, as a rectangle with rounded corners."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats
from seedscape.growth.land.compass import along, left_of

# Metres that two structures may run into each other, so that they can share a wall.
PARTY_WALL = 0.4


class Footprint(NamedTuple):
    middle: Floats  # x, y
    ahead: Floats  # a unit vector, x and y
    half_length: float
    half_width: float
    rounding: float = 0.0  # added all round, so that a circle is a rectangle of no size
    is_deck: bool = False  # what floats may lie under it

    @property
    def span(self) -> float:
        """No point of it is farther than this from its middle."""
        return self.half_length + self.half_width + self.rounding

    def distances(self, places: Floats) -> Floats:
        """From its edge; 0 or less inside."""
        offsets = places - self.middle
        ahead = np.maximum(np.abs(along(offsets, self.ahead)) - self.half_length, 0)
        aside = np.maximum(np.abs(along(offsets, left_of(self.ahead))) - self.half_width, 0)
        return np.sqrt(ahead * ahead + aside * aside) - self.rounding

    def overlaps(self, other: "Footprint") -> bool:
        if self.rounding or other.rounding:
            circle, rest = (self, other) if self.rounding else (other, self)
            return bool(rest.distances(circle.middle) < circle.rounding - PARTY_WALL)
        return bool(rectangles_overlap(self, other, -PARTY_WALL))


def rectangles_overlap(first: Any, second: Any, gap: float) -> Flags:
    """Whether two footprints, or each row of two tables of plots, come within `gap`.

    By the separating axis theorem.
    """
    offset = second.middle - first.middle
    cosine = np.abs(along(first.ahead, second.ahead))
    sine = np.abs(along(left_of(first.ahead), second.ahead))
    overlap = np.True_
    for one, other in ((first, second), (second, first)):
        ahead = one.half_length + other.half_length * cosine + other.half_width * sine
        aside = one.half_width + other.half_length * sine + other.half_width * cosine
        overlap &= np.abs(along(offset, one.ahead)) < ahead + gap
        overlap &= np.abs(along(offset, left_of(one.ahead))) < aside + gap
    return np.asarray(overlap)


def overlaps_any(footprint: Footprint, others: Sequence[Footprint]) -> bool:
    if not others:
        return False
    gaps = np.abs(np.array([each.middle for each in others]) - footprint.middle).max(1)
    is_near = gaps < np.array([each.span for each in others]) + footprint.span
    return any(footprint.overlaps(others[index]) for index in np.flatnonzero(is_near).tolist())


def built_over(
    footprints: Sequence[Footprint], places: Floats, radii: Floats, is_afloat: Flags
) -> Flags:
    """Which of these circles touch a footprint."""
    touching = np.zeros(len(places), bool)
    if not footprints or not len(places):
        return touching
    order = np.argsort(places[:, 0], kind="stable")
    eastings, widest = places[order, 0], radii.max()
    for footprint in footprints:
        x, reach = footprint.middle[0], footprint.span + widest
        west, east = np.searchsorted(eastings, [x - reach, x + reach])
        near = order[west:east]
        if footprint.is_deck:
            near = near[~is_afloat[near]]
        touching[near] |= footprint.distances(places[near]) < radii[near]
    return touching
