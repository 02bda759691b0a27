import base64
import io
import json
import zipfile
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import answer, command
from studio_user import hills, wood_and_its_parts
from studios import running_studio

import seedscape as ss
from seedscape.growth.sites.cameras import viewpoint_of
from seedscape.growth.sites.viewpoints import View, near_views
from seedscape.outputs.exporters import EXPORTERS
from seedscape.recipes.loading import from_table
from seedscape.studio.session import Session
from seedscape.studio.shelf import Shelf

SMALL_RECIPES = {
    "flower": {"base": "daisy"},
    "site": {
        "kind": "site",
        "life": {"on": False},
        "land": {"form": "plain", "cells": 33, "size": 64},
    },
    "world": {"kind": "world", "land": {"cells": 64}, "ports": {"first_wave": 1, "factions": 2}},
}


def test_it_answers_only_its_own_page(studio):
    assert studio.address.startswith("http://127.0.0.1:")
    assert studio.post("/jobs/start", "{}", Origin=f"http://127.0.0.1:{studio.port}")[0] == 200
    for headers in (
        {"X-Token": "é"},
        {"X-Token": ""},
        {"Host": "example.test"},
        {"Origin": "null"},
    ):
        assert studio.post("/jobs/start", "{}", **headers)[0] == 403
        assert studio.post("/files", "ffffff", **headers)[0] == 403


def test_it_reads_no_file_that_it_was_not_given(studio, tmp_path):
    ss.load("oak").save(tmp_path / "mine.toml")
    np.save(tmp_path / "hills.npy", np.arange(900.0).reshape(30, 30))
    (tmp_path / "mine.hex").write_text("000000\nffffff\n")
    site = {"kind": "site", "Land": {"HeightMap": str(tmp_path / "hills.npy")}}
    for job, request in (
        ("open_preset", {"preset": str(tmp_path / "mine.toml")}),
        ("open_code", {"code": str(tmp_path / "mine.toml")}),
        ("open_file", {"file": str(tmp_path / "mine.toml"), "files": {}}),
        ("site_terrain", {"recipe": site}),
        ("paint", {"recipe": {"base": "oak"}, "options": {"palette": str(tmp_path / "mine.hex")}}),
    ):
        assert "not understood" not in studio.ask(job, **request)["refusal"]
    unknown = {"mine.hex": str(tmp_path / "mine.hex")}
    assert studio.ask("read_file", file="mine.hex", files=unknown) == {"lacks": unknown}
    (digest,) = studio.give(tmp_path / "mine.hex").values()
    for name in ("../a.hex", "..\\a.hex", "..", "C:a.hex"):
        assert "no file name" in studio.ask("read_file", file=name, files={name: digest})["refusal"]

    files = studio.give(tmp_path / "hills.npy")
    assert studio.ask("site_terrain", recipe=site, files=files)["terrain"]["points"] == [30, 30]
    saved = base64.b64decode(studio.ask("save", recipe=site, file="a.toml")["content"])
    assert b'heightmap = "hills.npy"' in saved


def test_bad_requests_are_refused_in_words(studio):
    assert b"9 MB" in studio.post("/jobs/check", " " * (9 * 2**20 + 1))[1]
    assert b"not understood" in studio.post("/jobs/check", "{")[1]
    assert "height" in studio.ask("model", recipe={"base": "oak", "height": -1})["refusal"]
    assert "job" in studio.ask("answer")["refusal"]
    assert "cannot be used" in command("studio", "--no-open", "--port", studio.port).stderr


def test_the_recipe_named_at_launch_is_opened_with_its_heightmap(tmp_path):
    np.save(tmp_path / "hills.npy", np.arange(900.0).reshape(30, 30))
    (tmp_path / "a.json").write_text(
        json.dumps({"kind": "site", "land": {"heightmap": "hills.npy"}})
    )
    with running_studio(tmp_path / "a.json") as studio:
        launched = studio.ask("start")["launched"]
        np.save(tmp_path / "hills.npy", np.zeros((20, 20)))
        draft = studio.ask("site_terrain", recipe=launched["recipe"], files=launched["files"])
        assert draft["terrain"]["points"] == [30, 30]
        assert studio.ask("start")["launched"] is None


