"""A site's scene in Godot: what a frame costs, what moves, and where the files may be put."""

import shutil
import time

import numpy as np
import pytest
from godot_project import COMPATIBILITY, FORWARD_PLUS, GodotProject
from largest_town import LARGEST_TOWN

import seedscape as ss
from seedscape.outputs.site_views import site_views

MOST_DRAW_CALLS, MOST_TRIANGLES = 250, 1_500_000
SMALL = {"land.cells": 129}
WOOD = {
    "kind": "site",
    "biome": "temperate",
    "land": {"form": "hills", "size": 1000, "cells": 257, "relief": 50},
    "stands": [
        {"design": "pine", "density": 500, "cover": 1, "spacing": 0.5},
        {"design": "daisy", "density": 330, "cover": 1},
    ],
}
NODES = """
func run():
    var scene = load(SCENE).instantiate()
    var names = scene.find_children("*").map(func(node): return str(node.name))
    root.add_child(scene)
    return names
"""
# The green in a picture of the last LOD: with no shadows, with its own, and under a roof.
IMPOSTOR_LIGHT = """
func green():
    await process_frame
    RenderingServer.force_draw(false)
    var image = root.get_texture().get_image()
    var total = 0.0
    for index in 64 * 64:
        total += image.get_pixel(index % 64, index >> 6).g
    return total

func run():
    RenderingServer.set_default_clear_color(Color.BLACK)
    var scene = load(SCENE).instantiate()
    var cards = scene.find_child("LOD3").duplicate()
    scene.free()
    cards.visibility_range_begin = 0
    cards.visibility_range_end = 0
    var sun = DirectionalLight3D.new()
    var camera = Camera3D.new()
    var roof = MeshInstance3D.new()
    for node in [cards, sun, camera, roof]:
        root.add_child(node)
    sun.look_at_from_position(Vector3(1, 1, 1), Vector3.ZERO)
    camera.look_at_from_position(Vector3(-6, 8, 18), Vector3(0, 7, 0))
    var greens = [await green()]
    sun.shadow_enabled = true
    greens.append(await green())
    roof.mesh = BoxMesh.new()
    roof.mesh.size = Vector3(200, 1, 200)
    roof.position.y = 25
    roof.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
    greens.append(await green())
    return greens
"""


def eye_level(site, x, y, bearing):
    eye = np.array([x, max(site.height_at(x, y), site.water_at(x, y) or -np.inf) + 1.7, y])
    ahead = np.cos(np.radians(bearing)), 0, np.sin(np.radians(bearing))
    return {"eye": eye.tolist(), "target": (eye + ahead).tolist(), "fov": 75}


@pytest.mark.parametrize(
    "source", ["valley", WOOD, LARGEST_TOWN], ids=["valley", "50,000 plants", "200 houses"]
)
def test_a_frame_keeps_to_its_budgets(source, tmp_path):
    site = ss.grow(source)
    assert source is not WOOD or len(site.plants) >= 50_000
    ss.model(site, playable=True).save(tmp_path / "a.tscn")
    project, started = GodotProject(tmp_path), time.perf_counter()
    project.import_files()
    print(f"{len(site.plants):,} plants import in {time.perf_counter() - started:.1f} s")
    side = site.cell * (len(site.height) - 1)
    places = (0.5, 0.5, 0), (0.05, 0.05, 45), (0.7, 0.3, 160)
    views = [None, *(eye_level(site, x * side, y * side, turn) for x, y, turn in places)]
    for shot in project.shoot("a.tscn", views, COMPATIBILITY, "160x90", shadows=False):
        print(f"{shot.draw_calls} draw calls, {shot.triangles:,} triangles")
        assert 10 < shot.draw_calls <= MOST_DRAW_CALLS
        assert MOST_TRIANGLES / 10 < shot.triangles <= MOST_TRIANGLES


