"""The pond, pools and trail that a biome sites for itself, and a swamp's murk."""

import numpy as np
import pytest

import seedscape as ss
from seedscape.growth.sites.paths import impasses
from seedscape.outputs.daylight import site_lighting
from seedscape.recipes.catalogue import biome_names


def bare(biome, form, seed=1, cells=129, **parts):
    land = {"form": form, "cells": cells, "size": 400}
    return {"kind": "site", "biome": biome, "seed": seed, "land": land, "stands": []} | parts


def wet_area(recipe):
    site = ss.grow(recipe).grown
    return (site.depth > 0).sum() * site.cell**2


@pytest.mark.parametrize("biome", biome_names())
def test_land_with_a_stream_has_its_pond_too(biome):
    stream, both = (bare(biome, "plain", features=["stream", *more]) for more in ([], ["pond"]))
    assert wet_area(both) > wet_area(stream) + 300


def test_a_swamp_has_pools_beside_its_pond():
    pond = bare("swamp", "plain", features=["stream", "pond"])
    assert wet_area(bare("swamp", "plain")) > wet_area(pond) + 2000


@pytest.mark.parametrize(
    ("biome", "form", "seed"),
    [("swamp", "dunes", 1195332), ("riverbank", "hills", 1195343), ("alpine", "plain", 1196077)],
)
def test_a_trail_stops_short_of_water_that_nothing_can_cross(biome, form, seed):
    with ss.notices() as said:
        site = ss.grow(bare(biome, form, seed, cells=33)).grown
    (trail,) = site.footpaths
    assert not said and len(trail.points) > 5 and not list(impasses(trail, site))


@pytest.mark.parametrize(
    ("form", "season", "stain"),
    [("plain", "summer", 1), ("coast", "summer", 0), ("plain", "winter", 0)],
)
def test_murk_stains_water_but_not_a_sea_or_ice(form, season, stain):
    site = ss.grow(bare("swamp", form, cells=65, season=season)).grown
    assert site_lighting(site, 400).stain == stain


def test_murk_turns_a_backdrops_water_green():
    lake = {"lakes": [{"at": [200, 200], "radius": 90}], "life": {"on": False}}
    lake["viewpoint"] = {"at": [200, 295], "toward": [200, 100]}
    greenness = []
    for murk in (0, 1):
        recipe = bare("temperate", "plain", ground={"murk": murk}, **lake)
        water = ss.paint(recipe, height=90).pixels[0, 55:65, 40:120].astype(int)
        greenness.append(np.mean(water[..., 1] - water[..., 2]))
    assert greenness[1] > greenness[0] + 15
