"""Whatever is done to a file's bytes, it is read or refused: nothing else may be raised."""

import json

import pytest
from damage import NOTE, SAMPLES, damaged
from helpers import ROOT, python

import seedscape as ss
from seedscape.basics.chance import Stream
from seedscape.growth.land.importing import import_land
from seedscape.recipes.land import SiteLand

ROUNDS = 80


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_read_or_refused(name, tmp_path):
    (read, content), chance, refusals = SAMPLES[name], Stream(1, name), 0
    (tmp_path / name).write_bytes(content)
    with ss.notices():
        read(tmp_path / name)
    for _ in range(ROUNDS):
        (tmp_path / name).write_bytes(damaged(content, chance))
        try:
            with ss.notices() as told:
                read(tmp_path / name)
            refusals += bool(told)
        except ss.SeedscapeError:
            refusals += 1
    assert refusals > ROUNDS / 20


def test_hostile_recipes_and_files_are_made_or_refused_within_the_caps():
    ran = python(ROOT / "tools/fuzz.py", 0, 27)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    counts = json.loads(ran.stdout)
    assert all(counts[kind]["made"] > 3 for kind in ("recipe", "files", "requests"))


GRID = "ncols 3\nnrows 2\n{}\n1 2 3\n{} 5 6\n"
FINDINGS = {
    "deep-key.toml": ("a" + '."a,"' * 100_000 + " = 1", "32 parts"),
    "vast-number.toml": ('kind = "tree"\nseed = 0x' + "f" * 50_000, "1,000 digits"),
    "endless.asc": (GRID.format("", "1 " * 2_000_000), "far too long"),
    "endless-heading.asc": ("a 1\n" * 2_000_000, "given twice"),
    "vast-heights.asc": (GRID.format("cellsize 10", "1e29"), "Set land.relief"),
    "tiny-cells.asc": (GRID.format("cellsize 1e-300\nyllcorner 1000", 4), "Set land.size"),
}


@pytest.mark.parametrize("name", FINDINGS)
def test_what_once_hung_or_broke_a_reader_is_refused(name, tmp_path):
    (path := tmp_path / name).write_text(FINDINGS[name][0])
    with pytest.raises(ss.SeedscapeError, match=FINDINGS[name][1]):
        if path.suffix == ".toml":
            ss.load(path)
        ss.grow("valley", set={"land": {"heightmap": path, "size": 0, "relief": 0, "cells": 0}})


def test_a_grid_whose_cell_is_no_number_has_no_size_of_its_own(tmp_path):
    (tmp_path / "a.asc").write_text(GRID.format("cellsize 0.001\nyllcorner 1\ndy nan", 4))
    assert import_land(SiteLand(heightmap=str(tmp_path / "a.asc")), 0, 200).size is None


def test_a_note_whose_first_row_is_neither_north_nor_south_is_refused(tmp_path):
    (tmp_path / "a.r16").write_bytes(bytes(range(200)))
    (tmp_path / "a.r16.json").write_text(json.dumps(NOTE | {"first_row": "bottom"}))
    with pytest.raises(ss.SeedscapeError, match="first_row is 'bottom'"):
        import_land(SiteLand(heightmap=str(tmp_path / "a.r16")), 0, 200)
