"""What both ways of founding ports share: the waves, the zones and the harbours."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.errors import SeedscapeError
from seedscape.recipes.world import MOST_PORTS, World

AROUND = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)])


class Founding(NamedTuple):
    cell: tuple[int, int]  # column, row
    faction: int
    wave: int


class OnMap(Protocol):
    @property
    def cell(self) -> tuple[int, int]: ...


def wave_sizes(world: World) -> tuple[int, int, int]:
    first = world.ports.first_wave
    sizes = first, first // 2, first // 4
    if (total := sum(sizes) * world.ports.factions) > MOST_PORTS:
        raise SeedscapeError(
            f"ports: these waves make {total:,} ports; the limit is {MOST_PORTS:,}."
        )
    return sizes


def quotas(world: World) -> list[tuple[int, int, int]]:
    """Each wave and faction in turn, with the ports that it is to found."""
    return [
        (wave, faction, size)
        for wave, size in enumerate(wave_sizes(world))
        for faction in range(world.ports.factions)
        if size
    ]


def cells_of(places: Sequence[OnMap]) -> Integers:
    return np.array([place.cell for place in places], np.intp).reshape(-1, 2)


def nearest_cell(among: Flags, place: tuple[float, float]) -> list[int]:
    cells = np.argwhere(among)[:, ::-1]
    return cells[np.square(cells - place).sum(1).argmin()].tolist()


def steps_from(cell: tuple[int, int], cells: Integers, columns: int, wrap: bool) -> Integers:
    """Manhattan distances to the (cells, 2): the measure of a zone."""
    east, south = np.abs(cells - cell).T
    return (np.minimum(east, columns - east) if wrap else east) + south


def claim_zone(free: Flags, cell: tuple[int, int], zone: int, wrap: bool) -> None:
    """Clears the diamond around the cell."""
    steps = np.arange(-zone, zone + 1)
    south, east = np.nonzero(np.abs(steps)[:, None] + np.abs(steps) <= zone)
    rows, columns = south + (cell[1] - zone), east + (cell[0] - zone)
    if wrap:
        columns %= free.shape[1]
    on_map = (rows >= 0) & (rows < free.shape[0]) & (columns >= 0) & (columns < free.shape[1])
    free[rows[on_map], columns[on_map]] = False


def harbours(cells: Integers, ocean: Flags, wrap: bool) -> Integers:
    """For each of the (ports, 2), a neighbouring cell of the ocean."""
    rows, columns = ocean.shape
    around = cells[:, None] + AROUND
    around[..., 0] = around[..., 0] % columns if wrap else around[..., 0].clip(0, columns - 1)
    around[..., 1] = around[..., 1].clip(0, rows - 1)
    return around[np.arange(len(cells)), ocean[around[..., 1], around[..., 0]].argmax(1)]
