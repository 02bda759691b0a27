"""Shaded land and sea, as a picture."""

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, interpolate
from seedscape.basics.colour import srgb, to_bytes
from seedscape.growth.land.grids import blurred, resized

# By share of the highest peak, and of the deepest sea.
LAND = {
    0: "#c9d6a2",
    0.06: "#b3cb8e",
    0.22: "#cdd197",
    0.45: "#cdb488",
    0.72: "#a89480",
    1: "#f4f1ea",
}
SEA = {0: "#c3e2e2", 0.06: "#a5d1db", 0.25: "#85b8cf", 1: "#6a9fc0"}


def _tinted(shares: Floats, stops: dict[float, str]) -> Floats:
    return interpolate(
        shares, np.array(list(stops)), np.array([srgb(each) for each in stops.values()])
    )


def sea_picture(height: Floats) -> Bytes:
    return to_bytes(_tinted(blurred(np.minimum(height, 0), 2) / min(height.min(), -1e-6), SEA))


def land_picture(height: Floats, pixels: int) -> Bytes:
    """Lit from the north-west, as maps are."""
    rise = blurred(resized(np.maximum(height, 0) / max(height.max(), 1e-6), (pixels, pixels)))
    south, east = np.gradient(rise, 1 / pixels)
    light = np.tanh((east + south) * 0.04)[..., None]
    return to_bytes(
        _tinted(rise, LAND)
        * (1 + light * np.where(light > 0, (0.14, 0.13, 0.09), (0.4, 0.36, 0.24)))
    )
