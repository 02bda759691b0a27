"""The site pipeline, and the one table that every placed thing goes into."""

import numpy as np
import pytest

import seedscape as ss
from seedscape.basics.progress import watching
from seedscape.growth.sites.stages import SitePipeline, grow_site

SITE = {
    "kind": "site",
    "land": {"form": "plain", "size": 128, "cells": 65, "relief": 4},
    "viewpoint": {"at": [30, 120], "toward": [30, 0], "height": 2},
    "rivers": [{"points": [[90, 0], [100, 128]]}],
    "stands": [{"design": "daisy", "density": 900, "cover": 1}],
}


@pytest.mark.parametrize(
    ("edit", "stages"),
    [
        ({"ground.grass": "#102030", "viewpoint.height": 9}, 0),
        ({"plants": [{"design": "daisy", "at": [9, 9]}]}, 1),
        ({"rivers.0.width": 12}, 2),
        ({"strokes": [{"tool": "raise", "points": [[40, 40]]}]}, 3),
        ({"seed": 2}, 4),
    ],
)
def test_a_pipeline_runs_only_what_an_edit_touches_and_grows_the_same(edit, stages):
    pipeline, edited, ran = SitePipeline(), ss.load(SITE, set=edit), []
    pipeline.grow(ss.load(SITE))
    with watching(lambda activity, _: ran.append(activity)):
        kept = pipeline.grow(edited)
    fresh = grow_site(edited)
    assert len(ran) == stages and kept.recipe is edited
    assert np.array_equal(kept.height, fresh.height)
    assert np.array_equal(kept.instances.at, fresh.instances.at)
    assert kept.instances.assets == fresh.instances.assets


def test_a_kept_stage_says_again_what_it_left_out():
    pipeline = SitePipeline()
    recipe = ss.load(SITE, set={"strokes": [{"tool": "raise", "points": [[900, 900]]}]})
    for _ in range(2):
        with pytest.warns(ss.SeedscapeWarning, match="strokes.0"):
            pipeline.terrain(recipe)


def test_an_array_grows_what_the_same_file_would(tmp_path):
    heights = np.hypot(*np.indices((33, 49))) - 10
    heights[5, 30] = np.nan
    np.save(tmp_path / "a.npy", heights)
    land = {"size": 96, "cells": 97, "sea": True}
    given = ss.grow({"kind": "site", "land": land}, heights=heights)
    read = ss.grow({"kind": "site", "land": land | {"heightmap": str(tmp_path / "a.npy")}})
    assert given.height.shape == (65, 97) and given.wet.any() and np.isnan(heights[5, 30])
    assert np.array_equal(given.height, read.height)


def test_an_array_is_metres_however_low_and_takes_no_sea_from_the_form():
    site = ss.grow({"kind": "site", "land": {"form": "coast"}}, heights=[[0, 1], [-1, 0]])
    assert site.height.tolist() == [[0, 1], [-1, 0]] and not site.wet.any()


@pytest.mark.parametrize(
    "heights",
    [[1, 2], [[1, 2], [3]], [["a", "b"]] * 2, [[1, np.inf]] * 2, [[np.nan] * 2] * 2, np.eye(1)],
)
def test_an_array_that_is_no_land_is_refused(heights):
    with pytest.raises(ss.SeedscapeError, match=r"^heights: "):
        ss.grow({"kind": "site"}, heights=heights)


def test_a_plant_s_record_plants_the_same_again_and_its_scale_and_turn_are_exact():
    def planted(**fields):
        (plant,) = ss.grow(SITE, set={"stands": [], "plants": [oak | fields]}).records()["plants"]
        return plant

    oak = {"design": "oak", "at": [30, 30]}
    usual = planted()
    moved = planted(at=[40, 50], **{name: usual[name] for name in ("seed", "scale", "turn")})
    assert all(moved[name] == usual[name] for name in ("seed", "scale", "turn"))
    giant = planted(scale=2.5, turn=360)
    assert (giant["scale"], giant["turn"]) == (2.5, 0) and giant["level"] < usual["level"]
    with pytest.raises(ss.SeedscapeError, match=r"plants\.0\.scale is 0\.01"):
        planted(scale=0.01)


def test_assets_are_equal_when_they_draw_alike():
    oak = ss.grow("oak", seed=1)
    assert {oak} == {ss.grow("oak", seed=1)}
    assert oak not in (ss.grow("oak", seed=2), ss.grow("oak", seed=1, set={"season": "autumn"}))


@pytest.mark.parametrize("kind", ["site", "world"])
def test_land_from_an_array_stays_on_it_when_it_is_grown_again(kind):
    heights = 20 - np.hypot(*np.indices((65, 65)) - 32.0)
    recipe = {"kind": kind, "land": {"cells": 65}}
    if kind == "world":
        recipe |= {"ports": {"factions": 2, "first_wave": 2}, "towns": 2}
    grown = ss.grow(recipe, heights=heights)
    assert np.abs(grown.height - heights).max() < 0.01
    heights += 5
    again = [ss.grow(grown, seed=2), *ss.batch(ss.grow, grown, count=2)]
    assert all(np.abs(each.height - grown.height).max() < 0.01 for each in again)
    with pytest.raises(ss.SeedscapeError, match="cannot hold the array"):
        ss.share(grown)
    with pytest.warns(ss.SeedscapeWarning, match="cannot hold an array"):
        ss.load(grown)
    with pytest.raises(ss.SeedscapeError, match="heights takes a site or a world"):
        ss.grow("oak", heights=heights)
