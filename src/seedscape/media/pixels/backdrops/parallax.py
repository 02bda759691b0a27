"""Where a view is cut into near, middle and far layers: the cheapest of all pairs of depths."""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, clamp, midpoints
from seedscape.basics.notices import listed, notify
from seedscape.media.pixels.backdrops.site_view import SiteView, geometric_steps

# The view is surveyed in this many columns, at 2 ** SURVEY_HALVINGS depths.
SURVEY_COLUMNS, SURVEY_HALVINGS = 64, 6
NEAREST_CUT = 6.0  # metres
# The farther cut is at least this many times as far off as the nearer.
LEAST_CUT_RATIO = 1.5

# The fractions of the picture that the near, middle and far ground should each fill.
WANTED_FILLS = (0.14, 0.06, 0.035)
# A layer with under this fraction of its wanted fill has this extra cost, which outweighs the rest.
STARVED_BELOW, STARVED_COST = 0.3, 3.0
# The costs of a cut that crosses a shore, that crosses a fall, and that is at an unusual depth.
SHORE_COST, FALL_COST, STRAYING_COST = 0.8, 2.0, 0.15
FALL_TURBULENCE = 0.5

# Beyond the far cut, each band of haze ends at most this many times as far off as the last.
FAR_BAND_RATIO = 1.6
# Zooms are tried in turn, until this fraction of the picture is above the land.
ZOOMS, WANTED_SKY = (1.0, 0.85, 0.7, 0.58, 0.48), 0.25
# A layer that shows in less of the picture than this is reported as hidden.
HIDDEN_BELOW = 0.003


def widened(view: SiteView) -> SiteView:
    """Zoomed out to leave room for sky and ridges, where a slope would fill the picture."""
    for zoom in ZOOMS:
        zoomed = replace(view, camera=view.camera.scaled(zoom))
        _, _, rows = _survey(zoomed)
        if clamp(rows.min(1) / view.height).mean() >= WANTED_SKY:
            break
    return zoomed


def layer_cuts(view: SiteView) -> tuple[float, float]:
    """The depths at which the middle and the far layers begin."""
    x, depths, rows = _survey(view)
    skyline = clamp(np.minimum.accumulate(rows, 1), 0, view.height)
    filled = 1 - skyline.mean(0) / view.height  # by all the ground up to each depth

    # Scrolling parts whatever a cut crosses. Open water hides that as well as grass does.
    is_seen = rows <= skyline + 1
    is_wet = (view.sample(view.site.depth, x, depths[None]) > 0) & is_seen
    turbulence = view.sample(view.site.waters.foam, x, depths[None])
    wet, falling = is_wet.mean(0), (is_wet & (turbulence > FALL_TURBULENCE)).mean(0)
    crossing_cost = np.minimum(wet, 1 - wet) * SHORE_COST + falling * FALL_COST

    first, second = np.nonzero(depths[None] >= depths[:, None] * LEAST_CUT_RATIO)
    costs = crossing_cost[first] + crossing_cost[second]
    fills = (filled[first], filled[second] - filled[first], filled[-1] - filled[second])
    for fill, wanted in zip(fills, WANTED_FILLS, strict=True):
        starving = np.where(fill < wanted * STARVED_BELOW, STARVED_COST, 0)
        costs += np.square(clamp(1 - fill / wanted)) + starving
    for cut, usual in zip((first, second), view.band_edges[::2], strict=True):
        costs += np.sqrt(np.maximum(depths[cut] / usual, usual / depths[cut])) * STRAYING_COST
    best = costs.argmin()
    return float(depths[first[best]]), float(depths[second[best]])


def layered_band_edges(usual: Floats, cuts: tuple[float, float]) -> Floats:
    """Bands of haze that leave the near layer clear, and make each other hazier than the last."""
    middle, far = cuts
    stretched = usual * max(middle / usual[0], 1)
    beyond = far * FAR_BAND_RATIO
    return np.minimum(stretched, [middle, far, beyond, beyond * FAR_BAND_RATIO])


def report_hidden(layers: dict[str, Bytes]) -> None:
    """Tells of each layer that scrolling hardly ever uncovers. They are given back to front."""
    hidden, uncovered = [], np.ones(1)
    for name, frames in reversed(layers.items()):
        filled = (frames[0] > 0).mean(1)
        if (filled * uncovered).mean() < HIDDEN_BELOW:
            hidden.append(name)
        uncovered = uncovered * (1 - filled)
    if hidden:
        notify(
            f"These layers hardly show from here: {listed(hidden[::-1])}."
            " Give the site a viewpoint that sees farther, or a lower horizon."
        )


def _survey(view: SiteView) -> tuple[Floats, Floats, Floats]:
    """Columns, depths, and the ground's row at each."""
    depths = geometric_steps(NEAREST_CUT, view.band_edges[-1] * 3, SURVEY_HALVINGS)
    x = midpoints(SURVEY_COLUMNS)[:, None] * view.width
    return x, depths, view.surface_row(x, depths[None])
