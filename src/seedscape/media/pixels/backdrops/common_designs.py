"""The rocks and plants that are common on a site's dry ground, which a painter may copy."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from seedscape.growth.assets.asset import TALLEST_HERB, Asset
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.backdrops.site_view import are_scattered

LEAST_COUNT, INLAND = 20, 2  # of a kind of plant; the median metres from water
LOWEST_PLANT, LOWEST_ROCK, TALLEST_BUSH, LOWEST_TREE = 0.25, 0.75, 2.6, 5  # metres
WOODS_KINDS = 4
ROCK_ASPECT, TREE_ASPECTS = 0.8, (1.3, 2.0)  # height over width: a rock's most, and a tree's range


class CommonDesigns(NamedTuple):
    rocks: list[Asset]
    plants: list[Asset]  # herbs and bushes
    trees: list[Asset]  # the broadest kind, full grown, or none
    woods: list[Asset]  # all that are full grown and common, by water too
    inland: list[Asset]  # the commonest trees and cacti away from water
    reeds: list[Asset]  # the tall herbs of its banks


def common_designs(site: GrownSite) -> CommonDesigns:
    table = site.instances.rows(are_scattered(site.instances))
    counts, kinds = np.bincount(table.asset, minlength=len(table.assets)), Counter[str]()
    for asset, count in zip(table.assets, counts.tolist(), strict=True):
        kinds[asset.name] += count
    common = [
        asset
        for asset, instances in table.by_asset()
        if (asset.is_rock or kinds[asset.name] >= LEAST_COUNT)
        and np.median(site.at(site.shore, instances.at[:, ::2])) > INLAND
        and not asset.has_built_parts
    ]
    leafy = [each for each in common if len(each.clumps.centre) or len(each.blades[0])]
    trees = sorted(filter(_is_framing_tree, leafy), key=lambda each: each.height)
    tallest = {each.name: each for each in trees}
    by_count = [table.assets[each] for each in np.argsort(-counts, kind="stable") if counts[each]]
    return CommonDesigns(
        [*filter(_is_boulder, common)],
        [*filter(_is_low, leafy)],
        sorted(tallest.values(), key=lambda each: each.height / each.width)[:1],
        [each for each in by_count if _is_tree(each) and not each.is_bare][:WOODS_KINDS],
        [each for each in by_count if _is_tall(each) and id(each) in map(id, common)][:WOODS_KINDS],
        [each for each in by_count if each.is_reed],
    )


def _is_tall(plant: Asset) -> bool:
    return plant.height > LOWEST_TREE and not (plant.is_rock or plant.is_bare)


def _is_tree(plant: Asset) -> bool:
    return bool(plant.is_woody and plant.height > LOWEST_TREE and plant.limbs.has_trunk)


def _is_boulder(asset: Asset) -> bool:
    tallest = min(TALLEST_BUSH, asset.width * ROCK_ASPECT)
    return asset.is_rock and LOWEST_ROCK < asset.height < tallest


def _is_low(plant: Asset) -> bool:
    """A reed would look as large as a tree."""
    return LOWEST_PLANT < plant.height < (TALLEST_BUSH if plant.is_woody else TALLEST_HERB)


def _is_framing_tree(plant: Asset) -> bool:
    if not _is_tree(plant):
        return False
    return plant.has_fronds or TREE_ASPECTS[0] < plant.height / plant.width < TREE_ASPECTS[1]
