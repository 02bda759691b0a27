"""What softens a cliff's foot: a few of the site's own rocks and bushes, heaped along it."""

import numpy as np

from seedscape.basics.arrays import blend
from seedscape.basics.noise import lattice
from seedscape.media.pixels.backdrops.billboard_sprites import BillboardSprites, Standing
from seedscape.media.pixels.backdrops.falls import curtains_in
from seedscape.media.pixels.backdrops.foreground import common_designs
from seedscape.media.pixels.backdrops.layer import BackdropLayer

LEAST_WALL = 0.05  # of the picture's height
METRES, SIZES = (2.0, 7.5), np.array([6, 9, 13, 18, 24, 32, 42])  # The second is in pixels.
CROWDING, BUSHES = 1.7, 0.45  # how many stand in the width of one; the fraction that are bushes
SAME_DEPTH, SPILL = 0.12, 0.3  # of the wall's depth; how far down one may lie, in its size


def paint_talus(layer: BackdropLayer, sprites: BillboardSprites) -> None:
    """Before anything else stands on the ground."""
    view, depths = layer.view, layer.buffer.depth
    rocks, plants, _ = common_designs(view.site)
    bushes = [each for each in plants if each.is_woody and not each.is_bare] or rocks
    wall = max(round(view.height * LEAST_WALL), 1)
    is_foot = np.logical_and.reduce([np.roll(layer.is_cliff, up, 0) for up in (1, wall // 2, wall)])
    is_floor = ~layer.is_cliff & ~layer.is_water & np.isfinite(depths)
    is_foot &= np.logical_and.reduce([np.roll(is_floor, -down, 0) for down in range(wall)])
    y, x = np.nonzero(is_foot[wall:])
    y += wall
    depth = depths[y - 1, x].astype(float)
    size = blend(*METRES, np.square(lattice(37, x, y))) * view.focal / depth
    is_chosen = (lattice(38, x, y) * size < CROWDING) & (size > SIZES[0]) & bool(rocks)
    for drop, columns, _, ends in curtains_in(layer):
        is_chosen &= np.abs(x - columns[1]) > drop.width * view.focal / ends[1] + size / 2
    for index in np.flatnonzero(is_chosen).tolist():
        kind, pick, spill = lattice(39, np.full(3, index), np.arange(3)).tolist()
        choices, own = bushes if kind < BUSHES else rocks, SIZES[size[index] > SIZES][-1]
        billboard = sprites.of(choices[int(pick * len(choices))], own, 0)
        band = int(layer.haze_band(depth[index]))
        before = depth[index] * (1 - SAME_DEPTH * (0.5 + spill / 2))
        row = y[index] + round(own * SPILL * spill) + 1
        sprites.stamp(layer, billboard, Standing(x[index], row, before, band))
