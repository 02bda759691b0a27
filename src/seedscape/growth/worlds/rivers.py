"""A world's rivers and lakes, routed on the very heights that are shown and exported."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, midpoints, smoothstep
from seedscape.basics.chance import derive
from seedscape.basics.noise import fractal, lattice
from seedscape.growth.land import flooding
from seedscape.growth.land.drainage import Drainage, route
from seedscape.growth.land.grids import resized
from seedscape.growth.worlds.seas import bodies_of
from seedscape.recipes.world import World

# Fractions of the map's area: the least for a lake, and the least rain-soaked land to feed a river.
SMALLEST_LAKE, SMALLEST_RIVER = 7e-5, 1.5e-4
SHALLOWEST_LAKE = 0.006  # of the relief
SHORTEST_RIVER = 0.009  # of the map's width
# Silted hollows are tilted toward their outlets by this fraction of the relief across the map.
TILT = 0.1
# Lake basins lie where noise of so many waves across the map passes a threshold, on wet land below
# a fraction of the relief. They lower it by a fraction of its height.
BASIN_WAVES, BASIN_CELLS, BASIN_THRESHOLD = 14, 384, (0.33, 0.55)
BASIN_RAIN, HIGHEST_BASIN, BASIN_DEPTH = (0.3, 0.6), 0.25, 0.92


class WorldRiver(NamedTuple):
    cells: Integers  # (cells, 2) columns and rows, source first; the last is in what it joins
    flow: Floats  # the rain that passes each, in cells' worth


class WorldLake(NamedTuple):
    level: float
    cells: int
    outlet: tuple[int, int]


class Rivers(NamedTuple):
    height: Floats
    water: Floats  # the surface of seas and lakes, NaN elsewhere
    downstream: Integers
    flow: Floats  # the rain that the slopes bring to each cell, by which people choose their sites
    rivers: tuple[WorldRiver, ...]
    lakes: tuple[WorldLake, ...]


def find_rivers(world: World, height: Floats, sea: Flags, rain: Floats) -> Rivers:
    # What lies under the sea's level inland is the bed of a lake, or else silts up to the shore.
    height = np.where(sea, height, np.maximum(height, np.float32(0.01)))
    filled = route(height, sea, world.wrap).filled
    lakes = bodies_of(filled - height > SHALLOWEST_LAKE * world.land.relief / 4, world.wrap)
    volumes = np.bincount(lakes.ravel(), (filled - height).ravel())
    sizes = np.bincount(lakes.ravel())
    is_lake = (sizes >= max(SMALLEST_LAKE * height.size, 3)) & (
        volumes > sizes * SHALLOWEST_LAKE * world.land.relief / 2
    )
    is_lake[0] = False
    lake = is_lake[lakes]

    # Other hollows silt up. Tilted, they let rivers wind; a flat would rule them straight.
    random = lattice(derive(world.seed, "rivers"), *np.indices(height.shape, sparse=True))
    surface = np.where(lake, filled, height)
    step = np.where(lake, 0, TILT * world.land.relief / height.shape[1] * (0.2 + random)).astype(
        np.float32
    )
    for _ in range(2):
        drained = route(surface, sea, world.wrap, random=random)
        was_hollow = drained.filled > surface
        flooding.tilt(
            drained.filled.ravel(),
            drained.downstream.ravel(),
            drained.order,
            (step * was_hollow).ravel(),
        )
        surface = drained.filled
    drained = route(surface, sea, world.wrap, rain, random)
    water = np.where(lake, drained.filled, np.where(sea, np.float32(0), np.float32(np.nan)))
    height = np.where(lake, height, drained.filled)
    downstream, rivers = _uncrossed(drained, rain, sea, lake, world.wrap)
    return Rivers(height, water, downstream, drained.area, rivers, _listed(lakes * lake, drained))


def with_lake_basins(world: World, height: Floats, sea: Flags, rain: Floats) -> Floats:
    """Erosion drains every hollow, so the basins that ice and faults would leave are dug anew."""
    rows, columns = height.shape
    down = midpoints(round(BASIN_CELLS * rows / columns)) * BASIN_WAVES * rows / columns
    x, y = np.meshgrid(midpoints(BASIN_CELLS) * BASIN_WAVES, down)
    noise = fractal(world.seed, "basins", x, y, 4, roughness=0.55, period=BASIN_WAVES * world.wrap)
    hollow = smoothstep(*BASIN_THRESHOLD, noise).astype(np.float32)
    depth = resized(hollow, height.shape, world.wrap) * smoothstep(*BASIN_RAIN, rain) * BASIN_DEPTH
    is_lowland = ~sea & (height < world.land.relief * HIGHEST_BASIN)
    return height * (1 - depth * is_lowland)


def _uncrossed(
    drained: Drainage, rain: Floats, sea: Flags, lake: Flags, wrap: bool
) -> tuple[Integers, tuple[WorldRiver, ...]]:
    """Two diagonal steps can cross between cells. Rivers that meet so are joined: the lesser turns
    into the greater, unless that runs above it, and is then captured by it."""
    rivers = _traced(drained, sea, lake, wrap)
    if not (crossings := _crossings(rivers, sea.shape[1])):
        return drained.downstream, rivers
    downstream, level = drained.downstream.copy(), drained.filled.ravel()
    below, rank = downstream.ravel(), np.empty_like(drained.order)
    # Every step goes down in (level, rank), so no turn can make a loop, even on a flat.
    rank[drained.order] = np.arange(len(rank))
    while crossings:
        for lesser, greater in crossings:
            junction = below[greater]
            if (level[junction], rank[junction]) < (level[lesser], rank[lesser]):
                below[lesser] = junction
            else:
                below[greater] = below[lesser]
        area, order = np.where(sea, np.float32(0), rain), np.empty_like(drained.order)
        flooding.accumulate(area.ravel(), below, order)
        rivers = _traced(Drainage(drained.filled, downstream, area, order), sea, lake, wrap)
        crossings = _crossings(rivers, sea.shape[1])
    return downstream, rivers


def _crossings(rivers: tuple[WorldRiver, ...], columns: int) -> list[tuple[int, int]]:
    """The flat indices that two crossing steps start from, that of the lesser flow first."""
    steps: dict[frozenset[int], tuple[float, int]] = {}
    crossings = []
    for river in rivers:
        x, y = river.cells.T
        starts = np.flatnonzero((np.diff(x) != 0) & (np.diff(y) != 0))
        ends = starts + 1
        for start, end, corner, other_corner, flow in zip(
            (y[starts] * columns + x[starts]).tolist(),
            (y[ends] * columns + x[ends]).tolist(),
            (y[starts] * columns + x[ends]).tolist(),
            (y[ends] * columns + x[starts]).tolist(),
            river.flow[starts].tolist(),
            strict=True,
        ):
            if across := steps.get(frozenset((corner, other_corner))):
                (_, lesser), (_, greater) = sorted([across, (flow, start)])
                crossings.append((lesser, greater))
            steps[frozenset((start, end))] = flow, start
    return crossings


def _traced(drained: Drainage, sea: Flags, lake: Flags, wrap: bool) -> tuple[WorldRiver, ...]:
    """Each river keeps its name up the branch that brings most water."""
    still = sea | lake
    columns, flow, below = still.shape[1], drained.area.ravel(), drained.downstream.ravel()
    flowing = np.flatnonzero((flow >= max(SMALLEST_RIVER * still.size, 6)) & ~still.ravel())
    flowing = flowing[np.argsort(flow[flowing], kind="stable")].tolist()
    main_branch = {int(below[cell]): cell for cell in flowing}
    rivers, is_flowing = [], set(flowing)
    for mouth in reversed(flowing):
        end = int(below[mouth])
        if end in is_flowing and main_branch[end] == mouth:
            continue
        cells = [mouth]
        while cells[-1] in main_branch:
            cells.append(main_branch[cells[-1]])
        cells.reverse()
        flows = flow[cells]
        if len(cells) < SHORTEST_RIVER * columns and flows[-1] < SMALLEST_RIVER * still.size * 2:
            continue
        if end < 0:
            end = _into_the_sea(mouth, sea, wrap)
        if end >= 0:
            cells, flows = [*cells, end], np.append(flows, flows[-1])
        rivers.append(WorldRiver(np.stack(np.divmod(cells, columns)[::-1], 1), flows))
    return tuple(rivers)


def _into_the_sea(cell: int, sea: Flags, wrap: bool) -> int:
    """A neighbour that is sea, or -1 at the map's edge."""
    rows, columns = sea.shape
    row, column = divmod(cell, columns)
    for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)):
        across = (column + right) % columns if wrap else column + right
        if 0 <= row + down < rows and 0 <= across < columns and sea[row + down, across]:
            return (row + down) * columns + across
    return -1


def _listed(lakes: Integers, drained: Drainage) -> tuple[WorldLake, ...]:
    cells = np.flatnonzero(lakes)
    # The cell that most water passes is the outlet, and sorts last in its lake.
    cells = cells[np.lexsort((drained.area.flat[cells], lakes.flat[cells]))]
    ends = np.flatnonzero(np.diff(lakes.flat[cells], append=-1))
    outlets = cells[ends].tolist()
    columns = lakes.shape[1]
    return tuple(
        WorldLake(float(drained.filled.flat[cell]), size, outlet=(cell % columns, cell // columns))
        for cell, size in zip(outlets, np.diff(ends, prepend=-1).tolist(), strict=True)
    )
