"""A world as GeoJSON (RFC 7946): longitude then latitude, with outer rings anticlockwise."""

from typing import Any

import numpy as np
from contourpy import contour_generator

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.growth.worlds.networks import Way
from seedscape.growth.worlds.records import GrownWorld
from seedscape.media.charts.globe import degrees_of, is_upside_down, metres_along


def geojson(world: GrownWorld) -> dict[str, Any]:
    """The map is centred on longitude 0, so that no shape crosses the antimeridian."""
    places = [place for listed in (world.ports, world.towns) for place in listed]

    def areas(region: Flags) -> dict[str, Any]:
        tracer = contour_generator(z=np.pad(region, 1).astype(np.float32), fill_type="OuterOffset")
        # Rows run south, which turns every ring over.
        turn = 1 if is_upside_down(world) else -1
        polygons = [
            [degrees_of(world, ring - 1)[::turn] for ring in np.split(points, starts[1:-1])]
            for points, starts in zip(*tracer.filled(0.5, 2), strict=True)
        ]
        return {"type": "MultiPolygon", "coordinates": polygons}

    def line(cells: Integers) -> dict[str, Any]:
        pieces = _cut_at_the_seam(cells, world.height.shape[1])
        return {
            "type": "MultiLineString",
            "coordinates": [degrees_of(world, piece) for piece in pieces if len(piece) > 1],
        }

    def point(cell: tuple[int, int]) -> dict[str, Any]:
        return {"type": "Point", "coordinates": degrees_of(world, cell)}

    def way_shape(way: Way) -> tuple[dict[str, Any], dict[str, Any]]:
        start, end, cells = places[way.start], places[way.end], way.cells
        if len(cells) == 1:  # Two ports share a harbour.
            cells = np.vstack([start.cell, cells, end.cell])
        geometry = line(cells)
        return geometry, {
            "from": start.name,
            "to": end.name,
            "metres": round(sum(map(metres_along, geometry["coordinates"])), 1),
            "map_metres": round(way.length * world.cell, 1),
        }

    shapes: list[tuple[str, dict[str, Any], dict[str, Any]]] = [
        ("land", areas(~world.sea), {}),
        ("lakes", areas(world.water > 0), {}),
    ]
    shapes += [
        ("realm", areas(world.realm == index), each._asdict())
        for index, each in enumerate(world.factions)
    ]
    shapes += [
        ("river", line(river.cells), {"flow": float(river.flow[-1])}) for river in world.rivers
    ]
    for layer, ways in (("route", world.routes), ("road", world.roads)):
        shapes += [(layer, *way_shape(way)) for way in ways]
    shapes += [("port", point(port.cell), port._asdict()) for port in world.ports]
    shapes += [("town", point(town.cell), town._asdict()) for town in world.towns]
    shapes += [("place", point(place.cell), place._asdict()) for place in world.places]
    for landmark in world.landmarks:
        about = landmark._asdict()
        course = {"type": "LineString", "coordinates": degrees_of(world, about.pop("line"))}
        shapes.append(("landmark", course, about))
    features = [
        {"type": "Feature", "geometry": geometry, "properties": {"layer": layer, **properties}}
        for layer, geometry, properties in shapes
        if len(geometry["coordinates"])
    ]
    return {"type": "FeatureCollection", "features": features}


def _cut_at_the_seam(cells: Integers, columns: int) -> list[Floats]:
    """A line that leaves by one edge and comes in by the other runs right up to both."""
    pieces = np.split(cells.astype(float), np.flatnonzero(np.abs(np.diff(cells[:, 0])) > 1) + 1)
    for index in range(1, len(pieces)):
        before, after = pieces[index - 1], pieces[index]
        row = (before[-1, 1] + after[0, 1]) / 2
        west, east = (-0.5, row), (columns - 0.5, row)
        leaves, enters = (east, west) if before[-1, 0] > after[0, 0] else (west, east)
        pieces[index - 1], pieces[index] = np.vstack([before, leaves]), np.vstack([enters, after])
    return pieces
