"""A small grid of heights, and the means to write it as GDAL does."""

import numpy as np
import rasterio
from rasterio.transform import Affine
from rasterio.warp import transform as reprojected

ROW, COLUMN = np.indices((24, 32))
# Whole metres that any type can hold, alike under no turn or mirror.
METRES = 220.0 - ROW * 5 + COLUMN * ROW % 7 + COLUMN // 2
UTM = Affine(10, 0, 500_000, 0, -10, 4_000_000)


def write(path, values=METRES, mask=None, details=None, **profile):
    profile = {"driver": "GTiff", "dtype": "float32", "count": 1} | profile
    profile = {"crs": "EPSG:32633", "transform": UTM} | profile
    with rasterio.open(path, "w", height=len(values), width=values.shape[1], **profile) as file:
        for name, value in (details or {}).items():
            setattr(file, name, [value] * file.count)
        file.write(values.astype(profile["dtype"]), 1)
        if mask is not None:
            file.write_mask(mask)
    return path


def mercator(latitude):
    (_,), (y,) = reprojected("EPSG:4326", "EPSG:3857", [0], [latitude])
    cell = 10 / np.cos(np.radians(latitude))
    return "EPSG:3857", Affine(cell, 0, 0, 0, -cell, y + 12 * cell)
