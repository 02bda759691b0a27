import numpy as np
import pytest
from helpers import PLANTS, SEASONS, TREES, records
from hypothesis import given, settings

import seedscape as ss
from seedscape.growth.assets.parts import TWIG
from seedscape.recipes.flower import Flower
from seedscape.recipes.tree import Tree


def gaps_to_limbs(places, curves):
    """The distance from each of (places, 3) to its own one of (places, points, 3) polylines."""
    start, step = curves[:, :-1], np.diff(curves, axis=1)
    offset = places[:, None] - start
    share = ((offset * step).sum(-1) / ((step * step).sum(-1) + 1e-30)).clip(0, 1)
    return np.linalg.norm(offset - step * share[..., None], axis=-1).min(1, initial=np.inf)


def assert_sound(plant):
    limbs, clumps = plant.limbs, plant.clumps
    for array in (*limbs, *clumps, *plant.blades, *plant.beads, *plant.shells):
        assert np.isfinite(array).all()
    assert (
        gaps_to_limbs(clumps.centre, limbs.points[clumps.limb])
        <= np.maximum(clumps.radius, clumps.reach) * 0.5
    ).all()
    borne = limbs.parent >= 0
    assert (limbs.parent < np.arange(len(borne))).all()
    gaps = gaps_to_limbs(limbs.points[borne, 0], limbs.points[limbs.parent[borne]])
    slack = max(plant.height, plant.width) * (
        0.08 if plant.recipe.kind == "tree" and plant.recipe.form == "mat" else 0.01
    )
    assert (gaps <= limbs.radii[limbs.parent[borne], 0] + slack).all()


@settings(max_examples=250)
@given(records(Tree) | records(Flower))
def test_every_legal_design_grows_in_one_piece(design):
    assert_sound(ss.grow(design))


@pytest.mark.parametrize("name", PLANTS)
def test_no_season_moves_a_limb(name):
    summer = ss.grow(name, seed=3, season="summer").limbs.points
    for season in SEASONS:
        plant = ss.grow(name, seed=3, season=season)
        assert_sound(plant)
        assert np.array_equal(plant.limbs.points[: len(summer)], summer)


def test_evergreens_keep_their_leaves_and_the_rest_drop_them():
    leafy = {
        name
        for name in TREES
        if len((plant := ss.grow(name, season="winter")).clumps.limb) or len(plant.blades.rank)
    }
    assert leafy == {
        *("acacia", "bamboo", "bougainvillea", "cherry-laurel", "cypress", "hibiscus"),
        *("olive", "palm", "pine", "spruce"),
    }


def test_colours_move_nothing():
    plain = ss.grow("oak", seed=3)
    changes = {
        "leaves.summer": ["#f00", "#0f0", "#00f"],
        "leaves.mix": "random",
        "leaves.jitter": 1,
    }
    assert np.array_equal(ss.grow("oak", seed=3, set=changes).clumps.centre, plain.clumps.centre)


def measures(plant):
    clumps = plant.clumps
    spans = np.ptp(clumps.centre, axis=0)
    return (clumps.centre[:, 1] + clumps.reach).max(), (spans[0] + spans[2]) / 2, *plant.tint


def test_variety_sets_how_far_siblings_differ():
    alike, varied = (
        np.array(
            [measures(ss.grow("oak", seed=seed, set={"variety": variety})) for seed in range(60)]
        )
        for variety in (0, 1)
    )
    assert np.ptp(alike, axis=0) == pytest.approx(0, abs=0.5)
    assert np.ptp(alike[:, 2:]) == 0 < np.ptp(varied[:, 2])
    assert (varied[:, 0].min() / 18, varied[:, 0].max() / 18) == pytest.approx(
        (0.85, 1.15), abs=0.02
    )


def test_forks_together_are_about_as_thick_as_their_trunk():
    limbs = ss.grow("oak").limbs
    forks = (limbs.radii[limbs.generation == 1, 1] ** 2).sum()
    assert 0.7 < forks / limbs.radii[0, -2] ** 2 < 2


def leaf_paints(mix):
    colours = ["#110000", "#220000", "#330000"]
    clumps = ss.grow(
        "oak", set={"leaves.summer": colours, "leaves.mix": mix, "leaves.count": 400}
    ).clumps
    return clumps.paint - TWIG - 1, clumps.centre


def test_the_leaf_mixing_rules():
    paint, centre = leaf_paints("gradient")
    assert np.corrcoef(paint, centre[:, 1])[0, 1] > 0.8
    paint, centre = leaf_paints("tips")
    outward = np.linalg.norm(centre - centre.mean(0), axis=1)
    assert outward[paint > 0].mean() > outward[paint == 0].mean() * 1.15
    agreement = {}
    for mix in ("patches", "random"):
        paint, centre = leaf_paints(mix)
        nearest = np.linalg.norm(centre[:, None] - centre, axis=2).argsort(1)[:, 1]
        agreement[mix] = (paint == paint[nearest]).mean()
    assert agreement["random"] < 0.45 and agreement["patches"] > 0.65


@pytest.mark.parametrize(
    ("mix", "bases", "tips"),
    [
        ("alternate", [0, 1, 0, 1] * 2, [0, 1, 0, 1] * 2),
        ("ring", [0] * 4 + [1] * 4, [0] * 4 + [1] * 4),
        ("tipped", [0] * 8, [1] * 8),
    ],
)
def test_the_petal_mixing_rules(mix, bases, tips):
    bloom = {"mix": mix, "colours": ["#110000", "#220000"], "rings": [{"count": 4}] * 2}
    plant = ss.grow("daisy", set={"bloom": bloom, "stems.count": 1, "leaves.count": 0})
    first = plant.palette.index("#110000")
    assert (plant.blades.paint - first).tolist() == bases
    assert (plant.blades.tip_paint - first).tolist() == tips


@pytest.mark.parametrize("kind", ["tree", "flower"])
def test_surprises_are_sound_distinct_and_shareable(kind):
    designs = [ss.surprise(kind, seed=seed) for seed in range(24)]
    assert len(set(designs)) == 24 and designs[0] == ss.surprise(kind, seed="0")
    for design in designs:
        assert design.kind == kind and ss.load(ss.share(design)) == design
        assert_sound(ss.grow(design))


def test_a_bed_fills_its_shape_with_its_whole_mix():
    plants = ss.grow("flower-bed").instances
    assert len(plants) >= 50
    designs = {member.design for member in ss.load("flower-bed").mix}
    assert {plant.name for plant in plants.assets} == designs
    triangle = {"shape": "polygon", "points": [[0, 0], [4, 0], [0, 4]]}
    x, _, z = ss.grow("flower-bed", set=triangle).instances.layer("plants").at.T
    assert len(x) > 60 and (x + z < 4.2).all() and x.min() > -0.1


def test_a_hedge_follows_its_line():
    x, _, z = (
        ss.grow("hedge", set={"points": [[0, 0], [5, 0], [5, 5]]}).instances.layer("plants").at.T
    )
    assert len(x) == 20 and (np.minimum(np.abs(z), np.abs(x - 5)) < 0.1).all()


def test_a_crowded_bed_is_refused():
    with pytest.raises(ss.SeedscapeError, match="1,000"):
        ss.grow("flower-bed", set={"length": 100, "width": 100, "spacing": 0.03})
