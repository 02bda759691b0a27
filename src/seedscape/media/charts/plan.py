"""A site's plan as SVG: hillshaded ground and water, contours by marching squares, and symbols."""

from collections.abc import Callable, Collection
from functools import partial

import numpy as np
from contourpy import contour_generator

from seedscape.basics.arrays import Bytes, Floats, blend, smoothstep
from seedscape.basics.colour import mixed, srgb, to_bytes
from seedscape.basics.curves import fractions_along
from seedscape.basics.looks import WATER
from seedscape.growth.land.grids import blurred, far_corner, gradients, resized
from seedscape.growth.sites.cover import ground_colours, ground_cover
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.charts.drawing import (
    PAPER,
    SHEET,
    document,
    element,
    group,
    outlines,
    path_data,
    picture,
    rulers,
    scale_bar,
    text,
)
from seedscape.media.charts.options import PLAN_LAYERS
from seedscape.media.charts.symbols import draw_instances

# Water is paler on paper, so that marks show on it.
SHALLOW, DEEP = mixed(WATER.shallow, WATER.foam, 0.45), mixed(WATER.deep, WATER.foam, 0.15)
FULL_DEPTH = 2.2  # metres of water that have the deep colour
SHORE, CONTOUR, UPLAND = "#3c6f86", "#5b4a2c", "#eadfb4"
# How far the ground's colours are blended: grass toward its mean, the summit toward UPLAND, and
# all of it toward the paper.
EVEN_GRASS, UPLAND_TINT, PAPER_TINT = 0.6, 0.5, 0.16
HILLSHADE = (0.17, 0.16, 0.11)  # the most that a slope changes red, green and blue
GENTLEST_SHADED = 0.02  # a slope; on land flatter than this, shading fades

MOST_CONTOURS, CONTOUR_CELLS = 22, 385
INDEX_CONTOUR = 5  # every fifth is bold, and its longest lines carry its height
THIN_LINE, BOLD_LINE = 0.55, 1.2
MOST_LABELS, SHORTEST_LABELLED, LABEL_MARGIN = 6, 70, 20  # for each height; points; from the edge
LOWEST_LABELLED_FALL = 2.0  # metres

# From the bottom up. The layer of any other kind of thing goes over these.
INSTANCE_LAYERS = ("stones", "plants", "bridges", "buildings")
FOOT = 78  # the paper below the plan
HALO = {"stroke": PAPER, "stroke_width": 3, "stroke_opacity": 0.8, "paint_order": "stroke"}


def plan_svg(site: GrownSite, shown: Collection[str]) -> str:
    corner = far_corner(site.height, site.cell)
    scale = SHEET / corner.max()
    width, height = (corner * scale).tolist()
    contours, heights, interval = _contours(site, width, height)
    pixels = max(round(height), 2), max(round(width), 2)
    still_layers = (asset.layer for asset in site.instances.assets if not asset.moves)
    drawings: dict[str, Callable[[], str]] = {
        "ground": lambda: picture(_ground(site, pixels), width, height),
        "contours": lambda: contours,
        "shore": lambda: _shore(site, width, height),
        **{
            layer: partial(draw_instances, site.instances, layer, scale)
            for layer in (*INSTANCE_LAYERS, *still_layers)
        },
        "heights": lambda: heights,
        "waterfalls": lambda: _waterfalls(site, scale),
    }
    hidden = set(PLAN_LAYERS) - set(shown)
    layers = {name: draw() for name, draw in drawings.items() if name not in hidden}
    note = f"Contours every {interval:g} m. North is up, and places are in metres."
    margins = {
        "notes": text(note, 0, height + 46, font_size=16),
        "scale": scale_bar(width, height + 44, 1 / scale),
    }
    if "rulers" in shown:
        margins["rulers"] = rulers(width, height, scale)
    return document(width, height, FOOT, layers, margins)


def _ground(site: GrownSite, shape: tuple[int, int]) -> Bytes:
    cover = ground_cover(site, shape)
    colours: Floats = ground_colours(site, cover) / np.float32(255)
    # Meadows are evened out, so that what varies is the land's height and slope.
    meadow = np.average(colours[::8, ::8], (0, 1), cover.grass[::8, ::8] + 1e-6)
    colours = blend(colours, meadow.astype(np.float32), cover.grass[..., None] * EVEN_GRASS)
    rise = (site.height - site.height.min()) / (np.ptp(site.height) + 1e-6)
    colours = blend(colours, srgb(UPLAND), resized(rise, shape)[..., None] * UPLAND_TINT)
    colours = blend(colours, srgb(PAPER), PAPER_TINT)
    # Lit from the north-west, and scaled to this land's own slopes.
    south, east = gradients(site.height, site.cell)
    light = (east + south) / max(float(np.std(east + south)) * 2, GENTLEST_SHADED)
    colours *= 1 + np.tanh(resized(light, shape))[..., None] * HILLSHADE

    depth, foam = (resized(grid, shape)[..., None] for grid in (site.depth, site.waters.foam))
    water = blend(srgb(SHALLOW), srgb(DEEP), smoothstep(0, FULL_DEPTH, depth))
    return to_bytes(np.where(depth > 0, blend(water, 1.0, foam * foam), colours))


def _shore(site: GrownSite, width: float, height: float) -> str:
    rows, columns = site.height.shape
    rings = outlines(
        site.depth, 0, fractions_along(columns) * width, fractions_along(rows) * height
    )
    return element(
        "path", d=path_data(rings, closed=True), fill="none", stroke=SHORE, stroke_width=BOLD_LINE
    )


def _contours(site: GrownSite, width: float, height: float) -> tuple[str, str, float]:
    """The lines, the heights written on them, and the metres between them."""
    rows, columns = (min(side, CONTOUR_CELLS) for side in site.height.shape)
    ground = blurred(resized(np.fmax(site.height, site.water), (rows, columns)), 2)
    steps = (step * 10.0**power for power in range(-1, 5) for step in (1, 2, 5))
    interval = next(step for step in steps if step >= np.ptp(ground) / MOST_CONTOURS)
    tracer = contour_generator(
        fractions_along(columns) * width,
        fractions_along(rows) * height,
        ground,
        line_type="Separate",
    )
    levels = range(int(ground.min() // interval) + 1, int(ground.max() // interval) + 1)
    lines, heights = [], []
    for level in levels:
        # A hair above each level, so that still water at that very level gets no contour.
        traced = [np.asarray(line) for line in tracer.lines((level + 0.01) * interval)]
        is_index = level % INDEX_CONTOUR == 0
        weight = BOLD_LINE if is_index else THIN_LINE
        lines.append(element("path", d=path_data(traced), stroke_width=weight))
        if not is_index:
            continue
        for line in sorted(traced, key=len)[-MOST_LABELS:]:
            x, y = line[len(line) // 2]
            if len(line) > SHORTEST_LABELLED and min(x, y, width - x, height - y) > LABEL_MARGIN:
                heights.append(text(f"{level * interval:g}", x, y + 4))
    lettered = group(heights, font_size=13, text_anchor="middle", fill=CONTOUR, **HALO)
    return group(lines, fill="none", stroke=CONTOUR, stroke_opacity=0.42), lettered, interval


def _waterfalls(site: GrownSite, scale: float) -> str:
    labels = (
        text(
            f"Falls, {fall.height:.0f} m",
            (fall.at[0] + fall.width * 0.7) * scale + 4,
            fall.at[1] * scale + 5,
        )
        for fall in site.waterfalls
        if fall.height >= LOWEST_LABELLED_FALL
    )
    return group(labels, font_size=16, **HALO)
