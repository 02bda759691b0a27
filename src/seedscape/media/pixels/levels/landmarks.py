"""Places worth walking to: a home, a mine, and a few others that belong to the climate."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags
from seedscape.basics.chance import Seed, Stream
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.levels.cells import grown, opened, without_specks
from seedscape.media.pixels.levels.cliffs import CAVE_ROWS
from seedscape.media.pixels.levels.plans import Plan
from seedscape.media.pixels.levels.router import Cell
from seedscape.media.pixels.levels.standing import Floor, spaced, window_of

ROOF_ROWS, LEAST_NOOK = 2, 90  # behind a clearing; cells that are worth stairs of their own
END_REACH, END_CELLS = 7, 12  # A path ends where a square so wide has fewer cells of it.
NARROW_END_CELLS = 5  # for a path that is one cell wide
AT_DEAD_ENDS = (("signpost", "chest"), ("campfire", "log-seat", "signpost"))
CAVE = Plan(
    "cave",
    Rect(-3, -CAVE_ROWS - 1, 8, CAVE_ROWS + 1),
    {},
    (("minecart", 3, 0), ("lamp", -1, 0), ("crate", -2, 0)),
)


class Landmark(NamedTuple):
    plan: Plan
    cell: Cell  # to the south of its clearing

    @property
    def gate(self) -> Cell:
        """Where its path ends."""
        return self.cell[0] + self.plan.gate[0], self.cell[1] + self.plan.gate[1]

    @property
    def entrances(self) -> list["Landmark"]:
        return [self._replace(plan=each) for each in (self.plan, *self.plan.by_the_sides)]


def reached(landmarks: Iterable[Landmark], paths: Flags) -> list[Landmark]:
    """Those that a path has come to, each as it is entered."""
    found = ([own for own in each.entrances if paths[own.gate]] for each in landmarks)
    return [_entered_by(each) if len(each) > 1 else each[0] for each in found if each]


def _entered_by(entrances: Sequence[Landmark]) -> Landmark:
    """It has a lane from each of them, or a path would stop short of its yard."""
    first, plans = entrances[0], [each.plan for each in entrances]
    grounds = {
        name: np.any([each.grounds[name] for each in plans], axis=0) for name in first.plan.grounds
    }
    things = tuple(own for own in first.plan.things if all(own in each.things for each in plans))
    return first._replace(plan=first.plan._replace(grounds=grounds, things=things))


def clearings(landmarks: Iterable[Landmark], shape: tuple[int, ...]) -> Flags:
    cells = np.zeros(shape, bool)
    for plan, cell in landmarks:
        cells[window_of(plan.clearing, *cell)] = True
    return cells


def shut_off(landmarks: Sequence[Landmark], free: Flags) -> Flags:
    """To ways: their clearings, what their roofs hide, and any nook that those close off."""
    roofed = clearings([each for each in landmarks if each.plan is not CAVE], free.shape)
    shut = clearings(landmarks, free.shape) | grown(roofed, 0, north=ROOF_ROWS)
    nooks, _ = ndimage.label(free & ~shut & ~without_specks(free & ~shut, LEAST_NOOK))
    return shut | (np.isin(nooks, nooks[grown(shut)]) & (nooks > 0))


def grounds(landmarks: Iterable[Landmark], shape: tuple[int, int], name: str) -> Flags:
    """Their cells of path, paving, field or fence."""
    cells = np.zeros(shape, bool)
    for plan, cell in landmarks:
        if plan is not CAVE:
            cells[window_of(plan.clearing, *cell)] |= plan.grounds[name]
        elif name == "path":
            cells[window_of(Rect(0, -1, 2, 2), *cell)] = True
    return cells


def furnish_dead_ends(floor: Floor, paths: Flags, unfit: Flags) -> None:
    """Where a path gives out, it has led to a signpost and a wayfarer's rest."""
    near = ndimage.convolve(paths * 1, np.ones((END_REACH, END_REACH), int), mode="nearest")
    fewest = np.where(grown(opened(paths, 2)), END_CELLS, NARROW_END_CELLS)
    ends = paths & (near < fewest) & ~grown(floor.covered, END_REACH // 2)
    for number, cell in enumerate(spaced(ends, END_REACH)):
        for name in AT_DEAD_ENDS[number % len(AT_DEAD_ENDS)]:
            floor.set_down_clear(floor.kinds.prop(name), cell, 3, unfit | paths)


def furnish(floor: Floor, seed: Seed, landmarks: Iterable[Landmark], ways: Flags) -> list[Cell]:
    """It gives the cell in front of each door. Nothing is set down on `ways`."""
    doors = []
    for plan, (row, column) in landmarks:
        first = int(Stream(seed, plan.name).integers(1000, 1)[0])
        turns = Counter[str]()
        for name, east, south in plan.things:
            names, cell = name.split(), (row + south, column + east)
            kind = floor.kinds.prop(
                names[(first // 3 + turns[name]) % len(names)], first + turns[name]
            )
            turns[name] += 1
            if floor.kinds.painted[kind].thing.door:
                base = floor.stance(kind).base
                doors.append(
                    floor.set_down_house(kind, cell[0] + 1 - base.top - base.height, cell[1])
                )
            elif not ways[window_of(floor.stance(kind).base, *cell)].any():
                floor.set_down(kind, *cell)
        if plan.crops:
            fields, count = ndimage.label(plan.grounds["field"])
            for label, crop in zip(range(1, count + 1), cycle(plan.crops)):
                corner = row + plan.clearing.top, column + plan.clearing.left
                for south, east in (np.argwhere(fields == label) + corner).tolist():
                    floor.set_down(floor.kinds.prop(crop, south + east), south, east)
    return doors