def test_every_reply_carries_its_notices_even_from_the_cache(studio):
    site = {
        "kind": "site",
        "land": {"form": "plain", "cells": 33, "size": 64},
        "bridges": [{"at": [9, 9]}],
    }
    with ss.notices() as expected:
        ss.grow(from_table(site))
    assert expected
    export = {"verb": "grow", "file": "a.json"}
    for job, more in (("check", {}), ("check", {}), ("model", {}), ("export", export)):
        assert studio.ask(job, recipe=site, **more)["notices"] == expected
    assert studio.ask("check", recipe=site | {"bridges": []})["notices"] == []


def test_files_of_one_name_are_kept_apart(studio, tmp_path):
    site = {"kind": "site", "land": {"heightmap": "a.npy"}}
    given = {width: studio.give(hills(tmp_path / "a.npy", width)) for width in (30, 40)}
    for width in (30, 40, 30):
        assert (
            studio.ask("site_terrain", recipe=site, files=given[width])["terrain"]["points"][0]
            == width
        )
    (tmp_path / "a.npy").write_text("nonsense")
    refusal = studio.ask("check", recipe=site, files=studio.give(tmp_path / "a.npy"))["refusal"]
    assert refusal.startswith("a.npy: ")


@pytest.mark.parametrize("name", ["valley", "savanna"])
def test_a_camera_that_no_backdrop_can_match_is_brought_down(name):
    site = ss.grow(name, seed=23, set={"land.cells": 129})
    target = np.array([190, site.height_at(190, 230), 230])
    for offset in ((0, 300, 0), (200, 260, 300), (-900, 90, 200), (20, 45, -30)):
        with ss.notices() as said:
            viewpoint = viewpoint_of(site, View(target + offset, target, 40))
        back = np.subtract(viewpoint.at, viewpoint.toward)
        asked = np.array(offset[::2]) + (0, 1e-3)
        assert len(said) == 1 and viewpoint.toward == (190, 230) and viewpoint.height < 10
        assert back @ asked > 0.9 * np.hypot(*back) * np.hypot(*asked)
    for view in near_views(site).values():
        with ss.notices() as said:
            viewpoint = viewpoint_of(site, view)
        assert not said and np.allclose(viewpoint.at, view.eye[::2], atol=0.01)


def test_a_launched_recipe_brings_the_recipes_that_it_names(tmp_path):
    wood, *parts = wood_and_its_parts(tmp_path)
    expected = ss.load(wood)
    session = Session(Shelf(tmp_path / "shelf"), str(wood))
    for path in parts:
        path.unlink()
    recipe = answer(session, "start")["launched"]["recipe"]
    checked = answer(session, "check", recipe=recipe)["recipe"]
    assert from_table(checked) == expected and expected.designs["elm"].height == 23


def naming(path):
    """Recipes that name the file, in each place where one may be named."""
    at, points = {"at": [9, 9]}, {"points": [[9, 9], [20, 9]]}
    bed = {"kind": "bed", "mix": [{"design": path}]}
    site = {"kind": "site", "land": {"cells": 33}}
    parts = [
        {"biome": path},
        {"land": {"heightmap": path}},
        {"plants": [at | {"design": path}]},
        {"groves": [at | {"design": path}]},
        {"stands": [{"design": path}]},
        {"life": {"growth": [{"design": path}]}},
        {"beds": [at | {"design": path}]},
        {"hedges": [points | {"design": path}]},
        {"designs": {"mine": {"base": path}}},
        {"designs": {"mine": bed}},
    ]
    world = {"kind": "world", "land": {"heightmap": path}}
    return [{"base": path}, bed, world, *(site | part for part in parts)]


