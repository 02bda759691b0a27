"""A world's map: its layers, from the bottom up, and its legend."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from seedscape.basics.progress import report
from seedscape.growth.worlds.records import GrownWorld
from seedscape.media.charts import engraving, features, furniture, margins, places, relief, signs
from seedscape.media.charts.drawing import (
    MARGIN,
    Fill,
    Layer,
    Lines,
    Mark,
    Shape,
    Sheet,
    Stroke,
    rectangle,
)
from seedscape.media.charts.glyphs import glyphs
from seedscape.media.charts.hexes import hexes
from seedscape.media.charts.inks import INKS, Inks
from seedscape.media.charts.labels import Lettering
from seedscape.media.charts.names import NamePlacer
from seedscape.media.charts.options import LAYERS
from seedscape.media.charts.projection import Projection
from seedscape.media.charts.realms import realms, wash_colour
from seedscape.media.charts.regions import place_for_rose
from seedscape.media.charts.view import view_of
from seedscape.media.charts.writers.raster import covered
from seedscape.options import ChartOptions

# The compass rose takes this fraction of the room round it, within bounds.
ROSE_FILL, SMALLEST_ROSE, LARGEST_ROSE = 0.66, 22, 62
ON_LAND = ("ground", "realms", "rivers")  # the layers that are clipped to it
KEY_LINE, KEY_SWATCH = np.array([(-10.0, 0), (10, 0)]), rectangle(-10, -7, 10, 7)
Drawings = dict[str, Callable[[], Iterable[Mark]]]


def world_sheet(world: GrownWorld, options: ChartOptions, shown: Collection[str]) -> Sheet:
    report("Drawing the map", 0.9)
    inks, (rows, columns) = INKS[options.style], world.height.shape
    view = view_of(options, (columns, rows), "cells", world.recipe.wrap)
    known = places.gazetteer_of(Projection(world, view), shown)
    outside, foot, title = [], float(MARGIN), options.title or world.name
    if "legend" in shown:
        keys, metres = _keys(world, known, inks, shown), world.cell / view.scale
        region = "A region" if title == world.name else f"A region of {world.name}"
        note = region if options.crop else ""
        marks, foot = margins.legend(view, title, note, keys, metres, inks.ink)
        outside.append(Layer("legend", marks))
    if "rulers" in shown:
        outside.append(Layer("rulers", list(margins.rulers(view, inks.ink))))
    projection = Projection(world, view.sized(options, foot))
    layers = _layers(projection, known, options, shown)
    return margins.framed(title, projection.view, foot, layers, outside, inks.ink, inks.paper)


def _layers(
    projection: Projection, known: places.Gazetteer, options: ChartOptions, shown: Collection[str]
) -> list[Layer]:
    inks, view, is_atlas = INKS[options.style], projection.view, options.style == "atlas"
    pens = inks.ink, inks.paper

    def drawn(pen: Stroke, lines: Lines) -> Stroke:
        dashes = tuple(each * projection.growth for each in pen.dashes)
        return pen._replace(lines=lines, width=pen.width * projection.growth, dashes=dashes)

    # What is mostly NumPy's work goes on beside the lettering, which is mostly Python's.
    with ThreadPoolExecutor(1) as beside:
        coast = projection.coast
        if is_atlas:
            ground = beside.submit(relief.land, projection, "relief" in shown, "realms" in shown)
        sea = beside.submit(relief.sea if is_atlas else engraving.sea, projection)
        if "realms" in shown:
            washes = beside.submit(realms, projection, inks.ink, inks.wash, inks.ribbon)
        routes = features.routes(projection) if "routes" in shown else []
        rivers = features.rivers(projection, inks.river) if "rivers" in shown else []
        roads = drawn(inks.road, features.roads(projection) if "roads" in shown else [])

        lined = covered(
            [each._replace(width=each.width + 1) for each in (*rivers, roads)], view.box
        )
        lettering = Lettering(projection.land, lined)
        for place, radius in known.radii():
            lettering.reserve(*projection.place(place.cell), radius * projection.growth)
        seas = projection.drawn([each.line for each in known.landmarks if each.kind == "sea"])
        x, y, room = place_for_rose(projection, lettering.taken, [*routes, *seas])
        radius = min(max(room * ROSE_FILL, SMALLEST_ROSE), LARGEST_ROSE)
        if "compass" in shown:
            lettering.reserve(x, y - radius * 0.15, radius * 1.2)  # with its N
        names = (
            NamePlacer(projection, lettering, inks).place_all(known, shown)
            if "names" in shown
            else []
        )

    def symbols(is_secret: bool) -> list[Mark]:
        listed = [place for place in known.places if place.secret == is_secret]
        ink = inks.secret if is_secret else inks.ink
        return [places.place_symbols(projection, listed, ink, inks.paper)]

    atlas: Drawings = {
        "ground": lambda: [ground.result()],
        "grid": lambda: furniture.graticule(projection, inks.ink),
    }
    sea_chart: Drawings = {
        "grid": lambda: furniture.rhumb_lines(view, x, y, inks.ink),
        "land": lambda: engraving.land(projection),
    }
    drawings: Drawings = {
        "sea": sea.result,
        "routes": lambda: [drawn(inks.route, routes)],
        **(atlas if is_atlas else sea_chart),
        "realms": lambda: washes.result(),
        "rivers": lambda: rivers,
        "coast": lambda: [drawn(inks.coast, coast)],
        "roads": lambda: [roads],
        "relief": lambda: [] if is_atlas else [glyphs(projection, lettering.taken | lined)],
        "tracks": lambda: [features.tracks(projection)],
        "zones": lambda: features.zones(projection),
        "hexes": lambda: hexes(view, options.hex_columns, *pens),
        "compass": lambda: furniture.compass_rose(x, y, radius, *pens),
        "towns": lambda: [places.town_symbols(projection, known, *pens)],
        "ports": lambda: [places.port_symbols(projection, known, *pens)],
        "places": lambda: symbols(False),
        "secrets": lambda: symbols(True),
        "names": lambda: names,
    }
    return [
        Layer(name, list(draw()), coast if name in ON_LAND else None)
        for name, draw in drawings.items()
        if name in shown or name not in LAYERS
    ]


def _keys(
    world: GrownWorld, known: places.Gazetteer, inks: Inks, shown: Collection[str]
) -> list[margins.Key]:
    """The legend's symbols, each with its words. It counts only what the map shows."""
    keys, pens = list[margins.Key](), (inks.ink, inks.paper)
    used = sorted({place.sign for place in known.places})
    inland = {town.faction for town in known.towns if "realms" in shown}
    counts = Counter(port.faction for port in known.ports)
    for index in sorted({*counts} | inland):
        faction, wash = world.factions[index], wash_colour(world.factions[index].colour)
        swatch: list[Shape] = [
            Fill([KEY_SWATCH], wash, inks.wash + 0.15),
            Stroke([KEY_SWATCH], wash, 1.4),
        ]
        count = counts[index]
        ports = "1 port" if count == 1 else f"{count} ports"
        dot = signs.port_symbol(faction.colour, *pens) if known.ports else []
        words = f"{faction.name}, {ports}" if count else faction.name
        keys.append(([*swatch * ("realms" in shown), *dot], words))
    if known.capitals & set(known.ports):
        keys.append((signs.port_symbol(inks.ink, *pens, is_capital=True), "Chief port"))
    if known.towns:
        keys.append((signs.town_symbol(*pens), "Other town" if "town" in used else "Town"))
    if "roads" in shown and world.roads:
        keys.append(([inks.road._replace(lines=[KEY_LINE])], "Road"))
    if "routes" in shown and world.routes:
        keys.append(([inks.route._replace(lines=[KEY_LINE])], "Sea route"))
    for sign in used:
        keys.append((signs.place_symbol(sign, *pens), sign.capitalize()))
    return keys
