"""The atlas's land and sea: tints by climate and height under a hillshade, and bands of depth."""

from functools import cache

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, blend, clamp, interpolate, smoothstep
from seedscape.basics.colour import srgb
from seedscape.basics.curves import fractions_along
from seedscape.growth.land.grids import blurred, gradients
from seedscape.media.charts.amplify import carve_gullies, hillshaded, resampled
from seedscape.media.charts.drawing import Fill, Mark, Picture, Stroke, rectangle
from seedscape.media.charts.lines import Roughness, rings_round
from seedscape.media.charts.projection import Projection
from seedscape.media.charts.realms import wash_share

# Rows from cold to hot, and columns from dry to wet. Blending them gives biomes no hard edges.
TEMPERATURES, RAINS = np.array([-13.0, -6, 2, 12, 24]), np.array([0.18, 0.36, 0.6, 1.0])
LAND = (
    ("#f7f8f8", "#f7f8f8", "#f7f8f8", "#f7f8f8"),
    ("#dcd8c8", "#d3d3c0", "#c9cfbc", "#c4cdbd"),
    ("#d8d2ae", "#bfc6a0", "#a3ba96", "#93b291"),
    ("#e8d9a9", "#d6d69b", "#b3cb8d", "#94bd86"),
    ("#f3dfa8", "#e8d999", "#c4d188", "#86ba7f"),
)
UPLAND, PEAK = "#c7a983", "#f4f1ec"
UPLANDS, PEAKS, UPLAND_TINT = (0.1, 0.5), (0.55, 0.9), 0.8  # fractions of the relief
THAW = (-12, -4)  # degrees; colder uplands stay white
# Under the realms' colours the land's own fade so far toward this, or the two would make mud.
NEUTRAL, FADED, FADED_IN_REALMS = "#eee8d8", 0.25, 0.68
STEPS = 64  # of each of warmth, rain and height, in the table of tints
HILLSHADE_GAIN, CROP_GAIN = 25, 0.2  # The second is a power of a crop's enlargement.

SEA = ("#d3eae8", "#c4e1e4", "#b5d8e1", "#a8cfde", "#9cc6da", "#92bdd6", "#89b5d1")
DEPTHS = (0.05, 0.13, 0.26, 0.44, 0.62, 0.8)  # where each deeper band starts, of the deepest
SHELF_WIDTH = 60  # the deepest band is at least this far from the shore, on the usual map
LAKE = "#b3d7e2"
SURF, SURF_WIDTH, SURF_OPACITY = "#eef7f3", 4.5, 0.55


def sea(projection: Projection) -> list[Mark]:
    view, wraps = projection.view, projection.view.wraps
    depth = blurred(np.maximum(-projection.surveyed(projection.world.height), 0), 3, wraps)
    shelf = projection.offshore * (projection.whole_scale / SHELF_WIDTH)
    # A heightmap's sea may have no depth, and then distance stands for it.
    depth = np.minimum(depth / depth.max(), shelf) if depth.max() > 0 else shelf
    patch = view.patch(blurred(blend(depth, clamp(shelf), 0.3), 1, wraps))
    bands = (
        Fill(rings_round(patch, level, view.zoom / 2, Roughness(projection.seed, 1)), colour)
        for level, colour in zip(DEPTHS, SEA[1:], strict=True)
    )
    surf = Stroke(projection.coast, SURF, SURF_WIDTH, SURF_OPACITY)
    marks: list[Mark] = [Fill([rectangle(*view.box)], SEA[0]), *bands]
    if projection.world.lakes:  # Their colour runs on under the land.
        lakes = view.patch(projection.surveyed(projection.world.water > 0))
        marks.append(Fill(rings_round(lakes._replace(values=blurred(lakes.values)), 0.04, 1), LAKE))
    return [*marks, surf]


def land(projection: Projection, is_shaded: bool, has_realms: bool) -> Picture:
    world = projection.world
    patch = projection.patch(world.height)
    height = np.maximum(patch.values / np.float32(world.relief), 0)
    fields = np.zeros((*height.shape, 5), np.float32)  # as `hillshaded` takes them
    if is_shaded:
        # The root brings out the lowlands' gentle valleys. A lake is level.
        gain = HILLSHADE_GAIN * projection.enlargement**CROP_GAIN
        run = patch.step[0] / projection.scale * projection.whole_scale / gain
        rooted = np.sqrt(height + np.float32(0.03))
        fields[..., 1], fields[..., 0] = gradients(rooted, float(run))
    warmth, rain = (projection.patch(grid).values for grid in (world.temperature, world.rain))
    index = _steps(warmth, TEMPERATURES) * STEPS + _steps(rain, RAINS)
    tints = _tints().take(index * STEPS + _steps(np.sqrt(height), np.array([0, 1])), 0)
    if has_realms:
        held = projection.patch(world.realm >= 0).values[..., None]
        fade = blend(FADED, FADED_IN_REALMS, held)
        tints += (srgb(NEUTRAL).astype(np.float32) - tints) * fade * wash_share(projection)
    fields[..., 2:] = tints

    def paint(x: Floats, y: Floats) -> Bytes:
        columns, rows = patch.indices(x, y)
        fine, (left, top) = resampled(fields, columns, rows), patch.first
        pixels = patch.step[0] * projection.zoom
        carve_gullies(fine, columns + left, rows + top, pixels, projection.seed, patch.period)
        return hillshaded(fine)

    return Picture(paint, projection.view.box)


def _steps(values: Floats, known: Floats) -> np.ndarray:
    low, high = float(known[0]), float(known[-1])
    return (clamp((values - low) / (high - low)) * (STEPS - 1) + 0.5).astype(np.int32)


def _spread(known: Floats, colours: Floats) -> Floats:
    return interpolate(blend(known[0], known[-1], fractions_along(STEPS)), known, colours)


@cache
def _tints() -> Floats:
    """sRGB for each step of warmth, of rain, and of the root of height."""
    by_rain = np.stack([_spread(RAINS, np.array(list(map(srgb, row)))) for row in LAND])
    tints = _spread(TEMPERATURES, by_rain)[:, :, None]
    warmth = blend(TEMPERATURES[0], TEMPERATURES[-1], fractions_along(STEPS))[:, None, None, None]
    height = fractions_along(STEPS)[:, None] ** 2
    upland = smoothstep(*UPLANDS, height) * smoothstep(*THAW, warmth) * UPLAND_TINT
    tints = blend(blend(tints, srgb(UPLAND), upland), srgb(PEAK), smoothstep(*PEAKS, height))
    return tints.reshape(-1, 3).astype(np.float32)
