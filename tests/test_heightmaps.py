import json
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import png
import pytest
from helpers import ground_of, python
from PIL import Image

import seedscape as ss
from seedscape.basics.noise import fractal, lattice
from seedscape.basics.notices import notices
from seedscape.formats.heightmaps import heightmap_files
from seedscape.recipes.land import SiteLand
from seedscape.recipes.site import Site

STEPS = (np.arange(40)[:, None] * 1000 + np.arange(60)).astype(np.uint16)
ESRI = (
    "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 60\ncellsize {}\nNODATA_value 999\n1 2 3\n4 5 999\n"
)


def grown(path, **land):
    return ss.grow(Site(land=SiteLand(heightmap=str(path), **land)))


def hills(seed, side=64):
    """From 0 to 1."""
    noise = fractal(seed, "hills", *np.indices((side, side)) * 3 / side, 5)
    return (noise - noise.min()) / np.ptp(noise)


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
    "big-endian.raw": lambda path: STEPS.astype(">u2").tofile(path),
    "a.r32": lambda path: (STEPS / 65535).astype("<f4").tofile(path),
    "big-endian.r32": lambda path: (STEPS / 65535).astype(">f4").tofile(path),
    "plain.tif": lambda path: Image.fromarray(STEPS).save(path),
    "tiff.png": lambda path: Image.fromarray(STEPS).save(path, "TIFF"),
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
    wet = site.wet[::-1] if engine == "unity" else site.wet
    assert np.array_equal(np.array(Image.open(tmp_path / "a-water.png")) > 0, wet)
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
        ("huge.png", lambda path: Image.new("1", (10000, 10000)).save(path), "too large"),
        ("none.png", lambda path: None, "no such file"),
        ("oblong.raw", lambda path: STEPS.tofile(path), "land.raw_columns"),
        ("short.asc", lambda path: path.write_text(ESRI.format(2)[:-5]), "has 5 heights"),
        ("void.npy", lambda path: np.save(path, np.full((4, 4), np.nan)), "no heights"),
        ("cube.npy", lambda path: np.save(path, np.zeros((4, 4, 4))), "4 x 4 x 4"),
        ("a.xcf", lambda path: None, "a heightmap is a"),
        (
            "word.asc",
            lambda path: path.write_text(ESRI.format(2).replace("5", "x5")),
            "'x5' is not",
        ),
        ("cut.hgt", lambda path: path.write_bytes(bytes(5000)), "no SRTM tile"),
        ("text.png", lambda path: path.write_text("<html>"), "not what its name says"),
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


def tile(metres, encoding):
    number = (metres + 10_000) * 10 if encoding == "terrain-rgb" else (metres + 32_768) * 256
    digits = np.rint(number).astype(int)[..., None] >> np.array([16, 8, 0]) & 255
    return Image.fromarray(digits.astype(np.uint8))


@pytest.mark.parametrize("encoding", ["terrain-rgb", "terrarium"])
@pytest.mark.parametrize(
    ("low", "high"), [(14, 3751), (2, 20), (-40, 180), (-5000, 4000), (1030, 1200), (3000, 8800)]
)
@pytest.mark.parametrize("digits", [0, 3])
def test_a_web_maps_tile_gives_its_metres(encoding, low, high, digits, tmp_path):
    metres = np.round(low + hills(high) * (high - low), digits)
    tile(metres, encoding).save(tmp_path / "a.png")
    assert np.abs(ground_of(tmp_path / "a.png", size=900)[0] - metres).max() < 0.051


def test_a_tile_is_as_wide_as_its_name_says_or_the_guess_is_told(tmp_path):
    (tmp_path / "10/906").mkdir(parents=True)
    for name in ("10/906/404.png", "fuji-10-906-404@2x.webp", "fuji.png"):
        tile(hills(1) * 3000, "terrain-rgb").save(tmp_path / name, lossless=True)
    for name in ("10/906/404.png", "fuji-10-906-404@2x.webp"):
        assert ground_of(tmp_path / name)[1] * 64 == pytest.approx(31_950, rel=0.005)
    with pytest.warns(ss.SeedscapeWarning, match=r"30,000 m. Set land.size"):
        ground_of(tmp_path / "fuji.png")


COLOURED = {
    "tints": lambda h: [90 + h * 70, 200 - h * 120, 40 + h * 30],
    "normals": lambda h: [
        128 + np.gradient(h)[0] * 200,
        128 + np.gradient(h)[1] * 200,
        h * 0 + 250,
    ],
    "no red": lambda h: [h * 0, h * 255, 255 - h * 255],
    "half red": lambda h: [h * 0 + 128, h * 255, h * 100],
    "painted": lambda h: [np.where(h > 0.5, *pair) for pair in ((150, 100), (60, 200), (9, 250))],
}


@pytest.mark.parametrize("name", COLOURED)
def test_an_ordinary_colour_picture_is_its_brightness_and_that_is_told(name, tmp_path):
    picture = Image.fromarray(np.dstack(COLOURED[name](hills(2))).astype(np.uint8))
    picture.save(tmp_path / "colour.png")
    picture.convert("L").save(tmp_path / "grey.png")
    with pytest.warns(ss.SeedscapeWarning, match="land.encoding"):
        found = ground_of(tmp_path / "colour.png")[0]
    assert np.array_equal(found, ground_of(tmp_path / "grey.png")[0])
    assert np.array_equal(found, ground_of(tmp_path / "colour.png", encoding="grey")[0])


