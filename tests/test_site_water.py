import numpy as np
import pytest
from hypothesis import given, settings, strategies
from water_rules import assert_no_scars, assert_water_rules

import seedscape as ss
from seedscape.recipes.land import SiteLand
from seedscape.recipes.site import Lake, River, Site, Stand, Stroke

places = strategies.tuples(*[strategies.floats(0, 256).map(lambda value: round(value, 1))] * 2)
rivers = strategies.builds(
    River,
    strategies.lists(places, min_size=2, max_size=4)
    .filter(lambda points: np.ptp(points, axis=0).max() > 9)
    .map(tuple),
    strategies.sampled_from([2.0, 8.0, 20.0]),
    strategies.sampled_from([0.3, 1.2]),
    strategies.sampled_from([0.0, 1.0]),
    strategies.sampled_from([0.0, 12.0]),
)
forms = strategies.sampled_from(["plain", "hills", "valley", "plateau", "coast", "island"])


def site_of(form="valley", seed=1, **fields):
    land = SiteLand(form=form, size=256, relief=50, cells=129)
    return Site(seed=seed, land=land, stands=(Stand("oak", 200, 1, nearest=0),), **fields)


@settings(max_examples=120)
@given(
    forms,
    strategies.integers(0, 999),
    strategies.lists(rivers, min_size=1, max_size=3).map(tuple),
    strategies.lists(strategies.builds(Lake, places, strategies.floats(5, 40)), max_size=2).map(
        tuple
    ),
)
def test_water_keeps_its_rules_on_any_land(form, seed, rivers, lakes):
    assert_water_rules(ss.grow(site_of(form, seed, rivers=rivers, lakes=lakes)))


@pytest.mark.parametrize("form", ["plateau", "hills"])
def test_crossing_rivers_leave_no_scars(form):
    lines = (((10, 10), (240, 230)), ((240, 20), (20, 240)), ((0, 120), (250, 130)))
    assert_no_scars(ss.load(site_of(form, rivers=tuple(River(line) for line in lines))))


def test_points_given_uphill_or_twice_make_the_same_river():
    points = ((120.0, 0.0), (140.0, 120.0), (120.0, 256.0))
    grown = [
        ss.grow(site_of(rivers=(River(each),)))
        for each in (points, points[::-1], points + points[-1:])
    ]
    assert all(np.array_equal(each.height, grown[0].height) for each in grown)


@pytest.mark.parametrize("form", ["hills", "island"])
def test_a_lone_source_finds_its_way_to_the_edge_or_the_sea(form):
    site = ss.grow(site_of(form, rivers=(River(((128, 110), (128, 110))),)))
    assert_water_rules(site)
    mouth = site.rivers[0].points[-1]
    assert site.rivers[0].surface[-1] == 0 if form == "island" else min(*mouth, *(256 - mouth)) < 1


def test_a_tributary_a_river_and_a_lake_meet_at_one_level():
    site = ss.grow("valley", set={"land.cells": 257})
    main, tributary = site.rivers
    meeting = np.linalg.norm(main.points - tributary.points[-1], axis=1).argmin()
    in_lake = np.linalg.norm(main.points - site.lakes[0].at, axis=1) < 25
    assert tributary.surface[-1] == main.surface[meeting]
    assert set(main.surface[in_lake]) == {site.lakes[0].level}


def test_a_river_stays_on_the_land_to_join_a_lake_at_its_edge():
    for seed in range(6):
        river, lake = River(((128, 60), (110, 256))), Lake((128, 256), 40)
        assert_water_rules(ss.grow(site_of("plain", seed, rivers=(river,), lakes=(lake,))))


def test_a_lake_s_ragged_edge_skips_none_of_its_bank():
    river, lake = River(((256, 156.1), (156.1, 58.4)), 2), Lake((139.3, 116.5), 21.50804)
    assert_water_rules(ss.grow(site_of("plain", 692, rivers=(river,), lakes=(lake,))))


