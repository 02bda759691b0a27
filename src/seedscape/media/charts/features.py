"""What is drawn on the land and sea in either look: rivers, ways, zones and tracks."""

from collections.abc import Iterator

import numpy as np

from seedscape.basics.arrays import Bytes, Floats
from seedscape.basics.colour import srgb, to_bytes
from seedscape.growth.land.grids import blurred
from seedscape.growth.worlds.rivers import SMALLEST_RIVER
from seedscape.media.charts.amplify import resampled
from seedscape.media.charts.drawing import Fill, Mark, Picture, Stroke, closed
from seedscape.media.charts.lines import stretches
from seedscape.media.charts.projection import Projection

TRACK_INK = "#7a1f5c"
# A river's width grows from the first, by the second times the root of its flow, to the third.
THINNEST_RIVER, RIVER_GROWTH, WIDEST_RIVER = 0.36, 0.38, 2.9
RIVER_SWELL = 0.3  # Its width goes as this power of how much a crop enlarges it.
PEN_RATIO = 1.13  # from each width of pen to the next
RIVER_SMOOTHING, ROAD_SMOOTHING, ROUTE_SMOOTHING = 3, 4, 4  # passes of a blur along the cells


def rivers(projection: Projection, colour: str) -> list[Stroke]:
    """Each widens with its flow, as a run of strokes from ever broader pens."""
    world, lines = projection.world, []
    swell = projection.enlargement**RIVER_SWELL
    courses = projection.courses([river.cells for river in world.rivers], RIVER_SMOOTHING)
    for index, stretch, line in courses:
        flow = world.rivers[index].flow[stretch] / (SMALLEST_RIVER * world.height.size)
        growth = RIVER_GROWTH * np.sqrt(np.maximum(flow - 0.8, 0.02))
        widths = np.minimum(THINNEST_RIVER + growth, WIDEST_RIVER) * swell
        lines.append(np.column_stack([line, np.log(widths) / np.log(PEN_RATIO)]))
    by_pen: dict[int, list[Floats]] = {}
    for line in projection.drawn(lines, is_ragged=True):
        for pen, stretch_drawn in stretches(line[:, :2], line[:, 2].round().astype(int)):
            by_pen.setdefault(pen, []).append(stretch_drawn)
    return [Stroke(drawn, colour, float(PEN_RATIO**pen)) for pen, drawn in sorted(by_pen.items())]


def roads(projection: Projection) -> list[Floats]:
    courses = projection.courses([way.cells for way in projection.world.roads], ROAD_SMOOTHING)
    return projection.drawn([line for _, _, line in courses])


def routes(projection: Projection) -> list[Floats]:
    world = projection.world

    paths = [
        np.vstack([world.ports[way.start].cell, way.cells, world.ports[way.end].cell])
        for way in world.routes
    ]
    courses = projection.courses(paths, ROUTE_SMOOTHING, at_sea=True)
    return projection.drawn([line for _, _, line in courses])


def zones(projection: Projection) -> Iterator[Mark]:
    world = projection.world
    diamond = closed(np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])) * (world.zone + 0.5)
    shifts = (-1, 0, 1) if projection.view.wraps else (0,)
    for index, faction in enumerate(world.factions):
        rings = [
            projection.view.on_sheet(diamond + port.cell + (0.5 + shift * world.sea.shape[1], 0.5))
            for port in world.ports
            if port.faction == index
            for shift in shifts
        ]
        reach = (world.zone + 1) * 2 * projection.scale
        rings = [ring for ring in rings if projection.view.shows(ring[0], reach)]
        yield from (Fill(rings, faction.colour, 0.2), Stroke(rings, faction.colour, 0.6))


def tracks(projection: Projection) -> Picture:
    """Darker where the boats went more often."""
    patch = projection.patch(np.log1p(projection.world.tracks))
    visits = blurred(patch.values) * 1.6 if projection.scale < 2 else patch.values
    opacity = np.ascontiguousarray(np.tanh(visits * 0.4)[..., None], np.float32)

    def paint(x: Floats, y: Floats) -> Bytes:
        pixels = np.empty((len(y), len(x), 4), np.uint8)
        pixels[..., :3] = to_bytes(srgb(TRACK_INK))
        pixels[..., 3:] = to_bytes(resampled(opacity, *patch.indices(x, y)))
        return pixels

    return Picture(paint, projection.view.box, finest=max(4 / patch.step[0], 1))
