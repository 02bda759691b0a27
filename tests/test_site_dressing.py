"""What the 3D drawing sets on a site's ground, and the peak that it sets behind it."""

import numpy as np
import pytest

import seedscape as ss
from seedscape.basics.arrays import dot, length, unit
from seedscape.growth.sites.outland import Outland
from seedscape.growth.sites.viewpoints import near_views
from seedscape.media.models.bedrock_shapes import COBBLES
from seedscape.media.models.cobbles import cobble_nodes
from seedscape.media.models.thickets import thicket_plants
from seedscape.media.models.understorey import understorey


def grown(biome="temperate", form="hills", seed=300002, **more):
    land = {"form": form, "cells": 257}
    return ss.grow({"kind": "site", "seed": seed, "biome": biome, "land": land, **more}).grown


def cobbles(site):
    return np.concatenate([np.zeros((0, 3)), *(node.at for node in cobble_nodes(site))])


DRESSINGS = {
    "cobbles": cobbles,
    "thickets": lambda site: thicket_plants(site).at,
    "understorey": lambda site: understorey(site).at,
}


@pytest.fixture(scope="module")
def hills():
    return grown()


def test_cobbles_line_fresh_water_and_not_the_sea():
    site = grown(form="coast")
    places = cobbles(site)[:, ::2]
    assert 50 < len(places) <= COBBLES.most
    assert np.percentile(np.abs(site.at(site.shore, places)), 95) < 1.5
    assert (site.level[site.cells_of(places)] > site.sea_level).mean() > 0.95


def test_a_recipe_with_no_stones_has_no_cobbles():
    assert not len(cobbles(grown(life={"stones": 0})))


def test_thickets_are_shrubs_on_slopes(hills):
    plants = thicket_plants(hills)
    assert len(plants) > 200 and hills.at(hills.slope, plants.at[:, ::2]).min() > 0.15
    assert (plants.per_instance(lambda asset: asset.height) * plants.scale).max() < 4.5


def test_the_understorey_is_herbs_on_dry_ground(hills):
    plants = understorey(hills)
    assert len(plants) > 200 and plants.assets is hills.instances.assets
    assert not plants.per_instance(lambda asset: asset.is_woody or asset.moves).any()
    assert not hills.is_wet(plants.at[:, ::2]).any()
    assert plants.at[:, 1] == pytest.approx(hills.ground(plants.at[:, ::2]), abs=0.1)


def test_the_understorey_adds_nothing_where_herbs_are_crowded(hills, monkeypatch):
    monkeypatch.setattr("seedscape.media.models.understorey.CROWD_REACH", np.inf)
    assert not len(understorey(hills))


@pytest.mark.parametrize("name", DRESSINGS)
def test_a_clearing_stays_clear(name):
    fixed = {"viewpoint": {"at": [256, 300], "toward": [256, 200]}}
    places = DRESSINGS[name](grown(**fixed))[:, ::2]
    middle = places[len(places) // 2]
    cleared = grown(**fixed, clearings=[{"at": middle.tolist(), "radius": 15}])
    gaps = np.hypot(*(DRESSINGS[name](cleared)[:, ::2] - middle).T)
    assert gaps.min() > 15


@pytest.mark.parametrize("name", DRESSINGS)
def test_a_site_with_no_stands_stays_bare(name):
    site = grown(stands=[], life={"on": False})
    assert not len(DRESSINGS[name](site))


@pytest.mark.parametrize("form, seed", [("plain", 1), ("valley", 2), ("marsh", 3)])
def test_the_main_view_leads_to_a_peak(form, seed):
    site = grown(form=form, seed=300010 + seed)
    outland, (eye, target, _) = Outland(site), near_views(site)["scene"]
    places = (np.indices((121, 121)).reshape(2, -1).T / 10 - 5.5) * outland.size
    places = places[~site.holds(places)]
    offsets = np.insert(places, 1, outland.heights(places), 1) - eye
    level = offsets * (1, 0, 1)
    is_seen = dot(unit(level), unit((target - eye) * (1, 0, 1))) > 0.85
    assert (offsets[:, 1] / length(level))[is_seen].max() > 0.16


def test_a_still_of_a_site_shows_its_scene_by_default():
    assert ss.model("valley", set={"land.cells": 65}).scene["view"] == "scene"


@pytest.mark.parametrize("detail", ["high", "medium", "low"])
@pytest.mark.parametrize("name", ["spruce", "pine"])
def test_a_conifer_comes_to_a_point(name, detail):
    (leaves,) = [each for each in ss.model(name, detail=detail).meshes if each.role == "leaves"]
    top = leaves.positions[:, 1].max()
    tip = leaves.positions[leaves.positions[:, 1] > top * 0.97]
    assert np.ptp(tip[:, ::2], axis=0).max() < top * 0.04
