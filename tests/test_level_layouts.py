"""How a wild level is composed: its covers, its sea, its roads and its cliffs."""

from functools import cache

import numpy as np
import pytest
from scipy import ndimage

import seedscape as ss
from seedscape.formats.levels import NO_TILE, SOUTH, SURROUNDED, WEST, blob_mask, neighbour_masks
from seedscape.media.pixels.levels.cells import steps_from
from seedscape.media.pixels.levels.deeps import without_tongues
from seedscape.media.pixels.levels.seams import cheapest_seam
from seedscape.media.pixels.levels.wild import STONES


@cache
def level_of(biome, form, seed=41, season="summer"):
    land = {"form": form, "size": 200, "cells": 129}
    with ss.notices():
        site = ss.grow({"kind": "site", "biome": biome, "seed": seed, "land": land})
        return ss.paint(site, view="top-down", season=season).level


def layers_of(level):
    return {layer.name: layer.tiles != NO_TILE for layer in level.layers}


def middles_of(level, terrain):
    own = next(each for each in level.tileset.terrains if each.name == terrain)
    return level.tileset.tiles[[each.tile for each in own.tiles if each.mask == SURROUNDED]]


def test_a_jungle_has_ferns_and_its_paths_are_clear_of_them():
    layers = layers_of(level_of("tropical", "hills"))
    assert 0.15 < layers["undergrowth"].mean() < 0.7
    assert not (layers["undergrowth"] & layers["path"]).any()


def test_a_savanna_is_green_only_by_water():
    layers = layers_of(level_of("savanna", "hills"))
    assert 0 < steps_from(layers["water"])[layers["grass"]].max() < 10


def test_the_deep_sea_loses_a_tongue_and_a_lake_keeps_one():
    deep = np.zeros((40, 40), bool)
    deep[25:] = deep[5:, 18:22] = True
    sea = without_tongues(deep, np.ones_like(deep))
    assert sea[26:].all() and not sea[:21].any()
    assert (without_tongues(deep, np.zeros_like(deep)) == deep).all()


def test_the_sea_darkens_by_degrees():
    level = level_of("savanna", "coast", 42)
    deep = np.bincount(middles_of(level, "deep-water").ravel()).argmax()
    channel = next(each.tiles for each in level.layers if each.name == "channel")
    darkness = (level.tileset.tiles == deep).mean((1, 2))[channel]
    away = np.where(channel == NO_TILE, 0, steps_from(layers_of(level)["deep-water"]))
    near, midway, far = (np.median(darkness[away == each]) for each in (1, 3, 6))
    assert near > midway + 0.15 > far + 0.3


@pytest.mark.parametrize("seed", [41, 550472])
def test_no_tile_of_the_seas_slope_strays_from_it(seed):
    level = level_of("temperate", "coast", seed)
    own = next(each.tiles for each in level.tileset.terrains if each.name == "channel")
    channel = next(each.tiles for each in level.layers if each.name == "channel")
    is_sloping = np.isin(channel, [each.tile for each in own if each.chance < 0.01])
    assert 0 < steps_from(layers_of(level)["deep-water"])[is_sloping].max() < 5


def test_roads_wander():
    def straight_part(path):
        """Of the sides of roads, in runs of 14 cells or more."""
        sides = (path[1:] != path[:-1]), (path[:, 1:] != path[:, :-1]).T
        runs = (ndimage.binary_opening(each, np.ones((1, 14))) for each in sides)
        return sum(each.sum() for each in runs) / sum(each.sum() for each in sides)

    paths = (layers_of(level_of("savanna", form))["path"] for form in ("hills", "plain", "coast"))
    assert np.mean([*map(straight_part, paths)]) < 0.12


def test_mountains_have_more_terraces_than_a_plain():
    plain, mountains = (
        sum(layer.terrain == "terrace" for layer in level_of("savanna", form).layers)
        for form in ("plain", "mountains")
    )
    assert 0 < plain < mountains


def test_snow_lies_in_a_field_s_furrows_and_stalks_show_through_it():
    level = level_of("temperate", "plain", season="winter")
    is_snow = level.colours[middles_of(level, "field") - 1].min(-1) > 180
    assert 0.1 < is_snow.mean() < 0.3
    boxes = (each.box for each in level.stamps if each.name == "tall-grass")
    assert any(level.atlas[y : y + height, x : x + width].any() for x, y, width, height in boxes)


def test_a_paved_yard_is_worn_at_its_edges_but_not_rounded():
    level = level_of("tropical", "hills")
    paving = next(each.tiles for each in level.layers if each.name == "paving")
    assert (level.tileset.tiles[paving[paving != NO_TILE]] > 0).mean((1, 2)).min() > 0.65


