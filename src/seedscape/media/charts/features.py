"""What is drawn on the land and sea in either look: rivers, realms, ways, zones and tracks."""

import numpy as np
from contourpy import contour_generator
from scipy.ndimage import find_objects

from seedscape.basics.arrays import even_steps
from seedscape.basics.colour import srgb, to_bytes
from seedscape.basics.curves import sideways
from seedscape.formats.images import to_png
from seedscape.growth.land.grids import blurred
from seedscape.growth.worlds.networks import Way
from seedscape.growth.worlds.rivers import SMALLEST_RIVER
from seedscape.media.charts.drawing import element, group, image, path_data
from seedscape.media.charts.projection import Sheet

TRACK_INK = "#7a1f5c"


def rivers(sheet: Sheet, colour: str) -> str:
    """Each is a filled shape, which widens with its flow."""
    world, shapes = sheet.world, []
    for index, stretch, line in sheet.smooth_lines((river.cells for river in world.rivers), 1.5):
        flow = world.rivers[index].flow[stretch] / (SMALLEST_RIVER * world.height.size)
        half = np.minimum(0.08 + 0.19 * np.sqrt(np.maximum(flow - 0.8, 0.02)), 1.35)[:, None]
        side = sideways(line) * half
        some = np.unique(
            np.append(np.arange(0, len(line), max(int(2 / sheet.scale), 1)), len(line) - 1)
        )
        shapes.append(np.vstack([(line + side)[some], (line - side)[some[::-1]]]))
    return element(
        "path", d=path_data(shapes, closed=True), fill=colour, stroke=colour, stroke_width=0.25
    )


def ways(
    sheet: Sheet, listed: tuple[Way, ...], smoothing: float, at_sea: bool = False, **pen: object
) -> str:
    step = max(int(3 / sheet.scale), 1)
    lines = (
        np.vstack([line[:-1:step], line[-1]])
        for _, _, line in sheet.smooth_lines((way.cells for way in listed), smoothing, at_sea)
    )
    return element("path", d=path_data(lines), fill="none", **pen)


def realms(sheet: Sheet, ink: str, strength: float) -> str:
    """A wash of each faction's colour that deepens toward its bounds, and dashed inland borders."""
    world, dry = sheet.world, sheet.dryness[::2, ::2]
    rows, columns = (
        np.minimum(even_steps(count) * cells, cells - 1).astype(int)
        for count, cells in zip(dry.shape, world.realm.shape, strict=True)
    )
    realm = world.realm[rows[:, None], columns]
    x, y = even_steps(dry.shape[1]) * sheet.width, even_steps(len(dry)) * sheet.height
    passes = round(max(sheet.scale, 1.5) ** 2 / 2) + 1
    land = blurred((~world.sea[rows[:, None], columns]).astype(np.float32), passes)
    washes, borders, later = [], [], np.ones_like(land)
    for index, faction in enumerate(world.factions):
        held = blurred((realm == index).astype(np.float32), passes)
        later -= held
        if held.max() > 0.5 and min(held.shape) > 1:
            washes.append(
                element(
                    "path",
                    d=sheet.traced(np.minimum(held, dry), 0.5),
                    fill=faction.colour,
                    stroke="none",
                )
            )
            inner = sheet.traced(blurred(np.minimum(held, dry), 3), 0.86)
            washes.append(
                element(
                    "path",
                    d=inner,
                    fill="none",
                    stroke=faction.colour,
                    stroke_width=3.4,
                    stroke_opacity=0.3,
                )
            )
            # Each border is drawn once: by the realm that comes first in the list.
            near = find_objects((held > 0).view(np.uint8))[0]
            hidden = (land[near] < 0.9) | (dry[near] < 0.8) | (held[near] + later[near] < 0.8)
            field = np.ma.masked_array(held[near], hidden)
            borders += [
                np.asarray(line)[::2]
                for line in contour_generator(
                    x[near[1]], y[near[0]], field, line_type="Separate"
                ).lines(0.5)
                if len(line) > 5
            ]
    dashes = element(
        "path",
        d=path_data(borders),
        fill="none",
        stroke=ink,
        stroke_width=0.9,
        stroke_opacity=0.75,
        stroke_dasharray="4 2.5 .5 2.5",
    )
    return group(washes, fill_opacity=strength, fill_rule="evenodd") + dashes


def zones(sheet: Sheet) -> str:
    world, reach = sheet.world, (sheet.world.zone + 0.5) * sheet.scale
    diamond = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)]) * reach
    shapes = (
        element(
            "path",
            d=path_data(
                (diamond + sheet.place(port.cell) for port in world.ports if port.faction == index),
                closed=True,
            ),
            fill=faction.colour,
            stroke=faction.colour,
        )
        for index, faction in enumerate(world.factions)
    )
    return group(shapes, fill_opacity=0.2, stroke_width=0.6)


def tracks(sheet: Sheet) -> str:
    """Darker where the boats went more often."""
    visits = sheet.fitted(np.log1p(sheet.world.tracks))
    visits = blurred(visits) * (1.6 if sheet.scale < 2 else 1)
    pixels = np.empty((*visits.shape, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = to_bytes(srgb(TRACK_INK)), to_bytes(np.tanh(visits * 0.4))
    return image(to_png(pixels, effort=2), "png", sheet.width, sheet.height)
