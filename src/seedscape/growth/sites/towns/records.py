"""A town, as it was laid out. Places are metres east and south."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, Integers
from seedscape.growth.land.grids import places_in, sample_at
from seedscape.growth.sites.footprints import Footprint
from seedscape.growth.sites.towns.plots import Plots
from seedscape.growth.sites.towns.walls import Wall
from seedscape.growth.sites.towns.waterfront import Waterfront
from seedscape.recipes.site import SiteTown


class Lots(NamedTuple):
    """Plots with a thing on each."""

    plots: Plots
    names: tuple[str, ...]  # of designs or wares
    picks: Integers  # one of `names` for each plot
    levels: Floats  # of each one's floor, or of the water


class Lot(NamedTuple):
    """One of them, for what is placed later to keep off."""

    footprint: Footprint


class Wear(NamedTuple):
    """Grids of the metres to paving and to bare earth, with a cell to the metre."""

    origin: Floats
    paving: Floats
    earth: Floats

    def on_grid(
        self, shape: tuple[int, ...], cell: float
    ) -> tuple[tuple[slice, slice], Floats, Floats]:
        """The window of a site's grid that it covers, and its two grids there."""
        left, top = np.ceil(self.origin / cell).astype(int)
        ends = (self.origin + self.paving.shape[::-1] - 1) // cell + 1
        right, bottom = np.minimum(ends, shape[::-1]).astype(int)
        window = np.s_[top:bottom, left:right]
        places = places_in(window, cell)
        paving, earth = (sample_at(grid, places - self.origin, 1.0) for grid in self[1:])
        return window, paving, earth


class GrownTown(NamedTuple):
    recipe: SiteTown
    market: Plots
    outlook: Floats  # the way that it faces: out to sea, or else downhill
    houses: Lots
    landmark: Lots  # A hamlet has none.
    ships: Lots
    wares: Lots
    streets: tuple[tuple[Floats, float], ...]  # each one's line and width
    waterfront: Waterfront | None
    wall: Wall
    fields: Plots
    wear: Wear

    @property
    def footprint(self) -> Footprint:
        return self.market.footprints()[0]
