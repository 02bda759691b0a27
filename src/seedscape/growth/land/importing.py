"""A user's heightmap, made whole and smooth."""

from pathlib import Path

import numpy as np

from seedscape.basics.arrays import Floats, clamp
from seedscape.basics.errors import SeedscapeError
from seedscape.formats.heightmaps import read_heightmap
from seedscape.growth.land.grids import blurred, resized

SMOOTHING_ROUNDS = 8


def imported(
    path: Path, cells: int, most_cells: int, raw_columns: int
) -> tuple[Floats, bool, float | None]:
    """Heights with `cells` columns (0 keeps the file's), whether they are metres, and the metres
    from west to east if the file says."""
    heights, in_metres, coarse, spacing = read_heightmap(path, most_cells, raw_columns)
    missing = ~np.isfinite(heights)
    if missing.all():
        raise SeedscapeError(f"{path}: this heightmap holds no heights.")
    if missing.any():
        from scipy.ndimage import distance_transform_edt

        nearest = distance_transform_edt(missing, return_distances=False, return_indices=True)
        heights = heights[tuple(nearest)]
        heights = np.where(missing, blurred(heights, 4), heights)
    if coarse:
        # Terraces go, but no height moves from the step that it was rounded to.
        steps = heights
        for _ in range(SMOOTHING_ROUNDS):
            heights = clamp(blurred(heights), steps - 0.5, steps + 0.5)

    east, south = spacing or (1.0, 1.0)
    size, columns = (heights.shape[1] - 1) * east, cells or heights.shape[1]
    # Cells measured in degrees are not square, and a site's are.
    rows = max(round((len(heights) - 1) * south / size * (columns - 1)) + 1, 2)
    if rows > most_cells:
        raise SeedscapeError(
            f"{path}: it would have {rows:,} rows; the limit is {most_cells:,}. Lower land.cells."
        )
    if columns < heights.shape[1]:
        heights = blurred(heights, min(heights.shape[1] // columns, 4))
    return resized(heights, (rows, columns)), in_metres, size if spacing else None
