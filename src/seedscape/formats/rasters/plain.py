"""Grids of bare numbers: ESRI ASCII, SRTM, raw and NumPy's own."""

import codecs
import io
import math
import re

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.basics.errors import SeedscapeError, quote
from seedscape.basics.files import MEGABYTE
from seedscape.formats.rasters.gdal import read_projection
from seedscape.formats.rasters.georeferencing import (
    DEGREES,
    System,
    Transform,
    ground_spacing,
    placed,
)
from seedscape.formats.rasters.records import Heightmap, Source, projection_file

# A line of an ESRI grid that starts with a word.
HEADING = re.compile(rb"\s*+(?!nan\b)([a-z][^\r\n]{0,200})", re.IGNORECASE)
MOST_HEADINGS, MOST_BYTES_TO_A_HEIGHT = 32, 100
# A megabyte or so of whole words.
CHUNK = re.compile(rb".{1,1000000}\S*", re.DOTALL)
SRTM_CORNER = re.compile(r"([NS])([0-8][0-9]|90)_?[EW][01][0-9][0-9]", re.IGNORECASE)
SRTM_VOID = -32768
# Bytes in the wrong order make land at least this many times rougher.
CLEARLY_ROUGHER = 1.25


def projection_beside(source: Source) -> System | None:
    path = projection_file(source.path)
    if not path:
        return None
    try:
        system = read_projection(path)
    except ValueError:
        system = None
    if not system and source.hints.cell_unit == "auto":
        source.notify(
            f"{path.name} holds no coordinate system that can be read, and is left out."
            " Set land.cell_unit."
        )
    return system


def read_esri(source: Source) -> Heightmap:
    """Not by GDAL, which takes a word that is no number for 0, and a short file for a whole one."""
    # ArcGIS writes the decimal mark of its user's language.
    text = source.content.removeprefix(codecs.BOM_UTF8).replace(b",", b".")
    header, start = _esri_header(text)
    rows, columns = int(header["nrows"]), int(header["ncols"])
    source.check_shape((rows, columns))
    if len(text) > rows * columns * MOST_BYTES_TO_A_HEIGHT + MEGABYTE:
        raise SeedscapeError(f"it is far too long for {columns} x {rows} heights.")
    chunks = CHUNK.finditer(text.rstrip(b"\x1a"), start)
    values = np.concatenate([np.zeros(0), *(_numbers(chunk[0].split()) for chunk in chunks)])
    if len(values) != rows * columns:
        raise SeedscapeError(
            f"it has {len(values):,} heights, and {columns} x {rows} needs {rows * columns:,}."
        )
    values[values == header.get("nodata_value", -9999)] = np.nan
    found = Heightmap(values.reshape(rows, columns), True)
    east = header.get("cellsize", header.get("dx", 0))
    south = header.get("dy", east)
    if not (east > 0 and south > 0):
        return found
    left = header.get("xllcorner", header.get("xllcenter", 0))
    bottom = header.get("yllcorner", header.get("yllcenter", 0))
    grid = Transform(east, 0, left, 0, -south, bottom + south * rows)
    return placed(source, found, grid, projection_beside(source))


def _esri_header(text: bytes) -> tuple[dict[str, float], int]:
    """Its numbers by name, and where the heights start."""
    header, start = dict[str, float](), 0
    while len(header) < MOST_HEADINGS and (heading := HEADING.match(text, start)):
        words, start = heading[1].lower().split(), heading.end()
        if len(words) != 2:
            line = quote(heading[1].decode(errors="replace"))
            raise SeedscapeError(f"the line {line} is not a name and a number.")
        name = words[0].decode()
        if name in header:
            raise SeedscapeError(f"{quote(name)} is given twice.")
        header[name] = float(_numbers(words[1:])[0])
    if not {"ncols", "nrows"} <= header.keys():
        raise SeedscapeError(
            "an ESRI grid is ASCII text that starts with ncols and nrows, and this is not."
        )
    return header, start


