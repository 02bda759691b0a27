"""Changing a recipe with `set`."""

import numpy as np
import pytest

import seedscape as ss


def test_settings_reach_tables_and_lists():
    site = ss.load("valley", set=["rivers.0.width=5", "designs.oak.bark.colour=#ABC", "seed=elm"])
    assert (site.rivers[0].width, site.designs["oak"].bark.colour, site.seed) == (
        5,
        "#aabbcc",
        "elm",
    )
    assert ss.load("oak", seed=np.int64(3), set={"height": np.float32(2)}).height == 2


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("oak", "base=pine", "base cannot be set on a whole tree"),
        ("flower-bed", "designs.daisy.Base=rose", "on a whole flower"),
        ("flower-bed", 'designs={daisy={base="rose"}}', "on a whole flower"),
        ("oak", "biome=boreal", "'biome' is not a known key"),
    ],
)
def test_a_setting_that_could_change_nothing_is_refused(source, line, words):
    with pytest.raises(ss.SeedscapeError, match=words):
        ss.load(source, set=[line])


def test_a_new_design_may_be_set_from_a_base():
    bed = ss.load("flower-bed", set=["designs.mine.base=rose", "designs.mine.height=2"])
    assert bed.designs["mine"] == ss.load("rose", set={"height": 2})


def test_a_setting_keeps_a_design_s_name_as_it_is_typed():
    lines = ["designs.my-oak.base=oak", "stands.0.design=my-oak", "designs.Pine.height=3"]
    site = ss.load("valley", set=lines)
    assert site.stands[0].design == "my-oak" and site.designs["pine"].height == 3
    assert not {"my_oak", "Pine"} & site.designs.keys()


@pytest.mark.parametrize("text", ["1492", "1.50", "true", "1979-05-27", "0x10", "inf"])
def test_a_setting_is_text_where_its_field_is(text):
    assert ss.load("classic", set=[f"name={text}"]).name == text


def test_a_setting_that_looks_like_a_number_can_be_a_colour_or_a_seed():
    oak = ss.load("oak", set=["bark.colour=123456", "bark.twig_colour=1e3", "seed=1.5"])
    assert (oak.bark.colour, oak.bark.twig_colour, oak.seed) == ("#123456", "#11ee33", "1.5")


@pytest.mark.parametrize("line", ["Biome=boreal", "biome = boreal", " BIOME =Boreal"])
def test_a_biome_is_set_however_it_is_typed(line):
    assert ss.load("valley", set=[line]) == ss.load("valley", set={"biome": "boreal"})
