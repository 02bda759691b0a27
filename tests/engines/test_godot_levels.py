"""Godot draws our levels, paints on with their terrains, and lets a player walk them."""

import numpy as np
import pytest
from godot_project import COMPATIBILITY, FORWARD_PLUS, GodotProject
from level_walks import PUSH_FRAMES, SAMPLES, check_walks, colours_of, saved, walks
from PIL import Image

from seedscape.formats.levels import NO_TILE, LevelObject, neighbour_masks

OPEN = """
func opened() -> Node2D:
    var level: Node2D = load("level.tscn").instantiate()
    root.add_child(level)
    return level
"""
DRAW = """
func shot(view: SubViewport, name: String, seconds := 0.0) -> void:
    await process_frame
    await process_frame
    RenderingServer.force_draw(false, seconds)
    view.get_texture().get_image().save_png(".%s.png" % name)

func run():
    RenderingServer.render_loop_enabled = false
    var view := SubViewport.new()
    view.size = Vector2i(PIXELS[0], PIXELS[1])
    view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
    root.add_child(view)
    var level: Node2D = load("level.tscn").instantiate()
    level.get_node("Things/Player").free()
    view.add_child(level)
    await shot(view, "first")
    for frame in FRAMES:
        await shot(view, "frame-%d" % frame, SECONDS)
    level.season = "winter"
    await shot(view, "winter")
    for each in PAINTED:
        level.get_node("Things").set_cell(Vector2i(each[0], each[1]), 0, Vector2i(each[2], each[3]))
    await shot(view, "painted")
"""
BRUSH = """
func run():
    var level := opened()
    var results := []
    for stroke in STROKES:
        var layer: TileMapLayer = level.get_child(stroke.layer)
        var cells: Array[Vector2i] = []
        cells.assign(stroke.cells.map(func(each): return Vector2i(each[0], each[1])))
        for terrain_set in layer.tile_set.get_terrain_sets_count():
            if layer.tile_set.get_terrain_name(terrain_set, 0) == stroke.terrain:
                layer.set_cells_terrain_connect(cells, terrain_set, 0, false)
        results.append(layer.get_used_cells().map(func(cell):
            var tile := layer.get_cell_atlas_coords(cell)
            return [cell.x, cell.y, tile.x, tile.y]))
    return results
"""
WALK = """
func hold(way: Vector2) -> void:
    var keys := {KEY_D: way.x > 0, KEY_LEFT: way.x < 0, KEY_DOWN: way.y > 0, KEY_W: way.y < 0}
    for key in keys:
        var event := InputEventKey.new()
        event.physical_keycode = key
        event.pressed = keys[key]
        Input.parse_input_event(event)
    Input.flush_buffered_events()

func walk(way: Vector2, frames: int) -> void:
    hold(way)
    for frame in frames:
        await process_frame

func point(pair: Array) -> Vector2:
    return Vector2(pair[0], pair[1])

func run():
    var player: CharacterBody2D = opened().get_node("Things/Player")
    player.walking_speed = 60.0 * STEP / player.pixel
    await walk(Vector2.ZERO, 2)
    var start := player.position
    var ends := []
    for route in ROUTES:
        player.position = start
        for index in range(1, route.size()):
            var leg := point(route[index]) - point(route[index - 1])
            await walk(leg, roundi(leg.length() / STEP))
        ends.append([player.position.x, player.position.y])
    var stops := []
    for bump in BUMPS:
        player.position = point(bump[1])
        await walk(point(bump[2]), PUSH_FRAMES)
        stops.append([player.position.x, player.position.y])
    return [ends, stops]
"""


def imported(tile_map, folder):
    project = GodotProject(folder)
    assert (folder / "project.godot").exists()
    project.import_files()
    return tile_map, project


