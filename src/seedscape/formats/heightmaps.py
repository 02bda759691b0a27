"""Heightmap files as arrays, and arrays as 16-bit heights with a note."""

import json
import math
import struct
import zlib
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.basics.errors import SeedscapeError, blaming, choose
from seedscape.basics.files import read_limited, read_text
from seedscape.formats.rasters.geotiff import read_tiff
from seedscape.formats.rasters.pictures import read_picture
from seedscape.formats.rasters.plain import read_esri, read_npy, read_raw, read_srtm
from seedscape.formats.rasters.records import (
    METRES_PER_FOOT,
    Heightmap,
    Hints,
    Source,
    mask_file,
    projection_file,
    side_file,
    world_file,
)
from seedscape.formats.rasters.voids import clear_impossible, clear_markers

MEGABYTES = 256
STEPS, COARSE_STEPS = 65535, 255
TIFF_STARTS = (b"II", b"MM")
HEIGHT_UNITS = {"metres": 1.0, "feet": METRES_PER_FOOT}
NOTED_SUFFIXES = (".png", ".r16", ".raw")
# What the decoders raise for a damaged file.
DAMAGE = (
    *(OSError, ValueError, TypeError, SyntaxError, EOFError, ArithmeticError, MemoryError),
    *(TokenError, struct.error, zlib.error),
)


def _read_image(source: Source) -> Heightmap:
    return (read_tiff if source.content.startswith(TIFF_STARTS) else read_picture)(source)


READERS = {
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff"), _read_image),
    **dict.fromkeys((".r16", ".raw", ".r32"), read_raw),
    ".asc": read_esri,
    ".hgt": read_srtm,
    ".npy": read_npy,
}


def note_path(path: Path) -> Path:
    """The JSON beside exported heights."""
    return path.with_name(path.name + ".json")


def _note_file(path: Path) -> Path | None:
    return side_file(path, note_path(path).name)


def heightmap_files(path: Path) -> list[Path]:
    """The heightmap, and every file that is there beside it and is read with it."""
    suffix = path.suffix.lower()
    beside: list[Path | None] = []
    if suffix in NOTED_SUFFIXES:
        beside = [_note_file(path)]
    elif suffix == ".asc":
        beside = [projection_file(path)]
    elif suffix in (".tif", ".tiff"):
        beside = [projection_file(path), world_file(path), mask_file(path)]
    return [path, *filter(None, beside)]


def read_heightmap(path: Path, most_side: int, raw_columns: int, hints: Hints) -> Heightmap:
    suffix = path.suffix.lower()
    if suffix not in READERS:
        raise SeedscapeError(f"{path}: a heightmap is a {', '.join(READERS)} file.")
    content = read_limited(path, MEGABYTES, "heightmap")
    note = _read_note(noted) if suffix in NOTED_SUFFIXES and (noted := _note_file(path)) else {}
    if note:
        raw_columns = raw_columns or note["columns"]
        if hints.byte_order == "auto":
            hints = hints._replace(byte_order="little")
    try:
        with blaming(path), np.errstate(all="ignore"):
            found = READERS[suffix](Source(path, content, hints, raw_columns, most_side))
            if hints.encoding not in ("auto", "grey") and not found.is_tile:
                raise SeedscapeError(
                    f"land.encoding is {hints.encoding}, but this is no picture in 8-bit colour."
                )
            if not note or found.is_tile:
                return _in_metres(found, hints)
    except DAMAGE:
        raise SeedscapeError(
            f"{path}: cannot read this heightmap: it is damaged, cut off or not what its name says."
        ) from None
    return _as_noted(found, note, path)


def _in_metres(found: Heightmap, hints: Hints) -> Heightmap:
    """Where its numbers are lengths at all."""
    unit = HEIGHT_UNITS.get(hints.height_unit, found.unit)
    if not found.in_metres and hints.height_unit == "auto":
        return found
    values = found.values
    if not found.is_tile:
        clear_markers(values)
    if unit:
        values *= unit
    clear_impossible(values)
    # Terrain tools write floats from 0 to 1, which are fractions of the relief and not metres.
    is_normalised = not (unit or found.spacing or ((values < 0) | (values > 1)).any())
    return found._replace(in_metres=not is_normalised, step=found.step * (unit or 1))


def _as_noted(found: Heightmap, note: dict[str, Any], path: Path) -> Heightmap:
    rows, columns = found.values.shape
    if (rows, columns) != (note["rows"], note["columns"]):
        raise SeedscapeError(
            f"{note_path(path)}: it is the note of {note['columns']} x {note['rows']} heights, and"
            f" {path.name} has {columns} x {rows}. Mend its rows, columns and cell, or delete it."
        )
    # A paint program may have saved it again with 8 bits.
    step = (note["highest"] - note["lowest"]) / (COARSE_STEPS if found.step else STEPS)
    values = note["lowest"] + found.values * step
    values = values[::-1] if note["first_row"] == "south" else values
    return Heightmap(values, True, found.step * abs(step), (note["cell"], note["cell"]))


def quantised(heights: Floats, cell: float, south_first: bool) -> tuple[np.ndarray, dict[str, Any]]:
    """16-bit steps over the whole range of heights, and the note that turns them back."""
    low, high = float(heights.min()), float(heights.max())
    steps = np.rint((heights.astype(float) - low) * (STEPS / max(high - low, 1e-9))).astype("<u2")
    rows, columns = steps.shape
    note = {
        "columns": columns,
        "rows": rows,
        "cell": cell,
        "size": [(columns - 1) * cell, (rows - 1) * cell],
    }
    note |= {"lowest": low, "highest": high, "first_row": "south" if south_first else "north"}
    return np.ascontiguousarray(steps[::-1] if south_first else steps), note


def _read_note(path: Path) -> dict[str, Any]:
    try:
        note = json.loads(read_text(path, 1, "note"))
        numbers = {key: float(note[key]) for key in ("cell", "lowest", "highest")}
        if all(map(math.isfinite, numbers.values())) and numbers["cell"] > 0:
            with blaming(path):
                first_row = choose("first_row", note["first_row"], ("north", "south"))
            counts = {key: int(note[key]) for key in ("rows", "columns")}
            return numbers | counts | {"first_row": first_row}
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        pass
    raise SeedscapeError(f"{path}: it needs rows, columns, cell, lowest, highest and first_row.")
