"""The settler boat of the roguelike Chartered Waters, which founds a port wherever it drifts."""

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.chance import Stream
from seedscape.growth.worlds.boat import sail
from seedscape.growth.worlds.seas import Seas
from seedscape.growth.worlds.settling import Founding, quotas, widest_zone
from seedscape.recipes.world import World

# The boat's figures are for a map this many cells wide, and scale with it.
CLASSIC_CELLS, CLASSIC_ZONE, VOYAGE_MOVES = 256, 5, (50, 101)
# A boat that has failed this many times running is hemmed in for good.
PATIENCE = 2000


def drift(world: World, seas: Seas, pins: list[Founding]) -> tuple[list[Founding], int, Integers]:
    """The ports in order of founding, their zone, and how often the boats visited each cell."""
    free, passable, columns = seas.coast.copy(), seas.ocean | seas.coast, seas.coast.shape[1]
    tracks, starts, ports = np.zeros(free.shape, np.int32), np.argwhere(free), list(pins)
    usual = max(round(CLASSIC_ZONE * columns / CLASSIC_CELLS), 1)
    zone = world.ports.zone or min(usual, widest_zone(pins, columns, world.wrap))
    for pin in pins:
        _claim_zone(free, pin.column, pin.row, zone, world.wrap)
    # A random walk needs the square of the distance in moves.
    stretch = max(columns * columns / (CLASSIC_CELLS * CLASSIC_CELLS), 1)
    for wave, faction, size in quotas(world, pins):
        chance = Stream(world.seed, f"wave {wave} of {world.ports.seed}", faction)
        row, column = starts[chance.picks(len(starts), 1)[0]].tolist()
        moves, founded, failures = int(chance.between(*VOYAGE_MOVES) * stretch), 0, 0
        for _ in range(size * size):
            found = sail(passable, free, tracks, world.wrap, column, row, chance.picks(8, moves))
            failures += 1
            if found[0] >= 0:
                (column, row), founded, failures = found, founded + 1, 0
                ports.append(Founding(column, row, faction, wave))
                _claim_zone(free, column, row, zone, world.wrap)
            if founded == size or failures > PATIENCE:
                break
    return ports, zone, tracks


def _claim_zone(free: Flags, column: int, row: int, zone: int, wrap: bool) -> None:
    steps = np.arange(-zone, zone + 1)
    south, east = np.nonzero(np.abs(steps)[:, None] + np.abs(steps) <= zone)
    rows, columns = south + (row - zone), east + (column - zone)
    if wrap:
        columns %= free.shape[1]
    on_map = (rows >= 0) & (rows < free.shape[0]) & (columns >= 0) & (columns < free.shape[1])
    free[rows[on_map], columns[on_map]] = False
