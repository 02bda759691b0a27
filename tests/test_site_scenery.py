"""Biomes and land forms, snow and ice, night, the chosen view and the land beyond the edge."""

from typing import get_args

import numpy as np
import pytest
from scipy.ndimage import grey_opening, maximum_filter
from scipy.spatial import KDTree

import seedscape as ss
from seedscape.basics.colour import srgb
from seedscape.basics.curves import sideways
from seedscape.basics.looks import LAMPLIGHT
from seedscape.growth.land.grids import softened
from seedscape.growth.sites.drops import drops_of
from seedscape.growth.sites.outland import Outland
from seedscape.growth.sites.props_in_frame import prop_costs
from seedscape.growth.sites.sightlines import Sightlines, Survey, with_usual_lens
from seedscape.growth.sites.viewpoints import near_views
from seedscape.media.models.buttresses import buttress_nodes
from seedscape.media.models.scree import scree_nodes, scree_of
from seedscape.media.models.sites import SiteModel
from seedscape.media.models.water import SEA_FOAM, foam_of
from seedscape.media.pixels.backdrops import backdrop, clouds
from seedscape.media.pixels.camera import Camera
from seedscape.outputs.daylight import site_lighting
from seedscape.recipes.catalogue import biome_names
from seedscape.recipes.land import Landform


def plain(biome, form, cells=129, **parts):
    return {"kind": "site", "biome": biome, "land": {"form": form, "cells": cells}} | parts


@pytest.mark.parametrize("biome", biome_names())
def test_every_biome_has_undergrowth_deadwood_rocks_and_young_trees(biome):
    with ss.notices() as said:
        site = ss.grow(plain(biome, "hills"))
    used = [asset for asset, _ in site.instances.by_asset() if hasattr(asset, "recipe")]
    trees = [each.recipe for each in used if each.recipe.kind == "tree"]
    assert {"dead", "stump", "log"} <= {tree.state for tree in trees} and not said
    assert len({tree.age for tree in trees}) >= 3
    assert {"boulder"} <= {each.name for each in used}
    assert any(each.recipe.kind == "flower" for each in used)


@pytest.mark.parametrize("form", get_args(Landform))
@pytest.mark.parametrize("aspect", [0.5, 3])
def test_land_may_be_oblong(form, aspect):
    site = ss.grow({"kind": "site", "land": {"form": form, "cells": 97, "aspect": aspect}})
    assert site.height.shape == (96 / aspect + 1, 97) and np.isfinite(site.height).all()
    assert site.wet.any() == (form in ("coast", "island", "marsh"))


def test_a_stand_thins_to_its_most():
    stand = {"design": "fern", "density": 2000, "cover": 1, "most": 500}
    site = ss.grow(plain("temperate", "plain", stands=[stand], features=[]))
    assert 400 < len(site.plants) < 550


def test_snow_lies_above_the_line_where_nothing_grows():
    site = ss.grow(plain("alpine", "mountains"))
    rise, snow = site.height / site.height.max(), site.masks()["snow"]
    assert snow[rise < 0.5].max() == 0 and snow[rise > 0.75].mean() > 0.5
    assert max(plant.level for plant in site.plants) < site.height.max() * 0.72


def test_still_water_freezes_in_winter_and_a_river_does_not():
    water = {
        "lakes": [{"at": [380, 250], "radius": 60}],
        "rivers": [{"points": [[80, 0], [80, 512]], "width": 16}],
    }
    summer, winter = (
        ss.grow(plain("temperate", "plain", season=each, **water)) for each in ("summer", "winter")
    )
    assert not summer.ice.any() and np.array_equal(summer.water, winter.water, equal_nan=True)
    assert winter.ice[62, 95] == 1 and winter.ice[:, :40][winter.wet[:, :40]].max() == 0

    def afloat(site):
        return (site.instances.select(lambda asset: asset.floats).at[:, 0] > 300).sum()

    assert afloat(summer) > 0 == afloat(winter)
    snowy = {asset.name for asset, _ in winter.instances.by_asset() if asset.snow}
    assert {"pine", "oak", "boulder"} <= snowy and "reed" not in snowy


