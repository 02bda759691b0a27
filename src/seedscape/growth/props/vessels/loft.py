"""A hull's lines, as a surface that every other part is measured from.

`along` runs from -1 at the stern to 1 at the bow. `up` runs from 0 at the waterline to 1 at the
rail. Points are on the +Z side, in metres.
"""

from math import sqrt
from typing import Any

from seedscape.basics.chance import Stream
from seedscape.growth.assets.solids import Point
from seedscape.recipes.structure import BuildingDesign

# A canoe's beam is this fraction of its length, or at most this of the width across its hulls.
CANOE_BEAM, WIDEST_CANOE = 0.095, 0.3
WATERLINE_BEAM = 0.76  # of the beam at the rail
SHEER_VARIETY = 0.15
DECK_UP, FLOOR_UP = 0.72, 0.3  # of a decked ship, and of an open boat
USUAL_LENGTH = 16.0  # Timbers are sized for this, and grow as the root of the length.


class Loft:
    def __init__(self, design: BuildingDesign) -> None:
        self.design, self.ship, self.length = design, design.ship, design.length
        self.timber = sqrt(design.length / USUAL_LENGTH)
        self.freeboard = self.ship.freeboard * design.length
        self.deck_up = DECK_UP if self.ship.decked else FLOOR_UP
        self.beam = design.width
        if self.ship.hulls != "single":
            self.beam = min(design.length * CANOE_BEAM, design.width * WIDEST_CANOE)
        # From the ship's middle to that of each hull.
        self.offset = (design.width - self.beam) / 2 if self.ship.hulls == "double" else 0.0
        self._sheer = 1 + Stream(design.seed, "sheer").between(-SHEER_VARIETY, SHEER_VARIETY)

    def point(self, along: Any, up: Any = 1.0) -> tuple[Any, Any, Any]:
        """For numbers, or for arrays that broadcast together."""
        bow, stern, is_fore = self.ship.bow, self.ship.stern, along > 0

        def own(fore: float, aft: float) -> Any:
            return aft + (fore - aft) * is_fore

        square, down = along * along, 1 - up
        undercut = own(bow.rake, stern.rake) * down * (1 - own(bow.curve, stern.curve) * up)
        rise = own(bow.rise, stern.rise) * self._sheer * square * (0.4 + 0.6 * square)
        narrowing = square * (1 - own(bow.fullness, stern.fullness) * (1 - square * square))
        breadth = 1 - narrowing * (1 - own(bow.transom, stern.transom))
        return (
            along * (0.5 - undercut) * self.length,
            up * (self.freeboard + rise * self.length),
            breadth * (1 - (1 - WATERLINE_BEAM) * down * down) * self.beam / 2,
        )

    def rail(self, along: float, side: float = 1.0) -> Point:
        """On the outermost rail. `side` is 1 or -1, or 0 for the ship's middle."""
        x, y, z = self.point(along)
        return x, y, (z + self.offset) * side

    def deck_height(self, along: float) -> float:
        """A double canoe's deck lies across its rails."""
        return float(self.point(along, 1.0 if self.offset else self.deck_up)[1])
