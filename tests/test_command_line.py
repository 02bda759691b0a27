import json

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


def test_several_seasons_are_each_a_file_of_their_own(tmp_path):
    assert command("paint", "oak", "--season", "all", "--height", 20, cwd=tmp_path).returncode == 0
    for season in ("spring", "summer", "autumn", "winter"):
        made = (tmp_path / f"oak-{season}.png").read_bytes()
        assert made == ss.paint("oak", season=season, height=20).encode(".png")
    ran = command("model", "oak", "--season", "fall,winter", "-o", "a.glb", cwd=tmp_path)
    assert ran.returncode == 2 and "Put {season} in the name" in ran.stderr
