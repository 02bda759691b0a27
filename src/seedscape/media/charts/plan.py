"""A site's plan: painted ground, contours, water, bridges and planting."""

import numpy as np
from contourpy import contour_generator
from scipy.spatial import ConvexHull

from seedscape.basics.arrays import Floats, blend, smoothstep
from seedscape.basics.colour import encode, ramp, srgb, to_bytes, to_hex
from seedscape.basics.curves import shares_along
from seedscape.growth.land.grids import blurred, far_corner, gradients, resized
from seedscape.growth.plants.plant import TWIG, Plant
from seedscape.growth.props.solids import part_solid
from seedscape.growth.sites.cover import ground_colours, ground_cover
from seedscape.growth.sites.life import is_animal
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
    scale_bar,
    text,
)

SHALLOW, DEEP, SHORE, CONTOUR, TIMBER = "#a5d6d2", "#4d95b8", "#3c6f86", "#5b4a2c", "#9a5a35"
CONTOUR_CELLS = 385
FOOT = 78


def plan_svg(site: GrownSite) -> str:
    corner = far_corner(site.height, site.cell)
    scale = SHEET / corner.max()
    width, height = (corner * scale).tolist()
    contours, interval = _contours(site, width, height)
    layers = {
        "ground": picture(
            _ground(site, max(round(height), 2), max(round(width), 2)), width, height
        ),
        "contours": contours,
        "shore": _shore(site, width, height),
        "stones": _stones(site, scale),
        "plants": _plants(site, scale),
        "bridges": _bridges(site, scale),
        "buildings": _buildings(site, scale),
        "waterfalls": _waterfalls(site, scale),
    }
    note = f"Contours every {interval:g} m. North is up."
    margins = {
        "notes": text(note, 0, height + 46, font_size=16),
        "scale": scale_bar(width, height + 44, 1 / scale),
    }
    return document(width, height, FOOT, layers, margins)


def _ground(site: GrownSite, rows: int, columns: int) -> np.ndarray:
    colours = blend(
        ground_colours(site, ground_cover(site, (rows, columns))) / 255, srgb(PAPER), 0.26
    )
    south, east = gradients(site.height, site.cell)
    colours *= 1 + np.tanh(resized(east + south, (rows, columns)) * 0.7)[..., None] * (
        0.2,
        0.19,
        0.13,
    )
    depth = resized(_depth(site), (rows, columns))[..., None]
    water = blend(srgb(SHALLOW), srgb(DEEP), smoothstep(0, 2.2, depth))
    foam = resized(site.waters.flow[..., 2], (rows, columns))[..., None]
    return to_bytes(np.where(depth > 0, blend(water, 1.0, foam * foam), colours))


def _depth(site: GrownSite) -> Floats:
    """Negative on dry land."""
    depth = site.level - site.height
    return np.where(site.wet, depth, -np.abs(depth) - 1e-4)


def _shore(site: GrownSite, width: float, height: float) -> str:
    rows, columns = site.height.shape
    rings = outlines(_depth(site), 0, shares_along(columns) * width, shares_along(rows) * height)
    return element(
        "path", d=path_data(rings, closed=True), fill="none", stroke=SHORE, stroke_width=1.2
    )