def test_a_terraces_side_is_nearly_a_tile_of_rock():
    tileset = level_of("tropical", "hills").tileset
    rims = next(each.tiles for each in tileset.terrains if each.name == "terrace")
    sides = [
        each.tile for each in rims if each.chance and each.mask == blob_mask(SURROUNDED & ~WEST)
    ]
    assert (tileset.tiles[sides] > 0).mean() > 0.7


def parts_of(cells):
    """Each one's window, and its cells there."""
    labels, _ = ndimage.label(cells)
    return [(each, labels[each] == n) for n, each in enumerate(ndimage.find_objects(labels), 1)]


def cells_under(level, *names):
    things = [each for each in level.objects if level.stamps[each.stamp].name in names]
    return [y // 16 for _, _, y in things], [x // 16 for _, x, _ in things]


def test_a_slanting_contour_is_followed_by_a_few_long_runs():
    rows, columns = np.indices((80, 100))
    costs = np.rint((rows - 20 - columns * 0.4).clip(-4, 4) * 3).astype(np.int64).cumsum(0)
    seam = cheapest_seam(costs - costs.min(0), np.zeros(costs.shape, bool), 6)
    runs = [own.size + 1 for _, own in parts_of(np.diff(seam) == 0)]
    assert len(runs) <= 7 and min(runs[1:-1]) >= 9
    assert np.abs(seam - 20 - columns[0] * 0.4).max() < 7


@pytest.mark.parametrize("seed", [700002, 700003, 700004])
def test_cliffs_run_mostly_level_and_have_bays(seed):
    level = level_of("temperate", "hills", seed)
    tops = [each.tiles != NO_TILE for each in level.layers if each.terrain == "terrace"]
    brinks = np.any([top & (neighbour_masks(top) & SOUTH == 0) for top in tops], axis=0)
    assert ndimage.binary_opening(brinks, np.ones((1, 8))).sum() > brinks.sum() * 0.6
    steps = np.diff([top.sum(0) for top in tops])
    assert ((steps > 0).any(1) & (steps < 0).any(1)).any()


@pytest.mark.parametrize("seed", [700001, 700002, 700003])
def test_a_pool_widens_from_the_foot_of_its_fall(seed):
    layers = layers_of(level_of("temperate", "valley", seed))
    assert layers["falls"].any()
    for (rows, columns), _ in parts_of(layers["falls"]):
        widths = layers["water"][rows.stop :, max(columns.start - 6, 0) : columns.stop + 6].sum(1)
        assert widths[2] > widths[0]


@pytest.mark.parametrize(
    "site", [("swamp", "marsh", 700611), ("tropical", "island", 700007), ("boreal", "hills", 41)]
)
def test_a_bridge_has_water_on_both_sides(site):
    level = level_of(*site)
    water, laid = layers_of(level)["water"], next(e for e in level.layers if e.name == "bridges")
    decks = [tile for tile, name in level.tileset.names.items() if name == "bridge"]
    for (rows, columns), own in parts_of(np.isin(laid.tiles, decks)):
        about = np.pad(water, 1, "edge")[
            rows.start : rows.stop + 2, columns.start : columns.stop + 2
        ]
        lanes = (about if own.shape[1] > own.shape[0] else about.T)[:, 1:-1].sum(1)
        assert lanes.min() >= max(lanes.max() - 2, 2)


@pytest.mark.parametrize("seed", [1090006, 1100005])
def test_water_shows_to_the_north_of_a_bridge_s_arch(seed):
    recipe = {
        "kind": "site",
        "seed": seed,
        "biome": "swamp",
        "land": {"form": "marsh", "size": 200},
    }
    level = ss.paint(recipe, view="top-down").level
    water, laid = layers_of(level)["water"], next(e for e in level.layers if e.name == "bridges")
    decks = [tile for tile, name in level.tileset.names.items() if name == "bridge"]
    spans = parts_of(np.isin(laid.tiles, decks))
    assert all(
        water[rows.start - 2, columns].any() for (rows, columns), own in spans if len(own) < 3
    )


@pytest.mark.parametrize("site", [("swamp", "marsh", 700611), ("boreal", "hills", 720004)])
def test_no_deep_is_small_or_square(site):
    for _, own in parts_of(layers_of(level_of(*site))["deep-water"]):
        assert own.sum() >= 45 and (own.mean() <= 0.8 or own.size > 150)


@pytest.mark.parametrize("biome", ["tundra", "alpine", "desert"])
def test_no_rock_stands_out_over_a_river(biome):
    level = level_of(biome, "valley")
    water = layers_of(level)["water"].repeat(16, 0).repeat(16, 1)
    rocks = [each for each in level.objects if level.stamps[each.stamp].name in STONES]
    assert rocks
    for number, x, y in rocks:
        _, box, foot, _ = level.stamps[number]
        assert not water[max(y - foot[1] + 16, 0) : y, x].any(), box


@pytest.mark.parametrize("biome", ["temperate", "tundra"])
def test_open_turf_has_only_large_patches(biome):
    layers = layers_of(level_of(biome, "hills"))
    assert not layers["grass"].any()
    assert all(own.sum() >= 45 for _, own in parts_of(layers["dry-grass"]))


def test_a_savannas_herds_and_tussocks_are_on_its_darker_ground():
    level = level_of("savanna", "hills")
    rank = layers_of(level)["undergrowth"]
    assert 0.45 < rank.mean() < 0.9
    for names in (("giraffe", "zebra", "elephant"), ("dry-grass",)):
        assert rank[cells_under(level, *names)].mean() > 0.85


def test_a_moors_heath_is_on_peat_and_its_woods_are_not():
    level = level_of("tundra", "hills")
    peat = layers_of(level)["undergrowth"]
    assert peat[cells_under(level, "heath", "ling")].mean() > 0.9
    assert peat[cells_under(level, "spruce")].mean() < 0.1


def test_a_tree_on_a_bank_lays_no_ground_over_the_water():
    land = {"form": "mountains", "size": 200}
    recipe = {"kind": "site", "seed": 950005, "biome": "desert", "land": land}
    red, green, blue, _ = ss.paint(recipe, view="top-down").pixels[0, 1558:1564, 674:680].T
    assert (blue > red).all() and (blue > green - 20).all()


def test_a_cliff_shades_the_undergrowth_at_its_foot():
    layers = layers_of(level_of("savanna", "hills"))
    feet = np.roll(layers["cliffs"], 1, 0) & ~layers["cliffs"] & layers["undergrowth"]
    assert layers["undergrowth-shadows"][1:][feet[1:]].mean() > 0.95


@pytest.mark.parametrize("biome, form", [("savanna", "plateau"), ("tropical", "island")])
@pytest.mark.parametrize("seed", [590006, 590007])
def test_no_edge_of_a_second_ground_lies_in_a_cliffs_shadow(biome, form, seed):
    layers = layers_of(level_of(biome, form, seed))
    feet = (np.roll(layers["cliffs"], 1, 0) & ~layers["cliffs"] & ~layers["water"])[1:]
    assert feet.any() and (layers["undergrowth"][1:][feet] == (biome == "savanna")).all()


def test_a_tower_on_grass_has_a_green_shadow_and_no_herd_is_on_a_beach():
    site = {"kind": "site", "biome": "savanna", "land": {"form": "coast", "size": 200}}
    palette = ["#2e222f", "#676633", "#a2a947", "#fbb954", "#e6904e", "#9e4539", "#4d9be6"]
    with ss.notices():
        picture = ss.paint(site, seed=610112, season="spring", view="top-down", palette=palette)
    level = picture.level
    stamps = [(level.stamps[each.stamp], each) for each in level.objects]
    (tower,) = (stamp for stamp, _ in stamps if "tower" in stamp.name or "lookout" in stamp.name)
    x, y, width, height = tower.box
    shades = level.atlas[y : y + height, x : x + width]
    lowest = shades[shades.any(1)][-1]
    red, green, _ = level.colours[lowest[lowest > 0][0] - 1, :3].astype(int)
    assert green > red - 10
    sand = layers_of(level)["sand"]
    giraffes = [each for stamp, each in stamps if stamp.name in ("giraffe", "zebra", "elephant")]
    assert giraffes and not any(sand[each.y // 16, each.x // 16] for each in giraffes)


def test_a_shadow_on_undergrowth_follows_a_north_rim_round_its_corners():
    land = {"form": "island", "size": 200}
    recipe = {"kind": "site", "seed": 930009, "biome": "savanna", "land": land}
    layers = layers_of(ss.paint(recipe, view="top-down").level)
    top = layers["ground-1"]
    has_both_sides = np.roll(top, 1, 1) & np.roll(top, -1, 1)
    corners = top & ~np.roll(top, 1, 0) & ~has_both_sides & layers["undergrowth"]
    assert corners.sum() > 5 and layers["undergrowth-shadows"][corners].all()
