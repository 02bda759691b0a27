"""What a level adds to its site: landmarks, formations and small things."""

from typing import get_args

import msgspec
import numpy as np
import pytest
from scipy import ndimage

import seedscape as ss
from seedscape.basics.colour import to_oklch
from seedscape.basics.looks import SNOW
from seedscape.formats.levels import NO_TILE
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels.climates import climate_of
from seedscape.media.pixels.levels.landmarks import Landmark, furnish, furnish_dead_ends, reached
from seedscape.media.pixels.levels.plans import Climate, places_file, plans_for
from seedscape.media.pixels.levels.props import prop_of
from seedscape.media.pixels.levels.setting import Setting, setting_of
from seedscape.media.pixels.levels.stamps import Kinds
from seedscape.media.pixels.levels.standing import Floor, window_of
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.top_down.built import built_figure
from seedscape.media.pixels.top_down.formations import FORMATIONS
from seedscape.media.pixels.top_down.glyphs import glyph_file
from seedscape.media.pixels.top_down.masonry import RUINS
from seedscape.options import PaintOptions

LAND = {"form": "hills", "size": 200, "cells": 65}


def kinds_in(climate="temperate", tile=16, is_snowy=False):
    setting = Setting(climate, "winter" if is_snowy else "summer", is_snowy, "#9a9aa4")
    return Kinds(PaintOptions(view="top-down", tile=tile), setting)


def level_of(**recipe):
    with ss.notices():
        return ss.paint({"kind": "site", "seed": 31, "land": LAND} | recipe, view="top-down").level


