"""What stands on a site, as its plan shows it from above."""

from itertools import cycle

import numpy as np
from scipy.spatial import ConvexHull

from seedscape.basics.colour import encode, ramp, to_hex
from seedscape.growth.plants.plant import TWIG, Plant
from seedscape.growth.props.solids import part_solid
from seedscape.growth.sites.life import is_animal
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.charts.drawing import (
    element,
    group,
    link,
    path_data,
)
from seedscape.recipes.tree import Tree

TIMBER = "#9a5a35"
# A plant drawn narrower than this is a dot.
DOT = 2.0
# The PNG renderer stops at a million elements, and counts a symbol's at each use.
MOST_ELEMENTS = 500_000


def _greens(plant: Plant) -> list[str]:
    """Dark, middle and light."""
    paints = np.concatenate([plant.clumps.paint, plant.blades.tip_paint[-1:], [TWIG]])
    return list(map(to_hex, encode(ramp(plant.palette[paints[0]], [0.25, 0.55, 0.78]))))


def _symbol(plant: Plant, index: int) -> str:
    """The plant from above, in metres: its own clumps, lowest first."""
    dark, middle, light = _greens(plant)
    radius = plant.width / 2
    shadow = element(
        "circle",
        cx=radius * 0.2,
        cy=radius * 0.2,
        r=radius * 0.92,
        fill="#1d3028",
        fill_opacity=0.22,
    )
    if isinstance(plant.recipe, Tree) and plant.recipe.form == "fronds":
        fronds = (path_data([line]) for line in plant.limbs.points[1:, :, ::2][::-1])
        inks = cycle((dark, middle, middle, light))
        strokes = (element("path", d=frond, stroke=next(inks)) for frond in fronds)
        return group(strokes, id=f"plant-{index}", fill="none", stroke_width=radius * 0.24)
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


def plants(site: GrownSite, scale: float) -> str:
    """The widest as symbols, and the rest as dots."""
    siblings, sibling = site.planting.siblings, site.planting.sibling
    symbols = [_symbol(plant, index) for index, plant in enumerate(siblings)]
    places, sizes = site.planting.at * scale, site.planting.scale * scale
    widths = np.array([plant.width for plant in siblings])[sibling] * sizes
    widest = np.argsort(-widths, kind="stable")
    is_dot, elements = widths < DOT, np.array([each.count("<") for each in symbols])
    is_dot[widest[elements[sibling[widest]].cumsum() > MOST_ELEMENTS]] = True
    fills = [_greens(plant)[1] for plant in siblings]

    def drawn(index: int) -> str:
        (x, _, y), which = places[index].tolist(), sibling[index]
        if is_dot[index]:
            return element("circle", cx=x, cy=y, r=widths[index] * 0.42, fill=fills[which])
        transform = f"translate({x:.1f} {y:.1f})scale({sizes[index]:.3g})"
        return element("use", **link(f"#plant-{which}"), transform=transform)

    heights = np.array([plant.height for plant in siblings])[sibling]
    order = np.argsort(heights + site.planting.at[:, 1] * 0.1, kind="stable")
    return element("defs", "".join(symbols)) + "".join(map(drawn, order.tolist()))


def stones(site: GrownSite, scale: float) -> str:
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


def bridges(site: GrownSite, scale: float) -> str:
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


def buildings(site: GrownSite, scale: float) -> str:
    """Each part from above, the lowest first."""
    parts = [
        part
        for each in site.structures.values()
        if each.layer == "buildings"
        for part in each.parts
    ]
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