def test_a_recipe_from_the_page_reads_nothing_outside_the_shelf(tmp_path, monkeypatch):
    """The file has an unknown key, which the refusal would name if the file were read."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text('kind = "tree"\nwasread = 1')
    with pytest.raises(ss.SeedscapeError, match="wasread"):
        ss.load({"base": "mine.toml"})
    shelf = Shelf(tmp_path / "shelf")
    session = Session(shelf, None)
    spellings = ["mine.toml", "../mine.toml", "..\\..\\mine.toml", f" {tmp_path}/mine.toml"]
    for recipe in (each for path in spellings for each in naming(path)):
        files = {"a.json": shelf.keep(json.dumps(recipe).encode())}
        with pytest.raises(ss.SeedscapeError, match=r"mine\.toml") as refusal:
            answer(session, "check", recipe=recipe)
        assert "wasread" not in str(refusal.value)
        with pytest.raises(ss.SeedscapeError, match=r"mine\.toml") as refusal:
            opened = answer(session, "open_file", file="a.json", files=files)
            answer(session, "check", recipe=opened["recipe"])
        assert "wasread" not in str(refusal.value)


def test_a_new_heightmap_keeps_only_the_pins_on_its_coast(studio, tmp_path):
    y, x = np.indices((64, 64))
    np.save(tmp_path / "isle.npy", 300 - np.hypot(x - 32, y - 32) * 15)
    world = {"kind": "world", "land": {"cells": 64}, "ports": {"first_wave": 1, "factions": 2}}
    isle = {"file": "isle.npy", "files": studio.give(tmp_path / "isle.npy")}
    recipe = studio.ask("use_heightmap", recipe=world, **isle)["recipe"]
    cell = studio.ask("chart", recipe=recipe, files=isle["files"])["ports"][0]["cell"]
    world["ports"]["pinned"] = [{"cell": cell, "name": "Dry"}, {"cell": [1, 1], "name": "Wet"}]
    reply = studio.ask("use_heightmap", recipe=world, **isle)
    assert [pin["name"] for pin in reply["recipe"]["ports"]["pinned"]] == ["Dry"]
    assert "Wet" in reply["notices"][0]


def test_a_new_format_is_offered_and_its_folder_comes_zipped(tmp_path, monkeypatch):
    def files(model, path):
        return {path: b"scene", path.with_suffix("") / "name.txt": model.name.encode()}

    exporter = SimpleNamespace(**EXPORTERS["model"][".html"]._asdict(), files=files)
    exporter.kinds = ("flower",)
    monkeypatch.setitem(EXPORTERS["model"], ".new", exporter)
    session = Session(Shelf(tmp_path), None)
    offered = answer(session, "start")["products"]
    assert "style" in offered["flower"][-1]["formats"][".new"]
    assert offered["flower"][-1]["purpose"] == "Other" != offered["tree"][-1]["purpose"]
    reply = answer(session, "export", verb="model", file="mine.new", recipe={"base": "daisy"})
    archive = zipfile.ZipFile(io.BytesIO(reply["content"]))
    assert reply["file"] == "mine.zip" and archive.read("mine/mine/name.txt") == b"mine"
    assert archive.namelist() == ["mine/mine.new", "mine/mine/name.txt"]


def test_a_playable_zip_is_one_folder_wherever_the_studio_was_started(tmp_path, monkeypatch):
    (tmp_path / "project.godot").write_text("mine")
    monkeypatch.chdir(tmp_path)
    request = {"recipe": {"base": "daisy"}, "options": {"playable": True}, "file": "a.tscn"}
    reply = answer(Session(Shelf(tmp_path), None), "export", verb="model", **request)
    names = zipfile.ZipFile(io.BytesIO(reply["content"])).namelist()
    assert "a/project.godot" in names and all(name.startswith("a/") for name in names)


@pytest.mark.parametrize("kind", SMALL_RECIPES)
def test_each_format_takes_the_options_that_the_page_starts_with(tmp_path, kind):
    session = Session(Shelf(tmp_path), None)
    facts = answer(session, "start")
    for product in facts["products"][kind]:
        verb, is_top_down = product["verb"], product["fixed"].get("view") == "top-down"
        idle = {*facts["notTopDown" if is_top_down else "onlyTopDown"]} - {"playable"}
        for suffix, names in product["formats"].items():
            if (verb, suffix) == ("model", ".png"):  # The page takes this picture by itself.
                continue
            options = {name: facts["options"][verb][name]["default"] for name in {*names} - idle}
            options |= {name: each for name, each in product["starts"].items() if name in names}
            options = {name: each for name, each in options.items() if each is not None}
            if "height" in names and not is_top_down:
                options["height"] = 32
            request = {"recipe": SMALL_RECIPES[kind], "options": options | product["fixed"]}
            is_first = suffix == next(iter(product["formats"]))
            for job in ("export", "preview") if verb != "model" and is_first else ("export",):
                reply = answer(session, job, verb=verb, file=f"a{suffix}", **request)
                assert reply["content"] and reply["notices"] == [], (job, product["title"], suffix)
