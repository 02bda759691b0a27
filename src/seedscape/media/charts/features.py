"""What is drawn on the land and sea in either look: rivers, realms, ways, zones and tracks."""

import numpy as np
from contourpy import contour_generator
from scipy.ndimage import find_objects

from seedscape.basics.arrays import midpoints
from seedscape.basics.colour import srgb, to_bytes
from seedscape.basics.curves import sideways
from seedscape.formats.images import to_png
from seedscape.growth.land.grids import blurred
from seedscape.growth.worlds.networks import Way
from seedscape.growth.worlds.rivers import SMALLEST_RIVER
from seedscape.media.charts.drawing import element, group, image, path_data
from seedscape.media.charts.projection import Projection

TRACK_INK = "#7a1f5c"
# A river's half-width grows from the first, by the second times the root of its flow, to the third.
THINNEST_RIVER, RIVER_GROWTH, WIDEST_RIVER = 0.08, 0.19, 1.35
RIVER_SMOOTHING = 1.5
# The deeper band inside a realm's bounds: the contour of its blurred mask, and the pen.
BAND_LEVEL, BAND_PEN = 0.86, {"stroke_width": 3.4, "stroke_opacity": 0.3}
BORDER_PEN = {"stroke_width": 0.9, "stroke_opacity": 0.75, "stroke_dasharray": "4 2.5 .5 2.5"}
SHORTEST_BORDER = 6  # points


def rivers(projection: Projection, colour: str) -> str:
    """Each is a filled shape, which widens with its flow."""
    world, shapes = projection.world, []
    courses = (river.cells for river in world.rivers)
    for index, stretch, line in projection.smooth_lines(courses, RIVER_SMOOTHING):
        flow = world.rivers[index].flow[stretch] / (SMALLEST_RIVER * world.height.size)
        half = THINNEST_RIVER + RIVER_GROWTH * np.sqrt(np.maximum(flow - 0.8, 0.02))
        side = sideways(line) * np.minimum(half, WIDEST_RIVER)[:, None]
        step = max(int(2 / projection.scale), 1)
        some = np.unique(np.append(np.arange(0, len(line), step), len(line) - 1))
        shapes.append(np.vstack([(line + side)[some], (line - side)[some[::-1]]]))
    return element(
        "path", d=path_data(shapes, closed=True), fill=colour, stroke=colour, stroke_width=0.25
    )


def ways(
    projection: Projection,
    listed: tuple[Way, ...],
    smoothing: float,
    at_sea: bool = False,
    **pen: object,
) -> str:
    step = max(int(3 / projection.scale), 1)
    lines = (
        np.vstack([line[:-1:step], line[-1]])
        for _, _, line in projection.smooth_lines((way.cells for way in listed), smoothing, at_sea)
    )
    return element("path", d=path_data(lines), fill="none", **pen)


def realms(projection: Projection, ink: str, strength: float) -> str:
    """A wash of each faction's colour that deepens toward its bounds, and dashed inland borders."""
    world, dry = projection.world, projection.dryness[::2, ::2]
    rows, columns = (
        np.minimum(midpoints(count) * cells, cells - 1).astype(int)
        for count, cells in zip(dry.shape, world.realm.shape, strict=True)
    )
    realm = world.realm[rows[:, None], columns]
    x, y = midpoints(dry.shape[1]) * projection.width, midpoints(len(dry)) * projection.height
    passes = round(max(projection.scale, 1.5) ** 2 / 2) + 1
    land = blurred((~world.sea[rows[:, None], columns]).astype(np.float32), passes)
    washes, borders, later = [], [], np.ones_like(land)
    for index, faction in enumerate(world.factions):
        held = blurred((realm == index).astype(np.float32), passes)
        later -= held
        if held.max() <= 0.5 or min(held.shape) <= 1:
            continue
        ashore = np.minimum(held, dry)
        wash, band = (
            projection.traced(ashore, 0.5),
            projection.traced(blurred(ashore, 3), BAND_LEVEL),
        )
        washes.append(element("path", d=wash, fill=faction.colour, stroke="none"))
        washes.append(element("path", d=band, fill="none", stroke=faction.colour, **BAND_PEN))
        # Each border is drawn once, by the realm that comes first in the list, and only inland.
        near = find_objects((held > 0).view(np.uint8))[0]
        hidden = (land[near] < 0.9) | (dry[near] < 0.8) | (held[near] + later[near] < 0.8)
        field = np.ma.masked_array(held[near], hidden)
        lines = contour_generator(x[near[1]], y[near[0]], field, line_type="Separate").lines(0.5)
        borders += [np.asarray(line)[::2] for line in lines if len(line) >= SHORTEST_BORDER]
    dashes = element("path", d=path_data(borders), fill="none", stroke=ink, **BORDER_PEN)
    return group(washes, fill_opacity=strength, fill_rule="evenodd") + dashes


def zones(projection: Projection) -> str:
    world, reach = projection.world, (projection.world.zone + 0.5) * projection.scale
    diamond = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)]) * reach
    shapes = []
    for index, faction in enumerate(world.factions):
        own = (projection.place(port.cell) for port in world.ports if port.faction == index)
        outline = path_data((diamond + place for place in own), closed=True)
        shapes.append(element("path", d=outline, fill=faction.colour, stroke=faction.colour))
    return group(shapes, fill_opacity=0.2, stroke_width=0.6)


def tracks(projection: Projection) -> str:
    """Darker where the boats went more often."""
    visits = projection.fitted(np.log1p(projection.world.tracks))
    visits = blurred(visits) * (1.6 if projection.scale < 2 else 1)
    pixels = np.empty((*visits.shape, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = to_bytes(srgb(TRACK_INK)), to_bytes(np.tanh(visits * 0.4))
    return image(to_png(pixels, effort=2), "png", projection.width, projection.height)
