"""The skyline of a cliff, raised into uneven crags and capped with turf or snow.

The land's own is as level as a wall's. Lengths are fractions of the picture's height.
"""

import numpy as np
from scipy.ndimage import (
    binary_closing,
    grey_closing,
    grey_erosion,
    grey_opening,
    maximum_filter1d,
    median_filter,
    minimum_filter1d,
)

from seedscape.basics.arrays import Flags, Floats, Integers, clamp, runs, smoothstep
from seedscape.basics.noise import gradient_noise, lattice
from seedscape.growth.sites.climate import is_arid
from seedscape.media.pixels.backdrops.falls import curtains_in
from seedscape.media.pixels.backdrops.far_woods import tree_tops, woods_material
from seedscape.media.pixels.backdrops.ground_maps import GRASS, GroundMaps
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.site_view import SiteView
from seedscape.media.pixels.shading import to_steps

# The width of each size, and its most height.
CRAGS = {0.42: 0.13, 0.15: 0.05, 0.06: 0.024, 0.017: 0.008}
MOST_RAISED, MOST_OF_THE_SKY = 0.8, 0.6  # of their wall's height, and of the sky over it
WALL_SLOPE, LEAST_WALL, TALL_WALL = 1.0, 0.1, 0.3  # One that is not tall has a thinner cap.
BROW, STEADYING = (
    4,
    15,
)  # pixels: the soil that may top a wall; a wall's height is a median of these
SHOULDER, NOTCH = 0.16, 0.06  # of a crag's width; how far from a fall the rim has its full height
SLOPE_COLUMNS = np.arange(-40, 41)  # the columns round a gap over which crags fall away
WOOD_WIDTH, WOOD_HEIGHT, TREE_SIZE = 0.3, 0.04, 1.3  # The last is beside those on a mountain.
CAP_DEPTH, CAP_WIDTH = 0.02, 0.02  # of a lobe of turf or snow


def has_rims(view: SiteView) -> bool:
    return not view.tiles and view.site.recipe.land.seeded_form != "mountains"


def raise_rims(layer: BackdropLayer) -> None:
    """In the depths, before they are shaded. Each crag takes those of its wall's steepest rock."""
    view, depths, x = layer.view, layer.buffer.depth, np.arange(layer.view.width)
    is_land = np.isfinite(depths)
    slope = view.sample(view.site.slope, x[None] + 0.5, np.where(is_land, depths, 1)) * is_land
    top, wall = _walls(layer, binary_closing(slope > WALL_SLOPE, np.ones((5, 1), bool)))
    if not (wall > view.height * LEAST_WALL).any():
        return
    rise = np.zeros(view.width)
    for index, (width, height) in enumerate(CRAGS.items()):
        crag, within = np.divmod(x / (width * view.height) + lattice(51, x * 0 + index), 1)
        own, before = (
            lattice(view.site.seed % 97 + index, crag.astype(np.intp) - each) for each in (0, 1)
        )
        rise += (before + (own - before) * clamp(within / SHOULDER)) * height
    for drop, columns, _, ends in curtains_in(layer):
        gap = (np.abs(x - columns[0]) - drop.width / 2 * view.focal / ends[0]) / view.height
        rise *= smoothstep(0, NOTCH, gap)
    stature = median_filter(grey_closing(wall, STEADYING * 2), STEADYING)
    rows = np.minimum(rise * view.height, np.minimum(stature * MOST_RAISED, top * MOST_OF_THE_SKY))
    # They fall away to any gap, which would otherwise be a slot.
    rows = grey_erosion(rows, structure=-np.abs(SLOPE_COLUMNS) * 2).astype(np.intp)
    rows = grey_opening(grey_closing(rows, STEADYING), STEADYING * 2)  # no slots or spikes
    down = np.arange(view.height)[:, None] - top
    steepest = (slope * (down < np.maximum(wall, view.height * LEAST_WALL))).argmax(0)
    faces = median_filter(depths[steepest, x], STEADYING)
    np.copyto(depths, faces, where=(down >= -rows) & (down < BROW) & (rows > 0))


def paint_rims(layer: BackdropLayer, maps: GroundMaps) -> None:
    view, x = layer.view, np.arange(layer.view.width)
    top, wall = _walls(layer, layer.is_cliff)
    for drop, columns, _, ends in curtains_in(layer):  # Nothing lies on a fall's lip.
        wall *= np.abs(x - columns[0]) > drop.width / 2 * view.focal / ends[0]
    if view.site.has_snow or not is_arid(view.site.recipe):
        _paint_caps(layer, maps, top, np.minimum(wall / view.height / TALL_WALL, 1))
        _paint_woods(layer, top, wall > 0)


def _walls(layer: BackdropLayer, is_rock: Flags) -> tuple[Integers, Integers]:
    """For each column: the land's top row, and the rows of any wall that stands against the sky."""
    top = np.isfinite(layer.buffer.depth).argmax(0)
    is_wall = is_rock | (np.arange(layer.view.height)[:, None] < top + BROW)
    wall = np.cumprod(is_wall, 0).sum(0) - top
    return top, wall * (wall > BROW + 2) * (top > 0)


def _paint_woods(layer: BackdropLayer, top: Integers, is_rim: Flags) -> None:
    """Clumps of tree tops look over it, wherever it is about level."""
    view, buffer, columns = layer.view, layer.buffer, np.arange(len(top))
    clumps = gradient_noise(
        63, columns / view.height / WOOD_WIDTH, columns * 0 + view.site.seed % 9
    )
    is_level = maximum_filter1d(top, 9) - minimum_filter1d(top, 9) < 7
    has_trees = minimum_filter1d(is_rim & is_level, 7) & (clumps > -0.15)
    rows = np.arange(view.height)[:, None]
    is_soil = has_trees & (rows > top - (clumps + 0.15) * WOOD_HEIGHT * view.height)
    y, x = np.nonzero(
        np.isinf(buffer.depth) & is_rim & (rows > top - view.height * WOOD_HEIGHT * 2)
    )
    tops = tree_tops(view, x, y, view.site.recipe.ground.snow, TREE_SIZE)
    is_tree = tops.at_their_feet(is_soil)
    y, x = y[is_tree], x[is_tree]
    depth = buffer.depth[top[x], x]
    first = layer.ramps.first_shades(
        [woods_material(view.site)], 0, layer.haze_band(depth).clip(0, 2)
    )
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
