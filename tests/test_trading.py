"""A world of the user's own: its factions, pins and goods, and voyages across it."""

import json
from itertools import pairwise

import numpy as np
import pytest

import seedscape as ss

SMALL = {"land.cells": 128, "ports.factions": 3, "ports.first_wave": 4}


def grown(seed=5, **settings):
    changes = {key.replace("_", "."): value for key, value in settings.items()}
    return ss.grow("archipelago", seed=seed, set=SMALL | changes)


@pytest.fixture(scope="module")
def world():
    return grown()


def test_factions_take_your_names_and_colours_and_nothing_else_changes(world):
    own = grown(ports_names=["<Hansa>"], ports_colours=[world.factions[1].colour])
    assert [each.name for each in own.factions] == [
        "<Hansa>",
        *(each.name for each in world.factions[1:]),
    ]
    assert own.factions[0].colour == world.factions[1].colour
    assert len({each.colour for each in own.factions}) == 3
    assert own.ports == world.ports and "&lt;Hansa&gt;, 7 ports" in ss.chart(own).svg


def test_no_other_faction_gets_a_colour_like_yours(world):
    assert world.factions[0].colour == "#c8342c"
    assert grown(ports_colours=["#b8322a"]).factions[1:] == world.factions[1:]


@pytest.mark.parametrize("field", ["names", "colours"])
def test_spare_names_and_colours_are_reported(field):
    with pytest.warns(ss.SeedscapeWarning, match=f"ports.{field} has 4.*Left out: '#444444'"):
        grown(**{f"ports_{field}": ["#111111", "#222222", "#333333", "#444444"]})


def test_a_good_whose_only_source_a_pin_overrides_is_reported():
    goods = [{"name": f"good {index}"} for index in range(45)]
    ports = grown(goods=goods).ports
    sources = [{"cell": port.cell, "goods": ["good 0"]} for port in ports if "good 7" in port.goods]
    with pytest.warns(ss.SeedscapeWarning, match="no port makes.*'good 7'"):
        grown(goods=goods, ports_pinned=sources)


def test_a_pinned_port_makes_what_you_say(world):
    pin = {"cell": world.ports[3].cell, "name": "Home", "goods": ["Gold", "whale oil"]}
    names = ["Hansa", "Free Corsairs"]
    home = grown(ports_pinned=[pin | {"faction": "free corsairs"}], ports_names=names).port("home")
    assert home.faction == 1 and home in {home}
    assert home.goods == ("gold", "whale oil") and home.prices["gold"] == 260 * 0.6
    with pytest.raises(ss.SeedscapeError, match="Did you mean 'gold'"):
        grown(ports_pinned=[pin | {"goods": ["gould"]}])


def test_a_good_that_is_listed_twice_is_one_good():
    goods = [{"name": "salt", "price": 4, "biomes": ["sea"]}, {"name": "salt", "biomes": ["ice"]}]
    with pytest.warns(ss.SeedscapeWarning) as told:
        ports = grown(goods=goods).ports
    assert any("two prices" in str(each.message) for each in told)
    assert {(port.goods, port.prices["salt"]) for port in ports} == {(("salt",), 6)}


def test_all_that_is_wrong_with_the_pins_is_told_at_once(world):
    pins = [{"cell": cell} for cell in ([0, 0], [900, 9], world.ports[0].cell, world.ports[0].cell)]
    with pytest.raises(ss.SeedscapeError) as refusal:
        grown(ports_pinned=pins)
    inland, outside, twice = str(refusal.value).splitlines()
    assert "The nearest is" in inland and "ends at [127, 127]" in outside
    assert "ports.pinned.3.cell" in twice and "ports.pinned.2's own cell" in twice


@pytest.mark.parametrize("seed", range(4))
def test_each_good_of_your_own_is_made_somewhere(seed):
    goods = [{"name": f"good {index}"} for index in range(45)]
    ports = grown(seed, goods=goods).ports
    assert all(len(port.prices) == 45 and len(port.goods) <= 4 for port in ports)


def test_a_good_that_no_land_suits_is_reported():
    with pytest.warns(ss.SeedscapeWarning, match="no port makes 'furs'"):
        grown(goods=[{"name": "rum"}, {"name": "furs", "biomes": ["ice"]}], climate_north=20)


def test_a_voyage_runs_unbroken_over_the_sea_and_no_other_is_shorter(world):
    first, second = world.ports[:2]
    assert world.voyage(first, first.name).metres == 0
    for end in world.ports[1:]:
        voyage = world.voyage(first, end)
        assert (voyage.ports[0], voyage.ports[-1]) == (first, end)
        assert np.abs(np.diff([first.cell, *voyage.cells, end.cell], axis=0)).max() == 1
        assert world.sea[tuple(voyage.cells.T[::-1])].all()
        legs = [world.voyage(*leg).metres for leg in pairwise(voyage.ports)]
        assert voyage.metres == pytest.approx(sum(legs))
        steps = np.hypot(*np.diff(voyage.cells, axis=0).T).sum()
        assert voyage.metres / world.cell == pytest.approx(steps, abs=len(legs) + 0.1)
        by_second = world.voyage(first, second).metres + world.voyage(second, end).metres
        assert voyage.metres <= by_second + 1e-6


def test_the_files_hold_usual_prices_and_are_no_recipe(world, tmp_path):
    world.save(tmp_path / "a.json")
    assert json.loads((tmp_path / "a.json").read_bytes())["goods"]["gold"] == 260
    with pytest.raises(ss.SeedscapeError, match="data that grow wrote"):
        ss.load(tmp_path / "a.json")
    with pytest.raises(ss.SeedscapeError, match=r"Did you mean 'ports\.factions'"):
        ss.load("classic", set={"factions": 3})
