"""Nothing floats over the ground as a model draws it."""

import numpy as np
import pytest
from helpers import PLANTS

import seedscape as ss
from seedscape.basics.arrays import length, rotated_y
from seedscape.basics.chance import Stream
from seedscape.basics.notices import notices
from seedscape.formats.scene import Material
from seedscape.growth.assets.asset import solid_asset
from seedscape.growth.assets.instances import InstanceTable
from seedscape.growth.assets.seating import seated
from seedscape.growth.assets.solids import moved, rod
from seedscape.growth.assets.tessellation import tessellate
from seedscape.media.models.sites import SiteModel
from seedscape.media.models.wood import mesh_wood
from seedscape.recipes.loading import from_table

WIDEST_GAP = 0.05  # metres
FORMS = ["cottage", "house", "hall", "tower"]


def rough_model(seed):
    """Steep land with a river, a lake, and some of everything all over it."""
    chance = Stream(seed, "rough")
    land = {
        "form": ["hills", "plateau", "valley"][seed % 3],
        "size": 200,
        "relief": chance.between(40, 90),
        "cells": [201, 129, 65, 101][seed % 4],
    }
    names = [name for name in PLANTS if name != "water-lily"][seed % 2 :: 2]
    places = (chance.uniform(600, 2) * 200).tolist()
    buildings = [
        {"at": at, "form": [*FORMS, "quay"][index % 5], "facing": index * 37 % 360}
        for index, at in enumerate(places[:30])
    ]
    table = {
        "kind": "site",
        "seed": seed,
        "land": land,
        "rivers": [{"points": [[90, 0], [110, 200]]}],
        "lakes": [{"at": [100, 150], "radius": 25}],
        "crossings": 3,
        "buildings": buildings,
        "plants": [
            {"design": names[index % len(names)], "at": at, "seed": seed + 1}
            for index, at in enumerate(places[30:])
        ],
    }
    with notices():
        return SiteModel(ss.grow(from_table(table)))


@pytest.fixture(scope="module", params=range(4))
def model(request):
    return rough_model(request.param)


def gaps(model, points):
    x, y = (points[..., ::2].reshape(-1, 2) / model.site.cell).T
    return points[..., 1] - model.triangulation.heights_at(x, y).reshape(points.shape[:-1])


def placed(points, group):
    return rotated_y(points[:, None], group.turn) * group.scale[:, None] + group.at


def feet_of(plant):
    """Each vertex where its wood or rock meets level ground."""
    if plant.shells.points[..., 1].min(initial=1) < 1e-3:
        points = plant.shells.points.reshape(-1, 3)
        return points[points[:, 1] < min(points[:, 1].min(), 0) * 0.9 + 1e-3]
    if not len(plant.limbs.parent):
        return plant.blades.spine[:1, 0] * (1, 0, 1)
    points = mesh_wood(plant, Material("wood", "solid"), 4000).positions
    feet, limbs = points[points[:, 1] < 1e-3], plant.limbs
    if limbs.has_trunk:
        return feet
    bases = limbs.points[limbs.parent < 0, 0]  # A stem may lie down beyond its foot.
    return feet[length(feet[:, None] - bases).min(1) < limbs.radii[:, 0].max() * 1.1]


def test_no_root_stem_or_stone_floats(model):
    site, widest = model.site, {}
    for plant, own in site.instances.select(lambda asset: asset.has_plant_parts).by_asset():
        feet = placed(feet_of(plant), own)
        widest[plant.unique_name] = (feet[..., 1] - site.ground(feet[..., ::2])).max()
    assert len(widest) > 10
    assert {name: gap for name, gap in widest.items() if gap > WIDEST_GAP} == {}


def test_no_person_or_bird_floats(model):
    standing = [each for each in model.groups if each.name.startswith(("person", "egr"))]
    assert standing
    for group in standing:
        for points, _, _ in group.asset.solid_meshes:
            if points[:, 1].min() <= 0:
                assert gaps(model, placed(points, group)).min(0).max() < WIDEST_GAP, group.name


def structures_of(site):
    """Each one's solids, in the site's own coordinates."""
    structures = site.instances.select(lambda asset: asset.is_structure).by_asset()
    return {asset.unique_name: moved(asset.solids, own.at[0]) for asset, own in structures}


def test_every_footing_and_pile_reaches_the_ground(model):
    assert len(structures_of(model.site)) > 10
    for name, solids in structures_of(model.site).items():
        feet = [part for part in solids if part.role in ("masonry", "pile")]
        assert feet
        for foot in feet:
            # Its courses of stone follow it.
            start = solids.index(foot)
            stack = [foot]
            for part in solids[start + 1 :]:
                points, above = tessellate(part).points, tessellate(stack[-1]).points
                if part.role != "plain" or abs(points[:, 1].max() - above[:, 1].min()) > 0.1:
                    break
                stack.append(part)
            points = tessellate(stack[-1]).points
            underside = points[points[:, 1] < points[:, 1].min() + 0.1]
            assert gaps(model, underside).max() < 0, name


def test_a_building_on_a_slope_keeps_its_level_and_gets_steps(tmp_path):
    np.save(tmp_path / "slope.npy", np.arange(65.0)[::-1, None].repeat(65, 1) * 0.35)
    land = {"heightmap": str(tmp_path / "slope.npy"), "size": 64}
    buildings = [{"at": [12 + 14 * index, 32], "form": form} for index, form in enumerate(FORMS)]
    site = ss.grow(from_table({"kind": "site", "land": land, "buildings": buildings}, tmp_path))
    for built, solids in zip(site.buildings, structures_of(site).values(), strict=True):
        assert built.level == pytest.approx(site.height_at(*built.recipe.at))
        (door,) = (part for part in solids if part.role == "door")
        # From the door, stone leads down to the ground in easy steps.
        stones = [tessellate(part).points for part in solids if 1.1 < part.wide < 1.4]
        tops = sorted(each[:, 1].max() for each in stones if each[:, 2].max() > door.end[2] + 0.01)
        assert tops[-1] == pytest.approx(door.end[1] - door.tall / 2)
        assert len(tops) > 3 and np.diff(tops).max() < 0.3


def test_only_what_floats_is_lowered_and_only_straight_down():
    legs = [rod("#000000", (x, 0, 0), (x, 1, 0), 1e-9) for x in (1, -1)]
    trestle, at = solid_asset("trestle", "trestles", legs), [(0, 0, 0), (0, -0.6, 0), (0, 0, 0)]
    instances = InstanceTable.one_of_each([trestle] * 3, at)
    instances.turn[2] = 90
    lowered = seated(instances, lambda places: places[..., 0] / 2)
    assert np.allclose(lowered.at, [(0, -0.5, 0), (0, -0.6, 0), (0, 0, 0)])
