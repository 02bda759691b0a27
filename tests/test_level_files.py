"""Saving levels: their sheet, their seasons, and what may be overwritten."""

import io
import json

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from level_walks import colours_of, sample
from PIL import Image, ImageSequence

import seedscape as ss
from seedscape.cli.main import app
from seedscape.formats.level_sheets import level_sheet, sheet_picture
from seedscape.formats.levels import Box, Stamp
from seedscape.outputs.level import in_seasons

SMALL = {"kind": "site", "land": {"size": 48, "cells": 65}}
sizes = st.tuples(st.integers(1, 230), st.integers(1, 230), st.floats(0, 1), st.floats(0.6, 1.1))


@pytest.fixture(scope="module")
def small():
    with ss.notices():
        return ss.paint(SMALL, view="top-down")


@settings(max_examples=25)
@given(st.lists(st.tuples(sizes, sizes), max_size=12))
def test_each_stamp_lies_whole_in_its_own_cell_in_every_season(small, pairs):
    def stamp(width, height, x, y):
        return Stamp("a", Box(0, 0, width, height), (int(width * x), int(height * y)))

    ground = small.level.tileset.picture
    blank = small.level._replace(
        tileset=small.level.tileset._replace(picture=np.full_like(ground, 2)),
        atlas=np.ones((230, 230), np.uint8),
    )
    seasons = [blank._replace(stamps=[stamp(*pair[each]) for pair in pairs]) for each in (0, 1)]
    sheet = level_sheet(seasons)
    for level in seasons:
        picture = sheet_picture(sheet, level)
        assert (picture == 2).sum() == ground.size
        for each, cell in zip(level.stamps, sheet.cells, strict=True):
            x, y, side = np.multiply(cell, sheet.tile)
            assert x % side == y % side == 0
            filled = np.argwhere(picture[y : y + side, x : x + side])[:, ::-1]
            assert len(filled) == each.box.width * each.box.height
            assert tuple(filled[0] + each.foot) == sheet.foot(cell)


def test_seasons_share_one_map_and_have_a_picture_each(tmp_path):
    ss.load(SMALL).save(tmp_path / "site.toml")
    outputs = [f"-o{tmp_path}/out/{name}" for name in ("a.tmj", "a.tscn", "{season}.png")]
    words = ["paint", f"{tmp_path}/site.toml", "--view=top-down", "--season=summer,winter"]
    ran = CliRunner().invoke(app, [*words, "--playable", *outputs])
    assert ran.exit_code == 0 and "playable" not in ran.output
    assert {each.name for each in (tmp_path / "out").iterdir()} == {
        *("a.tmj", "a-tiles-summer.png", "a-tiles-winter.png", "summer.png", "winter.png"),
        *("a.tscn", "a", "project.godot"),
    }
    tilesets = json.loads((tmp_path / "out/a.tmj").read_text())["tilesets"]
    assert {each["image"] for each in tilesets} == {"a-tiles-summer.png"}


def test_the_command_refuses_one_picture_of_all_seasons_before_it_grows_anything(monkeypatch):
    monkeypatch.delattr("seedscape.api.batch")
    words = ["paint", "valley", "--view=top-down", "--season=all", "-oa.tmj", "-oa.png"]
    ran = CliRunner().invoke(app, words)
    assert "Put {season} in the name" in ran.output + str(ran.exception)


def test_seasons_that_would_overwrite_one_picture_or_differ_in_plan_are_refused(small, tmp_path):
    with pytest.raises(ss.SeedscapeError, match="would overwrite one another"):
        sample("farm").save(tmp_path / "a.tmj", tmp_path / "a.png")
    with pytest.raises(ss.SeedscapeError, match="cannot share a map"):
        in_seasons([sample("farm"), small])
    assert not [*tmp_path.iterdir()]


def test_a_map_is_replaced_only_until_someone_works_on_it(small, tmp_path):
    path = tmp_path / "a.tmj"
    small.save(path)
    with ss.notices():
        ss.paint(SMALL, view="top-down", seed=99, tile=32).save(path)
    path.write_text(path.read_text().replace('"start"', '"spawn"'))
    with pytest.raises(ss.SeedscapeError, match="not the Tiled map that Seedscape left"):
        small.save(path)
    small.save(path, force=True)
    assert "spawn" not in path.read_text()


def test_a_gif_is_the_waters_whole_loop():
    level = sample("farm").level
    frames = ImageSequence.all_frames(Image.open(io.BytesIO(sample("farm").encode(".gif"))))
    assert len(frames) == max(level.tileset.animations.values())
    for index, frame in enumerate(frames):
        assert np.array_equal(frame.convert("RGB"), colours_of(level, index))


def test_a_backdrop_is_no_level(tmp_path):
    with ss.notices():
        backdrop = ss.paint(SMALL, height=32)
    with pytest.raises(ss.SeedscapeError, match="Set view to top-down"):
        backdrop.save(tmp_path / "a.tmj")
    with pytest.raises(ss.SeedscapeError, match="playable is for the top-down view"):
        ss.paint(SMALL, playable=True)
