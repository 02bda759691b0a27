"""All that a site's recipe asks for is made, or reported by its path."""

import re
from collections import Counter

import numpy as np
import pytest
from helpers import ROOT, plant_names
from scipy.spatial import KDTree

import seedscape as ss
from seedscape.basics.chance import Stream
from seedscape.basics.notices import notices
from seedscape.recipes.catalogue import biome_names
from seedscape.recipes.loading import from_table

LAKE = [{"at": [100, 100], "radius": 40}]
RIVER = [{"points": [[100, 0], [100, 200]], "wander": 0}]


def recipe(**fields):
    land = {"form": "plain", "size": 200, "cells": 101, "relief": 3}
    return from_table({"kind": "site", "land": land, "life": {"on": False}} | fields)


def grown(**fields):
    with notices() as told:
        return ss.grow(recipe(**fields)), told


def plants(site):
    return [(each["design"], *each["at"]) for each in site.records()["plants"]]


def designs(site):
    return Counter(design for design, _, _ in plants(site))


def test_in_a_lake_lilies_float_and_the_rest_is_reported():
    groves = [{"design": name, "at": [100, 100], "radius": 12} for name in ("water-lily", "oak")]
    site, told = grown(lakes=LAKE, groves=groves, beds=[{"at": [100, 100]}])
    assert designs(site) == {"water-lily": 12}
    assert all(
        0 < level - site.water_at(x, y) < 0.02 for x, level, y in site.instances.layer("plants").at
    )
    assert [re.match(r"(\S+): 0 of \d+ fit.* in water", each)[1] for each in told] == [
        "beds.0",
        "groves.1",
    ]


def test_a_lily_on_dry_land_is_reported():
    lilies = [{"design": "water-lily", "at": at} for at in ([100, 100], [10, 10])]
    site, told = grown(lakes=LAKE, plants=lilies)
    assert plants(site) == [("water-lily", 100, 100)]
    assert told == ["1 of the plants is left out, as it would have no water to float on: plants.1."]


def test_a_bed_across_a_shore_has_each_plant_where_it_belongs():
    mix = [{"design": name} for name in ("water-lily", "reed", "daisy")]
    bed = {"kind": "bed", "length": 100, "width": 8, "spacing": 1, "drifts": 0, "mix": mix}
    site, (told,) = grown(lakes=LAKE, designs={"b": bed}, beds=[{"design": "b", "at": [70, 100]}])
    wet = Counter((name, site.water_at(x, y) is not None) for name, x, y in plants(site))
    assert set(wet) == {
        ("b.water-lily", True),
        ("b.reed", True),
        ("b.reed", False),
        ("b.daisy", False),
    }
    assert all(words in told for words in ("too deep", "no water to float on", "in water or"))


def test_a_grove_tries_other_places_and_says_how_many_fit():
    for seed in range(4):
        site, told = grown(seed=seed, groves=[{"design": "oak", "at": [100, 100]}])
        assert designs(site) == {"oak": 12} and not told
    site, (told,) = grown(groves=[{"design": "oak", "at": [100, 100], "count": 50}])
    assert told.startswith(f"groves.0: {len(plants(site))} of 50 fit") and len(plants(site)) > 11


def test_two_groves_share_a_circle():
    groves = [{"design": name, "at": [100, 100], "radius": 60} for name in ("oak", "maple")]
    site, told = grown(groves=groves)
    assert designs(site) == {"oak": 12, "maple": 12} and not told
    assert set(plants(grown(groves=groves[:1])[0])) < set(plants(site))


def test_nothing_is_planted_twice_or_in_a_trunk():
    beds, places = [{"at": [50, 50]}] * 2, [[20, 20], [20, 20.1], [20, 20]]
    singles = [
        {"design": name, "at": at} for name, at in zip(("daisy", "oak", "oak"), places, strict=True)
    ]
    site, told = grown(beds=beds, plants=singles)
    assert len(set(plants(site))) == len(plants(site)) and designs(site)["oak"] == 1
    assert "another plant stands: plants.0, plants." in told[0] and "beds.1: 0 of" in told[1]


