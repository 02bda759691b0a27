"""What the map says of the country round one cell: its sea, hills, river and roads."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, Integers, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.growth.land.compass import bearing_of, span
from seedscape.growth.worlds.country import window
from seedscape.growth.worlds.lookups import Cell
from seedscape.growth.worlds.records import GrownWorld
from seedscape.recipes.land import Shore

# The cells within which each is looked for.
SEA_REACH, RIVER_REACH, HILL_REACH, SLOPE_REACH, ROAD_REACH = 3, 2, 6, 2, 1
WAY_AHEAD = 4  # cells along a river or road, over which its bearing is taken
# Fractions of the cells within SEA_REACH that are sea: in an inlet, and off a cape or an island.
SHELTERED, EXPOSED = 0.3, 0.56
GREAT_RIVER = (
    0.001  # It drains this fraction of the world, and so is likelier to shape its harbour.
)
HILLY = 0.09  # the highest land within HILL_REACH, as a fraction of the world's relief


class NearRiver(NamedTuple):
    flow: float  # as a fraction of the world's area
    bearing: float  # downstream


def _around(world: GrownWorld, grid: np.ndarray, cell: Cell, reach: int) -> np.ndarray:
    return window(grid, cell, reach, world.recipe.wrap)


def _offsets(world: GrownWorld, cells: Integers, cell: Cell) -> Integers:
    """The shorter way round, in a world that wraps."""
    offsets, columns = cells - cell, world.sea.shape[1]
    if world.recipe.wrap:
        offsets[:, 0] = (offsets[:, 0] + columns // 2) % columns - columns // 2
    return np.asarray(offsets)


def is_coastal(world: GrownWorld, cell: Cell) -> bool:
    return bool(_around(world, world.sea, cell, 1).any())


def is_by_lake(world: GrownWorld, cell: Cell) -> bool:
    return bool((_around(world, world.water, cell, 1) > 0).any())


def hills_near(world: GrownWorld, cell: Cell) -> float:
    """From the lowest land near it to the highest, as a fraction of the world's relief."""
    return float(
        np.ptp(np.maximum(_around(world, world.height, cell, HILL_REACH), 0)) / world.relief
    )


def downhill(world: GrownWorld, cell: Cell) -> float:
    heights = _around(world, world.height, cell, SLOPE_REACH).round().astype(np.int64)
    steps = np.arange(-SLOPE_REACH, SLOPE_REACH + 1)
    fall: Floats = -np.array([(heights * steps).sum(), (heights.T * steps).sum()], float)
    return float(bearing_of(fall))


def sea_side(world: GrownWorld, cell: Cell) -> float:
    """The bearing with most sea, its nearest cells counting for most. An isthmus has two sides."""
    south, east = np.mgrid[-SEA_REACH : SEA_REACH + 1, -SEA_REACH : SEA_REACH + 1]
    squared = np.maximum(east * east + south * south, 1)
    sine, cosine = sine_cosine(np.arange(360.0)[:, None, None])
    ahead = np.maximum(east * sine - south * cosine, 0)
    # A cell counts by the squared cosine to the bearing, over the sixth power of its distance.
    # The weights are whole numbers, so that their sums tie alike on every machine.
    weights = (ahead * ahead * 1e6 / squared**4).astype(np.int64)
    return float((weights * _around(world, world.sea, cell, SEA_REACH)).sum((1, 2)).argmax())


def shore_at(world: GrownWorld, cell: Cell, chance: Stream) -> Shore:
    """A cell is kilometres wide, so the map allows two or three kinds, and chance picks one."""
    sea = _around(world, world.sea, cell, SEA_REACH).mean()
    is_hilly, choices = hills_near(world, cell) > HILLY, list[Shore]()
    if sea < SHELTERED:
        choices = ["fjord", "fjord", "cove"] if is_hilly else ["cove", "spit"]
    elif sea > EXPOSED:
        choices = ["island", "island", "cliffs" if is_hilly else "spit"]
    else:
        choices = ["cliffs", "cove", "fjord"] if is_hilly else ["cove", "spit", "open"]
    if river := river_near(world, cell):
        mouths = len(choices) if river.flow > GREAT_RIVER else 1
        choices = [each for each in choices if each != "island"]
        choices.extend(["river-mouth"] * mouths)
    return choices[int(chance.integers(len(choices), 1)[0])]


def river_near(world: GrownWorld, cell: Cell) -> NearRiver | None:
    """The largest."""
    largest = None
    for river in world.rivers:
        offsets = _offsets(world, river.cells, cell)
        near = np.flatnonzero(np.abs(offsets).max(1) <= RIVER_REACH)
        flow = float(river.flow[near].max(initial=0)) / world.height.size
        if len(near) and (largest is None or flow > largest.flow):
            ends = offsets[
                np.clip([near[0] - WAY_AHEAD, near[-1] + WAY_AHEAD], 0, len(offsets) - 1)
            ]
            largest = NearRiver(flow, float(bearing_of((ends[1] - ends[0]).astype(float))))
    return largest


def road_bearings(world: GrownWorld, cell: Cell) -> list[float]:
    """Of each way by which a road leaves it."""
    bearings = []
    for road in world.roads:
        offsets = _offsets(world, road.cells, cell).astype(float)
        nearest = int(span(offsets).argmin())
        if np.abs(offsets[nearest]).max() <= ROAD_REACH:
            for far in np.clip([nearest - WAY_AHEAD, nearest + WAY_AHEAD], 0, len(offsets) - 1):
                if far != nearest:
                    bearings.append(float(bearing_of(offsets[far] - offsets[nearest])))
    return bearings
