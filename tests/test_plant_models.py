import re
from dataclasses import replace

import numpy as np
import pytest
from helpers import (
    BEDS,
    PLANTS,
    ROCKS,
    SEASONS,
    TREES,
    assert_valid_gltf,
    gltf_of,
    mesh_of,
    records,
)
from hypothesis import given, settings, strategies
from PIL import Image

import seedscape as ss
from seedscape.basics.shapes import face_normals
from seedscape.media.models.lods import (
    BED_BUDGETS,
    DETAILS,
    FAR_SHELL_BUDGET,
    SHELL_BUDGETS,
    SOFT_BUDGETS,
    WOODY_BUDGETS,
)
from seedscape.media.models.rendering import FRONT, SIDE, TOP, picture
from seedscape.media.models.styles import STYLES
from seedscape.recipes.flower import Flower
from seedscape.recipes.rock import Rock
from seedscape.recipes.tree import Tree

BUDGETS = {"tree": WOODY_BUDGETS, "flower": SOFT_BUDGETS, "bed": BED_BUDGETS}
BUDGETS["rock"] = (*SHELL_BUDGETS, FAR_SHELL_BUDGET)


def assert_within_budget(mesh, kind, detail):
    assert 0 < mesh.triangles <= (*BUDGETS[kind], 12)[DETAILS.index(detail)]
    assert len(mesh.surfaces) <= (4 if kind == "bed" else 3)


def front_view(mesh, like):
    low, high = like.bounds()
    return picture(mesh.surfaces, FRONT, low[:2], high[:2], 96)


@pytest.mark.parametrize("name", PLANTS + ROCKS + BEDS)
def test_every_style_and_detail_is_valid_and_within_budget(name, tmp_path):
    grown = ss.grow(name)
    for style in STYLES:
        model = ss.model(grown, style=style, lods=True, collider=name != "flower-bed")
        for node, detail in zip(model.nodes, DETAILS, strict=False):
            assert_within_budget(node.mesh, grown.recipe.kind, detail)
        model.save(tmp_path / f"{style}.glb")
    for season, style in zip(SEASONS, reversed(STYLES), strict=False):
        ss.model(name, season=season, style=style, detail="medium", palette_texture=True).save(
            tmp_path / f"{season}.glb"
        )
    assert_valid_gltf(list(tmp_path.iterdir()))


@settings(max_examples=250)
@given(
    records(Tree) | records(Flower) | records(Rock),
    strategies.sampled_from(list(STYLES)),
    strategies.sampled_from(DETAILS[:3]),
)
def test_every_legal_design_meshes_within_budget(design, style, detail):
    mesh = mesh_of(design, style=style, detail=detail)
    assert_within_budget(mesh, design.kind, detail)
    for surface in mesh.surfaces:
        assert np.isfinite(surface.positions).all() and np.isfinite(surface.uv).all()
        assert np.allclose(np.linalg.norm(surface.normals, axis=1), 1, atol=1e-3)
        for fractions in (surface.colours, surface.motion):
            assert fractions.min() >= 0 and fractions.max() <= 1


@pytest.mark.parametrize("style", STYLES)
def test_the_largest_bed_keeps_to_its_budget(style):
    grown = ss.grow("flower-bed", set={"length": 12, "width": 8})
    assert_within_budget(mesh_of(grown, style=style, detail="low"), "bed", "low")


@pytest.mark.parametrize("name", ["oak", "daisy", "fruit-tree", "palm", "dwarf-willow"])
def test_faces_wind_the_way_their_normals_point(name):
    for surface in mesh_of(name, style="clay").surfaces:
        facing = (
            face_normals(surface.positions, surface.triangles)
            * surface.normals[surface.triangles[:, 0]]
        ).sum(1)
        assert facing[facing > 0].sum() > -5 * facing[facing < 0].sum()
    bare = mesh_of(name, season="winter").surfaces[0]
    assert (
        face_normals(bare.positions, bare.triangles) * bare.normals[bare.triangles[:, 0]]
    ).sum() > 0


@pytest.mark.parametrize("name", ["oak", "pine", "willow", "cypress", "blossom", "dogwood"])
def test_lower_details_keep_the_silhouette(name):
    high = mesh_of(name)
    whole = front_view(high, high)[..., 3] > 0
    for detail in DETAILS[1:]:
        lower = front_view(mesh_of(name, detail=detail), high)[..., 3] > 0
        assert (lower & whole).sum() / whole.sum() > 0.8, detail
        assert lower.sum() / whole.sum() == pytest.approx(1, abs=0.2), detail


@pytest.mark.parametrize("name", ["pine", "spruce"])
def test_a_leafy_conifer_is_as_full_as_a_painterly_one(name):
    painterly = mesh_of(name)
    leafy = front_view(mesh_of(name, style="leafy"), painterly)[..., 3] > 0
    assert leafy.sum() > (front_view(painterly, painterly)[..., 3] > 0).sum() * 0.95


def filtered(surface):
    """With its texture enlarged bilinearly, as an engine would sample it."""
    texture = surface.material.texture
    if surface.material.role != "impostor":
        return surface
    image = Image.fromarray(texture.pixels[..., 3])
    alpha = np.array(image.resize((image.width * 3, image.height * 3), Image.Resampling.BILINEAR))
    larger = replace(texture, pixels=alpha[..., None].repeat(4, 2))
    return replace(surface, material=replace(surface.material, texture=larger))