def shuffled_palette(grey):
    picture = Image.fromarray((np.array(grey).astype(int) * 7 % 256).astype(np.uint8))
    picture.putpalette(np.argsort(np.arange(256) * 7 % 256).repeat(3).tolist())
    return picture


GREYS = {
    "rgba.png": lambda grey: grey.convert("RGBA"),
    "la.png": lambda grey: grey.convert("LA"),
    "palette.png": shuffled_palette,
    "palette.tif": shuffled_palette,
    "alpha.png": lambda grey: Image.merge("LA", [grey.point(lambda _: 255), grey]),
    "clear.png": lambda grey: Image.merge("LA", [grey, grey.point(lambda _: 0)]),
    "rgb.tif": lambda grey: grey.convert("RGB"),
    "grey.tif": lambda grey: grey,
    "a.bmp": lambda grey: grey,
    "a.JPG": lambda grey: grey.convert("RGB"),
}


@pytest.mark.parametrize("name", GREYS)
@pytest.mark.parametrize("greys", [(0, 255), (100, 160)])
def test_a_grey_picture_is_the_same_however_it_is_saved(name, greys, tmp_path):
    grey = Image.fromarray((greys[0] + hills(3) * np.ptp(greys)).astype(np.uint8))
    grey.save(tmp_path / "plain.png")
    GREYS[name](grey).save(tmp_path / name, **({"quality": 100} if name == "a.JPG" else {}))
    error = np.abs(ground_of(tmp_path / name)[0] - ground_of(tmp_path / "plain.png")[0]).max()
    assert error <= (2 if name == "a.JPG" else 0)


@pytest.mark.parametrize("engine", [None, "unity"])
@pytest.mark.parametrize("mode", ["L", "RGBA", "P"])
def test_an_export_saved_again_with_eight_bits_keeps_its_relief(engine, mode, tmp_path):
    site = ss.grow("savanna", set={"land.cells": 65}, engine=engine)
    site.save(path := tmp_path / "a.png")
    Image.fromarray(np.rint(np.array(Image.open(path)) / 257).astype(np.uint8)).convert(mode).save(
        path
    )
    heights, cell = ground_of(path)
    assert cell == site.cell and np.abs(heights - site.height).max() < np.ptp(site.height) / 250
    assert heightmap_files(path) == [path, tmp_path / "a.png.json"]
    Image.open(path).resize((40, 40)).save(path)
    with pytest.raises(ss.SeedscapeError, match=r"a\.png\.json.*65 x 65.*40 x 40.*delete it"):
        ground_of(path)


@pytest.mark.parametrize(("low", "high"), [(0, 65535), (90, 400), (5000, 7000)])
def test_a_raws_byte_order_is_found(low, high, tmp_path):
    steps = np.rint(low + hills(4) * (high - low))
    for order in "<>":
        steps.astype(order + "u2").tofile(tmp_path / "a.raw")
        assert np.allclose(ground_of(tmp_path / "a.raw", relief=1)[0], (steps - low) / (high - low))


def test_a_byte_order_in_doubt_is_told(tmp_path):
    noise = (lattice(1, *np.indices((32, 32))) * 65535).astype(">u2")
    noise.tofile(tmp_path / "a.raw")
    with pytest.warns(ss.SeedscapeWarning, match="land.byte_order"):
        ground_of(tmp_path / "a.raw")
    assert ground_of(tmp_path / "a.raw", byte_order="big")[0].argmax() == noise.argmax()


def test_a_file_past_the_limit_of_cells_can_be_shrunk(tmp_path):
    Image.fromarray(np.arange(5000, dtype=np.uint16)[None].repeat(100, 0)).save(tmp_path / "a.png")
    heights, _ = ground_of(tmp_path / "a.png", cells=501, relief=500)
    assert heights.shape == (11, 501) and np.allclose(heights[5], np.arange(501), atol=0.2)


def test_reading_from_threads_leaves_the_hosts_warnings_alone(tmp_path):
    names = ["grey.PNG", "float.tif", "a.npy", "colour.png"]
    for name in names:
        WRITERS[name](tmp_path / name)
    filters, interval = list(warnings.filters), sys.getswitchinterval()

    def read(name):
        with notices() as told:
            assert ground_of(tmp_path / name)[0].shape == STEPS.shape and not told
        return warnings.filters == filters

    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert all(pool.map(read, names * 15))
    finally:
        sys.setswitchinterval(interval)
    assert warnings.filters == filters


def test_only_a_survey_file_loads_rasterio(tmp_path):
    WRITERS["grey.PNG"](tmp_path / "a.png")
    script = """import sys
from seedscape.growth.sites.ground import base_land, Site, SiteLand
base_land(Site(land=SiteLand(heightmap="a.png")))
base_land(Site(land=SiteLand(cells=16, erosion=0)))
print("rasterio" in sys.modules)"""
    assert python("-c", script, cwd=tmp_path).stdout.strip() == "False"


def test_a_note_is_read_whatever_the_case_of_its_name(tmp_path):
    Image.fromarray(STEPS).save(tmp_path / "in.png")
    grown(tmp_path / "in.png", size=118, relief=51.2).save(tmp_path / "a.r16")
    (tmp_path / "a.r16.json").rename(tmp_path / "a.r16.JSON")
    assert np.ptp(grown(tmp_path / "a.r16").height) == pytest.approx(51.2, abs=0.1)
