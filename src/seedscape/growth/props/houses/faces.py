"""One face of a mass's walls, and the flat and boxed shapes that are fixed to it.

On a face, `u` is metres to the right of its middle as seen from outside, `y` is the height above
the ground, and `out` is metres in front of it.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

from seedscape.growth.assets.joinery import EVEN, Coat, PanelBuilder, Shades
from seedscape.growth.assets.solids import Point
from seedscape.growth.props.houses.masses import Mass
from seedscape.recipes.blocks import Arch

LAYER = 0.03  # metres between things that lie flat on a wall: enough for a far depth buffer
# An arch from its springing to its crown: half widths and rises, in half spans.
ARCHES: dict[Arch, tuple[tuple[float, float], ...]] = {
    "square": ((1, 0),),
    "round": ((1, 0), (0.8, 0.6), (0.32, 1)),
    "pointed": ((1, 0), (0.72, 0.75), (0, 1.45)),
}


class Face:
    def __init__(self, build: PanelBuilder, mass: Mass, left: Point, right: Point) -> None:
        self.build, self.mass = build, mass
        self.x, self.z = (left[0] + right[0]) / 2, (left[2] + right[2]) / 2
        east, south = right[0] - self.x, right[2] - self.z
        self.half = math.sqrt(east * east + south * south)
        self.east, self.south = east / self.half, south / self.half  # toward its right
        self._lean = mass.inset_at(mass.foot + 1)

    @property
    def is_front(self) -> bool:
        return self.south < -0.99

    def half_at(self, y: float) -> float:
        return self.half - self.mass.inset_at(y) * min(self.half / self.mass.radius, 1)

    def at(self, u: float, y: float, out: float = 0.0) -> Point:
        out -= (y - self.mass.foot) * self._lean
        return (
            self.x + self.east * u - self.south * out,
            y,
            self.z + self.south * u + self.east * out,
        )

    def bays(self, least: float, y: float, is_odd: bool = False) -> tuple[list[float], float]:
        """The middles of as many equal bays as fit, and their half width."""
        half = self.half_at(y)
        count = max(int(half * 2 / least), 1)
        count -= is_odd and count % 2 == 0
        return [half * ((bay * 2 + 1) / count - 1) for bay in range(count)], half / count

    def patch(
        self,
        coat: Coat,
        u: float,
        half: float,
        low: float,
        high: float,
        out: float = LAYER,
        shade: Shades = EVEN,
    ) -> None:
        at, left, right = self.at, u - half, u + half
        corners = at(left, low, out), at(right, low, out), at(right, high, out), at(left, high, out)
        self.build.quad(coat, *corners, shade)

    def arched(
        self, coat: Coat, arch: Arch, u: float, half: float, low: float, high: float, out: float
    ) -> None:
        at, rows = self.at, arch_rows(arch, half, high)
        self.patch(coat, u, half, low, rows[0][1], out)
        for (wide, below), (narrow, above) in pairwise(rows):
            upper = at(u + narrow, above, out), at(u - narrow, above, out)
            self.build.quad(coat, at(u - wide, below, out), at(u + wide, below, out), *upper)

    def ledge(
        self,
        coat: Coat,
        u: float,
        half: float,
        low: float,
        high: float,
        out: float,
        top: Coat | None = None,
    ) -> None:
        """A box that stands out from the wall."""
        ring = ((u - half, 0.0), (u - half, out), (u + half, out), (u + half, 0.0))
        lower, upper = ([self.at(along, y, ahead) for along, ahead in ring] for y in (low, high))
        for side in range(3):
            self.build.quad(coat, lower[side], lower[side + 1], upper[side + 1], upper[side])
        self.build.quad(top or coat, upper[1], upper[2], upper[3], upper[0])
        if low > self.mass.foot + out:
            self.build.quad(coat, lower[0], lower[3], lower[2], lower[1])

    def slope(
        self, coat: Coat, u: float, half: float, low: float, high: float, out: float, rim: float
    ) -> None:
        """A small roof that falls from the wall, with a rim that hangs from its edge."""
        at, left, right = self.at, u - half, u + half
        self.build.sheet(
            coat, at(left, low, out), at(right, low, out), at(right, high), at(left, high)
        )
        self.patch(coat, u, half, low - rim, low, out, (-0.4, -0.4, -0.4, -0.4))


def faces_of(build: PanelBuilder, mass: Mass) -> Iterator[Face]:
    """The front is first."""
    ring = mass.ring(mass.foot)
    for left, right in pairwise([*ring, ring[0]]):
        yield Face(build, mass, left, right)


def arch_rows(arch: Arch, half: float, crown: float) -> list[tuple[float, float]]:
    """Half widths and heights, from the springing up."""
    springing = crown - ARCHES[arch][-1][1] * half
    return [(wide * half, springing + rise * half) for wide, rise in ARCHES[arch]]
