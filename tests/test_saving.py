"""Saving harms no file, and leaves out nothing in silence."""

import io
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import command
from PIL import Image
from PIL.PngImagePlugin import PngInfo

import seedscape as ss
from seedscape.outputs.exporters import EXPORTERS

WORLD = {"base": "archipelago", "land": {"cells": 64}, "ports": {"first_wave": 2}, "towns": 2}


def contents(folder):
    return {
        str(path.relative_to(folder)): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def picture():
    Image.new("L", (8, 8), 99).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.fixture(scope="module")
def made():
    site = ss.grow("savanna", set={"land.cells": 65})
    return {
        "sprite": ss.paint("oak", height=16, layers=True, normal_map=True),
        "other sprite": ss.paint("pine", height=20, layers=True, normal_map=True),
        "heights": ss.grow(site, masks=True),
        "other heights": ss.grow(site, masks=True, engine="unreal"),
        "world": ss.grow(WORLD),
        "other world": ss.grow(WORLD, set={"ports.colours": ["#123456"]}),
    }


SIDE_FILES = [
    ("sprite", "a.json", "a.png"),
    ("sprite", "a.png", "a-wood.png"),
    ("sprite", "a.json", "a-normal.png"),
    ("heights", "a.r16", "a.r16.json"),
    ("heights", "a.png", "a-water.png"),
    ("world", "a.tmj", "a-tiles.png"),
]


@pytest.mark.parametrize(("what", "name", "side"), SIDE_FILES)
def test_a_side_file_replaces_only_its_own_kind(what, name, side, made, tmp_path):
    another_kind = (
        ss.chart(WORLD, width=256).encode(".png") if side == "a.png" else made["sprite"].png
    )
    for theirs in (picture(), b'{"lowest": 1}', b"", another_kind):
        (tmp_path / side).write_bytes(theirs)
        with pytest.raises(ss.SeedscapeError, match=f"{side} would be replaced"):
            made[what].save(tmp_path / name)
        assert contents(tmp_path) == {side: theirs}
    made[what].save(tmp_path / name, force=True)
    first = (tmp_path / side).read_bytes()
    made[f"other {what}"].save(tmp_path / name)
    assert (tmp_path / side).read_bytes() != first


def test_a_picture_that_was_worked_on_is_kept_though_its_signature_is(made, tmp_path):
    made["sprite"].save(tmp_path / "a.json")
    with Image.open(tmp_path / "a.png") as image:
        (text := PngInfo()).add_text("Seedscape", image.text["Seedscape"])
        image.putpixel((0, 0), 1)
        image.save(tmp_path / "a.png", pnginfo=text)
    with pytest.raises(ss.SeedscapeError, match="would be replaced"):
        made["sprite"].save(tmp_path / "a.json")
    made["sprite"].save(tmp_path / "a.json", tmp_path / "a.png")


@pytest.mark.parametrize(
    ("words", "name"),
    [("paint oak", "oak.png"), ("model oak", "oak.glb"), ("sheet oak", "sheet.json")],
)
def test_a_name_that_the_user_did_not_give_is_guarded_too(words, name, tmp_path):
    (tmp_path / name).write_bytes(picture())
    assert command(*words.split(), cwd=tmp_path).returncode == 2
    assert contents(tmp_path) == {name: picture()}
    (tmp_path / name).unlink()
    for seed in "12":
        assert command(*words.split(), "--seed", seed, cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(
    "names", [("v.r16", "v.r16.json"), ("v.png", "V.PNG"), ("v.r16", "v-mud.png")]
)
def test_two_outputs_never_take_one_name(names, made, tmp_path):
    with pytest.raises(ss.SeedscapeError, match="written twice"):
        made["heights"].save(*(tmp_path / "new" / name for name in names))
    assert contents(tmp_path) == {}


def test_an_input_is_guarded_under_any_of_its_names(tmp_path):
    # On a disk that ignores case, Hills.png is a second name of hills.png, as it is here.
    Image.fromarray(np.indices((20, 20)).sum(0).astype(np.uint8)).save(tmp_path / "hills.png")
    os.link(tmp_path / "hills.png", tmp_path / "Hills.png")
    (tmp_path / "a.toml").write_text('kind = "site"\nland.heightmap = "hills.png"')
    with pytest.raises(ss.SeedscapeError, match="a file that one uses"):
        ss.chart(tmp_path / "a.toml").save(tmp_path / "Hills.png")


def test_each_seed_has_a_name_of_its_own(tmp_path):
    seeds = ["🌲", "🌳", "a b", "a/b", "a_b", "", "_", "elm", -7]
    for seed in seeds:
        ss.load("oak", seed=seed).save(tmp_path / "{seed}.toml")
    assert {ss.load(path).seed for path in tmp_path.iterdir()} == set(seeds)
    assert {"a_b.toml", "elm.toml", "-7.toml"} < contents(tmp_path).keys()


def test_placeholders_are_filled_or_refused_by_every_command(tmp_path):
    command("new", "oak", "--seed", "7", "-o", "{Seed}-{season}.toml", cwd=tmp_path)
    command("sheet", "oak", "pine", "--seed", "8", "-o", "{seed}.png", cwd=tmp_path)
    ss.paint("oak", seed=9, height=16).save(tmp_path / "{seed}.gif")
    for words in ("sheet oak --count 2 -o {seed}.png", "chart classic -o {season}.png"):
        assert "Take it out of the name" in command(*words.split(), cwd=tmp_path).stderr
    assert contents(tmp_path).keys() == {"7-summer.toml", "8.png", "9.gif"}


@pytest.mark.parametrize("how", ["alone", "jobs", "executor"])
def test_a_batch_that_fails_midway_names_its_seed_and_writes_nothing(how, tmp_path):
    (tmp_path / "1").mkdir()
    (tmp_path / "1/a.png").write_text("old")
    (tmp_path / "4/a.png").mkdir(parents=True)
    before = contents(tmp_path)
    with ThreadPoolExecutor(2) as executor:
        sharing = {"alone": {}, "jobs": {"jobs": 2}, "executor": {"executor": executor}}[how]
        batch = ss.batch(ss.paint, "oak", count=12, height=16, **sharing)
        with pytest.raises(ss.SeedscapeError, match=r"^Seed 4: .*is a folder"):
            batch.save(tmp_path / "{seed}/a.png")
    assert contents(tmp_path) == before


def test_seasons_are_saved_all_together_or_not_at_all(tmp_path):
    (tmp_path / "winter.png").mkdir()
    ran = command("paint", "oak", "--season", "all", "-o", "{season}.png", cwd=tmp_path)
    assert ran.returncode == 2 and "winter.png" in ran.stderr
    assert contents(tmp_path) == {"winter.png": False}


def test_encode_gives_the_format_that_it_names_or_refuses(made):
    results = [ss.model("daisy"), ss.chart(WORLD), ss.sheet([made["sprite"]]), *made.values()]
    for result in results:
        for suffix in (".obj", "", *({".gif", ".svg", ".pdf"} - EXPORTERS[result.VERB].keys())):
            with pytest.raises(ss.SeedscapeError, match="cannot write"):
                result.encode(suffix)
    assert made["sprite"].encode("GIF").startswith(b"GIF89a")
