"""What stands on a site, as its plan shows it from above: an SVG symbol for each asset, used again
for each instance. Lengths are in the sheet's units, of which `scale` make a metre.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, groupby

import numpy as np
from scipy.spatial import ConvexHull

from seedscape.basics.arrays import Floats, cross
from seedscape.basics.colour import encode, ramp, to_hex
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable
from seedscape.growth.assets.parts import TWIG
from seedscape.media.charts.drawing import element, group, link, path_data

DOT_WIDTH = 2.0  # anything narrower is a dot, and a rock is left out
DOT_RADIUS = 0.42  # of the instance's width
# The PNG renderer stops at a million elements, and counts a symbol's at each use.
MOST_ELEMENTS = 350_000  # for each layer
# Taller things are drawn over lower ones. The ground's height counts for this much beside theirs.
GROUND_WEIGHT = 0.1
TONES = (0.25, 0.55, 0.78)  # dark, middle and light, as places on a colour's ramp
SMALLEST_PANEL = 0.02  # of the largest one's area, from above

SHADOW_COLOUR, SHADOW_OPACITY = "#1d3028", 0.22
SHORTEST_WITH_CLUMPS, MOST_CLUMPS = 2.0, 14  # a lower plant, in metres, is one disc
CLUMP_SPREAD = 0.72  # clumps are drawn this fraction of their way out, to stay within the crown
# As fractions of a plant's radius.
SHADOW_OFFSET, SHADOW_RADIUS = 0.2, 0.92
DISC_RADIUS, CROWN_RADIUS, CLUMP_RADIUS, FROND_WIDTH = 0.8, 0.84, 0.36, 0.24
LIT_UNTIL, SHADED_FROM = -0.25, 0.45  # by a clump's x + y: the light is from the north-west

# A solid is left out, as a mast or rail is, if it is narrower than this beside its asset's widest.
THINNEST_SOLID = 0.25
OUTLINE_WIDTH, CASING_WIDTH = 0.5, 1.4


def draw_instances(instances: InstanceTable, layer: str, scale: float) -> str:
    """One layer of the plan. Whatever moves has no place on it."""
    instances = instances.select(lambda asset: asset.layer == layer and not asset.moves)
    if not len(instances):
        return ""
    widths = instances.per_instance(lambda asset: asset.width) * instances.scale * scale
    is_seen = (widths >= DOT_WIDTH) | ~instances.per_instance(lambda asset: asset.is_rock)
    instances, widths = instances.rows(is_seen), widths[is_seen]
    symbols = [
        group(_shapes(asset, scale), id=f"{layer}-{index}")
        for index, asset in enumerate(instances.assets)
    ]

    # Past the renderer's limit, the narrowest become dots too.
    is_dot, widest_first = widths < DOT_WIDTH, np.argsort(-widths, kind="stable")
    elements = np.array([symbol.count("<") for symbol in symbols])[instances.asset]
    is_dot[widest_first[elements[widest_first].cumsum() > MOST_ELEMENTS]] = True
    dot_colours = [_tones(_main_colour(asset))[1] for asset in instances.assets]
    # A plant's symbol has its light and shadow drawn in, so it is never turned.
    is_turned = ~instances.per_instance(lambda asset: asset.has_plant_parts)
    places = (instances.at[:, ::2] * scale).tolist()

    def drawn(row: int) -> str:
        (x, y), index = places[row], instances.asset[row]
        if is_dot[row]:
            return element(
                "circle", cx=x, cy=y, r=widths[row] * DOT_RADIUS, fill=dot_colours[index]
            )
        transform = f"translate({x:.1f} {y:.1f})scale({instances.scale[row]:.3g})"
        if is_turned[row]:
            transform += f"rotate({-instances.turn[row]:.0f})"
        return element("use", **link(f"#{layer}-{index}"), transform=transform)

    tops = instances.per_instance(lambda asset: asset.height) + instances.at[:, 1] * GROUND_WEIGHT
    lowest_first = np.argsort(tops, kind="stable").tolist()
    return element("defs", "".join(symbols)) + "".join(map(drawn, lowest_first))


@lru_cache(maxsize=256)
def _tones(colour: str) -> tuple[str, ...]:
    return tuple(map(to_hex, encode(ramp(colour, TONES))))


def _main_colour(asset: Asset) -> str:
    """That of its leaves or flowers, or else of its twigs, or else of its widest solid."""
    if asset.has_panels:
        return str(asset.palette[asset.panels.paint[_areas_from_above(asset).argmax()]])
    if not asset.has_plant_parts:
        return max(asset.solids, key=lambda solid: solid.wide).colour
    paints = np.concatenate([asset.clumps.paint, asset.blades.tip_paint[-1:], [TWIG]])
    return str(asset.palette[paints[0]])


def _shapes(asset: Asset, scale: float) -> Iterator[str]:
    if asset.solids:
        yield from _solid_outlines(asset, scale)
    if asset.has_panels:
        yield from _panel_outlines(asset, scale)
    if asset.has_fronds:
        yield _fronds(asset, scale)
    elif asset.has_plant_parts:
        yield from _crown(asset, scale)


def _solid_outlines(asset: Asset, scale: float) -> Iterator[str]:
    """The convex hull of each, the lowest first, over a dark casing round them all."""
    thinnest = max(solid.wide for solid in asset.solids) * THINNEST_SOLID
    pairs = zip(asset.solids, asset.solid_meshes, strict=True)
    outlines, shapes = [], []
    for solid, mesh in sorted(pairs, key=lambda pair: pair[1].points[:, 1].max()):
        if solid.wide >= thinnest:
            corners = mesh.points[:, ::2] * scale
            outlines.append(path_data([corners[ConvexHull(corners).vertices]], closed=True))
            # A plank is too short for a line of its own: it would be all line.
            is_short = math.dist(solid.start, solid.end) * scale < DOT_WIDTH
            stroke = solid.colour if is_short else _tones(solid.colour)[0]
            shapes.append(element("path", d=outlines[-1], fill=solid.colour, stroke=stroke))
    dark = _tones(_main_colour(asset))[0]
    yield element("path", d="".join(outlines), stroke=dark, stroke_width=CASING_WIDTH)
    yield group(shapes, stroke_width=OUTLINE_WIDTH)


def _areas_from_above(asset: Asset) -> Floats:
    """Of its panels. Those that face down have less than none."""
    corners = asset.panels.corners
    return cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])[:, 1] / 2


def _panel_outlines(asset: Asset, scale: float) -> Iterator[str]:
    """Its roofs and decks, the lowest first, over a dark casing round them all."""
    panels, areas = asset.panels, _areas_from_above(asset)
    shown = np.flatnonzero(areas > max(areas.max() * SMALLEST_PANEL, 0))
    shown = shown[np.argsort(panels.corners[shown, :, 1].mean(1), kind="stable")]
    outlines = list(panels.corners[shown, :, ::2] * scale)
    dark = _tones(_main_colour(asset))[0]
    yield element(
        "path", d=path_data(outlines, closed=True), stroke=dark, stroke_width=CASING_WIDTH
    )
    is_lit = panels.normals[shown, 0, ::2].sum(1) < 0  # The sun is in the north-west.
    fills = [
        _tones(asset.palette[paint])[1 + lit]
        for paint, lit in zip(panels.paint[shown], is_lit, strict=True)
    ]
    for fill, run in groupby(zip(fills, outlines, strict=True), lambda pair: pair[0]):
        yield element("path", d=path_data([outline for _, outline in run], closed=True), fill=fill)


def _fronds(asset: Asset, scale: float) -> str:
    """A stroke along each rib."""
    dark, middle, light = _tones(_main_colour(asset))
    ribs, inks = asset.limbs.points[1:, :, ::2] * scale, cycle((dark, middle, middle, light))
    strokes = (element("path", d=path_data([rib]), stroke=next(inks)) for rib in ribs[::-1])
    return group(strokes, fill="none", stroke_width=asset.width / 2 * scale * FROND_WIDTH)


def _crown(asset: Asset, scale: float) -> Iterator[str]:
    """A disc over its shadow. A tree also has some of its own clumps, the lowest first."""
    dark, middle, light = _tones(_main_colour(asset))
    radius, centres = asset.width / 2 * scale, asset.clumps.centre
    offset, shadow = radius * SHADOW_OFFSET, {"fill": SHADOW_COLOUR, "fill_opacity": SHADOW_OPACITY}
    yield element("circle", cx=offset, cy=offset, r=radius * SHADOW_RADIUS, **shadow)
    if asset.height < SHORTEST_WITH_CLUMPS or not len(centres):
        yield element("circle", r=radius * DISC_RADIUS, fill=middle, fill_opacity=0.9)
        return
    yield element("circle", r=radius * CROWN_RADIUS, fill=dark)
    some = np.argsort(centres[:, 1], kind="stable")[:: len(centres) // MOST_CLUMPS + 1]
    for x, _, y in (centres[some] * CLUMP_SPREAD * scale).tolist():
        fill = light if x + y < radius * LIT_UNTIL else middle
        if x + y >= radius * SHADED_FROM:
            fill = dark
        yield element("circle", cx=x, cy=y, r=radius * CLUMP_RADIUS, fill=fill)
