"""Whatever is done to a file's bytes, it is read or refused: nothing else may be raised."""

import json

import numpy as np
import pytest
from damage import NOTE, SAMPLES, damaged
from helpers import ROOT, python

import seedscape as ss
from seedscape.basics.chance import Stream
from seedscape.growth.land.importing import import_land
from seedscape.recipes.land import SiteLand
from seedscape.studio.jobs import dispatcher
from seedscape.studio.session import Session
from seedscape.studio.shelf import Shelf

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


@pytest.mark.parametrize(
    ("job", "fields", "words"),
    [
        ("ghost", {"lone": {"kind": "site"}}, "lacks the thing"),
        (
            "viewpoint",
            {"recipe": {}, "files": {}, "eye": [1e300, 0, 0], "target": [0, 0, 0], "fov": 9},
            "eye",
        ),
    ],
)
def test_what_once_broke_a_studio_job_is_refused(job, fields, words, tmp_path):
    with pytest.raises(ss.SeedscapeError, match=words):
        dispatcher.answer(Session(Shelf(tmp_path), None), job, json.dumps(fields).encode())


def test_a_grid_whose_cell_is_no_number_has_no_size_of_its_own(tmp_path):
    (tmp_path / "a.asc").write_text(GRID.format("cellsize 0.001\nyllcorner 1\ndy nan", 4))
    assert import_land(SiteLand(heightmap=str(tmp_path / "a.asc")), 0, 200).size is None


def test_a_note_whose_first_row_is_neither_north_nor_south_is_refused(tmp_path):
    (tmp_path / "a.r16").write_bytes(bytes(range(200)))
    (tmp_path / "a.r16.json").write_text(json.dumps(NOTE | {"first_row": "bottom"}))
    with pytest.raises(ss.SeedscapeError, match="first_row is 'bottom'"):
        import_land(SiteLand(heightmap=str(tmp_path / "a.r16")), 0, 200)


def test_a_site_whose_seed_is_a_word_lays_its_own_trail():
    land = {"form": "plain", "size": 200, "cells": 65}
    site = ss.grow({"kind": "site", "seed": "elm", "land": land, "features": ["trail"]})
    assert site.records()["paths"]


def test_the_studio_surveys_round_the_wrap_and_visits_the_land_at_a_mine(tmp_path):
    recipe = {"base": "classic", "land": {"cells": 65}, "ports": {"first_wave": 2}, "towns": 2}
    with ss.notices():
        row, column = np.argwhere(np.isnan(ss.grow(recipe).water))[0].tolist()
    recipe["places"] = [{"cell": [column, row], "name": "Delve", "sign": "mine"}]
    session = Session(Shelf(tmp_path), None)

    def ask(job, *cell):
        body = json.dumps({"recipe": recipe, "files": {}, "cell": cell}).encode()
        return dispatcher.answer(session, job, body)

    assert ask("survey", column + 65, row)["metres"] == ask("survey", column, row)["metres"]
    assert ask("visit", column, row)["recipe"]["kind"] == "site"


def test_a_sheet_of_a_level_has_a_preview(tmp_path):
    recipe = {"kind": "site", "land": {"size": 32, "cells": 33}}
    order = {"verb": "sheet", "file": "a.json", "recipe": recipe, "options": {"view": "top-down"}}
    body = json.dumps(order | {"files": {}}).encode()
    assert "px" in dispatcher.answer(Session(Shelf(tmp_path), None), "preview", body)["caption"]


def test_one_giant_does_not_hang_the_spacing_of_a_million_daisies():
    stands = [{"design": "daisy", "density": 50_000, "cover": 1}, {"design": "giant", "density": 1}]
    giant = {"base": "oak", "height": 120, "crown": {"width": 5}}
    with pytest.raises(ss.SeedscapeError, match="limit of 200,000 plants"):
        ss.grow("savanna", set={"land.cells": 65, "stands": stands, "designs.giant": giant})


def test_a_bed_too_crowded_to_paint_is_refused():
    crowded = {
        "shape": "rectangle",
        "length": 25,
        "width": 8,
        "spacing": 0.5,
        "mix": [{"design": "oak"}],
    }
    with pytest.raises(ss.SeedscapeError, match="overlap too deeply"):
        ss.paint("flower-bed", height=1024, set=crowded)


def test_the_plan_of_a_vast_wood_draws_its_trees_as_dots():
    land = {"cells": 64, "size": 70_816.4}
    vast = ss.chart("gravel-river", seed=910_392, set={"land": land})
    svg = vast.svg
    assert svg.count("<use") > 100_000 > svg.count("<path") * 100
    assert vast.encode(".png").startswith(b"\x89PNG")
