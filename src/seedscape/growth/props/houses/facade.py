"""A mass's walls once they stand, for the features that are fixed to them."""

from typing import NamedTuple

from seedscape.growth.props.houses.faces import Face
from seedscape.growth.props.houses.masses import Mass
from seedscape.growth.props.houses.openings import LANCET_BAY, Window
from seedscape.growth.props.houses.works import Works


class Facade(NamedTuple):
    works: Works
    mass: Mass
    faces: list[Face]  # the front is first
    windows: list[Window]  # A feature that takes a window's place removes it.

    @property
    def floors(self) -> list[float]:
        """The height of each, and then of the top of the walls."""
        return [
            self.mass.foot + self.mass.storey * each for each in range(self.mass.block.storeys + 1)
        ]

    @property
    def bay(self) -> float:
        """The least wall for each window."""
        if self.mass.block.openings == "lancets":
            return self.mass.storey * LANCET_BAY
        return self.works.design.windows.spacing

    def has_window(self, face: Face, storey: int, u: float, half: float) -> bool:
        return any(
            each.face is face and each.storey == storey and abs(each.u - u) < each.half + half
            for each in self.windows
        )

    def clear(self, face: Face, storey: int, u: float, half: float) -> None:
        """Removes the windows from a stretch of wall."""
        self.windows[:] = [
            each
            for each in self.windows
            if each.face is not face or each.storey != storey or abs(each.u - u) >= each.half + half
        ]
