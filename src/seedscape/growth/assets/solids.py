"""The coloured primitives that animals and buildings are made of.

Lengths are metres, with Y up and the front toward +X.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from seedscape.basics.arrays import Floats

Point = tuple[float, float, float]
Shape = Literal["ball", "rod", "beam", "hull", "gable"]
# What a site fits to its ground: masonry and piles run down into it, and a door gets steps.
# A window is lit after dark. A rope is left out of a picture too small to hold it.
Role = Literal["plain", "masonry", "pile", "door", "window", "rope"]


class Solid(NamedTuple):
    """A shape laid from `start` to `end`. It is `wide` across, level, and `tall` the other way."""

    shape: Shape
    colour: str
    start: Point
    end: Point
    wide: float
    tall: float
    taper: float = 1.0  # the end's size, as a fraction of the start's
    wag: float = 0.0  # how far its end moves as an animal breathes, swims or flies
    role: Role = "plain"


def rod(
    colour: str, start: Point, end: Point, wide: float, taper: float = 1.0, role: Role = "plain"
) -> Solid:
    """A cylinder, or a cone if it tapers."""
    return Solid("rod", colour, start, end, wide, wide, taper, role=role)


def beam(
    colour: str, start: Point, end: Point, wide: float, tall: float = 0, role: Role = "plain"
) -> Solid:
    """A box, square in section unless `tall` is given."""
    return Solid("beam", colour, start, end, wide, tall or wide, role=role)


def both_sides(*solids: Solid) -> tuple[Solid, ...]:
    """The solids, and then their mirror images across Z = 0."""
    mirrored = (
        each._replace(start=_mirrored(each.start), end=_mirrored(each.end)) for each in solids
    )
    return (*solids, *mirrored)


def moved(solids: Iterable[Solid], by: Point) -> tuple[Solid, ...]:
    def shifted(point: Point) -> Point:
        return point[0] + by[0], point[1] + by[1], point[2] + by[2]

    return tuple(each._replace(start=shifted(each.start), end=shifted(each.end)) for each in solids)


def as_point(vector: Floats) -> Point:
    x, y, z = vector.tolist()
    return x, y, z


def _mirrored(point: Point) -> Point:
    return point[0], point[1], -point[2]
