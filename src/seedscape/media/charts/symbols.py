"""What stands on a site, as its plan shows it from above: a symbol for each asset, stamped for each
instance over its shadow.
"""

from collections import Counter
from collections.abc import Collection

import numpy as np

from seedscape.growth.assets.asset import Asset
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.towns.walls import THICKNESS
from seedscape.media.charts.built_symbols import CASING, CASING_WIDTH, built_symbol, built_tone
from seedscape.media.charts.drawing import Disc, Fill, Mark, Stroke, Symbol, stamps
from seedscape.media.charts.plant_symbols import plant_symbol, plant_tones
from seedscape.media.charts.view import View

DOT_WIDTH = 2.6  # the sheet's units; anything narrower is a dot, and a rock is left out
DOT_RADIUS, DOT_OPACITY = 0.46, 0.9  # the first is of the instance's width
# Taller things are drawn over lower ones. The ground's height counts for this much beside theirs.
GROUND_WEIGHT = 0.1
# A shadow falls to the south-east, by this fraction of the thing's height or else of its width.
SHADOW_COLOUR, SHADOW_OPACITY, SHADOW_FALL, LONGEST_SHADOW = "#26323a", 0.2, 0.13, 0.12
MOST_KEYS, KEY_WIDTH = 12, 19
LIGHTINGS = 8  # A built thing has a symbol for so many turns, so that its north-west is always lit.


def draw_instances(site: GrownSite, layer: str, view: View) -> list[Mark]:
    """One layer of the plan. Whatever moves has no place on it."""
    instances = site.instances.select(lambda asset: asset.layer == layer and not asset.moves)
    widths = instances.per_instance(lambda asset: asset.width) * instances.scale * view.scale
    places = view.on_sheet(instances.at[:, ::2])
    is_seen = (widths >= DOT_WIDTH) | ~instances.per_instance(lambda asset: asset.is_rock)
    tops = instances.per_instance(lambda asset: asset.height) + instances.at[:, 1] * GROUND_WEIGHT
    rows = np.flatnonzero(is_seen & view.shows(places, widths))
    rows = rows[np.argsort(tops[rows], kind="stable")]
    if not len(rows):
        return []
    instances, widths, places = instances.rows(rows), widths[rows], places[rows]

    # A plant's symbol has its light drawn in, so it is never turned.
    turns = -instances.turn * instances.per_instance(lambda asset: asset.has_built_parts)
    lighting = np.where(
        widths < DOT_WIDTH, LIGHTINGS, (turns / 360 * LIGHTINGS).round() % LIGHTINGS
    )
    kinds, which = np.unique(
        instances.asset * (LIGHTINGS + 1) + lighting.astype(int), return_inverse=True
    )
    drawn = [
        _symbol(instances.assets[asset], light, view.scale, view.zoom)
        for asset, light in zip(*divmod(kinds, LIGHTINGS + 1), strict=True)
    ]
    heights = instances.per_instance(lambda asset: asset.height) * instances.scale * view.scale
    falls = np.minimum(heights * SHADOW_FALL, widths * LONGEST_SHADOW)
    casts = np.array([bool(outline) for _, outline in drawn])[which]
    shadows = [[Fill(outline, SHADOW_COLOUR, SHADOW_OPACITY)] for _, outline in drawn]
    fallen = places + falls[:, None]
    return [
        stamps(shadows, which[casts], fallen[casts], instances.scale[casts], turns[casts]),
        *_wall_lines(site, view) * (layer == "walls"),
        stamps([symbol for symbol, _ in drawn], which, places, instances.scale, turns),
    ]


def keys_of(site: GrownSite, view: View, hidden: Collection[str]) -> list[tuple[Symbol, str]]:
    """For the legend: the plants and buildings that cover the most of the view."""
    listed = {"plants", "buildings"} - set(hidden)
    instances = site.instances.select(lambda asset: asset.layer in listed and not asset.moves)
    instances = instances.rows(view.shows(view.on_sheet(instances.at[:, ::2])))
    areas, examples = Counter[str](), dict[str, Asset]()
    for asset, own in instances.by_asset():
        if asset.width * view.scale >= DOT_WIDTH:
            name = asset.name.partition(".")[0]  # Its saplings and stumps go with it.
            areas[name] += round(len(own) * (asset.width * view.scale) ** 2)
            examples[name] = max(examples.get(name, asset), asset, key=lambda each: each.width)
    keys = []
    for name in sorted(
        dict(areas.most_common(MOST_KEYS)), key=lambda name: (examples[name].layer, name)
    ):
        scale = min(KEY_WIDTH / examples[name].width, view.scale * 2)
        keys.append(
            (_symbol(examples[name], 0, scale, view.zoom)[0], name.replace("-", " ").capitalize())
        )
    return keys


def _symbol(
    asset: Asset, lighting: int, scale: float, zoom: float
) -> tuple[Symbol, list[np.ndarray]]:
    """Its shapes, and the outline that casts its shadow."""
    if lighting == LIGHTINGS:
        colour = built_tone(asset) if asset.has_built_parts else plant_tones(asset)[1]
        return [Disc(0, 0, asset.width * scale * DOT_RADIUS, colour, DOT_OPACITY)], []
    if asset.has_built_parts:
        return built_symbol(asset, scale, lighting * 360 / LIGHTINGS)
    return plant_symbol(asset, scale, zoom)


def _wall_lines(site: GrownSite, view: View) -> list[Mark]:
    """A wall is a plan's boldest line, and a palisade's stakes alone would hardly show."""
    runs = [view.on_sheet(run) for town in site.towns for run in town.wall.runs]
    return [Stroke(runs, CASING, THICKNESS * view.scale + CASING_WIDTH)]
