"""Top-down levels: their tiles join, they can be walked, and they show what the recipe asks for."""

from functools import cache

import numpy as np
import pytest
from helpers import DB32, hex_colours
from level_walks import FEET
from scipy import ndimage

import seedscape as ss
from seedscape.formats import levels
from seedscape.formats.levels import BLOB_MASKS, NO_TILE, SURROUNDED
from seedscape.media.pixels.levels.terraces import DROPS


def site(biome, form, seed, **more):
    land = {"form": form, "size": 200, "cells": 129}
    return {"kind": "site", "biome": biome, "seed": seed, "land": land, **more}


SITES = {
    "farm": {"kind": "site", "base": "farm"},
    "hills": site("temperate", "hills", 31),
    "mountains": site("alpine", "mountains", 32),
    "canyon": site("desert", "canyon", 33),
    "marsh": site("swamp", "marsh", 34),
    "island": site("tropical", "island", 35),
    "port": site("temperate", "coast", 36, towns=[{"houses": 12, "walled": True}]),
}


@cache
def grown(name):
    with ss.notices():
        return ss.grow(SITES[name])


def painted(source, **options):
    with ss.notices():
        return ss.paint(source, view="top-down", **options).level


@cache
def level_of(name, tile=16):
    return painted(grown(name), tile=tile)


def cells_of(level, *names):
    """Where any layer has a tile of one of these names."""
    tiles = [tile for tile, name in level.tileset.names.items() if name in names]
    return np.any([np.isin(layer.tiles, tiles) for layer in level.layers], axis=0)


