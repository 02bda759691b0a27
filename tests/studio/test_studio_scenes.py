"""A site's scene, as the server patches it."""

import json
import struct
import zlib

import numpy as np
import pytest
from helpers import answer

import seedscape as ss
from seedscape.basics.chance import Stream
from seedscape.studio.session import Session
from seedscape.studio.shelf import Shelf

SITE = {
    "kind": "site",
    "land": {"form": "plain", "cells": 129, "size": 200},
    "life": {"on": False},
    "stands": [{"design": "boulder", "cover": 1}],
    "rivers": [{"points": [[100, 0], [100, 100], [100, 200]]}],
}


class Page:
    """It holds every pack that it has been sent."""

    def __init__(self, folder):
        self.session, self.packs = Session(Shelf(folder), None), {}

    def ask(self, job, **request):
        reply = answer(self.session, job, known=list(self.packs), **request)
        assert not self.packs.keys() & reply["packs"].keys()
        self.packs |= reply["packs"]
        return reply

    def content_of(self, scene):
        groups = scene["things"] + scene["land"]
        names = [name for group in groups for name in (group["lods"][-1], *group["places"])]
        names += [*scene["terrain"]["tiles"], *scene["ground"]["maps"].values()]
        return scene | {"packs": {name: self.packs[name] for name in names}}


def edited(recipe, chance):
    def place():
        return [round(chance.between(15, 185), 1) for _ in range(2)]

    additions = {
        "strokes": {"tool": "raise", "points": [place(), place()]},
        "lakes": {"at": place(), "radius": 12},
        "plants": {"design": "daisy", "at": place()},
        "buildings": {"at": place()},
        "paths": {"points": [place(), place()]},
    }
    name = ["strokes", *additions][chance.integers(len(additions) + 1, 1)[0]]
    entries = recipe.get(name, [])
    # One is added, or replaces the last, or the first is removed.
    choices = [*entries, additions[name]], [*entries[:-1], additions[name]], entries[1:]
    return recipe | {name: choices[chance.integers(len(choices), 1)[0] if entries else 0]}


@pytest.mark.parametrize("seed", range(2))
def test_a_patched_scene_equals_one_built_afresh(tmp_path, seed):
    page, recipe, chance = Page(tmp_path), SITE | {"seed": seed}, Stream(seed, "edits")
    for step in range(14):
        recipe = edited(recipe, chance)
        page.ask("site_terrain", recipe=recipe)
        page.ask("site_things", recipe=recipe)
        if step % 7 == 6:
            fresh = Page(tmp_path)
            patched, whole = (each.ask("site_scene", recipe=recipe) for each in (page, fresh))
            assert page.content_of(patched) == fresh.content_of(whole)


def test_an_edit_sends_only_the_tiles_and_instances_that_it_changes(tmp_path):
    page = Page(tmp_path)
    first = page.ask("site_scene", recipe=SITE)
    stroke = {"tool": "raise", "points": [[30, 30]], "radius": 10}
    dragged = page.ask("site_terrain", recipe=SITE | {"strokes": [stroke]})
    assert list(dragged["packs"]) == dragged["terrain"]["tiles"][:1]

    planted = page.ask("site_things", recipe=SITE | {"plants": [{"design": "oak", "at": [9, 9]}]})
    (oak,) = (group for group in planted["things"] if group["crown"])
    assert sum(group in first["things"] for group in planted["things"]) >= len(first["things"]) - 2
    assert oak["lods"][-1] in planted["packs"] and oak["lods"][0] not in page.packs
    assert oak["lods"][0] in page.ask("lods", names=[oak["lods"][0], "unknown"])["packs"]


def test_a_saved_page_keeps_to_its_budget_by_leaving_out_the_finest_meshes():
    plants = [{"design": name, "at": [x, 50]} for name, x in (("oak", 20), ("pine", 60))]
    model = ss.model(SITE | {"plants": plants})

    def triangles(scene, name):
        pack = zlib.decompress(scene["packs"][name])
        header = json.loads(pack[4 : 4 + struct.unpack_from("<I", pack)[0]])
        return sum(each[0] for key, each in header["arrays"].items() if "back" in key) // 3

    whole, small = model.packed_scene(1), model.packed_scene(1, budget=0)
    for group in (each for each in whole["things"] if each["crown"]):
        counts = [triangles(whole, name) for name in group["lods"]]
        assert (np.diff(counts) < 0).all() and counts[0] > 10_000
        assert [name in small["packs"] for name in group["lods"]] == [False, False, True, True]