def test_windows_are_lit_at_night_under_stars():
    view = {"at": [256, 286], "toward": [256, 256]}
    site = ss.grow(
        plain("temperate", "plain", stands=[], buildings=[{"at": [256, 256]}], viewpoint=view)
    )
    noon, night = (
        ss.paint(site, height=180, hour=hour).pixels[0, ..., :3] for hour in ("noon", "night")
    )
    lamplight = np.rint(srgb(LAMPLIGHT) * 255)
    assert (night == lamplight).all(2).sum() > 10 and not (noon == lamplight).all(2).any()
    assert night.mean() < noon.mean() * 0.6 and (night[:60].min(2) > 200).sum() > 100


def test_plants_sway_and_clouds_drift_where_there_is_no_water():
    frames = ss.paint(plain("temperate", "hills"), height=180, frames=8).picture.frames
    steps = (frames != np.roll(frames, 1, 0)).mean(2)
    assert steps[:, :45].mean(1).min() > 0.003 and steps[:, 90:].mean(1).min() > 0.003
    assert steps[0].mean() < steps[1:].mean() * 1.5, "the loop jumps"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("form", ["coast", "island", "marsh"])
def test_the_chosen_view_has_water_and_land_in_it(form, seed):
    site = ss.grow(plain("boreal", form, seed=seed))
    eye, target, _ = near_views(site.grown)["scene"]
    ahead = (target - eye)[::2] / np.linalg.norm((target - eye)[::2])
    across, out = np.meshgrid(np.linspace(-0.6, 0.6, 13), np.geomspace(14, 200, 20))
    seen = eye[::2] + (ahead + ahead[::-1] * (-1, 1) * across[..., None]) * out[..., None]
    assert 0.15 < site.is_wet(seen).mean() < 0.85


@pytest.mark.parametrize("form", ["coast", "mountains"])
def test_the_outland_meets_the_edge_and_keeps_the_sea(form):
    site = ss.grow(plain("temperate", form)).grown
    outland, x = Outland(site), np.linspace(0, 512, 50)
    south = np.stack([x, np.full(50, 512.0)], 1)
    assert outland.heights(south) == pytest.approx(site.ground(south), abs=1e-3)
    assert (outland.heights(south + (0, 1500)) < site.sea_level).all() == (form == "coast")
    trees = outland.trees()
    assert len(trees) > 500 and not site.holds(trees.at[:, ::2], 0.01).any()


def test_a_biome_caps_only_high_land_with_snow():
    def is_capped(changes, heights=None):
        recipe = ss.load(plain("alpine", "hills", 65, stands=[]), set=changes)
        return "snow" in ss.grow(recipe, heights=heights).masks()

    ramp = np.linspace(0, 1, 65) + np.zeros((65, 1))
    assert is_capped({"land.form": "mountains"}) and not is_capped({})
    assert is_capped({}, ramp * 400) and not is_capped({}, ramp * 20)
    assert is_capped({"ground.snow_line": 0.5})
    assert not is_capped({"land.form": "mountains", "ground.snow_line": 1})


def test_a_sky_of_cirrus_alone_drifts_in_a_loop(monkeypatch):
    monkeypatch.setattr(clouds, "MILD", (clouds.Weather(0, 0, 0.5),))
    frames = ss.paint(
        plain("temperate", "plain", 33, stands=[]), height=90, frames=8
    ).picture.frames
    steps = (frames != np.roll(frames, 1, 0))[:, :18].mean((1, 2))
    assert steps.min() > 0.01 and steps[0] < steps[1:].mean() * 1.5


