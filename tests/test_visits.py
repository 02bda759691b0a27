import numpy as np
import pytest
from helpers import assert_valid_gltf, command
from visit_rules import check_visit, is_near

import seedscape as ss
from seedscape.growth.sites.paths import path_line
from seedscape.growth.sites.town_views import SHOTS
from seedscape.growth.worlds.site_buildings import BUILT_SIGNS
from seedscape.recipes.site import TOWN_SHOTS

FEW = {"land.cells": 192, "ports.factions": 2, "ports.first_wave": 2, "towns": 2}


@pytest.mark.parametrize("name", ["archipelago", "continents", "inland-sea"])
def test_every_port_s_and_town_s_site_agrees_with_the_map(name):
    world = ss.grow(name, seed=23, set=FEW)
    lands = [check_visit(world, place) for place in (*world.ports, *world.towns)]
    assert len(lands) == 8 and len(set(lands)) > 2


def test_a_visit_is_a_recipe_that_stands_alone(tmp_path):
    world = ss.grow("classic", seed=23)
    port = min(world.ports, key=lambda each: each.population)
    name = port.name
    ran = command("visit", "classic", f" {name.upper()}", "--seed", 23, "-o", tmp_path / "a.toml")
    assert ran.returncode == 0, ran.stderr
    recipe = ss.load(tmp_path / "a.toml")
    assert recipe == ss.visit(world, name) == ss.load(ss.share(recipe))
    assert recipe == ss.visit(world, port.cell) == ss.visit(world, " {}, {} ".format(*port.cell))

    site = ss.grow(recipe)
    ss.model(site, detail="low", instancing=True, collider=True).save(tmp_path / "a.glb")
    assert_valid_gltf([tmp_path / "a.glb"])
    assert 'id="buildings"' in ss.chart(site).svg
    with pytest.raises(ss.SeedscapeError, match=f"nearest names are '{name}'"):
        ss.visit(world, name + "e")


@pytest.fixture(scope="module")
def inland():
    return ss.grow("continents", seed=5, set={"land.cells": 256, "ports.first_wave": 3})


def test_a_cell_has_the_map_s_river_and_no_town(inland):
    river = max(inland.rivers, key=lambda each: len(each.cells))
    middle = len(river.cells) // 2
    site = ss.grow(ss.visit(inland, river.cells[middle]))
    on_map = river.cells[middle + 4] - river.cells[middle - 4]
    on_site = site.rivers[0].points[-1] - site.rivers[0].points[0]
    assert on_map @ on_site > 0.8 * np.linalg.norm(on_map) * np.linalg.norm(on_site)
    assert not site.towns


def test_a_cell_has_the_map_s_road_and_slope(inland):
    cells = [road.cells[len(road.cells) // 2] for road in inland.roads if len(road.cells) > 12]
    cells = [each for each in cells if not is_near(inland, inland.rivers, each, 2)]
    cells = [(x, y) for x, y in cells if not inland.sea[y - 2 : y + 3, x - 2 : x + 3].any()][:3]
    assert len(cells) == 3
    for column, row in cells:
        site = ss.grow(ss.visit(inland, (column, row)))
        assert np.ptp(path_line(site.recipe.paths[0]), axis=0).max() > 180
        around = inland.height[row - 2 : row + 3, column - 2 : column + 3]
        on_map = np.array([np.diff(around, axis=axis).mean() for axis in (1, 0)])
        facing = np.radians(site.recipe.land.facing)
        assert on_map @ (np.sin(facing), -np.cos(facing)) < -0.8 * np.linalg.norm(on_map)


def test_a_cell_at_sea_or_off_the_map_is_refused(inland):
    row, column = np.argwhere(inland.sea)[0]
    with pytest.raises(ss.SeedscapeError, match="is sea"):
        ss.visit(inland, f"{column},{row}")
    with pytest.raises(ss.SeedscapeError, match="from 0,0 to 255,"):
        ss.visit(inland, (-1, 256))


def test_the_ports_of_a_culture_are_each_seen_in_another_way():
    world = ss.grow("archipelago", seed=23, set=FEW)
    shots = [ss.visit(world, port).viewpoint.shot for port in world.ports if port.faction == 0]
    assert len(set(shots)) == len(shots) > 1
    assert len(set(SHOTS)) == TOWN_SHOTS


@pytest.mark.parametrize("name", ["Tamobwe", "Vinenholm"])
def test_a_port_by_a_notch_has_its_wharf_and_vines_in_a_hollow_keep_their_feet(name, awkward):
    check_visit(awkward, awkward.place(name))


@pytest.fixture(scope="module")
def awkward():
    return ss.grow("inland-sea", seed=31, set={"land.cells": 512})


def test_a_visit_makes_the_building_of_a_place_or_says_that_it_cannot(inland):
    signs = (*BUILT_SIGNS, "mine")
    cells = [*(each.cell for each in inland.towns[: len(signs) - 2]), *[inland.ports[0].cell] * 2]
    places = [
        {"cell": cell, "name": f"Old {sign}", "sign": sign}
        for sign, cell in zip(signs, cells, strict=True)
    ]
    world = ss.grow(inland.recipe, set={"places": places})
    for sign in BUILT_SIGNS:
        recipe = ss.visit(world, f"Old {sign}")
        (building,) = ss.grow(recipe).buildings
        assert building.form.name == sign
        for path in recipe.paths:
            gaps = np.linalg.norm(path_line(path) - building.recipe.at, axis=1)
            assert gaps.min() > building.form.radius * 0.6
        assert ss.load(ss.share(recipe)) == recipe
    with pytest.raises(ss.SeedscapeError, match=r"is a mine, which a visit cannot make.*\d,\d"):
        ss.visit(world, "Old mine")
