import json
import re
import tomllib

import jsonschema
import pytest
from helpers import ROOT
from msgspec.structs import replace

import seedscape as ss
from seedscape.recipes.schema import KINDS, fields_of


def load_text(folder, text, name="mine.toml"):
    (folder / name).write_bytes(text.encode())
    return ss.load(folder / name)


@pytest.mark.parametrize("name", ss.presets())
def test_a_saved_recipe_opens_whole_and_fits_the_schema(name, tmp_path):
    recipe = ss.load(name, seed='a "quoted" ünïcode seed')
    recipe.save(tmp_path / "a.toml", tmp_path / "a.json")
    assert ss.load(tmp_path / "a.toml") == ss.load(tmp_path / "a.json") == recipe
    saved = json.loads((tmp_path / "a.json").read_text(encoding="utf-8"))
    assert saved == tomllib.loads((tmp_path / "a.toml").read_text(encoding="utf-8")) | (
        {"designs": saved["designs"]} if "designs" in saved else {}
    )
    assert saved.keys() == {"format", "kind", *fields_of(KINDS[recipe.kind])}
    jsonschema.Draft202012Validator(ss.schema()).validate(saved)


def test_the_schema_rejects_what_loading_rejects():
    validator = jsonschema.Draft202012Validator(ss.schema())
    assert validator.is_valid({"kind": "tree", "base": "oak", "height": 14})
    assert not validator.is_valid({"kind": "tree", "height": -1})
    assert not validator.is_valid({"kind": "tree", "hieght": 3})


def test_base_is_overlaid_key_by_key(tmp_path):
    mine = load_text(tmp_path, 'base = "oak"\nheight = 14\n[trunk]\nlean = 0.2')
    oak = ss.load("oak")
    assert mine == replace(oak, height=14, trunk=replace(oak.trunk, lean=0.2))


def test_a_site_carries_the_designs_it_names(tmp_path):
    code = ss.share("pine")
    site = load_text(
        tmp_path,
        f"""kind = "site"
        plants = [{{design = "Oak", at = [1, 1]}}, {{design = "{code}", at = [2, 2]}},
                  {{design = "My Tree", at = [3, 3]}}]
        designs."My Tree" = {{base = "oak", height = 3}}""".replace(",\n", ","),
    )
    used = [site.designs[plant.design] for plant in site.plants]
    assert used == [ss.load("oak"), ss.load("pine"), ss.load("oak", set={"height": 3})]


