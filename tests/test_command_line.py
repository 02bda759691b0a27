import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import assert_valid_gltf, code_of, command, python

import seedscape as ss


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["model", "oka"], "Did you mean 'oak'?"),
        (["model", "oak", "--set", "trunk.leen=1"], "Did you mean 'lean'?"),
        (["model", "oak", "--set", "height=nan"], "height is nan"),
        (["model", "oak", "--set", "height=900"], "from 0.05 to 120"),
        (["model", ss.share("oak")[:-9]], "cut off"),
        (["model", code_of({"kind": "tree", "seed": "a" * 2**24})], "inflates"),
        (["model", "oak", "--style", "klay"], "Did you mean 'clay'?"),
        (["model", "oak", "-o", "second.obj"], "cannot write '.obj'"),
        (["model", "oak", "--count", "2"], "{seed}"),
        (["model", "classic"], "Try chart"),
        (["model", "missing.toml"], "cannot read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_is_short_and_touches_nothing(words, message, tmp_path):
    (tmp_path / "kept.glb").write_text("mine")
    ran = command(*words, "-o", "kept.glb", cwd=tmp_path)
    assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (2, "", 1)
    assert message in ran.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    "words",
    [
        "--help",
        "model oak -o a.glb -o a.html -o a.tscn",
        "model flower-bed --lods",
        "model ship",
        "paint oak",
        "chart oka",
    ],
)
def test_light_commands_import_nothing_heavy(words, tmp_path):
    imported = python("-X", "importtime", "-m", "seedscape", *words.split(), cwd=tmp_path).stderr
    assert "seedscape.cli" in imported
    assert "numba" not in imported and "scipy" not in imported


def test_list_new_and_share_agree(tmp_path):
    assert {"name": "oak", "kind": "tree"} in json.loads(command("list", "--json").stdout)
    command("new", "oak", "--seed", "7", "--set", "height=9", "-o", "mine.toml", cwd=tmp_path)
    assert "# Height of a typical one. (0.05 to 120 metres)" in (tmp_path / "mine.toml").read_text()
    code = command("share", "mine.toml", cwd=tmp_path).stdout
    assert code == ss.share("oak", seed=7, set={"height": 9}) + "\n"
    assert command("new", "pine", "-o", "mine.toml", cwd=tmp_path).returncode == 2


def test_a_cleaned_code_is_reported_once_and_grows(tmp_path):
    code = code_of({"kind": "tree", "leaves": {"count": 10**6}})
    ran = command("model", code, "-o", "tree.glb", cwd=tmp_path)
    assert (ran.returncode, ran.stderr.count("leaves.count was 1000000")) == (0, 1)
    assert_valid_gltf([tmp_path / "tree.glb"])


def test_jobs_give_the_same_siblings_as_single_runs(tmp_path):
    command(
        "model",
        "oak",
        "--seed",
        "5",
        "--count",
        "3",
        "--jobs",
        "2",
        "-o",
        "a/{seed}.glb",
        cwd=tmp_path,
    )
    made = {path.stem: path.read_bytes() for path in (tmp_path / "a").iterdir()}
    assert made == {str(seed): ss.model("oak", seed=seed).encode(".glb") for seed in (5, 6, 7)}


def test_a_seed_cannot_steer_the_output_path(tmp_path):
    ss.batch(ss.paint, "oak", seed="../up", count=2, height=16).save(tmp_path / "in/{seed}.png")
    assert [path.name[:4] for path in tmp_path.glob("*/*.png")] == ["_up-", "_up-"]


def test_a_batch_gives_the_same_files_on_an_executor_of_your_own(tmp_path):
    ss.batch(ss.paint, "pine", count=3).save(tmp_path / "a{seed}.png")
    with ThreadPoolExecutor(2, "mine") as executor:
        ss.batch(ss.paint, "pine", count=3, executor=executor).save(tmp_path / "b{seed}.png")
        assert any(thread.name.startswith("mine") for thread in threading.enumerate())
    first, second = (
        [path.read_bytes() for path in sorted(tmp_path.glob(f"{each}*"))] for each in "ab"
    )
    assert first == second and len(set(first)) == 3


def test_several_seasons_are_each_a_file_of_their_own(tmp_path):
    assert command("paint", "oak", "--season", "all", "--height", 20, cwd=tmp_path).returncode == 0
    for season in ("spring", "summer", "autumn", "winter"):
        made = (tmp_path / f"oak-{season}.png").read_bytes()
        assert made == ss.paint("oak", season=season, height=20).encode(".png")
    ran = command("model", "oak", "--season", "fall,winter", "-o", "a.glb", cwd=tmp_path)
    assert ran.returncode == 2 and "Put {season} in the name" in ran.stderr


def test_a_sheet_in_proportion_keeps_the_order_of_heights(tmp_path):
    command("sheet", "daisy", "dogwood", "oak", "--in-proportion", "--height", 90, cwd=tmp_path)
    frames = json.loads((tmp_path / "sheet.json").read_bytes())["frames"].values()
    daisy, dogwood, oak = (each["frame"]["h"] for each in frames)
    assert 8 <= daisy < dogwood * 0.6 < oak * 0.36 and 85 <= oak <= 90


def test_a_batch_reports_its_own_progress_and_its_workers_warnings():
    stages, drowned = [], {"land.cells": 65, "plants": [{"design": "oak", "at": [300, 300]}]}
    settings = drowned | {"lakes": [{"at": [300, 300]}]}
    warning = pytest.warns(ss.SeedscapeWarning, match="stand in water")
    with warning, ss.watching(lambda *each: stages.append(each)):
        sites = list(ss.batch(ss.grow, "savanna", count=2, jobs=2, set=settings))
    assert stages == [("1 of 2", 0.5), ("2 of 2", 1.0)]
    assert sites[1].recipe.seed == sites[0].recipe.seed + 1


def test_a_sprite_can_be_the_source_of_a_model():
    sprite = ss.paint("pine", seed=4, height=16)
    assert ss.model(sprite).triangles == ss.model("pine", seed=4).triangles
