"""A world laid on a view: its coast, and its cells as places and smooth lines on the sheet."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from scipy.ndimage import distance_transform_edt

from seedscape.basics.arrays import Flags, Floats, Integers, runs_of
from seedscape.basics.chance import derive
from seedscape.growth.land.grids import blurred, gradients
from seedscape.growth.worlds.records import GrownWorld
from seedscape.media.charts.drawing import SHEET, Fill
from seedscape.media.charts.lines import (
    MOST_HALVINGS,
    Roughness,
    eased,
    refined,
    rings_round,
)
from seedscape.media.charts.view import BLEED, Patch, View, reduced
from seedscape.media.charts.writers.raster import covered

# A crop has room to spare, so its names and signs grow as this power of its enlargement.
GROWTH, MOST_GROWTH = 0.2, 1.5
FEWEST_PIXELS = 0.75  # to a sample; a finer grid is averaged down
# A cell's middle is at least this far to its own side of the coast's level, so no islet is lost.
COAST_CLEARANCE = 0.13
RIVER_OCTAVES = 2  # A river wanders as the coast does, but has no fine crags.
SURVEY_SAMPLES = 320  # the longer way, in the grids of depth and of distance from land
# A sea route is drawn toward a much smoother line, a few times, but never by more than a fraction
# of its distance from land.
SWEEPS, SWEEP_SMOOTHING, SWEEP_ROOM = 3, 400, 0.6
STAND_OFF = 1.5  # It is pushed about so many of the survey's samples clear of a headland.


class Projection:
    def __init__(self, world: GrownWorld, view: View | None = None) -> None:
        self.world, (rows, columns) = world, world.height.shape
        self.view = view or View((0, 0, columns, rows), (columns, rows), world.recipe.wrap)
        self.scale, self.zoom = self.view.scale, self.view.zoom
        self.seed = derive(world.recipe.seed, "chart")
        self.whole_scale = SHEET / max(rows, columns)  # that of the usual map
        self.enlargement = max(rows, columns) * self.scale / self.view.side  # 1 unless cropped
        self.growth = min(self.enlargement**GROWTH, MOST_GROWTH)
        self._cells = Patch(
            world.sea,
            np.zeros(2),
            self.view.on_sheet((0.5, 0.5)),
            np.full(2, self.scale),
            columns * world.recipe.wrap,
        )

    def patch(self, grid: np.ndarray) -> Patch:
        """Of a grid of the world's cells, as finely as the pixels can show it."""
        return self.view.patch(reduced(grid, np.ceil(FEWEST_PIXELS / self.scale / self.zoom)))

    def surveyed(self, grid: np.ndarray) -> Floats:
        """All of a grid, coarsely, and the same in every view."""
        return reduced(grid, max(grid.shape) / SURVEY_SAMPLES)

    def place(self, cell: Sequence[float]) -> tuple[float, float]:
        column = cell[0] + 0.5
        if self.view.wraps and column < self.view.ground[0]:
            column += self.view.whole[0]
        left, top = self.view.ground[:2]
        return (column - left) * self.scale, (cell[1] + 0.5 - top) * self.scale

    def shows(self, cell: Sequence[float]) -> bool:
        x, y = self.place(cell)
        return 0 <= x <= self.view.width and 0 <= y <= self.view.height

    def at(self, grid: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """The nearest values of a grid that spans the world, at places on the sheet."""
        (left, top), (width, height) = self.view.ground[:2], self.view.whole
        rows, columns = grid.shape
        row = np.floor((top + y / self.scale) * (rows / height)).astype(np.intp).clip(0, rows - 1)
        column = np.floor((left + x / self.scale) * (columns / width)).astype(np.intp)
        return grid[row, column % columns if self.view.wraps else column.clip(0, columns - 1)]

    @cached_property
    def dry(self) -> Flags:
        return np.isnan(self.world.water)

    @cached_property
    def coast(self) -> list[Floats]:
        """Rings round the land. Blurring takes off the cells' corners."""
        patch = self.patch(self.dry)
        level = blurred(patch.values)
        np.maximum(level, 0.5 + COAST_CLEARANCE, out=level, where=patch.values == 1)
        np.minimum(level, 0.5 - COAST_CLEARANCE, out=level, where=patch.values == 0)
        return rings_round(
            patch._replace(values=level), 0.5, self.zoom, Roughness(self.seed, MOST_HALVINGS)
        )

    @cached_property
    def land(self) -> Flags:
        """At each of the sheet's units."""
        return covered([Fill(self.coast, "")], self.view.box)

    @cached_property
    def offshore(self) -> Floats:
        """On the survey's grid: the cells from the nearest land."""
        is_open = self.surveyed(self.world.sea) > 0.99
        step, columns = self.view.whole[0] / is_open.shape[1], is_open.shape[1]
        if is_open.all():
            return np.full(is_open.shape, columns * step, np.float32)
        seam = columns // 4 * self.view.wraps
        distances = distance_transform_edt(np.pad(is_open, ((0, 0), (seam, seam)), "wrap"))
        return (distances[:, seam : seam + columns] * step).astype(np.float32)

    def unwrapped(self, cells: Integers) -> Floats:
        """A path that crosses the seam runs on beyond it."""
        places = cells.astype(float)
        if self.view.wraps:
            places[:, 0] = np.unwrap(places[:, 0], period=self.view.whole[0])
        return places

    def courses(
        self, paths: Sequence[Integers], passes: int, at_sea: bool = False
    ) -> Iterator[tuple[int, slice, Floats]]:
        """Each path's stretches that no earlier one has drawn: its index, which cells, and a line.

        A stretch ends exactly on the line that it joins. Lines are in cells, and the same in every
        view. `at_sea`, they sweep more widely wherever that keeps them off the land.
        """
        columns = self.world.sea.shape[1]
        drawn = np.zeros(self.world.sea.size, np.int32)  # an index into `shifts`
        shifts, count = np.zeros((1 + 2 * sum(map(len, paths)), 2)), 1
        for index, cells in enumerate(paths):
            keys, places = cells[:, 1] * columns + cells[:, 0], self.unwrapped(cells)
            is_new = drawn[keys] == 0
            for first, last in runs_of(is_new[1:] | is_new[:-1]):
                stretch = slice(first, last + 1)
                line = eased(places[stretch] + shifts[drawn[keys[stretch]]], passes)
                if at_sea:
                    line = self._swept(line, passes)
                shifts[count : count + len(line)] = line - places[stretch]
                drawn[keys[stretch]] = np.arange(count, count := count + len(line))
                yield index, stretch, line

    def _swept(self, line: Floats, passes: int) -> Floats:
        step = self.view.whole[0] / self.offshore.shape[1]
        # Its ends stay at their ports, or on the lanes that they join.
        counts = np.minimum(np.arange(len(line)), np.arange(len(line))[::-1])
        freedom = np.minimum(counts / (step * STAND_OFF), 1)[:, None]
        for _ in range(SWEEPS):
            pull = eased(line, round(SWEEP_SMOOTHING / self.whole_scale**2) + 1) - line
            columns, rows = ((line + 0.5) % self.view.whole / step).astype(np.intp).T
            here = self._soundings[rows.clip(0, len(self.offshore) - 1), columns]
            pull *= np.minimum(here[:, :1] / (np.hypot(pull[:, :1], pull[:, 1:]) + 1e-6), 1)
            moved = eased(line + pull + here[:, 1:] * freedom, passes * 4)
            is_aground = self.at(self.dry, *self.view.on_sheet(moved + 0.5).T)
            line = (
                eased(np.where(is_aground[:, None], line, moved), passes)
                if is_aground.any()
                else moved
            )
        return line

    @cached_property
    def _soundings(self) -> Floats:
        """On the survey's grid: how far a route may be moved, and its push east and south."""
        step = self.view.whole[0] / self.offshore.shape[1]
        south, east = gradients(blurred(self.surveyed(self.world.sea), 3, self.view.wraps), 1)
        room = np.maximum(self.offshore - step * STAND_OFF, 0) * SWEEP_ROOM
        return np.dstack([room, east * step * STAND_OFF, south * step * STAND_OFF])

    def drawn(self, lines: Sequence[Floats], is_ragged: bool = False) -> list[Floats]:
        """Lines of cells on the sheet, where it shows them. Ragged ones bend as the coast does."""
        bleed, period = BLEED / self.scale + 1, self._cells.period
        left, top, right, bottom = np.array(self.view.ground) + (-bleed, -bleed, bleed, bleed)
        skip, kept = max(int(1 / self.scale / self.zoom), 1), []
        for line in lines:
            if skip > 1:
                line = np.vstack([line[:-1:skip], line[-1]])
            if not (period or self.view.is_cropped):
                kept.append(line)
                continue
            x, y = line[:, 0], line[:, 1]
            for shift in (-period, 0, period, 2 * period) if period else (0,):
                is_in = (x > left - shift) & (x < right - shift) & (y > top) & (y < bottom)
                for first, last in runs_of(is_in[1:] | is_in[:-1]):
                    kept.append(line[first : last + 1].copy())
                    kept[-1][:, 0] += shift
        return refined(
            kept, self._cells, self.zoom, Roughness(self.seed, RIVER_OCTAVES * is_ragged)
        )
