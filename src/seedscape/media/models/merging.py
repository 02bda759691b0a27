"""Fewer, larger clumps that fill the same outline."""

from functools import partial

import numpy as np

from seedscape.basics.arrays import Floats, Integers, dot, even_steps, unit
from seedscape.basics.rows import picked
from seedscape.growth.plants.plant import Clumps

# A merged clump's radius grows by this much of its members' spread.
SPREAD_GAIN = 1.15
ROUNDS = 3


def merge_clumps(clumps: Clumps, count: int) -> Clumps:
    """At most `count` clumps, by k-means from seeds spread through the crown."""
    total = len(clumps.limb)
    if count >= total:
        return clumps
    # Flat clumps merge sideways, and plumes lengthwise, so that shelves and curtains last.
    stretch = float(np.sqrt(clumps.radius.mean() / clumps.reach.mean()))
    places = clumps.centre * (1, stretch * stretch, 1)
    seeds = np.argsort(places[:, 1], kind="stable")[(even_steps(count) * total).astype(np.intp)]
    middles = places[seeds]
    for _ in range(ROUNDS):
        gaps = [places[:, None, axis] - middles[:, axis] for axis in range(3)]
        nearest = (gaps[0] * gaps[0] + gaps[1] * gaps[1] + gaps[2] * gaps[2]).argmin(1)
        group = (np.cumsum(np.bincount(nearest) > 0) - 1)[nearest]
        middles = _mean(group, places)

    mean = partial(_mean, group)
    centre, axis = mean(clumps.centre), unit(mean(clumps.axis))
    offsets = clumps.centre - centre[group]
    along = dot(offsets, axis[group])
    across = np.maximum(dot(offsets, offsets) - along * along, 0) / 2
    radius = mean(clumps.radius) + np.sqrt(mean(across)) * SPREAD_GAIN
    reach = mean(clumps.reach) + np.sqrt(mean(along * along)) * SPREAD_GAIN
    # The last member's colour, since twigs come last and are on the outside.
    leader = np.zeros(len(middles), np.intp)
    np.maximum.at(leader, group, np.arange(total))
    merged = picked(clumps, leader)
    return merged._replace(
        centre=centre, axis=axis, radius=radius, reach=reach, lobe=mean(clumps.lobe)
    )


def _mean(group: Integers, values: Floats) -> Floats:
    if values.ndim == 1:
        return np.bincount(group, values) / np.bincount(group)
    return np.stack([_mean(group, column) for column in values.T], 1)
