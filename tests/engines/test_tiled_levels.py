"""Tiled draws our levels, and reads all that a user needs to go on painting them."""

import os
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from level_walks import SAMPLES, colours_of, saved
from PIL import Image

import seedscape as ss
from seedscape.formats.levels import BLOB_MASKS


def run(folder, *command):
    settings = {"QT_QPA_PLATFORM": "offscreen", "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
    subprocess.run(command, cwd=folder, env=os.environ | settings, check=True, timeout=300)


def drawn(folder, *options):
    hidden = ("--hide-layer", "markers")
    run(folder, "tmxrasterizer", "--no-smoothing", *hidden, *options, "level.tmj", "drawn.png")
    return np.array(Image.open(folder / "drawn.png").convert("RGB"))


def check_drawing(tile_map, folder):
    level = tile_map.level
    assert np.array_equal(drawn(folder), colours_of(level))
    later = str(level.tileset.frame_milliseconds * 3 // 2)
    assert np.array_equal(drawn(folder, "--advance-animations", later), colours_of(level, 1))
    (folder / "level-tiles-winter.png").replace(folder / "level-tiles-spring.png")
    assert np.array_equal(drawn(folder), colours_of(tile_map.seasons["winter"].level))


@pytest.mark.parametrize("name", SAMPLES)
def test_it_draws_the_picture_with_moving_water_and_another_seasons_image(name, tmp_path):
    check_drawing(saved(name, tmp_path / "level.tmj"), tmp_path)


def test_it_keeps_the_terrains_shapes_names_and_markers(tmp_path):
    level = saved("farm", tmp_path / "level.tmj").level
    run(tmp_path, "tiled", "--export-map", "tmx", "level.tmj", "level.tmx")
    read = ElementTree.parse(tmp_path / "level.tmx").getroot()
    ground, *things = read.findall("tileset")
    wang_sets = ground.findall("wangsets/wangset")
    assert [each.get("name") for each in wang_sets] == [x.name for x in level.tileset.terrains]
    for wang_set in wang_sets:
        ids = {each.get("wangid") for each in wang_set.findall("wangtile")}
        masks = {int(each.replace(",", "")[::-1], 2) for each in ids}
        assert wang_set.get("type") == "mixed" and masks == {*BLOB_MASKS} - {0}
    boxes = ground.findall("tile/objectgroup/object")
    assert len(boxes) == sum(map(len, level.tileset.blocks.values()))
    names = [tile.get("type") or tile.get("class") for each in things for tile in each.iter("tile")]
    assert sorted(names) == sorted(stamp.name for stamp in level.stamps)
    markers = read.findall("objectgroup[@name='markers']/object")
    assert [(x.get("name"), int(x.get("x")), int(x.get("y"))) for x in markers] == [
        (name, x, y) for name, _, x, y in level.markers
    ]


def test_it_draws_an_overworld(tmp_path):
    overworld = ss.paint("continents", seed=4, set={"land.cells": 96, "ports.first_wave": 3})
    overworld.save(tmp_path / "level.tmj")
    places = ("--hide-layer", "ports", "--hide-layer", "towns")
    assert np.array_equal(drawn(tmp_path, *places), colours_of(overworld.level))
