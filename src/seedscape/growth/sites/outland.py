"""The land beyond a site's edge, out to the horizon. It is scenery: nothing can be placed on it.

Each place takes after the point of the edge that lies toward the site's middle, so rivers and seas
run on. With distance, that point wanders, the edge's detail fades, and hills of noise rise from dry
land, with mountains behind. Lengths are in sizes of the site.
"""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import Floats, blend, smoothstep, vectors
from seedscape.basics.noise import fractal
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.growth.land.grids import far_corner, softened
from seedscape.growth.sites import ranges
from seedscape.growth.sites.scattering import random_at
from seedscape.growth.sites.sites import GrownSite

WANDERING, WANDER_WAVES = 0.22, 1.4  # how far rivers and coasts stray, and how often
DETAIL_FADES, EDGE_BLUR, HILLS_RISE = 0.12, 0.05, 0.5
# Hills: their waves, their height beside the relief, and how much more they have far off.
HILL_WAVES, RIDGE_WAVES, HILL_HEIGHT, FAR_GROWTH = 1.7, 2.3, 0.75, 0.22
VALLEY_WIDTH = 0.13  # Hills keep this far from water.
# Trees stand within this belt, on slopes under this. They are those over so many metres tall.
TREE_BELT, STEEPEST_WOOD, LOWEST_TREE, MOST_TREES = 0.9, 0.75, 2.5, 5000
TREES_SUNK = 0.15  # in hundredths of a size, since the mesh misses the land by as much


class Outland:
    def __init__(self, site: GrownSite) -> None:
        self.site, self.corner = site, far_corner(site.height, site.cell)
        self.size = float(self.corner.max())
        self._soft = softened(site.height, EDGE_BLUR * self.size / site.cell)
        is_sea = (site.height < site.sea_level) & site.has_open_sea
        self._sea = softened(is_sea.astype(np.float32), EDGE_BLUR * self.size / site.cell)

    def sources(self, places: Floats) -> tuple[Floats, Floats]:
        """The points of the edge that (..., 2) places take after, and how far out those are.

        A marsh is mirrored in its edges instead, or each pool and islet would run on as a stripe.
        """
        half = self.corner / 2
        out = np.abs(places - half) / half
        distance = (
            (1 - 1 / np.maximum(out.max(-1), 1))
            * np.sqrt(np.square(places - half).sum(-1))
            / self.size
        )
        strays = np.stack([self._noise(name, places, WANDER_WAVES, 3) for name in "xy"], -1)
        moved = (
            places
            - half
            + strays * (np.minimum(distance * 2, 1) * WANDERING * self.size)[..., None]
        )
        if self.site.recipe.land.seeded_form == "marsh":
            return self.corner - np.abs((half + moved) % (self.corner * 2) - self.corner), distance
        return half + moved / (np.abs(moved) / half).max(-1, keepdims=True), distance

    def heights(self, places: Floats) -> Floats:
        site, (edge, distance) = self.site, self.sources(places)
        is_dry = smoothstep(0, VALLEY_WIDTH * self.size, site.at(site.shore, edge))
        fading = smoothstep(0, DETAIL_FADES, distance) * is_dry
        ground = blend(site.ground(edge), site.at(self._soft, edge), fading)
        hills = self._noise("hills", places, HILL_WAVES, 4) + 0.12
        hills += self._noise("ridges", places, RIDGE_WAVES, 4, ridged=True) * 0.45
        relief = float(np.ptp(site.height)) * HILL_HEIGHT * (1 + distance * FAR_GROWTH)
        rise = smoothstep(0, HILLS_RISE, distance) * is_dry
        heights = blend(ground, float(self._soft.mean()) + hills * relief, rise)
        # No dry land sinks below the water beside it.
        heights = np.maximum(heights, np.minimum(ground, site.at(site.level, edge) + 1))
        is_far = distance > ranges.RISE[0]
        if is_far.any():
            at_sea = site.at(self._sea, edge[is_far])
            heights[is_far] += ranges.mountain_heights(
                site, places[is_far], distance[is_far], at_sea
            )
        return heights

    def trees(self) -> InstanceTable:
        """The site's wild trees and crags, mirrored in its edges and thinning out with distance."""
        site, table = self.site, self.site.instances
        is_tall = table.per_instance(
            lambda asset: asset.height > LOWEST_TREE and not asset.snow > site.has_snow
        )
        rows = np.flatnonzero(is_tall & (table.origin == Origin.SCATTERED))[:MOST_TREES]
        sides = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]).repeat(
            len(rows), 0
        )
        copies = table.rows(np.tile(rows, 8))
        own = copies.at[:, ::2]
        places = np.where(sides == 0, own, (sides + 1) * self.corner - own)
        edge, distance = self.sources(places)
        rank = random_at(places, 0) / np.maximum(1 - distance / TREE_BELT, 1e-6)
        tried = np.argsort(rank, kind="stable")[: (rank < 1).sum()]
        places, edge = places[tried], edge[tried]
        heights, step = self.heights(places), self.size / 100
        slopes = (
            sum(np.abs(self.heights(places + way * step) - heights) for way in np.eye(2)) / step
        )
        suits = (
            (site.at(site.shore, edge) > step)
            & (slopes < STEEPEST_WOOD)
            & (heights < site.snow_height)
        )
        kept = np.flatnonzero(suits)[:MOST_TREES]
        at = vectors(places[:, 0], heights - step * TREES_SUNK, places[:, 1])
        return replace(copies.rows(tried[kept]), at=at[kept])

    def _noise(
        self, name: str, places: Floats, waves: float, octaves: int, ridged: bool = False
    ) -> Floats:
        x, y = np.moveaxis(places * (waves / self.size), -1, 0)
        return fractal(self.site.seed, f"outland {name}", x, y, octaves, ridged=ridged)
