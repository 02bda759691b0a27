"""A site's plan: painted ground, contours and water, under its symbols."""

from collections.abc import Callable, Collection

import numpy as np
from contourpy import contour_generator

from seedscape.basics.arrays import Floats, blend, smoothstep
from seedscape.basics.colour import mixed, srgb, to_bytes
from seedscape.basics.curves import shares_along
from seedscape.basics.looks import WATER
from seedscape.growth.land.grids import blurred, far_corner, gradients, resized
from seedscape.growth.sites.cover import ground_colours, ground_cover
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.charts import symbols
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

# Water is paler on paper, so that marks show on it.
SHALLOW, DEEP = mixed(WATER.shallow, WATER.foam, 0.45), mixed(WATER.deep, WATER.foam, 0.15)
SHORE, CONTOUR = "#3c6f86", "#5b4a2c"
UPLAND = "#eadfb4"
CONTOUR_CELLS = 385
# A contour of this many points is long enough to carry its height.
LETTERED = 70
FOOT = 78
HALO = {"stroke": PAPER, "stroke_width": 3, "stroke_opacity": 0.8, "paint_order": "stroke"}


def plan_svg(site: GrownSite, shown: Collection[str]) -> str:
    corner = far_corner(site.height, site.cell)
    scale = SHEET / corner.max()
    width, height = (corner * scale).tolist()
    contours, heights, interval = _contours(site, width, height)
    drawings: dict[str, Callable[[], str]] = {
        "ground": lambda: picture(
            _ground(site, max(round(height), 2), max(round(width), 2)), width, height
        ),
        "contours": lambda: contours,
        "shore": lambda: _shore(site, width, height),
        "stones": lambda: symbols.stones(site, scale),
        "plants": lambda: symbols.plants(site, scale),
        "bridges": lambda: symbols.bridges(site, scale),
        "buildings": lambda: symbols.buildings(site, scale),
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


def _ground(site: GrownSite, rows: int, columns: int) -> np.ndarray:
    cover = ground_cover(site, (rows, columns))
    colours: Floats = ground_colours(site, cover) / np.float32(255)
    # Meadows are evened out, so that what varies is the land's height and slope.
    meadow = np.average(colours[::8, ::8], (0, 1), cover.grass[::8, ::8] + 1e-6)
    colours = blend(colours, meadow.astype(np.float32), cover.grass[..., None] * 0.6)
    rise = (site.height - site.height.min()) / (np.ptp(site.height) + 1e-6)
    colours = blend(colours, srgb(UPLAND), resized(rise, (rows, columns))[..., None] * 0.5)
    colours = blend(colours, srgb(PAPER), 0.16)
    south, east = gradients(site.height, site.cell)
    light = (east + south) / max(float(np.std(east + south)) * 2, 0.02)
    colours *= 1 + np.tanh(resized(light, (rows, columns)))[..., None] * (0.17, 0.16, 0.11)
    depth = resized(site.depth, (rows, columns))[..., None]
    water = blend(srgb(SHALLOW), srgb(DEEP), smoothstep(0, 2.2, depth))
    foam = resized(site.waters.flow[..., 2], (rows, columns))[..., None]
    return to_bytes(np.where(depth > 0, blend(water, 1.0, foam * foam), colours))


def _shore(site: GrownSite, width: float, height: float) -> str:
    rows, columns = site.height.shape
    rings = outlines(site.depth, 0, shares_along(columns) * width, shares_along(rows) * height)
    return element(
        "path", d=path_data(rings, closed=True), fill="none", stroke=SHORE, stroke_width=1.2
    )


def _contours(site: GrownSite, width: float, height: float) -> tuple[str, str, float]:
    """The lines, the heights written on every fifth, and the metres between them."""
    rows, columns = (min(side, CONTOUR_CELLS) for side in site.height.shape)
    ground = blurred(resized(np.fmax(site.height, site.water), (rows, columns)), 2)
    steps = (step * 10.0**power for power in range(-1, 5) for step in (1, 2, 5))
    interval = next(step for step in steps if step >= np.ptp(ground) / 22)
    tracer = contour_generator(
        shares_along(columns) * width, shares_along(rows) * height, ground, line_type="Separate"
    )
    levels = range(int(ground.min() // interval) + 1, int(ground.max() // interval) + 1)
    lines, heights = [], []
    for level in levels:
        # A hair above each level, so that still water at that very level gets no contour.
        traced = [np.asarray(line) for line in tracer.lines((level + 0.01) * interval)]
        lines.append(element("path", d=path_data(traced), stroke_width=0.55 if level % 5 else 1.2))
        for line in sorted(traced, key=len)[-6:] if level % 5 == 0 else ():
            x, y = line[len(line) // 2]
            if len(line) > LETTERED and 20 < x < width - 20 and 20 < y < height - 20:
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
        if fall.height >= 2
    )
    return group(labels, font_size=16, **HALO)
