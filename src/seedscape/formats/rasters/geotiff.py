"""TIFF and GeoTIFF."""

from typing import Any

import numpy as np

from seedscape.basics.arrays import Flags
from seedscape.basics.errors import SeedscapeError, fold
from seedscape.basics.files import read_limited, read_text
from seedscape.formats.rasters.gdal import opened_tiff, system_of
from seedscape.formats.rasters.georeferencing import VERTICAL_UNITS, Transform, placed
from seedscape.formats.rasters.pictures import from_colours
from seedscape.formats.rasters.plain import projection_beside
from seedscape.formats.rasters.records import (
    MOST_CELLS,
    Heightmap,
    Source,
    mask_file,
    world_file,
)
from seedscape.formats.rasters.voids import clear_markers

MOST_BANDS, MASK_MEGABYTES = 16, 64
# rasterio warns of a file that has no transform, and a warning cannot be hushed for one thread.
# So GDAL is given a world file to fall back on, whose cell is of a size that no survey has.
NO_CELL = 2.0**40
NOWHERE = f"{NO_CELL}\n0\n0\n{-NO_CELL}\n0\n0\n"
UNIT_NAMES = {
    1.0: "m metre metres meter meters",
    0.1: "dm decimetre decimetres decimeter decimeters",
    0.01: "cm centimetre centimetres centimeter centimeters",
    0.001: "mm millimetre millimetres millimeter millimeters",
    1000.0: "km kilometre kilometres kilometer kilometers",
    VERTICAL_UNITS["ft"]: "ft foot feet international-foot international-feet",
    VERTICAL_UNITS["us-ft"]: "us-ft ftus foot-us us-foot us-feet us-survey-foot us-survey-feet",
}
UNITS = {name: metres for metres, names in UNIT_NAMES.items() for name in names.split()}


def read_tiff(source: Source) -> Heightmap:
    with opened_tiff(source.content, _world_text(source)) as tiff:
        _check(source, tiff)
        grid = Transform(*tiff.transform[:6])
        is_placed = grid.x_by_column != NO_CELL
        missing = (tiff.read_masks(1) == 0) | _masked_beside(source, tiff.shape)
        found = _heights(source, tiff, missing, is_placed)
        system = system_of(tiff.crs) if is_placed else None
    return placed(source, found, grid, system or projection_beside(source)) if is_placed else found


def _world_text(source: Source) -> str:
    path = world_file(source.path)
    if not path:
        return NOWHERE
    words = read_text(path, 1, "world file").replace(",", ".").split()
    try:
        x_by_column, y_by_column, x_by_row, y_by_row, _, _ = map(float, words)
    except ValueError:
        raise SeedscapeError(f"its world file, {path.name}, is not six numbers.") from None
    return "\n".join([*words, ""]) if x_by_column * y_by_row != y_by_column * x_by_row else NOWHERE


def _check(source: Source, tiff: Any) -> None:
    source.check_shape(tiff.shape)
    rows, columns = tiff.block_shapes[0]
    if tiff.count > MOST_BANDS or rows * columns > MOST_CELLS:
        raise SeedscapeError(f"its tiles are too large, or it has over {MOST_BANDS} bands.")
    if tiff.dtypes[0].startswith("complex"):
        raise SeedscapeError("it holds complex numbers, not heights.")


def _masked_beside(source: Source, shape: tuple[int, int]) -> Flags | bool:
    path = mask_file(source.path)
    if not path:
        return False
    try:
        with opened_tiff(read_limited(path, MASK_MEGABYTES, "mask"), NOWHERE) as mask:
            _check(source, mask)
            if mask.shape == shape:
                return mask.read(1) == 0
    except ValueError:
        pass
    raise SeedscapeError(f"its mask, {path.name}, is not a TIFF of the same size.")


def _heights(source: Source, tiff: Any, missing: Flags, is_placed: bool) -> Heightmap:
    bands = [each.name for each in tiff.colorinterp]
    scale, offset, unit_name = tiff.scales[0], tiff.offsets[0], fold(tiff.units[0] or "")
    is_measured = (scale, offset) != (1, 0) or unit_name in UNITS
    stored = tiff.read(1)
    if stored.dtype == np.uint8 and not is_measured:
        if bands[0] == "palette":
            palette = tiff.colormap(1)
            colours = np.array([palette.get(index, (0,) * 4)[:3] for index in range(256)], np.uint8)
            return from_colours(source, colours[stored], missing)
        if bands[:3] == ["red", "green", "blue"]:
            return from_colours(source, np.dstack(tiff.read([1, 2, 3])), missing)
        # Bytes that fill their range were stretched for display.
        in_metres = is_placed and not (stored.min() <= 1 and stored.max() >= 254)
        return Heightmap(np.where(missing, np.nan, stored), in_metres, step=1.0)

    values = np.where(missing, np.nan, stored.astype(np.float64))
    in_metres = is_placed or is_measured or stored.dtype != np.uint16
    if not is_measured:
        return Heightmap(values, in_metres)
    clear_markers(values)
    return Heightmap(values * scale + offset, True, unit=UNITS.get(unit_name))
