"""Keeping plants and props out of one another."""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.basics.kernels import kernel

# Plants share the air only if one is less than this many times the other's height.
LIKE_HEIGHT = 2.2
MOST_BUCKETS = 2000  # each way


def uncrowded(
    places: Floats,
    sizes: Floats,
    clearings: Floats,
    fixed: int = 0,
    quotas: tuple[Integers, Integers] | None = None,
) -> Flags:
    """Which places are kept, when each gives way to the clearings and to those before it.

    `sizes` are the radius of the foot, the radius of the crown, and the height. `clearings` are x,
    y and radius. The first `fixed` places all stay. `quotas` are each place's group, and how many
    more of each group may stay.
    """
    if not len(places):
        return np.zeros(0, bool)
    groups, wanted = quotas or (np.zeros(len(places), np.intp), np.array([len(places)]))
    groups = np.concatenate([np.zeros(len(clearings), np.intp), groups])
    # A clearing is a plant of no height whose foot is its whole width.
    places = np.maximum(np.vstack([clearings[:, :2], places]), 0)
    sizes = np.vstack([clearings[:, 2:] * (1, 1, 0), sizes])
    # Buckets suit the usual plant, so that one giant does not put all the daisies in the same one.
    most_buckets = min(MOST_BUCKETS, 4 * np.sqrt(len(places)))
    bucket = max(np.sqrt(np.square(sizes[:, 1]).mean()), places.max() / most_buckets, 0.01)
    kept = _kept(places, sizes, len(clearings) + fixed, bucket, groups, wanted.copy())
    return kept[len(clearings) :]


@kernel
def _kept(
    places: Floats, sizes: Floats, fixed: int, bucket: float, groups: Integers, wanted: Integers
) -> Flags:
    """Each kept plant is listed in every bucket under its crown."""
    columns, rows = int(places[:, 0].max() / bucket) + 1, int(places[:, 1].max() / bucket) + 1
    heads, kept = np.full((rows, columns), -1), np.ones(len(places), np.bool_)
    entries = [(0, 0)]  # a plant, and the next entry of its bucket
    for one in range(len(places)):
        if one >= fixed and wanted[groups[one]] == 0:
            kept[one] = False
            continue
        x, y, reach = places[one, 0], places[one, 1], sizes[one, 1]
        left, top = int(max(x - reach, 0) / bucket), int(max(y - reach, 0) / bucket)
        under = heads[top : int((y + reach) / bucket) + 1, left : int((x + reach) / bucket) + 1]
        for entry in under.flat:
            while one >= fixed and entry >= 0 and kept[one]:
                other, entry = entries[entry]
                kept[one] = _are_apart(places, sizes, one, other)
            if not kept[one]:
                break
        if kept[one]:
            if one >= fixed:
                wanted[groups[one]] -= 1
            for at in np.ndindex(under.shape):
                entries.append((one, int(under[at])))
                under[at] = len(entries) - 1
    return kept


@kernel
def _are_apart(places: Floats, sizes: Floats, one: int, other: int) -> bool:
    taller, shorter = max(sizes[one, 2], sizes[other, 2]), min(sizes[one, 2], sizes[other, 2])
    part = 1 if taller < shorter * LIKE_HEIGHT else 0
    room = sizes[one, part] + sizes[other, part]
    east, south = places[one, 0] - places[other, 0], places[one, 1] - places[other, 1]
    return east * east + south * south >= room * room
