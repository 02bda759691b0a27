"""Changes each recipe field in turn. Something must change, or something must be said."""

from pathlib import Path

import pytest
from helpers import SEASONS
from msgspec import inspect

import seedscape as ss
from seedscape.recipes.fields import Record
from seedscape.recipes.schema import bare, fields_of


def paths_in(value, path=()):
    """Each field's path, type and value, with those of each list's first entry."""
    for name, field in fields_of(type(value)).items():
        inner = getattr(value, name)
        if isinstance(inner, Record):
            yield from paths_in(inner, (*path, name))
        elif not isinstance(inner, dict):
            yield ".".join((*path, name)), field.type, inner
            if isinstance(inner, tuple) and inner and isinstance(inner[0], Record):
                yield from paths_in(inner[0], (*path, name, "0"))


def other_values(declared, value):
    """A few that differ from this one, near ones first."""
    match bare(declared):
        case inspect.BoolType():
            others = [not value]
        case inspect.LiteralType(values=words):
            others = words
        case inspect.IntType(ge=least, le=most):
            others = [max(value // 2, least), min(value * 2 + 1, most), min(value + 40, most)]
        case inspect.FloatType(ge=least, le=most):
            far = [least, most] if most - least <= 20_000 else [min(value + 30, most), least]
            others = [max(value * 0.6, least), min(abs(value) * 1.5 + 0.3, most), *far]
        case inspect.StrType(pattern=None) | inspect.UnionType():
            others = ["pine", "hedge", "flower-bed", 1]
        case inspect.StrType():
            others = ["#3050e0"]
        case inspect.TupleType():
            others = [[value[0] + east, value[1] + south] for east, south in ((9, 5), (-4, -7))]
        case inspect.VarTupleType(item_type=item, min_length=least) if value:
            others = [value[:-1]] if len(value) > least else []
            if not isinstance(value[0], Record):
                others += [(each, *value[1:]) for each in other_values(item, value[0])]
            else:
                others += [value * 2]
        case inspect.VarTupleType(item_type=item):
            others = [[each] for each in first_entries(bare(item))]
    return [each for each in others if each != value]


def first_entries(declared):
    match declared:
        case inspect.StructType(cls=record):
            return [] if any(each.required for each in fields_of(record).values()) else [{}]
        case inspect.TupleType():
            return [[1, 1]]
    return other_values(declared, "")


class Trial:
    """A recipe, and each of the ways to look at what it grows, cheapest first."""

    def __init__(self, recipe, looks):
        self.recipe, self.looks, self.before = recipe, looks, {}
        with ss.notices() as self.usual:
            ss.grow(recipe)

    def differs(self, changed):
        for look in self.looks:
            if look not in self.before:
                self.before[look] = look(self.recipe)
            if look(changed) != self.before[look]:
                return True
        return False

    def verdict(self, path, values):
        """ "changes", "is said to be idle", or what is wrong."""
        verdict = "does nothing, in silence"
        for value in values:
            try:
                with ss.notices() as on_loading:
                    changed = ss.load(self.recipe, set={path: value})
                with ss.notices() as on_growing:
                    differs = self.differs(changed)
            except ss.SeedscapeError:
                verdict = "is refused"
                continue
            if any("nothing here" in each for each in on_loading):
                return "is wrongly said to be idle" if differs else "is said to be idle"
            if differs or set(on_growing) - set(self.usual):
                return "changes"
        return verdict

    def faults(self):
        verdicts = {
            path: self.verdict(path, values)
            for path, declared, value in paths_in(self.recipe)
            if (values := other_values(declared, value))
        }
        assert sum(each == "changes" for each in verdicts.values()) > len(verdicts) / 4
        good = ("changes", "is said to be idle", "is refused")
        return {path: verdict for path, verdict in verdicts.items() if verdict not in good}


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
