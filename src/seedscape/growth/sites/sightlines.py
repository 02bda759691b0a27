"""What each of many cameras would see: a coarse picture, ray-cast a column at a time over the land
and its canopy. A row runs from 0 at the foot of the picture to 1 at its top.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.ndimage import maximum_filter

from seedscape.basics.arrays import Flags, Floats, blend, clamp, midpoints, sine_cosine
from seedscape.basics.curves import fractions_along
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.climate import holds_snow
from seedscape.growth.sites.sites import GrownSite

COLUMNS, DEPTHS, PICTURE_ASPECT = 9, 26, 16 / 9
NEAREST, DEPTH_RATIO, USUAL_SIZE = 7.0, 1.185, 512.0  # metres; a larger site stretches all depths
USUAL_DEPTHS = np.cumprod(np.append(NEAREST, np.full(DEPTHS - 1, DEPTH_RATIO)))
CANOPY_CELL, LOWEST_TREE, CROWN_OPACITY = 5.0, 3.0, 0.85  # metres; of a tree's height
MOST_CANOPY_CELLS = 400
# Past the site's edge, land falls away at this slope, to this fraction of its height over a sea.
OUTSIDE_SLOPE, LOWEST_OUTSIDE = 0.3, 0.25
ROCK_SLOPE, CLIFF_MARGIN = 0.8, 5  # cells
USUAL_HEIGHT, USUAL_HORIZON = 4.0, 0.58  # where nothing else picks them
SIGHT_SLACK = 0.015  # A place may lie this far under the skyline before it, and count as seen.


class Cameras(NamedTuple):
    """One row for each."""

    places: Floats
    aheads: Floats  # unit vectors on the map
    heights: Floats  # above the ground or the water
    horizons: Floats  # as in a viewpoint


def with_usual_lens(site: GrownSite, places: Floats, aheads: Floats) -> Cameras:
    asked, each = site.recipe.viewpoint, np.ones(len(places))
    height, horizon = asked.height or USUAL_HEIGHT, asked.horizon or USUAL_HORIZON
    return Cameras(places, aheads, each * height, each * horizon)


def outer_surface(edge: Floats, beyond: Floats, sea_level: float) -> Floats:
    """So far beyond the site. Land never falls into a sea, which a high eye would then see."""
    lowest = -np.inf if sea_level == -np.inf else blend(sea_level, edge, LOWEST_OUTSIDE)
    return np.maximum(np.maximum(edge - beyond * OUTSIDE_SLOPE, lowest), sea_level)


class Survey:
    """The grids that cameras look at, made once for them all."""

    def __init__(self, site: GrownSite) -> None:
        self.site, self.surface = site, np.fmax(site.height, site.water)
        self.size = float(far_corner(site.height, site.cell).max())
        self.depths = USUAL_DEPTHS * blend(
            1, max(self.size / USUAL_SIZE, 1), fractions_along(DEPTHS)
        )
        sine, cosine = sine_cosine(site.recipe.viewpoint.angle / 2)
        self.half_height = float(sine / cosine)

    @cached_property
    def is_by_cliff(self) -> Flags:
        return maximum_filter(self.site.slope, CLIFF_MARGIN) > ROCK_SLOPE

    @cached_property
    def heights(self) -> Floats:
        """Of each instance, as it shows."""
        table = self.site.instances
        heights = table.per_instance(lambda asset: asset.height * (not asset.floats)) * table.scale
        # Snow hides undergrowth.
        return heights * table.per_instance(holds_snow) if self.site.has_snow else heights

    @cached_property
    def standing(self) -> tuple[Floats, Floats]:
        """For each cell: the height of the canopy, and of the tallest lower thing near it."""
        site, (rows, columns) = self.site, self.site.height.shape
        step = max(round(CANOPY_CELL / site.cell), max(rows, columns) // MOST_CANOPY_CELLS, 1)
        grids = np.zeros((2, rows // step + 1, columns // step + 1), np.float32)
        row, column = (each // step for each in site.cells_of(site.instances.at[:, ::2]))
        is_low = (self.heights < LOWEST_TREE).astype(np.intp)
        np.maximum.at(grids, (is_low, row, column), self.heights)
        # A crown is wider than its trunk's cell.
        canopy = np.maximum(grids[0], maximum_filter(grids[0], 3) * 0.6) * CROWN_OPACITY
        canopy, things = (each.repeat(step, 0).repeat(step, 1) for each in (canopy, grids[1]))
        return canopy, things


class Sighting(NamedTuple):
    """Where points fall in each camera's picture: (cameras, points)."""

    aside: Floats  # from -1 at the left edge to 1 at the right
    row: Floats
    depth: Floats
    skyline: Floats  # the row that all nearer land and trees reach, in its column

    @property
    def is_seen(self) -> Flags:
        return (np.abs(self.aside) < 1) & (self.row > np.maximum(self.skyline - SIGHT_SLACK, 0))