def test_a_file_as_windows_and_people_write_it(tmp_path):
    typed = '\ufeff\r\nKind = " Tree"\r\n\r\nBASE = "Fruit Tree"\r\n'
    typed += 'season="Fall"\r\n[Leaves]\r\nClump-Size=0.3'
    clean = ss.load("fruit-tree", season="autumn", set={"leaves.clump_size": 0.3})
    assert load_text(tmp_path, typed, "MINE.TOML") == clean


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('base = "oak"\nhieght = 3', "Did you mean 'height'?"),
        ('base = "oak"\nheight = nan', "height is nan, but must be a number from 0.05 to 120"),
        ('base = "oak"\nheight = inf', "height is inf"),
        ('base = "oak"\nheight = true', "height is True"),
        ('base = "oak"\nlimbs.forks = 2.5', "limbs.forks is 2.5, but must be a whole number"),
        ('base = "oak"\nbark.colour = "brown"', "bark.colour is 'brown', but must be a colour"),
        ('base = "oka"', "Did you mean 'oak'?"),
        ('base = "oak"\nkind = "site"', "its base is a tree"),
        ('base = "oak"\nheight = 3\nHeight = 4', "given twice"),
        ('format = 2\nkind = "tree"', "reads format 1"),
        ("height = 3", "kind is missing"),
        ("kind = tree", "not valid TOML"),
        ('kind = "site"\n[[rivers]]\nwidth = 3', "rivers.0.points is missing"),
        ('kind = "site"\nstands = [{design = "oka"}]', "Did you mean 'oak'?"),
        ('kind = "site"\nstands = [{design = "classic"}]', "must be a tree or a flower"),
        ("#" * (8 * 2**20 + 1), "at most 8 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_refused_by_file_and_field(text, message, tmp_path):
    with pytest.raises(ss.SeedscapeError, match=r"mine\.toml.*" + re.escape(message)):
        load_text(tmp_path, text)


def test_a_record_built_in_python_is_checked():
    with pytest.raises(ss.SeedscapeError, match="height"):
        ss.model(replace(ss.load("oak"), height=float("nan")))


def test_a_recipe_file_is_overwritten_only_by_force(tmp_path):
    path = tmp_path / "world.json"
    ss.load("classic").save(path)
    for result in (ss.load("oak"), ss.grow("classic")):
        with pytest.raises(ss.SeedscapeError, match="--force"):
            result.save(path)
    assert ss.load(path) == ss.load("classic")
    ss.load("oak").save(path, force=True)
    assert ss.load(path) == ss.load("oak")


def test_a_heightmap_stays_found_when_the_recipe_is_saved_elsewhere(tmp_path):
    site = load_text(tmp_path, 'kind = "site"\nland.heightmap = "maps\\\\hills.png"')
    site.save(tmp_path / "other/copy.toml")
    assert '"../maps/hills.png"' in (tmp_path / "other/copy.toml").read_text()
    assert ss.load(tmp_path / "other/copy.toml").land.heightmap == str(tmp_path / "maps/hills.png")


@pytest.mark.parametrize(
    "path", sorted((ROOT / "examples").glob("*.toml")), ids=lambda path: path.name
)
def test_the_example_recipes_grow(path):
    assert ss.grow(path).recipe == ss.load(path)


def test_a_partial_table_keeps_the_rest_of_its_defaults(tmp_path):
    plain = load_text(tmp_path, 'kind = "flower"')
    bigger = load_text(tmp_path, 'kind = "flower"\nbloom.size = 0.3')
    assert bigger == replace(plain, bloom=replace(plain.bloom, size=0.3))
    assert len(ss.grow(bigger).blades.spine) == len(ss.grow(plain).blades.spine) > 14


@pytest.mark.parametrize("start", ['base = "valley"', 'kind = "site"\nbiome = "temperate"'])
@pytest.mark.parametrize(
    ("design", "like", "height"),
    [('base = "palm"', "palm", 9), ("height = 3", "oak", 3), ('base = "daisy"', "daisy", 1)],
)
def test_a_design_replaces_its_namesake_in_any_case(start, design, like, height, tmp_path):
    table = design if "height" in design else f"{design}\nheight = {height}"
    site = load_text(tmp_path, f"{start}\n[designs.OAK]\n{table}")
    used = [site.designs[each.design] for each in site.stands if each.design.lower() == "oak"]
    assert used and set(used) == {ss.load(like, set={"height": height})}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", b'{"kind": "tree", "height": 3, "height": 4}', "'height' is given twice"),
        ("a.toml", b'kind = "site"\nland.heightmap = "maps\\hills.png"', "backslash"),
        ("a.toml", b'kind = "site"\nland.heightmap = "maps\\terrain.png"', "backslash"),
        ("a.toml", b'kind = "site"\nland.heightmap = "C:\\Users\\a.png"\n', "backslash"),
        ("a.json", b'{"kind": "site", "land": {"heightmap": "a\\hills.png"}}', "backslash"),
        ("a.toml", 'base = "oak"'.encode("utf-16"), "UTF-16"),
        ("a.toml", 'base = "oak"'.encode("utf-16-le"), "UTF-16"),
        ("a.json", '{"base": "oak"}'.encode("utf-16-be"), "UTF-16"),
        ("a.toml", b'base = "oak"\r\nheight = 12,5\r\nseed = 1', "decimal with a point"),
        ("a.toml", b'base = "oak"\nheight = "12,5"', "decimal with a point"),
        ("a.json", b'{"base": "oak",\n"height": 12,5}', "decimal with a point"),
        ("a.toml", b'kind = "site"\nlakes = [{at = [1,5, 2]}]', "decimal with a point"),
        ("a.toml", "base = \u201coak\u201d".encode(), "straight quotes"),
        ("a.toml", b'base = "oak"\nbark.colour = #aabbcc', "colour in quotes"),
        ("a.toml", b'base = "oak"\nheight = 12 m', "without its unit"),
        ("a.toml", b"base = oak", "text in quotes"),
    ],
)
def test_a_slip_in_typing_is_named(name, content, cause, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ss.SeedscapeError, match=cause):
        ss.load(tmp_path / name)


def test_a_loaded_preset_is_the_caller_s_own():
    before = ss.share("savanna")
    site = ss.load("savanna")
    site.designs["hibiscus-bed"].designs.clear()
    site.designs["acacia"] = ss.load("pine")
    assert ss.share("savanna") == before


def test_a_field_that_does_nothing_is_reported_or_marked(tmp_path):
    with ss.notices() as said:
        oak = load_text(tmp_path, 'base = "oak"\nrock.height = 0.5\nrock.colour = "#8f8d8a"')
        oak.save(tmp_path / "saved.toml")
        assert ss.load(tmp_path / "saved.toml") == oak
    assert said == ["rock.height does nothing here: it needs form mat."]
    assert re.search(r"height = 0.5 .*Needs form mat\.", (tmp_path / "saved.toml").read_text())
