from types import SimpleNamespace

import numpy as np
import pytest
from scipy.ndimage import binary_dilation, binary_opening, label

import seedscape as ss
from seedscape.basics.arrays import largest_part
from seedscape.basics.chance import Stream
from seedscape.growth.sites.viewpoints import near_views
from seedscape.media.pixels.backdrops import ground_materials, rocky_points
from seedscape.media.pixels.backdrops.billboard_sprites import BillboardSprites, _billboard
from seedscape.media.pixels.backdrops.billboards import Billboards
from seedscape.media.pixels.backdrops.collisions import Boxes, are_tangled
from seedscape.media.pixels.backdrops.common_designs import common_designs
from seedscape.media.pixels.backdrops.falls import curtains_in
from seedscape.media.pixels.backdrops.ground import paint_ground
from seedscape.media.pixels.backdrops.ground_maps import GroundMaps
from seedscape.media.pixels.backdrops.landforms import KARST, MESAS, landform_of
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.open_sea import swell_light
from seedscape.media.pixels.backdrops.pillars import stand_pillars
from seedscape.media.pixels.backdrops.ramp_table import RampTable
from seedscape.media.pixels.backdrops.ray_casting import cast_rays
from seedscape.media.pixels.backdrops.ridges import paint_ridges
from seedscape.media.pixels.backdrops.site_view import SiteView, usual_band_edges
from seedscape.media.pixels.backdrops.sky import sky_colours
from seedscape.media.pixels.backdrops.streams import (
    led_away,
    main_water,
    without_glimpses,
    without_slivers,
)
from seedscape.media.pixels.camera import Camera
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.options import PaintOptions

# By seed: the eye and the target from which a fault showed, whatever view is now chosen.
VIEWS = {
    62580: ((286.76, 14.81, 237.21), (310.42, 21.1, 137.58)),
    63111: ((249.52, 17.34, 118.27), (282.38, 15.77, 215.26)),
    63312: ((286.91, 13.15, 245.29), (215.64, 7.65, 171.76)),
    60476: ((291.82, 18.83, 227.94), (318.65, 13.33, 326.77)),
    60477: ((119.7, 16.54, 238.87), (203.52, 11.03, 297.68)),
    960070: ((227.42, 8.17, 291.89), (282.02, 6.6, 205.26)),
    62238: ((42.24, 12.0, 282.05), (91.4, 6.5, 371.88)),
}
NO_POND = {"features": ["stream", "trail"]}  # A pond would lie where some faults showed.


def bare_ground(**recipe):
    site = ss.grow({"kind": "site", **recipe}).grown
    *ends, fov = near_views(site)["scene"]
    camera = Camera.perspective(*np.array(VIEWS.get(site.seed, ends)), fov, 640, 360)
    view = SiteView(site, camera, 640, 360, False, usual_band_edges(site))
    layer = BackdropLayer(view, RampTable(PaintOptions()), 0, np.inf)
    maps = GroundMaps(view, site.instances.select(lambda asset: asset.has_plant_parts))
    paint_ground(layer, maps)
    return layer, maps


@pytest.mark.parametrize("seed", range(20))
def test_a_blunt_stream_narrows_away_in_one_piece_and_loses_its_scraps(seed):
    top, left, width = Stream(seed, "stream").integers(60, 3) * (1, 5, 1) + (220, 100, 40)
    stream = np.zeros((360, 640), bool)
    stream[top:, left : left + width] = True
    with_scraps = stream.copy()
    with_scraps[190:194, 20:40] = with_scraps[200, 100:600] = True
    assert np.array_equal(without_glimpses(with_scraps, 2), stream)

    led = led_away(stream, horizon=180)
    widths = led.sum(1)[led.any(1)]
    assert label(led)[1] == 1 and widths[0] < width / 4 and not led[:180].any()
    assert np.array_equal(led[top + 5 :], stream[top + 5 :])


@pytest.mark.parametrize(("biome", "seed"), [("riverbank", 60476), ("savanna", 60477)])
def test_a_plateau_has_no_stream_across_its_cliff(biome, seed):
    layer, _ = bare_ground(seed=seed, biome=biome, land={"form": "plateau"})
    view, (y, x) = layer.view, np.nonzero(layer.is_water)
    has_cliff_under = layer.is_cliff[np.minimum(y + 6, 359), x] & layer.is_cliff[y - 3, x]
    assert not (has_cliff_under & (y < view.horizon - 20)).any()


