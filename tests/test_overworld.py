import json

import numpy as np
import pytest
from helpers import hex_colours, pixels_of
from scipy.ndimage import binary_dilation, label

import seedscape as ss
from seedscape.formats.levels import NO_TILE, blocked_pixels, neighbour_masks
from seedscape.media.pixels.overworld.plan import plan_of

COLOURS = ["#1a1c2c", "#b13e53", "#ffcd75", "#a7f070", "#38b764", "#3b5dc9", "#41a6f6", "#f4f4f4"]


@pytest.fixture(scope="module")
def world():
    return ss.grow("continents", seed=4, set={"land.cells": 192})


@pytest.fixture(scope="module")
def overworld(world):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("seedscape.media.pixels.overworld.grid.MOST_TILES", 96)
        return ss.paint(world, view="top-down")


def laid(overworld, *names):
    layers = (each.tiles for each in overworld.level.layers if each.name in names)
    return np.logical_or.reduce([tiles != NO_TILE for tiles in layers])


@pytest.mark.parametrize(
    ("name", "seed", "most_tiles"),
    [("archipelago", 1, 64), ("archipelago", 5, 90), ("inland-sea", 3, 64), ("continents", 2, 52)],
)
def test_shrinking_a_world_keeps_every_strait_that_a_route_uses(
    name, seed, most_tiles, monkeypatch
):
    monkeypatch.setattr("seedscape.media.pixels.overworld.grid.MOST_TILES", most_tiles)
    world = ss.grow(name, seed=seed, set={"land.cells": 256})
    plan, stopped_up = plan_of(world.grown), 0
    for route in world.routes:
        column, row = (route.cells // plan.step).T
        near = np.zeros(plan.sea.shape, bool)
        near[row, column] = True
        # The way through must be here, and not round the far side of the land.
        waters, _ = label(plan.sea & binary_dilation(near, np.ones((7, 7))))
        afloat = plan.sea[row, column]
        assert len(set(waters[row, column][afloat])) <= 1
        assert (afloat | plan.built[row, column]).all()
        stopped_up += np.count_nonzero(np.diff(np.flatnonzero(afloat)) > 1)
    assert stopped_up, "No port stood in a route's way, so this world shows nothing."


def test_cells_map_to_tiles_and_every_port_stands_on_its_own(world, overworld):
    level, markers = overworld.level, {each.name: each for each in overworld.level.markers}
    assert overworld.cells_per_tile == 2 and overworld.sea.shape == level.shape == (96, 96)
    ports = {(x, y) for stamp, x, y in level.objects if level.stamps[stamp].name == "port"}
    blocked = blocked_pixels(level)
    for number, port in enumerate(world.ports, 1):
        (column, row), (_, _, x, y) = overworld.tile_of(port.cell), markers[f"port-{number}"]
        assert (x, y) == (column * 16 + 8, row * 16 + 8) and (x, y) in ports
        assert not overworld.sea[row, column] and not blocked[y, x]
    assert markers["start"][2:] == markers["port-1"][2:]
    with pytest.raises(ss.SeedscapeError):
        overworld.tile_of((192, 0))


def test_rivers_join_the_sea_and_roads_cross_them_by_bridges(overworld):
    water, roads = laid(overworld, "water", "rivers"), laid(overworld, "roads")
    (terrain,) = (each for each in overworld.level.tileset.terrains if each.name == "water")
    mask_of = {tile: mask for tile, mask, _ in terrain.tiles}
    layers = {each.name: each.tiles for each in overworld.level.layers}
    tiles = np.maximum(layers["water"], layers["rivers"])
    assert [mask_of[each] for each in tiles[water]] == neighbour_masks(water)[water].tolist()
    assert np.array_equal(laid(overworld, "bridges"), roads & water) and (roads & water).any()
    middles = blocked_pixels(overworld.level)[8::16, 8::16]
    assert not middles[roads].any() and middles[overworld.sea].mean() > 0.95


def test_woods_and_mountains_stand_on_land_and_off_the_roads(overworld):
    level, taken = overworld.level, laid(overworld, "water", "rivers", "roads")
    wild = [(level.stamps[stamp].name, x, y) for stamp, x, y in level.objects]
    wild = [each for each in wild if each[0] not in ("port", "town")]
    assert {"mountain", "hill", "oak", "spruce"} <= {name for name, _, _ in wild}
    assert not any(taken[y // 16, x // 16] for _, x, y in wild)


def test_a_wrapping_world_joins_at_its_seam():
    overworld = ss.paint("continents", set={"land.cells": 128, "wrap": True}, palette=COLOURS)
    assert hex_colours(overworld.level.colours) <= set(COLOURS)
    terrains = {each.name: each for each in overworld.level.tileset.terrains}
    for layer in (each for each in overworld.level.layers if each.terrain):
        cells = layer.tiles != NO_TILE
        mask_of = {tile: mask for tile, mask, _ in terrains[layer.terrain].tiles}
        masks = neighbour_masks(np.pad(cells, ((0, 0), (1, 1)), "wrap"))[:, 1:-1]
        assert [mask_of[each] for each in layer.tiles[cells]] == masks[cells].tolist()


def test_it_is_saved_as_a_picture_a_map_and_a_scene(overworld, tmp_path):
    overworld.save(*(tmp_path / f"a{suffix}" for suffix in (".png", ".tmj", ".tscn")))
    assert np.array_equal(pixels_of((tmp_path / "a.png").read_bytes()), overworld.pixels[0])
    assert overworld.pixels[..., 3].all() and "port-1" in (tmp_path / "a.tscn").read_text()
    properties = json.loads((tmp_path / "a.tmj").read_text())["properties"]
    assert {"name": "cellsPerTile", "type": "int", "value": 2} in properties


def test_options_that_a_world_has_no_use_for_are_refused(world):
    for options in ({"metres": 4}, {"height": 64}, {"view": "bank"}):
        with pytest.raises(ss.SeedscapeError, match=next(iter(options))):
            ss.paint(world, **options)
