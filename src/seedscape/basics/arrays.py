"""Array type names, and arithmetic that gives the same bits on every CPU.

`+ - * /` and `sqrt` are exact to the last bit everywhere. NumPy's `sin`, `dot`, `interp` and the
like are not, so growth uses these functions instead.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Integers: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Bytes: TypeAlias = NDArray[np.uint8]
Amount: TypeAlias = Floats | float

UP = np.array([0.0, 1.0, 0.0])
GOLDEN_ANGLE = 137.50776405003785
GOLDEN_FRACTION = 0.6180339887498949
TINY = 1e-12

# A step is 0.04 degrees: 7 mm at the tip of a 10 m limb.
ANGLE_STEPS = 8192
_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])

# glibc keeps freed memory only up to twice the largest block that it has seen freed. Without this
# one, which is never touched, each plant faults its pages in anew and takes up to 30% longer.
np.empty(8 * 2**20, np.uint8)


def _circle_table() -> Floats:
    """(2, ANGLE_STEPS) sines and cosines, from the Taylor series."""
    angle = (np.arange(ANGLE_STEPS) / ANGLE_STEPS - 0.5) * (2 * np.pi)
    series = np.ones(ANGLE_STEPS)
    for order in range(27, 1, -2):
        series = 1 - series * angle * angle / (order * (order - 1))
    sines = -angle * series
    return np.stack([sines, np.roll(sines, -ANGLE_STEPS // 4)])


_CIRCLE = _circle_table()


def sine_cosine(degrees: Amount) -> Floats:
    """Sines and cosines, stacked along a new first axis."""
    steps = np.rint(np.multiply(degrees, ANGLE_STEPS / 360)).astype(np.intp)
    return _CIRCLE.take(steps & (ANGLE_STEPS - 1), axis=1)


def sine(degrees: Amount) -> Floats:
    return sine_cosine(degrees)[0]


def vectors(x: Amount, y: Amount, z: Amount) -> Floats:
    """(..., 3) from components that broadcast together."""
    result = np.empty((*np.broadcast(x, y, z).shape, 3))
    result[..., 0], result[..., 1], result[..., 2] = x, y, z
    return result


def heading(azimuth: Amount, tilt: Amount) -> Floats:
    """Unit vectors `tilt` degrees from upright, turned `azimuth` degrees about the Y axis."""
    turn, lean = sine_cosine(azimuth), sine_cosine(tilt)
    return vectors(turn[1] * lean[0], lean[1], turn[0] * lean[0])


def rotated_y(points: Floats, degrees: Amount) -> Floats:
    """Turned about the Y axis, anticlockwise from above, as glTF turns a node."""
    (sine, cosine), x, z = sine_cosine(degrees), points[..., 0], points[..., 2]
    return vectors(x * cosine + z * sine, points[..., 1], z * cosine - x * sine)


def dot(first: Floats, second: Floats) -> Floats:
    product = first * second
    return product[..., 0] + product[..., 1] + product[..., 2]


def cross(first: Floats, second: Floats, axis: int = -1) -> Floats:
    ahead = first.take(_NEXT, axis) * second.take(_LAST, axis)
    return ahead - first.take(_LAST, axis) * second.take(_NEXT, axis)


def length(vector: Floats) -> Floats:
    return np.sqrt(dot(vector, vector))


def unit(vector: Floats) -> Floats:
    return vector / (length(vector) + TINY)[..., None]


def unit_planes(planes: Floats) -> Floats:
    """`unit` for (3, ...) arrays, which are quicker to work on when they are large."""
    return planes / (length(planes.T).T + TINY)


def perpendiculars(axis: Floats) -> tuple[Floats, Floats]:
    """Two unit vectors, `across` and `third`, such that (across, axis, third) is right-handed.

    They turn smoothly with `axis`, except where it points straight down.
    """
    x, y, z = axis[..., 0], axis[..., 1], axis[..., 2]
    bend = -1 / np.maximum(1 + y, 1e-6)
    shared = x * z * bend
    return vectors(1 + x * x * bend, -x, shared), vectors(shared, -z, 1 + z * z * bend)


def clamp(value: Amount, least: Amount = 0.0, most: Amount = 1.0) -> Floats:
    # np.clip costs three times as much on small arrays.
    return np.minimum(np.maximum(value, least), most)


def blend(first: Amount, second: Amount, fraction: Amount) -> Floats:
    return np.add(first, (second - first) * fraction)


def smoothstep(low: Amount, high: Amount, value: Amount) -> Floats:
    fraction = clamp((value - low) / (high - low))
    return fraction * fraction * (3 - 2 * fraction)


def interpolate(at: ArrayLike, known: Floats, values: Floats) -> Floats:
    """Like `np.interp`, but `values` may have further axes. `known` must not fall."""
    wanted = np.asarray(at)
    after = np.searchsorted(known[1:-1], wanted) + 1
    before = after - 1
    fraction = clamp((wanted - known[before]) / (known[after] - known[before] + TINY))
    fraction = fraction.reshape(fraction.shape + (1,) * (values.ndim - 1))
    return blend(values[before], values[after], fraction)


def midpoints(count: int) -> Floats:
    """The middles of `count` equal parts of 0..1."""
    return (np.arange(count) + 0.5) / max(count, 1)


def bounds(points: Floats) -> tuple[Floats, Floats]:
    """The corners of the box round (points, 3). NumPy is ten times slower down narrow columns."""
    axes = np.ascontiguousarray(points.T)
    return axes.min(1), axes.max(1)


def runs(lengths: Integers) -> tuple[Integers, Integers]:
    """For runs of these lengths laid end to end: each item's run, and its place in that run."""
    run = np.arange(len(lengths)).repeat(lengths)
    return run, np.arange(len(run)) - (np.add.accumulate(lengths, dtype=np.intp) - lengths).take(
        run
    )


def runs_of(flags: Flags) -> Integers:
    """(runs, 2): the start and the stop of each run of true flags."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def large_parts(labels: Integers, least: int) -> Flags:
    """Of parts that are numbered from 1, those that have at least so many cells."""
    return (labels > 0) & (np.bincount(labels.ravel()) >= least)[labels]


def largest_part(labels: Integers) -> Flags:
    """Of parts that are numbered from 1. The first wins a tie."""
    return np.asarray(labels == 1 + np.bincount(labels.ravel(), minlength=2)[1:].argmax())