def reached(level):
    """The pixels that a walker's middle can come to from the start."""
    feet = np.multiply(FEET[::-1], level.tileset.tile // 16) + 2
    labels, _ = ndimage.label(~ndimage.maximum_filter(levels.blocked_pixels(level), feet))
    start = level.markers[0]
    assert labels[start.y, start.x], "the start is blocked"
    return labels == labels[start.y, start.x]


def by_cell(level, pixels):
    rows, columns = level.shape
    return pixels.reshape(rows, level.tileset.tile, columns, -1).mean((1, 3))


def check_walks(level):
    walked = reached(level)
    assert [each.name for each in level.markers if not walked[each.y, each.x]] == []
    walked = by_cell(level, walked) > 0
    for layer in level.layers:
        if layer.terrain == "terrace":
            labels, count = ndimage.label(layer.tiles != NO_TILE)
            assert {*labels[walked].tolist()} >= {*range(1, count + 1)}, layer.name
    open_water = ndimage.binary_erosion(cells_of(level, "water"), np.ones((3, 3)))
    decks = ndimage.binary_dilation(cells_of(level, "bridge", "pier", "stepping-stone"))
    assert not (walked & open_water & ~decks).any()


@pytest.mark.parametrize("name", SITES)
def test_every_door_bridge_and_terrace_is_reached_and_no_open_water(name):
    check_walks(level_of(name))


@pytest.mark.parametrize("tile", [32, 48])
def test_larger_tiles_can_be_walked_too(tile):
    check_walks(level_of("farm", tile))


@pytest.mark.parametrize("name", ["farm", "hills", "mountains", "canyon"])
def test_only_stairs_lead_from_one_terrace_to_another(name):
    level, side = level_of(name), 16
    stairs = cells_of(level, "stairs").repeat(side, 0).repeat(side, 1)
    shut = ndimage.maximum_filter(levels.blocked_pixels(level) | stairs, FEET[::-1])
    regions = ndimage.label(~shut)[0][side // 2 :: side, side // 2 :: side]
    tops = [layer.tiles != NO_TILE for layer in level.layers if layer.terrain == "terrace"]
    assert tops
    for top in tops:
        inside = ndimage.binary_erosion(top, np.ones((3, 3)), border_value=1)
        assert {*regions[inside].tolist()} & {*regions[~top].tolist()} <= {0}
        faces = np.roll(inside, DROPS[0], 0)[DROPS[0] :] & ~top[DROPS[0] :]
        assert not regions[DROPS[0] :][faces].any()


def check_falls(level):
    """Water passes a cliff only by a fall, which has a river above it and a pool below."""
    water, falls = cells_of(level, "water"), cells_of(level, "fall")
    for layer in (each for each in level.layers if each.terrain == "terrace"):
        top = layer.tiles != NO_TILE
        rims = top & (levels.neighbour_masks(top) != SURROUNDED)
        assert not (rims & water & ~falls).any()
    for rows, columns in ndimage.find_objects(ndimage.label(falls)[0]):
        assert rows.stop - rows.start - 1 in DROPS and columns.stop - columns.start > 1
        assert water[rows.start - 1, columns].all() and water[rows.stop, columns].all()


@pytest.mark.parametrize("name", SITES)
def test_water_falls_only_down_south_faces(name):
    check_falls(level_of(name))


@pytest.mark.parametrize("name", SITES)
def test_paths_lead_to_landmarks_and_do_not_run_along_the_edge(name):
    level = level_of(name)
    paths = cells_of(level, "path", "paving")
    labels, _ = ndimage.label(paths)
    start, *others = (each for each in level.markers if each.kind in ("start", "cave", "landmark"))
    assert bool(others) == (name not in ("farm", "port"))
    assert all(
        labels[y // 16, x // 16] == labels[start.y // 16, start.x // 16] > 0 for *_, x, y in others
    )
    for edge in (paths[0], paths[-1], paths[:, 0], paths[:, -1]):
        assert not ndimage.binary_erosion(edge, np.ones(5)).any()


def test_no_roof_hides_the_ground_before_a_door():
    crowded = site("temperate", "coast", 36, towns=[{"culture": "english", "houses": 24}])
    with ss.notices():
        level = painted(ss.grow(crowded))
    doors = [each for each in level.markers if each.kind == "door"]
    stamps = [(level.stamps[number], x, y) for number, x, y in level.objects]
    houses = [each for each in stamps if each[0][3] and each[0][3].height >= 24]
    assert len(houses) >= len(doors) > 8
    for (_, (left, top, width, height), foot, _), x, y in houses:
        for door in doors:
            column, row = door.x - x + foot[0], door.y - y + foot[1]
            if y > door.y and 0 <= column < width and 0 <= row < height:
                assert not level.atlas[top : top + row + 8, left + column].any()


def test_anglers_cast_into_water():
    casts = 0
    for level in map(level_of, SITES):
        water = cells_of(level, "water")
        for number, x, y in level.objects:
            name, (left, top, width, height), foot, _ = level.stamps[number]
            if name == "person-angler":
                columns = np.flatnonzero(
                    level.atlas[top : top + height, left : left + width].any(0)
                )
                tip = max(columns - foot[0], key=abs)
                assert water[y // 16, (x + tip) // 16]
                casts += 1
    assert casts


def test_trunks_and_houses_block():
    level = level_of("farm")
    blocked = levels.blocked_pixels(level)
    solid = [each for each in level.objects if level.stamps[each.stamp].name in ("oak", "house")]
    assert len(solid) > 10 and all(blocked[y - 1, x] for _, x, y in solid)


@pytest.mark.parametrize("tile", [16, 32, 48])
def test_any_two_tiles_that_may_be_neighbours_join(tile):
    """Along a shared side, both cover the same pixels, but for the odd one at a tuft's tip."""
    tileset = level_of("farm", tile).tileset
    is_turf = np.isin(tileset.tiles, tileset.tiles[level_of("farm", tile).layers[0].tiles])
    # For each of two neighbours: its border, and the bits of the side and of its two corners.
    seams = (
        ((np.s_[:, -1], (2, 1, 3)), (np.s_[:, 0], (6, 7, 5))),
        ((np.s_[-1], (4, 5, 3)), (np.s_[0], (0, 7, 1))),
    )
    for terrain in tileset.terrains:
        # A terrace's top is turf, whether it is painted on or shows through.
        covered = (tileset.tiles > 0) & (~is_turf | (terrain.name != "terrace"))
        tiles = [each for each in terrain.tiles if each.chance]
        assert {each.mask for each in tiles} == {*BLOB_MASKS}, terrain.name
        for seam in seams:
            borders = {}
            for border, bits in seam:
                for number, mask, _ in tiles:
                    side, *corners = (mask >> bit & 1 for bit in bits)
                    if side:
                        borders.setdefault(tuple(corners), []).append(covered[number][border])
            for corners, lines in borders.items():
                differing = np.ptp(np.array(lines, int), axis=0).sum()
                assert differing <= 2 * corners.count(0), (terrain.name, corners)


@pytest.mark.parametrize("name", SITES)
def test_each_laid_tile_suits_its_neighbours(name):
    level = level_of(name)
    mask_of = np.full(len(level.tileset.tiles), SURROUNDED + 1)
    for terrain in level.tileset.terrains:
        for tile, mask, _ in terrain.tiles:
            mask_of[tile] = mask
    for layer in (each for each in level.layers if each.terrain):
        laid = layer.tiles != NO_TILE
        # Surf joins the water under it, so that a river's mouth is open.
        joined = cells_of(level, "water") if layer.terrain == "surf" else laid
        assert (mask_of[layer.tiles] == levels.neighbour_masks(joined))[laid].all(), layer.name


@pytest.mark.parametrize("season", ["spring", "autumn", "winter"])
def test_seasons_share_a_map(season):
    summer, other = level_of("farm"), painted("farm", season=season)
    assert levels.share_a_map(summer, other)
    assert (summer.stamps, summer.markers) == (other.stamps, other.markers)
    assert summer.tileset.blocks == other.tileset.blocks
    assert summer.colours.tobytes() != other.colours.tobytes()


def test_the_farm_shows_all_that_its_recipe_places():
    with ss.notices() as said:
        level = ss.paint("farm", view="top-down").level
    names = [level.stamps[each.stamp].name for each in level.objects]
    assert level.shape == (48, 64) and not said
    assert {"wheat", "pumpkin", "sunflower", "house"} <= {*names} and names.count("fruit-tree") == 5
    assert [each.kind for each in level.markers].count("door") == 2
    for name in ("field", "fence", "bridge", "stairs", "fall", "path", "channel"):
        assert cells_of(level, name).any(), name


def test_what_has_no_room_is_reported():
    plants = [{"design": "birch", "at": [4 + x * 5, 4 + y * 5]} for x, y in np.ndindex(12, 12)]
    land = {"form": "plain", "size": 64, "cells": 65}
    crowded = ss.grow({"kind": "site", "land": land, "plants": plants})
    with ss.notices() as said:
        level = ss.paint(crowded, view="top-down", metres=8).level
    shown = sum(level.stamps[each.stamp].name == "birch" for each in level.objects)
    assert f"no room for {len(plants) - shown} birch" in " ".join(said)


@pytest.mark.parametrize("name", ["farm", "canyon"])
def test_terrains_stay_distinct_in_a_palette(name):
    level = painted(grown(name), palette=DB32)
    assert hex_colours(level.colours) <= {*DB32}
    tiles = level.tileset.tiles
    colours = {
        terrain.name: np.bincount(tiles[terrain.tiles[-1].tile].ravel()).argmax()
        for terrain in level.tileset.terrains
    }
    turfs, grounds = {"grass", "dry-grass"}, {"sand", "gravel", "mud", "field", "snow"}
    for main in (level.layers[0].terrain, "water", "deep-water", "path"):
        # One turf may keep another's colour, where the palette has none near it.
        others = grounds | {"water", "deep-water", "path"} | (set() if main in turfs else turfs)
        others -= {main}
        assert colours[main] not in [colours[each] for each in others], main


def test_the_tileset_is_the_same_size_for_every_site():
    assert len({level_of(name).tileset.picture.shape for name in SITES}) == 1


def test_water_moves():
    level = level_of("farm")
    moved = by_cell(level, levels.level_picture(level) != levels.level_picture(level, 1)) > 0
    assert moved[cells_of(level, "fall")].all() and not moved[~cells_of(level, "water")].any()


@pytest.mark.parametrize(
    ("size", "options", "words"),
    [
        (40, {"metres": 8}, "5 by 5 tiles"),
        (1200, {"metres": 1}, "1,024"),
        (900, {"tile": 48}, "pixels"),
    ],
)
def test_a_level_past_the_limits_is_refused(size, options, words):
    recipe = {
        "kind": "site",
        "land": {"size": size, "cells": 33},
        "stands": [],
        "life": {"on": False},
    }
    with pytest.raises(ss.SeedscapeError, match=words):
        painted(recipe, **options)


@pytest.mark.parametrize("tile", [16, 32])
def test_steps_up_a_terraces_side_are_two_tiles_long(tile):
    with ss.notices():
        island = ss.grow(
            {**site("savanna", "island", 700011), "land": {"form": "island", "size": 200}}
        )
    labels, _ = ndimage.label(cells_of(painted(island, tile=tile), "stairs"))
    assert (2, 2) in [labels[each].shape for each in ndimage.find_objects(labels)]


def test_a_beach_has_no_scraps_of_bank():
    level = level_of("island")
    layers = {layer.name: layer.tiles != NO_TILE for layer in level.layers}
    water, near = layers["water"], np.ones((3, 3))
    by_sand = ndimage.binary_dilation(layers["sand"] & ~water, near)
    by_turf = ndimage.binary_dilation(~layers["sand"] & ~water, near)
    assert (water & by_sand).any() and layers["surf"][water & by_sand & ~by_turf].all()
