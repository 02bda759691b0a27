import struct

import numpy as np
import pytest
from helpers import pixels_of
from palette_samples import (
    BINARY_FILES,
    COLOURS,
    FILES,
    exchange,
    riff,
    table,
)
from PIL import Image, ImageCms

import seedscape as ss
from seedscape.basics.chance import Stream
from seedscape.basics.colour import decode, to_oklab
from seedscape.basics.notices import notices
from seedscape.formats.palettes import read_palette
from seedscape.media.pixels.palettes import fit_ramp
from seedscape.media.pixels.ramps import PixelMaterial, material_ramp


@pytest.fixture
def read(tmp_path):
    def colours_of(name, content):
        (tmp_path / name).write_bytes(content)
        return list(map(tuple, read_palette(tmp_path / name).tolist()))

    return colours_of


@pytest.mark.parametrize("name", [*FILES, *BINARY_FILES])
def test_a_palette_is_known_by_its_content_whatever_it_is_called(name, read):
    content = BINARY_FILES.get(name) or FILES[name].encode()
    for called in (name, "a.txt", "a.pal", "a.png", "a.ase", "palette"):
        assert read(called, content) == COLOURS


def test_the_padding_of_a_table_with_no_count_is_no_colour(read):
    with pytest.warns(ss.SeedscapeWarning, match="after its first 4"):
        assert read("a.act", table(COLOURS)) == COLOURS
    assert read("a.act", table([(0, 0, 0), *COLOURS])) == [(0, 0, 0), *COLOURS]
    assert read("vga.pal", table([(0, 0, 0), (21, 42, 63)])) == [(0, 0, 0), (85, 170, 255)]


def test_grey_cmyk_and_lab_swatches(read):
    with pytest.warns(ss.SeedscapeWarning, match="CMYK"):
        inks = read("a.ase", exchange([("Gray", [0.2]), ("CMYK", (0, 1, 0.5, 0.2))]))
    assert inks == [(51, 51, 51), (204, 0, 102)]
    to_rgb = ImageCms.buildTransform(*map(ImageCms.createProfile, ("LAB", "sRGB")), "LAB", "RGB")
    for lightness, a, b in ((51, 10, -20), (153, -30, 40), (204, 15, 5), (10, 2, 1)):
        lab = Image.frombytes("LAB", (1, 1), struct.pack("Bbb", lightness, a, b))
        ours = read("a.ase", exchange([("LAB ", (lightness / 255, a, b)), ("Gray", [1])]))[0]
        assert ours == pytest.approx(to_rgb.apply(lab).getpixel((0, 0)), abs=2)


def test_which_end_of_eight_digits_is_the_opacity(read):
    assert read("a.txt", b"#ff0000ff\n#ffff00ff") == [(255, 0, 0), (255, 255, 0)]
    assert read("a.txt", b"ff0000ff\nffff00ff") == [(0, 0, 255), (255, 0, 255)]
    assert read("a.txt", b"#ff000080\n#abc") == [(170, 187, 204), (255, 0, 0)]
    assert read("a.txt", b";paint.net\n800000ff\n40ff00ff") == [(0, 0, 255), (255, 0, 255)]


@pytest.mark.parametrize("name", FILES)
def test_each_text_format_however_it_was_saved(name, tmp_path):
    (tmp_path / name).write_text(FILES[name])
    messy = tmp_path / f"messy-{name.upper()}"
    messy.write_bytes(("\ufeff" + FILES[name].upper().replace("\n", " \r\n\r\n")).encode())
    assert (
        read_palette(tmp_path / name).tolist()
        == read_palette(messy).tolist()
        == list(map(list, COLOURS))
    )


