import numpy as np
import pytest
from town_rules import check_town, inside, outlines

import seedscape as ss
from seedscape.growth.props.wares import WARES
from seedscape.growth.sites.towns.yards import WARE_OF
from seedscape.recipes.culture import USUAL_CULTURES


def site_with(town, land, **others):
    return {"kind": "site", "land": {"size": 300, "cells": 201} | land, "towns": [town]} | others


@pytest.mark.parametrize(
    ("culture", "land"),
    list(
        zip(
            USUAL_CULTURES,
            [{"form": "coast", "shore": each} for each in ("cove", "fjord", "island", "spit")]
            + [{"form": each} for each in ("hills", "plain", "valley", "island")],
            strict=True,
        )
    ),
)
def test_each_culture_builds_a_sound_town_of_its_own(culture, land):
    town = {"culture": culture, "houses": 24, "walled": True, "goods": ["timber", "Wine"]}
    site = ss.grow(site_with(town, land, seed=culture))
    doors, ships = check_town(site)
    records = site.records()
    assert doors == 25 and bool(ships) == (land["form"] in ("coast", "island"))
    assert {each["design"].partition("-")[0] for each in records["buildings"]} == {culture}
    assert {"timber-stack", "vine-row", "stall"} <= {each["ware"] for each in records["wares"]}
    assert records["walls"]


@pytest.mark.parametrize("houses", [5, 200])
def test_a_hamlet_and_a_walled_port_have_all_their_houses(houses):
    land = {"form": "coast", "shore": "cove", "size": 300 + houses, "cells": 301 + houses}
    site = ss.grow(site_with({"houses": houses, "walled": houses > 5}, land, biome="temperate"))
    assert check_town(site)[0] == houses + (houses > 5)
    assert bool(len(site.records()["towns"][0]["gates"])) == (houses > 5)


def test_a_town_keeps_off_what_the_recipe_has_placed():
    field = [[120, 160], [170, 160], [170, 190], [120, 190]]
    others = {
        "fields": [{"points": field, "spacing": 6}],
        "buildings": [{"at": [140, 135], "design": "norse-landmark"}],
        "plants": [{"design": "oak", "at": [175, 140]}],
        "paths": [{"points": [[0, 150], [300, 152]]}],
    }
    site = ss.grow(
        site_with({"at": [150, 150], "houses": 40}, {"form": "plain", "relief": 9}, **others)
    )
    corners = np.vstack([each[3] for each in outlines(site)])
    assert not inside(np.array(field, float), corners).any()
    assert np.hypot(*(corners - (140, 135)).T).min() > site.buildings[0].form.plan.width / 2
    assert np.abs(corners[:, 1] - 150 - corners[:, 0] / 150).min() > 0.9
    assert site.records()["buildings"][0]["design"] == "norse-landmark"
    assert any(each.design == "oak" for each in site.plants)


def test_two_towns_keep_apart():
    towns = [{"culture": "norse", "houses": 14}, {"culture": "greek", "houses": 14}]
    site = ss.grow(site_with({}, {"form": "plain", "size": 400}, towns=towns))
    assert check_town(site)[0] == 30
    assert len({each.unique_name for each in site.instances.assets}) == len(site.instances.assets)


def test_what_has_no_room_is_reported():
    with pytest.warns(ss.SeedscapeWarning) as told:
        site = ss.grow(site_with({"houses": 200}, {"form": "island", "size": 200, "relief": 12}))
    made = sum(
        each["form"] == "house" and "landmark" not in each["design"]
        for each in site.records()["buildings"]
    )
    assert any(f"towns.0: {made} of 200 houses fit" in str(each.message) for each in told)
    with pytest.warns(ss.SeedscapeWarning, match="towns.0 is left out"):
        assert not ss.grow(site_with({}, {"form": "mountains", "relief": 3000})).towns
    with pytest.raises(ss.SeedscapeError, match=r"towns\.0\.at.*off the land"):
        ss.grow(site_with({"at": [900, 20]}, {}))


@pytest.mark.parametrize(
    "land", [{"size": 6000, "cells": 129}, {"size": 20, "cells": 17}, {"size": 90}]
)
def test_land_of_any_size_and_grain_gives_a_town_or_says_why_not(land):
    with ss.notices() as told:
        site = ss.grow(site_with({"houses": 12}, {"form": "coast"} | land))
    assert sum(town.houses.plots.count for town in site.towns) == 12 or "towns.0" in " ".join(told)


def test_every_ware_that_a_good_stands_for_can_be_made():
    assert set(WARE_OF.values()) <= set(WARES)
