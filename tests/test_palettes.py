import numpy as np
import pytest
from helpers import pixels_of
from PIL import Image

import seedscape as ss
from seedscape.basics.colour import decode, to_oklab
from seedscape.formats.palettes import read_palette
from seedscape.media.pixels.palettes import fit_ramp
from seedscape.media.pixels.ramps import Material, material_ramp

COLOURS = [(16, 24, 32), (48, 96, 64), (144, 176, 80), (240, 232, 192)]
FILES = {
    "a.gpl": "GIMP Palette\nName: x\nColumns: 4\n# note\n"
    + "".join(f"{r:3} {g:3}\t{b} 0\n" for r, g, b in COLOURS),
    "alpha.gpl": "GIMP Palette\nChannels: RGBA\n1 2 3 0 clear\n"
    + "".join(f"{r} {g} {b} 255 x\n" for r, g, b in COLOURS),
    "a.hex": "; note\n" + "".join(f"#{bytes(colour).hex()}\n" for colour in COLOURS),
    "a.pal": "JASC-PAL\n0100\n4\n" + "".join(f"{r} {g} {b}\n" for r, g, b in COLOURS),
    "a.txt": ";paint.net\n00ffffff\n" + "".join(f"FF{bytes(colour).hex()}\n" for colour in COLOURS),
}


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
    fitted = fit_ramp(material_ramp(Material("#5a9432"), "noon", 0), blues)
    assert (np.diff(to_oklab(decode(fitted / 255))[:, 0]) >= 0).all()
    assert len(np.unique(fitted, axis=0)) >= 3


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("notes.txt", b"Buy milk", "line 1, 'buy milk'"),
        ("empty.hex", b"", "0 colours"),
        ("alpha.hex", b"11223344\n55667788", "RRGGBB"),
        ("cut.pal", b"JASC-PAL\n0100\n8\n1 2 3\n4 5 6", "has 2"),
        ("riff.pal", b"RIFF\x00\x01PAL data", "JASC-PAL"),
        ("wide.gpl", b"GIMP Palette\n1 2 300", "0 to 255"),
        ("text.png", b"not a picture", "not a whole PNG"),
        ("a.ase", b"", "a palette is a"),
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
