"""From a grid's transform and coordinate system to rows that run south and cells in metres.

Scale is worked out here and not by PROJ, which may fetch grids, and whose last bits vary by CPU.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, sine_cosine
from seedscape.formats.rasters.records import METRES_PER_FOOT, Heightmap, Source, Spacing

EARTH_RADIUS = 6_378_137.0
METRES_PER_DEGREE = 111_320
# With no stated unit, cells under the first size are degrees, and from the last are metres.
SURELY_DEGREES, LIKELY_DEGREES, SURELY_METRES = 0.005, 0.05, 1.0
# No land is this many times higher than it is wide.
STEEPEST_LAND = 5
UNNOTICED_TURN = 5  # degrees
WIDEST_CELL = 1e7  # metres
VERTICAL_UNITS = {"m": 1.0, "ft": METRES_PER_FOOT, "us-ft": 1200 / 3937}


class Transform(NamedTuple):
    """Affine, in rasterio's order."""

    x_by_column: float
    x_by_row: float
    x: float
    y_by_column: float
    y_by_row: float
    y: float

    def at(self, column: float, row: float) -> tuple[float, float]:
        return (
            self.x + self.x_by_column * column + self.x_by_row * row,
            self.y + self.y_by_column * column + self.y_by_row * row,
        )


class System(NamedTuple):
    """What matters here of a coordinate reference system."""

    is_geographic: bool
    unit: float  # degrees, or else metres, to each of its own
    projection: dict[str, Any]  # PROJ's parameters

    @property
    def height_unit(self) -> float | None:
        named = VERTICAL_UNITS.get(self.projection.get("vunits", ""))
        return self.projection.get("vto_meter", named)


DEGREES, METRES = System(True, 1.0, {}), System(False, 1.0, {})
SYSTEMS = {"degrees": DEGREES, "metres": METRES, "feet": System(False, METRES_PER_FOOT, {})}


def placed(source: Source, found: Heightmap, grid: Transform, system: System | None) -> Heightmap:
    if not all(map(math.isfinite, grid)):
        return found
    rows, columns = found.values.shape
    _, middle = grid.at(columns / 2, rows / 2)
    unit = found.unit or (system.height_unit if system else None)
    system = SYSTEMS.get(source.hints.cell_unit) or system or _guessed(source, found.values, grid)
    is_in_feet = not system.is_geographic and math.isclose(
        system.unit, METRES_PER_FOOT, rel_tol=0.01
    )
    if is_in_feet and found.in_metres and not unit and source.hints.height_unit == "auto":
        source.notify(
            "its cells are in feet, and it does not say what its heights are in. They are taken"
            ' as metres. Set land.height_unit to "feet" or "metres".'
        )
    values, east, south = _north_up(source, found.values, grid)
    spacing = ground_spacing(east, south, middle, system)
    return found._replace(values=values, spacing=spacing, unit=unit)


def ground_spacing(east: float, south: float, y: float, system: System) -> Spacing | None:
    """Metres on the ground to a cell of this size, which lies at this northing or latitude."""
    east, south, y = east * system.unit, south * system.unit, y * system.unit
    projection = system.projection
    radius = projection.get("R", projection.get("a", EARTH_RADIUS))
    true_scale = projection.get("k", 1) * _cosine(projection.get("lat_ts", 0))
    northing = (y - projection.get("y_0", 0)) / radius
    if system.is_geographic:
        east, south = east * METRES_PER_DEGREE * _cosine(y), south * METRES_PER_DEGREE
    elif projection.get("proj") in ("merc", "webmerc"):
        scale = mercator_scale(northing / true_scale) / true_scale
        east, south = east * scale, south * scale
    elif projection.get("proj") == "eqc":  # equirectangular
        east *= _cosine(math.degrees(northing) + projection.get("lat_0", 0)) / true_scale
    return (east, south) if 0 < east < WIDEST_CELL and 0 < south < WIDEST_CELL else None


def mercator_scale(northing: float) -> float:
    """The cosine of the latitude at a northing in radii. Rounded, to be alike on every CPU."""
    return round(1 / math.cosh(northing), 6)


def _cosine(degrees: float) -> float:
    return float(sine_cosine(degrees)[1])


def _north_up(source: Source, values: Floats, grid: Transform) -> tuple[Floats, float, float]:
    """Turned by quarters and mirrored, which loses nothing; and its cell's width and height."""
    across, down = (grid.x_by_column, grid.y_by_column), (grid.x_by_row, grid.y_by_row)
    if abs(across[0] * down[1]) < abs(across[1] * down[0]):
        values, across, down = values.T, down, across
    if across[0] < 0:
        values = values[:, ::-1]
    if down[1] > 0:
        values = values[::-1]
    turn = math.degrees(math.atan2(abs(across[1]), abs(across[0])))
    if turn > UNNOTICED_TURN:
        source.notify(f"its grid is turned {turn:.0f} degrees from north, and the land is too.")
    return np.ascontiguousarray(values), _length(*across), _length(*down)


def _length(x: float, y: float) -> float:
    if x and y:  # Rounding undoes the error of the sine and cosine that it was turned by.
        return round(math.sqrt(x * x + y * y), 12)
    return abs(x + y)


def _guessed(source: Source, values: Floats, grid: Transform) -> System:
    rows, columns = values.shape
    cell = _length(grid.x_by_column, grid.y_by_column)
    (west, north), (east, south) = grid.at(0, 0), grid.at(columns, rows)
    fits_the_globe = max(abs(west), abs(east)) <= 361 and max(abs(north), abs(south)) <= 91
    if not fits_the_globe or not 0 < cell < SURELY_METRES:
        return METRES
    if cell < SURELY_DEGREES:
        return DEGREES
    # A local survey counts from its own corner. On the globe, that is open sea.
    is_local = abs(west) <= cell and min(abs(north), abs(south)) <= cell
    relief = np.fmax.reduce(values, None) - np.fmin.reduce(values, None)
    if is_local and cell >= LIKELY_DEGREES:
        return METRES
    is_too_steep = relief > STEEPEST_LAND * cell * max(rows, columns)
    unit = "degrees" if is_too_steep or (cell < LIKELY_DEGREES and not is_local) else "metres"
    source.notify(
        f"its cells of {cell:g} could be metres or degrees, and are taken as {unit}."
        ' Set land.cell_unit to "metres" or "degrees".'
    )
    return SYSTEMS[unit]
