"""A few of the site's own rocks and bushes, set where a painter would hide a join: along the
foot of a cliff (talus), along banks, and where a stream first comes into sight.
"""

import numpy as np
from scipy.ndimage import binary_dilation

from seedscape.basics.arrays import Floats, Integers, blend
from seedscape.basics.noise import lattice
from seedscape.media.pixels.backdrops.billboard_sprites import BillboardSprites, Standing
from seedscape.media.pixels.backdrops.falls import curtains_in
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.streams import main_water

SIZES = np.array([6, 9, 13, 18, 24, 32, 42])  # pixels
BUSHES = 0.45  # the fraction that are no rocks
LOWEST_HERB = 0.4  # metres
BEFORE = 0.1  # Each is drawn nearer by this fraction of its depth.
LEAST_WALL = 0.05  # of the picture's height
TALUS_METRES, SPILL = (2.0, 7.5), 0.3  # The second is how far down one may lie, in its size.
CROWDING = 2.3  # how many stand in the width of one
# At a stream's end: how far aside each stands, in their usual size, and its own size in that.
THICKET, THICKET_METRES = ((-0.9, 0.7), (0.8, 0.8), (0.0, 1.1), (-0.45, 0.6), (0.5, 0.5)), 6.5
LEAST_THICKET = 0.05  # of the picture's height
BANK_METRES, BANKS_WITHIN = (0.7, 2.0), 90  # the sizes of what lines a bank, to so many metres away
RUN_METRES, RUNS = 5, 0.3  # the length of a run of them, and the fraction of the bank with one

Places = tuple[Integers, Integers, Floats, Floats]  # columns, rows, depths, and sizes in pixels


def paint_dressing(layer: BackdropLayer, sprites: BillboardSprites) -> None:
    """Before anything else stands on the ground."""
    rocks, plants, _ = sprites.designs
    if not rocks:
        return
    bushes = [each for each in plants if each.is_woody and not each.limbs.has_trunk] or rocks
    herbs = [each for each in plants if not each.is_woody and each.height > LOWEST_HERB] or rocks
    x, y, depth, size = map(
        np.concatenate, zip(_talus(layer), _thicket(layer), _banks(layer), strict=True)
    )
    is_shown = size > SIZES[0]
    for drop, columns, _, ends in curtains_in(layer):
        is_shown &= np.abs(x - columns[1]) > drop.width * layer.view.focal / ends[1] + size / 2
    for index in np.flatnonzero(is_shown).tolist():
        kind, pick = lattice(39, np.full(2, index), np.arange(2)).tolist()
        growth = bushes if size[index] * depth[index] / layer.view.focal > BANK_METRES[1] else herbs
        choices, own = growth if kind < BUSHES else rocks, SIZES[size[index] > SIZES][-1]
        band = int(layer.haze_band(depth[index]))
        at = Standing(int(x[index]), int(y[index]), depth[index] * (1 - BEFORE), band)
        sprites.stamp(layer, sprites.of(choices[int(pick * len(choices))], own, 0), at)


def _talus(layer: BackdropLayer) -> Places:
    view, wall = layer.view, max(round(layer.view.height * LEAST_WALL), 1)
    is_floor = ~layer.is_cliff & ~layer.is_water & np.isfinite(layer.buffer.depth)
    is_foot = np.logical_and.reduce(
        [np.roll(layer.is_cliff, up, 0) for up in (1, wall // 2, wall)]
        + [np.roll(is_floor, -down, 0) for down in range(wall)]
    )
    is_foot[:wall] = False
    y, x = np.nonzero(is_foot)
    depth = layer.buffer.depth[y, x].astype(float)
    size = blend(*TALUS_METRES, np.square(lattice(37, x, y))) * view.focal / depth
    kept, spill = lattice(38, x, y) * size < CROWDING, lattice(44, x, y) * SPILL
    rows = y + (size * spill).astype(np.intp) + 1
    return x[kept], rows[kept], (depth * (1 - spill * BEFORE))[kept], size[kept]


def _banks(layer: BackdropLayer) -> Places:
    """Runs of stones along fresh water, whose smooth edge would make a canal of it."""
    view, is_water = layer.view, layer.is_water
    is_edge = binary_dilation(is_water) & ~is_water
    is_edge[[0, -1]] = is_edge[:, [0, -1]] = False
    y, x = np.nonzero(is_edge & (layer.buffer.depth < BANKS_WITHIN) & (not view.site.has_open_sea))
    depth = layer.buffer.depth[y, x].astype(float)
    size = blend(*BANK_METRES, np.square(lattice(37, x, y))) * view.focal / depth
    in_run = lattice(50, *(view.places(x + 0.5, depth) // RUN_METRES).astype(np.intp).T) < RUNS
    kept = in_run & (lattice(38, x, y) * size < CROWDING / 2)
    return x[kept], y[kept] + 2, depth[kept], size[kept]


def _thicket(layer: BackdropLayer) -> Places:
    view, (aside, sizes) = layer.view, np.array(THICKET).T
    y, x = np.nonzero(main_water(layer.is_water))
    if not len(y) or view.site.has_open_sea or not view.site.rivers:
        return x[:0], y[:0], aside[:0], sizes[:0]
    column, depth = x[y == y[0]].mean(), float(layer.buffer.depth[y[0], x[0]])
    size = max(THICKET_METRES * view.focal / depth, view.height * LEAST_THICKET)
    is_stream = view.site.is_wet(view.places(np.array([column]), np.array([depth])))[0]
    is_stream &= (y < y[0] + 4).sum() < size * 6  # A pond's far shore is wider.
    order = np.arange(len(aside))
    rows = y[0] + 2 + order // 2
    return (column + aside * size).astype(np.intp), rows, depth - order, sizes * size * is_stream
