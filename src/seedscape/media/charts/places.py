"""Ports, towns and all the map's names."""

from typing import Any, NamedTuple

import numpy as np
from scipy.ndimage import distance_transform_edt

from seedscape.growth.land.grids import softened
from seedscape.growth.worlds.names import Namer
from seedscape.media.charts.drawing import element, fitted_text, group
from seedscape.media.charts.fonts import BOLD, ITALIC, REGULAR
from seedscape.media.charts.labels import Label, Lettering
from seedscape.media.charts.projection import Sheet

PORT_RADIUS, CAPITAL_RADIUS, TOWN_RADIUS = 3.5, 5.4, 2.0
SEA_SIZE, SEA_SPACING, SEAS_APART = 19.0, 2.5, 260
REALM_TRACKING = 0.22  # ems between letters
ROSE_ROOM = 64
SEA_NAMES = ("{} Sea", "Sea of {}", "{} Deep")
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
    return dot + element("circle", cx=x, cy=y, r=1.7, fill=paper) * is_capital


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


def capitals_of(sheet: Sheet) -> set[str]:
    """Each faction's largest port."""
    by_size = sorted(sheet.world.ports, key=lambda port: port.population)
    return set({port.faction: port.name for port in by_size}.values())


def place_names(
    sheet: Sheet, lettering: Lettering, with_ports: bool, with_towns: bool, with_realms: bool
) -> Names:
    world, capitals = sheet.world, capitals_of(sheet)
    ports, towns = world.ports * with_ports, world.towns * with_towns
    for port in ports:
        lettering.reserve(
            *sheet.place(port.cell), CAPITAL_RADIUS if port.name in capitals else PORT_RADIUS
        )
    for town in towns:
        lettering.reserve(*sheet.place(town.cell), TOWN_RADIUS + 0.5)
    names = Names([], [], [], [], [])

    def put(listed: list[Label], label: Label | None) -> None:
        listed += [label] if label else []

    def name_port(name: str, cell: tuple[int, int], leeway: tuple[int, ...] = (0,)) -> None:
        listed, size, radius, face = (
            (names.capitals, 14.0, CAPITAL_RADIUS, BOLD)
            if name in capitals
            else (names.ports, 11.0, PORT_RADIUS, REGULAR)
        )
        tries = (
            lettering.beside(name, *sheet.place(cell), size, radius + 2.5 + extra, face)
            for extra in leeway
        )
        put(listed, next(filter(None, tries), None))

    # What the user named comes first, and may stand further off if it must.
    pinned = len(world.recipe.ports.pinned)
    for port in ports[:pinned]:
        name_port(port.name, port.cell, (0, 8, 16, 28))
    rest = sorted(ports[pinned:], key=lambda port: (port.name not in capitals, -port.population))[
        :MOST_LABELS
    ]
    for port in rest[: len(capitals)]:
        name_port(port.name, port.cell)
    for index, faction in enumerate(world.factions * with_realms):
        depth = softened(sheet.fitted(world.realm == index, 0.125), 4)
        row, column = divmod(int(depth.argmax()), depth.shape[1])
        if depth.max() > 0.5:
            sizes = (19.0, 15.0, 12.5) if depth.max() > 0.85 else (14.0, 12.0)
            tries = (
                lettering.across(
                    faction.name.upper(),
                    column * 8.0 + 4,
                    row * 8.0 + 4,
                    size,
                    BOLD,
                    size * REALM_TRACKING,
                    True,
                )
                for size in sizes
            )
            put(names.realms, next(filter(None, tries), None))
    for port in rest[len(capitals) :]:
        name_port(port.name, port.cell)
    for town in towns[:MOST_LABELS]:
        put(
            names.towns,
            lettering.beside(town.name, *sheet.place(town.cell), 9.5, TOWN_RADIUS + 3, ITALIC),
        )

    namer = Namer(
        world.recipe.seed,
        (place.name for listed in (world.ports, world.towns, world.factions) for place in listed),
    )
    apart = Lettering(sheet.land)
    apart.taken |= lettering.taken
    for index, form in enumerate(SEA_NAMES):
        x, y, room = open_water(sheet, apart)
        if room > 30:
            put(
                names.seas,
                lettering.across(
                    form.format(namer.name(index, "sea", index)),
                    x,
                    y,
                    SEA_SIZE,
                    ITALIC,
                    SEA_SPACING,
                    False,
                ),
            )
            apart.reserve(x, y, SEAS_APART)
    return names


def place_for_rose(sheet: Sheet) -> tuple[float, float, float]:
    """In open water, and clear of the routes unless they leave no room."""
    lanes = Lettering(sheet.land)
    for way in sheet.world.routes:
        columns, rows = (way.cells * sheet.scale).astype(np.intp).T
        lanes.taken[rows.clip(0, len(sheet.land) - 1), columns.clip(0, sheet.land.shape[1] - 1)] = (
            True
        )
    clear = open_water(sheet, lanes)
    return clear if clear[2] >= ROSE_ROOM else open_water(sheet, Lettering(sheet.land))


def open_water(sheet: Sheet, lettering: Lettering) -> tuple[float, float, float]:
    """The place that is furthest from land, the frame and all lettering, and how far that is."""
    rows, columns = len(sheet.land) // 8, sheet.land.shape[1] // 8
    busy = (
        (lettering.taken | sheet.land)[: rows * 8, : columns * 8]
        .reshape(rows, 8, columns, 8)
        .any((1, 3))
    )
    room = distance_transform_edt(np.pad(~busy, 1))[1:-1, 1:-1] * 8
    y, x = np.unravel_index(room.argmax(), room.shape)
    return x * 8.0 + 4, y * 8.0 + 4, float(room.max())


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
