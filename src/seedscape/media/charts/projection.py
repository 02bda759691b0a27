"""A world laid on the projection: its grids at a drawing's size, and its cells as smooth lines."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, midpoints
from seedscape.growth.land.grids import blurred, resized, sample
from seedscape.growth.worlds.records import GrownWorld
from seedscape.growth.worlds.seas import distances_within
from seedscape.media.charts.drawing import SHEET, outlines, path_data

# A sea route is drawn toward a much smoother line, a few times, but never by more than a fraction
# of its distance from land.
SWEEPS, SWEEP_SMOOTHING, SWEEP_ROOM = 3, 22, 0.4


class Projection:
    def __init__(self, world: GrownWorld) -> None:
        self.world, (rows, columns) = world, world.height.shape
        self.scale = SHEET / max(rows, columns)
        self.width, self.height = columns * self.scale, rows * self.scale

    def fitted(self, grid: np.ndarray, zoom: float = 1.0) -> Floats:
        """With `zoom` samples to each of the sheet's units."""
        shape = max(round(self.height * zoom), 2), max(round(self.width * zoom), 2)
        step = max(len(grid) // shape[0], 1)
        return resized(
            blurred(grid.astype(np.float32, copy=False), int(step > 1))[::step, ::step], shape
        )

    def place(self, cell: tuple[int, int]) -> tuple[float, float]:
        return (cell[0] + 0.5) * self.scale, (cell[1] + 0.5) * self.scale

    def traced(self, grid: Floats, level: float) -> str:
        """Path data round all that is above `level`, without specks."""
        rings = outlines(
            grid, level, midpoints(grid.shape[1]) * self.width, midpoints(len(grid)) * self.height
        )
        return path_data(
            (ring[:: 1 + (len(ring) > 24)] for ring in rings if len(ring) > 5), closed=True
        )

    @cached_property
    def dryness(self) -> Floats:
        """Above a half on land. Blurring it rounds off the corners of the cells."""
        dry = np.isnan(self.world.water).astype(np.float32)
        return blurred(self.fitted(dry), round(max(self.scale, 1) ** 2 * 0.7))

    @cached_property
    def land(self) -> Flags:
        return self.dryness > 0.5

    @cached_property
    def coast(self) -> str:
        return self.traced(self.dryness, 0.5)

    @cached_property
    def offshore(self) -> Floats:
        """In the sheet's units, at every other one."""
        sea = self.fitted(self.world.sea, 0.5)
        # An islet too small to be drawn must leave no ripples round nothing.
        is_open = np.maximum(sea, blurred(sea)) > 0.5
        return distances_within(is_open, self.world.recipe.wrap) * 2

    def smooth_lines(
        self, paths: Iterable[Integers], smoothing: float, at_sea: bool = False
    ) -> Iterator[tuple[int, slice, Floats]]:
        """Each path's stretches that no earlier one has drawn: its index, which cells, and a line.

        A stretch ends exactly on the line that it joins. `smoothing` is in the sheet's units;
        `at_sea`, lines sweep more widely wherever that keeps them off the land.
        """
        drawn: dict[tuple[int, int], Floats] = {}
        passes = max(round(2 * (smoothing / self.scale) ** 2), 2)
        for index, cells in enumerate(paths):
            keys = [(column, row) for column, row in cells.tolist()]
            is_new = np.array([key not in drawn for key in keys])
            # A step is drawn if either end is new, unless it crosses the edge of a wrapped world.
            steps = (is_new[1:] | is_new[:-1]) & (np.abs(np.diff(cells[:, 0])) <= 1)
            for first, last in (
                np.flatnonzero(np.diff(steps, prepend=False, append=False)).reshape(-1, 2).tolist()
            ):
                line = (cells[first : last + 1] + 0.5) * self.scale
                line[0], line[-1] = drawn.get(keys[first], line[0]), drawn.get(keys[last], line[-1])
                line = _eased(line, passes)
                if at_sea:
                    line = self._swept(line, passes)
                drawn.update(zip(keys[first : last + 1], line, strict=True))
                yield index, slice(first, last + 1), line

    def _swept(self, line: Floats, passes: int) -> Floats:
        for _ in range(SWEEPS):
            pull = _eased(line, passes * SWEEP_SMOOTHING) - line
            room = sample(self.offshore, line[:, 0] / 2, line[:, 1] / 2)[:, None] * SWEEP_ROOM
            pull *= np.minimum(room / (np.hypot(pull[:, :1], pull[:, 1:]) + 1e-6), 1)
            line = _eased(line + pull, passes)
        return line


def _eased(line: Floats, passes: int) -> Floats:
    """As after so many 1-2-1 blurs with the ends held, which mirroring the line about them does."""
    reach = min(int(np.sqrt(passes) * 2) + 1, len(line) - 1)
    padded = np.concatenate(
        [2 * line[0] - line[reach:0:-1], line, 2 * line[-1] - line[-2::-1][:reach]]
    )
    return np.array([np.convolve(axis, _bell(reach, passes), "valid") for axis in padded.T]).T


@lru_cache(maxsize=512)
def _bell(reach: int, passes: int) -> Floats:
    weights = np.exp(-(np.arange(-reach, reach + 1) ** 2) / passes)
    return weights / weights.sum()
