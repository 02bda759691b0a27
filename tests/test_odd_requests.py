"""Recipes and studio jobs at the edges of what is allowed. Each is made or refused."""

import numpy as np
import pytest
from helpers import answer

import seedscape as ss
from seedscape.studio.session import Session
from seedscape.studio.shelf import Shelf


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
        answer(Session(Shelf(tmp_path), None), job, **fields)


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
        return answer(session, job, recipe=recipe, files={}, cell=cell)

    assert ask("survey", column + 65, row)["metres"] == ask("survey", column, row)["metres"]
    assert ask("visit", column, row)["recipe"]["kind"] == "site"


def test_a_sheet_of_a_level_has_a_preview(tmp_path):
    recipe = {"kind": "site", "land": {"size": 32, "cells": 33}}
    order = {"verb": "sheet", "file": "a.json", "recipe": recipe, "options": {"view": "top-down"}}
    assert "px" in answer(Session(Shelf(tmp_path), None), "preview", files={}, **order)["caption"]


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
