"""Groves of the site's own trees, near their true size, where a hillside would be a blank."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, blend
from seedscape.basics.chance import Stream
from seedscape.media.pixels.backdrops.billboard_shadows import BillboardShadows
from seedscape.media.pixels.backdrops.billboard_sprites import BillboardSprites, Standing
from seedscape.media.pixels.backdrops.gaps import widest_gap
from seedscape.media.pixels.backdrops.layer import BackdropLayer

MOST_GROVES = 4
TREES_IF_DRY, TREES_IF_DAMP = 3, 9  # to a grove
LEAST_GAP, FORESHORTENING = 0.1, 1.6  # of the picture's height; a row counts as so many columns
SIZES = (0.045, 0.3)  # of a tree, in heights of the picture
YOUNGEST = 0.62  # On a hillside, one may be drawn at this much of its size to keep within those.
STATURES = (0.65, 1.0)  # of its design's
SPREAD = (0.9, 0.22)  # across and down, of a tree's size
SIZE_STEP = 4  # pixels, so that trees share sprites
MOST_TANGLED = 0.12  # of an airy tree that may overlap other plants
FROM_WATER = 10  # metres
# Fractions of the ground's depth: what is nearer stands on it, and a tree is drawn so near.
BARE_DEPTH, TREE_DEPTH = 0.96, 0.9


def paint_groves(
    layer: BackdropLayer, sprites: BillboardSprites, ground: Floats, is_dry: bool
) -> None:
    """`ground` is the depths from before anything stood on it."""
    view, chance, trees = layer.view, Stream(layer.view.site.seed, "groves"), sprites.designs.inland
    if not trees:
        return
    sizes = max(trees[0].height, trees[0].width) * view.focal / ground / view.height
    is_hillside = np.arange(view.height)[:, None] < view.horizon
    is_soil = (sizes > SIZES[0]) & (sizes * np.where(is_hillside, YOUNGEST, 1) < SIZES[1])
    is_soil &= ~layer.is_taken
    shadows = BillboardShadows(layer, ground)
    for _ in range(MOST_GROVES):
        is_blank = is_soil & (layer.buffer.depth > ground * BARE_DEPTH)
        row, column, radius = widest_gap(is_blank, FORESHORTENING)
        if radius < view.height * LEAST_GAP:
            break
        size = min(sizes[row, column], SIZES[1]) * view.height
        for aside, down, stature, pick in chance.uniform(
            TREES_IF_DRY if is_dry else TREES_IF_DAMP, 4
        ).tolist():
            x = int(np.clip(column + (aside * 2 - 1) * SPREAD[0] * size, 0, view.width - 1))
            y = int(np.clip(row + down * 2 * SPREAD[1] * size, 0, view.height - 1))
            depth = ground[y, x : x + 1].astype(float)
            if not is_soil[y, x] or view.sample(view.site.shore, np.array([x]), depth) < FROM_WATER:
                continue
            own = max(round(size * float(blend(*STATURES, stature)) / SIZE_STEP), 1) * SIZE_STEP
            tree = sprites.of(trees[int(pick * pick * len(trees))], own, 0)
            if is_dry and _overlap(layer, ground, tree.x + x, tree.y + y) > MOST_TANGLED:
                continue
            at = Standing(x, y, depth[0] * TREE_DEPTH, int(layer.haze_band(depth)[0]))
            sprites.stamp(layer, tree, at)
            shadows.cast(tree, at, depth[0])
    shadows.paint()


def _overlap(layer: BackdropLayer, ground: Floats, x: Integers, y: Integers) -> float:
    """The fraction of these pixels where something already stands."""
    at = y.clip(0, layer.view.height - 1), x.clip(0, layer.view.width - 1)
    return float((layer.buffer.depth[at] < ground[at] * BARE_DEPTH).mean())
