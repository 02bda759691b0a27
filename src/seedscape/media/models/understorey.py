"""More of a site's own small plants, gathered at the feet of its rocks, bushes and trees.

Standing alone on mown grass, those would look dropped there. These are in no `.glb`.
Lengths are metres.
"""

from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from seedscape.basics.arrays import blend, heading, length
from seedscape.basics.chance import Stream
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import near_views
from seedscape.media.models.clearance import is_unclaimed

# So many gather round each host, in the dampest land and the driest. Hosts are taken from the
# nearest to a place this far ahead of the main view.
COUNTS, MOST_HOSTS, AHEAD = (6, 2), 170, 35.0
LOWEST_HOST, WIDEST_HOST = 0.6, 1.3  # the least height; the most radius that is kept clear
TALLEST = 1.6  # of a plant that may be copied
SPREAD, HEIGHTS = 3.2, (1.4, 0.7)  # beyond the host; and from there outward
MOST_GROWTH = 1.25  # beside the plant that one is copied from
MODELS_NEAR = 24  # Each host's are copied from two of so many that grow nearest to it.
CROWD, CROWD_REACH = 5, 4.5  # A host that has more than so many, so near, gets none.
BEACH_TOP = 1.2  # above the sea
SHORE_ROOM, ROOM, NEAREST = 0.8, 2.5, 9.0  # from water, from places in use, and from the eye
STEEPEST, SUNK = 0.6, 0.04  # a slope; how far each is set into the ground


def understorey(site: GrownSite) -> InstanceTable:
    """A town has none, and snow buries it."""
    table, chance = site.instances, Stream(site.seed, "understorey")
    is_ashore = site.at(site.shore, table.at[:, ::2]) > SHORE_ROOM
    is_ashore &= (table.at[:, 1] > site.sea_level + BEACH_TOP) | (not site.has_open_sea)
    table = table.rows(is_ashore & (table.origin >= Origin.SCATTERED))
    models = table.rows(table.per_instance(_is_herb))
    if len(models) < MODELS_NEAR or site.towns or site.has_snow:
        return table.rows(np.zeros(0, np.intp))
    eye, target, _ = near_views(site)["scene"]
    focus = blend(eye, target, AHEAD / length(target - eye))
    heights = table.scale * table.per_instance(lambda asset: asset.height * (not asset.moves))
    hosts = np.flatnonzero(heights > LOWEST_HOST)
    hosts = hosts[np.argsort(length(table.at[hosts] - focus), kind="stable")[:MOST_HOSTS]]
    radii = table.scale * table.per_instance(lambda asset: asset.width) / 2

    count = round(float(blend(*COUNTS, site.recipe.ground.dryness)))
    found = KDTree(models.at[:, ::2]).query(table.at[hosts, ::2], MODELS_NEAR)
    gaps, near = map(np.asarray, found)
    is_lonely = gaps[:, CROWD] > CROWD_REACH
    hosts, near = hosts[is_lonely], np.sort(near[is_lonely])
    kinds = chance.integers(MODELS_NEAR, len(hosts) * 2).reshape(-1, 2)[:, np.arange(count) % 2]
    plants, hosts = models.rows(np.take_along_axis(near, kinds, 1).ravel()), hosts.repeat(count)
    out, way, turn = chance.uniform(3, len(hosts))
    reach = np.minimum(radii[hosts], WIDEST_HOST) + out * out * SPREAD
    at = table.at[hosts] + heading(way * 360, 90.0) * reach[:, None]
    places = at[:, ::2]
    at[:, 1] = site.ground(places) - SUNK
    is_kept = (site.at(site.slope, places) < STEEPEST) & (site.at(site.shore, places) > SHORE_ROOM)
    is_kept &= is_unclaimed(site, places, ROOM) & (length(at - eye) > NEAREST)
    scale = blend(*HEIGHTS, out) / plants.per_instance(lambda asset: asset.height)
    scale = np.minimum(scale, plants.scale * MOST_GROWTH)
    return replace(plants, at=at, turn=turn * 360, scale=scale).rows(is_kept)


def _is_herb(asset: Asset) -> bool:
    is_plant = asset.layer == "plants" and not (asset.is_woody or asset.is_rock or asset.floats)
    return is_plant and len(asset.blades.rank) > 0 and asset.height < TALLEST
