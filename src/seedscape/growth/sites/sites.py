"""Growing a site: land, then rivers, then plants."""

from dataclasses import dataclass

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.growth.land.grids import sample
from seedscape.growth.plants.planting import Planting
from seedscape.growth.sites.ground import uncut_ground
from seedscape.growth.sites.planting import plant_site
from seedscape.growth.sites.rivers import Course
from seedscape.growth.sites.waters import Waters, cut_rivers
from seedscape.recipes.site import Site


@dataclass(frozen=True)
class GrownSite:
    recipe: Site
    height: Floats  # height[row, col] lies at x = col * cell, y = row * cell
    cell: float
    waters: Waters
    planting: Planting

    @property
    def water(self) -> Floats:
        """The height of the water's surface, NaN where the ground is dry."""
        sheet = self.waters.sheet.astype(np.float32)
        return np.where(sheet > self.height, sheet, np.float32(np.nan))

    @property
    def rivers(self) -> tuple[Course, ...]:
        return self.waters.courses

    def height_at(self, x: float, y: float) -> float:
        return float(sample(self.height, np.array(x / self.cell), np.array(y / self.cell)))


def grow_site(site: Site) -> GrownSite:
    uncut, cell = uncut_ground(site)
    ground, waters = cut_rivers(site, uncut, cell)
    planting = plant_site(site, ground, waters.sheet > ground, cell)
    return GrownSite(site, ground.astype(np.float32), cell, waters, planting)
