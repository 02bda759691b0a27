"""Paths, fences and fields."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import seedscape as ss

LAND = {
    "kind": "site",
    "biome": "temperate",
    "land": {"form": "plain", "size": 160, "relief": 6, "cells": 161},
}
ACROSS = [[10, 80], [80, 84], [150, 78]]


def grown(**parts):
    with ss.notices() as said:
        site = ss.grow(LAND | parts)
    return site, json.loads(site.encode(".json")), said


def river(depth):
    return [{"points": [[80, 0], [82, 160]], "width": 8, "depth": depth}]


def gaps(places, line):
    return np.linalg.norm(np.array(places)[:, None] - np.array(line), axis=2).min(1)


@settings(max_examples=6)
@given(st.integers(0, 999), st.floats(1.5, 6))
def test_a_path_is_worn_and_clear(seed, width):
    hedges = [{"points": [[40, 70], [40, 95]]}]
    site, records, said = grown(
        seed=seed, paths=[{"points": ACROSS, "width": width}], hedges=hedges
    )
    line = records["paths"][0]["points"]
    assert gaps(ACROSS, line).max() < 0.6
    assert (
        gaps([each["at"] for each in records["plants"] + records["stones"]], line).min()
        > width / 2 - 0.1
    )
    assert site.at(site.masks()["mud"], np.array(line)).mean() > 0.85
    assert any("hedges.0" in each and "path" in each for each in said)


@pytest.mark.parametrize(
    ("depth", "crossing", "has_bridge", "notice"),
    [
        (0.4, "auto", False, ""),
        (1.2, "auto", True, ""),
        (0.4, "bridge", True, ""),
        (1.2, "ford", False, ""),
        (3, "ford", True, "too deep for a ford"),
    ],
)
def test_a_path_crosses_water(depth, crossing, has_bridge, notice):
    site, records, said = grown(
        rivers=river(depth), paths=[{"points": ACROSS, "crossing": crossing}]
    )
    assert len(records["bridges"]) == has_bridge and bool(said) == bool(notice)
    assert notice in "".join(said)
    stones = site.instances.select(lambda asset: asset.name == "stepping-stone")
    if has_bridge:
        ends = records["bridges"][0]["ends"]
        assert all(site.can_build(*end) for end in ends) and not len(stones)
        assert gaps(ends, records["paths"][0]["points"]).max() < 0.01
    else:
        x, foot, y = stones.at.T
        places = np.stack([x, y], 1)
        assert len(stones) >= 4 and np.abs(np.diff(x)).max() < 1.5
        assert (foot < site.ground(places)).all()
        assert (foot + stones.assets[0].height > site.at(site.level, places)).all()


def test_a_path_into_a_lake_is_reported_and_one_over_a_bridge_adds_none():
    _, records, said = grown(lakes=[{"at": [80, 80]}], paths=[{"points": ACROSS[:2]}])
    assert not records["bridges"] and "has no crossing" in said[0]
    _, records, _ = grown(rivers=river(1.2), paths=[{"points": ACROSS}] * 2)
    assert len(records["bridges"]) == 1


def test_a_fence_follows_the_ground_and_opens_at_a_path_and_stops_at_water():
    fence = {"points": [[30, 60], [30, 110], [120, 110]]}
    site, records, said = grown(rivers=river(1), fences=[fence], paths=[{"points": ACROSS}])
    posts = np.vstack([piece["points"] for piece in records["fences"]])
    assert gaps(fence["points"], posts).max() < 0.01
    assert 1.1 < gaps(posts, records["paths"][0]["points"]).min() < 3.6
    assert all(site.can_build(*post) for post in posts.tolist())
    assert len(said) == 1 and "fences.0" in said[0] and "water" in said[0]
    for asset, piece in site.instances.layer("fences").by_asset():
        feet = np.array([each.start for each in asset.solids if each.taper < 1]) + piece.at[0]
        assert (feet[:, 1] < site.ground(feet[:, ::2])).all()


def test_a_field_has_only_its_crop_in_rows_along_its_longest_side():
    field = {"design": "maize", "points": [[40, 40], [52, 40], [52, 90], [40, 90]], "spacing": 2}
    _, records, said = grown(fields=[field])
    inside = [
        each for each in records["plants"] if 40 < each["at"][0] < 52 and 40 < each["at"][1] < 90
    ]
    assert {each["design"] for each in inside} == {"maize"} and len(inside) > 300 and not said
    assert sorted({round(each["at"][0]) for each in inside}) == [41, 43, 45, 47, 49, 51]


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"paths": [{"points": [[5, 5], [500, 5]]}]}, "paths.0.points"),
        ({"paths": [{"points": [[5, 5], [5, 5]]}]}, "1 m long"),
        ({"fences": [{"points": [[0, 0], [150, 150]] * 20}]}, "limit is 5,000"),
        ({"fields": [{"points": [[0, 0], [160, 0], [160, 160]], "spacing": 0.01}]}, "200,000"),
    ],
)
def test_what_cannot_be_laid_out_is_refused(parts, message):
    with pytest.raises(ss.SeedscapeError, match=message):
        grown(**parts)
