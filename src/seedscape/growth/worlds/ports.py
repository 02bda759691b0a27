"""Three waves of ports, founded by a drifting boat."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.chance import Stream
from seedscape.basics.errors import SeedscapeError
from seedscape.growth.worlds.boat import sail
from seedscape.recipes.world import MOST_PORTS, World

# The boat's figures are for a map this many cells wide, and scale with it.
CLASSIC_CELLS, CLASSIC_ZONE, VOYAGE_MOVES = 256, 5, (50, 101)
# A boat that has made this many moves without a port is hemmed in for good.
PATIENCE = 1_000_000


class Founding(NamedTuple):
    column: int
    row: int
    faction: int
    wave: int


def wave_sizes(world: World) -> tuple[int, int, int]:
    first = world.ports.first_wave
    sizes = first, first // 2, first // 4
    if (total := sum(sizes) * world.ports.factions) > MOST_PORTS:
        raise SeedscapeError(
            f"ports: these waves make {total:,} ports; the limit is {MOST_PORTS:,}."
        )
    return sizes


def zone_radius(world: World) -> int:
    return world.ports.zone or max(round(CLASSIC_ZONE * world.land.cells / CLASSIC_CELLS), 1)


def drift(world: World, ocean: Flags, coast: Flags) -> tuple[list[Founding], Integers]:
    """The ports in order of founding, and how often the boats visited each cell."""
    free, passable = coast.copy(), ocean | coast
    tracks = np.zeros(coast.shape, np.int32)
    starts, zone, ports = np.argwhere(coast), zone_radius(world), []
    # A random walk needs the square of the distance in moves.
    stretch = max(world.land.cells / CLASSIC_CELLS, 1) * max(world.land.cells / CLASSIC_CELLS, 1)
    for wave, size in enumerate(wave_sizes(world)):
        for faction in range(world.ports.factions):
            chance = Stream(world.seed, f"wave {wave}", faction)
            row, column = starts[chance.picks(len(starts), 1)[0]].tolist()
            moves = int(chance.between(*VOYAGE_MOVES) * stretch)
            founded = failures = 0
            for _ in range(size * size):
                found = sail(
                    passable, free, tracks, world.wrap, column, row, chance.picks(8, moves)
                )
                failures += 1
                if found[0] >= 0:
                    (column, row), founded, failures = found, founded + 1, 0
                    ports.append(Founding(column, row, faction, wave))
                    _claim_zone(free, column, row, zone, world.wrap)
                if founded == size or failures * moves > PATIENCE:
                    break
    return ports, tracks


def _claim_zone(free: Flags, column: int, row: int, zone: int, wrap: bool) -> None:
    steps = np.arange(-zone, zone + 1)
    south, east = np.nonzero(np.abs(steps)[:, None] + np.abs(steps) <= zone)
    rows, columns = south + (row - zone), east + (column - zone)
    if wrap:
        columns %= free.shape[1]
    on_map = (rows >= 0) & (rows < free.shape[0]) & (columns >= 0) & (columns < free.shape[1])
    free[rows[on_map], columns[on_map]] = False
