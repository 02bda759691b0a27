"""A layer's depths, ray-cast from the height field a column at a time."""

import numpy as np

from seedscape.basics.arrays import blend, clamp
from seedscape.growth.land.grids import far_corner
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.site_view import geometric_steps
from seedscape.media.pixels.camera import NEAR_CLIP

RAY_HALVINGS = 9  # A column is sampled at 2 ** RAY_HALVINGS depths.
APRON_START = 0.07  # Rays start at this fraction of the depth of their layer's front edge.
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
