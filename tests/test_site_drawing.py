"""What only the 3D drawing has: broken rock, growth on ledges, and the land beyond a site."""

import re

import numpy as np
import pytest
from helpers import pixels_of
from scipy.spatial import KDTree

import seedscape as ss
from seedscape.basics.arrays import dot, length, unit
from seedscape.basics.shapes import face_normals
from seedscape.growth.sites.outland import Outland
from seedscape.media.models.bedrock_shapes import BUTTRESSES, CRAGS, mesh_bedrock
from seedscape.media.models.blocks import Block, faces_of
from seedscape.media.models.buttresses import MOST_BROKEN
from seedscape.media.models.far_growth import SCRUB, SUNK, WOODS, far_growth
from seedscape.media.models.horizon import POINTS_TO_A_SIDE
from seedscape.media.models.ledges import ledge_plants
from seedscape.media.models.margins import margins_of
from seedscape.media.models.snow import COLOUR


def site_model(biome, form):
    recipe = {"kind": "site", "seed": 300001, "biome": biome, "land": {"form": form, "cells": 257}}
    return ss.model(recipe).site_model


@pytest.fixture(scope="module")
def canyon():
    return site_model("temperate", "canyon")


@pytest.fixture(scope="module")
def hills():
    return site_model("temperate", "hills")


def test_a_blocks_faces_look_outward_and_know_their_edges():
    planes = np.column_stack([np.vstack([np.eye(3), -np.eye(3)]), np.full(6, -0.5)])
    cube = Block(planes, np.zeros(3))
    points, normals, to_edges = faces_of(cube)
    triangles = np.arange(len(points)).reshape(-1, 3)
    assert dot(face_normals(points, triangles), normals[::3]) == pytest.approx(np.ones(10))
    # The middle of a diagonal is half a side from the edges, and is no edge itself.
    assert to_edges[[0, 2]].mean(0) == pytest.approx([0.5, 0.5])
    assert to_edges[[0, 1]].mean(0).min() == pytest.approx(0)
    larger = Block(planes * (1, 1, 1, 2), np.zeros(3))
    assert len(faces_of(larger, [cube]).points) == 36


def test_only_a_few_large_buttresses_are_broken(canyon):
    plain = {mesh_bedrock(BUTTRESSES, index) for index in range(BUTTRESSES.shapes)}
    nodes = [node for node in canyon.bedrock if node.name.startswith("buttresses")]
    whole, broken = (
        np.concatenate([node.scale for node in nodes if (node.mesh in plain) == is_plain])
        for is_plain in (True, False)
    )
    assert 100 < len(broken) <= MOST_BROKEN and np.median(broken) > np.median(whole) * 1.3
    for kind in (BUTTRESSES, CRAGS):
        shapes = range(kind.shapes + kind.broken_shapes)
        assert max(mesh_bedrock(kind, index).triangles for index in shapes) < 220


def test_buttresses_stand_upright_and_end_at_common_beds(canyon):
    nodes = [node for node in canyon.bedrock if node.name.startswith("buttresses")]
    tops = np.concatenate([node.at[:, 1] for node in nodes])
    assert np.mean(tops % BUTTRESSES.ledge_spacing == 0) > 0.5
    for node in nodes:
        (surface,) = node.mesh.surfaces
        faces = face_normals(surface.positions, surface.triangles)
        is_upright = np.abs(unit(faces)[:, 1]) < 0.1
        assert np.average(is_upright, weights=length(faces)) > 0.75


