from hashlib import blake2s

import pytest
from field_trials import Trial, paths_in

import seedscape as ss
from seedscape.growth.worlds.names import usual_sounds
from seedscape.recipes.culture import USUAL_CULTURES

SMALL = {"land.cells": 96, "ports.factions": 3, "ports.first_wave": 3, "towns": 3}
ELVES = """base = "japanese"
landmark = "Spire.toml"
[names]
starts = ["eä", "lór", "ith"]
middles = ["an", "il"]
endings = ["iel", "wen", "dor"]
"""


def test_the_syllables_that_saved_worlds_depend_on_stay():
    sounds = repr([usual_sounds(each) for each in USUAL_CULTURES])
    assert blake2s(sounds.encode(), digest_size=6).hexdigest() == "902a41508f99"


def test_a_faction_s_usual_culture_is_the_one_that_its_names_have():
    world = ss.grow("continents", seed=4, set=SMALL | {"ports.factions": 8, "ports.first_wave": 2})
    assert sorted(each.culture for each in world.factions) == sorted(USUAL_CULTURES)
    for port in world.ports:
        assert port.name.endswith(ss.load(world.factions[port.faction].culture).names.endings)


def test_a_user_s_own_culture_names_and_builds_and_is_saved_whole(tmp_path):
    (tmp_path / "elves.toml").write_text(ELVES, encoding="utf-8-sig")
    (tmp_path / "Spire.toml").write_text('base = "tower"')
    (tmp_path / "world.toml").write_text(
        'base = "continents"\nports.cultures = ["elves.toml", "Greek"]'
    )
    recipe = ss.load(tmp_path / "world.toml", set=SMALL)
    world, usual = ss.grow(recipe), ss.grow("continents", set=SMALL)
    assert [each.culture for each in world.factions] == [
        "elves",
        "greek",
        usual.factions[2].culture,
    ]
    assert [each.cell for each in world.ports] == [each.cell for each in usual.ports]
    own = [each for each in world.ports if each.faction == 0]
    assert all(each.name.startswith(("Eä", "Lór", "Ith")) for each in own)
    recipe.save(tmp_path / "saved.toml")
    (tmp_path / "elves.toml").unlink()
    assert ss.load(tmp_path / "saved.toml") == recipe == ss.load(ss.share(recipe))
    site = ss.grow(ss.visit(world, min(own, key=lambda each: each.population)))
    assert {"spire", "japanese-ship"} <= {each["design"] for each in site.records()["buildings"]}


def test_a_wrong_culture_is_refused_with_the_reason():
    with pytest.raises(ss.SeedscapeError, match="arabian, english, greek"):
        ss.load({"kind": "site", "towns": [{"culture": "viking"}]})
    with pytest.raises(ss.SeedscapeError, match="'oak' must be a culture"):
        ss.load("continents", set={"ports.cultures": ["oak"]})
    with pytest.raises(ss.SeedscapeError, match="'ship' must have form house"):
        ss.load({"kind": "culture", "houses": ["ship"]})
    with pytest.raises(ss.SeedscapeError, match="Name it in a site's towns"):
        ss.grow("norse")
    terse = {
        "kind": "culture",
        "names": dict.fromkeys(["starts", "middles", "endings"], ("a", "a")),
    }
    with pytest.raises(ss.SeedscapeError, match="more syllables"):
        ss.grow(
            "continents",
            set=SMALL | {"designs": {"a": terse}, "ports.cultures": ["a"], "ports.first_wave": 9},
        )


def test_each_field_of_a_town_and_its_culture_does_something():
    def built(recipe):
        site = ss.grow(recipe)
        paving = [town.wear.paving.tobytes() for town in site.towns]
        return site.instances.assets, site.instances.at.tobytes(), paving

    land = {"form": "coast", "shore": "cove", "size": 200, "cells": 65}
    town = {"houses": 12, "walled": True, "at": [100, 85]}
    recipe = ss.load({"kind": "site", "land": land, "towns": [town], "life": {"on": False}})
    fields = [
        *paths_in(recipe.towns[0], ("towns", "0")),
        *paths_in(recipe.designs["english"], ("designs", "english")),
    ]
    fields = [each for each in fields if ".names." not in each[0]]  # Only a world uses those.
    assert Trial(recipe, [built]).faults(fields) == {}
