"""Changes each recipe field in turn. Something must change, or something must be said."""

from pathlib import Path

import pytest
from field_trials import Trial
from helpers import SEASONS

import seedscape as ss

PLANT_LOOKS = [
    lambda recipe: ss.model(recipe).encode(".glb"),
    lambda recipe: ss.paint(recipe, height=64).pixels.tobytes(),
    *(
        lambda recipe, season=season: ss.model(recipe, season=season).encode(".glb")
        for season in SEASONS
    ),
]


@pytest.mark.parametrize(
    "preset",
    [
        "oak",
        "acacia",
        "hibiscus",
        "pine",
        "salmonberry",
        "sitka-alder",
        "bamboo",
        "dwarf-willow",
        "palm",
        "daisy",
        "lavender",
        "water-lily",
        "reed",
        "saguaro",
        "prickly-pear",
        "fern",
        "mushroom",
        "bracket-fungus",
        "maize",
        "crag",
        "flower-bed",
        "hedge",
    ],
)
def test_each_field_of_a_plant_does_something_or_says_that_it_does_not(preset):
    faults = Trial(ss.load(preset), PLANT_LOOKS).faults()
    if preset in ("mushroom", "bracket-fungus"):  # They are made for any season, and look the same.
        del faults["season"]
    assert faults == {}


HILL = str(Path(__file__).with_name("format-1") / "hill.png")
DRY = {
    "kind": "site",
    "land": {"heightmap": HILL, "size": 120, "relief": 9, "cells": 49},
    "stands": [{"design": "scrub-willow", "cover": 0.7}],
    "life": {"on": False, "growth": [{"design": "daisy", "farthest": 1e6}]},
    "strokes": [{"tool": "flatten", "points": [[30, 30], [50, 40]]}],
    "buildings": [{"at": [30, 30]}],
}
WET = {
    "kind": "site",
    "land": {"form": "coast", "sea": True, "size": 160, "cells": 81},
    "viewpoint": {"at": [80, 150], "toward": [80, 20], "height": 12},
    "strokes": [{"tool": "raise", "points": [[30, 30], [50, 20]]}],
    "rivers": [{"points": [[80, 5], [85, 60], [80, 140]]}],
    "lakes": [{"at": [130, 30], "radius": 14}],
    "bridges": [{"at": [83, 40]}],
    "buildings": [{"at": [50, 60], "form": "hall"}],
    "plants": [{"design": "scrub-willow", "at": [60, 30]}],
    "groves": [{"design": "scrub-willow", "at": [25, 40], "count": 4, "radius": 12}],
    "beds": [{"at": [110, 60]}],
    "paths": [{"points": [[60, 70], [80, 75], [105, 72]]}],
    "fences": [{"points": [[100, 10], [110, 12], [110, 20]]}],
    "fields": [{"points": [[10, 10], [16, 10], [16, 15]]}],
    "hedges": [{"points": [[20, 70], [28, 70], [32, 66]]}],
    "stands": [{"design": "scrub-willow", "cover": 0.7}],
    "life": {"growth": [{"design": "daisy", "density": 3000, "cover": 0.1}]},
}


def land_data(recipe):
    land = ss.grow(recipe)
    return land.encode(".json"), land.encode(".npz")


SITE_LOOKS = [
    land_data,
    lambda recipe: ss.model(recipe, detail="low").encode(".glb"),
    lambda recipe: ss.paint(recipe, height=48).pixels.tobytes(),
    lambda recipe: ss.model(recipe, detail="low").scene["views"],
    lambda recipe: ss.paint(recipe, height=48, season="winter").pixels.tobytes(),
]


@pytest.mark.parametrize("site", [DRY, WET], ids=["dry", "wet"])
def test_each_field_of_a_site_does_something_or_says_that_it_does_not(site):
    with ss.notices():
        recipe = ss.load(site)
    assert Trial(recipe, SITE_LOOKS).faults() == {}


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"ports.method": "drift"},
        {"land.heightmap": HILL, "land.sea_level": 20000},
    ],
    ids=["seeded", "drift", "heightmap"],
)
def test_each_field_of_a_world_does_something_or_says_that_it_does_not(changes):
    small = {"land.cells": 64, "ports.factions": 2, "ports.first_wave": 2, "towns": 4}
    world = ss.grow({"kind": "world"}, set=small | changes)
    pins = {"ports.pinned": [{"cell": world.ports[0].cell}]}
    assert Trial(ss.load(world, set=pins), [land_data]).faults() == {}
