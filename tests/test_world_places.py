"""What a world has beside its ports: own places, landmarks, roads, and land with no sea."""

import json
from itertools import groupby

import numpy as np
import pytest

import seedscape as ss
from seedscape.growth.worlds.seas import find_seas

SMALL = {"land.cells": 256}


@pytest.fixture(scope="module")
def world():
    return ss.grow("continents", seed=11, set=SMALL)


def with_places(world, *places):
    keys = ("cell", "name", "sign", "secret")
    tables = [dict(zip(keys, (list(cell), *rest), strict=False)) for cell, *rest in places]
    return ss.grow(world.recipe, set={"places": tables})


def first(world, kind):
    return next(each for each in world.landmarks if each.kind == kind)


def test_landmarks_lie_on_what_they_name(world):
    on_rivers = {tuple(cell) for river in world.rivers for cell in river.cells.tolist()}
    names = [each.name for each in (*world.landmarks, *world.ports, *world.towns)]
    assert len(set(names)) == len(names)
    assert {each.kind for each in world.landmarks} == {"sea", "river", "lake", "range"}
    for landmark in world.landmarks:
        columns, rows = landmark.line.round().astype(int).T
        if landmark.kind == "river":
            assert landmark.cell in on_rivers
        elif landmark.kind == "range":
            assert world.height[rows, columns].mean() > np.quantile(world.height[~world.sea], 0.7)
        else:
            assert world.biome_at(landmark.cell) == landmark.kind
            assert (~np.isnan(world.water[rows, columns])).mean() > 0.7


def test_own_places_and_names_change_nothing_else(world):
    hill, kinds = first(world, "range").cell, ("sea", "river", "lake", "range")
    own = with_places(
        world,
        (hill, "Old Keep", "ruin", True),
        (world.ports[0].cell, "The Mark", "realm"),
        *((first(world, kind).cell, f"My {kind}", kind) for kind in kinds),
    )
    assert own.places == (ss.Place("Old Keep", "ruin", hill, True),) == (own.place("old keep"),)
    assert own.realm_at(world.ports[0].cell).realm == "The Mark"
    assert (own.ports, own.towns) == (world.ports, world.towns)
    gone = {each.name for each in world.landmarks} - {each.name for each in own.landmarks}
    assert gone == {first(world, kind).name for kind in kinds}
    assert [each.name for each in own.landmarks if each.own] == [f"My {kind}" for kind in kinds]

    assert json.loads(own.encode(".json"))["places"][0]["secret"] is True
    features = json.loads(own.encode(".geojson"))["features"]
    assert "Old Keep" in {each["properties"].get("name") for each in features}
    (marker,) = json.loads(own.encode(".tmj"))["layers"][-1]["objects"]
    assert {"name": "secret", "type": "bool", "value": True} in marker["properties"]
    assert ss.visit(own, hill) == ss.visit(world, hill)


def test_a_village_of_ones_own_is_visited_as_a_town(world):
    cell = world.roads[0].cells[len(world.roads[0].cells) // 2].tolist()
    assert ss.visit(with_places(world, (cell, "Bree", "village")), "bree").towns
    assert not ss.visit(world, cell).towns


@pytest.mark.parametrize(
    ("places", "message"),
    [
        ([((256, 0), "Far")], "off the map"),
        ([((0, 0), "A"), ((1, 1), "a")], "places.0's name too"),
        ([((0, 0), "Styx", "river")], r"not on a river. The nearest is \["),
        ([((0, 0), "Mu", "realm")], "in no realm"),
    ],
)
def test_a_place_that_cannot_be_is_refused(world, places, message):
    with pytest.raises(ss.SeedscapeError, match=message):
        with_places(world, *places)


def test_roads_are_not_ruled_along_the_grid():
    world = ss.grow("inland-sea", seed=4, set={"land.cells": 512})
    steps = (np.diff(road.cells, axis=0).tolist() for road in world.roads)
    runs = np.array([len(list(run)) for road in steps for _, run in groupby(road)])
    assert runs[runs >= 8].sum() < runs.sum() * 0.2
    ends = [each.cell for each in (*world.ports, *world.towns)]
    for start, end, cells, _ in world.roads:
        assert np.isnan(world.water[cells[:, 1], cells[:, 0]]).all()
        assert (cells[[0, -1]] == (ends[start], ends[end])).all()


@pytest.mark.parametrize("seed", [0, 26])
def test_land_may_run_off_the_map_without_parting_the_seas(seed):
    world = ss.grow("continents", seed=seed, set=SMALL | {"land.runs_off": True})
    assert 0.2 < np.hstack([world.sea[[0, -1]], world.sea.T[[0, -1]]]).mean() < 0.8
    assert find_seas(world.height, False).ocean.sum() > world.sea.sum() * 0.85


@pytest.mark.parametrize("name", ["continents", "classic"])
def test_a_land_with_no_sea_has_towns_roads_and_realms(name):
    world = ss.grow(name, seed=2, set={"land.cells": 128, "land.sea": 0, "towns": 21})
    assert not (world.sea.any() or world.ports or world.routes)
    assert [faction.towns for faction in world.factions] == [3] * 7
    assert {end for road in world.roads for end in road[:2]} == set(range(21))
    assert (world.realm[np.isnan(world.water)] >= 0).mean() > 0.99
    assert (world.biome == world.biomes.index("desert")).mean() < 0.3
    assert ss.visit(world, world.towns[0]).towns
    assert all(world.encode(suffix) for suffix in (".json", ".geojson", ".npz"))
    assert world.towns[0].name.encode() in ss.chart(world).encode(".svg")
    with pytest.raises(ss.SeedscapeError, match="no ports"):
        world.nearest_port((0, 0))
