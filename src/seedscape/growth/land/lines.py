"""Kernels that work on the cells near a line of (points, 2) in metres."""

import math

import numpy as np

from seedscape.basics.arrays import Amount, Floats
from seedscape.basics.kernels import kernel

Window = tuple[slice, slice]

# Banks ease from one slope up to the other, so that a deep cut is a valley and not a slot. They are
# half way there after so many metres.
TOE_SLOPE, BANK_SLOPE, HALF_STEEP_AT = 0.16, 0.55, 6
BAR_SLOPE = 0.035
FREEBOARD = 0.05  # metres from the water up to the start of the bank
# A cut rises this steeply upstream, so that a plunge pool spares the cliff above it.
HEADWALL_SLOPE = 3.0
ROUNDING = 1e-6  # metres


def cells_near(shape: tuple[int, ...], cell: float, points: Floats, reach: Amount) -> float:
    """How many cells the kernels would visit."""
    sides = (
        np.abs(np.diff(points, axis=0)) + 2 * np.broadcast_to(reach, len(points))[1:, None]
    ) / cell
    return float(np.minimum(sides + 2, shape[::-1]).prod(1).sum())


def near_line(
    shape: tuple[int, ...], cell: float, points: Floats, half_widths: Floats, margin: float
) -> tuple[Window, Floats, Floats]:
    """A window of the grid, and in it each cell's distance beyond the line's edge (infinite past
    `margin`) and its place along the line, counted in points."""
    reach = half_widths.max() + margin
    left, top = np.clip((points.min(0) - reach) // cell, 0, shape[::-1]).astype(int).tolist()
    right, bottom = (
        np.clip((points.max(0) + reach) // cell + 2, 0, shape[::-1]).astype(int).tolist()
    )
    gaps = np.full((bottom - top, right - left), np.inf)
    places = np.zeros((bottom - top, right - left))
    _mark_nearest(gaps, places, cell, points - (left * cell, top * cell), half_widths, margin)
    return (slice(top, bottom), slice(left, right)), gaps, places


@kernel
def _box(
    shape: tuple[int, int], cell: float, points: Floats, index: int, reach: float
) -> tuple[int, int, int, int]:
    (x, y), (next_x, next_y) = points[index], points[index + 1]
    top = max(int((min(y, next_y) - reach) / cell), 0)
    left = max(int((min(x, next_x) - reach) / cell), 0)
    bottom = int((max(y, next_y) + reach) / cell) + 2
    right = int((max(x, next_x) + reach) / cell) + 2
    return top, min(bottom, shape[0]), left, min(right, shape[1])


@kernel
def _nearest_on(points: Floats, index: int, x: float, y: float) -> tuple[float, float, float]:
    """The distance to a segment, the fraction along it, and how far upstream of it the place is."""
    east, south = points[index + 1, 0] - points[index, 0], points[index + 1, 1] - points[index, 1]
    x, y = x - points[index, 0], y - points[index, 1]
    shortness = 1 / (math.sqrt(east * east + south * south) + 1e-9)
    ahead = (x * east + y * south) * shortness
    fraction = min(max(ahead * shortness, 0.0), 1.0)
    x, y = x - east * fraction, y - south * fraction
    return math.sqrt(x * x + y * y), fraction, -ahead


@kernel
def _mark_nearest(
    gaps: Floats, places: Floats, cell: float, points: Floats, half_widths: Floats, margin: float
) -> None:
    for index in range(len(points) - 1):
        half, widening = half_widths[index], half_widths[index + 1] - half_widths[index]
        top, bottom, left, right = _box(
            gaps.shape, cell, points, index, half + abs(widening) + margin
        )
        for row in range(top, bottom):
            for column in range(left, right):
                distance, fraction, _ = _nearest_on(points, index, column * cell, row * cell)
                gap = distance - half - widening * fraction
                if gap < min(gaps[row, column], margin):
                    gaps[row, column], places[row, column] = gap, index + fraction


@kernel
def _bank_height(level: float, beyond: float, bank: float, roughness: float) -> float:
    """So far beyond the water's edge, and so far beyond its bar."""
    steepest = BANK_SLOPE * (1.25 - 0.5 * roughness)
    slope = TOE_SLOPE + (steepest - TOE_SLOPE) * bank / (bank + HALF_STEEP_AT)
    return level + FREEBOARD + beyond * BAR_SLOPE + bank * slope


@kernel
def _deepest(depth: float, bank: float, reach: float) -> float:
    nearness = max(1 - bank / reach, 0.0)
    return depth * nearness * nearness * (3 - 2 * nearness)


@kernel
def cut_valley(
    ground: Floats,
    uncut: Floats,
    cell: float,
    points: Floats,
    samples: Floats,
    bar: float,
    rough: Floats,
) -> None:
    """Lowers `ground` to banks that rise from the water's edge.

    `samples` hold each point's level, half-width, depth of cut and reach. The land is never
    lowered by more than that depth, fading with distance, so a hillside keeps its own shape.
    `rough`, 0..1 for each cell, varies the banks' slope and the width of the flat `bar`.
    """
    for index in range(len(points) - 1):
        level, half, depth, reach = samples[index]
        falls, next_level = samples[0, 0] > level, samples[index + 1, 0]
        top, bottom, left, right = _box(ground.shape, cell, points, index, half + bar + reach)
        # Bounds on the cut in each square ring of cells round the segment's start. With them, most
        # cells are seen at a glance to be low enough already.
        middle_column, middle_row = int(points[index, 0] / cell), int(points[index, 1] / cell)
        rings = max(
            bottom - middle_row, middle_row - top, right - middle_column, middle_column - left
        )
        slack = np.abs(points[index + 1] - points[index]).max() + cell + half + bar
        lowest, deepest = np.empty(rings + 1), np.empty(rings + 1)
        for ring in range(rings + 1):
            bank = max(ring * cell - slack, 0.0)
            lowest[ring] = _bank_height(min(level, next_level), bank, bank, 1.0) - ROUNDING
            deepest[ring] = _deepest(depth, bank, reach) + ROUNDING
        for row in range(top, bottom):
            for column in range(left, right):
                ring = max(abs(row - middle_row), abs(column - middle_column))
                if ground[row, column] <= max(lowest[ring], uncut[row, column] - deepest[ring]):
                    continue
                distance, fraction, upstream = _nearest_on(points, index, column * cell, row * cell)
                beyond = max(distance - half, 0.0)
                bank = max(beyond - bar * rough[row, column], 0.0)
                here = level + (next_level - level) * fraction
                cut = _bank_height(here, beyond, bank, rough[row, column])
                cut += max(upstream - distance * 0.25, 0.0) * HEADWALL_SLOPE * falls
                least = uncut[row, column] - _deepest(depth, bank, reach)
                ground[row, column] = min(ground[row, column], max(cut, least))
