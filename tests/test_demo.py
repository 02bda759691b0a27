import re

import pytest
from helpers import assert_valid_gltf, command


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    # With no PATH there is no browser and no Node to lean on.
    ran = command("demo", "-o", folder, "--seed", "<i>3", PATH="")
    assert ran.returncode == 0, ran.stderr
    return folder


def test_the_page_links_every_file_and_keeps_the_seed_as_text(demo):
    page = (demo / "index.html").read_text(encoding="utf-8")
    linked = set(re.findall(r'(?:src|href)="([\w./-]+)"', page))
    assert all((demo / name).is_file() for name in linked)
    shown = {name.split("/")[0] for name in linked}
    assert shown == {path.name for path in demo.iterdir()} - {"index.html"}
    assert "&lt;i&gt;3" in page and "<i>3" not in page


def test_its_models_are_valid(demo):
    assert_valid_gltf(list(demo.glob("*.glb")))


def test_it_spares_an_edited_recipe(demo, tmp_path):
    (tmp_path / "index.html").write_bytes((demo / "index.html").read_bytes())
    (tmp_path / "site.toml").write_bytes(edited := (demo / "site.toml").read_bytes() + b"# mine")
    assert command("demo", "-o", tmp_path).returncode == 2
    assert (tmp_path / "site.toml").read_bytes() == edited


def test_it_spares_a_folder_of_other_work(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert command("demo", "-o", tmp_path).returncode == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
