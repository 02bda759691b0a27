"""A site's grids and shapes, sampled at its level's cells."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from seedscape.basics.arrays import Flags, Floats
from seedscape.basics.chance import Seed
from seedscape.growth.plants.beds import in_polygon
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.levels.cells import along_line, patches

POOL_STRETCH, POOL_WOBBLE = 1.25, 0.45  # from west to east; of its outline


@dataclass(frozen=True)
class SampledSite:
    site: GrownSite  # with summer's ground, so that no season moves anything
    metres: int
    shape: tuple[int, int]

    @property
    def seed(self) -> Seed:
        return self.site.seed

    @cached_property
    def middles(self) -> Floats:
        """(rows, columns, 2), in metres."""
        return (np.moveaxis(np.indices(self.shape)[::-1], 0, -1) + 0.5) * self.metres

    def of(self, grid: Floats) -> Floats:
        """One of the site's grids, at the cells."""
        return self.site.at(grid, self.middles)

    def line(self, metres: Floats, width: int = 1) -> Flags:
        return along_line(np.asarray(metres, float) / self.metres, self.shape, width)

    def nearest_edge(self, place: Floats) -> Floats:
        """The place on the map's border that is nearest, in metres."""
        corner = np.array(self.shape[::-1]) * self.metres
        side = np.append(place, corner - place).argmin()
        return np.where(np.arange(2) == side % 2, corner * (side > 1), place)

    def is_at_edge(self, place: Floats) -> bool:
        return bool(np.abs(self.nearest_edge(place) - place).max() <= self.metres)

    def inland(self, margin: int) -> Flags:
        """All but so many cells at the map's edge."""
        cells = np.zeros(self.shape, bool)
        cells[margin:-margin, margin:-margin] = True
        return cells

    def pool(self, place: Floats, tiles: float) -> Flags:
        """An uneven oval of about this radius."""
        east, south = np.moveaxis(self.middles - place, -1, 0) / self.metres / tiles
        return east * east / POOL_STRETCH + south * south * POOL_STRETCH < self._wobble

    @cached_property
    def _wobble(self) -> Floats:
        return 1 + patches(self.seed, "pools", self.shape, 6) * POOL_WOBBLE

    def polygon(self, corners: Floats) -> Flags:
        cells, corners = np.zeros(self.shape, bool), np.asarray(corners, float)
        (left, top), (right, bottom) = (
            (each // self.metres).astype(int).clip(0) for each in (corners.min(0), corners.max(0))
        )
        window = np.s_[top : bottom + 1, left : right + 1]
        places = self.middles[window]
        cells[window] = in_polygon(places.reshape(-1, 2), corners).reshape(places.shape[:2])
        return cells
