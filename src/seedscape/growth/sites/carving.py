"""Cutting channels into the ground, and finding each cell's nearest river."""

import math

from numba import njit

from seedscape.basics.arrays import Floats, Integers

# Banks ease up to this slope, so that a deep cut is a valley and not a slot.
BANK_SLOPE = 0.6
# A bed's cut rises this steeply upstream, so that a plunge pool spares the lip above it.
HEADWALL_SLOPE = 3.0


@njit(cache=True)
def _rise(distance: float, half_width: float, depth: float) -> float:
    """The channel's section: a parabola under the water, then a bank that steepens."""
    if distance < half_width:
        return depth * (distance / half_width) * (distance / half_width)
    beyond = distance - half_width
    return depth + beyond * (0.3 + (BANK_SLOPE - 0.3) * beyond / (beyond + half_width * 4))


@njit(cache=True)
def _nearest_on(points: Floats, index: int, x: float, y: float) -> tuple[float, float, float]:
    """The distance to a segment, the share along it, and how far upstream of it the place is."""
    east, south = points[index + 1, 0] - points[index, 0], points[index + 1, 1] - points[index, 1]
    size = math.sqrt(east * east + south * south) + 1e-9
    x, y = x - points[index, 0], y - points[index, 1]
    ahead = (x * east + y * south) / size
    share = min(max(ahead / size, 0.0), 1.0)
    x, y = x - east * share, y - south * share
    return math.sqrt(x * x + y * y), share, -ahead


@njit(cache=True)
def _window(
    shape: tuple[int, int], cell: float, x: float, y: float, reach: float
) -> tuple[int, int, int, int]:
    top, left = max(int((y - reach) / cell), 0), max(int((x - reach) / cell), 0)
    return (
        top,
        min(int((y + reach) / cell) + 2, shape[0]),
        left,
        min(int((x + reach) / cell) + 2, shape[1]),
    )


@njit(cache=True)
def carve(
    ground: Floats,
    cell: float,
    points: Floats,
    bed: Floats,
    width: Floats,
    depth: float,
    reach: Floats,
) -> None:
    """Lowers `ground` within each sample's `reach` to the channel's section."""
    for index in range(len(points) - 1):
        top, bottom, left, right = _window(
            ground.shape, cell, points[index, 0], points[index, 1], reach[index]
        )
        for row in range(top, bottom):
            for column in range(left, right):
                distance, share, upstream = _nearest_on(points, index, column * cell, row * cell)
                level = bed[index] + (bed[index + 1] - bed[index]) * share
                level += _rise(distance, width[index] / 2, depth)
                level += max(upstream - distance * 0.3, 0.0) * HEADWALL_SLOPE
                # Far out the bank turns to a cliff, so that the cut ends inside the window.
                level += max(distance - reach[index] * 0.8, 0.0) * 3
                ground[row, column] = min(ground[row, column], level)


@njit(cache=True)
def mark_nearest(
    gaps: Floats,
    places: Floats,
    rivers: Integers,
    cell: float,
    river: int,
    points: Floats,
    width: Floats,
    margin: float,
) -> None:
    """Where this river's edge is nearer than `gaps`, records it and the sample that is nearest."""
    for index in range(len(points) - 1):
        half = width[index] / 2
        top, bottom, left, right = _window(
            gaps.shape, cell, points[index, 0], points[index, 1], half * 1.3 + margin
        )
        for row in range(top, bottom):
            for column in range(left, right):
                distance, share, _ = _nearest_on(points, index, column * cell, row * cell)
                if distance - half < min(gaps[row, column], margin):
                    gaps[row, column] = distance - half
                    places[row, column], rivers[row, column] = index + share, river
