"""A harbour town's buildings and boats. The front is toward +X, and the ground is at 0."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from seedscape.growth.props.parts import Part, beam, both_sides, rod, with_role
from seedscape.recipes.site import Building, BuildingForm

TIMBER, PLANK, STONE, GLASS, SAIL = "#5d4030", "#b08a5c", "#9b978f", "#33404f", "#f3ecd8"
OLD_SAIL = "#d9c7a0"
QUAY_LENGTH, QUAY_HEIGHT = 30.0, 1.3
# The ground that each needs.
RADII: dict[BuildingForm, float] = {
    "cottage": 4.2,
    "house": 4.6,
    "hall": 7.2,
    "tower": 3.4,
    "quay": 2.5,
    "ship": 8.0,
}


class Plan(NamedTuple):
    """The outline of its walls, deck or hull from above, in metres."""

    back: float
    front: float
    width: float
    is_round: bool = False


PLANS: dict[BuildingForm, Plan] = {
    "cottage": Plan(-3.2, 3.2, 5.0),
    "house": Plan(-3.5, 3.5, 5.6),
    "hall": Plan(-5.5, 5.5, 8.5),
    "tower": Plan(-2.9, 2.9, 5.8, is_round=True),
    "quay": Plan(-4.0, QUAY_LENGTH, 5.5),
    "ship": Plan(-6.5, 6.5, 4.2),
}


def _gabled(look: Building, storeys: int) -> Iterator[Part]:
    plan = PLANS[look.form]
    deep, wide = plan.front - plan.back, plan.width
    front, eaves, rise = deep / 2, storeys * 2.7 + 0.4, wide * 0.45
    yield with_role(
        "masonry", beam(STONE, (-front - 0.1, 0, 0), (front + 0.1, 0, 0), wide + 0.2, 0.8)
    )
    yield beam(look.walls, (-front, eaves / 2, 0), (front, eaves / 2, 0), wide, eaves)
    yield Part(
        "gable", look.walls, (-front, eaves + rise / 2, 0), (front, eaves + rise / 2, 0), wide, rise
    )
    yield from both_sides(
        beam(
            look.roof,
            (0, eaves + rise + 0.14, 0),
            (0, eaves - 0.36, wide / 2 + 0.55),
            deep + 0.9,
            0.26,
        ),
        *(beam(TIMBER, (x, 0.4, wide / 2), (x, eaves, wide / 2), 0.24) for x in (-front, front)),
    )
    yield beam(
        TIMBER, (-front - 0.5, eaves + rise + 0.22, 0), (front + 0.5, eaves + rise + 0.22, 0), 0.3
    )
    yield beam(
        STONE,
        (-front * 0.6, eaves + rise * 0.9, wide * 0.2),
        (-front * 0.6 + 0.7, eaves + rise * 0.9, wide * 0.2),
        0.7,
        2.2,
    )
    yield with_role("door", beam(TIMBER, (front, 1.35, 0), (front + 0.14, 1.35, 0), 1.15, 2.1))
    yield beam(
        GLASS, (-front - 0.06, eaves + rise * 0.36, 0), (front + 0.06, eaves + rise * 0.36, 0), 0.65
    )
    for storey in range(storeys):
        y = storey * 2.7 + 1.8
        yield beam(
            TIMBER, (-front - 0.05, y + 1.25, 0), (front + 0.05, y + 1.25, 0), wide + 0.1, 0.18
        )
        # A window is one block through the whole house, and so shows on both walls.
        yield from both_sides(
            beam(GLASS, (-front - 0.07, y, wide * 0.29), (front + 0.07, y, wide * 0.29), 0.8, 1.05)
        )
        for bay in range(bays := int(deep / 2.6)):
            x = (bay + 0.5) * deep / bays - front
            yield beam(GLASS, (x - 0.4, y, 0), (x + 0.4, y, 0), wide + 0.14, 1.05)


def _flag(colour: str, x: float, foot: float, top: float, size: float) -> Iterator[Part]:
    yield rod(TIMBER, (x, foot, 0), (x, top, 0), 0.14)
    y = top - size * 0.35
    yield beam(colour, (x, y, 0), (x - size * 0.25, y - 0.05, size * 0.5), 0.05, size * 0.6)
    yield beam(
        colour,
        (x - size * 0.25, y - 0.05, size * 0.5),
        (x - size * 0.3, y - size * 0.1, size),
        0.05,
        size * 0.6,
    )._replace(taper=0.75)


def _hall(look: Building) -> Iterator[Part]:
    yield from _gabled(look, 2)
    yield from _flag(look.flag, 5.2, 9.6, 13.2, 2.2)


def _tower(look: Building) -> Iterator[Part]:
    yield with_role("masonry", rod(STONE, (0, -0.4, 0), (0, 1.6, 0), 5.6, 0.97))
    yield rod(look.walls, (0, 1.6, 0), (0, 13, 0), 5.1, 0.82)
    yield rod(TIMBER, (0, 12.6, 0), (0, 13.1, 0), 5.3)
    yield rod(look.walls, (0, 13.1, 0), (0, 15.2, 0), 4.7)
    yield rod(look.roof, (0, 15.2, 0), (0, 19.6, 0), 5.9, 0.03)
    yield with_role("door", beam(TIMBER, (2, 1.3, 0), (2.95, 1.3, 0), 1.1, 2.2))
    for y, reach in ((5.5, 2.42), (9.5, 2.26), (14.1, 2.38)):
        yield beam(GLASS, (-reach, y, 0), (reach, y, 0), 0.6, 1.1)
        yield beam(GLASS, (0, y, -reach), (0, y, reach), 0.6, 1.1)
    yield from _flag(look.flag, 0, 19, 23.5, 3.4)


def _quay(look: Building) -> Iterator[Part]:
    """From its place on the shore out over the water, whose level is 0."""
    y = QUAY_HEIGHT
    yield with_role(
        "masonry", beam(STONE, (-4, y - 1.6, 0), (3, y - 1.6, 0), PLANS["quay"].width, 3.2)
    )
    for bay in range(int(QUAY_LENGTH / 3) - 1):
        x = 3.0 + bay * 3
        yield beam(
            (PLANK, "#a37d52")[bay % 2], (x, y - 0.12, 0), (x + 2.94, y - 0.12, 0), 3.6, 0.24
        )
        pile = rod(TIMBER, (x + 2.8, -1, 1.8), (x + 2.8, y + 0.6, 1.8), 0.36)
        yield from both_sides(with_role("pile", pile))
    for x, z in ((5, 1.1), (6, 1.2), (17, -1.1), (-1, -1.9)):
        yield rod("#8a5a36", (x, y, z), (x, y + 0.95, z), 0.75)
    for x, z, size in ((1, 1.7, 1.1), (12, -1, 0.9), (22, 0.9, 1.0)):
        yield beam("#c39662", (x, y + size / 2, z), (x + size, y + size / 2, z), size)
    yield from _flag(look.flag, QUAY_LENGTH - 1, y, y + 5, 1.8)


def _ship(look: Building) -> Iterator[Part]:
    yield Part("hull", "#70492e", (-6.5, 0.9, 0), (6.5, 0.9, 0), 4.2, 3.4)
    yield beam(PLANK, (-3.6, 0.95, 0), (3.6, 0.95, 0), 2.5, 0.2)
    yield beam("#8a5a36", (-5.2, 1.7, 0), (-2.6, 1.7, 0), 2.0, 1.4)
    yield beam(look.flag, (-5.4, 2.5, 0), (-2.4, 2.5, 0), 2.3, 0.3)
    yield from (beam(GLASS, (x, 1.9, 0), (x + 0.35, 1.9, 0), 2.06, 0.4) for x in (-4.8, -4.1, -3.4))
    yield rod(TIMBER, (5.6, 1.6, 0), (8.6, 2.9, 0), 0.16)
    stays = ((-5.3, 2.6, 0.0), (-0.8, 10.8, 0.0), (3.0, 8.3, 0.0), (8.5, 2.9, 0.0))
    yield from (rod(TIMBER, start, end, 0.04) for start, end in pairwise(stays))
    for x, top, half in ((-0.8, 11.0, 2.9), (3.0, 8.4, 2.1)):
        yield rod(TIMBER, (x, 0.8, 0), (x, top, 0), 0.26, 0.6)
        yield from both_sides(rod(TIMBER, (x - 0.9, 1.4, 1.5), (x, top * 0.64, 0), 0.04))
        yield from _sail(x, top * 0.9, top * 0.24, half * 0.5, OLD_SAIL)
        yield from _sail(x, top * 0.62, top * 0.34, half * 0.7, look.flag)
    yield from _flag(look.flag, -0.8, 11, 12.4, 1.3)


def _sail(x: float, top: float, drop: float, reach: float, stripe: str) -> Iterator[Part]:
    """Cloths on a yard that is braced round, so that it shows from the side as well as ahead."""
    yield rod(TIMBER, (x + 0.3 - reach, top, reach), (x + 0.3 + reach, top, -reach), 0.14)
    shares = (-0.94, -0.6, -0.2, 0.2, 0.6, 0.94)
    for cloth, edges in enumerate(pairwise(shares)):
        # It bellies in the middle, where its foot also rides up.
        hang = drop * (0.86 + (sum(edges) / 2) * (sum(edges) / 2) * 0.24)
        start, end = (
            (
                x + 0.3 + reach * (at + (1 - at * at) * 0.22),
                top - hang / 2,
                reach * ((1 - at * at) * 0.22 - at),
            )
            for at in edges
        )
        yield beam(stripe if cloth % 2 else SAIL, start, end, 0.06, hang)


FORMS: dict[BuildingForm, Callable[[Building], Iterator[Part]]] = {
    "cottage": lambda look: _gabled(look, 1),
    "house": lambda look: _gabled(look, 2),
    "hall": _hall,
    "tower": _tower,
    "quay": _quay,
    "ship": _ship,
}
