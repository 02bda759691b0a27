"""The skyline of a cliff, raised into uneven crags and capped with turf or snow.

The land's own is as level as a wall's. Lengths are fractions of the picture's height.
"""

import numpy as np
from scipy.ndimage import grey_erosion, maximum_filter1d, minimum_filter1d

from seedscape.basics.arrays import Flags, Floats, Integers, clamp, runs, smoothstep
from seedscape.basics.noise import gradient_noise, lattice
from seedscape.growth.sites.climate import is_arid
from seedscape.media.pixels.backdrops.falls import curtains_in
from seedscape.media.pixels.backdrops.far_woods import tree_tops, woods_material
from seedscape.media.pixels.backdrops.ground_maps import GRASS, GroundMaps
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.shading import to_steps

CRAGS = {0.17: 0.045, 0.06: 0.028, 0.017: 0.008}  # the width of each size, and its most height
TALL_WALL = 0.3  # A lower one has lower crags.
SHOULDER, NOTCH = 0.22, 0.06  # of a crag's width; how far from a fall the rim has its full height
SLOPE_COLUMNS = np.arange(-40, 41)  # the columns round a gap over which crags fall away
WOOD_WIDTH, WOOD_HEIGHT, TREE_SIZE = 0.3, 0.04, 1.3  # The last is beside those on a mountain.
CAP_DEPTH, CAP_WIDTH = 0.02, 0.02  # of a lobe of turf or snow


def paint_rims(layer: BackdropLayer, maps: GroundMaps) -> None:
    view, buffer, x = layer.view, layer.buffer, np.arange(layer.view.width)
    top = np.isfinite(buffer.depth).argmax(0)
    wall = np.cumprod(layer.is_cliff | (np.arange(view.height)[:, None] < top + 2), 0).sum(0) - top
    is_rim = (wall > 4) & (top > 0)
    stature = np.minimum(wall / view.height / TALL_WALL, 1) * is_rim
    rise = np.zeros(view.width)
    for index, (width, height) in enumerate(CRAGS.items()):
        crag, within = np.divmod(x / (width * view.height) + lattice(51, x * 0 + index), 1)
        own, before = (lattice(52 + index, crag.astype(np.intp) - each) for each in (0, 1))
        rise += (before + (own - before) * clamp(within / SHOULDER)) * height
    for drop, columns, _, depths in curtains_in(layer):
        gap = (np.abs(x - columns[0]) - drop.width / 2 * view.focal / depths[0]) / view.height
        rise *= smoothstep(0, NOTCH, gap)
        is_rim &= gap > 0
    rows = np.minimum(rise * np.sqrt(stature) * view.height, np.minimum(wall - 3, top))
    # They fall away gently to any gap, which would otherwise be a slot.
    rows = grey_erosion(rows * is_rim, structure=-np.abs(SLOPE_COLUMNS)).astype(np.intp)
    # Each crag is the rock under it, mirrored.
    column, up = runs(rows)
    at, source = (top[column] - up - 1, column), (top[column] + up + 2, column)
    buffer.shade[at], buffer.depth[at] = buffer.shade[source], buffer.depth[top[column], column]
    layer.is_cliff[at] = True
    if view.site.has_snow or not is_arid(view.site.recipe):
        _paint_caps(layer, maps, top - rows, stature * is_rim)  # None lies on a fall's lip.
        _paint_woods(layer, top - rows, is_rim)


def _paint_woods(layer: BackdropLayer, top: Integers, is_rim: Flags) -> None:
    """Clumps of tree tops look over it, wherever it is about level."""
    view, buffer, columns = layer.view, layer.buffer, np.arange(len(top))
    clumps = gradient_noise(63, columns / view.height / WOOD_WIDTH, columns * 0 + view.site.seed % 9)
    is_level = maximum_filter1d(top, 9) - minimum_filter1d(top, 9) < 7
    has_trees = minimum_filter1d(is_rim & is_level, 7) & (clumps > -0.15)
    rows = np.arange(view.height)[:, None]
    is_soil = has_trees & (rows > top - (clumps + 0.15) * WOOD_HEIGHT * view.height)
    y, x = np.nonzero(np.isinf(buffer.depth) & is_rim & (rows > top - view.height * WOOD_HEIGHT * 2))
    tops = tree_tops(view, x, y, view.site.recipe.ground.snow, TREE_SIZE)
    is_tree = tops.at_their_feet(is_soil)
    y, x = y[is_tree], x[is_tree]
    depth = buffer.depth[top[x], x]
    first = layer.ramps.first_shades([woods_material(view.site)], 0, layer.haze_band(depth).clip(0, 2))
    buffer.draw(x, y, depth, first + to_steps(tops.light[is_tree]))


def _paint_caps(layer: BackdropLayer, maps: GroundMaps, top: Integers, stature: Floats) -> None:
    """In hanging lobes, lit above. They slide off what is steep."""
    view, x = layer.view, np.arange(len(top))
    lobe, within = np.divmod(x / (CAP_WIDTH * view.height), 1)
    depth = (0.35 + lattice(55, lobe.astype(np.intp)) * within * (1 - within) * 4) * CAP_DEPTH
    is_level = np.abs(np.roll(top, 1) - np.roll(top, -1)) < 4
    rows = np.ceil(depth * view.height * np.sqrt(stature) * is_level).astype(np.intp)
    column, down = runs(np.minimum(rows, view.height - top))
    at = top[column] + down, column
    first = layer.ramps.first_shades(
        [maps.materials[GRASS]], 0, np.minimum(layer.haze_band(layer.buffer.depth[at]), 2)
    )
    light = 0.68 - down / rows[column] * 0.45 + view.site.has_snow * 0.3
    layer.buffer.shade[at] = first + to_steps(light)
