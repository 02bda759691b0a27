"""The shadows that a building casts on itself: exact tests of points against triangles.

Both are seen from the sun. Sweep and prune along one axis picks the pairs that are worth testing.
"""

import numpy as np

from seedscape.basics.arrays import UP, Flags, Floats, cross, dot, runs, unit

LEAST_CASTER = 0.12  # square metres, as the sun sees it: the shadows of less would be specks
BIAS = 0.09  # metres; so what lies flat on a wall casts none
PAIRS_AT_ONCE = 50_000  # so that they stay in the CPU's cache


def in_shadow(points: Floats, triangles: Floats, to_sun: Floats) -> Flags:
    """Whether any of (triangles, 3, 3) that faces the sun lies between it and each point."""
    across = unit(cross(UP, to_sun))
    axes = np.stack([across, cross(to_sun, across), to_sun])
    (x, y, z), seen = dot(axes[:, None], points), dot(axes[:, None, None], triangles)
    first, second = seen[..., 1] - seen[..., 0], seen[..., 2] - seen[..., 0]
    area = first[0] * second[1] - first[1] * second[0]
    order = np.argsort(x, kind="stable")
    starts, ends = np.searchsorted(x[order], (seen[0].min(1), seen[0].max(1)))
    counts = (ends - starts) * (area > LEAST_CASTER * 2)
    lowest, highest, nearest = seen[1].min(1), seen[1].max(1), seen[2].max(1) - BIAS
    x, y, z = x[order], y[order], z[order]
    casters = np.vstack([seen[..., 0], first, second])

    is_shaded, batch_of = np.zeros(len(points), bool), counts.cumsum() // PAIRS_AT_ONCE
    for batch in np.unique(batch_of).tolist():
        caster, place = runs(counts * (batch_of == batch))
        point = starts.take(caster) + place
        up = y.take(point)
        is_near = (up >= lowest.take(caster)) & (up <= highest.take(caster))
        near = np.flatnonzero(is_near & (z.take(point) < nearest.take(caster)))
        caster, point = caster.take(near), point.take(near)
        origin, one, other = casters.take(caster, 1).reshape(3, 3, len(near))
        right, up = x[point] - origin[0], y[point] - origin[1]
        along_one = (right * other[1] - up * other[0]) / area[caster]
        along_other = (up * one[0] - right * one[1]) / area[caster]
        is_within = (along_one >= 0) & (along_other >= 0) & (along_one + along_other <= 1)
        sunward = origin[2] + along_one * one[2] + along_other * other[2] - z[point]
        is_shaded[order[point[is_within & (sunward > BIAS)]]] = True
    return is_shaded