def test_reeds_line_fresh_water_but_keep_off_a_path():
    recipe = {"kind": "site", "biome": "swamp", "land": {"form": "marsh", "cells": 257}}
    site = ss.grow(recipe).grown
    reeds = margins_of(site, site.height * 0).reeds
    assert 0.2 < np.mean(reeds[np.abs(site.shore) < 1.5] > 0.5) < 0.8
    assert not reeds[(site.shore > 4) | (site.depth > 0.7)].any()
    places = np.argwhere((reeds == 1) & ~site.wet)[:, ::-1] * site.cell
    place = places[len(places) // 2]
    trodden = ss.grow(recipe, set={"paths": [{"points": [place.tolist(), (place + 3).tolist()]}]})
    assert site.at(margins_of(trodden.grown, site.height * 0).reeds, place) == 0


def test_a_beach_has_marram_and_shingle_but_no_sedge():
    site = site_model("temperate", "coast").site
    reeds, sedge, shingle = margins_of(site, np.ones_like(site.height))
    by_sea = site.level == site.sea_level
    assert reeds[by_sea].any() and not reeds[by_sea & (site.shore < 4)].any()
    assert shingle[by_sea].any() and not shingle[~by_sea].any() and not sedge[by_sea].any()


def test_plants_grow_on_ledges_clear_of_the_ground(canyon, hills):
    plants = ledge_plants(canyon.site, canyon.bedrock)
    assert len(plants) > 100 and (plants.at[:, 1] > canyon.site.ground(plants.at[:, ::2])).all()
    assert (plants.per_instance(lambda asset: asset.height) * plants.scale).max() < 5
    assert not len(ledge_plants(hills.site, []))


def test_no_reed_grows_on_a_ledge():
    model = site_model("swamp", "canyon")
    assert any(each.is_reed for each, _ in model.site.instances.by_asset())
    on_ledges = [each for each, _ in ledge_plants(model.site, model.bedrock).by_asset()]
    assert on_ledges and not any(each.is_reed for each in on_ledges)


def test_a_scenes_still_is_wide_and_an_overviews_is_square(monkeypatch):
    monkeypatch.setattr("seedscape.outputs.stills.take_still", lambda _, *size: size[:2])
    model = ss.model({"kind": "site", "land": {"size": 32, "cells": 33}})
    assert model.still() == (1280, 720) and model.still(300, 200) == (300, 200)
    assert model.still(view="above") == (1024, 1024)


def test_no_crease_shows_where_the_site_ends(hills):
    (ground,), site = hills.horizon.ground.surfaces, hills.site
    ring = slice(POINTS_TO_A_SIDE * 4 + 1, POINTS_TO_A_SIDE * 8 + 2)
    south, east = (site.at(each, ground.positions[ring, ::2]) for each in site.gradients)
    own = unit(np.stack([-east, np.ones(len(east)), -south], 1))
    assert np.percentile(length(ground.normals[ring] - own), 95) < 0.02


@pytest.mark.parametrize("belt", [SCRUB, WOODS], ids=lambda belt: belt.name)
def test_scrub_and_woods_stand_beyond_the_edge(hills, belt):
    (ground,) = hills.horizon.ground.surfaces
    grown = far_growth(Outland(hills.site), ground, belt)
    assert 300 < len(grown) <= belt.most and not hills.site.holds(grown.at[:, ::2], 0).any()
    # Each stands on one of the triangles near it.
    middles = ground.positions[ground.triangles].mean(1)
    near = KDTree(middles).query(grown.at, 16)[1]
    normals = unit(face_normals(ground.positions, ground.triangles))[near]
    assert (
        np.abs(dot(grown.at[:, None] + (0, SUNK, 0) - middles[near], normals)).min(1).max() < 0.01
    )


def test_snow_does_not_smear_a_trunk():
    (wood,) = [
        each
        for each in ss.model("oak", season="winter", set={"snow": 0.7}).meshes
        if each.role == "bark"
    ]
    height = wood.positions[:, 1] / wood.positions[:, 1].max()
    is_bole = (height > 0.04) & (height < 0.12) & (length(wood.positions * (1, 0, 1)) < 1.5)
    assert wood.colours[is_bole, 2].max() < COLOUR[2] / 5


def test_snowy_twigs_are_not_speckled():
    still = ss.model("birch", season="winter", set={"snow": 0.7}).still(128, 128)
    crown = pixels_of(still)[8:64, :, :3].mean(-1)
    assert np.abs(np.diff(crown)).mean() < 7.5


def test_a_crown_in_shade_has_light_and_dark_leaves():
    model = ss.model("oak")
    x, z = model.scene["lighting"]["sunward"]
    model.scene["views"]["shade"] = {"eye": [-x * 22, 9, -z * 22], "target": [0, 9, 0], "fov": 14}
    green = pixels_of(model.still(128, 128, "shade"))[..., 1]
    dark, light = np.percentile(green, (10, 90))
    assert light / dark > 1.5


def test_in_godot_clouds_shade_plants_as_they_do_the_ground(tmp_path):
    ss.model("bayou", set={"land.cells": 65}, detail="low").save(tmp_path / "a.tscn")
    materials = [
        part for part in (tmp_path / "a.tscn").read_text().split("\n\n") if "/sway =" in part
    ]
    assert materials and all("/clearing = " in part for part in materials)


@pytest.mark.parametrize("form, level", [("coast", 0.0), ("valley", None), ("marsh", None)])
def test_only_the_open_sea_leaves_a_wet_band_on_rocks(form, level, tmp_path):
    recipe = {"kind": "site", "biome": "temperate", "land": {"form": form, "cells": 129}}
    model = ss.model(recipe, detail="low")
    assert model.site_model.site.wet.any() and model.scene["ground"]["sea_level"] == level
    model.save(tmp_path / "a.tscn")
    levels = re.findall(r"/sea_level = (.+)", (tmp_path / "a.tscn").read_text())
    assert set(map(float, levels)) == {level} - {None}
