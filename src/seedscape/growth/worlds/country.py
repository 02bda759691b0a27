"""The country that settlers find, and the sea routes that it allows between their ports."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, Integers, midpoints, smoothstep
from seedscape.basics.noise import fractal
from seedscape.growth.land.grids import resized
from seedscape.growth.worlds.networks import Way, connect
from seedscape.growth.worlds.seas import Seas, distances_within
from seedscape.growth.worlds.settling import harbours
from seedscape.recipes.world import World

ROUTE_DETOUR = 2.3  # two ports get their own route if others would cost this many times as much
# The cost of a cell of sea: in the open, what a current adds or saves, and what the shore adds.
OPEN_SEA_COST, CURRENT_COST, INSHORE_COST = 1.2, 0.45, 1.6
CURRENT_WAVES, CURRENT_CELLS = 12, 128  # across the map
OFFING = 0.022  # of the map's width: how far out ships like to keep


class Country(NamedTuple):
    """Grids that no port or pin changes."""

    seas: Seas
    height: Floats
    biome: Integers
    fertility: Floats  # 0..1
    flow: Floats  # the rain that passes each cell
    merit: Floats  # 0..1, of a harbour on each cell of the coast
    land_costs: Floats  # of entering each cell; 0 where there is no way
    sea_costs: Floats


def sea_costs(world: World, seas: Seas) -> Floats:
    """Ships keep off the shore, and slow currents bend their courses."""
    rows, columns = seas.ocean.shape
    across = midpoints(CURRENT_CELLS) * CURRENT_WAVES
    x, y = np.meshgrid(across, across * rows / columns)
    noise = fractal(world.seed, "currents", x, y, 2, period=CURRENT_WAVES * world.wrap)
    currents = resized(noise.astype(np.float32), (rows, columns), world.wrap)
    inshore = smoothstep(OFFING * columns, 0, distances_within(seas.ocean, world.wrap))
    return (OPEN_SEA_COST + currents * CURRENT_COST + inshore * INSHORE_COST) * seas.ocean


def sea_routes(
    world: World, country: Country, ports: Integers, kept: Sequence[Way] = ()
) -> list[Way]:
    starts = harbours(ports, country.seas.ocean, world.wrap)
    return connect(country.sea_costs, starts, world.wrap, ROUTE_DETOUR, kept=kept)


def window(grid: np.ndarray, cell: tuple[int, int], reach: int, wrap: bool) -> np.ndarray:
    """The square around a cell. Past the map's edge, the edge repeats."""
    steps, (column, row) = np.arange(-reach, reach + 1), cell
    rows = grid.take(row + steps, 0, mode="clip")
    return rows.take(column + steps, 1, mode="wrap" if wrap else "clip")
