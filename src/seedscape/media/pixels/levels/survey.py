"""What a site has at its level's cells: its water, its sea and its towns' ground."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from msgspec import structs

from seedscape.basics.arrays import Flags, Floats
from seedscape.basics.errors import SeedscapeError
from seedscape.growth.land.grids import far_corner, sample_at
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.levels.cells import grown, opened, tidied, without_specks
from seedscape.media.pixels.levels.sampling import SampledSite
from seedscape.media.pixels.levels.shores import WIDEST_STREAM, courses_of, southward, water_of
from seedscape.options import PaintOptions

FEWEST_TILES, MOST_TILES = 8, 1024  # along a side
MOST_PIXELS = 160_000_000  # of all frames together
TOWN_REACH = 4  # cells past its trodden ground


class Survey(SampledSite):
    @cached_property
    def _courses(self) -> list[Floats]:
        return courses_of(self)

    @cached_property
    def water(self) -> Flags:
        return water_of(self, self._courses)

    @cached_property
    def is_stream(self) -> Flags:
        return self.water & ~opened(self.water, WIDEST_STREAM + 1)

    @cached_property
    def runs_south(self) -> Flags:
        """The water of streams that do."""
        return self.is_stream & southward(self, self._courses)

    @cached_property
    def sea(self) -> Flags:
        """The open sea, which stops short at a river's mouth."""
        site = self.site
        if not site.has_open_sea:
            return np.zeros(self.shape, bool)
        is_level = self.water & (self.of(site.level) <= site.sea_level + 0.01)
        return grown(without_specks(opened(is_level, 7), 60), 3) & self.water

    @cached_property
    def town_ground(self) -> tuple[Flags, Flags]:
        """Paving, and trodden earth."""
        covers = np.zeros((2, *self.shape), bool)
        for town in self.site.towns:
            origin, *grids = town.wear
            places = self.middles - origin
            is_inside = ((places >= 0) & (places <= far_corner(grids[0], 1.0))).all(-1)
            for cover, gaps in zip(covers, grids, strict=True):
                cover |= is_inside & (sample_at(gaps, places, 1.0) < self.metres * 0.3)
        return tidied(covers[0], 8), tidied(covers[0] | covers[1], 8)

    @property
    def is_left_wild(self) -> bool:
        """Whether its level may add places, roads and beasts that its recipe does not have."""
        recipe = self.site.recipe
        return bool(recipe.features and recipe.stands) and recipe.life.on and not recipe.is_laid_out

    @cached_property
    def in_town(self) -> Flags:
        return grown(self.town_ground[1], TOWN_REACH)


def survey_of(site: GrownSite, options: PaintOptions) -> Survey:
    """It refuses a level that is past the limits."""
    columns, rows = (
        np.rint(far_corner(site.height, site.cell) / options.metres).astype(int).tolist()
    )
    if not FEWEST_TILES <= min(rows, columns) <= max(rows, columns) <= MOST_TILES:
        raise SeedscapeError(
            f"At {options.metres} metres to a tile, the level would be {columns:,} by {rows:,}"
            f" tiles. Each side must be from {FEWEST_TILES} to {MOST_TILES:,}: change metres, or"
            " land.size."
        )
    pixels = rows * columns * options.tile**2 * options.frames
    if pixels > MOST_PIXELS:
        raise SeedscapeError(
            f"The level's frames would hold {pixels:,} pixels, and the limit is {MOST_PIXELS:,}."
            " Ask for more metres to a tile, a smaller tile, or fewer frames."
        )
    summer = replace(site, recipe=structs.replace(site.recipe, season="summer"))
    return Survey(summer, options.metres, (rows, columns))