def test_trees_keep_off_the_open_sand_of_dunes():
    site = ss.grow(plain("temperate", "dunes", ground={"bare": 1}))
    trees = site.instances.select(lambda asset: asset.height > 4 and not asset.is_rock)
    sand = site.masks()["sand"]
    assert len(trees.at) > 5 and sand.mean() > 0.8
    assert site.at(site.shore, trees.at[:, ::2]).max() < 25


def test_each_seed_has_its_own_sky():
    sites = [{"kind": "site", "seed": seed, "land": {"size": 64, "cells": 33}} for seed in (1, 2)]
    first, second = (ss.model(site).scene["lighting"]["weather"] for site in sites)
    assert first != second


def test_a_plateaus_stream_falls_over_its_cliff():
    site = ss.grow(plain("tropical", "plateau", cells=257, seed=137073))
    assert max(fall.height for fall in site.waterfalls) > 8


def test_grass_binds_dunes_only_in_a_damp_climate():
    damp, arid = (ss.grow(plain(biome, "dunes")).masks() for biome in ("temperate", "desert"))
    assert 0 < damp["sand"].mean() < 0.05 and arid["sand"].mean() > 0.8


def test_sea_stacks_stand_in_the_sea_of_a_coast_with_features():
    def stacks(site):
        return site.instances.select(lambda asset: asset.name == "sea-stack").at[:, ::2]

    site = ss.grow(plain("tundra", "coast"))
    assert len(stacks(site)) and site.is_wet(stacks(site)).all()
    assert site.at(foam_of(site.grown), stacks(site)).max() > SEA_FOAM * 5
    assert not len(stacks(ss.grow(plain("tundra", "coast", features=[]))))


@pytest.fixture(scope="module")
def canyon():
    return ss.grow(plain("temperate", "canyon", 257, seed=5)).grown


def test_buttresses_stand_on_cliffs_and_swallow_no_tree_or_river(canyon):
    nodes = buttress_nodes(canyon)
    at = np.vstack([node.at[:, ::2] for node in nodes])
    radii = np.concatenate([node.scale for node in nodes])
    assert len(at) > 300 and np.median(canyon.at(canyon.slope, at)) > 1
    assert (canyon.at(canyon.shore, at) > radii * 0.5).all()
    trees = canyon.instances.select(lambda asset: asset.is_woody and asset.height > 3).at[:, ::2]
    assert (KDTree(trees).query(at)[0] > radii).all()


def bedrock(site, kind):
    """The x, y and radius of each."""
    nodes = [node for node in buttress_nodes(site.grown) if node.name.startswith(kind)]
    return np.vstack(
        [np.zeros((0, 3)), *(np.column_stack([node.at[:, ::2], node.scale]) for node in nodes)]
    )


def test_a_spike_of_a_canyon_s_wall_has_a_buttress_round_it():
    site = ss.grow({"kind": "site", "biome": "boreal", "land": {"form": "canyon"}}, seed=1020011)
    height = site.grown.height
    is_tip = (height == maximum_filter(height, 9)) & (height - grey_opening(height, 9) > 12)
    tips = np.argwhere(is_tip)[:, ::-1] * site.grown.cell
    gaps = KDTree(bedrock(site, "buttresses")[:, :2]).query(tips)[0]
    assert len(tips) > 3 and np.mean(gaps < 0.01) > 0.5


def test_a_frosty_stream_has_ice_along_its_banks_and_is_open_in_its_middle():
    def ice(season):
        site = ss.grow(plain("boreal", "valley", 257), season=season).grown
        (water,) = SiteModel(site).water.surfaces
        places = water.positions[:, ::2]
        is_running = site.at(site.ice, places) == 0
        return -water.motion[is_running, 1], site.at(site.shore, places[is_running])

    frozen, shore = ice("winter")
    assert np.median(frozen[shore > 0]) > 0.9 and np.median(frozen[shore < -1.5]) < 0.1
    assert ice("summer")[0].max() <= 0


