"""The finished ground and water, and the questions that can be asked of them."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.basics.errors import SeedscapeError
from seedscape.growth.land.grids import far_corner, gradients, sample_at, slopes
from seedscape.growth.sites.ground import off_land_error, refuse_off_land
from seedscape.growth.sites.waters import Waters

# Metres past the far edges that still count as land, since their place is rounded.
EDGE_SLACK = 0.01
DRY_MARGIN = 0.6  # cells from the water's edge to where land is surely dry
LEAST_FREEBOARD = 0.02  # metres; in `depth`, dry land is always at least this far above water


@dataclass(frozen=True, eq=False)
class Terrain:
    height: Floats  # height[row, col] lies at x = col * cell, y = row * cell
    cell: float
    waters: Waters

    @property
    def water(self) -> Floats:
        """The height of the water's surface, NaN where the ground is dry."""
        return self.waters.water

    @property
    def sea_level(self) -> float:
        """Minus infinity where there is no sea."""
        return self.waters.sea_level

    @property
    def wet(self) -> Flags:
        return self.waters.wet

    @cached_property
    def gradients(self) -> list[Floats]:
        """Rise over run toward the south, and toward the east."""
        return gradients(self.height, self.cell)

    @cached_property
    def slope(self) -> Floats:
        return slopes(self.height, self.cell)

    @property
    def shore(self) -> Floats:
        """Metres from the water's edge, negative in the water."""
        return self.waters.nearest.shore

    @cached_property
    def level(self) -> Floats:
        """The level of the nearest water. Where there is none, that of the lowest ground."""
        if not self.wet.any():
            return np.full_like(self.height, self.height.min())
        return self.waters.nearest.level

    @cached_property
    def rise(self) -> Floats:
        """Metres above the nearest water."""
        return self.height - self.level

    @cached_property
    def depth(self) -> Floats:
        """Metres of water; on land, less than 0."""
        depth = self.level - self.height
        return np.where(self.wet, depth, -np.maximum(np.abs(depth), LEAST_FREEBOARD))

    def regraded(self, height: Floats | None) -> "Terrain":
        """With other heights on its dry ground, if any are given."""
        return self if height is None else Terrain(height, self.cell, self.waters)

    def at(self, grid: Floats, places: Floats) -> Floats:
        """A grid's values at (..., 2) places, by bilinear interpolation."""
        return sample_at(grid, places, self.cell)

    def cells_of(self, places: Floats) -> tuple[Integers, Integers]:
        """The row and the column nearest to each of (places, 2)."""
        inside = places.clip(0, far_corner(self.height, self.cell))
        column, row = np.rint(inside / self.cell).astype(np.intp).T
        return row, column

    def ground(self, places: Floats) -> Floats:
        """The ground's heights. Off the land, those of the nearest edge."""
        return self.at(self.height, places)

    def depth_at(self, places: Floats) -> Floats:
        """How far the ground lies under the nearest water's level."""
        return self.at(self.level, places) - self.ground(places)

    def on_land(self, what: str, places: ArrayLike) -> Floats:
        """The places as an array. One that is off the land is refused, as the field `what`."""
        return refuse_off_land(what, places, self.height, self.cell)

    def past_edge(self, places: Floats) -> Floats:
        """The Manhattan distance of (..., 2) places from the land: 0 for those on it."""
        outside = np.abs(places - places.clip(0, far_corner(self.height, self.cell)))
        return outside[..., 0] + outside[..., 1]

    def holds(self, places: Floats, radius: Floats | float = 0.0) -> Flags:
        """Whether circles lie wholly within the site."""
        margin = np.asarray(radius)[..., None]
        corner = far_corner(self.height, self.cell)
        return ((places >= margin) & (places <= corner - margin)).all(-1)

    def is_inland(self, places: Floats, radius: Floats | float = 0.0) -> Flags:
        """Whether circles are a clear cell from any water."""
        return self.at(self.shore, places) >= radius + self.cell * DRY_MARGIN

    def is_dry(self, places: Floats, radius: Floats | float = 0.0) -> Flags:
        """The build check for many places: on the land, and clear of water."""
        return self.holds(places, radius) & self.is_inland(places, radius)

    def is_wet(self, places: Floats) -> Flags:
        return (self.at(self.shore, places) < self.cell / 2) & (self.depth_at(places) > 0)

    def can_build(self, x: float, y: float, radius: float = 0.0) -> bool:
        """Whether this whole circle is dry land."""
        return bool(self.is_dry(_place(x, y, radius), max(radius, 0.0)))

    def height_at(self, x: float, y: float) -> float:
        """The ground's height."""
        return float(self.ground(self._place_on_land(x, y)))

    def water_at(self, x: float, y: float) -> float | None:
        """The height of the water's surface, or None where it is dry."""
        place = self._place_on_land(x, y)
        return float(self.at(self.level, place)) if self.is_wet(place) else None

    def _place_on_land(self, x: float, y: float) -> Floats:
        place = _place(x, y)
        if not self.holds(place, -EDGE_SLACK):
            raise off_land_error(place, far_corner(self.height, self.cell))
        return place


def _place(x: float, y: float, radius: float = 0.0) -> Floats:
    if not math.isfinite(x + y + radius):
        raise SeedscapeError(f"x, y and radius must be finite, and are {x}, {y} and {radius}.")
    return np.array([x, y], float)
