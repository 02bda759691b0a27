"""Where a flat world lies on the Earth, and how long lines are there."""

import math

import numpy as np
from numpy.typing import ArrayLike

from seedscape.basics.arrays import Floats
from seedscape.growth.worlds.records import GrownWorld

EARTH_RADIUS = 6_371_008.8  # metres, the mean
# The projection's radius for a hemisphere is the square root of 2. A larger map is shrunk to this.
WIDEST = 1.4
HIGHEST_LATITUDE = 85.0
FEWEST_DECIMALS = 5


def degrees_of(world: GrownWorld, cells: ArrayLike) -> Floats:
    """Longitudes and latitudes of (..., 2) columns and rows, centred on longitude 0."""
    rows, columns = world.height.shape
    fractions = (np.asarray(cells) + 0.5) / (columns, rows)
    if world.recipe.wrap:
        north, south = _edges(world)
        degrees = fractions * (360, south - north) + (-180, north)
    else:
        degrees = _at_true_scale(world, fractions)
    # Enough for a hundredth of a cell.
    decimals = math.ceil(math.log10(math.radians(EARTH_RADIUS) / world.cell * 100))
    return degrees.round(max(decimals, FEWEST_DECIMALS))


def is_upside_down(world: GrownWorld) -> bool:
    north, south = _edges(world)
    return world.recipe.wrap and south > north


def _edges(world: GrownWorld) -> tuple[float, float]:
    """A map of one latitude is given a sliver of height, or its shapes would have no area."""
    north, south = world.recipe.climate.north, world.recipe.climate.south
    return north, south if south != north else north - math.copysign(1, north)


def _at_true_scale(world: GrownWorld, fractions: Floats) -> Floats:
    """The inverse of Lambert's azimuthal equal-area projection, about the climate's middle
    latitude, or as near to it as keeps the map off the poles."""
    size = np.array(world.height.shape[::-1]) * (world.cell / EARTH_RADIUS)
    size *= min(WIDEST / math.hypot(*size / 2), 1)
    leeway = max(HIGHEST_LATITUDE - math.degrees(2 * math.asin(size[1] / 4)), 0)
    middle = (world.recipe.climate.north + world.recipe.climate.south) / 2
    tilt = math.radians(min(max(middle, -leeway), leeway))

    x, y = np.moveaxis((fractions - 0.5) * size * (1, -1), -1, 0)
    squared = x * x + y * y
    # On the unit sphere: east, north, and out through the map's middle.
    east, north, out = x * np.sqrt(1 - squared / 4), y * np.sqrt(1 - squared / 4), 1 - squared / 2
    polar = out * math.sin(tilt) + north * math.cos(tilt)
    ahead = out * math.cos(tilt) - north * math.sin(tilt)
    return np.degrees(np.stack([np.arctan2(east, ahead), np.arcsin(polar)], -1))


def metres_along(line: Floats) -> float:
    """The length of (points, 2) longitudes and latitudes, by the haversine formula."""
    radians = np.radians(line)
    east, north = np.square(np.sin(np.diff(radians, axis=0) / 2)).T
    cosines = np.cos(radians[:, 1])
    haversines = north + cosines[:-1] * cosines[1:] * east
    return float(2 * EARTH_RADIUS * np.arcsin(np.sqrt(haversines)).sum())
