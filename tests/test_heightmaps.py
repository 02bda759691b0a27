import json

import numpy as np
import png
import pytest
from PIL import Image

import seedscape as ss
from seedscape.recipes.land import SiteLand
from seedscape.recipes.site import Site

STEPS = (np.arange(40)[:, None] * 1000 + np.arange(60)).astype(np.uint16)
ESRI = (
    "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 60\ncellsize {}\nNODATA_value 999\n1 2 3\n4 5 999\n"
)


def grown(path, **land):
    return ss.grow(Site(land=SiteLand(heightmap=str(path), **land)))


def write_deep_colour(path):
    with path.open("wb") as file:
        png.Writer(60, 40, bitdepth=16, greyscale=False).write(file, STEPS.repeat(3, 1).tolist())


WRITERS = {
    "grey.PNG": lambda path: Image.fromarray(STEPS).save(path),
    "colour.png": write_deep_colour,
    "float.tif": lambda path: Image.fromarray(STEPS.astype(np.float32)).save(
        path, compression="tiff_lzw"
    ),
    "a.r16": lambda path: STEPS.astype("<u2").tofile(path),
    "a.npy": lambda path: np.save(path, STEPS),
}


@pytest.mark.parametrize("name", WRITERS)
def test_all_sixteen_bits_are_kept_the_right_way_up(name, tmp_path):
    WRITERS[name](tmp_path / name)
    site = grown(tmp_path / name, size=118, relief=60, raw_columns=60)
    assert site.cell == 2
    assert np.allclose(site.height, STEPS / STEPS.max() * 60, atol=1e-4)


def test_eight_bit_terraces_are_smoothed(tmp_path):
    Image.fromarray((np.arange(64) // 4).astype(np.uint8)[None].repeat(8, 0)).convert("RGB").save(
        tmp_path / "a.png"
    )
    rises = np.diff(grown(tmp_path / "a.png").height[4, 8:-8])
    assert rises.min() > rises.max() / 2


def test_an_esri_grid_gives_metres_and_its_own_size(tmp_path):
    (tmp_path / "a.asc").write_bytes(
        ("\ufeff" + ESRI.format(2).upper().replace("\n", " \r\n\r\n")).encode()
    )
    site = grown(tmp_path / "a.asc")
    assert site.cell == 2 and site.height[0].tolist() == [1, 2, 3] and 2 < site.height[1, 2] < 5


def test_cells_in_degrees_become_square_metres(tmp_path):
    (tmp_path / "a.asc").write_text(ESRI.format(0.001))
    tags = {
        33550: (0.001, 0.001, 0.0),
        33922: (0.0, 0.0, 0.0, 5.0, 60.0, 0.0),
        34735: (1, 1, 0, 1, 1024, 0, 1, 2),
        42113: "-9999",
    }
    Image.fromarray(np.array([[1, 2, 3], [4, 5, -9999]], np.float32)).save(
        tmp_path / "a.tif", tiffinfo=tags
    )
    for name in ("a.asc", "a.tif"):
        site = grown(tmp_path / name)
        assert (
            site.cell == pytest.approx(55.7, abs=0.2)
            and site.height.shape == (3, 3)
            and site.height.min() == 1
        )


@pytest.mark.parametrize("engine", [None, "unity", "unreal", "terrain3d"])
@pytest.mark.parametrize("name", ["a.r16", "a.png"])
def test_exported_heights_read_back_within_one_step(engine, name, tmp_path):
    cells = 127 if engine == "unreal" else 129
    site = ss.grow("savanna", set={"land.cells": cells}, engine=engine, masks=True)
    site.save(tmp_path / name)
    back, step = grown(tmp_path / name), np.ptp(site.height) / 65535
    assert back.cell == pytest.approx(site.cell) and np.abs(back.height - site.height).max() <= step
    raw = (
        np.fromfile(tmp_path / name, "<u2")
        if name == "a.r16"
        else np.array(Image.open(tmp_path / name))
    )
    first_row = site.height[-1 if engine == "unity" else 0]
    assert np.abs(raw.ravel()[:cells] * step + site.height.min() - first_row).max() <= step
    assert np.array_equal(np.array(Image.open(tmp_path / "a-water.png")) > 0, site.wet)
    assert (tmp_path / "a-grass.png").exists()


def test_engines_get_a_square_of_a_size_they_take(tmp_path):
    Image.fromarray(STEPS).save(tmp_path / "in.png")
    site = grown(tmp_path / "in.png", size=118, relief=51.2)
    for engine, side in (("unity", 65), ("unreal", 127)):
        ss.grow(site, engine=engine).save(tmp_path / "a.r16")
        note = json.loads((tmp_path / "a.r16.json").read_text())
        assert (tmp_path / "a.r16").stat().st_size == side * side * 2 and note[
            "size"
        ] == pytest.approx([118, 118])
    assert note["unreal_scale"][2] == pytest.approx(10)
    with pytest.raises(ss.SeedscapeError, match="--force"):
        site.save(tmp_path / "in.png")


def cut_png(path):
    Image.effect_noise((64, 64), 50).save(path)
    path.write_bytes(path.read_bytes()[:900])


@pytest.mark.parametrize(
    ("name", "write", "message"),
    [
        ("cut.png", cut_png, "cut off"),
        ("wide.png", lambda path: Image.new("L", (5000, 4)).save(path), "4,097"),
        ("huge.png", lambda path: Image.new("1", (20000, 20000)).save(path), "too large"),
        ("none.png", lambda path: None, "no such file"),
        ("oblong.raw", lambda path: STEPS.tofile(path), "land.raw_columns"),
        ("short.asc", lambda path: path.write_text(ESRI.format(2)[:-5]), "has 5 heights"),
        ("void.npy", lambda path: np.save(path, np.full((4, 4), np.nan)), "no heights"),
        ("cube.npy", lambda path: np.save(path, np.zeros((4, 4, 4))), "4 x 4 x 4"),
        ("a.jpg", lambda path: None, "a heightmap is a"),
    ],
)
def test_a_broken_heightmap_is_refused(name, write, message, tmp_path):
    write(tmp_path / name)
    with pytest.raises(ss.SeedscapeError, match=f"{name}.*{message}"):
        grown(tmp_path / name)


def test_floats_from_0_to_1_are_shares_of_the_relief(tmp_path):
    Image.fromarray(np.linspace(0, 1, 400, dtype=np.float32).reshape(20, 20)).save(
        tmp_path / "a.tif"
    )
    (tmp_path / "a.toml").write_text('kind = "site"\nland.heightmap = "a.tif"')
    assert np.ptp(ss.grow(tmp_path / "a.toml").height) == pytest.approx(51.2)
