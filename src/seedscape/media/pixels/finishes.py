"""Tiles, thatch, planks and stone as pixel patterns.

A pattern is laid out in whole pixels along a panel's U and V, so its lines are one pixel wide and
evenly spaced at any angle. Units too small to draw are drawn larger than life, and from afar not at
all. Each pattern gives tones, in half steps of a ramp.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.noise import lattice
from seedscape.growth.assets.panels import UNITS, Finish


class Bond(NamedTuple):
    """Where pixels lie in a pattern whose courses each start at a different place."""

    u: Integers  # pixels along the courses
    v: Integers  # and up across them
    long: Integers  # the size of a unit in pixels
    high: Integers
    is_near: Integers  # 1 where there is room for joints and strong lines

    @property
    def course(self) -> Integers:
        return self.v // self.high

    @property
    def rise(self) -> Integers:
        """Pixels above the foot of its course."""
        return self.v % self.high

    def units(self, stagger: float = 0.5) -> tuple[Integers, Floats]:
        """Pixels from the start of its unit, and that unit's own number in 0..1."""
        shift = self.long * (self.course * stagger + lattice(1, self.course) * stagger / 2)
        unit, along = np.divmod(self.u + shift.astype(np.intp), self.long)
        return along, lattice(2, unit, self.course)

    def turned(self) -> "Bond":
        return Bond(self.v, self.u, self.high, self.long, self.is_near)


def _dappled(draws: Floats, darker: float, lighter: float) -> Integers:
    """These fractions are a half step darker, and lighter."""
    return (draws > 1 - lighter).astype(np.intp) - (draws < darker)


def _plaster(bond: Bond) -> Integers:
    _, draws = bond.units()
    return _dappled(draws, 0.06, 0) * bond.is_near * (bond.rise < 2)


def _planks(bond: Bond) -> Integers:
    return np.where(bond.rise == 0, -1 - bond.is_near, _dappled(bond.units()[1], 0, 0.3))


def _logs(bond: Bond) -> Integers:
    return np.where(bond.rise == 0, -2 - bond.is_near, bond.rise == bond.high - 1)


def _stone(bond: Bond) -> Integers:
    along, draws = bond.units()
    is_joint = ((bond.rise == 0) | (along == 0)) & (bond.is_near > 0)
    tones = _dappled(draws, 0.22, 0.22)
    return np.where(is_joint, np.minimum(tones, 0) - 1, tones)


def _brick(bond: Bond) -> Integers:
    along, draws = bond.units()
    is_mortar = ((bond.rise == 0) | ((along == 0) & (bond.high > 2))) & (bond.is_near > 0)
    return np.where(is_mortar, -1, _dappled(draws, 0.15, 0.25))


def _tiles(bond: Bond) -> Integers:
    along, draws = bond.units(0)
    is_lap = (bond.rise == bond.high - 1) & (bond.is_near > 0)
    crest = _dappled(draws, 0.12, 0.15) * bond.is_near + (along == 1) * (bond.long > 2) - is_lap
    return np.where(along == 0, -2, crest)


def _slates(bond: Bond) -> Integers:
    along, draws = bond.units()
    is_joint = (along == 0) & (bond.is_near > 0) & (bond.high > 2)
    face = np.where(is_joint, -1, _dappled(draws, 0.1, 0.25))
    return np.where(bond.rise == bond.high - 1, -1 - bond.is_near, face)


def _thatch(bond: Bond) -> Integers:
    """Each course hangs raggedly over the next, and shades it."""
    hang = (lattice(3, bond.u // 2, bond.course) * (1.6 + bond.high / 5)).astype(np.intp)
    course, rise = np.divmod(bond.v + hang * bond.is_near, bond.high)
    straws = _dappled(lattice(4, bond.u, course), 0.22, 0.1) * bond.is_near
    return np.where(rise == bond.high - 1, -1 - bond.is_near, np.minimum(straws + (rise == 0), 1))


def _turf(bond: Bond) -> Integers:
    """Broad patches, and tufts."""
    along, draws = bond.units()
    patches = lattice(
        5, (bond.u + bond.v % 3 + bond.course * 2) // (bond.long * 2), bond.v // (bond.high + 1)
    )
    is_tuft = (draws < 0.25) & (along < 2) & (bond.rise <= along) & (bond.is_near > 0)
    return _dappled(patches, 0.3, 0.2) - is_tuft * 2


def _cloth(bond: Bond) -> Integers:
    return -(bond.u % bond.long == 0).astype(np.intp)


def _lattice(bond: Bond) -> Integers:
    return np.where((bond.rise > 0) & (bond.u % bond.long > 0), -4, 1)


class Pattern(NamedTuple):
    draw: Callable[[Bond], Integers]
    least: tuple[int, int]  # the smallest unit, in pixels
    shows_from: float  # pixels to a metre


NEAR = 5.5  # pixels to a metre
PATTERNS = {
    Finish.PLASTER: Pattern(_plaster, (3, 3), 9),
    Finish.PLANKS: Pattern(_planks, (8, 3), 3.5),
    Finish.BOARDS: Pattern(lambda bond: _planks(bond.turned()), (3, 8), 3.5),
    Finish.LOGS: Pattern(_logs, (8, 2), 3),
    Finish.STONE: Pattern(_stone, (4, 2), 2.5),
    Finish.BRICK: Pattern(_brick, (3, 2), 3.5),
    Finish.TILES: Pattern(_tiles, (2, 4), 3),
    Finish.SLATES: Pattern(_slates, (3, 3), 2.5),
    Finish.THATCH: Pattern(_thatch, (1, 4), 2.5),
    Finish.TURF: Pattern(_turf, (2, 2), 2.5),
    Finish.CLOTH: Pattern(_cloth, (4, 8), 4),
    Finish.PAVING: Pattern(_stone, (4, 3), 4),
    Finish.LATTICE: Pattern(_lattice, (2, 2), 3),
}


def finish_tones(finish: Integers, uv: Floats, pixel_size: Floats, scale: Floats) -> Integers:
    """For each pixel. `pixel_size` is the metres of U and V that it spans, and `scale` is the
    pixels to a metre at its depth.
    """
    tones = np.zeros(len(finish), np.intp)
    for each in map(Finish, np.flatnonzero(np.bincount(finish)).tolist()):
        if pattern := PATTERNS.get(each):
            own = np.flatnonzero((finish == each) & (scale >= pattern.shows_from))
            u, v = np.floor(uv[own] / pixel_size[own]).astype(np.intp).T
            is_near = (scale[own] >= NEAR).astype(np.intp)
            long, high = (
                np.maximum(np.rint(UNITS[each] / pixel_size[own]), pattern.least).astype(np.intp).T
            )
            if each in (Finish.STONE, Finish.LOGS):
                high = np.maximum(high, 2 + is_near)
            tones[own] = pattern.draw(Bond(u, v, long, high, is_near))
    return tones
