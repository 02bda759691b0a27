"""Woods too far off for sprites: rows of tree tops that overlap like scales. Lengths are pixels."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import binary_opening, maximum_filter

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.noise import lattice
from seedscape.media.pixels.backdrops.ground_maps import woods_material
from seedscape.media.pixels.backdrops.ground_pixels import GroundPixels
from seedscape.media.pixels.backdrops.site_view import SiteView
from seedscape.media.pixels.shading import to_steps

TREES_TO_A_HEIGHT, LEAST_WIDTH = 52, 4  # side by side, in the picture's height
WOOD_SIZE, WOODED_ABOVE = 70, -0.1  # metres across one beyond the site; of a noise
LOWEST_WOOD = 4.0  # metres over the sea
ROWS_TO_A_TREE, HAZIEST = 2, 3  # The second is a band.
SPIRE_ASPECT, DOME_ASPECT = 1.7, 0.9  # height over width


class TreeTops(NamedTuple):
    """For each pixel, of the tree that it shows."""

    foot: tuple[Integers, Integers]  # its row and column
    light: Floats  # 0..1

    def at_their_feet(self, plane: np.ndarray) -> np.ndarray:
        return plane[self.foot]


def tree_tops(
    view: SiteView, x: Integers, y: Integers, is_spire: bool, size: float = 1
) -> TreeTops:
    """Spires or domes."""
    count = round(view.width / _width(view, size))
    width = view.width / count
    height = width * (SPIRE_ASPECT if is_spire else DOME_ASPECT)
    gap = height / ROWS_TO_A_TREE
    column, row, light = np.broadcast_arrays(x * 1.0, y * 1.0, np.full(1, 0.1))
    for below in range(ROWS_TO_A_TREE + 1):  # Lower trees stand in front.
        rank = (y / gap).astype(np.intp) + below
        tree, within = np.divmod((x + 0.5) / width + lattice(30, rank), 1)
        own = lattice(31, tree.astype(np.intp) % count, rank)
        aside, foot = within * 2 - 1, (rank + own) * gap
        down = 1 - (foot - y) / height
        shows = (down > (np.abs(aside) if is_spire else aside * aside * 0.7)) & (down <= 1)
        column, row = np.where(shows, x - aside * width / 2, column), np.where(shows, foot, row)
        light = np.where(shows, 0.72 - down * 0.5 - np.sign(aside) * 0.13 + own * 0.2, light)
    rows, columns = row.astype(np.intp), column.astype(np.intp)
    return TreeTops((rows.clip(0, view.height - 1), columns.clip(0, view.width - 1)), light)


def paint_outer_woods(pixels: GroundPixels) -> None:
    """On far ground beyond the site's edge, where none of its own trees stand."""
    is_wooded = pixels.sample(pixels.site.past_edge) > 0
    is_wooded &= pixels.depth > pixels.view.band_edges[1]
    is_wooded &= pixels.sample(pixels.maps.noise(WOOD_SIZE)) > WOODED_ABOVE
    # On a low or thin spit they would seem to stand in the water.
    is_wooded &= pixels.heights > pixels.site.sea_level + LOWEST_WOOD
    is_wooded &= binary_opening(pixels.plane(is_wooded, False), np.ones((3, 1), bool))[
        pixels.y, pixels.x
    ]
    if not is_wooded.any():
        return
    layer, view, site = pixels.layer, pixels.view, pixels.site
    soil = pixels.plane(np.where(is_wooded, pixels.depth, np.inf), np.inf)
    y, x = np.nonzero(maximum_filter(soil < np.inf, round(_width(view, 1) * SPIRE_ASPECT * 2.5)))
    tops = tree_tops(view, x, y, site.recipe.ground.snow)
    depth = tops.at_their_feet(soil) * 0.99
    band = np.minimum(layer.haze_band(depth), HAZIEST)
    first = layer.ramps.first_shades([woods_material(site)], 0, band)
    layer.buffer.draw(x, y, depth, first + to_steps(tops.light))


def _width(view: SiteView, size: float) -> float:
    return max(view.height / TREES_TO_A_HEIGHT * size, LEAST_WIDTH)
