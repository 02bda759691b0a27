"""Ports, towns and all the map's names."""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
from scipy.ndimage import distance_transform_edt

from seedscape.growth.land.grids import softened
from seedscape.growth.worlds.records import Port
from seedscape.media.charts.drawing import element, fitted_text, group
from seedscape.media.charts.fonts import BOLD, ITALIC, REGULAR
from seedscape.media.charts.labels import Label, Lettering
from seedscape.media.charts.projection import Projection

PORT_RADIUS, CAPITAL_RADIUS, TOWN_RADIUS = 3.5, 5.4, 2.0
CAPITAL_SIZE, PORT_SIZE, TOWN_SIZE = 14.0, 11.0, 9.5  # of their letters
PORT_GAP, TOWN_GAP = 2.5, 3  # from a symbol to its name
PINNED_GAPS = (0, 8, 16, 28)  # What the user named may stand this much further off if it must.
# The sizes that are tried in turn for the name of a broad realm, and of any other. A realm's
# breadth is the most that it fills of any neighbourhood.
BROAD_REALM_SIZES, REALM_SIZES = (19.0, 15.0, 12.5), (14.0, 12.0)
BROAD_REALM, NARROWEST_REALM = 0.85, 0.5
SEA_SIZE, SEA_SPACING = 19.0, 2.5
BLOCK = 8  # Room for large names is looked for in squares of this side.
REALM_TRACKING = 0.22  # ems between letters
ROSE_ROOM = 64
# Past this many, no more names would find room.
MOST_LABELS = 1500


class Names(NamedTuple):
    capitals: list[Label]
    ports: list[Label]
    towns: list[Label]
    realms: list[Label]
    seas: list[Label]


def port_symbol(
    colour: str, paper: str, x: float = 0.0, y: float = 0.0, is_capital: bool = False
) -> str:
    dot = element(
        "circle",
        cx=x,
        cy=y,
        r=CAPITAL_RADIUS if is_capital else PORT_RADIUS,
        fill=colour,
        stroke=paper,
        stroke_width=1.1,
    )
    return dot + element("circle", cx=x, cy=y, r=1.7, fill=paper) if is_capital else dot


def town_symbol(ink: str, paper: str, x: float = 0.0, y: float = 0.0) -> str:
    side = TOWN_RADIUS * 2
    return element(
        "rect",
        x=x - TOWN_RADIUS,
        y=y - TOWN_RADIUS,
        width=side,
        height=side,
        fill=paper,
        stroke=ink,
        stroke_width=0.9,
    )


def capitals_of(projection: Projection) -> set[str]:
    """Each faction's largest port."""
    by_size = sorted(projection.world.ports, key=lambda port: port.population)
    return set({port.faction: port.name for port in by_size}.values())


def town_symbols(projection: Projection, ink: str, paper: str) -> str:
    towns = projection.world.towns
    return "".join(town_symbol(ink, paper, *projection.place(town.cell)) for town in towns)


def port_symbols(projection: Projection, paper: str) -> str:
    world, capitals, symbols = projection.world, capitals_of(projection), []
    for port in world.ports:
        colour, (x, y) = world.factions[port.faction].colour, projection.place(port.cell)
        symbols.append(port_symbol(colour, paper, x, y, port.name in capitals))
    return "".join(symbols)


