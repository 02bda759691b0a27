import json
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import plant_names
from scipy.spatial import KDTree

import seedscape as ss

SMALL = {"land.cells": 257}


@pytest.fixture(scope="module")
def valley():
    return ss.grow("valley", set=SMALL)


def plants_of(site, *names):
    chosen = [index for index, name in enumerate(plant_names(site)) if name in names]
    return site.instances.layer("plants").at[np.isin(site.instances.layer("plants").asset, chosen)]


def test_plants_stand_on_the_ground_and_apart(valley):
    trees = plants_of(valley, "oak", "pine", "red-alder", "willow")
    sunk = valley.at(valley.height, trees[:, ::2]) - trees[:, 1]
    assert len(trees) > 400 and sunk.min() >= 0 and sunk.max() < 1.5
    assert KDTree(trees[:, ::2]).query(trees[:, ::2], 2)[0][:, 1].min() > 3
    pads = plants_of(valley, "water-lily")
    assert len(pads) and all(abs(valley.water_at(x, y) - level) < 0.05 for x, level, y in pads)


def test_animals_keep_to_their_habitats():
    species = ["egret", "duck", "dragonfly", "fish", "person", "canoe"]
    site = ss.grow("savanna", set=SMALL | {"life.animals": species})
    animals = site.records()["animals"]
    assert {each["species"] for each in animals} == set(species)
    for each in animals:
        assert (site.water_at(*each["at"]) is None) == (each["species"] == "person")


def test_one_switch_removes_all_life(valley):
    still = ss.grow("valley", set=SMALL | {"life.on": False})
    assert not len(still.instances.select(lambda asset: asset.moves or "stone" in asset.name))
    assert len(valley.instances.layer("animals")) and len(valley.instances.layer("stones"))
    assert "reed" in plant_names(valley) and "reed" not in plant_names(still)


def test_a_new_lake_moves_no_far_tree(valley):
    lakes = [{"at": [216, 312], "radius": 44}, {"at": [60, 350], "radius": 15}]
    before, after = (
        plants_of(site, "oak", "pine", "fruit-tree")
        for site in (valley, ss.grow("valley", set=SMALL | {"lakes": lakes}))
    )
    before, after = ({tuple(at) for at in trees if at[2] < 160} for trees in (before, after))
    assert len(before) > 150 and before == after


def test_a_plant_in_water_is_reported_and_returns_when_the_water_moves():
    plants = {
        "plants": [{"design": "baobab", "at": [216, 290], "seed": 5}],
        "stands": [],
        "life.on": False,
    }
    with pytest.warns(ss.SeedscapeWarning, match=r"plants\.0"):
        drowned = ss.grow("valley", set=SMALL | plants)
    assert "baobab" not in plant_names(drowned)
    records = ss.grow(drowned, set={"lakes": [], "rivers": [], "crossings": 0}).records()["plants"]
    assert [(each["at"], each["seed"]) for each in records if each["design"] == "baobab"] == [
        ([216, 290], 5)
    ]


def test_a_biome_brings_its_own_stands_and_colours():
    site = ss.load("valley", set={"biome": "boreal"})
    assert site.stands[0].design == "pine" and site.ground != ss.load("valley").ground


def test_too_many_plants_are_refused():
    with pytest.raises(ss.SeedscapeError, match="200,000"):
        ss.grow(
            "valley",
            set=SMALL
            | {
                "stands": [{"design": "daisy", "density": 50_000, "cover": 1}],
                "land.size": 4000,
                "plants": [],
                "crossings": 0,
            },
        )


def test_its_data_files_hold_what_was_grown(valley, tmp_path):
    valley.save(tmp_path / "a.json", tmp_path / "a.npz")
    with np.load(tmp_path / "a.npz") as arrays:
        assert arrays["height"].dtype == np.float32
        assert np.array_equal(arrays["water"], valley.water, equal_nan=True)
    saved = json.loads((tmp_path / "a.json").read_text())
    assert {len(each) for each in saved["rivers"][0].values()} == {len(valley.rivers[0].bed)}
    assert all(saved[key] for key in ("lakes", "waterfalls", "bridges", "plants", "animals"))


def test_the_plan_has_a_symbol_for_every_plant(valley):
    layers = {each.get("id"): each for each in ElementTree.fromstring(ss.chart(valley).svg).iter()}
    *_, last_definitions = (at for at, each in enumerate(layers["plants"]) if "defs" in each.tag)
    assert len(layers["plants"][last_definitions + 1 :]) == len(valley.instances.layer("plants"))
    assert "Falls" in layers["waterfalls"][0].text


def test_less_spacing_makes_a_denser_wood():
    def pines(spacing):
        stand = {"design": "pine", "density": 3000, "cover": 1, "spacing": spacing}
        settings = {"land.cells": 65, "stands": [stand], "life.on": False, "groves": []}
        return len(ss.grow("savanna", set=settings).instances.layer("plants").at)

    assert pines(0.6) > pines(1) * 1.8 > pines(2) * 5


def test_a_plan_s_layers_can_be_hidden():
    site = ss.grow("savanna", set={"land.cells": 65})
    whole, bare = (ss.chart(site, hide=hide).svg for hide in ((), "plants,rulers"))
    assert ">400</text>" in whole and "#plants-" in whole
    assert ">400</text>" not in bare and "#plants-" not in bare and 'id="contours"' in bare


def test_beds_do_not_depend_on_how_numpy_prints():
    planted = SMALL | {"beds": [{"at": [100.25, 200.5]}], "stands": [], "life.on": False}
    usual = ss.grow("valley", set=planted)
    with np.printoptions(precision=1, floatmode="fixed"):
        other = ss.grow("valley", set=planted)
    assert any(name.startswith("flower-bed.") for name in plant_names(usual))
    assert usual.plants == other.plants
