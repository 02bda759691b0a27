import textwrap

import pytest
from helpers import PLANTS, code_of, records
from hypothesis import given, settings

import seedscape as ss
from seedscape.recipes.flower import Flower
from seedscape.recipes.tree import Tree


@pytest.mark.parametrize("name", ss.presets())
def test_a_code_opens_whole_even_when_wrapped(name):
    code = ss.share(name, seed="elm")
    assert ss.load(" " + "\r\n".join(textwrap.wrap(code, 40)) + "\n") == ss.load(name, seed="elm")
    assert name not in PLANTS or len(code) < 500


@settings(max_examples=40)
@given(records(Tree) | records(Flower))
def test_any_design_fits_a_chat_message(design):
    seed = "".join(chr(0x4E00 + step * 37) for step in range(design.seed % 40))
    code = ss.share(design, seed=seed)
    assert len(code) <= 800
    assert ss.load(code) == ss.load(design, seed=seed)


def test_every_cut_of_a_code_is_refused():
    code = ss.share("oak")
    for size in range(4, len(code)):
        with pytest.raises(ss.SeedscapeError, match="cut off"):
            ss.load(code[:size])


def test_a_damaged_code_is_refused():
    code = ss.share("oak")
    with pytest.raises(ss.SeedscapeError, match="damaged"):
        ss.load(code[:20] + ("A" if code[20] != "A" else "B") + code[21:])


def test_a_million_leaves_are_clamped_and_grow_normally():
    hostile = {"kind": "tree", "height": float("nan"), "evil\x1b": 1, "bark": {"colour": "<b>"}}
    code = code_of(hostile | {"leaves": {"count": 10**6, "summer": ["#448833"] * 50}})
    with pytest.warns(
        ss.SeedscapeWarning, match="leaves.count was 1000000, and is now 600"
    ) as told:
        model = ss.model(code)
    assert "\x1b" not in str(told[0].message)
    assert model.grown.recipe.bark == Tree().bark
    assert len(model.grown.recipe.leaves.summer) == 4
    assert 5_000 < model.triangles <= 20_000


def test_a_code_never_names_a_file():
    with pytest.raises(ss.SeedscapeError, match="never names a file"):
        ss.share("valley", set={"land.heightmap": "hills.png"})
    with pytest.raises(ss.SeedscapeError, match="heightmap"):
        ss.load(code_of({"kind": "site", "land": {"heightmap": "secret.png"}}))
    with pytest.raises(ss.SeedscapeError, match="no preset"):
        ss.load(code_of({"kind": "site", "stands": [{"design": "secret.toml"}]}))


def test_codes_past_the_limits_are_refused():
    with pytest.raises(ss.SeedscapeError, match="64 KB"):
        ss.load("ss1-" + "A" * 70_000)
    with pytest.raises(ss.SeedscapeError, match="1 MB"):
        ss.load(code_of({"kind": "tree", "seed": "a" * 2**24}))
