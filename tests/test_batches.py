"""Siblings made together: alone, in worker processes, or on an executor."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import command

import seedscape as ss


def test_jobs_give_the_same_siblings_as_single_runs(tmp_path):
    words = "model oak --seed 5 --count 3 --jobs 2 -o a/{seed}.glb"
    command(*words.split(), cwd=tmp_path)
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


def test_a_batch_reports_its_own_progress_and_its_workers_warnings():
    stages, drowned = [], {"land.cells": 65, "plants": [{"design": "oak", "at": [300, 300]}]}
    settings = drowned | {"lakes": [{"at": [300, 300]}]}
    warning = pytest.warns(ss.SeedscapeWarning, match="stand in water")
    with warning, ss.watching(lambda *each: stages.append(each)):
        sites = list(ss.batch(ss.grow, "savanna", count=2, jobs=2, set=settings))
    assert stages == [("1 of 2", 0.5), ("2 of 2", 1.0)]
    assert sites[1].recipe.seed == sites[0].recipe.seed + 1


def test_a_batch_says_once_what_is_true_of_all_its_siblings(tmp_path):
    with ThreadPoolExecutor(2) as executor, ss.notices() as said:
        batch = ss.batch(ss.paint, "oak", count=3, height=16, layers=True, executor=executor)
        batch.save(tmp_path / "{seed}.gif")
    assert said == ["layers is left out: it is only for .png, .json, .tres, .tscn."]


def test_a_misspelt_option_to_a_batch_is_refused_at_once():
    with pytest.raises(ss.SeedscapeError, match="Did you mean 'style'"):
        ss.batch(ss.model, "oak", count=2, stlye="clay")