def test_stands_of_one_design_each_get_their_own_plants():
    large = {"design": "oak", "density": 20, "cover": 1}
    small = large | {"scale": 0.3}
    alone = len(plants(grown(stands=[small])[0]))
    site, told = grown(stands=[large, small, small | {"scale": 0.15}])
    assert set(plants(grown(stands=[large])[0])) < set(plants(site)) and not told
    assert (
        np.histogram(site.instances.layer("plants").scale, [0, 0.2, 0.5])[0].min()
        > alone * 0.8
        > 40
    )


def test_plants_that_fill_gaps_displace_none():
    wild = {"biome": "temperate", "life": {"on": True}, "lakes": LAKE}
    before = set(plants(grown(**wild)[0]))
    lilies = [{"design": "water-lily", "at": [100, 100], "radius": 22, "count": 80}]
    after = set(plants(grown(groves=lilies, **wild)[0]))
    assert before < after and len(after - before) == 80


@pytest.mark.parametrize(("facing", "half"), [(180, 4.25), (90, 5.5)])
def test_a_hedge_stops_at_the_walls(facing, half):
    hall, hedge = {"at": [64, 64], "form": "hall"}, {"points": [[40, 64], [90, 64]]}
    site, (told,) = grown(buildings=[hall | {"facing": facing}], hedges=[hedge])
    assert half < np.abs(site.instances.layer("plants").at[:, 0] - 64).min() < half + 0.9
    assert told.startswith(f"hedges.0: {len(plants(site))} of 92 fit") and "building" in told


def test_nothing_stands_on_a_bridge():
    crossed = {"rivers": RIVER, "crossings": 1}
    (bridge,) = grown(**crossed)[0].bridges
    end = (bridge.ends[0] * 0.98 + bridge.ends[1] * 0.02)[::2].tolist()
    singles = [{"design": "oak", "at": end}, {"design": "water-lily", "at": list(bridge.at)}]
    ship = {"form": "ship", "at": list(bridge.at)}
    site, told = grown(plants=singles, buildings=[ship], **crossed)
    assert designs(site) == {"water-lily": 1} and not site.buildings
    assert [each.partition("path is: ")[2] for each in told] == ["buildings.0.", "plants.0."]


@pytest.mark.parametrize(
    ("second", "stands"),
    [
        ({"at": [50, 50]}, False),
        ({"at": [54, 53], "facing": 45}, False),
        ({"at": [54, 50], "form": "tower"}, False),
        ({"at": [55, 50]}, True),  # Wall to wall.
        ({"at": [55, 55.5], "form": "tower"}, True),  # Off the corner.
    ],
)
def test_buildings_keep_out_of_one_another(second, stands):
    site, told = grown(buildings=[{"at": [50, 50]}, second])
    assert len(site.buildings) == 1 + stands
    assert ["is: buildings.1." in each for each in told] == ([] if stands else [True])


def test_crossings_that_find_no_place_are_reported():
    assert grown(crossings=2)[1][0].startswith("crossings: 0 of 2 fit")
    site, told = grown(rivers=RIVER, crossings=16, bridges=[{"at": [5, 5]}])
    assert told[0].endswith("bridges.0.") and f"crossings: {len(site.bridges)} of 16" in told[1]


@pytest.mark.parametrize(
    ("stand", "why"),
    [
        ({"design": "reed", "nearest": -1, "farthest": 1}, "the site has none"),
        ({"design": "oak", "lowest": 500}, "within its lowest and highest"),
        ({"design": "oak", "steepest": 0}, "within its steepest"),
        ({"design": "oak", "density": 0.001}, "raise its density"),
    ],
)
def test_an_empty_stand_says_why(stand, why):
    (told,) = grown(stands=[{"design": "pine"}, stand])[1]
    assert told.startswith("stands.1: no ") and why in told
    assert not grown(stands=[stand | {"density": 0}])[1]


@pytest.mark.parametrize("biome", biome_names())
def test_a_biome_s_stands_are_never_missed_even_when_written_out(biome, tmp_path):
    ss.load(recipe(biome=biome, life={"on": True}, features=[])).save(tmp_path / "dry.toml")
    saved = ss.load(tmp_path / "dry.toml")
    with notices() as told:
        site = ss.grow(saved)
    only_by_water = {each.design for each in saved.life.growth} - {
        each.design for each in saved.stands
    }
    assert not told and only_by_water.isdisjoint(designs(site))