def test_crags_stand_on_mountains_and_outcrops_on_wild_hills():
    mountains, hills = (ss.grow(plain("tundra", form, 257)) for form in ("mountains", "hills"))
    crags, outcrops = bedrock(mountains, "crags"), bedrock(hills, "outcrops")
    assert len(crags) > 100 and np.median(mountains.at(mountains.slope, crags[:, :2])) > 0.8
    assert len(outcrops) > 30 and 0.2 < np.median(hills.at(hills.slope, outcrops[:, :2])) < 0.76
    assert not len(bedrock(ss.grow(plain("tundra", "hills", 257, stands=[])), "outcrops"))


def test_scree_lies_under_cliffs_and_not_on_their_brows(canyon):
    (stones,) = scree_nodes(canyon, scree_of(canyon))
    places = stones.at[:, ::2]
    around = canyon.at(softened(canyon.height, 7 / canyon.cell), places)
    assert len(places) > 100 and np.mean(canyon.ground(places) < around) > 0.95
    assert not scree_of(ss.grow(plain("temperate", "plain")).grown).any()


def test_a_cliff_keeps_its_buttresses_beyond_the_edge(canyon):
    places = np.vstack([node.at[:, ::2] for node in SiteModel(canyon).far_bedrock])
    assert len(places) > 50 and not canyon.holds(places, 0).any()


def test_a_marshs_pools_do_not_run_on_as_stripes():
    site = ss.grow(plain("swamp", "marsh")).grown
    along, out = np.meshgrid(np.linspace(0, 512, 40), np.linspace(512, 900, 60))
    is_wet = site.is_wet(Outland(site).sources(np.stack([along, out], -1))[0])
    assert np.diff(is_wet, axis=0).sum(0).mean() > 2


def test_outcrops_make_way_for_a_path_and_a_placed_plant():
    recipe = plain("tundra", "hills", 257, features=[])
    first, *_, last = bedrock(ss.grow(recipe), "outcrops")[:, :2]
    path = {"points": [(first - 4).tolist(), (first + 4).tolist()]}
    plant = {"design": "grass-tuft", "at": last.tolist()}
    left = bedrock(ss.grow(recipe, set={"paths": [path], "plants": [plant]}), "outcrops")
    for place in (first, last):
        assert (np.hypot(*(left[:, :2] - place).T) > left[:, 2] + 2).all()


def test_mountains_stand_beyond_the_main_view(canyon):
    eye, target, _ = near_views(canyon)["scene"]
    ranges = np.linspace(1500, 3000, 30)
    bearings = np.arctan2(*(target - eye)[[2, 0]]) + np.radians(np.linspace(-25, 25, 20))
    ways = np.stack([np.cos(bearings), np.sin(bearings)], 1)
    heights = Outland(canyon).heights(eye[::2] + ways[:, None] * ranges[:, None])
    assert 5 < np.degrees(np.arctan((heights - eye[1]) / ranges)).max() < 20


def test_the_sun_never_shines_into_the_main_view(canyon):
    eye, target, _ = near_views(canyon)["scene"]
    assert np.dot(site_lighting(canyon, 512).sunward, (target - eye)[::2]) < 0


def test_a_waterfall_hangs_as_a_curtain_from_its_lip_to_its_pool():
    site = ss.grow(plain("tundra", "plateau", cells=257, seed=137073))
    drop = max(drops_of(site), key=lambda each: each.height)
    lip, foot = drop.ends
    out = (foot - lip)[::2] / np.linalg.norm((foot - lip)[::2])
    eye = {"at": (foot[::2] + out * 45).tolist(), "toward": foot[::2].tolist(), "height": 9}
    site = ss.grow(site.recipe, set={"viewpoint": eye})
    view = near_views(site)["scene"]
    camera = Camera.perspective(view.eye, view.target, view.fov, 320, 180)
    (column, top, _), (_, bottom, _) = camera.project(drop.ends).astype(int)
    pixels = ss.paint(site, height=180).pixels[0, top + 2 : bottom, column, :3].astype(int)
    assert len(pixels) > 20 and (pixels[:, 2] > 190).all()


