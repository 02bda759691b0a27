"""The country that settlers find, and the sea routes that it allows between their ports."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, Integers, even_steps, smoothstep
from seedscape.basics.noise import fractal
from seedscape.growth.land.grids import resized
from seedscape.growth.worlds.networks import Way, connect
from seedscape.growth.worlds.seas import Seas, distances_within
from seedscape.growth.worlds.settling import harbours
from seedscape.recipes.world import World

ROUTE_DETOUR = 2.3
OFFING = 0.022  # of the map's width: how far out ships like to keep


class Country(NamedTuple):
    """Grids that no port or pin changes."""

    seas: Seas
    biome: Integers
    fertility: Floats  # 0..1
    flow: Floats  # the rain that passes each cell
    merit: Floats  # 0..1, of a harbour on each cell of the coast
    land_costs: Floats  # of entering each cell; 0 where there is no way
    sea_costs: Floats


def sea_costs(world: World, seas: Seas) -> Floats:
    """Ships keep off the shore, and slow currents bend their courses."""
    rows, columns = seas.ocean.shape
    x, y = np.meshgrid(even_steps(128) * 12, even_steps(128) * 12 * rows / columns)
    currents = resized(
        fractal(world.seed, "currents", x, y, 2, period=12 * world.wrap).astype(np.float32),
        (rows, columns),
        world.wrap,
    )
    inshore = smoothstep(OFFING * columns, 0, distances_within(seas.ocean, world.wrap))
    return (1.2 + currents * 0.45 + inshore * 1.6) * seas.ocean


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
