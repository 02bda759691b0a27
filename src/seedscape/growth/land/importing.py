"""A user's heightmap, made whole and smooth, on a grid of square cells."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from seedscape.basics.arrays import Flags, Floats, clamp
from seedscape.basics.errors import SeedscapeError, blaming
from seedscape.basics.notices import notify
from seedscape.formats.heightmaps import read_heightmap
from seedscape.formats.rasters.records import MOST_SIDE, Heightmap, Hints, Source
from seedscape.growth.land.grids import blurred, resized
from seedscape.recipes.land import MOST_SITE_CELLS, SiteLand, WorldLand

SMOOTHING_ROUNDS = 8
HIGHEST = 1e7  # Past this, a 32-bit height is coarser than a metre.
# A tile that does not say where it lies is taken to be this many times as wide as it is high.
TILE_WIDTH, NARROWEST_TILE = 10, 512
GIVEN = Path("heights")  # what messages call an array


class Imported(NamedTuple):
    heights: Floats
    in_metres: bool
    size: float | None  # metres from west to east, if the file says
    values: Floats  # the file's own cells, as it has them; NaN where it has no data
    step: float  # between those values, if they have only 8 bits
    is_tile: bool


def import_land(
    land: SiteLand | WorldLand, cells: int, most_cells: int, given: Floats | None = None
) -> Imported:
    """The recipe's heightmap, or the `given` array of metres in its place.

    It has `cells` columns. 0 keeps its own, or as many as `most_cells` rows allow.
    """
    most_side = MOST_SIDE if cells else most_cells
    if given is None:
        path = Path(land.heightmap)
        heightmap = read_land(land, most_side)
    else:
        path = GIVEN
        with blaming(str(GIVEN)):
            Source(GIVEN, b"", Hints(), 0, most_side).check_shape(given.shape)
        heightmap = Heightmap(given.copy(), in_metres=True)
    found = _regridded(heightmap, path, cells, most_cells)
    if found.in_metres and not land.relief and (highest := np.abs(found.heights).max()) > HIGHEST:
        raise SeedscapeError(f"{path}: its heights reach {highest:g} m. Set land.relief.")
    if land.size:
        return found
    if found.size is not None and found.size < 1:
        raise SeedscapeError(f"{path}: it says that it is {found.size:g} m wide. Set land.size.")
    if found.size is None and found.is_tile:
        size = max(round(float(np.ptp(found.heights)) * TILE_WIDTH, -2), NARROWEST_TILE)
        notify(
            f"{path.name}: a tile does not say how wide it is, and is taken as {size:,.0f} m."
            " Set land.size, or name it by its zoom, column and row, as in 10-906-404.png."
        )
        return found._replace(size=size)
    return found


def read_land(land: SiteLand | WorldLand, most_side: int = MOST_SIDE) -> Heightmap:
    """Its file, read by its hints."""
    hints = Hints(*(getattr(land, name) for name in Hints._fields))
    return read_heightmap(Path(land.heightmap), most_side, land.raw_columns, hints)


def checked_heights(given: ArrayLike) -> Floats:
    """A copy of the user's array, with NaN where it is masked."""
    try:
        array: np.ndarray = np.ma.asarray(given)
        if array.dtype.kind not in "fiu":
            raise SeedscapeError(f"it holds {array.dtype}, and not numbers of metres.")
        Source(GIVEN, b"", Hints(), 0, MOST_SIDE).check_shape(array.shape)
    except SeedscapeError as error:
        raise SeedscapeError(f"{GIVEN}: {error}") from None
    except ValueError:
        raise SeedscapeError(f"{GIVEN}: its rows must all have one length.") from None
    values = np.array(np.ma.filled(array.astype(np.float64), np.nan))
    if (np.abs(values) > HIGHEST).any():
        raise SeedscapeError(
            f"{GIVEN}: it must be within {HIGHEST:,.0f} m of 0, or NaN for no data."
        )
    return values


def _regridded(found: Heightmap, path: Path, cells: int, most_cells: int) -> Imported:
    """With its voids filled and its terraces smoothed, on square cells."""
    heights, missing = found.values, np.isnan(found.values)
    if missing.all():
        raise SeedscapeError(f"{path}: this heightmap holds no heights.")

    east, south = found.spacing or (1.0, 1.0)
    size, length = (heights.shape[1] - 1) * east, (len(heights) - 1) * south
    columns = cells or heights.shape[1]
    # A file's cells may be oblong, as those in degrees are.
    rows = max(round(length / size * (columns - 1)) + 1, 2)
    if rows > most_cells and not cells:
        columns = max(int((most_cells - 1) * size / length) + 1, 2)
        rows = round(length / size * (columns - 1)) + 1
    if rows > most_cells:
        raise SeedscapeError(
            f"{path}: it would have {rows:,} rows; the limit is {most_cells:,}. Lower land.cells."
        )

    is_vast = max(heights.shape) > MOST_SITE_CELLS
    if is_vast:  # It must shrink, which does away with its terraces and its last bits.
        heights = heights.astype(np.float32)
    if missing.any():
        heights = nearest_known(heights, missing)
        heights = np.where(missing, blurred(heights, 4), heights)
    if found.step and not is_vast:
        # Terraces go, but no height moves from the step that it was rounded to.
        heights = smoothed_within(heights, heights - found.step / 2, heights + found.step / 2)
    own_size = size if found.spacing else None
    heights = resampled(heights, (rows, columns)).astype(np.float64, copy=False)
    return Imported(heights, found.in_metres, own_size, found.values, found.step, found.is_tile)


def nearest_known(grid: np.ndarray, missing: Flags) -> np.ndarray:
    """Each missing cell takes the value of the nearest that is not."""
    from scipy.ndimage import distance_transform_edt

    return grid[tuple(distance_transform_edt(missing, return_distances=False, return_indices=True))]


def smoothed_within(grid: Floats, least: Floats, most: Floats) -> Floats:
    """Constrained smoothing: blurred again and again, but held between bounds."""
    for _ in range(SMOOTHING_ROUNDS):
        grid = clamp(blurred(grid), least, most)
    return grid


def resampled(grid: Floats, shape: tuple[int, ...]) -> Floats:
    """Resized, and first blurred against aliasing if it shrinks."""
    if shape[1] < grid.shape[1]:
        grid = blurred(grid, min(grid.shape[1] // shape[1], 4))
    return resized(grid, shape)