def _numbers(words: list[bytes]) -> Floats:
    numbers: list[float] = []
    try:
        numbers.extend(map(float, words))
    except ValueError:
        word = quote(words[len(numbers)].decode(errors="replace"))
        raise SeedscapeError(f"{word} is not a number. Only spaces may part numbers.") from None
    return np.array(numbers)


def read_srtm(source: Source) -> Heightmap:
    """One degree each way. Only its name says where, and GDAL refuses a tile that was renamed."""
    count = len(source.content) // 2
    # Far north, some tiles have half as many columns.
    rows, columns = (3601, 1801) if count == 3601 * 1801 else (math.isqrt(count),) * 2
    if rows * columns * 2 != len(source.content) or (rows - 1) % 60:
        raise SeedscapeError(
            f"its {len(source.content):,} bytes are no SRTM tile, which is 1,201 or 3,601 cells"
            " square. It may be cut off, or still zipped."
        )
    source.check_shape((rows, columns))
    stored = np.frombuffer(source.content, ">i2").reshape(rows, columns)
    latitude = 0.0
    if corner := SRTM_CORNER.search(source.path.name):
        latitude = int(corner[2]) * (1 if corner[1] in "Nn" else -1) + 0.5
    else:
        source.notify(
            "its name gives no latitude, so it is as wide as at the equator."
            " Give it back its own name, such as N46E007.hgt."
        )
    spacing = ground_spacing(1 / (columns - 1), 1 / (rows - 1), latitude, DEGREES)
    return Heightmap(np.where(stored == SRTM_VOID, np.nan, stored), True, 0.0, spacing, 1.0)


def read_raw(source: Source) -> Heightmap:
    is_float = source.path.suffix.lower() == ".r32"
    stored = np.dtype("<f4" if is_float else "<u2")
    size, count = len(source.content), len(source.content) // stored.itemsize
    columns = source.raw_columns or math.isqrt(count)
    is_whole = columns > 0 and size % (stored.itemsize * columns) == 0
    if not is_whole or not (source.raw_columns or columns * columns == count):
        shape = "whole rows" if source.raw_columns else "square"
        raise SeedscapeError(
            f"its {size:,} bytes are no {shape} of {stored.itemsize * 8}-bit heights."
            " Give its width as land.raw_columns."
        )
    source.check_shape((count // columns, columns))
    little = np.frombuffer(source.content, stored).reshape(-1, columns)
    order = source.hints.byte_order
    if order == "auto":
        order = _byte_order(source, little)
    return Heightmap((little if order == "little" else little.byteswap()).astype(float), is_float)


def _byte_order(source: Source, little: np.ndarray) -> str:
    """The one that makes the smoother land, judged on some pairs of rows."""
    first = np.arange(0, len(little) - 1, len(little) // 128 + 1)
    pairs = np.stack([little[first], little[first + 1]])
    as_little, as_big = _roughness(pairs), _roughness(pairs.byteswap())
    if as_little > as_big * CLEARLY_ROUGHER:
        return "big"
    # Where one byte holds it all, either order gives the same shape.
    if as_big <= as_little * CLEARLY_ROUGHER and not math.isclose(as_little, as_big):
        source.notify(
            "its bytes could be in either order, and are taken as little-endian."
            ' Set land.byte_order to "little" or "big".'
        )
    return "little"


def _roughness(pairs: np.ndarray) -> float:
    """The root mean square of the steps between neighbours, over that of the heights."""
    values = pairs.astype(float)
    if not np.isfinite(values).any():
        return math.inf
    values[~np.isfinite(values)] = 0
    steps = np.square(np.diff(values, axis=0)).mean() + np.square(np.diff(values, axis=2)).mean()
    return math.sqrt(steps / values.var()) if steps else 0.0


def read_npy(source: Source) -> Heightmap:
    array = np.lib.format.read_array(io.BytesIO(source.content))
    if array.dtype.kind not in "fiu":
        raise SeedscapeError(f"it holds {array.dtype}, not heights.")
    source.check_shape(array.shape)
    step = 1.0 if array.dtype == np.uint8 else 0.0
    return Heightmap(array.astype(np.float64), array.dtype.kind != "u", step)
