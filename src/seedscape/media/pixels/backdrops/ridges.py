"""The mountains and wooded ridges beyond the site."""

import numpy as np

from seedscape.basics.arrays import Bytes, Flags, Floats, clamp, smoothstep
from seedscape.basics.noise import fractal
from seedscape.growth.sites.cover import WINTER_SNOW
from seedscape.growth.sites.ground import sea_level
from seedscape.media.pixels.backdrops.board import Board
from seedscape.media.pixels.backdrops.sight import Sight, usual_band_edges
from seedscape.media.pixels.canvas import EMPTY
from seedscape.media.pixels.palettes import among, darker_than, fit_ramp
from seedscape.media.pixels.ramps import Material

# Each ridge's haze; then, in focal lengths, its height, its peaks, and its drop below the horizon.
RIDGES = (
    (0.84, 0.2, 2.6, 0),
    (0.78, 0.115, 3.6, 0),
    (0.71, 0.06, 5.0, 0.01),
    (0.65, 0.06, 4.4, 0.06),
    (0.6, 0.08, 3.4, 0.14),
)
WOODS = "#3f6f5c"
FAR_OFF = 1e5
SHADED, SUNLIT = 2, 4
# In layers, the ridges rise by the least of these, in focal lengths, that lets them fill ENOUGH of
# the picture. Their peaks grow a little as they rise.
RISES, ENOUGH, GROWTH = np.arange(15) * 0.02, 0.04, 2.2
# In layers, open sea has a far island: of this fraction of the width, and of the ridges' height.
ISLAND_WIDTH, ISLAND_HEIGHT = 0.6, 0.6


def paint_ridges(board: Board, sky: Bytes, in_front: list[Board]) -> None:
    sight, recipe = board.sight, board.sight.site.recipe
    y = np.arange(sight.height)[:, None]
    # They sink where the horizon is open sea.
    columns = np.arange(sight.width) + 0.5
    inland: Floats = np.ones(sight.width)
    if sea_level(recipe) > -np.inf:
        edge = np.full(sight.width, usual_band_edges(sight.site)[-1] * 2)
        inland = smoothstep(0, 12, sight.read(sight.site.height, columns, edge) - sea_level(recipe))
    rise = 0.0
    if sight.tiles:
        is_open = np.logical_and.reduce([each.shade == EMPTY for each in in_front])
        if not is_open[int(clamp(sight.horizon - 2, 0, sight.height - 1))].any():
            inland = np.ones(sight.width)
        elif inland.mean() < ISLAND_WIDTH / 2:
            from_middle = np.abs(columns / sight.width - 0.5) / (ISLAND_WIDTH / 2)
            inland = np.maximum(inland, smoothstep(1, 0.2, from_middle) * ISLAND_HEIGHT)
        rise = _rise_to_clear(sight, is_open, inland)
    # In a palette, ridges shun the colours behind them, or they would melt into those.
    paints, offered, snowy = board.paints, board.paints.palette, None
    if offered is not None:
        snowy = offered[~among(offered, sky[: len(sky) // 2])]
        offered = darker_than(sky[len(sky) // 4], offered)
    for index, (haze, tall, _, drop) in enumerate(RIDGES):
        heights, period = _crest(sight, index, rise)
        heights, tall = heights * inland, tall * (1 + rise * GROWTH)
        foot = sight.horizon + drop * sight.focal
        across = columns * period / sight.width
        below, step = y - (foot - heights), np.full(board.shade.shape, SHADED)
        rows = np.flatnonzero((below >= 0).any(1) & (y[:, 0] < foot))
        if len(rows):
            x, down = np.meshgrid(across * 4, rows * period * 3.2 / sight.width)
            spurs = fractal(
                recipe.seed, f"spurs {index}", x, down, 3, period=period * 4, ridged=True
            )
            step[rows] += _is_sunlit(heights, below[rows], spurs * sight.width / period) * (
                SUNLIT - SHADED
            )
        material = Material(recipe.ground.rock if index == 0 else WOODS)
        ramp = _in_palette(paints.ramp(material, haze), offered)
        shade = paints.add(ramp) + step
        if index == 0 and offered is not None:
            offered = darker_than(ramp[SUNLIT], offered)
        if index == 0 and recipe.ground.snow:
            # Snow lies lower in the gullies, and melts back on the sunny side.
            gullies = fractal(
                recipe.seed, "gullies", across * 9, across * 0, 2, period=period * 9, ridged=True
            )
            line = (tall * (0.62 - gullies * 0.09) + (step - SHADED) * 0.006 + rise) * sight.focal
            snow = paints.add(_in_palette(paints.ramp(Material(WINTER_SNOW), 0.5), snowy))
            shade = np.where(foot - y > line, snow + step, shade)
        board.shade[below >= 0], board.depth[below >= 0] = shade[below >= 0], FAR_OFF


def _crest(sight: Sight, index: int, rise: float) -> tuple[Floats, int]:
    """A ridge's height in each column, and its number of peaks."""
    (_, tall, peaks, _), seed = RIDGES[index], sight.site.recipe.seed
    # The farthest rises most, so that each still shows above the next.
    rise, growth = rise * max(1 - index / 3, 0), 1 + rise * GROWTH
    period = max(round(peaks / growth * sight.width / sight.focal), 1)
    across = (np.arange(sight.width) + 0.5) * period / sight.width
    swell = fractal(seed, f"range {index}", across, across * 0, 1, period=period)
    crest = fractal(seed, f"crest {index}", across, across * 0, 5, period=period, ridged=True)
    shape = (0.62 + crest * 0.42) * (0.35 + smoothstep(-0.6, 0.5, swell) * 0.65)
    return (shape * (tall * growth) + rise) * sight.focal, period


def _rise_to_clear(sight: Sight, is_open: Flags, inland: Floats) -> float:
    """How far the ridges must rise to show through the other layers, at rest and scrolled."""
    y = np.arange(sight.height)[:, None]
    for rise in RISES.tolist():
        is_ridge = y >= sight.horizon - _crest(sight, 0, rise)[0] * inland
        scrolled = (is_ridge.sum(1) * is_open.sum(1)).sum() / sight.width
        if min((is_ridge & is_open).sum(), scrolled) >= ENOUGH * is_open.size:
            break
    return rise


def _in_palette(ramp: Bytes, colours: Bytes | None) -> Bytes:
    ramp, steps = ramp.copy(), [SHADED, SUNLIT]
    if colours is not None and len(colours):
        ramp[steps] = fit_ramp(ramp[steps], colours)
    return ramp


def _is_sunlit(heights: Floats, below: Floats, spurs: Floats) -> Flags:
    """Faces that rise to the right catch the sun. Spurs take over from the crest lower down."""
    share = clamp(below / (heights + 1))
    relief = heights * (1 - share) + spurs * share * 0.09
    return np.roll(relief, -2, 1) - np.roll(relief, 2, 1) > share * share * 1.1