@pytest.mark.parametrize("climate", get_args(Climate))
def test_every_door_of_a_landmark_is_reached_from_each_of_its_gates(climate):
    kinds, shape, cell = kinds_in(climate), (24, 40), (18, 20)
    for plan in (*plans_for(climate), *plans_for(climate, True)):
        for entered in Landmark(plan, cell).entrances:
            floor = Floor(kinds, shape)
            doors = furnish(floor, 0, [entered], np.zeros(shape, bool))
            is_open = np.zeros(shape, bool)
            is_open[window_of(plan.clearing, *cell)] = ~plan.grounds["fence"]
            is_open[entered.gate[0] :, entered.gate[1] :][:2, :2] = True
            for kind, x, y in floor.standing:
                if kinds.painted[kind].thing.block:
                    is_open[window_of(floor.stance(kind).base, y // 16, x // 16)] = False
            labels, _ = ndimage.label(is_open)
            assert all(labels[door] == labels[entered.gate] > 0 for door in doors), plan.name


@pytest.mark.parametrize("climate", get_args(Climate))
def test_all_that_lies_wild_in_a_climate_can_be_painted(climate):
    wilds, kinds = places_file().wilds[climate], kinds_in(climate)
    names = wilds.formations + wilds.trees + wilds.finds + wilds.herds + wilds.drifts
    for name in {wilds.giant, wilds.boat, wilds.accent[0], *names}:
        assert (kinds.painted[kinds.prop(name)].thing.shades != EMPTY).any(), name


@pytest.mark.parametrize("tile", [16, 32])
def test_a_drawn_thing_has_one_frame_in_snow_and_out_of_it(tile):
    bare, snowy = kinds_in(tile=tile), kinds_in(tile=tile, is_snowy=True)
    for sibling, name in enumerate([*FORMATIONS, *RUINS, *glyph_file().glyphs]):
        one, other = (each.painted[each.prop(name, sibling)].thing for each in (bare, snowy))
        assert (one.foot, one.block) == (other.foot, other.block), name
        assert one.shades.shape == other.shades.shape, name
        assert not np.remainder(one.shades.shape, tile).any()


@pytest.mark.parametrize(
    ("biome", "climate"),
    [(each, each) for each in ("temperate", "boreal", "alpine", "tundra", "savanna", "desert")]
    + [("tropical", "jungle"), ("riverbank", "temperate")],
)
def test_each_biome_has_its_climate(biome, climate):
    land = {"form": "plain", "size": 32, "cells": 33}
    with ss.notices():
        site = ss.grow({"kind": "site", "biome": biome, "land": land})
    assert setting_of(site).climate == climate


@pytest.mark.parametrize("biome", ["temperate", "boreal", "alpine", "tundra", "tropical"])
@pytest.mark.parametrize("bare", [0, 1])
def test_dunes_make_no_desert_of_a_cold_land_or_a_green_one(biome, bare):
    def climate(form, **more):
        return climate_of(ss.load({"kind": "site", "biome": biome, "land": {"form": form}} | more))

    is_desert = biome == "tropical" and bare
    assert climate("dunes", ground={"bare": bare}) == ("desert" if is_desert else climate("hills"))


@pytest.mark.parametrize(
    ("biome", "climate"), [("swamp", "marsh"), ("tundra", "tundra"), ("boreal", "boreal")]
)
def test_a_northern_marsh_keeps_its_own_houses_and_trees(biome, climate):
    assert (
        climate_of(ss.load({"kind": "site", "biome": biome, "land": {"form": "marsh"}})) == climate
    )


@pytest.mark.parametrize("name", ["thatched-farm", "farmhouse", "inn", "manor", "log-cabin"])
def test_no_course_of_a_roof_leaves_a_crack(name):
    for sibling in range(3):
        house = prop_of(name, sibling, kinds_in().setting, 16)
        rows = built_figure(house, PaintOptions(view="top-down"), 0, False).painting.fragments.y
        widths = np.bincount(rows - rows.min())
        assert (widths[1:-1] > np.minimum(widths[:-2], widths[2:]) - 8).all()


def test_a_dormer_bares_no_roof_of_its_snow():
    recipe = {**msgspec.to_builtins(places_file().houses["inn"]), "kind": "building", "snow": 0.72}
    pixels = ss.paint(recipe, view="top-down").pixels[0].astype(int)
    is_snow = (pixels[..., :3].min(2) > 190) & (pixels[..., 2] >= pixels[..., 0])
    is_blue = (pixels[..., 2] > pixels[..., 0] + 50) & (pixels[..., 0] < 80)
    eaves = np.flatnonzero(is_blue.sum(1) > is_snow.sum(1).max() / 2)[-1]
    left, *_, right = np.flatnonzero(is_snow[eaves - 34])
    drift = np.s_[eaves - 40 : eaves - 28, left + 2 : right - 1]
    assert is_blue[drift].mean() < 0.02 < is_snow[drift].mean()
    assert is_blue[eaves - 34, :left].sum() >= 3 <= is_blue[eaves - 34, right:].sum()  # its verges


def test_a_biome_s_own_bridge_is_not_reported_as_left_out():
    land = {"form": "coast", "size": 200}
    site = ss.grow({"kind": "site", "seed": 1080064, "biome": "temperate", "land": land})
    with ss.notices() as told:
        ss.paint(site, view="top-down")
    assert site.bridges and not told


def test_a_bridge_that_was_asked_for_is_reported_as_left_out():
    lake = {"at": [60, 60], "radius": 12, "depth": 2}
    path = {"points": [[5, 52], [115, 52]], "crossing": "bridge"}
    recipe = {"kind": "site", "seed": 1, "land": {"form": "plain", "size": 120}}
    with ss.notices() as told:
        ss.paint(recipe | {"lakes": [lake], "paths": [path]}, view="top-down")
    assert told == ["The level has no bridge at [60, 52], since a way round is shorter."]


def test_a_mill_s_field_is_square_and_fenced():
    for plan in (each for each in plans_for("temperate") if each.name == "mill"):
        [bounds] = ndimage.find_objects(plan.grounds["field"].astype(int))
        rows, columns = bounds
        assert plan.grounds["field"][bounds].all()
        assert plan.grounds["fence"][rows, [columns.start - 1, columns.stop]].all()


def test_a_wild_site_starts_at_a_door_and_repeats_no_landmark():
    level = level_of(biome="temperate")
    start, *others = level.markers
    assert start[2:] in [each[2:] for each in others if each.kind == "door"]
    names = [level.stamps[each.stamp].name for each in level.objects]
    assert all(names.count(each) <= 1 for each in ("windmill", "watchtower", "chapel", "minecart"))
    assert [each.kind for each in others].count("landmark") > 1


@pytest.mark.parametrize(
    "more",
    [
        {"features": []},
        {"life": {"on": False}, "features": ["stream"]},
        {"buildings": [{"at": [100, 100]}], "paths": [{"points": [[100, 110], [140, 110]]}]},
    ],
)
def test_a_site_that_was_laid_out_gets_no_landmark_or_road(more):
    level = level_of(biome="temperate", **more)
    kinds = [each.kind for each in level.markers]
    assert not {"cave", "landmark"} & {*kinds}
    assert kinds.count("door") == len(more.get("buildings", []))
    assert not {"deer", "blossom"} & {level.stamps[each.stamp].name for each in level.objects}
    paths = next(each.tiles for each in level.layers if each.name == "path") != NO_TILE
    assert paths.sum() == paths[1:-1, 1:-1].sum()


def test_a_site_with_no_stands_gets_only_what_was_placed():
    site = {"land": LAND | {"form": "plain"}, "life": {"animals": []}}
    placed = {"rivers": [{"points": [[100, 0], [100, 200]]}]}
    for more in ({}, placed):
        level = level_of(**site, **more, plants=[{"design": "oak", "at": [30, 30]}])
        assert {each.name for each in level.stamps} - {"reed", "water-lily"} == {"oak"}


@pytest.mark.parametrize("climate", get_args(Climate))
def test_each_climate_has_several_kinds_of_home(climate):
    assert len({each.name for each in plans_for(climate) if each.is_home}) >= 5


def test_lily_pads_are_gone_in_snow():
    def pads(season):
        level = level_of(biome="swamp", season=season, land=LAND | {"form": "marsh"})
        boxes = [each.box for each in level.stamps if each.name == "water-lily"]
        assert boxes
        return any(
            level.atlas[y : y + rows, x : x + columns].any() for x, y, columns, rows in boxes
        )

    assert pads("summer") and not pads("winter")


def test_a_narrow_path_has_a_signpost_only_where_it_ends():
    floor, paths = Floor(kinds_in(), (20, 60)), np.zeros((20, 60), bool)
    paths[10, :50] = True
    furnish_dead_ends(floor, paths, np.zeros_like(paths))
    assert floor.standing and all(x // 16 > 44 for _, x, _ in floor.standing)


def test_a_landmark_has_a_lane_from_each_gate_that_a_path_comes_to():
    for plan in (each for each in plans_for("temperate") if each.by_the_sides):
        (entered,) = reached([Landmark(plan, (18, 20))], np.ones((24, 40), bool))
        for each in (plan, *plan.by_the_sides):
            assert entered.plan.grounds["path"][each.grounds["path"]].all(), plan.name


def test_a_mills_sails_are_white_except_in_snow():
    def white_pixels(is_snowy):
        kinds = kinds_in(is_snowy=is_snowy)
        thing = kinds.painted[kinds.prop("mill")].thing
        is_white = [
            to_oklch(each.colour)[0] > 0.9 and each.colour != SNOW for each in thing.materials
        ]
        return np.array(is_white)[thing.shades[thing.shades >= 0] // STEPS].sum()

    assert white_pixels(True) < white_pixels(False) / 3


@pytest.mark.parametrize("climate", get_args(Climate))
def test_no_sight_is_mirror_symmetric_or_paved_in_a_strip(climate):
    for plan in plans_for(climate):
        trodden = plan.grounds["path"] | plan.grounds["paving"]
        yard = trodden[trodden.sum(1) > 3]
        assert plan.is_home or (yard != yard[:, ::-1]).any(), plan.name
        assert plan.grounds["paving"].any(1).sum() not in (1, 2), plan.name