@pytest.fixture(scope="module", params=SAMPLES)
def game(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    return *imported(saved(request.param, folder / "level.tscn"), folder), request.param


def shown(project, name):
    return np.array(Image.open(project.folder / f".{name}.png").convert("RGB")).astype(int)


def frame_shown(picture, level, frames):
    """Which of the loop's frames this is, pixel for pixel."""
    errors = [(np.abs(picture - colours_of(level, frame)) > 1).sum() for frame in range(frames)]
    assert min(errors) == 0, errors
    return errors.index(0)


def check_drawing(tile_map, project, renderer):
    level, winter = tile_map.level, tile_map.seasons["winter"].level
    tile, (rows, columns) = level.tileset.tile, level.shape
    frames = max(level.tileset.animations.values())
    # Things painted from the tile set, each a pixel off the line of any that stands already.
    taken = {each.y for each in level.objects}
    free_rows = [row for row in range(rows) if row * tile + tile // 2 not in taken]
    painted = [
        (columns // 2, row, index * 7 % len(level.stamps)) for index, row in enumerate(free_rows)
    ]
    project.run(
        DRAW,
        renderer,
        pixels=[columns * tile, rows * tile],
        frames=frames,
        seconds=level.tileset.frame_milliseconds / 1000,
        painted=[[x, y, *tile_map.sheet.cells[stamp][:2]] for x, y, stamp in painted],
    )
    frame_shown(shown(project, "first"), level, frames)
    loop = [frame_shown(shown(project, f"frame-{each}"), level, frames) for each in range(frames)]
    assert loop == [(loop[0] + each) % frames for each in range(frames)]
    frame_shown(shown(project, "winter"), winter, frames)
    added = [LevelObject(s, x * tile + tile // 2, y * tile + tile // 2) for x, y, s in painted]
    objects = sorted([*winter.objects, *added], key=lambda each: each.y)
    frame_shown(shown(project, "painted"), winter._replace(objects=objects), frames)


def check_brush(tile_map, project):
    level = tile_map.level
    (rows, columns), terrains = level.shape, {each.name: each for each in level.tileset.terrains}
    y, x = np.indices(level.shape)
    pond = np.hypot(x - columns * 0.4, (y - rows * 0.5) * 1.3) < 5.3
    path = (np.abs(y - rows // 3 - x // 4 % 3) < 1) | (x == columns // 2) | (x - y == 3)
    inside = (x > 1) & (y > 1) & (x < columns - 2) & (y < rows - 2)
    brushed = [(index, layer) for index, layer in enumerate(level.layers) if layer.terrain]
    stroke = (pond | path) & inside
    strokes = [
        {"layer": index, "terrain": layer.terrain, "cells": np.argwhere(stroke.T).tolist()}
        for index, layer in brushed
    ]
    results = project.run(OPEN + BRUSH, strokes=strokes)
    for (_, layer), cells in zip(brushed, results, strict=True):
        x, y, column, row = np.array(cells, int).T
        tiles = np.full(level.shape, NO_TILE)
        tiles[y, x] = row * level.tileset.columns + column
        wanted = stroke | (layer.tiles != NO_TILE)
        assert np.array_equal(tiles != NO_TILE, wanted), layer.name
        mask_of = {each.tile: each.mask for each in terrains[layer.terrain].tiles}
        masks = [mask_of[tile] for tile in tiles[wanted]]
        assert masks == neighbour_masks(wanted)[wanted].tolist(), layer.name
    return {layer.terrain for _, layer in brushed}


def check_walking(tile_map, project, wanted=()):
    plan = walks(tile_map.level)
    ends, stops = project.run(
        OPEN + WALK,
        step=plan.step,
        routes=[*plan.routes.values()],
        bumps=plan.bumps,
        push_frames=PUSH_FRAMES,
    )
    check_walks(plan, ends, stops, wanted)


def test_it_draws_the_picture_with_moving_water_another_season_and_more_things(game):
    tile_map, project, name = game
    check_drawing(tile_map, project, FORWARD_PLUS if name == "town" else COMPATIBILITY)


def test_the_terrain_brush_leaves_no_wrong_tile(game):
    assert "water" in check_brush(*game[:2])


def test_the_player_reaches_every_marker_and_is_stopped_by_what_blocks(game):
    tile_map, project, name = game
    check_walking(tile_map, project, SAMPLES[name][2])
