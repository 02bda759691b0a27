"""The one far mountain that a site's main view leads to. It stands in a gap of the skyline.

Lengths are in sizes of the site, and a `rise` is the height gained for each unit of distance.
"""

import numpy as np

from seedscape.basics.arrays import Floats, blend, dot, length, rotated_y, unit
from seedscape.basics.chance import Stream
from seedscape.basics.noise import fractal
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import near_views

DISTANCE = 4.3
# It may stand so far aside for each unit ahead. Each place is judged with so many neighbours.
ASIDES, GAP_PLACES, COST_OF_ASIDE = np.linspace(-0.6, 0.6, 41), 9, 0.08
SKYLINE_RANGES, LOWEST_TREE = np.linspace(0.05, 1.0, 40), 4.0  # the second is in metres
# Its summit shows by this rise over the skyline, within these bounds.
CLEARANCE, RISES = 0.14, (0.2, 0.29)
SPREADS = (1.55, 2.0)  # its radius, beside its height
FOOT_SLOPE = 0.55  # beside its mean
# Each lesser summit's distance aside and behind, in that radius, and its height.
SHOULDERS = ((0.46, 0.05, 0.72), (-0.55, -0.1, 0.56), (0.95, 0.1, 0.45))
# Ridges fall from each summit: how many lie round it, and how far they stand out.
RIDGE_WAVES, RIDGE_REACH, ROUGH_WAVES, ROUGHNESS = 1.25, 0.3, 2.2, 0.13


def peak_heights(site: GrownSite, places: Floats) -> Floats:
    """Above the site's ground, at (n, 2) places."""
    size, chance = float(far_corner(site.height, site.cell).max()), Stream(site.seed, "summit")
    eye, target, _ = near_views(site)["scene"]
    ahead = unit((target - eye) * (1, 0, 1))
    across = rotated_y(ahead, 90.0)
    skyline = np.convolve(_skyline(site, size, eye, ahead, across), np.ones(GAP_PLACES), "valid")
    skyline, asides = skyline / GAP_PLACES, ASIDES[GAP_PLACES // 2 : -(GAP_PLACES // 2)]
    best = (skyline + np.abs(asides) * COST_OF_ASIDE).argmin()
    height = float(np.clip(skyline[best] + CLEARANCE, *RISES)) * DISTANCE
    summit = eye / size + unit(ahead + across * asides[best]) * DISTANCE

    radius, side = height * chance.between(*SPREADS), np.sign(chance.between(-1, 1))
    heights, points = np.zeros(len(places)), np.insert(places, 1, summit[1], 1)
    near = np.flatnonzero(length(points - summit) < radius * 2)
    for index, (aside, behind, share) in enumerate([(0.0, 0.0, 1.0), *SHOULDERS]):
        shift = across * aside * side * chance.between(0.8, 1.2) + ahead * behind
        offsets = (points[near] - summit - shift * radius) / (radius * share)
        heights[near] = np.maximum(heights[near], _horn(site, index, offsets) * height * share)
    x, y = places[near].T * ROUGH_WAVES
    heights[near] *= 1 + fractal(site.seed, "rough summit", x, y, 2, ridged=True) * ROUGHNESS
    return heights


def _horn(site: GrownSite, index: int, offsets: Floats) -> Floats:
    """0..1: a cone with hollow sides, which is drawn out into ridges."""
    out = length(offsets)
    x, _, y = (offsets / (out[:, None] + 0.08)).T * RIDGE_WAVES
    ridges = fractal(site.seed, f"horn {index}", x, y, 2, ridged=True)
    up = np.maximum(1 - out / (1 + ridges * RIDGE_REACH), 0)
    return up * blend(FOOT_SLOPE, 1, up)


def _skyline(site: GrownSite, size: float, eye: Floats, ahead: Floats, across: Floats) -> Floats:
    """The rise to the highest land or tree, at each of the ASIDES."""
    ways = unit(ahead + across * ASIDES[:, None])
    ranges = SKYLINE_RANGES * size
    ground = site.at(site.height, (eye + ways[:, None] * ranges[:, None])[..., ::2])
    skyline = ((ground - eye[1]) / ranges).max(1)

    trees = site.instances.select(lambda asset: asset.is_woody and asset.height > LOWEST_TREE)
    offsets, depths = trees.at - eye, dot(trees.at - eye, ahead)
    tops = offsets[:, 1] + trees.scale * trees.per_instance(lambda asset: asset.height)
    depths = np.maximum(depths, 1e-6)
    asides = dot(offsets, across) / depths
    is_seen = (np.abs(asides) < ASIDES[-1]) & (depths > 1)
    np.maximum.at(skyline, np.searchsorted(ASIDES, asides[is_seen]), (tops / depths)[is_seen])
    return np.asarray(skyline)
