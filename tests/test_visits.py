import pytest
from helpers import assert_valid_gltf, command
from visit_rules import check_visit

import seedscape as ss

FEW = {"land.cells": 192, "ports.factions": 2, "ports.first_wave": 4}


@pytest.mark.parametrize("name", ["archipelago", "continents", "inland-sea"])
def test_every_port_s_site_agrees_with_the_map(name):
    world = ss.grow(name, seed=23, set=FEW)
    assert len([check_visit(world, port) for port in world.ports]) == 14


def test_a_visit_is_a_recipe_that_stands_alone(tmp_path):
    world = ss.grow("classic", seed=23)
    name = world.ports[3].name
    ran = command("visit", "classic", f" {name.upper()}", "--seed", 23, "-o", tmp_path / "a.toml")
    assert ran.returncode == 0, ran.stderr
    recipe = ss.load(tmp_path / "a.toml")
    assert recipe == ss.visit(world, name) == ss.load(ss.share(recipe))

    site = ss.grow(recipe)
    ss.model(site, detail="low", instancing=True, collider=True).save(tmp_path / "a.glb")
    assert_valid_gltf([tmp_path / "a.glb"])
    assert recipe.buildings[-1].roof in ss.chart(site).svg
    with pytest.raises(ss.SeedscapeError, match=f"nearest names are '{name}'"):
        ss.visit(world, name + "e")


def test_a_house_in_the_water_is_left_out_and_reported():
    settings = {"land.cells": 129, "buildings": [{"at": [216, 312]}, {"at": [100, 300]}]}
    with pytest.warns(ss.SeedscapeWarning, match=r"buildings\.0\."):
        site = ss.grow("valley", set=settings)
    assert [each["at"] for each in site.records()["buildings"]] == [(100, 300)]
