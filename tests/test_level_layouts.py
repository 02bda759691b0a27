"""How a wild level is composed: its covers, its sea, its roads and its cliffs."""

from functools import cache

import numpy as np
import pytest
from scipy import ndimage

import seedscape as ss
from seedscape.formats.levels import NO_TILE, SURROUNDED, WEST, blob_mask
from seedscape.media.pixels.levels.cells import steps_from
from seedscape.media.pixels.levels.deeps import without_tongues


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
    level = level_of("savanna", "coast")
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


def test_snow_covers_most_of_a_field_and_stalks_show_through_it():
    level = level_of("temperate", "plain", season="winter")
    is_snow = level.colours[middles_of(level, "field") - 1].min(-1) > 180
    assert 0.75 < is_snow.mean() < 0.95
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
