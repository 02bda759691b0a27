"""A layer's depths, ray-cast from the height field a column at a time."""

import numpy as np

from seedscape.basics.arrays import Floats, blend, clamp
from seedscape.growth.land.grids import far_corner
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.site_view import geometric_steps
from seedscape.media.pixels.camera import NEAR_CLIP

RAY_HALVINGS = 9  # A column is sampled at 2 ** RAY_HALVINGS depths.
APRON_START = 0.07  # Rays start at this fraction of the depth of their layer's front edge.
FAR_WATER, LEAST_WATER, BANK_DEPTH = 40, 0.1, 0.72  # metres away and deep; of that distance
BANK_HEIGHT, GRAZING = 1.0, 0.025  # metres; of the picture's height, under its horizon
SEA_REACH = 12  # Over a sea, they run on this many times as far as the site does.


def cast_rays(layer: BackdropLayer) -> None:
    """Fills the z-buffer: a pixel takes the first depth at which the skyline so far covers it."""
    view, site = layer.view, layer.view.site
    reach = far_corner(site.height, site.cell).sum()
    if site.sea_level > -np.inf:
        reach *= SEA_REACH
    near = max(layer.near * APRON_START, NEAR_CLIP)
    depths = geometric_steps(near, max(min(layer.far, reach), near * 1.01), RAY_HALVINGS)
    columns = np.arange(view.width)[:, None] + 0.5
    rows = np.maximum(view.surface_row(columns, depths[None]), layer.apron_top(columns, depths))
    skyline = np.minimum.accumulate(rows, 1)
    tops = np.ceil(skyline[:, -1] - 0.5).clip(0, view.height).astype(int)
    for x, top in enumerate(tops.tolist()):
        y = np.arange(top, view.height)
        hit = np.searchsorted(-skyline[x], -(y + 0.5))
        before = np.maximum(hit - 1, 0)
        fraction = (rows[x, before] - y - 0.5) / np.maximum(rows[x, before] - rows[x, hit], 1e-9)
        layer.buffer.depth[y, x] = blend(depths[before], depths[hit], clamp(fraction))
    if site.rivers and not view.tiles:
        _lay_bare_far_water(layer, rows, depths)


def _lay_bare_far_water(layer: BackdropLayer, rows: Floats, depths: Floats) -> None:
    """Its own low banks would hide a far stream, which would then seem to end in a field."""
    view, far = layer.view, np.flatnonzero(depths > FAR_WATER)
    columns = np.arange(view.width)[:, None] + 0.5
    x, sample = np.nonzero(view.sample(view.site.depth, columns, depths[None, far]) > LEAST_WATER)
    y, depth = rows[x, far[sample]].clip(0, view.height - 1).astype(np.intp), depths[far[sample]]
    is_behind_bank = layer.buffer.depth[y, x] > depth * BANK_DEPTH
    is_behind_bank &= layer.buffer.depth[y, x] < depth * 0.98
    hidden = (y - np.minimum.accumulate(rows, 1)[x, far[sample]]) * depth / view.focal
    is_behind_bank &= (hidden < BANK_HEIGHT) & (y > view.horizon + view.height * GRAZING)
    layer.buffer.depth[y[is_behind_bank], x[is_behind_bank]] = depth[is_behind_bank]
