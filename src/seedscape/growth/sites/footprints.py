"""The ground that a building or bridge covers, as a rectangle with rounded corners."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats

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
    def aside(self) -> Floats:
        return self.ahead[::-1] * (-1, 1)

    def reach(self, direction: Floats) -> float:
        """From its middle to its farthest point along a unit vector."""
        along, across = (abs((axis * direction).sum()) for axis in (self.ahead, self.aside))
        return float(along * self.half_length + across * self.half_width + self.rounding)

    def distances(self, places: Floats) -> Floats:
        """From its edge; 0 or less inside."""
        offsets = places - self.middle
        along = np.maximum(np.abs((offsets * self.ahead).sum(-1)) - self.half_length, 0)
        across = np.maximum(np.abs((offsets * self.aside).sum(-1)) - self.half_width, 0)
        return np.sqrt(along * along + across * across) - self.rounding

    def overlaps(self, other: "Footprint") -> bool:
        """By the separating axis theorem, or by distance where one is a circle."""
        if self.rounding or other.rounding:
            circle, rest = (self, other) if self.rounding else (other, self)
            return bool(rest.distances(circle.middle) < circle.rounding - PARTY_WALL)
        offset = other.middle - self.middle
        return all(
            abs((offset * axis).sum()) < self.reach(axis) + other.reach(axis) - PARTY_WALL
            for axis in (self.ahead, self.aside, other.ahead, other.aside)
        )


def overlaps_any(footprint: Footprint, others: Sequence[Footprint]) -> bool:
    if not others:
        return False
    gaps = np.abs(np.array([each.middle for each in others]) - footprint.middle).max(1)
    is_near = gaps < np.array([_span(each) for each in others]) + _span(footprint)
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
        x, reach = footprint.middle[0], _span(footprint) + widest
        west, east = np.searchsorted(eastings, [x - reach, x + reach])
        near = order[west:east]
        if footprint.is_deck:
            near = near[~is_afloat[near]]
        touching[near] |= footprint.distances(places[near]) < radii[near]
    return touching


def _span(footprint: Footprint) -> float:
    """No point of it is farther than this from its middle."""
    return footprint.half_length + footprint.half_width + footprint.rounding
