"""A small file of each kind that users bring, its reader, and ways to damage it."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

import seedscape as ss
from seedscape.formats.palettes import read_palette
from seedscape.growth.land.importing import import_land
from seedscape.recipes.land import SiteLand

ROOT = Path(__file__).parent.parent
HILLS = np.arange(400).reshape(20, 20) * 37 % 251


def picture(pixels, kind):
    Image.fromarray(pixels).save(file := io.BytesIO(), kind)
    return file.getvalue()


def array(values):
    np.save(file := io.BytesIO(), values)
    return file.getvalue()


def heights(path):
    assert np.isfinite(import_land(SiteLand(heightmap=str(path)), 0, 200).heights).all()


SAMPLES = {
    "tree.toml": (ss.load, (ROOT / "tests/format-1/tree.toml").read_bytes()),
    "site.json": (ss.load, b'{"base": "valley", "lakes": [{"at": [1, 2]}], "land": {"cells": 33}}'),
    "bed.code": (lambda path: ss.load(path.read_text("latin-1")), ss.share("hedge").encode()),
    "a.gpl": (read_palette, b"GIMP Palette\nName: a\n#\n0 0 0 black\n255 200 10 gold\n"),
    "a.pal": (read_palette, b"JASC-PAL\n0100\n2\n0 0 0\n255 200 10\n"),
    "a.hex": (read_palette, b"000000\nffc80a\n"),
    "strip.png": (read_palette, picture(HILLS[:1].astype(np.uint8), "PNG")),
    "a.png": (heights, picture(HILLS.astype(np.uint16), "PNG")),
    "a.tif": (heights, picture(HILLS.astype(np.float32), "TIFF")),
    "a.npy": (heights, array(HILLS.astype(np.float32))),
    "a.txt": (read_palette, b";Paint.NET\nFF000000\nFFFFC80A\n"),
    "rgb.png": (heights, picture(HILLS[..., None].repeat(3, 2).astype(np.uint8), "PNG")),
    "a.r16": (heights, HILLS.astype("<u2").tobytes()),
    "a.asc": (heights, b"ncols 3\nnrows 2\ncellsize 10\nNODATA_value -9\n1.5 2 3\n4 -9 6\n"),
}


def damaged(content, chance):
    place, byte, kind, cut = chance.uniform(4)
    at = int(place**2 * len(content))
    news = [bytes([int(byte * 256)]), b"", b"0", b"9", b"-", b"e99", b"\xff\xff", b"[", b"\n"]
    new = news[int(kind * len(news))]
    return content[:at] + new + content[at + [0, len(new), len(new), 3, 9999][int(cut * 5)] :]
