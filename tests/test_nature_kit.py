"""Rocks, ages, states and snow."""

import json

import numpy as np
import pytest
from click.testing import CliRunner
from helpers import PLANTS, TREES
from hypothesis import given, settings
from hypothesis import strategies as st

import seedscape as ss
from seedscape.cli.main import app
from seedscape.growth.assets.shells import shell_grids

quickly = settings(max_examples=40)
seeds = st.integers(0, 10_000)


def top(design, **changes):
    with ss.notices():
        return max(mesh.positions[:, 1].max() for mesh in ss.model(design, **changes).meshes)


@quickly
@given(st.sampled_from(PLANTS), seeds, st.floats(0, 0.6))
def test_a_plant_grows_taller_and_is_sound_at_every_age(name, seed, age):
    young = ss.model(name, seed=seed, set={"age": age})
    assert all(np.isfinite(mesh.positions).all() and len(mesh.faces) for mesh in young.meshes)
    assert young.grown.height < ss.grow(name, seed=seed).height
    assert ss.paint(name, seed=seed, height=32, set={"age": age}).pixels[..., 3].any()


@pytest.mark.parametrize("name", ["oak", "birch", "maple"])
def test_a_sapling_is_no_miniature(name):
    sapling, grown = ss.grow(name, set={"age": 0.2}), ss.grow(name)
    assert len(sapling.limbs.parent) < len(grown.limbs.parent) / 5
    assert (
        sapling.clumps.radius.mean() / sapling.height
        > grown.clumps.radius.mean() / grown.height * 1.3
    )
    assert sapling.limbs.radii[0, 0] / sapling.height < grown.limbs.radii[0, 0] / grown.height * 0.6


def test_a_tree_keeps_each_limb_for_life():
    def bearings(age):
        limbs = ss.grow("oak", set={"age": age}).limbs
        ends = limbs.points[limbs.generation == 1, -1]
        return set(np.round(np.arctan2(ends[:, 0], ends[:, 2]), 5))

    assert bearings(0.1) < bearings(0.7) <= bearings(1)


def test_a_crop_ripens():
    shoot, green, ripe = (ss.grow("pumpkin", set={"age": age}) for age in (0.1, 0.7, 1))
    assert len(shoot.shells.points) == 0 < len(green.shells.points)
    orange = ss.load("pumpkin").fruit.colours[0]
    assert orange in ripe.palette and orange not in green.palette


@quickly
@given(st.sampled_from(TREES), seeds, st.sampled_from(["dead", "stump", "log"]))
def test_what_is_left_of_a_tree_is_bare_and_lower_and_stands_on_the_ground(name, seed, state):
    with ss.notices():
        left = ss.model(name, seed=seed, set={"state": state})
    living = ss.grow(name, seed=seed)
    assert not len(left.grown.clumps.limb) and not len(left.grown.blades.rank)
    heights = np.concatenate([mesh.positions[:, 1] for mesh in left.meshes])
    assert heights.min() < living.height * 0.02 and heights.max() < living.height * 1.05
    assert left.triangles <= 20_000


def test_a_stump_has_the_girth_and_bark_of_its_tree():
    tree, stump = ss.grow("birch", seed=4), ss.grow("birch", seed=4, set={"state": "stump"})
    rim = stump.shells.points[0, -1]
    assert np.hypot(rim[:, 0], rim[:, 2]).mean() == pytest.approx(tree.limbs.radii[0, 0], rel=0.1)
    assert stump.palette[0] == tree.palette[0]


@quickly
@given(seeds, st.integers(1, 16), st.integers(1, 8), st.floats(0, 1), st.floats(0.2, 6))
def test_a_rock_has_its_height_is_bedded_and_faces_outward(seed, count, strata, sheared, width):
    design = {"kind": "rock", "seed": seed, "variety": 0, "height": 2, "width": width}
    rock = ss.grow(design | {"count": count, "strata": strata, "sheared": sheared})
    points, _, _, _, faces = shell_grids(rock.shells, (1, 1))
    assert points[..., 1].max() == pytest.approx(2) and points[..., 1].min() < 0
    a, b, c = (points[:, faces[:, corner]] for corner in range(3))
    assert ((np.cross(a, b) * c).sum((1, 2)) > 0).all(), "a shell is inside out"


@pytest.mark.parametrize("name", ["pine", "oak", "boulder", "saguaro"])
@pytest.mark.parametrize("style", ["painterly", "low-poly"])
def test_snow_lies_on_what_faces_up_and_moves_nothing(name, style):
    bare, snowy = (
        ss.model(name, season="winter", style=style, set={"snow": each}).meshes for each in (0, 0.7)
    )
    assert all(np.array_equal(a.positions, b.positions) for a, b in zip(bare, snowy, strict=True))
    is_white = np.concatenate([mesh.colours[:, :3].min(1) > 0.4 for mesh in snowy])
    upward = np.concatenate([mesh.normals[:, 1] for mesh in snowy])
    assert 0.03 < is_white.mean() < 0.7
    assert upward[is_white].mean() > upward[~is_white].mean() + 0.12


def test_a_sheet_has_ages_and_states_in_equal_cells_at_one_scale(tmp_path):
    words = "sheet oak --height 96 --age 0.2 --age 0.6 --age 1 --state stump --state log -o"
    assert CliRunner().invoke(app, [*words.split(), str(tmp_path / "a.json")]).exit_code == 0
    data = json.loads((tmp_path / "a.json").read_text())
    assert [name.split("-1-")[0] for name in data["animations"]][::2] == [
        "oak-age-0.2",
        "oak-age",
        "oak-log",
    ]
    assert len({tuple(frame["sourceSize"].values()) for frame in data["frames"].values()}) == 1
    half, whole = ss.stages(ss.paint("oak", height=96), ages=[0.6, 1])
    rows = [each.pixels[0, ..., 3].any(1).sum() for each in (half, whole)]
    assert rows[0] / rows[1] == pytest.approx(top("oak", set={"age": 0.6}) / top("oak"), rel=0.08)


@pytest.mark.parametrize(
    ("name", "stage", "message"),
    [
        ("daisy", {"states": ["log"]}, "state is for a tree"),
        ("boulder", {"ages": [0.5]}, "age is for a tree or a flower"),
        ("oak", {"ages": [2]}, "age"),
        ("oak", {"states": ["stmp"]}, "stump"),
    ],
)
def test_a_stage_that_cannot_be_is_refused(name, stage, message):
    with pytest.raises(ss.SeedscapeError, match=message):
        ss.stages(ss.paint(name, height=16), **stage)