def _contours(site: GrownSite, width: float, height: float) -> tuple[str, float]:
    rows, columns = (min(side, CONTOUR_CELLS) for side in site.height.shape)
    ground = blurred(resized(np.fmax(site.height, site.water), (rows, columns)), 2)
    steps = (step * 10.0**power for power in range(-1, 5) for step in (1, 2, 5))
    interval = next(step for step in steps if step >= np.ptp(ground) / 22)
    tracer = contour_generator(
        shares_along(columns) * width, shares_along(rows) * height, ground, line_type="Separate"
    )
    levels = range(int(ground.min() // interval) + 1, int(ground.max() // interval) + 1)
    # A hair above each level, so that still water at that very level gets no contour.
    lines = (
        element(
            "path",
            d=path_data(map(np.asarray, tracer.lines((level + 0.01) * interval))),
            stroke_width=0.55 if level % 5 else 1.2,
        )
        for level in levels
    )
    return group(lines, fill="none", stroke=CONTOUR, stroke_opacity=0.42), interval


def _symbol(plant: Plant, index: int) -> str:
    """The plant from above, in metres: its own clumps, lowest first."""
    paints = np.concatenate([plant.clumps.paint, plant.blades.tip_paint[-1:], [TWIG]])
    dark, middle, light = map(to_hex, encode(ramp(plant.palette[paints[0]], [0.25, 0.55, 0.78])))
    radius = plant.width / 2
    shadow = element(
        "circle",
        cx=radius * 0.2,
        cy=radius * 0.2,
        r=radius * 0.92,
        fill="#1d3028",
        fill_opacity=0.22,
    )
    if plant.height < 2 or not len(plant.clumps.limb):
        return group(
            [shadow, element("circle", r=radius * 0.8, fill=middle, fill_opacity=0.9)],
            id=f"plant-{index}",
        )
    some = np.argsort(plant.clumps.centre[:, 1], kind="stable")[:: len(plant.clumps.limb) // 14 + 1]
    circles = [shadow, element("circle", r=radius * 0.84, fill=dark)]
    for x, _, y in (plant.clumps.centre[some] * 0.72).tolist():
        fill = light if x + y < -radius * 0.25 else middle if x + y < radius * 0.45 else dark
        circles.append(element("circle", cx=x, cy=y, r=radius * 0.36, fill=fill))
    return group(circles, id=f"plant-{index}")


def _plants(site: GrownSite, scale: float) -> str:
    planting = site.planting
    heights = np.array([plant.height for plant in planting.siblings])[planting.sibling]
    order = np.argsort(heights + planting.at[:, 1] * 0.1, kind="stable")
    rows = zip(
        planting.sibling[order].tolist(),
        (planting.at[order] * scale).tolist(),
        (planting.scale[order] * scale).tolist(),
        strict=True,
    )
    uses = (
        element(
            "use", href=f"#plant-{index}", transform=f"translate({x:.1f} {y:.1f})scale({size:.3g})"
        )
        for index, (x, _, y), size in rows
    )
    return element(
        "defs", "".join(map(_symbol, planting.siblings, range(len(planting.siblings))))
    ) + "".join(uses)


def _stones(site: GrownSite, scale: float) -> str:
    shown = ~is_animal(site.props) & (site.props.scale * scale > 2)
    rows = zip(
        (site.props.at[shown] * scale).tolist(),
        (site.props.scale[shown] * scale / 2).tolist(),
        strict=True,
    )
    return group(
        (element("circle", cx=x, cy=y, r=radius) for (x, _, y), radius in rows),
        fill="#b5b1a8",
        stroke="#6d6a66",
        stroke_width=0.4,
    )


def _bridges(site: GrownSite, scale: float) -> str:
    return "".join(
        element(
            "path",
            d=path_data([bridge.ends[:, ::2] * scale]),
            stroke=colour,
            stroke_width=bridge.width * scale * share,
            stroke_linecap="butt",
        )
        for bridge in site.bridges
        for colour, share in ((TIMBER, 1.25), ("#dcb884", 0.8))
    )


def _buildings(site: GrownSite, scale: float) -> str:
    """Each part from above, the lowest first."""
    parts = [part for each in site.buildings for part in each.prop().parts]
    outlines = []
    for part in sorted(
        parts,
        key=lambda part: max(part.start[1], part.end[1]) + part.tall / 2 * (part.shape != "rod"),
    ):
        if part.wide > 1.5:
            corners = part_solid(part).points[:, ::2] * scale
            outline = path_data([corners[ConvexHull(corners).vertices]]) + "Z"
            outlines.append(
                element("path", d=outline, fill=part.colour, stroke=TIMBER, stroke_width=0.5)
            )
    return "".join(outlines)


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
    return group(
        labels,
        font_size=16,
        stroke=PAPER,
        stroke_width=3.5,
        stroke_opacity=0.85,
        paint_order="stroke",
    )
