"""Thickets of a site's own shrubs, on hillsides that would be bald. They are in no `.glb`.

Lengths are metres. A pair of numbers is the range over which something fades in.
"""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import Floats, blend, length, smoothstep
from seedscape.basics.chance import Stream
from seedscape.basics.noise import fractal
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.climate import has_drifting_dunes
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import near_views
from seedscape.media.models.clearance import is_unclaimed

TRIES, MOST, SPECIES = 30_000, 1400, 3
DENSITIES = (0.12, 0.02)  # to a square metre of thicket, in the dampest land and the driest
SLOPES, CLIFFS = (0.16, 0.34), (0.95, 0.75)
WIDTH, THICKETS = 22.0, (0.0, 0.16)  # of one; and the noise over which it comes in
HEIGHTS, SIZES, MOST_SCALE = (0.5, 4.0), (1.8, 4.4), 4.0  # of a design; and as it stands here
NEAREST, THINNING_FROM = 55.0, 200.0  # from the main view
ROOM, SHORE_ROOM, SUNK = 4.0, 8.0, 0.16  # The last is a fraction of its size.


def thicket_plants(site: GrownSite) -> InstanceTable:
    """A town has none. On snow or dunes they would be litter."""
    table = site.instances
    suits = table.per_instance(_is_leafy_shrub) & (table.origin == Origin.SCATTERED)
    commonest = np.argsort(-np.bincount(table.asset[suits]), kind="stable")[:SPECIES]
    models = np.flatnonzero(suits & np.isin(table.asset, commonest))
    if not len(models) or site.towns or site.has_snow or has_drifting_dunes(site.recipe):
        return table.rows(models[:0])
    chance, corner = Stream(site.seed, "thickets"), far_corner(site.height, site.cell)
    places = chance.uniform(TRIES, 2) * corner
    at = np.insert(places, 1, site.ground(places), 1)
    density = blend(*DENSITIES, site.recipe.ground.dryness)
    wanted = _suitability(site, at) * min(density * corner.prod() / TRIES, 1)
    at = at[chance.uniform(TRIES) < wanted * MOST / max(wanted.sum(), MOST)]
    at = at[is_unclaimed(site, at[:, ::2], ROOM)]

    plants = table.rows(models[chance.integers(len(models), len(at))])
    own = plants.per_instance(lambda asset: max(asset.height, asset.width))
    scale = np.minimum(blend(*SIZES, np.square(chance.uniform(len(at)))) / own, MOST_SCALE)
    at[:, 1] -= scale * own * SUNK
    return replace(plants, at=at, scale=scale)


def _is_leafy_shrub(asset: Asset) -> bool:
    is_shrub = asset.layer == "plants" and HEIGHTS[0] < asset.height < HEIGHTS[1]
    return is_shrub and len(asset.clumps.limb) > 0


def _suitability(site: GrownSite, at: Floats) -> Floats:
    """0..1."""
    places = at[:, ::2]
    slope, away = site.at(site.slope, places), length(at - near_views(site)["scene"].eye)
    noise = fractal(site.seed, "thickets", places[:, 0] / WIDTH, places[:, 1] / WIDTH, 2)
    suits = smoothstep(*SLOPES, slope) * smoothstep(*CLIFFS, slope) * smoothstep(*THICKETS, noise)
    suits *= (away > NEAREST) * np.square(THINNING_FROM / np.maximum(away, THINNING_FROM))
    suits *= (site.at(site.shore, places) > SHORE_ROOM) & (at[:, 1] < site.snow_height)
    return suits
