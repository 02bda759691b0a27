"""The primitives that props are built from. Metres, Y up, and the front toward +X."""

from typing import Literal, NamedTuple

Point = tuple[float, float, float]
Shape = Literal["ball", "rod", "beam", "rock", "hull", "gable"]
# What a site fits to its ground: masonry and piles run down into it, and a door gets steps.
Role = Literal["plain", "masonry", "pile", "door"]
Gait = Literal["still", "idle", "swim", "hover"]


class Part(NamedTuple):
    """A shape laid from `start` to `end`. It is `wide` across, level, and `tall` the other way."""

    shape: Shape
    colour: str
    start: Point
    end: Point
    wide: float
    tall: float
    taper: float = 1.0  # the end's size, as a share of the start's
    wag: float = 0.0  # how far its end moves as the prop breathes, swims or flies
    role: Role = "plain"


class Prop(NamedTuple):
    parts: tuple[Part, ...]
    gait: Gait = "still"
    roam: float = 0.0  # the radius of the circle that it moves round


def ball(
    colour: str, start: Point, end: Point, wide: float, tall: float = 0, wag: float = 0
) -> Part:
    return Part("ball", colour, start, end, wide, tall or wide, wag=wag)


def bead(colour: str, at: Point, size: float) -> Part:
    x, y, z = at
    return ball(colour, (x - size / 2, y, z), (x + size / 2, y, z), size)


def rod(
    colour: str, start: Point, end: Point, wide: float, taper: float = 1.0, wag: float = 0
) -> Part:
    return Part("rod", colour, start, end, wide, wide, taper, wag)


def beam(colour: str, start: Point, end: Point, wide: float, tall: float = 0) -> Part:
    return Part("beam", colour, start, end, wide, tall or wide)


def with_role(role: Role, part: Part) -> Part:
    return part._replace(role=role)


def both_sides(*parts: Part) -> tuple[Part, ...]:
    """The parts, and their mirror images across the prop's middle."""
    mirrored = (
        part._replace(start=_mirrored(part.start), end=_mirrored(part.end)) for part in parts
    )
    return (*parts, *mirrored)


def moved(parts: tuple[Part, ...], by: Point) -> tuple[Part, ...]:
    def shifted(point: Point) -> Point:
        return point[0] + by[0], point[1] + by[1], point[2] + by[2]

    return tuple(part._replace(start=shifted(part.start), end=shifted(part.end)) for part in parts)


def _mirrored(point: Point) -> Point:
    return point[0], point[1], -point[2]
