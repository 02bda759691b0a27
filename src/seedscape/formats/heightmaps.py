"""Heightmap files as arrays."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from seedscape.basics.arrays import Floats
from seedscape.basics.errors import SeedscapeError

GDAL_NODATA_TAG = 42113


class Heightmap(NamedTuple):
    values: Floats  # (rows, columns), north first; NaN where the file has no data
    in_metres: bool
    coarse: bool  # 8 bits, which show as terraces


def read_heightmap(path: Path, most_cells: int) -> Heightmap:
    try:
        with Image.open(path, formats=["PNG", "TIFF"]) as image:
            if max(image.size) > most_cells or min(image.size) < 2:
                raise SeedscapeError(
                    f"{path}: it is {image.width} x {image.height}, but a heightmap must be from"
                    f" 2 to {most_cells:,} cells each way."
                )
            coarse = not image.mode.startswith(("I", "F"))
            values = np.array(image.convert("L") if coarse else image, np.float64)
            nodata = image.getexif().get(GDAL_NODATA_TAG)
            if nodata is not None:
                values[values == np.float32(nodata)] = np.nan
            return Heightmap(values, image.mode in ("F", "I"), coarse)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        reason = getattr(error, "strerror", None) or "it is not a whole PNG or TIFF of legal size"
        raise SeedscapeError(f"{path}: cannot read this heightmap: {reason}.") from None
