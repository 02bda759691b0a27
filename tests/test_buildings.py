"""Houses as designs: their plans, their meshes and their sprites."""

import numpy as np
import pytest
from helpers import assert_valid_gltf, presets_of, records
from hypothesis import given, settings, strategies
from msgspec.structs import replace
from scipy.ndimage import label

import seedscape as ss
from seedscape.growth.props.plans import ground_plan
from seedscape.media.models.styles import STYLES
from seedscape.recipes.culture import USUAL_CULTURES
from seedscape.recipes.structure import BuildingDesign

BUILDINGS = presets_of("building")
HOUSES = [name for name in BUILDINGS if ss.load(name).form == "house"]
WAIST_HEIGHT, TRIM_DEPTH = 0.9, 0.35


@pytest.mark.parametrize("name", HOUSES)
def test_a_house_keeps_to_its_plan_where_people_walk(name):
    plan, grown = ground_plan(ss.load(name)), [ss.grow(name, seed=seed) for seed in range(6)]
    assert grown[1] == ss.grow(name, seed=1)
    for house in grown:
        corners = house.panels.corners.reshape(-1, 3)
        x, _, z = corners[corners[:, 1] < WAIST_HEIGHT].T
        assert plan.back - TRIM_DEPTH <= x.min() and x.max() <= plan.front + TRIM_DEPTH
        assert np.abs(z).max() <= plan.width / 2 + TRIM_DEPTH


@pytest.mark.parametrize("culture", USUAL_CULTURES)
def test_the_houses_of_a_town_differ_from_seed_to_seed(culture):
    for name in ss.load(culture).houses:
        shapes = {ss.grow(name, seed=seed).panels.corners.tobytes() for seed in range(8)}
        assert len(shapes) >= 3, name


def test_every_building_is_valid_in_some_style_and_falls_in_cost_with_its_detail(tmp_path):
    styles = list(STYLES)
    for index, name in enumerate(BUILDINGS):
        options = {"style": styles[index % len(styles)], "palette_texture": index % 3 == 0}
        model = ss.model(name, lods=True, collider=True, set={"snow": index % 2}, **options)
        costs = [node.mesh.triangles for node in model.nodes[:4]]
        assert costs == sorted(costs, reverse=True) and 0 < costs[-1] <= costs[0] <= 20_000, name
        model.save(tmp_path / f"{name}.glb")
    assert_valid_gltf(list(tmp_path.iterdir()))


@settings(max_examples=60)
@given(records(BuildingDesign), strategies.sampled_from(list(STYLES)))
def test_every_legal_design_can_be_modelled_and_painted(design, style):
    design = replace(design, blocks=design.blocks[:3])
    for surface in ss.model(design, style=style).nodes[0].mesh.surfaces:
        assert np.isfinite(surface.positions).all() and np.isfinite(surface.uv).all()
        assert np.allclose(np.linalg.norm(surface.normals, axis=1), 1, atol=1e-3)
        assert surface.colours.min() >= 0 and surface.colours.max() <= 1
    try:
        sprite = ss.paint(design, height=32)
    except ss.SeedscapeError as error:  # A legal block may be as thin as a wire.
        assert "Raise it" in str(error)
        sprite = ss.paint(design, height=1024)
    assert sprite.pixels[..., 3].any()


def wall_brightness(**fields):
    """Of a house with blank red walls: NaN for every other pixel."""
    block = {"openings": "none", "height": 5, **fields}
    design = {"kind": "building", "wall_colour": "#c03020", "roof_colour": "#2040c0"}
    pixels = ss.paint(design | {"blocks": [block]}, height=64).pixels[0].astype(int)
    is_wall = pixels[..., 0] > pixels[..., 2] * 2 + 20
    return np.where(is_wall, pixels[..., :3].sum(2), np.nan)


def share_of_edges(walling):
    steps = np.diff(wall_brightness(walling=walling), axis=0)
    return (steps[np.isfinite(steps)] != 0).mean()


@pytest.mark.parametrize("walling", ["planks", "logs", "stone", "brick"])
def test_a_wall_shows_its_courses_at_64_px(walling):
    assert share_of_edges(walling) > share_of_edges("plaster") + 0.1


def test_eaves_shade_the_wall_under_them():
    columns = [each[np.isfinite(each)] for each in wall_brightness(roof="hip", eaves=0.8).T]
    assert np.mean([each[0] / np.median(each) for each in columns if len(each) > 9]) < 0.9


def test_a_flag_keeps_its_pole_where_that_lies_between_two_pixels():
    shown = ss.paint("tower", view="top-down").pixels[0, ..., 3] > 0
    assert label(shown, np.ones((3, 3)))[1] == 1


@pytest.mark.parametrize(
    ("preset", "field", "value"),
    [("ship", "is_round", True), ("quay", "wall_colour", "#ff0000"), ("tower", "length", 20)],
)
def test_a_field_that_this_building_has_no_use_for_is_reported(preset, field, value):
    with pytest.warns(ss.SeedscapeWarning, match=field):
        ss.load(preset, set={field: value})