def test_a_png_strip_gives_the_only_colours_of_every_file_and_is_never_overwritten(tmp_path):
    strip = tmp_path / "strip.png"
    Image.fromarray(np.array([COLOURS], np.uint8).repeat(8, 1)).save(strip)
    sprite = ss.paint(
        "fruit-tree", palette=strip, outline=True, shadow=True, ground=True, layers=True
    )
    sprite.save(tmp_path / "out/a.png")
    for path in (tmp_path / "out").iterdir():
        assert set(map(tuple, pixels_of(path.read_bytes())[..., :3].reshape(-1, 3))) <= set(COLOURS)
    assert len(sprite.picture.colours) == 4
    with pytest.raises(ss.SeedscapeError, match="--force"):
        sprite.save(tmp_path / "strip.json")


def test_a_ramp_stays_in_order_and_distinct_where_nearest_colour_would_flatten_it():
    blues = np.array(
        [(0, 0, 60), (0, 0, 140), (60, 60, 220), (150, 150, 255), (90, 140, 60)], np.uint8
    )
    fitted = fit_ramp(material_ramp(PixelMaterial("#5a9432"), "noon", 0), blues)
    assert (np.diff(to_oklab(decode(fitted / 255))[:, 0]) >= 0).all()
    assert len(np.unique(fitted, axis=0)) >= 3


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("notes.txt", b"Buy milk", "line 1, 'buy milk'"),
        ("empty.hex", b"", "0 colours"),
        ("alpha.hex", b"11223344\n55667788", "RRGGBB"),
        ("cut.pal", b"JASC-PAL\n0100\n8\n1 2 3\n4 5 6", "has 2"),
        ("riff.pal", riff(COLOURS)[:-3], "cut short"),
        ("wide.gpl", b"GIMP Palette\n1 2 300", "0 to 255"),
        ("cut.png", b"\x89PNG\r\n", "not a whole picture"),
        ("cut.ase", exchange([("RGB ", (0, 0, 0))] * 3)[:-20], "cut short"),
        ("nan.ase", exchange([("RGB ", (0, 0, float("nan")))]), "not a number"),
        ("hsv.ase", exchange([("HSV ", (0, 0, 0))]), "HSV"),
        ("cut.act", bytes(700), "768 or 772"),
        ("krita.kpl", b"PK\3\4", "Give a .gpl"),
        ("wide.hex", "102030\n405060".encode("utf-16"), "UTF-8"),
    ],
)
def test_what_is_no_palette_is_refused(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ss.SeedscapeError, match=f"{name}.*{message}"):
        ss.paint("oak", palette=tmp_path / name)


def test_a_soft_green_takes_a_strong_green_before_a_grey():
    palette = ["#000000", "#1d2b53", "#5f574f", "#008751", "#00e436", "#c2c3c7", "#fff1e8"]
    pixels = ss.paint("pine", palette=palette).pixels[0, :80].astype(int)
    red, green, _, _ = pixels[pixels[..., 3] > 0].T
    assert (green > red + 60).mean() > 0.3 and not (red > 150).any()


def test_a_cloud_s_reflection_is_not_pushed_from_blue_to_purple():
    mirrored = np.array([(107, 152, 202)] * 2 + [(115, 158, 204)] * 2, np.uint8)
    palette = np.array([(40, 36, 50), (76, 154, 230), (168, 132, 240), (255, 255, 255)], np.uint8)
    assert (fit_ramp(mirrored, palette) == palette[1]).all()


@pytest.mark.parametrize("name", BINARY_FILES)
def test_a_damaged_palette_is_read_or_refused(name, read):
    content, chance, refused = BINARY_FILES[name], Stream(1, name), 0
    for _ in range(40):
        damaged = np.frombuffer(content, np.uint8).copy()
        damaged[chance.integers(len(content), 3)] = chance.integers(256, 3)
        for length in (len(content), chance.integers(len(content), 1)[0]):
            try:
                with notices():
                    assert 2 <= len(read(name, damaged[:length].tobytes())) <= 256
            except ss.SeedscapeError:
                refused += 1
    assert refused