def test_the_sea_behind_a_spit_is_not_turned_to_land():
    layer, _ = bare_ground(seed=920045, biome="alpine", land={"form": "island"})
    horizon = int(layer.view.horizon)
    assert layer.is_water[horizon + 2 : horizon + 9, 580:].all()


def test_a_fall_lands_on_the_lip_of_the_next():
    layer, _ = bare_ground(seed=920035, biome="temperate", land={"form": "plateau"})
    upper, lower = curtains_in(layer)
    assert upper.columns[1] == pytest.approx(lower.columns[0])


def test_a_lone_cliff_steps_down_to_the_plain():
    layer, _ = bare_ground(seed=920071, biome="tundra", land={"form": "plateau"})
    heights = layer.is_cliff.sum(0)[layer.is_cliff.any(0)]
    assert heights[:20].max() < heights.max() / 2


def test_no_pillar_hangs_in_the_sky():
    layer, _ = bare_ground(seed=940072, biome="swamp", land={"form": "canyon"})
    assert not (layer.is_cliff[:-1] & np.isinf(layer.buffer.depth[1:])).any()


def test_a_pillar_goes_on_down_past_those_behind_it():
    layer, _ = bare_ground(seed=1010078, biome="tundra", season="winter", land={"form": "canyon"})
    depth = np.where(layer.is_cliff, layer.buffer.depth, np.nan)
    assert (depth[1:] > depth[:-1] * 1.02).sum(1).max() < 15


def test_a_cliff_s_foot_beside_a_fall_is_not_cut_off_square():
    layer, _ = bare_ground(seed=1010013, biome="boreal", land={"form": "plateau"})
    feet = 359 - layer.is_cliff[::-1, 320:350].argmax(0)
    assert np.bincount(feet).max() < 20


def test_a_cactus_s_shadow_is_darker_than_any_ripple_of_the_sand():
    recipe = {"kind": "site", "seed": 1010051, "biome": "desert", "land": {"form": "hills"}}
    red = ss.paint(recipe, season="spring").pixels[0, ..., 0]
    assert (red[208:222, 145:200] < 190).sum() > 150


