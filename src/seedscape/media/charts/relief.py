"""The atlas's painted land and sea: tints by climate and height, a hillshade, and depths."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, blend, clamp, interpolate, smoothstep
from seedscape.basics.colour import srgb, to_bytes
from seedscape.basics.curves import fractions_along
from seedscape.growth.land.grids import blurred, gradients, resized, softened
from seedscape.media.charts.projection import Projection

TABLE = 64
# Rows from cold to hot, and columns from dry to wet. Blending them gives biomes no hard edges.
TEMPERATURES, RAINS = np.array([-13.0, -6, 2, 12, 24]), np.array([0.18, 0.36, 0.6, 1.0])
LAND = (
    ("#f7f8f8", "#f7f8f8", "#f7f8f8", "#f7f8f8"),
    ("#dcd8c8", "#d3d3c0", "#c9cfbc", "#c4cdbd"),
    ("#d8d2ae", "#bfc6a0", "#a3ba96", "#93b291"),
    ("#e8d9a9", "#d6d69b", "#b3cb8d", "#94bd86"),
    ("#f3dfa8", "#e8d999", "#c4d188", "#86ba7f"),
)
SUNLIGHT, SHADE = np.array([(0.13, 0.12, 0.08), (0.42, 0.37, 0.25)], np.float32)
LAKE_DEPTH = np.float32(0.14)
UPLAND, PEAK = "#c7a983", "#f4f1ec"
UPLANDS, PEAKS, UPLAND_TINT = (0.1, 0.5), (0.55, 0.9), 0.8  # fractions of the relief
THAW = (-12, -4)  # degrees; colder uplands stay white
HILLSHADE_GAIN = 24
SHELF_WIDTH = 45  # the sea's deepest colour is at least this far from the shore
DEPTHS = np.array([0, 0.04, 0.16, 0.45, 1])
SEA = ("#cde9e6", "#b4dce2", "#9ccbdc", "#86b9d4", "#76abcb")


def _table(colours: tuple[str, ...]) -> Floats:
    return np.array([srgb(each) for each in colours])


def _steps(values: Floats, known: Floats) -> np.ndarray:
    return (clamp((values - known[0]) / (known[-1] - known[0])) * (TABLE - 1)).astype(np.intp)


def _spread(known: Floats, colours: Floats) -> Floats:
    return interpolate(blend(known[0], known[-1], fractions_along(TABLE)), known, colours).astype(
        np.float32
    )


def relief_picture(projection: Projection, shaded: bool) -> Bytes:
    world, relief = projection.world, projection.world.relief
    height = projection.fitted(world.height) / np.float32(relief)
    by_rain = np.stack([_spread(RAINS, _table(row)) for row in LAND])
    warmth, rain = projection.fitted(world.temperature), projection.fitted(world.rain)
    # Colours are (3, rows, columns) until the end, since NumPy is slow along short axes.
    by_climate = _spread(TEMPERATURES, by_rain).reshape(-1, 3).T
    land = by_climate.take(_steps(warmth, TEMPERATURES) * TABLE + _steps(rain, RAINS), 1)
    upland = smoothstep(*UPLANDS, height) * smoothstep(*THAW, warmth) * UPLAND_TINT
    _tint(land, srgb(UPLAND).tolist(), upland)
    _tint(land, srgb(PEAK).tolist(), smoothstep(*PEAKS, height))
    if shaded:
        # Lit from the north-west, as maps are. The root brings out the lowlands' gentle valleys.
        rooted = np.sqrt(np.maximum(height, 0) + np.float32(0.03))
        south, east = gradients(blurred(rooted, round(projection.scale * 0.7 - 0.4)), 1)
        light = np.tanh((east + south) * HILLSHADE_GAIN)
        for channel, sunlight, shade in zip(land, SUNLIGHT, SHADE, strict=True):
            channel *= 1 + light * np.where(light > 0, sunlight, shade)

    depth = softened(np.maximum(-height[::2, ::2], 0), 2.5)
    shelf = resized(projection.offshore, depth.shape) / SHELF_WIDTH
    depth = np.minimum(depth / max(float(depth.max()), 1e-6), shelf)
    is_lake = resized(projection.fitted(world.water > 0, 0.5), depth.shape) > 0
    depth = resized(np.where(is_lake, LAKE_DEPTH, depth), height.shape)
    sea = _spread(np.sqrt(DEPTHS), _table(SEA)).T.take(_steps(np.sqrt(depth), DEPTHS), 1)
    _tint(sea, land, smoothstep(0.35, 0.65, projection.dryness))
    return np.dstack([to_bytes(channel) for channel in sea])


def _tint(colours: Floats, toward: Iterable[Any], fraction: Floats) -> None:
    for channel, target in zip(colours, toward, strict=True):
        channel += (target - channel) * fraction
