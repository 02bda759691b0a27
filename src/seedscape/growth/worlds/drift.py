"""The settler boat of the roguelike Chartered Waters, which founds a port wherever it drifts."""

import numpy as np

from seedscape.basics.arrays import Integers
from seedscape.basics.chance import Stream
from seedscape.basics.notices import listed, notify
from seedscape.growth.worlds.boat import sail
from seedscape.growth.worlds.seas import Seas
from seedscape.growth.worlds.settling import Founding, claim_zone, quotas
from seedscape.recipes.world import World

# The boat's figures are for a map this many cells wide, and scale with it.
CLASSIC_CELLS, CLASSIC_ZONE, VOYAGE_MOVES = 256, 5, (50, 101)
# A boat that has failed this many times running is hemmed in for good.
PATIENCE = 2000
# Failed voyages are part of the method: the classic world founds 0.7 to 1 of its waves' ports.
# Below this fraction the boat has not been unlucky, but has run out of room.
USUAL_SUCCESS = 2 / 3


def drift(world: World, seas: Seas) -> tuple[list[Founding], int, Integers]:
    """The ports in order of founding, their zone, and how often the boats visited each cell."""
    free, passable, columns = seas.coast.copy(), seas.ocean | seas.coast, seas.coast.shape[1]
    tracks, starts, ports = np.zeros(free.shape, np.int32), np.argwhere(free), []
    zone = world.ports.zone or max(round(CLASSIC_ZONE * columns / CLASSIC_CELLS), 1)
    # A random walk needs the square of the distance in moves.
    stretch = max(columns * columns / (CLASSIC_CELLS * CLASSIC_CELLS), 1)
    for wave, faction, size in quotas(world):
        chance = Stream(world.seed, f"wave {wave} of {world.ports.seed}", faction)
        row, column = starts[chance.integers(len(starts), 1)[0]].tolist()
        moves, founded, failures = int(chance.between(*VOYAGE_MOVES) * stretch), 0, 0
        for _ in range(size * size):
            found = sail(passable, free, tracks, world.wrap, column, row, chance.integers(8, moves))
            failures += 1
            if found[0] >= 0:
                (column, row), founded, failures = found, founded + 1, 0
                ports.append(Founding(found, faction, wave))
                claim_zone(free, found, zone, world.wrap)
            if founded == size or failures > PATIENCE:
                break
    _report_shortfall(world, ports)
    return ports, zone, tracks


def _report_shortfall(world: World, ports: list[Founding]) -> None:
    wanted = sum(size for _, _, size in quotas(world))
    portless = sorted(set(range(world.ports.factions)) - {port.faction for port in ports})
    if len(ports) >= wanted * USUAL_SUCCESS and not portless:
        return
    told = f"ports: the drifting boats founded {len(ports):,} of {wanted:,} ports"
    if portless:
        told += f", and none for faction {listed([str(faction) for faction in portless])}"
    notify(
        f"{told}. Try a smaller zone, more cells or another ports.seed, or method 'survey', which"
        " places every port."
    )