def test_only_a_view_that_was_not_asked_for_is_framed(monkeypatch):
    site = ss.grow(plain("savanna", "plain", seed=5))
    view = near_views(site)["scene"]
    asked = {"at": view.eye[::2].tolist(), "toward": view.target[::2].tolist()}
    recipes = site, ss.grow(site.recipe, set={"viewpoint": asked})
    framed = [ss.paint(each, height=90).pixels for each in recipes]
    monkeypatch.setattr(backdrop, "paint_foreground", lambda *_: None)
    plainly = [ss.paint(each, height=90).pixels for each in recipes]
    assert [np.array_equal(*pair) for pair in zip(framed, plainly, strict=True)] == [False, True]


def test_a_rocks_shadow_is_about_as_wide_as_the_rock():
    site = {"kind": "site", "land": {"form": "plain", "size": 100, "cells": 65, "relief": 0.1}}
    site |= {"viewpoint": {"at": [50, 70], "toward": [50, 40], "height": 5}}
    rock = {"plants": [{"design": "boulder", "at": [50, 50]}]}
    bare, stony = (ss.paint(each, height=180).pixels[0].astype(int) for each in (site, site | rock))
    columns = np.flatnonzero((np.abs(bare - stony).max(2) > 12).any(0))
    metres = np.ptp(columns) * 20 / Camera.perspective(np.ones(3), np.zeros(3), 46, 320, 180).scale
    ((boulder, _),) = ss.grow(site | rock).instances.by_asset()
    assert 1 < metres / boulder.width < 2


def test_a_trail_crosses_its_stream_squarely():
    squareness = []
    for seed in range(8):
        site = ss.grow(plain("desert", "plain", seed=seed, stands=[]))
        for bridge in site.bridges:
            course, span = site.rivers[0].points, np.diff(bridge.ends[:, ::2], axis=0)[0]
            across = sideways(course)[np.square(course - bridge.at).sum(1).argmin()]
            squareness.append(abs(across @ span) / np.linalg.norm(span))
    assert len(squareness) >= 3 and np.median(squareness) > 0.9


@pytest.mark.parametrize(
    ("biome", "form", "seed"),
    [
        ("riverbank", "mountains", 1140036),
        ("swamp", "hills", 1140141),
        ("tropical", "plateau", 1140973),
    ],
)
def test_a_trail_that_leaves_the_land_with_its_stream_stops_short_of_the_water(biome, form, seed):
    site = ss.grow(plain(biome, form, seed=seed, stands=[]))
    (trail,) = site.footpaths
    assert len(trail.points) > 10 and site.can_build(*trail.points[-1])


@pytest.mark.parametrize("seed", [70310, 70311, 70312])
def test_the_scene_is_never_seen_from_inside_a_crown(seed):
    recipe = {"kind": "site", "seed": seed, "biome": "swamp", "land": {"form": "plain"}}
    site = ss.grow(recipe, season="winter").grown
    table, eye = site.instances, near_views(site)["scene"].eye
    heights = table.per_instance(lambda asset: asset.height) * table.scale
    widths = table.per_instance(lambda asset: asset.width) * table.scale
    gaps = np.linalg.norm((table.at - eye)[:, ::2], axis=1)
    assert not ((gaps < widths / 2 + 1) & (table.at[:, 1] + heights > eye[1] - 1)).any()


def test_a_tree_costs_a_camera_nothing_from_behind_it_and_much_before_it():
    oak = {"design": "oak", "at": [100, 100]}
    land = {"form": "plain", "cells": 65, "size": 200}
    recipe = {"kind": "site", "land": land, "stands": [], "life": {"on": False}, "plants": [oak]}
    site = ss.grow(recipe).grown
    places, aheads = np.array([[100.0, 125]] * 2), np.array([[0.0, 1], [0, -1]])
    behind, before = prop_costs(Sightlines(Survey(site), with_usual_lens(site, places, aheads)))
    assert abs(behind) < 1 < before < 100
