"""Fewer, larger clumps of leaves that fill the same outline, by k-means (Lloyd's algorithm)."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, dot, midpoints, unit
from seedscape.basics.rows import picked
from seedscape.growth.assets.parts import Clumps

# A cluster's radius is its members' mean, plus this many standard deviations of their centres.
SPREAD_GAIN = 1.15
ITERATIONS = 3  # more barely change the outline


def cluster_clumps(clumps: Clumps, count: int) -> Clumps:
    """At most `count` clumps, but at least one."""
    total = len(clumps.limb)
    if count >= total:
        return clumps
    # Flat clumps join sideways, and plumes lengthwise, so that shelves and curtains last.
    flatness = float(clumps.radius.mean() / clumps.reach.mean())
    cluster = _k_means(clumps.centre * (1, flatness, 1), max(count, 1))

    centre, axis = _means(cluster, clumps.centre), unit(_means(cluster, clumps.axis))
    offsets = clumps.centre - centre[cluster]
    along = dot(offsets, axis[cluster])
    variance_along = _means(cluster, along * along)
    variance_across = _means(cluster, np.maximum(dot(offsets, offsets) - along * along, 0) / 2)
    # Each takes its last member's colour, since twigs come last and are on the outside.
    last_member = np.zeros(len(centre), np.intp)
    np.maximum.at(last_member, cluster, np.arange(total))
    return picked(clumps, last_member)._replace(
        centre=centre,
        axis=axis,
        radius=_means(cluster, clumps.radius) + np.sqrt(variance_across) * SPREAD_GAIN,
        reach=_means(cluster, clumps.reach) + np.sqrt(variance_along) * SPREAD_GAIN,
        lobe=_means(cluster, clumps.lobe),
    )


def _k_means(points: Floats, count: int) -> Integers:
    """Each point's cluster. It starts from points spread evenly from the lowest to the highest."""
    by_height = np.argsort(points[:, 1], kind="stable")
    centres = points[by_height[(midpoints(count) * len(points)).astype(np.intp)]]
    for _ in range(ITERATIONS):
        x, y, z = (points[:, None, axis] - centres[:, axis] for axis in range(3))
        nearest = (x * x + y * y + z * z).argmin(1)
        # Numbered again, without any clusters that are now empty.
        cluster = (np.cumsum(np.bincount(nearest) > 0) - 1)[nearest]
        centres = _means(cluster, points)
    return cluster


def _means(cluster: Integers, values: Floats) -> Floats:
    if values.ndim == 1:
        return np.bincount(cluster, values) / np.bincount(cluster)
    return np.stack([_means(cluster, column) for column in values.T], 1)