def test_sculpting_upstream_changes_the_water():
    river = River(((128, 0), (128, 256)))
    before = ss.grow(site_of("plain", rivers=(river,))).rivers[0].surface
    after = (
        ss.grow(site_of("plain", rivers=(river,), strokes=(Stroke("lower", ((128, 80),), 30, 8),)))
        .rivers[0]
        .surface
    )
    assert after[0] == before[0] and after[55] < before[55] - 1


def test_each_sculpting_tool_does_its_job_and_no_more():
    def patch(tool):
        height = ss.grow(
            site_of("hills", strokes=(Stroke(tool, ((128, 128),), 40, 5),) if tool else ())
        ).height
        return height[56:73, 56:73], height[:40]

    (plain, far), raised, lowered, flat, smooth = map(
        patch, ("", "raise", "lower", "flatten", "smooth")
    )
    assert (raised[0][8, 8] - plain[8, 8], lowered[0][8, 8] - plain[8, 8]) == pytest.approx(
        (5, -5), abs=1e-3
    )
    assert np.ptp(flat[0][3:-3, 3:-3]) < 1e-3
    assert np.diff(smooth[0], 2).std() < np.diff(plain, 2).std() / 2
    assert all(np.array_equal(each[1], far) for each in (raised, lowered, flat, smooth))


def test_a_cliff_makes_one_waterfall_of_its_own_height(tmp_path):
    np.save(tmp_path / "cliff.npy", np.repeat([[30.0], [20.0]], 50, 0).repeat(60, 1))
    land = SiteLand(heightmap=str(tmp_path / "cliff.npy"), size=59)
    (fall,) = ss.grow(Site(land=land, rivers=(River(((30, 0), (30, 99)), wander=0),))).waterfalls
    assert (fall.height, fall.width, fall.at[1]) == pytest.approx((10, 6.4, 47), rel=0.08)


def test_a_bridge_is_square_to_calm_water_with_dry_ends():
    site = ss.grow(
        "valley", set={"land.cells": 257, "crossings": 2, "bridges": [{"at": [185, 40]}]}
    )
    assert len(site.bridges) == 3 and np.hypot(*np.subtract(site.bridges[0].at, (185, 40))) < 15
    for bridge in site.bridges:
        assert all(site.can_build(x, y) for x, _, y in bridge.ends)
        assert bridge.crown > site.water_at(*bridge.at) + 1
        river = min(
            site.rivers, key=lambda each: np.linalg.norm(each.points - bridge.at, axis=1).min()
        )
        at = np.linalg.norm(river.points - bridge.at, axis=1).argmin()
        across = np.diff(bridge.ends[:, ::2], axis=0)[0]
        assert (
            abs(across @ (river.points[at + 1] - river.points[at - 1])) < 1e-6
            and river.fall[at] < 0.2
        )
    with pytest.warns(ss.SeedscapeWarning, match="bridges.0"):
        ss.grow(site_of(bridges=ss.load("valley", set={"bridges": [{"at": [9, 9]}]}).bridges))


def test_the_build_check():
    site = ss.grow(site_of("plain", rivers=(River(((128, 0), (128, 256)), 16, wander=0),)))
    assert not site.can_build(128, 200) and site.water_at(128, 200) > site.height_at(128, 200)
    assert site.can_build(150, 200, radius=8) and site.water_at(150, 200) is None
    assert not site.can_build(150, 200, radius=18) and not site.can_build(-5, 20)


@pytest.mark.parametrize("place", [(-0.5, 20), (20, 256.5), (1e9, 1e9)])
def test_heights_off_the_land_are_refused(place):
    site = ss.grow(site_of("plain"))
    assert site.height_at(256, 256) == site.height[-1, -1] and site.water_at(0, 0) is None
    for question in (site.height_at, site.water_at):
        with pytest.raises(ss.SeedscapeError, match=r"off the land, which runs .* \[256, 256\]"):
            question(*place)


@pytest.mark.parametrize(
    ("points", "message"),
    [(((5, 5), (900, 5)), "off the land"), (((0, 0),), "leaves the land at once")],
)
def test_an_impossible_river_is_refused(points, message):
    with pytest.raises(ss.SeedscapeError, match=message):
        ss.grow(site_of(rivers=(River(points),)))
