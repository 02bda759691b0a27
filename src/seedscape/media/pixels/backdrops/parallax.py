"""Where a view is cut into parallax layers, so that each one shows."""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, clamp, even_steps
from seedscape.basics.notices import listed, notify
from seedscape.media.pixels.backdrops.sight import Sight, geometric_steps

# The view is surveyed on a coarse grid of columns and depths.
SURVEY_COLUMNS, SURVEY_HALVINGS = 64, 6
NEAREST_CUT = 6.0  # metres
# The farther cut is at least this many times as far off as the nearer.
LEAST_RATIO = 1.5
# The fractions of the picture that the near, middle and far ground should each fill.
ENOUGH = (0.14, 0.06, 0.035)
# A layer with less than this fraction of enough outweighs all else.
BARELY, HIDING_COST = 0.3, 3.0
# What counts against a cut: a shore or a waterfall across it, and its distance from the usual one.
SHORE_COST, FALL_COST, STRAYING_COST = 0.8, 2.0, 0.15
BAND_RATIO = 1.6
# A view that the recipe did not fix is widened until this fraction of it is above the land.
ZOOMS, ROOM_ABOVE = (1.0, 0.85, 0.7, 0.58, 0.48), 0.25
# A layer that fills less of the picture than this is as good as hidden.
HIDDEN = 0.003


def _survey(sight: Sight) -> tuple[Floats, Floats, Floats]:
    """Columns, depths, and the ground's row at each."""
    depths = geometric_steps(NEAREST_CUT, sight.band_edges[-1] * 3, SURVEY_HALVINGS)
    x = even_steps(SURVEY_COLUMNS)[:, None] * sight.width
    return x, depths, sight.row(sight.read(sight.ground, x, depths[None]), depths)


def widened(sight: Sight) -> Sight:
    """With room for the sky and the ridges, where a slope or a cliff would fill the picture."""
    for zoom in ZOOMS:
        sight = replace(sight, zoom=zoom)
        if clamp(_survey(sight)[2].min(1) / sight.height).mean() >= ROOM_ABOVE:
            break
    return sight


def layer_cuts(sight: Sight) -> tuple[float, float]:
    """The depths at which the middle and the far layers begin."""
    x, depths, rows = _survey(sight)
    skyline = clamp(np.minimum.accumulate(rows, 1), 0, sight.height)
    filled = 1 - skyline.mean(0) / sight.height

    # Scrolling parts whatever a cut crosses. Open water hides that as well as grass does.
    is_seen = rows <= skyline + 1
    wet = (sight.read(sight.site.depth, x, depths[None]) > 0) & is_seen
    falls = (sight.read(sight.site.waters.flow[..., 2], x, depths[None]) > 0.5) & wet
    damage = np.minimum(wet.mean(0), 1 - wet.mean(0)) * SHORE_COST + falls.mean(0) * FALL_COST

    first, second = np.nonzero(depths[None] >= depths[:, None] * LEAST_RATIO)
    fills = (filled[first], filled[second] - filled[first], filled[-1] - filled[second])
    costs = damage[first] + damage[second]
    for fill, enough in zip(fills, ENOUGH, strict=True):
        costs += np.square(clamp(1 - fill / enough)) + (fill < enough * BARELY) * HIDING_COST
    for cut, usual in zip((first, second), sight.band_edges[::2], strict=True):
        costs += np.sqrt(np.maximum(depths[cut] / usual, usual / depths[cut])) * STRAYING_COST
    return float(depths[first[costs.argmin()]]), float(depths[second[costs.argmin()]])


def layered_band_edges(usual: Floats, cuts: tuple[float, float]) -> Floats:
    """The near layer is clear and each other is hazier than the last, wherever the cuts are."""
    middle, far = cuts
    stretched = usual * max(middle / usual[0], 1)
    return np.minimum(stretched, [middle, far, far * BAND_RATIO, far * BAND_RATIO * BAND_RATIO])


def report_hidden(layers: dict[str, Bytes]) -> None:
    """Tells of each layer that scrolling hardly ever uncovers. They are given back to front."""
    hidden, uncovered = [], np.ones(1)
    for name, frames in reversed(layers.items()):
        filled = (frames[0] > 0).mean(1)
        if (filled * uncovered).mean() < HIDDEN:
            hidden.append(name)
        uncovered = uncovered * (1 - filled)
    if hidden:
        notify(
            f"These layers hardly show from here: {listed(hidden[::-1])}."
            " Give the site a viewpoint that sees farther, or a lower horizon."
        )
