"""Recipes that draw on the user's own files, and recipes given as dicts."""

import numpy as np
import pytest
from helpers import code_of

import seedscape as ss
from seedscape.recipes.loading import from_table

FILES = {
    "parts/elm.toml": 'base = "oak"\nheight = 21',
    "parts/oak.toml": 'base = "elm.toml"\ntrunk.lean = 0.2',
    "parts/row.json": '{"kind": "bed", "mix": [{"design": "elm.toml"}]}',
    "parts/heath.toml": 'ground.grass = "#807050"\nstands = [{design = "elm.toml"}]',
    "site.toml": """kind = "site"
        biome = "parts/heath.toml"
        plants = [{design = "parts/oak.toml", at = [9, 9]}, {design = "oak", at = [30, 9]}]
        beds = [{design = 'parts\\row.json', at = [60, 60]}]""",
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "parts").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def test_base_design_and_biome_each_take_a_file_beside_the_one_that_names_it(folder):
    site, elm = ss.load(folder / "site.toml"), ss.load("oak", set={"height": 21})
    mine, ours = (site.designs[plant.design] for plant in site.plants)
    assert (mine, ours) == (ss.load(elm, set={"trunk.lean": 0.2}), ss.load("oak"))
    assert site.ground.grass == "#807050" and site.designs[site.stands[0].design] == elm
    assert site.designs["row"].designs == {"elm": elm}


def test_saving_and_sharing_write_the_files_out(folder, tmp_path_factory):
    site, copy = ss.load(folder / "site.toml"), tmp_path_factory.mktemp("far") / "copy.toml"
    site.save(copy)
    assert ".toml" not in copy.read_text() and ss.load(copy) == ss.load(ss.share(site)) == site


def test_a_whole_site_can_lend_its_biome(folder):
    ss.load("savanna").save(folder / "savanna.toml")
    site = ss.load({"kind": "site", "biome": folder / "savanna.toml"})
    assert site.stands == ss.load("savanna").stands and not site.rivers


@pytest.mark.parametrize(
    "table",
    [
        {"base": "parts/elm.toml"},
        {"kind": "site", "biome": "parts/heath.toml"},
        {"kind": "bed", "mix": [{"design": "parts/elm.toml"}]},
        {"kind": "bed", "designs": {"elm": {"base": "parts/elm.toml"}}},
    ],
)
def test_a_share_code_names_no_file_and_a_page_none_outside_its_folder(table, folder, monkeypatch):
    monkeypatch.chdir(folder)
    assert ss.load(table).kind
    with pytest.raises(ss.SeedscapeError, match="may never"):
        ss.load(code_of(table))
    with pytest.raises(ss.SeedscapeError, match="cannot read"):
        from_table(table, folder)
    assert from_table(table, folder / "parts") == ss.load(table)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('base = "a.toml"', "leads back to itself"),
        ('kind = "site"\nbiome = "a.toml"', "leads back to itself"),
        ('kind = "bed"\nmix = [{design = "site.toml"}]', "must be a tree or a flower"),
        ('kind = "site"\nbiome = "parts/elm.toml"', "not a biome"),
        ('base = "missing.toml"', "missing.toml: cannot read"),
    ],
)
def test_a_file_that_will_not_do_is_refused(text, message, folder):
    (folder / "a.toml").write_text(text)
    with pytest.raises(ss.SeedscapeError, match=message):
        ss.load(folder / "a.toml")


def test_a_dict_is_a_recipe_and_is_left_as_it_was():
    given = {"base": "oak", "Trunk": {"lean": np.float32(0.25)}, "seed": np.int64(3)}
    assert ss.load(given) == ss.load("oak", seed=3, set={"trunk.lean": 0.25})
    assert list(given) == ["base", "Trunk", "seed"] and ss.model(given).triangles
    given["trunk"] = given
    with pytest.raises(ss.SeedscapeError, match="cannot stand in a recipe"):
        ss.load(given)
