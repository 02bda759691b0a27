"""A town's streets: rows that follow its shore or its high street, and lanes across them.

Rows are contours of the distance from that spine, and lanes climb its gradient. Far more are drawn
than are needed. Dijkstra's search gives each point its walk from the market, and only the points on
the way to some door are kept. So every door can be reached. Lengths are metres.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.ndimage import distance_transform_edt
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import cKDTree

from seedscape.basics.arrays import Flags, Floats, Integers, runs_of, smoothstep
from seedscape.basics.chance import Seed, Stream
from seedscape.basics.curves import distances_along, resample, sideways
from seedscape.basics.noise import fractal
from seedscape.basics.rows import joined, picked
from seedscape.growth.land.compass import span
from seedscape.growth.land.grids import resized, softened
from seedscape.growth.sites.towns.district import District

STEP = 1.5  # from point to point; those of two streets that come this near are joined
SMOOTHING, WINDING, WINDING_WAVE, STRAIGHT_FRONT = 7.0, 13.0, 48.0, 35.0
LANE_GAP, LANE_STEP, LANE_WIDTH = 36.0, 4.0, 0.8  # its width is of a row's
LEAST_CLIMB = 0.35  # A lane ends where it gains less than this fraction of a step from the spine.
# What a metre costs on each, beside 1 on a row: a town spreads farthest along its front.
FRONT_TOLL, LANE_TOLL = 0.72, 0.9
SHORTEST = 3 * STEP
OVERRUN = 3  # A street runs on for so many points past its last door.


class Points(NamedTuple):
    """One row for each point of each street, in order along it."""

    at: Floats
    side: Floats  # unit vectors, square to the street
    half_width: Floats
    toll: Floats
    is_laid: Flags  # It is one of the site's own paths, which needs no test.


def street(line: Floats, width: float, toll: float = 1.0, is_laid: bool = False) -> Points:
    at = resample(line, STEP * 0.99)
    ones = np.ones(len(at))
    return Points(at, sideways(at), ones * width / 2, ones * toll, ones * is_laid > 0)


def distances_from(district: District, spine: Floats) -> Floats:
    distances = district.blank()
    district.mark_line(distances, spine, 0.0)
    return np.asarray(distance_transform_edt(distances > 0.75))


def guide_of(district: District, distances: Floats, winding: float, seed: Seed) -> Floats:
    """The distances from the spine, smoothed, and bent by noise away from it."""
    y, x = (np.arange(0, side + 4, 4) / WINDING_WAVE for side in district.shape)
    bends = resized(fractal(seed, "streets", x[None], y[:, None], 2), district.shape)
    freedom = smoothstep(0, STRAIGHT_FRONT, distances)
    return softened(distances, SMOOTHING) + bends * freedom * winding * WINDING


def rows_and_lanes(
    district: District, guide: Floats, first: float, spacing: float, width: float, seed: Seed
) -> Points:
    """`first` is the first row's distance from the spine, or 0 if the spine is itself a street."""
    levels = np.arange(first or spacing, guide.max(), spacing)
    rows = [
        [line for line in lines if distances_along(line)[-1] > SHORTEST]
        for lines in district.contours(guide, levels.tolist())
    ] or [[]]
    streets = [
        street(line, width, FRONT_TOLL if first and not level else 1.0)
        for level, lines in enumerate(rows)
        for line in lines
    ]
    # Lanes start from the second row, where they can be spaced evenly, and run both ways.
    shift = Stream(seed, "lanes").between(0, LANE_GAP)
    starts = [
        resample(line, 1.0)[int(shift) :: int(LANE_GAP)]
        for line in rows[min(len(rows) - 1, bool(first))]
    ]
    lanes = _lanes(district, guide, np.vstack([np.zeros((0, 2)), *starts]), first)
    streets += [street(line, width * LANE_WIDTH, LANE_TOLL) for line in lanes]
    return joined([_NO_POINTS, *streets])


_NO_POINTS = picked(street(np.eye(2), 1), np.zeros(0, np.intp))


def _lanes(district: District, guide: Floats, starts: Floats, first: float) -> Iterator[Floats]:
    """By Euler steps, all at once: down to the first row or the spine, and up to the last."""
    signs = np.repeat([-1.0, 1.0], len(starts))
    trail, is_going = [np.vstack([starts, starts])], np.ones(len(signs), bool)
    counts = np.ones(len(signs), np.intp)
    while is_going.any():
        here = trail[-1]
        ahead = here + district.uphill(guide, here) * (signs * LANE_STEP)[:, None]
        before, after = district.at(guide, here), district.at(guide, ahead)
        is_going &= district.holds(here) & (before > first)
        counts += is_going
        is_going &= (after - before) * signs > LANE_STEP * LEAST_CLIMB
        trail.append(ahead)
    trails = np.stack(trail, 1)
    for down in range(len(starts)):
        up = down + len(starts)
        line = np.vstack([trails[down, : counts[down]][::-1], trails[up, 1 : counts[up]]])
        if len(line) > 2:
            if (
                not first
            ):  # Smoothing leaves the guide level along the spine, so it runs on over it.
                line = np.vstack([line[0] * 2 - line[1], line])
            yield line


class Network:
    """The points that can be reached from the market."""

    def __init__(self, points: Points, market: Floats) -> None:
        first, second = cKDTree(points.at).query_pairs(STEP, output_type="ndarray").T
        costs = (span(points.at[first] - points.at[second]) + 1e-3) * points.toll[first]
        graph = coo_array((costs, (first, second)), (len(points.at),) * 2)
        start = int(span(points.at - market).argmin())
        walks, before, _ = dijkstra(graph, False, [start], True, min_only=True)
        is_reached = walks < np.inf
        self.points, self.walks = picked(points, is_reached), walks[is_reached].round(3)
        before = before[is_reached]
        self._before = np.where(before < 0, -1, (is_reached.cumsum() - 1)[np.maximum(before, 0)])

    def ways_to(self, ends: Integers) -> Flags:
        """The points on the way from the market to these."""
        count, before = len(self.walks), self._before.tolist()
        is_needed = [False] * count
        for end in ends.tolist():
            while end >= 0 and not is_needed[end]:
                is_needed[end], end = True, before[end]
        needed = np.array(is_needed)
        is_joined = self._is_joined_to_next()
        for _ in range(OVERRUN):
            needed[1:], needed[:-1] = (
                needed[1:] | (needed[:-1] & is_joined),
                needed[:-1] | (needed[1:] & is_joined),
            )
        return needed

    def lines(self, kept: Flags) -> Sequence[tuple[Floats, float]]:
        """Each unbroken run of the kept points, with its width."""
        goes_on = self._is_joined_to_next() & kept[1:] & kept[:-1]
        edges = runs_of(goes_on)
        at, halves = self.points.at, self.points.half_width
        return [(at[first : last + 1], float(halves[first]) * 2) for first, last in edges.tolist()]

    def _is_joined_to_next(self) -> Flags:
        is_near = span(np.diff(self.points.at, axis=0)) <= STEP
        return is_near & (np.diff(self.points.half_width) == 0)