class Sightlines:
    """Its arrays are (cameras, columns, depths)."""

    def __init__(self, survey: Survey, cameras: Cameras) -> None:
        self.survey, self.cameras, site = survey, cameras, survey.site
        self.rights = cameras.aheads[:, ::-1] * (-1, 1)
        aside = (midpoints(COLUMNS) * 2 - 1) * survey.half_height * PICTURE_ASPECT
        rays = cameras.aheads[:, None] + self.rights[:, None] * aside[:, None]
        seen = cameras.places[:, None, None] + rays[:, :, None] * survey.depths[:, None]
        self.beyond = site.past_edge(seen)
        row, column = site.cells_of(seen.reshape(-1, 2))
        self._cells = row.reshape(self.beyond.shape), column.reshape(self.beyond.shape)
        self.eyes = site.at(survey.surface, cameras.places) + cameras.heights

        self.ground = outer_surface(self.under(survey.surface), self.beyond, site.sea_level)
        self.trees, self.things = (
            self.under(grid) * (self.beyond == 0) for grid in survey.standing
        )
        self.ground_rows = clamp(self.rows(self.ground, survey.depths))
        tops = clamp(self.rows(self.ground + self.trees, survey.depths))
        self.skyline = np.maximum.accumulate(tops, 2)
        # The fraction of the picture that each fills: in all, and with its ground alone.
        self.filled = np.diff(self.skyline, prepend=0) / COLUMNS
        self.by_ground = clamp(self.ground_rows - self.skyline + self.filled * COLUMNS) / COLUMNS

    def under(self, grid: np.ndarray) -> np.ndarray:
        return grid[self._cells]

    def rows(self, heights: Floats, depths: Floats) -> Floats:
        """Of heights that have a first axis of cameras."""
        each = (slice(None), *[None] * (heights.ndim - 1))
        rise = (heights - self.eyes[each]) / depths / (self.survey.half_height * 2)
        return 1 - self.cameras.horizons[each] + rise

    def sighting(self, points: Floats) -> Sighting:
        """Of (points, 3), or of (cameras, points, 3)."""
        east, south = (
            points[..., axis * 2] - self.cameras.places[:, axis, None] for axis in (0, 1)
        )
        ahead, right = (
            east * way[:, :1] + south * way[:, 1:] for way in (self.cameras.aheads, self.rights)
        )
        depth = np.maximum(ahead, 0.01)
        aside = np.where(ahead > 1, right / depth / (self.survey.half_height * PICTURE_ASPECT), 9)
        column = clamp((aside + 1) / 2 * COLUMNS, 0, COLUMNS - 1).astype(np.intp)
        before = np.maximum(self.survey.depths.searchsorted(depth) - 2, 0)
        skyline = self.skyline[np.arange(len(column))[:, None], column, before]
        heights = np.broadcast_to(points[..., 1], depth.shape)
        return Sighting(aside, self.rows(heights, depth), depth, skyline)