def place_names(projection: Projection, lettering: Lettering, shown: Collection[str]) -> Names:
    """Greedily, in order: pinned ports, capitals, realms, other ports by size, towns and seas."""
    world, capitals = projection.world, capitals_of(projection)
    ports = world.ports if "ports" in shown else ()
    towns = world.towns if "towns" in shown else ()
    for port in ports:
        radius = CAPITAL_RADIUS if port.name in capitals else PORT_RADIUS
        lettering.reserve(*projection.place(port.cell), radius)
    for town in towns:
        lettering.reserve(*projection.place(town.cell), TOWN_RADIUS + 0.5)

    names = Names([], [], [], [], [])

    def name_port(port: Port, further: tuple[int, ...] = (0,)) -> None:
        labels, size, radius, face = names.ports, PORT_SIZE, PORT_RADIUS, REGULAR
        if port.name in capitals:
            labels, size, radius, face = names.capitals, CAPITAL_SIZE, CAPITAL_RADIUS, BOLD
        x, y = projection.place(port.cell)
        for extra in further:
            if label := lettering.beside(port.name, x, y, size, radius + PORT_GAP + extra, face):
                return labels.append(label)

    pinned = {pin.port for pin in world.pins}
    for index in sorted(pinned) if ports else ():
        name_port(ports[index], PINNED_GAPS)
    rest = [port for index, port in enumerate(ports) if index not in pinned]
    rest.sort(key=lambda port: (port.name not in capitals, -port.population))
    for port in rest[: len(capitals)]:
        name_port(port)
    if "realms" in shown:
        realms = (_realm_name(projection, lettering, index) for index in range(len(world.factions)))
        names.realms.extend(filter(None, realms))
    for port in rest[len(capitals) : MOST_LABELS]:
        name_port(port)
    for town in towns[:MOST_LABELS]:
        x, y = projection.place(town.cell)
        if label := lettering.beside(town.name, x, y, TOWN_SIZE, TOWN_RADIUS + TOWN_GAP, ITALIC):
            names.towns.append(label)
    names.seas.extend(_sea_names(projection, lettering))
    return names


def _realm_name(projection: Projection, lettering: Lettering, faction: int) -> Label | None:
    breadth = softened(projection.fitted(projection.world.realm == faction, 1 / BLOCK), 4)
    if breadth.max() <= NARROWEST_REALM:
        return None
    name, (x, y) = projection.world.factions[faction].name.upper(), _peak(breadth)
    for size in BROAD_REALM_SIZES if breadth.max() > BROAD_REALM else REALM_SIZES:
        if label := lettering.across(name, x, y, size, BOLD, size * REALM_TRACKING, on_land=True):
            return label
    return None


def _sea_names(projection: Projection, lettering: Lettering) -> list[Label]:
    seas = (each for each in projection.world.landmarks if each.kind == "sea" and not each.secret)
    labels = (
        lettering.across(
            sea.name, *projection.place(sea.cell), SEA_SIZE, ITALIC, SEA_SPACING, False
        )
        for sea in seas
    )
    return list(filter(None, labels))


def _peak(blocks: np.ndarray) -> tuple[float, float]:
    """The middle of the block with the greatest value."""
    row, column = divmod(int(blocks.argmax()), blocks.shape[1])
    return (column + 0.5) * BLOCK, (row + 0.5) * BLOCK


def place_for_rose(projection: Projection) -> tuple[float, float, float]:
    """In open water, and clear of the routes unless they leave no room."""
    lanes = Lettering(projection.land)
    for way in projection.world.routes:
        units = (way.cells * projection.scale).astype(np.intp)
        columns, rows = units.clip(0, np.array(projection.land.shape[::-1]) - 1).T
        lanes.taken[rows, columns] = True
    clear = open_water(projection, lanes)
    return clear if clear[2] >= ROSE_ROOM else open_water(projection, Lettering(projection.land))


def open_water(projection: Projection, lettering: Lettering) -> tuple[float, float, float]:
    """The place that is furthest from land, the frame and all lettering, and how far that is."""
    rows, columns = (side // BLOCK for side in projection.land.shape)
    busy = (lettering.taken | projection.land)[: rows * BLOCK, : columns * BLOCK]
    is_free = ~busy.reshape(rows, BLOCK, columns, BLOCK).any((1, 3))
    room = distance_transform_edt(np.pad(is_free, 1))[1:-1, 1:-1] * BLOCK
    return *_peak(room), float(room.max())


def drawn_names(names: Names, ink: str, sea_ink: str, paper: str) -> str:
    def lettered(labels: list[Label], face: int, tracking: float = 0, **style: object) -> str:
        words = (
            fitted_text(label.text, label.x, label.y, label.size, face, label.size * tracking)
            for label in labels
        )
        return group(words, **style)

    halo: dict[str, Any] = {
        "stroke": paper,
        "stroke_opacity": 0.86,
        "stroke_width": 2.7,
        "paint_order": "stroke",
    }
    return (
        lettered(names.realms, BOLD, REALM_TRACKING, fill_opacity=0.8, **halo)
        + lettered(names.seas, ITALIC, SEA_SPACING / SEA_SIZE, fill=sea_ink)
        + lettered(names.towns, ITALIC, **halo)
        + lettered(names.ports, REGULAR, **halo)
        + lettered(names.capitals, BOLD, **halo)
    )
