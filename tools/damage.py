"""A small file of each kind that users bring, its reader, and ways to damage it."""

import io
import json
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import png
import rasterio
from palette_samples import BINARY_FILES, FILES
from PIL import Image

import seedscape as ss
from seedscape.formats.palettes import read_palette
from seedscape.growth.land.importing import import_land
from seedscape.recipes.land import SiteLand

ROOT = Path(__file__).parent.parent
HILLS = np.arange(400).reshape(20, 20) * 37 % 251
GREYS = HILLS.astype(np.uint8)
UTM = {"crs": "EPSG:32633", "transform": rasterio.Affine(10, 0, 500_000, 0, -10, 4_000_000)}
TURNED_DEGREES = {"crs": "EPSG:4326", "transform": rasterio.Affine(0, 1e-4, 7, 1e-4, 0, 46)}
TILES = {"tiled": True, "blockxsize": 16, "blockysize": 16}
ESRI_GRID = b"ncols 3\nnrows 2\ncellsize 10\nNODATA_value -9\n1.5 2 3\n4 -9 6\n"
NOTE = {"rows": 20, "columns": 20, "cell": 2, "lowest": 1, "highest": 9, "first_row": "south"}
INSERTS = [b"", b"0", b"9", b"-", b"e99", b"\xff\xff", b"\0\0", b"[", b"\n"]


def picture(pixels, kind, mode=None):
    image = Image.fromarray(pixels)
    image.convert(mode or image.mode).save(file := io.BytesIO(), kind)
    return file.getvalue()


def deep_colour():
    rows = (HILLS * 257).repeat(3, 1).tolist()
    png.Writer(20, 20, greyscale=False, bitdepth=16).write(file := io.BytesIO(), rows)
    return file.getvalue()


def tile(numbers):
    """A web map's, whose channels are the digits of each number."""
    return picture(np.dstack([numbers >> shift & 255 for shift in (16, 8, 0)]).astype("u1"), "PNG")


def geotiff(dtype, bands=1, **profile):
    with rasterio.MemoryFile() as file, warnings.catch_warnings(action="ignore"):
        with file.open("GTiff", 20, 20, bands, dtype=dtype, **profile) as tiff:
            tiff.write(np.stack([HILLS] * bands).astype(dtype))
        return file.read()


def array(values):
    np.save(file := io.BytesIO(), values)
    return file.getvalue()


def heights(path):
    assert np.isfinite(import_land(SiteLand(heightmap=str(path)), 0, 200).heights).all()


def beside(name, content, read, side_file):
    """Reads a whole file, for the sake of a damaged one that goes with it."""
    (path := side_file.with_name(name)).write_bytes(content)
    read(path)


def code(path):
    ss.load(path.read_text("latin-1"))


PLAIN_TIFF, RAW = picture(HILLS.astype(np.float32), "TIFF"), HILLS.astype("<u2").tobytes()
HEIGHTMAPS = {
    "a.png": picture(HILLS.astype(np.uint16), "PNG"),
    "rgb.png": picture(GREYS, "PNG", "RGB"),
    "deep.png": deep_colour(),
    "10-906-404.png": tile(100_000 + HILLS * 47),
    "terrarium.png": tile((32_768 + HILLS) * 256 + HILLS.T),
    "a.jpg": picture(GREYS * (HILLS > 40), "JPEG"),
    "a.webp": picture(GREYS, "WEBP", "RGBA"),
    "a.bmp": picture(GREYS, "BMP", "P"),
    "a.tif": PLAIN_TIFF,
    "utm.tif": geotiff("int16", compress="lzw", predictor=2, nodata=0, **UTM),
    "turned.tif": geotiff("float32", compress="deflate", bigtiff="yes", **TILES, **TURNED_DEGREES),
    "rgb.tif": geotiff("uint8", 3, compress="packbits", endianness="big", **UTM),
    "a.npy": array(HILLS.astype(np.float32)),
    "a.r16": RAW,
    "a.r32": HILLS.astype("<f4").tobytes(),
    "N46E007.hgt": np.resize(HILLS, (61, 61)).astype(">i2").tobytes(),
    "a.asc": ESRI_GRID,
}
WITH_TIFF, WITH_GRID = (
    partial(beside, *whole, heights) for whole in (("b.tif", PLAIN_TIFF), ("c.asc", ESRI_GRID))
)
SAMPLES = {
    "tree.toml": (ss.load, (ROOT / "tests/format-1/tree.toml").read_bytes()),
    "site.json": (ss.load, b'{"base": "valley", "lakes": [{"at": [1, 2]}], "land": {"cells": 33}}'),
    **{
        f"{name}.toml": (
            ss.load,
            (ROOT / f"src/seedscape/recipes/presets/{name}.toml").read_bytes(),
        )
        for name in ("crag", "cottage", "ship", "norse", "farm")
    },
    "biome.toml": (
        partial(beside, "a.json", b'{"kind": "site", "biome": "biome.toml"}', ss.load),
        (ROOT / "src/seedscape/recipes/biomes/desert.toml").read_bytes(),
    ),
    "bed.code": (code, ss.share("hedge").encode()),
    **{name: (heights, content) for name, content in HEIGHTMAPS.items()},
    "b.tfw": (WITH_TIFF, b"10\n0\n0\n-10\n500000\n4000000\n"),
    "b.tif.msk": (WITH_TIFF, picture(GREYS, "TIFF")),
    "c.prj": (WITH_GRID, rasterio.CRS.from_epsg(2227).to_wkt().encode()),
    "d.r16.json": (partial(beside, "d.r16", RAW, heights), json.dumps(NOTE).encode()),
    **{name: (read_palette, FILES[name].encode()) for name in ("a.gpl", "a.pal", "a.hex", "a.txt")},
    **{
        name: (read_palette, BINARY_FILES[name])
        for name in BINARY_FILES
        if name.startswith(("riff", "keyed", "adobe", "named", "sprite", "old", "strip"))
    },
}


def damaged(content, chance):
    """With a few bytes put in, changed or cut out, most often near the start."""
    place, byte, kind, cut = chance.uniform(4)
    at = int(place**2 * len(content))
    inserts = [bytes([int(byte * 256)]), *INSERTS]
    new = inserts[int(kind * len(inserts))]
    return content[:at] + new + content[at + [0, len(new), len(new), 3, 9999][int(cut * 5)] :]
