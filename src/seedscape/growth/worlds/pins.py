"""Reading a recipe's pins: what is wrong with them, and which port each one edits."""

from collections.abc import Iterator, Sequence
from itertools import islice

from seedscape.basics.arrays import Flags
from seedscape.basics.errors import SeedscapeError, fold, quote, suggest
from seedscape.basics.notices import listed, notify
from seedscape.growth.worlds.records import Port
from seedscape.growth.worlds.settling import nearest_cell
from seedscape.growth.worlds.trade import goods_by_name
from seedscape.recipes.world import Pin, World

MOST_FAULTS = 5


def check_pins(world: World, factions: list[str]) -> None:
    """Refuses what is wrong whatever the land."""
    _refuse(_faults(world, factions))


def check_cells(world: World, coast: Flags) -> None:
    """Several faults are told at once, since each try costs the raising of the land."""
    _refuse(_cell_faults(world, coast))


def _refuse(faults: Iterator[str]) -> None:
    if told := list(islice(faults, MOST_FAULTS)):
        raise SeedscapeError("\n".join(told))


def _faults(world: World, factions: list[str]) -> Iterator[str]:
    goods = goods_by_name(world)
    named: dict[str, int] = {}
    moved: dict[str, int] = {}
    for index, pin in enumerate(world.ports.pinned):
        path = f"ports.pinned.{index}"
        if pin.faction != "" and faction_of(pin, factions) is None:
            yield (
                f"{path}.faction is {quote(pin.faction)}, but must be from 0 to"
                f" {len(factions) - 1}, or one of {listed([quote(name) for name in factions])}."
            )
        for good in pin.goods:
            if fold(good) not in goods:
                hint = suggest(fold(good), goods) or f" They are {listed(list(map(quote, goods)))}."
                yield f"{path}.goods: {quote(good)} is not among goods.{hint}"
        if pin.name and (first := named.setdefault(pin.name, index)) != index:
            yield f"{path}.name: {quote(pin.name)} is ports.pinned.{first}'s name too."
        if fold(pin.replaces) and (first := moved.setdefault(fold(pin.replaces), index)) != index:
            yield f"{path}.replaces: ports.pinned.{first} replaces {quote(pin.replaces)} too."


def _cell_faults(world: World, coast: Flags) -> Iterator[str]:
    rows, columns = coast.shape
    taken: dict[tuple[int, int], int] = {}
    for index, pin in enumerate(world.ports.pinned):
        (column, row), subject = pin.cell, f"ports.pinned.{index}.cell: {list(pin.cell)}"
        if column >= columns or row >= rows:
            yield f"{subject} is off the map, which ends at {[columns - 1, rows - 1]}."
        elif not coast.any():
            yield f"{subject} is not on a coast, for this world has no sea. Use [[places]]."
        elif not coast[row, column]:
            yield (
                f"{subject} is not on a coast that ships can reach."
                f" The nearest is {nearest_cell(coast, pin.cell)}."
            )
        if (first := taken.setdefault(pin.cell, index)) != index:
            yield f"{subject} is ports.pinned.{first}'s own cell."


def faction_of(pin: Pin, factions: list[str]) -> int | None:
    """The faction that the pin gives, if it gives one that exists."""
    if isinstance(pin.faction, int):
        return pin.faction if 0 <= pin.faction < len(factions) else None
    return {fold(name): index for index, name in enumerate(factions)}.get(fold(pin.faction))


def ports_to_edit(pins: Sequence[Pin], ports: Sequence[Port]) -> list[int | None]:
    """For each pin, the port that it `replaces`, else the one on its cell, else the one of its
    name. No port goes to two pins. A pin with none adds a port."""
    by_name = {fold(port.name): index for index, port in enumerate(ports)}
    by_cell = {port.cell: index for index, port in enumerate(ports)}
    targets = [by_name.get(fold(pin.replaces)) for pin in pins]
    for index, pin in enumerate(pins):
        if pin.replaces and targets[index] is None:
            notify(
                f"ports.pinned.{index}.replaces: without its pins, this world has no port"
                f" {quote(pin.replaces)}. The pin stays, and moves no such port."
                + suggest(fold(pin.replaces), by_name)
            )
    claimed = set(targets)
    on_cells = [by_cell.get(pin.cell) for pin in pins]
    namesakes = [by_name.get(fold(pin.name)) for pin in pins]
    for candidates in (on_cells, namesakes):
        for index, port in enumerate(candidates):
            if targets[index] is None and port not in claimed:
                targets[index] = port
                claimed.add(port)
    return targets
