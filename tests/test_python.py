"""The library as a script or a notebook uses it."""

import inspect
import io
import pickle
import typing
from importlib.metadata import version
from pkgutil import resolve_name

import numpy as np
import pytest
from helpers import command
from PIL import Image

import seedscape as ss
from seedscape.outputs.exporters import EXPORTERS


@pytest.fixture(scope="module")
def site():
    return ss.grow("valley", set={"land.cells": 129})


@pytest.fixture(scope="module")
def world():
    return ss.grow("archipelago", set={"land.cells": 96, "ports.first_wave": 2, "towns": 4})


def test_the_version_is_the_packages():
    assert command("--version").stdout == f"seedscape {ss.__version__}\n"
    assert ss.__version__ == version("seedscape")


def test_every_public_signature_has_hints_that_resolve():
    public = [getattr(ss, name) for name in ss.__all__]
    classes = [each for each in public if inspect.isclass(each)]
    members = [
        getattr(member, "fget", None) or getattr(member, "func", member)
        for each in classes
        for name, member in inspect.getmembers(each)
        if not name.startswith("_") or name == "__init__"
    ]
    functions = [
        each
        for each in public + members
        if inspect.isfunction(each) and each.__module__.startswith("seedscape")
    ]
    assert len(functions) > 60
    for each in classes:
        typing.get_type_hints(each)
    for each in functions + typing.get_overloads(ss.grow):
        assert "return" in typing.get_type_hints(each), each


def test_each_exporter_names_a_function():
    for formats in EXPORTERS.values():
        for each in formats.values():
            assert callable(resolve_name(f"seedscape.outputs.{each.function}"))


def test_grown_land_has_all_that_its_type_declares(site, world):
    for land in (site, world):
        assert [name for name in typing.get_type_hints(type(land)) if not hasattr(land, name)] == []
        assert pickle.loads(pickle.dumps(land)).encode(".json") == land.encode(".json")


def test_results_have_short_reprs_and_show_themselves(site, world):
    sprite, model = ss.paint("oak", height=32), ss.model("oak", detail="low")
    pictures = [site, world, sprite, ss.sheet([sprite]), ss.chart(world)]
    others = [model, model.meshes, ss.grow("oak"), ss.grow("hedge")]
    for each in [*pictures, *others, ss.batch(ss.model, "valley", count=2)]:
        assert len(repr(each)) < 200
    for each in pictures:
        assert len(Image.open(io.BytesIO(each._repr_png_())).getcolors(2**24)) > 5


def test_a_sites_plants_and_a_worlds_biomes_are_data(site, world):
    assert len(site.plants) > 1000
    for plant in site.plants[::100]:
        assert plant.design.partition(".")[0] in site.recipe.designs
        assert abs(plant.level - site.height_at(*plant.at)) < 3
    names = np.array(world.biomes)[world.biome]
    assert np.array_equal(names == "sea", world.sea)


def test_mesh_arrays_are_the_files_triangles_in_their_places(site):
    model = ss.model(site, detail="low")
    assert sum(len(each.faces) * len(each.transforms) for each in model.meshes) == model.triangles
    for mesh in model.meshes:
        lengths = {len(each) for each in (mesh.positions, mesh.normals, mesh.colours, mesh.uv)}
        assert lengths == {len(mesh.positions)} and mesh.faces.max() < len(mesh.positions)
    places = np.vstack([each.transforms[:, ::2, 3] for each in model.meshes])
    for plant in site.plants[::100]:
        assert np.abs(places - plant.at).sum(1).min() < 0.01


def test_an_open_file_gets_what_a_named_one_does(tmp_path, world):
    oak = ss.load("oak")
    cases = [(ss.model(oak), ".glb"), (ss.paint(oak), "png"), (world, ".npz"), (oak, ".toml")]
    for result, suffix in cases:
        path = tmp_path / f"a.{suffix.strip('.')}"
        result.save(path)
        result.save(memory := io.BytesIO(), format=suffix)
        with path.with_stem("b").open("wb") as file:
            result.save(file)
        assert memory.getvalue() == path.read_bytes() == path.with_stem("b").read_bytes()


def test_an_open_file_is_told_of_side_files_and_refused_when_unclear(tmp_path):
    sprite = ss.paint("oak", height=32)
    with pytest.warns(ss.SeedscapeWarning, match="leaves out result.png"):
        sprite.save(io.BytesIO(), format=".json")
    for arguments, keywords, message in [
        ([io.BytesIO()], {}, "no extension"),
        ([io.StringIO()], {"format": ".json"}, '"wb"'),
        ([7], {}, "neither a name"),
        ([tmp_path / "a.png"], {"format": ".gif"}, "for an open file"),
        ([io.BytesIO()], {"format": ".obj"}, "cannot write"),
    ]:
        with pytest.raises(ss.SeedscapeError, match=message):
            sprite.save(*arguments, **keywords)
    assert not list(tmp_path.iterdir())


def test_a_sprite_can_be_the_source_of_a_model():
    sprite = ss.paint("pine", seed=4, height=16)
    assert ss.model(sprite).triangles == ss.model("pine", seed=4).triangles
