"""What frames a view that Seedscape chose (a repoussoir): a few of the site's own rocks and low
plants, drawn large where a lower corner would be bare. Sizes are fractions of the picture's height.
"""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, blend, clamp
from seedscape.basics.chance import Stream
from seedscape.growth.assets.asset import TALLEST_HERB
from seedscape.growth.sites.climate import is_arid
from seedscape.media.pixels.backdrops.billboard_sprites import Billboard, BillboardSprites, Standing
from seedscape.media.pixels.backdrops.layer import BackdropLayer

CORNER_WIDTH, CORNER_HEIGHT, MOST_TAKEN = 0.45, 0.24, 0.3  # the fraction that other things may fill
MOST_WATER = 0.06  # of what is just behind one
DEEPEST = 55  # metres; before farther ground, they would seem to float
# From back to front: whether it is a rock, how far in from the side it stands, and its size.
GROUP = (
    (False, 0.05, 0.28),
    (True, 0.19, 0.27),
    (False, 0.33, 0.22),
    (False, 0.07, 0.22),
    (True, 0.44, 0.13),
    (False, 0.54, 0.13),
    (False, 0.24, 0.15),
)
LESSER_GROUP, LESSER_SCALE = 3, 0.7  # The other corner has only the first so many, smaller.
# Where that side is open, a tree takes the first's place. Larger, it would be coarse.
TREE_SIZES, TREE_INWARD = (0.64, 0.52), 0.17
TREE_SHIFTS, SPROUT_REACH = (0, -0.08, 0.05), 0.08  # how far in it may move; the room round its top
CROWN_ROWS, THINNEST_CROWN = (0.17, 0.55), 0.08  # of its height, from the top; of its width
ROCK_ROOM = 0.7  # from its trunk, in the rock's size
BESIDE_TREE = 0.2  # The largest rock moves so far in, or the tree would seem to stand on it.
MOST_WOODED, NEAR_WOODS = 0.15, 2  # of that side of the picture; what near ones count for
MOST_METRES = 0.24  # the size that a metre may have, so that a daisy stays small
SINKING = (0.0, 0.1)  # how far its foot is under the picture's, of its size


def _clear_of_crowns(is_standing: Flags, column: int, side: int, size: float) -> int:
    """A tree moves aside from a lone plant that would seem to sprout from its top."""
    height = len(is_standing)
    top, reach = round(height * (1 - size)), round(height * SPROUT_REACH)
    columns = [column + side * round(height * shift) for shift in TREE_SHIFTS]
    strip = is_standing[max(top - reach, 0) : top + reach // 2]
    covers = [strip[:, max(x - reach, 0) : x + reach].mean() for x in columns]
    return columns[int(np.argmin(np.round(covers, 1)))]


def _is_in_pieces(tree: Billboard) -> bool:
    """So large, a crown with a stretch of bare trunk in it would seem to have come apart."""
    widths = np.bincount(tree.y - tree.y.min())
    first, last = (round(len(widths) * each) for each in CROWN_ROWS)
    return bool(widths[first : last + 1].min() < widths.max() * THINNEST_CROWN)


def paint_foreground(layer: BackdropLayer, sprites: BillboardSprites, ground: Floats) -> None:
    """`ground` is the depths from before anything stood on it."""
    view, chance = layer.view, Stream(layer.view.site.seed, "foreground")
    rocks, plants, trees = sprites.designs.rocks, sprites.designs.plants, sprites.designs.trees
    herbs = [each for each in plants if each.height < TALLEST_HERB]  # A bush would seem a toy tree.
    # Shaded, red rock is a blot, and snow is grey.
    is_damp = not (is_arid(view.site.recipe) or view.site.has_snow)
    is_bare = (layer.buffer.depth > ground * 0.9) & ~layer.is_water & ~layer.is_cliff
    is_bare &= ground < DEEPEST
    rows, columns = round(view.height * CORNER_HEIGHT), round(view.height * CORNER_WIDTH)
    bareness = {1: is_bare[-rows:, :columns].mean(), -1: is_bare[-rows:, -columns:].mean()}
    is_standing = layer.buffer.depth < ground * 0.9
    is_wooded = (layer.buffer.depth < DEEPEST * 2.5) & is_standing
    woods = is_wooded * np.where(layer.buffer.depth < DEEPEST, NEAR_WOODS, 1)
    is_open = {side: woods[:, ::side][:, :columns].mean() < MOST_WOODED for side in bareness}
    sides = sorted(bareness, key=lambda side: -bareness[side])
    for side, group, scale in zip(
        sides, (GROUP, GROUP[:LESSER_GROUP]), (1, LESSER_SCALE), strict=True
    ):
        trunk = -view.width
        has_tree = scale == 1 and bool(trees) and is_open[side]
        for index, (is_rock, inward, size) in enumerate(group):
            pick, stray, stature, sunk, turn = chance.uniform(5).tolist()
            choices = rocks if is_rock else herbs or rocks
            inward += BESIDE_TREE * (has_tree and index == 1)
            if has_tree and index == 0:
                choices, size, inward = trees, TREE_SIZES[view.site.has_snow], TREE_INWARD
            if not choices or bareness[side] < 1 - MOST_TAKEN:
                continue
            asset = choices[int(pick * len(choices))]
            size = min(
                size * scale * (0.8 + stature * 0.4), max(asset.height, asset.width) * MOST_METRES
            )
            inward = (inward + (stray - 0.5) * 0.08) * scale * view.height
            column = int(clamp(inward if side > 0 else view.width - inward, 0, view.width - 1))
            if choices is trees:
                column = trunk = _clear_of_crowns(is_standing, column, side, size)
            elif is_rock and abs(column - trunk) < size * view.height * ROCK_ROOM:
                continue  # The tree would seem to stand on it.
            reach = round(size * view.height * 0.5)
            if (
                layer.is_water[-reach - 1 :, max(column - reach, 0) : column + reach + 1].mean()
                > MOST_WATER
            ):
                continue
            row = view.height + round(
                size
                * view.height
                * min(asset.height / asset.width, 1)
                * float(blend(*SINKING, sunk))
            )
            is_shaded = is_rock and is_damp
            billboard = sprites.of(asset, size * view.height, turn * 360)
            if choices is trees and not asset.has_fronds and _is_in_pieces(billboard):
                continue
            sprites.stamp(
                layer,
                billboard,
                Standing(column, row, 1 / (index + 2), 0, is_shaded),
            )
