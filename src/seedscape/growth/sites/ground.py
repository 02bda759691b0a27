"""A site's ground before water cuts it."""

from pathlib import Path

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.basics.errors import SeedscapeError
from seedscape.formats.heightmaps import read_heightmap
from seedscape.growth.land.grids import blurred, resized
from seedscape.growth.land.landforms import landform
from seedscape.recipes.site import MOST_CELLS, Site

DEFAULT_CELLS = 513
DEFAULT_RELIEF = 0.1  # of the size


def uncut_ground(site: Site) -> tuple[Floats, float]:
    """Heights in metres, and the width of a cell."""
    land = site.land
    if 0 < land.cells < 16:
        raise SeedscapeError(f"land.cells is {land.cells}, but must be 0 or from 16.")
    if land.heightmap:
        heights, in_metres = _from_file(Path(land.heightmap), land.cells)
    else:
        heights, in_metres = landform(land.form, site.seed, land.cells or DEFAULT_CELLS), False
    if land.relief or not in_metres:
        relief = land.relief or land.size * DEFAULT_RELIEF
        heights = (heights - heights.min()) * (relief / max(float(np.ptp(heights)), 1e-9))
    return heights, land.size / (heights.shape[1] - 1)


def _from_file(path: Path, cells: int) -> tuple[Floats, bool]:
    heights, in_metres, coarse = read_heightmap(path, MOST_CELLS)
    missing = ~np.isfinite(heights)
    if missing.all():
        raise SeedscapeError(f"{path}: this heightmap holds no heights.")
    if missing.any():
        from scipy.ndimage import distance_transform_edt

        nearest = distance_transform_edt(missing, return_distances=False, return_indices=True)
        heights = heights[tuple(nearest)]
    if coarse:
        heights = blurred(heights, 2)
    if cells:
        rows = round((heights.shape[0] - 1) / (heights.shape[1] - 1) * (cells - 1)) + 1
        if rows > MOST_CELLS:
            raise SeedscapeError(f"land.cells gives {rows:,} rows; the limit is {MOST_CELLS:,}.")
        heights = resized(heights, max(rows, 2), cells)
    return heights, in_metres
