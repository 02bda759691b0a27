"""The seas, rivers, lakes and ranges that deserve names: found here, and named in `places`."""

from functools import cached_property

import numpy as np
from scipy.ndimage import label

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.growth.land.grids import blurred
from seedscape.growth.worlds.lookups import Cell
from seedscape.growth.worlds.records import GrownWorld, Landmark, LandmarkKind
from seedscape.growth.worlds.spines import chord_of, depths_in, eased, spine_of

SURVEY_CELLS = 256  # Seas and ranges are looked for on a grid of about this many, the longer way.
MOST = {"sea": 3, "river": 8, "lake": 5, "range": 6}
# Fractions of the map's longer side: the least room for a sea's name, how far apart two are, and
# the least length of a river and of a range.
SMALLEST_SEA, SEAS_APART, SHORTEST_RIVER, SHORTEST_RANGE = 0.01, 0.2, 0.06, 0.055
FRAME_ROOM = 0.55  # Room toward the frame counts for this much, so names keep among the lands.
SMALLEST_LAKE = 2e-4  # of the map's area
# A range stands above this fraction of the relief, and so far above the land around it.
RANGE_ABOVE, RANGE_RISE = 0.22, 0.02
RANGE_BLUR, SURROUNDINGS_BLUR = 5, 160  # passes of a 1-2-1 blur
# Hills are what stands this high beside a cell, and this near.
LOW_RANGE, LOW_RANGE_REACH = 0.8, 12


class Survey:
    """Finds landmarks, with no names yet."""

    def __init__(self, world: GrownWorld) -> None:
        self.world, self.side = world, max(world.height.shape)
        self.step = max(self.side // SURVEY_CELLS, 1)

    def greatest(self, kind: LandmarkKind) -> list[Landmark]:
        finders = {"sea": self._seas, "river": self._rivers, "lake": self._lakes}
        return finders.get(kind, self._ranges)()[: MOST[kind]]

    def at(self, kind: LandmarkKind, cell: Cell) -> Landmark:
        """The one that holds the cell, which is one of `cells_of` its kind."""
        coarse = cell[0] // self.step, cell[1] // self.step
        if kind == "sea":
            return self._sea(coarse)._replace(cell=cell)
        if kind == "lake":
            return self._shaped(kind, self._lake_labels == self._lake_labels[cell[::-1]], 1)
        if kind == "river":
            courses = (river.cells[:-1] for river in self.world.rivers)
            return self._river(next(each for each in courses if (each == cell).all(1).any()))
        labels = self._range_labels
        if not labels[coarse[::-1]]:
            rows, columns = np.ogrid[: len(labels), : labels.shape[1]]
            near = np.square(columns - coarse[0]) + np.square(rows - coarse[1])
            high = self._heights >= self._heights[coarse[::-1]] * LOW_RANGE
            labels = label(high & (near <= LOW_RANGE_REACH**2))[0]
        return self._shaped(kind, labels == labels[coarse[::-1]], self.step)

    def cells_of(self, kind: LandmarkKind) -> Flags:
        if kind == "river":
            flowing = np.zeros(self.world.sea.shape, bool)
            for river in self.world.rivers:
                flowing[river.cells[:-1, 1], river.cells[:-1, 0]] = True
            return flowing
        if kind == "lake":
            return self._lake_labels > 0
        return self.world.sea if kind == "sea" else np.isnan(self.world.water)

    @cached_property
    def _room(self) -> Floats:
        return depths_in(self.world.sea[:: self.step, :: self.step])

    @cached_property
    def _heights(self) -> Floats:
        heights = np.maximum(self.world.height[:: self.step, :: self.step], 0)
        return blurred(heights / np.float32(self.world.relief), RANGE_BLUR)

    @cached_property
    def _range_labels(self) -> Integers:
        rise = self._heights - blurred(self._heights, SURROUNDINGS_BLUR)
        return label((self._heights > RANGE_ABOVE) & (rise > RANGE_RISE))[0]

    @cached_property
    def _lake_labels(self) -> Integers:
        return label(~np.isnan(self.world.water) & ~self.world.sea)[0]

    def _seas(self) -> list[Landmark]:
        """Each in the most open water that the others leave."""
        from_frame = depths_in(np.ones(self._room.shape, bool))
        room, seas = np.minimum(self._room, from_frame * FRAME_ROOM), list[Landmark]()
        rows, columns = np.indices(room.shape, sparse=True)
        apart = SEAS_APART * self.side / self.step
        while len(seas) < MOST["sea"] and room.max() * self.step > SMALLEST_SEA * self.side:
            row, column = divmod(int(room.argmax()), room.shape[1])
            seas.append(self._sea((column, row)))
            for east, south in seas[-1].line / self.step:
                room[np.square(columns - east) + np.square(rows - south) < apart * apart] = 0
        return seas

    def _sea(self, coarse: Cell) -> Landmark:
        line, cell = chord_of(self._room, coarse), (coarse[0] * self.step, coarse[1] * self.step)
        breadth = float(self._room[coarse[::-1]]) * 2 * self.step
        return Landmark("", "sea", cell, (line * self.step).round(2), round(breadth, 1))

    def _rivers(self) -> list[Landmark]:
        courses = [river.cells[:-1] for river in self.world.rivers]
        courses.sort(key=len, reverse=True)
        long = [cells for cells in courses if len(cells) > SHORTEST_RIVER * self.side]
        return [self._river(cells) for cells in long[: MOST["river"]]]

    def _river(self, cells: Integers) -> Landmark:
        cells = max(np.split(cells, np.flatnonzero(np.abs(np.diff(cells[:, 0])) > 1) + 1), key=len)
        column, row = cells[len(cells) // 2].tolist()
        return Landmark("", "river", (column, row), eased(cells).round(2), 0.0)

    def _lakes(self) -> list[Landmark]:
        labels = self._lake_labels
        largest = _largest(labels, MOST["lake"], SMALLEST_LAKE * labels.size)
        return [self._shaped("lake", labels == each, 1) for each in largest]

    def _ranges(self) -> list[Landmark]:
        labels = self._range_labels
        largest = _largest(labels, MOST["range"], 1)
        ranges = (self._shaped("range", labels == each, self.step) for each in largest)
        return [each for each in ranges if _length(each.line) > SHORTEST_RANGE * self.side]

    def _shaped(self, kind: LandmarkKind, shape: Flags, step: int) -> Landmark:
        cells = np.stack(np.divmod(np.flatnonzero(shape), shape.shape[1])[::-1], 1)
        corner, far = cells.min(0), cells.max(0) + 1
        line, breadth = spine_of(shape[corner[1] : far[1], corner[0] : far[0]])
        line += corner
        column, row = (
            cells[np.square(cells - line[len(line) // 2]).sum(1).argmin()] * step
        ).tolist()
        return Landmark("", kind, (column, row), (line * step).round(2), round(breadth * step, 1))


def _largest(labels: Integers, most: int, least: float) -> list[int]:
    sizes = np.bincount(labels[labels > 0])
    return [each for each in np.argsort(-sizes, kind="stable")[:most] if sizes[each] >= least]


def _length(line: Floats) -> float:
    return float(np.sqrt(np.square(np.diff(line, axis=0)).sum(1)).sum())