@pytest.mark.parametrize("renderer", [COMPATIBILITY, FORWARD_PLUS])
def test_it_draws_and_moves_in_any_folder_of_a_project(renderer, tmp_path):
    project = GodotProject(tmp_path).create()
    settings = (tmp_path / "project.godot").read_bytes()
    model = ss.model("savanna", set=SMALL, detail="low", playable=True)
    (tmp_path / "first").mkdir()
    model.save(tmp_path / "first/a.tscn")
    assert [*tmp_path.rglob("project.godot")] == [tmp_path / "project.godot"]
    assert (tmp_path / "project.godot").read_bytes() == settings
    shutil.move(tmp_path / "first", tmp_path / "levels/dry river")

    view = site_views(model.grown)["bank"]
    views = [view, view | {"seconds": 0.7}]
    shots = project.shoot("levels/dry river/a.tscn", views, renderer, "160x90", shadows=False)
    first, later = (np.array(shot.picture, int) for shot in shots)
    red, _, blue = first[60:].T
    assert (blue > red + 20).mean() > 0.2, "The river fills much of the foreground."
    assert 0.05 < (np.abs(first - later).max(2) > 3).mean() < 0.8


def test_the_hour_darkens_the_sky_and_lights_the_windows(tmp_path):
    ss.model("cottage", playable=True, hour="night").save(tmp_path / "a.tscn")
    view = {"eye": [13, 2, 4], "target": [0, 3, 0], "fov": 45}
    (shot,) = GodotProject(tmp_path).shoot("a.tscn", [view], COMPATIBILITY, "160x90", shadows=False)
    picture = np.array(shot.picture, int)
    red, green, blue = picture.T
    assert picture[:10].mean() < 90
    assert ((red > 230) & (green > 180) & (blue < 170)).sum() > 20


def test_every_new_form_appears(tmp_path):
    designs = {name: {"base": name} for name in ("saguaro", "prickly-pear", "crag", "pebbles")}
    designs |= {name: {"base": name} for name in ("fern", "mushroom", "pumpkin", "spruce")}
    designs |= {state: {"base": "oak", "state": state} for state in ("dead", "stump", "log")}
    project, views = GodotProject(tmp_path).create(), []
    scene = ["[gd_scene format=3]"]
    for index, (name, design) in enumerate(designs.items()):
        model = ss.model(design)
        model.save(tmp_path / f"{name}.tscn")
        size, x = max(model.grown.height, model.grown.width), index * 5000
        views.append({"eye": [x, size / 2, size * 2], "target": [x, size / 3, 0], "fov": 35})
        scene.append(f'[ext_resource type="PackedScene" path="res://{name}.tscn" id="{index}"]')
    scene.append('[node name="All" type="Node3D"]')
    for index in range(len(designs)):
        scene.append(f'[node name="N{index}" parent="." instance=ExtResource("{index}")]')
        scene.append(f"position = Vector3({index * 5000}, 0, 0)")
    (tmp_path / "all.tscn").write_text("\n".join(scene))
    for name, shot in zip(designs, project.shoot("all.tscn", views, size="90x90"), strict=True):
        pixels = np.array(shot.picture)
        assert (pixels != pixels[0, 0]).any(2).mean() > 0.02, name


def test_exporting_again_keeps_the_user_s_files(tmp_path):
    ss.model("oak", playable=True).save(tmp_path / "a.tscn")
    mine = [tmp_path / "project.godot", tmp_path / "a/notes.txt"]
    for path in mine:
        path.write_text("; mine\n")
    ss.model("pine", playable=True).save(tmp_path / "a.tscn")
    assert [path.read_text() for path in mine] == ["; mine\n"] * 2
    assert {"LOD0", "LOD3", "Player"} < set(
        GodotProject(tmp_path).create().run(NODES, scene="a.tscn")
    )


def test_a_glb_with_lods_imports_as_one_tree(tmp_path):
    project = GodotProject(tmp_path).create()
    ss.model("oak", lods=True).save(tmp_path / "a.glb")
    project.import_files()
    assert project.run(NODES, scene="a.glb") == ["oak_LOD0"]


@pytest.mark.parametrize("renderer", [COMPATIBILITY, FORWARD_PLUS])
def test_an_impostor_takes_the_shade_of_other_things_but_not_its_own(renderer, tmp_path):
    ss.model("oak").save(tmp_path / "a.tscn")
    project = GodotProject(tmp_path).create()
    unshadowed, alone, roofed = project.run(IMPOSTOR_LIGHT, renderer, "64x64", scene="a.tscn")
    assert alone > unshadowed * 0.95 and roofed < unshadowed * 0.7
