"""A site's plan: its ground and water, contours, and a symbol for all that stands on it."""

from collections.abc import Collection, Iterator

import numpy as np

from seedscape.basics.arrays import Floats, runs_of
from seedscape.basics.curves import distances_along
from seedscape.growth.land.grids import blurred, far_corner
from seedscape.growth.sites.paths import path_line
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.charts import margins, plan_ground
from seedscape.media.charts.drawing import (
    INK,
    PAPER,
    Fill,
    Layer,
    Mark,
    Sheet,
    Stroke,
    Text,
    closed,
    text,
)
from seedscape.media.charts.fonts import ITALIC, REGULAR
from seedscape.media.charts.hexes import hexes
from seedscape.media.charts.labels import Lettering
from seedscape.media.charts.lines import contours
from seedscape.media.charts.options import ALL_PLAN_LAYERS
from seedscape.media.charts.symbols import draw_instances, keys_of
from seedscape.media.charts.view import Patch, View, view_of
from seedscape.options import ChartOptions

CONTOUR, FALLS = "#6b5230", "#24557f"
MOST_CONTOURS, CONTOUR_SAMPLES = 22, 385
INDEX_CONTOUR = 5  # every fifth is bold, and its longest lines carry its height
THIN_LINE, BOLD_LINE, LINE_OPACITY = 0.55, 1.1, 0.45
MOST_LABELS, SHORTEST_LABELLED, HEIGHT_SIZE = 4, 220, 12  # for each height; the sheet's units
LOWEST_LABELLED_FALL, FALLS_SIZE = 2.0, 15  # the first is metres

STREET, KERB, KERB_WIDTH = "#f3ead2", "#a8946f", 0.55


def plan_sheet(site: GrownSite, options: ChartOptions, shown: Collection[str]) -> Sheet:
    width, height = far_corner(site.height, site.cell).round(6).tolist()
    view = view_of(options, (width, height), "metres", wraps=False)
    surface = _surface(site, view)
    steps = (step * 10.0**power for power in range(-1, 5) for step in (1, 2, 5))
    interval = next(step for step in steps if step >= np.ptp(surface.values) / MOST_CONTOURS)
    note = f"Contours every {interval:g} m. North is up, and places are in metres."
    hidden = set(ALL_PLAN_LAYERS) - set(shown)
    keys = keys_of(site, view, hidden)
    notes, foot = margins.legend(view, options.title, note, keys, 1 / view.scale, INK)
    view = view.sized(options, foot)

    lettering = Lettering(np.ones((int(view.height) + 1, int(view.width) + 1), bool))
    falls = list(_waterfalls(site, view, lettering))
    lines, heights = _contours(surface, interval, view, lettering)
    water, shore = plan_ground.water(site, view)

    layers = [
        Layer("ground", [plan_ground.ground(site, view)]),
        Layer("contours", lines),
        Layer("streets", _streets(site, view)),
        Layer("water", water, shore.lines),
        Layer("shore", [shore]),
        *(
            Layer(name, draw_instances(site, name, view))
            for name in _instance_layers(site)
            if name not in hidden
        ),
        Layer("hexes", [] if "hexes" in hidden else hexes(view, options.hex_columns, INK, PAPER)),
        Layer("heights", heights),
        Layer("waterfalls", falls),
    ]
    outside = [Layer("notes", notes), Layer("rulers", list(margins.rulers(view, INK)))]
    layers, outside = (
        [each for each in listed if each.name not in hidden] for listed in (layers, outside)
    )
    return margins.framed("Plan", view, foot, layers, outside, INK, PAPER)


def _instance_layers(site: GrownSite) -> list[str]:
    """From the bottom up: what grows, then decks and walls, and then all that may stand on them."""
    still = sorted(
        (each for each in site.instances.assets if not each.moves),
        key=lambda each: not each.is_structure,
    )
    return [
        *dict.fromkeys(
            ("stones", "plants", "bridges", *(each.layer for each in still), "buildings")
        )
    ]


def _streets(site: GrownSite, view: View) -> list[Mark]:
    """All the kerbs go down first, so that streets open into one another."""
    ways = [(path_line(path), path.width) for path in site.footpaths]
    ways += [street for town in site.towns for street in town.streets]
    streets = [(view.on_sheet(line), width * view.scale) for line, width in ways]
    markets = [closed(view.on_sheet(town.market.corners()[0])) for town in site.towns]
    return [
        *(Stroke([line], KERB, width + 2 * KERB_WIDTH) for line, width in streets),
        Stroke(markets, KERB, 4 * KERB_WIDTH),
        *(Stroke([line], STREET, width) for line, width in streets),
        Fill(markets, STREET),
        Stroke(markets, STREET, 2 * KERB_WIDTH),
    ]


def _surface(site: GrownSite, view: View) -> Patch:
    """Of the ground and the water, no finer than contours need."""
    patch = view.patch(np.fmax(site.height, site.water), has_corners=True)
    skip = max(max(patch.values.shape) // CONTOUR_SAMPLES, 1)
    values = blurred(patch.values[::skip, ::skip], 2)
    return patch._replace(values=values, first=patch.first / skip, step=patch.step * skip)


def _contours(
    surface: Patch, interval: float, view: View, lettering: Lettering
) -> tuple[list[Mark], list[Text]]:
    """The lines, and the heights written along them."""
    low, high = surface.values.min(), surface.values.max()
    levels = range(int(low // interval) + 1, int(high // interval) + 1)
    # A hair above each level, so that still water at that very level gets no contour.
    traced = contours(surface, [(level + 0.01) * interval for level in levels], view.zoom / 2)
    thin, bold, heights = list[Floats](), list[Floats](), []
    for level, lines in zip(levels, traced, strict=True):
        if level % INDEX_CONTOUR:
            thin += lines
            continue
        bold += lines
        name = text(f"{level * interval:g}", 0, 0, HEIGHT_SIZE, REGULAR, CONTOUR, halo=PAPER)
        parts = [line[first:stop] for line in lines for first, stop in runs_of(view.shows(line))]
        for line in sorted(parts, key=len)[-MOST_LABELS:]:
            if distances_along(line)[-1] > SHORTEST_LABELLED:
                heights.append(lettering.along(name, line, on_land=True, dearest=0.5, shifts=(0,)))
    pens = (thin, THIN_LINE), (bold, BOLD_LINE)
    strokes: list[Mark] = [Stroke(lines, CONTOUR, width, LINE_OPACITY) for lines, width in pens]
    return strokes, [each for each in heights if each]


def _waterfalls(site: GrownSite, view: View, lettering: Lettering) -> Iterator[Text]:
    for fall in sorted(site.waterfalls, key=lambda fall: -fall.height):
        place = view.on_sheet(fall.at)
        if fall.height >= LOWEST_LABELLED_FALL and view.shows(place):
            name = text(
                f"Falls, {fall.height:.0f} m",
                place[0],
                place[1],
                FALLS_SIZE,
                ITALIC,
                FALLS,
                halo=PAPER,
            )
            if placed := lettering.beside(name, fall.width * 0.7 * view.scale + 4):
                yield placed
