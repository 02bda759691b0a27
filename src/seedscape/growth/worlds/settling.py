"""What both ways of founding ports share: the waves, the pinned ports and the harbours."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.errors import SeedscapeError
from seedscape.recipes.world import MOST_PORTS, World


class Founding(NamedTuple):
    column: int
    row: int
    faction: int
    wave: int
    name: str = ""  # a pinned port's own


def wave_sizes(world: World) -> tuple[int, int, int]:
    first = world.ports.first_wave
    sizes = first, first // 2, first // 4
    if (total := sum(sizes) * world.ports.factions) > MOST_PORTS:
        raise SeedscapeError(
            f"ports: these waves make {total:,} ports; the limit is {MOST_PORTS:,}."
        )
    return sizes


def quotas(world: World, pins: list[Founding]) -> list[tuple[int, int, int]]:
    """Each wave and faction in turn, with the ports left to found once its pinned ones count."""
    pinned = [
        sum(pin.faction == faction for pin in pins) for faction in range(world.ports.factions)
    ]
    turns = []
    for wave, size in enumerate(wave_sizes(world)):
        for faction, already in enumerate(pinned):
            turns.append((wave, faction, max(size - already, 0)))
            pinned[faction] = max(already - size, 0)
    return turns


def pinned_ports(world: World, coast: Flags) -> list[Founding]:
    rows, columns = coast.shape
    pins: list[Founding] = []
    for index, pin in enumerate(world.ports.pinned):
        column, row = pin.cell
        if pin.faction >= world.ports.factions:
            raise SeedscapeError(
                f"ports.pinned.{index}.faction is {pin.faction}, but must be from 0"
                f" to {world.ports.factions - 1}."
            )
        if not (column < columns and row < rows and coast[row, column]):
            raise SeedscapeError(
                f"ports.pinned.{index}.cell: {list(pin.cell)} is not on a coast that ships"
                f" can reach. The nearest is {nearest_coast(coast, pin.cell)}."
            )
        if pin.name and any(pin.name == other.name for other in pins):
            raise SeedscapeError(f"ports.pinned.{index}.name is another pinned port's too.")
        pins.append(Founding(column, row, pin.faction, 0, pin.name))
    if widest_zone(pins, columns, world.wrap) < world.ports.zone:
        raise SeedscapeError(
            f"ports.pinned: two of them are within one zone of {world.ports.zone} cells."
        )
    return pins


def nearest_coast(coast: Flags, place: tuple[float, float]) -> list[int]:
    cells = np.argwhere(coast)[:, ::-1]
    return cells[np.square(cells - place).sum(1).argmin()].tolist()


def widest_zone(ports: list[Founding], columns: int, wrap: bool) -> int:
    """The largest radius that has none of these ports in another's zone."""
    cells = np.array([port[:2] for port in ports], np.intp).reshape(-1, 2)
    east, south = np.moveaxis(np.abs(cells[:, None] - cells), -1, 0)
    gaps = (np.minimum(east, columns - east) if wrap else east) + south
    return int(gaps[~np.eye(len(cells), dtype=bool)].min(initial=10**6)) - 1


def harbours(cells: Integers, ocean: Flags, wrap: bool) -> Integers:
    """For each of the (ports, 2), a neighbouring cell of the ocean."""
    rows, columns = ocean.shape
    around = cells[:, None] + np.array(
        [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]
    )
    around[..., 0] = around[..., 0] % columns if wrap else around[..., 0].clip(0, columns - 1)
    around[..., 1] = around[..., 1].clip(0, rows - 1)
    return around[np.arange(len(cells)), ocean[around[..., 1], around[..., 0]].argmax(1)]
