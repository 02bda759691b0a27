import json

import numpy as np
import pytest
from helpers import assert_valid_gltf, gltf_of
from hypothesis import given, settings, strategies
from PIL import Image

import seedscape as ss
from seedscape.growth.land.grids import sample
from seedscape.growth.sites.ground import uncut_ground

SMALL = {"land": {"cells": 129, "size": 256}, "rivers.0.points": [[90, 0], [140, 120], [120, 256]]}
places = strategies.tuples(strategies.integers(0, 16), strategies.integers(0, 16))


@settings(max_examples=25)
@given(
    strategies.lists(places, min_size=2, max_size=4, unique=True),
    strategies.sampled_from(["plain", "hills", "valley"]),
    strategies.integers(0, 99),
)
def test_a_river_keeps_its_rules(points, form, seed):
    points = np.array(points) * 16.0
    changes = SMALL | {"land.form": form, "rivers.0.points": points, "banks.0.count": 0}
    site = ss.grow("valley", seed=seed, set=changes)
    river, (uncut, cell) = site.rivers[0], uncut_ground(site.recipe)
    assert (np.diff(river.bed) < 0).all()
    assert (np.diff(river.surface) <= 0).all()
    assert (river.bed < sample(uncut, *(river.points / cell).T)).all()
    assert (site.height <= uncut + 1e-4).all()
    assert np.linalg.norm(points[:, None] - river.points, axis=2).min(1).max() < 1e-6


def test_points_given_uphill_make_the_same_river():
    forward = ss.grow("valley", set=SMALL)
    backward = ss.grow("valley", set=SMALL | {"rivers.0.points": SMALL["rivers.0.points"][::-1]})
    assert np.array_equal(forward.height, backward.height)


def test_oaks_stand_on_dry_banks():
    site = ss.grow("valley", set=SMALL)
    column, row = np.rint(site.planting.at[:, ::2] / site.cell).astype(int).T
    assert len(row) > 20
    assert np.isnan(site.water[row, column]).all()
    assert np.abs(site.planting.at[:, 1] - site.height[row, column]).max() < 3


def test_a_plant_in_water_is_reported_and_left_out():
    plants = [{"design": "oak", "at": [140, 120]}, {"design": "oak", "at": [20, 20], "seed": 5}]
    with pytest.warns(ss.SeedscapeWarning, match=r"plants\.0"):
        site = ss.grow("valley", set=SMALL | {"banks": [], "plants": plants})
    assert site.records()["plants"] == [{"design": "oak", "at": [20, 20], "seed": 5}]


def test_a_heightmap_keeps_all_sixteen_bits_and_its_way_up(tmp_path):
    values = (np.arange(40)[:, None] * 1000 + np.arange(60)).astype(np.uint16)
    Image.fromarray(values).save(tmp_path / "hills.png")
    (tmp_path / "site.toml").write_text(
        'kind="site"\nland={heightmap="hills.png", size=118, relief=60}'
    )
    site = ss.grow(tmp_path / "site.toml")
    assert site.cell == 2
    assert np.allclose(site.height, values / values.max() * 60, atol=1e-4)
    with pytest.raises(ss.SeedscapeError, match="--force"):
        site_picture = ss.model(site)
        site_picture.encode = lambda suffix: b""
        site_picture.save(tmp_path / "hills.png")


def test_a_broken_heightmap_is_refused(tmp_path):
    Image.effect_noise((64, 64), 50).save(tmp_path / "cut.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "cut.png").read_bytes()[:900])
    Image.new("L", (5000, 4)).save(tmp_path / "wide.png")
    for name, message in (("cut.png", "cannot read"), ("wide.png", "4,097"), ("no.png", "No such")):
        with pytest.raises(ss.SeedscapeError, match=message):
            ss.grow("valley", set={"land.heightmap": tmp_path / name})


@pytest.mark.parametrize(
    ("points", "message"),
    [([[5, 5], [5, 5]], "two different"), ([[5, 5], [900, 5]], "off the land")],
)
def test_an_impossible_river_is_refused(points, message):
    with pytest.raises(ss.SeedscapeError, match=message):
        ss.grow("valley", set=SMALL | {"rivers.0.points": points})


def test_its_files_hold_what_was_grown(tmp_path):
    site = ss.grow("valley", set=SMALL)
    site.save(tmp_path / "a.json", tmp_path / "a.npz")
    with np.load(tmp_path / "a.npz") as arrays:
        assert arrays["height"].dtype == np.float32
        assert np.array_equal(arrays["water"], site.water, equal_nan=True)
    river = json.loads((tmp_path / "a.json").read_text())["rivers"][0]
    assert {len(river[name]) for name in ("points", "bed", "surface", "width")} == {
        len(site.rivers[0].bed)
    }
    ss.model(site, collider=True).save(tmp_path / "a.glb")
    ss.model(site, instancing=True).save(tmp_path / "instanced.glb")
    assert (
        len(gltf_of((tmp_path / "instanced.glb").read_bytes())["nodes"]) < len(site.planting.at) / 2
    )
    ss.model("valley", set=SMALL | {"rivers": []}).save(tmp_path / "dry.glb")
    assert_valid_gltf(list(tmp_path.glob("*.glb")))
