"""Godot draws our SpriteFrames and parallax scenes pixel for pixel, in an unchanged project."""

import numpy as np
import pytest
from godot_project import RENDERERS
from PIL import Image

import seedscape as ss
from seedscape.media.pixels.backdrops.backdrop import SCROLL

ZOOM = 3
SHOT = """
func shot(name: String) -> void:
    await process_frame
    await RenderingServer.frame_post_draw
    root.get_texture().get_image().save_png(name + ".png")
"""
BACKGROUND = (255, 0, 255)
SHOW_FRAMES = """
func run():
    RenderingServer.set_default_clear_color(Color.MAGENTA)
    var sprite := AnimatedSprite2D.new()
    sprite.sprite_frames = load("art/my trees.tres")
    sprite.position = Vector2(FOOT[0], FOOT[1]) * ZOOM
    sprite.scale *= ZOOM
    root.add_child(sprite)
    var seconds := {}
    for name in sprite.sprite_frames.get_animation_names():
        sprite.animation = name
        sprite.frame = 1
        await shot(name)
        var frames := sprite.sprite_frames
        seconds[name] = frames.get_frame_count(name) / frames.get_animation_speed(name)
    return seconds
"""
SCROLL_PAST = """
func run():
    var scene: Node = load("moved/hills.tscn").instantiate()
    root.add_child(scene)
    var camera := Camera2D.new()
    camera.anchor_mode = Camera2D.ANCHOR_MODE_FIXED_TOP_LEFT
    root.content_scale_factor = ZOOM
    root.add_child(camera)
    var sprites := scene.find_children("*", "AnimatedSprite2D")
    var playing := sprites.all(func(each): return each.is_playing())
    for sprite in sprites:
        sprite.stop()
    for x in PLACES:
        camera.position.x = x
        await process_frame
        await shot("at%d" % x)
    return [playing, scene.get_children().map(func(each): return each.get_class())]
"""
SHOW_SCENE = """
func run():
    RenderingServer.set_default_clear_color(Color.MAGENTA)
    var scene: Node2D = load("oak.tscn").instantiate()
    scene.position = Vector2(FOOT[0], FOOT[1]) * ZOOM
    scene.scale *= ZOOM
    root.add_child(scene)
    for sprite in scene.get_children():
        sprite.stop()
    await shot("unlit")
    var light := DirectionalLight2D.new()
    root.add_child(light)
    for turn in [90, -90]:
        light.rotation_degrees = turn
        await shot("lit%d" % turn)
"""


def shown(project, name):
    """Each of our pixels must be one flat block of the screen's."""
    screen = np.array(Image.open(project.folder / f"{name}.png").convert("RGB")).astype(int)
    picture = screen[::ZOOM, ::ZOOM]
    assert np.array_equal(screen, picture.repeat(ZOOM, 0).repeat(ZOOM, 1))
    return picture


def standing(sprite, frame, foot, shape=(80, 120)):
    picture = Image.new("RGB", shape[::-1], BACKGROUND)
    pixels = Image.fromarray(sprite.pixels[frame])
    picture.paste(pixels, (foot[0] - sprite.pivot[0], foot[1] - sprite.pivot[1]), pixels)
    return np.array(picture)


@pytest.mark.parametrize("renderer", RENDERERS)
def test_sprite_frames_stand_on_their_pivots_with_sharp_pixels(project, renderer):
    sprites = [
        ss.paint("palm", height=61, frames=4, set={"trunk.lean": 0.3}),
        ss.paint("oak", height=40, frames=8, shadow=True, name='my "oak"'),
        ss.paint("daisy", height=17, frames=2),
    ]
    ss.sheet(sprites).save(project.folder / "art/my trees.tres")
    project.import_files()
    foot = (55, 70)
    seconds = project.run(SHOT + SHOW_FRAMES, renderer, "360x240", zoom=ZOOM, foot=foot)
    assert seconds == {sprite.name: pytest.approx(1.28) for sprite in sprites}
    for sprite in sprites:
        assert np.abs(shown(project, sprite.name) - standing(sprite, 1, foot)).max() <= 1


def test_a_plants_scene_stacks_its_layers_and_is_lit_by_its_normal_map(project):
    sprite = ss.paint("oak", height=60, shadow=True, layers=True, normal_map=True)
    sprite.save(project.folder / "oak.tscn")
    project.import_files()
    project.run(SHOT + SHOW_SCENE, RENDERERS[0], "360x240", zoom=ZOOM, foot=(60, 70))
    assert np.abs(shown(project, "unlit") - standing(sprite, 0, (60, 70))).max() <= 1
    from_right = (shown(project, "lit90") - shown(project, "lit-90")).sum(2)
    assert from_right[:, :50].sum() < 0 < from_right[:, 70:].sum()


def test_parallax_layers_scroll_and_repeat_after_being_moved(project):
    site = ss.grow("gravel-river", set={"land.cells": 129})
    backdrop = ss.paint(site, height=60, width=100, frames=2, layers=True)
    backdrop.save(project.folder / "first/hills.tscn")
    (project.folder / "first").rename(project.folder / "moved")
    project.import_files()
    places = [0, 60, -340, 2020]
    playing, classes = project.run(
        SHOT + SCROLL_PAST, RENDERERS[0], "990x180", zoom=ZOOM, places=places
    )
    assert playing and classes == ["Parallax2D"] * len(SCROLL)
    for x in places:
        indices = np.zeros((60, 330), int)
        for name, scroll in SCROLL.items():
            layer = backdrop.picture.layers[name][0][:, (np.arange(330) + round(x * scroll)) % 100]
            indices = np.where(layer, layer, indices)
        assert np.abs(shown(project, f"at{x}") - backdrop.picture.colours[indices - 1]).max() <= 1
