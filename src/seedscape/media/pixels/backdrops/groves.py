"""Groves of the site's own trees, at their true size, where a far hillside would be a blank."""

import numpy as np
from scipy.ndimage import distance_transform_edt

from seedscape.basics.arrays import Floats, blend
from seedscape.basics.chance import Stream
from seedscape.media.pixels.backdrops.billboard_shadows import BillboardShadows
from seedscape.media.pixels.backdrops.billboard_sprites import BillboardSprites, Standing
from seedscape.media.pixels.backdrops.layer import BackdropLayer

MOST_GROVES, TREES = 4, (3, 9)  # The second is on dry land, and on damp.
LEAST_GAP, FORESHORTENING = 0.1, 1.6  # of the picture's height; a row counts as so many columns
SIZES = (0.045, 0.3)  # of a tree, in heights of the picture
STATURES = (0.65, 1.0)  # of its design's
SPREAD = (0.9, 0.22)  # across and down, of a tree's size
SIZE_STEP = 4  # pixels, so that trees share sprites
FROM_WATER = 10  # metres
COARSENESS = 4  # Gaps are measured at every so many pixels.


def paint_groves(
    layer: BackdropLayer, sprites: BillboardSprites, ground: Floats, is_dry: bool
) -> None:
    """`ground` is the depths from before anything stood on it."""
    view, chance, trees = layer.view, Stream(layer.view.site.seed, "groves"), sprites.designs.inland
    if not trees:
        return
    sizes = max(trees[0].height, trees[0].width) * view.focal / ground / view.height
    is_soil = (sizes > SIZES[0]) & (sizes < SIZES[1]) & ~layer.is_taken
    shadows, coarse = BillboardShadows(layer, ground), np.s_[::COARSENESS, ::COARSENESS]
    for _ in range(MOST_GROVES):
        is_blank = is_soil & (layer.buffer.depth > ground * 0.96)
        spacing = np.array([FORESHORTENING, 1]) * COARSENESS
        gaps = distance_transform_edt(np.pad(is_blank[coarse], 1), spacing)[1:-1, 1:-1]
        if gaps.max() < view.height * LEAST_GAP:
            break
        row, column = np.array(np.unravel_index(gaps.argmax(), gaps.shape)) * COARSENESS
        size = sizes[row, column] * view.height
        for aside, down, stature, pick in chance.uniform(TREES[not is_dry], 4).tolist():
            x = int(np.clip(column + (aside * 2 - 1) * SPREAD[0] * size, 0, view.width - 1))
            y = int(np.clip(row + down * 2 * SPREAD[1] * size, 0, view.height - 1))
            depth = ground[y, x : x + 1].astype(float)
            if not is_soil[y, x] or view.sample(view.site.shore, np.array([x]), depth) < FROM_WATER:
                continue
            own = max(round(size * float(blend(*STATURES, stature)) / SIZE_STEP), 1) * SIZE_STEP
            tree = sprites.of(trees[int(pick * pick * len(trees))], own, 0)
            at = Standing(x, y, depth[0] * 0.9, int(layer.haze_band(depth)[0]))
            sprites.stamp(layer, tree, at)
            shadows.cast(tree, at, depth[0])
    shadows.paint()
