"""Room for names, none over another: each takes the cheapest of a few free spots."""

import cmath
import math
from collections.abc import Iterator

import numpy as np

from seedscape.basics.arrays import Flags, Floats
from seedscape.basics.curves import resample
from seedscape.media.charts.drawing import ASCENT, DESCENT, Text
from seedscape.media.charts.fonts import covers

FRAME_GAP, WORD_GAP = 3, 2
# What a spot beside a symbol costs; to its right is free.
LEFT_COST, DIAGONAL_COST, ABOVE_OR_BELOW_COST, OFF_CENTRE_COST = 0.05, 0.15, 0.25, 0.3
# A name is hardest to read across a coast, and a port's is better on land.
COAST_COST, SEA_COST = 3, 0.35
LINE_COST = 0.8  # for hiding a river or road all along its length
# A name along a line: the most places that are tried on it, the most degrees that it turns from end
# to end, and the step between the points at which its room is checked.
MOST_STATIONS, MOST_TURN, PROBE_STEP = 11, 56, 2.0
# Its costs: for being at an end of the line, for standing upright, for each em that the line
# strays from it, for each em that it is moved aside, and for lying on the wrong ground.
END_COST, UPRIGHT_COST, STRAY_COST, ASIDE_COST, GROUND_COST = 0.5, 0.4, 0.7, 0.25, 4.0
SHIFTS = (0, 1, -1, 2, -2)  # the ems aside that are tried
X_HEIGHT = 0.3  # ems from the baseline to the middle of the letters


class Lettering:
    """The sheet's free space. Whatever is placed first keeps its spot."""

    def __init__(self, land: Flags, lined: Flags | None = None) -> None:
        """Each has one cell to each of the sheet's units. `lined` is where rivers and roads run."""
        self.land = land
        self.lined = np.zeros(land.shape, bool) if lined is None else lined
        self.taken: Flags = np.zeros(land.shape, bool)

    def _window(self, left: float, top: float, width: float, height: float) -> tuple[slice, slice]:
        return (
            slice(max(int(top), 0), max(int(top + height) + 1, 0)),
            slice(max(int(left), 0), max(int(left + width) + 1, 0)),
        )

    def reserve(self, x: float, y: float, radius: float) -> None:
        self.taken[self._window(x - radius, y - radius, radius * 2, radius * 2)] = True

    def put(self, name: Text, left: float, top: float) -> Text:
        height = name.size * (ASCENT + DESCENT)
        self.taken[self._window(left - WORD_GAP, top, name.width + 2 * WORD_GAP, height)] = True
        return name._replace(x=left, y=top + name.size * ASCENT)

    def beside(self, name: Text, gap: float) -> Text | None:
        """Level, round the point where the name now is."""
        x, y, width, height = name.x, name.y, name.width, name.size * (ASCENT + DESCENT)
        right, left, above, below = x + gap, x - gap - width, y - gap - height, y + gap
        corners = [(0.0, right, y - height / 2), (LEFT_COST, left, y - height / 2)]
        corners += [
            (DIAGONAL_COST, side, y - height * fraction)
            for side in (right, left)
            for fraction in (0.05, 0.95)
        ]
        corners += [
            (ABOVE_OR_BELOW_COST + abs(fraction - 0.5) * OFF_CENTRE_COST, x - width * fraction, top)
            for fraction in (0.5, 0.05, 0.95)
            for top in (above, below)
        ]
        (rows, columns), best = self.taken.shape, (math.inf, 0.0, 0.0)
        for cost, left, top in corners:
            window = self._window(left, top, width, height)
            from_frame = min(left, top, columns - left - width, rows - top - height)
            if cost >= best[0] or from_frame <= FRAME_GAP or np.count_nonzero(self.taken[window]):
                continue
            land = np.count_nonzero(self.land[window]) / self.land[window].size
            cost += min(land, 1 - land) * COAST_COST + (1 - land) * SEA_COST
            cost += np.count_nonzero(self.lined[window].any(0)) / (width + 1) * LINE_COST
            best = min(best, (cost, left, top))
        return self.put(name, *best[1:]) if best[0] < math.inf else None

    def along(
        self,
        name: Text,
        line: Floats,
        on_land: bool,
        dearest: float,
        aside: float | None = 0.0,
        shifts: tuple[int, ...] = SHIFTS,
    ) -> Text | None:
        """On an arc that follows a stretch of the line, about so many ems `aside` from it, or else
        just clear of all its bends."""
        for cost, arc in sorted(_arcs(name, line, aside, shifts), key=lambda pair: pair[0]):
            if cost > dearest:
                break
            points = _probes(arc, 1.0)
            if points.min() < FRAME_GAP or (points + FRAME_GAP >= self.taken.shape[::-1]).any():
                continue
            columns, rows = points.reshape(-1, 2).astype(int).T
            astray = np.mean(self.land[rows, columns] != on_land)
            if cost + astray * GROUND_COST <= dearest and not self.taken[rows, columns].any():
                for east, south in np.ndindex(3, 3):
                    self.taken[rows + south - 1, columns + east - 1] = True
                return arc
        return None