def test_shadows_that_overlap_on_sand_are_no_darker():
    ramps = RampTable(PaintOptions())
    sand = ramps.add(np.full((6, 3), 200, np.uint8)) + np.arange(6)
    once = ramps.in_cast_shadow(sand)
    assert (ramps.ramps[once[0] // 6] < 180).all()
    assert np.array_equal(ramps.in_cast_shadow(once), once)


def test_ice_is_still_and_is_paler_than_open_water():
    recipe = {"kind": "site", "seed": 1010047, "biome": "riverbank", "land": {"form": "dunes"}}
    pond = ss.paint(recipe, season="winter", frames=2).pixels[:, 270:330, 320:500]
    thawed = ss.paint(recipe, season="summer").pixels[0, 270:330, 320:500]
    assert np.array_equal(*pond) and pond[..., :3].mean() > thawed[..., :3].mean() + 30


def test_a_fall_on_the_skyline_has_a_notch_over_it():
    layer, _ = bare_ground(seed=1060043, biome="riverbank", land={"form": "plateau"}, **NO_POND)
    _, (column, _), (row, _), _ = curtains_in(layer)[0]
    assert np.isinf(layer.buffer.depth[: int(row), int(column)]).all()


def test_a_large_rock_s_sunlit_face_is_not_one_tone():
    recipe = {"kind": "site", "seed": 1060039, "biome": "savanna", "land": {"form": "marsh"}}
    face = ss.paint(recipe).pixels[0, 312:332, 565:583].reshape(-1, 4)
    assert np.unique(face, axis=0, return_counts=True)[1].max() < len(face) * 0.85


def test_no_tree_is_sliced_by_the_pillars_that_it_stands_between():
    recipe = {"kind": "site", "seed": 960044, "biome": "temperate", "land": {"form": "canyon"}}
    red, _, blue, _ = ss.paint(recipe, season="autumn").pixels[0, 125:180, 90:150].T.astype(int)
    assert (red > blue + 70).mean() < 0.05


def test_a_scrap_of_wall_on_a_hillside_has_a_sunlit_pillar():
    land = {"form": "valley"}
    layer, _ = bare_ground(seed=960070, biome="savanna", land=land, season="winter", **NO_POND)
    scrap = np.s_[124:140, 509:535]
    red = np.reshape(layer.ramps.ramps, (-1, 3))[layer.buffer.shade[scrap], 0]
    assert layer.is_cliff[scrap].all() and (red > 190).mean() > 0.3


def test_the_swell_loops_and_joins_at_the_sides():
    view = bare_ground(seed=3, land={"form": "coast", "cells": 129})[0].view
    nearness, left = np.linspace(0, 1, 50), np.zeros(50, int)
    start = swell_light(view, left, nearness, 0)
    assert np.allclose(start, swell_light(view, left, nearness, 1))
    assert np.allclose(start, swell_light(view, left + view.width, nearness, 0))
    assert not np.allclose(start, swell_light(view, left, nearness, 0.5))


def test_a_dead_tree_that_was_placed_is_never_weeded_out():
    view = bare_ground(
        seed=4,
        land={"form": "plain", "cells": 129},
        viewpoint={"at": [200, 260], "toward": [200, 200]},
        designs={"snag": {"base": "pine", "state": "dead"}},
        plants=[{"design": "snag", "at": [200, 200]}],
    )[0].view
    billboards = Billboards(view, BillboardSprites(view, "painted", False))
    is_snag = billboards.table.per_instance(lambda asset: asset.name == "snag")
    assert billboards.shown[is_snag].tolist() == [True]


def ridges_of(layer):
    return paint_ridges(
        layer.view,
        layer.ramps,
        sky_colours(layer.view, layer.ramps),
        [layer.buffer],
        np.isfinite(layer.buffer.depth),
    )


@pytest.mark.parametrize(
    ("biome", "form", "seed"),
    [("alpine", "valley", 62110), ("savanna", "hills", 62105), ("tropical", "plain", 62126)],
)
def test_a_range_shows_over_land_that_rises_above_the_horizon(biome, form, seed):
    layer, _ = bare_ground(seed=seed, biome=biome, land={"form": form})
    shows = np.isfinite(ridges_of(layer).depth) & np.isinf(layer.buffer.depth)
    assert shows.mean() > 0.03 and not shows[:10].any()


def test_no_far_tree_stands_on_the_open_sea():
    layer, _ = bare_ground(seed=62238, biome="boreal", land={"form": "island"})
    parts, count = label(np.isfinite(layer.buffer.depth) & ~layer.is_water, np.ones((3, 3)))
    assert count and np.bincount(parts.ravel())[1:].min() > 100


@pytest.mark.parametrize("seed", range(10))
def test_a_sliver_of_land_is_sunk_and_the_shore_is_kept(seed):
    row, column = Stream(seed, "sliver").integers(60, 2) + (190, 330)
    is_ground = np.arange(360)[:, None].repeat(640, 1) > 180
    sea = is_ground & (np.arange(640) > 300)
    with_sliver = sea.copy()
    with_sliver[row : row + 2, column : column + 200] = False
    assert np.array_equal(without_slivers(with_sliver, is_ground), sea)


@pytest.mark.parametrize("seed", range(5))
def test_pillars_cover_a_wall_and_break_its_level_rim(seed):
    layer, _ = bare_ground(seed=seed, land={"form": "plain", "cells": 65})
    is_rock = np.zeros((360, 640), bool)
    is_rock[120:220] = True
    layer.buffer.depth[:120], layer.buffer.depth[120:220], layer.buffer.depth[220:] = np.inf, 90, 60
    masses = stand_pillars(layer, is_rock, np.zeros(is_rock.shape))
    assert masses.is_covered[is_rock].mean() > 0.9 and not masses.is_covered[220:].any()
    assert np.ptp(np.isfinite(layer.buffer.depth).argmax(0)) > 12
    assert not (masses.is_overshadowed & ~is_rock & ~masses.is_covered).any()


def test_a_fall_lands_in_a_pool_that_joins_its_stream():
    layer, _ = bare_ground(seed=62580, biome="tropical", land={"form": "plateau"}, season="spring")
    fall = curtains_in(layer)[-1]
    assert main_water(layer.is_water)[int(fall.rows[1]) + 2, int(fall.columns[1])]


@pytest.mark.parametrize("preset", ["valley", "farm"])
def test_no_peak_hides_the_moon(preset):
    picture = ss.paint(preset, hour="night", height=180).picture
    is_bright = np.append(False, picture.colours.min(1) > 190)[picture.frames[0][:70]]
    parts = label(is_bright)[0]
    rows, columns = np.nonzero(largest_part(parts))
    assert np.ptp(rows) > 10 and abs(np.ptp(rows) - np.ptp(columns)) < 3


def test_a_seed_may_be_a_word():
    recipe = {"kind": "site", "seed": "mesa", "biome": "desert", "land": {"form": "canyon"}}
    assert len(ss.paint(recipe, height=90).picture.colours) > 50


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_tiny_picture_has_no_grove_of_trees_without_size():
    recipe = {"seed": 324063, "biome": "savanna", "land": {"form": "marsh", "cells": 129}}
    picture = ss.paint({"kind": "site", **recipe}, height=48, width=96, season="spring").picture
    assert picture.frames.shape == (1, 48, 96)


def test_a_shore_moves_only_where_nothing_was_placed():
    coast = {"seed": 5, "biome": "alpine", "land": {"form": "coast", "cells": 129}}
    places = Stream(0, "places").uniform(500, 2) * 400
    wild = bare_ground(**coast)[0].view
    planted = bare_ground(**coast, plants=[{"design": "pine", "at": [200, 200]}])[0].view
    assert 0.5 < np.abs(wild.with_coves(places) - places).max() < 2
    assert np.array_equal(planted.with_coves(places), places)


@pytest.mark.parametrize("preset", ["valley", "gravel-river", "farm"])
def test_the_far_summit_keeps_its_place_through_the_seasons(preset):
    summits = []
    for season in ("summer", "winter"):
        is_range = np.isfinite(ridges_of(bare_ground(base=preset, season=season)[0]).depth)
        summits.append(np.argwhere(is_range)[0])
    assert np.abs(summits[0] - summits[1]).max() <= 3


@pytest.mark.parametrize(
    ("biome", "seed", "season"), [("boreal", 63111, "winter"), ("desert", 63312, "summer")]
)
def test_no_bank_or_spit_cuts_a_stream_in_two(biome, seed, season):
    layer, _ = bare_ground(seed=seed, biome=biome, land={"form": "valley"}, season=season)
    stream = binary_dilation(layer.is_water, iterations=2)  # A pebble may lie across a thread.
    assert main_water(stream).sum() > stream.sum() * 0.9  # The rest is above a fall.


def test_a_stream_over_a_brow_at_the_horizon_still_narrows():
    stream = np.zeros((360, 640), bool)
    stream[182:, 300:380] = True
    led = led_away(stream, horizon=180)
    widths = led.sum(1)[led.any(1)]
    assert label(led)[1] == 1 and widths[:6].max() < 40


def test_the_far_mountains_vary_and_suit_the_climate():
    def landforms(biome):
        recipes = (ss.load({"kind": "site", "biome": biome}, seed=seed) for seed in range(30))
        sites = (
            SimpleNamespace(recipe=each, seed=each.seed, has_open_sea=False) for each in recipes
        )
        return set(map(landform_of, sites))

    cold, dry, warm = map(landforms, ("boreal", "desert", "tropical"))
    assert min(map(len, (cold, dry, warm))) >= 3
    assert KARST in warm - cold - dry and MESAS in dry - cold - warm


@pytest.mark.parametrize(
    ("kinds", "is_airy", "aside", "tangled"),
    [
        ("ab", True, 10, True),
        ("aa", True, 10, False),
        ("ab", False, 10, False),
        ("ab", True, 90, False),
    ],
)
def test_only_the_smaller_of_two_crossed_kinds_is_tangled(kinds, is_airy, aside, tangled):
    boxes = Boxes(*np.array([[100 + aside, 100], [190, 200], [50, 80], [60, 90], [70, 50]]))
    found = are_tangled(boxes, np.array(list(kinds)), np.array([False, is_airy]))
    assert found.tolist() == [tangled, False]


def test_crags_rise_over_the_skyline_only_where_nothing_was_placed():
    recipe = {"seed": 63347, "biome": "boreal", "land": {"form": "mountains", "cells": 129}}
    placed = {"plants": [{"design": "pine", "at": [50, 50]}]}
    for own, has_crags in (({}, True), (placed, False)):
        layer, _ = bare_ground(**recipe, **own)
        land = BackdropLayer(layer.view, layer.ramps, 0, np.inf)
        cast_rays(land)
        is_added = layer.is_cliff & np.isinf(land.buffer.depth)
        assert (is_added.sum() > 200) == has_crags


def test_pillars_leave_no_scrap_of_water_in_a_cliff():
    layer, _ = bare_ground(seed=643073, biome="tundra", land={"form": "plateau"}, season="winter")
    assert layer.is_water.any() and not layer.is_water[:180].any()


def test_a_far_shore_comes_to_a_point_at_the_horizon():
    layer, _ = bare_ground(seed=1130014, biome="boreal", land={"form": "coast"}, season="winter")
    first = round(layer.view.horizon)
    ends = layer.is_water[first : first + 6].argmax(1)
    assert (np.diff(ends) < -2).all()


@pytest.mark.parametrize("name", ["cottonwood", "oak", "birch", "poplar"])
@pytest.mark.parametrize("seed", range(6))
def test_a_frosted_crown_is_joined_to_its_trunk(name, seed):
    plant = ss.grow(name, seed=seed, season="winter", set={"snow": 0.7})
    sprite = _billboard(DrawCall(plant, Camera(100 / plant.height)))
    assert np.diff(np.unique(sprite.y)).max() == 1


def test_no_shelf_is_a_bar_across_a_cliff():
    layer, _ = bare_ground(seed=1130083, biome="tundra", land={"form": "plateau"}, season="winter")
    assert layer.is_cliff[143:153, 428:446].all()


def test_a_near_stream_has_no_neck_that_grass_could_hide():
    layer, _ = bare_ground(seed=1130033, biome="riverbank", land={"form": "plateau"}, **NO_POND)
    reaches = label(binary_opening(layer.is_water, np.ones((4, 4), bool)))[0]
    assert reaches[280, 440] == reaches[330, 545] > 0


def test_gravel_that_reaches_out_from_a_straight_bank_has_no_level_edge(monkeypatch):
    monkeypatch.setattr(ground_materials, "SCRAP_REACH", 0)  # It lies at the picture's foot.
    recipe = {"kind": "site", "seed": 1150012, "biome": "boreal", "land": {"form": "valley"}}
    spit = ss.paint(recipe | NO_POND, season="summer").pixels[0, 346:, 312:331, :3].astype(int)
    is_gravel = (np.ptp(spit, axis=2) < 24) & (spit.min(2) > 130)
    assert is_gravel.sum() > 60 and np.bincount(is_gravel.argmax(0)).max() < 10


def test_a_wild_sapling_that_is_seen_edge_on_is_left_out(monkeypatch):
    stamped, stamp = [], BillboardSprites.stamp

    def noted(sprites, layer, billboard, at):
        stamped.append((billboard.asset.name, at.column, at.row))
        stamp(sprites, layer, billboard, at)

    monkeypatch.setattr(BillboardSprites, "stamp", noted)
    recipe = {"kind": "site", "seed": 1150052, "biome": "swamp", "land": {"form": "valley"}}
    ss.paint(recipe, season="summer")
    assert any(name.startswith("red-alder") for name, _, _ in stamped)
    assert ("red-alder.sapling", 580, 322) not in stamped


def small(seed, biome, form, season="summer"):
    return {"seed": seed, "biome": biome, "land": {"form": form, "size": 220}, "season": season}


@pytest.mark.parametrize(
    "site", [(1197049, "tropical", "valley"), (1197058, "tropical", "plateau")]
)
def test_a_fall_under_the_pictures_foot_is_passed_over(site):
    layer, _ = bare_ground(**small(*site))
    assert np.isfinite(layer.buffer.depth[-1]).all()


def test_no_wedge_of_soil_hangs_between_two_cliffs():
    layer, _ = bare_ground(**small(1192030, "savanna", "canyon", "winter"))
    assert layer.is_cliff[130:170, 565:595].all()


def test_a_mountains_foot_has_no_square_step():
    layer, _ = bare_ground(**small(1192056, "boreal", "mountains", "winter"))
    feet = (layer.is_cliff * np.arange(360)[:, None]).max(0)[238:270]
    assert feet.all() and np.abs(np.diff(feet)).max() <= 2


def test_a_small_islands_few_boulders_dress_its_backdrop(monkeypatch):
    recipe = {"kind": "site"} | small(1192074, "boreal", "island")
    assert common_designs(ss.grow(recipe).grown).rocks
    monkeypatch.setattr(rocky_points, "ODDS", 1)
    rocky = ss.paint(recipe).pixels
    monkeypatch.setattr(rocky_points, "ODDS", 0)
    assert (rocky != ss.paint(recipe).pixels).any(-1).sum() > 2000


def test_a_fall_above_another_keeps_its_rock_and_no_hairline_crosses_that():
    layer, _ = bare_ground(**small(1201088, "tundra", "plateau", "spring"))
    assert np.isfinite(layer.buffer.depth[136:146, 290:320]).all()
    assert not layer.is_water[120:152, 325:360].any()