@pytest.mark.parametrize("name", PLANTS)
def test_bare_trees_and_flowers_keep_their_area_at_every_level(name):
    is_tree = name in TREES
    grown = ss.grow(name, seed=31, season="winter" if is_tree else None)
    meshes = [node.mesh for node in ss.model(grown, lods=True).nodes]
    low, high = meshes[0].bounds()
    middle, reach = (low + high) / 2, (high - low).max() * 0.62
    views = [TOP] if grown.floats else [FRONT, SIDE]

    def area(mesh):
        surfaces = [filtered(surface) for surface in mesh.surfaces]
        frames = ((view, view[:2] @ middle - reach, view[:2] @ middle + reach) for view in views)
        return sum(picture(surfaces, *frame, 200)[..., 3].sum() for frame in frames)

    whole, *lower = map(area, meshes)
    assert np.array(lower) / whole == pytest.approx(1, abs=0.2 if len(grown.clumps.limb) else 0.15)


def test_a_model_is_in_metres_with_its_foot_still_at_the_origin():
    model = ss.model("oak", set={"variety": 0})
    low, high = model.nodes[0].mesh.bounds()
    assert (low[1], high[1]) == pytest.approx((0, 18), abs=0.9)
    assert gltf_of(model.encode(".glb"))["nodes"] == [{"name": "oak", "mesh": 0}]
    wood, leaves = model.nodes[0].mesh.surfaces
    foot = wood.positions[:, 1] < 0.01
    assert np.abs(wood.positions[foot].mean(0)).max() < 0.3
    assert wood.motion[foot, 0].max() < 0.01 and leaves.motion[:, 0].max() > 0.8


@pytest.mark.parametrize("instancing", [False, True])
def test_only_the_finest_level_is_in_the_scene_and_it_lists_the_rest(instancing):
    recipe = {"kind": "site", "land": {"cells": 33}, "life": {"on": False}}
    recipe["plants"] = [{"design": "tulip", "at": [x, 9], "seed": 1} for x in (9, 19)]
    gltf = gltf_of(ss.model(recipe, lods=True, instancing=instancing).encode(".glb"))
    shown = [gltf["nodes"][index] for index in gltf["scenes"][0]["nodes"]]
    tulips = [node for node in shown if "tulip" in node["name"]]
    assert len(tulips) == (1 if instancing else 2)
    for finest in tulips:
        coarser = [gltf["nodes"][index] for index in finest["extensions"]["MSFT_lod"]["ids"]]
        assert [node["name"] for node in coarser] == [finest["name"][:-1] + n for n in "123"]
        assert all(node.get("translation") == finest.get("translation") for node in coarser)


def test_lods_and_colliders_are_named_for_engines():
    nodes = gltf_of(ss.model("oak", lods=True, collider=True).encode(".glb"))["nodes"]
    assert [node["name"] for node in nodes] == [
        *(f"oak_LOD{n}" for n in range(4)),
        "oak-convcolonly",
    ]


def test_a_collider_does_not_show_where_its_name_means_nothing():
    *_, material = gltf_of(ss.model("oak", collider=True).encode(".glb"))["materials"]
    assert material["pbrMetallicRoughness"]["baseColorFactor"][3] < material["alphaCutoff"]


@pytest.mark.parametrize("style", STYLES)
def test_a_palette_texture_gives_the_same_colours_without_vertex_colours(style):
    plain, baked = (
        mesh_of("maple", style=style, palette_texture=wanted) for wanted in (False, True)
    )
    assert all(surface.colours is None for surface in baked.surfaces)
    white = tuple(replace(each, colours=np.ones_like(each.positions)) for each in baked.surfaces)
    before, after = front_view(plain, plain), front_view(replace(baked, surfaces=white), plain)
    assert np.abs(before - after).mean() < 0.02


@pytest.mark.parametrize("name", ["willow", "dogwood", "daisy"])
def test_skipping_hidden_leaves_changes_no_texel(name, monkeypatch):
    def texels(slice_pixels):
        monkeypatch.setattr("seedscape.media.models.rendering.SLICE_PIXELS", slice_pixels)
        (card,) = ss.model(name, seed=5, detail="impostor").nodes[0].mesh.surfaces
        return card.material.texture.pixels

    assert (texels(20_000) == texels(10**12)).all()


def test_a_head_with_no_petals_takes_its_centre_colour_once_that_is_chosen():
    def head_colours(source, **changes):
        plant = ss.grow(source, set=changes)
        return {plant.palette[paint] for paint in plant.beads.paint}

    assert head_colours("reed", **{"bloom.centre_colour": "#3060c0"}) == {"#3060c0"}
    # As every saved reed has it.
    assert head_colours("reed", **{"bloom.centre_colour": "#f2b91f"}) == {"#6e4226", "#7d4d2a"}
    assert head_colours("reed", **{"bloom.colours": ["#f2b91f"]}) == {"#f2b91f"}


def test_no_godot_uniform_shares_its_name_with_a_parameter():
    """GLSL allows it, but Godot refuses it or takes the one for the other."""
    shaders = [text for name, text in ss.shaders().items() if name.endswith(".gdshader")]
    assert len(shaders) == 2
    for text in shaders:
        declared = re.findall(r"\b(?:bool|float|vec\d|sampler2D) (\w+)", text)
        uniforms = re.findall(r"^(?:uniform|varying) \w+ (\w+)", text, re.MULTILINE)
        assert {declared.count(name) for name in uniforms} == {1}