def _probes(name: Text, margin: float) -> Floats:
    """Points all over a name's band, and a margin round it."""
    distances = np.arange(-WORD_GAP, name.width + WORD_GAP + PROBE_STEP, PROBE_STEP)
    points, turns = name.along(distances)
    ups = np.stack([np.sin(np.radians(turns)), -np.cos(np.radians(turns))], -1)
    low, high = -DESCENT * name.size - margin, ASCENT * name.size + margin
    return points + np.linspace(low, high, int((high - low) / PROBE_STEP) + 2)[:, None, None] * ups


def _arcs(
    name: Text, line: Floats, aside: float | None, shifts: tuple[int, ...]
) -> Iterator[tuple[float, Text]]:
    """The name on the parabola that best fits each of some stretches, with its cost."""
    points, width = resample(line, PROBE_STEP) @ (1, 1j), name.width
    count = min(max(int(width * 1.1 / PROBE_STEP), 3), len(points))
    if (
        count < 3 or np.abs(points - points[0]).max() < name.size
    ):  # It is too short for a direction.
        points, count = points.mean() + np.array([-1.0, 0, 1]), 3
    spare = len(points) - count
    # Letters of a script that joins them cannot be turned one by one.
    most = math.radians(MOST_TURN) / width / 2 * covers(name.text, name.face)
    for start in np.unique(np.linspace(0, spare, MOST_STATIONS).astype(int)).tolist():
        stretch = points[start : start + count]
        chord = stretch[count // 2 :].mean() - stretch[: count // 2].mean() or 1
        ahead, middle = chord / abs(chord) * (1 if chord.real >= 0 else -1), stretch.mean()
        local = (stretch - middle) / ahead
        spread = local.real @ local.real / count
        squares = local.real**2 - spread
        curve = squares @ local.imag / (squares @ squares + 1e-9)

        curve = min(max(curve, -most), most)
        strays = local.imag - curve * squares
        cost = END_COST * abs(start / spare * 2 - 1) if spare else 0.0
        cost += (
            UPRIGHT_COST * abs(ahead.imag) ** 2
            + STRAY_COST * math.sqrt(strays @ strays / count) / name.size
        )
        if aside is None:
            drops = [
                (0.0, strays.min() - (DESCENT + 0.12) * name.size),
                (ASIDE_COST, strays.max() + (ASCENT + 0.12) * name.size),
            ]
        else:
            drops = [
                (abs(abs(ems) - aside) * ASIDE_COST, (X_HEIGHT + ems) * name.size) for ems in shifts
            ]
        # From the arc's middle back to its start, along the chord.
        half, bend = curve * width / 2, math.degrees(2 * curve)
        back = width / 2 * (math.sin(half) / half if half else 1) * cmath.exp(-1j * half)
        turn = math.degrees(cmath.phase(ahead)) - bend * width / 2
        for extra, drop in drops:
            first = middle + ((drop - curve * spread) * 1j - back) * ahead
            yield cost + extra, name._replace(x=first.real, y=first.imag, turn=turn, bend=bend)