@pytest.mark.parametrize("source", ["valley", "savanna", *sorted(ROOT.glob("examples/*.toml"))])
def test_presets_and_examples_get_all_that_they_ask_for(source):
    with notices() as told:
        for seed in (None, 11):
            ss.grow(source, seed=seed, set={"land.cells": 129})
    assert not told


@pytest.mark.parametrize("seed", range(8))
def test_whatever_is_asked_for_is_made_or_counted_as_left_out(seed):
    chance = Stream(seed, "asked")
    names = ["oak", "reed", "water-lily", "daisy", "dogwood"]

    def entries(count):
        places, picks = chance.uniform(count, 2) * 202, chance.integers(len(names), count)
        rows = zip(places.tolist(), picks, strict=True)
        return [{"at": at, "design": names[pick]} for at, pick in rows]

    forms = ["cottage", "hall", "tower", "quay", "ship"] * 6
    buildings = [
        {"at": each["at"], "form": form} for each, form in zip(entries(30), forms, strict=True)
    ]
    bed = {"kind": "bed", "shape": "line", "length": 49, "spacing": 1}
    bed["mix"] = [{"design": name} for name in names[1:]]
    asked = {
        "plants": entries(30),
        "groves": [each | {"count": 30} for each in entries(4)],
        "beds": [each | {"design": "row"} for each in entries(4)],
    }
    site, told = grown(
        seed=seed, lakes=LAKE, rivers=RIVER, buildings=buildings, designs={"row": bed}, **asked
    )
    text = " ".join(told)

    def left_out(field):
        return sum(map(int, re.findall(rf"(\d+) of the {field} ", text)))

    short = sum(int(of) - int(fit) for fit, of in re.findall(r"(\d+) of (\d+) fit", text))
    row = len(ss.grow(from_table(bed)).instances.layer("plants").at)
    assert len(plants(site)) + left_out("plants") + short == 30 + 4 * 30 + 4 * row
    assert len(site.buildings) + left_out("buildings") == 30 and short
    places = site.instances.layer("plants").at[:, ::2]
    assert places.min() >= 0 and places.max() <= 200.01
    houses = [each.recipe.at for each in site.buildings if each.recipe.form != "quay"]
    assert KDTree(places).query(houses)[0].min() > 2


def test_every_member_of_a_mix_gets_a_plant_or_is_reported():
    bed = {"kind": "bed", "mix": [{"design": "daisy", "weight": 100}, {"design": "tulip"}]}
    for seed in range(5):
        assert set(plant_names(ss.grow(from_table(bed), seed=seed))) == {"daisy", "tulip"}
    tiny = bed | {"length": 0.1, "width": 0.1}
    with pytest.warns(ss.SeedscapeWarning, match=r"Left out: mix\.1"):
        ss.grow(from_table(tiny))
    (told,) = grown(designs={"tiny": tiny}, beds=[{"design": "tiny", "at": [9, 9]}])[1]
    assert told.startswith("beds.0: ") and "mix.1" in told


def test_points_that_a_bed_s_shape_ignores_are_reported(tmp_path):
    path = tmp_path / "site.toml"
    path.write_text(
        'kind = "site"\nland.cells = 17\nbeds = [{ design = "plot", at = [50, 50] }]\n'
        'designs.plot = { kind = "bed", points = [[0, 0], [2, 0], [0, 2]] }'
    )
    with pytest.warns(ss.SeedscapeWarning, match=r"designs\.plot\.points"):
        ss.grow(path)


def test_a_hedge_that_is_too_long_is_refused_by_its_path():
    with pytest.raises(ss.SeedscapeError, match=r"hedges\.0: .*limit is 1,000"):
        grown(hedges=[{"points": [[0, 0], [200, 200], [0, 10], [200, 190]]}])


def test_a_house_in_the_water_is_left_out_and_reported():
    settings = {"land.cells": 129, "buildings": [{"at": [216, 312]}, {"at": [100, 300]}]}
    with pytest.warns(ss.SeedscapeWarning, match=r"buildings\.0\."):
        site = ss.grow("valley", set=settings)
    assert [each["at"] for each in site.records()["buildings"]] == [(100, 300)]
