"""Groups of the site's own rocks and plants, set where near ground would be a blank.

Each goes at the middle of the widest gap that is left.
"""

import numpy as np

from seedscape.basics.arrays import Floats, clamp
from seedscape.basics.chance import Stream
from seedscape.media.pixels.backdrops.billboard_shadows import BillboardShadows
from seedscape.media.pixels.backdrops.billboard_sprites import BillboardSprites, Standing
from seedscape.media.pixels.backdrops.gaps import widest_gap
from seedscape.media.pixels.backdrops.layer import BackdropLayer

STATURES = (1.05, 0.6)  # of each group; two alike would be twins
DEEPEST, APART = 75, 0.3  # metres; of the picture's height
LEAST_GAP, FORESHORTENING = 0.17, 2.2  # of the picture's height; a row counts as so many columns
METRES, SIZES = 4.4, (0.1, 0.2)  # a group's size, and its limits in picture heights
MOST_ENLARGED = 2.6  # so that a daisy stays small
SAPLING = 1.7  # In snow one stands behind the rocks, so many times the size of a herb.
BLADE_DEPTH = 0.9  # What is nearer than this fraction of the ground's depth is more than a blade.
# From back to front: whether it is a rock, how far aside and forward it is, and its size.
GROUP = (
    (False, -0.5, -0.06, 0.8),
    (True, 0.0, 0.0, 1.0),
    (True, 0.62, 0.08, 0.5),
    (False, 0.3, 0.14, 0.5),
    (True, -0.7, 0.16, 0.28),
    (False, 1.1, 0.1, 0.36),
)


def paint_infill(layer: BackdropLayer, sprites: BillboardSprites, ground: Floats) -> None:
    """`ground` is the depths from before anything stood on it."""
    view, chance = layer.view, Stream(layer.view.site.seed, "infill")
    rocks, plants = sprites.designs.rocks, sprites.designs.plants
    trees = sprites.designs.trees if view.site.has_snow else []
    plants = [each for each in plants if not each.is_woody] or rocks
    is_blank = (layer.buffer.depth > ground * BLADE_DEPTH) & (ground < DEEPEST) & ~layer.is_taken
    shadows = BillboardShadows(layer, ground)
    for stature in STATURES if rocks else ():
        row, column, radius = widest_gap(is_blank, FORESHORTENING)
        if radius < view.height * LEAST_GAP:
            break
        is_blank[:, np.abs(np.arange(view.width) - column) < view.height * APART] = False
        depth, side = float(ground[row, column]), np.sign(chance.between(-1, 1))
        size = float(clamp(METRES * view.focal / depth / view.height, *SIZES)) * view.height
        size *= stature
        for index, (is_rock, aside, forward, bulk) in enumerate(GROUP):
            pick, turn, stray = chance.uniform(3).tolist()
            choices = rocks if is_rock else plants
            if (
                trees
                and not index
                and not layer.is_water[max(row - round(size), 0) : row, column].any()
            ):
                choices, bulk = trees, bulk * SAPLING
            asset = choices[int(pick * len(choices))]
            most = max(asset.height, asset.width) * MOST_ENLARGED * view.focal / depth
            billboard = sprites.of(asset, min(size * bulk, most), turn * 360)
            x, y = (
                column + round((aside * side + stray * 0.2) * size),
                row + round((forward + 0.2) * size),
            )
            at = Standing(x, y, depth * (0.75 - forward / 4), int(layer.haze_band(np.array(depth))))
            sprites.stamp(layer, billboard, at)
            shadows.cast(billboard, at, float(ground[min(y, view.height - 1), column]))
    shadows.paint()
