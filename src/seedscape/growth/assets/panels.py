"""Panels: the flat quads that buildings and ships are made of, as one table.

Lengths are metres, with Y up. `growth/assets/joinery.py` collects them.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from seedscape.basics.arrays import Flags, Floats, Integers, rotated_y
from seedscape.basics.rows import joined

# A panel's two triangles. The second has no area where the last corner repeats the third.
HALVES = np.array([(0, 1, 2), (0, 2, 3)])
# The coarsest level of detail that keeps a panel: every one, medium, or only high.
MASS, TRIM, FINE = range(3)


class Finish(IntEnum):
    """The pattern that each medium draws on a panel. Courses and level planks run along U."""

    PLAIN = 0
    PLASTER = 1
    PLANKS = 2
    BOARDS = 3  # upright planks
    LOGS = 4
    STONE = 5
    BRICK = 6
    TILES = 7  # barrel tiles, which run down the slope
    SLATES = 8  # or shingles
    THATCH = 9
    TURF = 10
    CLOTH = 11  # with upright seams
    PAVING = 12
    LATTICE = 13


# The length of each finish's stones, tiles or planks along U, and the height of its courses.
UNITS = {
    Finish.PLAIN: (1.0, 1.0),
    Finish.PLASTER: (0.75, 0.5),
    Finish.PLANKS: (3.0, 0.25),
    Finish.BOARDS: (0.25, 3.0),
    Finish.LOGS: (3.0, 0.3),
    Finish.STONE: (0.75, 0.375),
    Finish.BRICK: (0.3, 0.125),
    Finish.TILES: (0.3, 0.5),
    Finish.SLATES: (0.375, 0.3),
    Finish.THATCH: (0.1, 0.75),
    Finish.TURF: (0.375, 0.3),
    Finish.CLOTH: (0.75, 3.0),
    Finish.PAVING: (0.75, 0.5),
    Finish.LATTICE: (0.15, 0.15),
}


class Panels(NamedTuple):
    corners: Floats  # (panels, 4, 3), anticlockwise from the front; a triangle repeats its third
    normals: Floats  # (panels, 4, 3): those of a curved surface differ from corner to corner
    uv: Floats  # (panels, 4, 2) in metres: U along the courses, and V up across them
    shade: Floats  # (panels, 4): a shift along the paint's ramp, from -1 to 1
    paint: Integers  # an index into the asset's palette
    finish: Integers
    is_window: Flags  # it is lit after dark
    detail: Integers  # MASS, TRIM or FINE

    @property
    def are_quads(self) -> Flags:
        return np.asarray((self.corners[:, 2] != self.corners[:, 3]).any(1))

    @property
    def are_flat(self) -> Flags:
        """Not facets of a curved surface."""
        return np.asarray((self.normals[:, 0] == self.normals[:, 2]).all(1))

    def placed(self, at: ArrayLike = (0, 0, 0), turn: float = 0.0) -> "Panels":
        """Turned about Y, anticlockwise from above, and then moved."""
        corners = rotated_y(self.corners, turn) + np.asarray(at)
        return self._replace(corners=corners, normals=rotated_y(self.normals, turn))


_CORNERS, _INDICES = np.zeros((0, 4, 3)), np.zeros(0, np.intp)
NO_PANELS = Panels(
    _CORNERS,
    _CORNERS,
    np.zeros((0, 4, 2)),
    np.zeros((0, 4)),
    _INDICES,
    _INDICES,
    np.zeros(0, bool),
    _INDICES,
)

Palette = tuple[str, ...]


def joined_panels(tables: Iterable[tuple[Panels, Palette]]) -> tuple[Panels, Palette]:
    """One table, over one palette, from several that each have their own."""
    paints: dict[str, int] = {}
    repainted = [NO_PANELS]
    for panels, palette in tables:
        own = np.array([paints.setdefault(colour, len(paints)) for colour in palette], np.intp)
        repainted.append(panels._replace(paint=own[panels.paint]))
    return joined(repainted), tuple(paints)
