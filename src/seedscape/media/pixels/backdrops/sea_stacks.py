"""Sea stacks, with boulders and surf round their feet. Alone, a level foot would read as a hull.

Sizes are fractions of a stack's height.
"""

import numpy as np

from seedscape.basics.arrays import blend
from seedscape.basics.chance import Stream
from seedscape.basics.noise import lattice
from seedscape.growth.sites.stacks import SEA_STACK
from seedscape.media.pixels.backdrops.billboard_sprites import Billboard, BillboardSprites, Standing
from seedscape.media.pixels.backdrops.falls import FALLING
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.shading import to_steps

HEIGHTS = (0.09, 0.27)  # of the picture's; a smaller one is left out, and a larger one shrunk
MOST_ASIDE, LOWEST_FOOT = 0.39, 0.88  # of the picture's width and height
# How far aside each boulder lies, in the stack's half widths; how far forward; and its size.
BOULDERS = (
    (1.0, 0.02, 0.42),
    (-0.9, 0.05, 0.34),
    (0.2, 0.08, 0.38),
    (-1.7, 0.14, 0.2),
    (1.8, 0.1, 0.15),
)
MOST_LAND = 0.2  # Against more land than this, it would merge with that.
# Where more of the foreground than this is sea, a skerry lies in it. These are of the picture.
ALL_SEA, SKERRY_ROW, SKERRY_INWARD, SKERRY_SIZE = 0.8, 0.92, 0.2, 0.24
SURF_REACH, SURF_DEPTH, SPLASH = 1.45, 0.16, 0.25  # of a rock's half width


def paint_sea_stacks(layer: BackdropLayer, sprites: BillboardSprites) -> None:
    view, site = layer.view, layer.view.site
    table = site.instances.select(lambda asset: asset.name == SEA_STACK)
    at = table.at * (1, 0, 1) + (0, site.sea_level, 0)
    (columns, rows, depths), admitted = view.project(at), view.admit(at, np.ones(len(at), bool))[0]
    heights = table.per_instance(lambda asset: asset.height) * table.scale * view.focal / depths
    is_shown = admitted & layer.holds(depths) & (heights > view.height * HEIGHTS[0])
    is_shown &= rows < view.height * LOWEST_FOOT
    is_shown &= np.abs(columns / view.width - 0.5) < MOST_ASIDE
    bare = sprites.without_snow(table.assets)  # Spray keeps them so.
    for index in np.flatnonzero(is_shown).tolist():
        chance = Stream(site.seed, "stack", index)
        size, band = (
            min(heights[index], view.height * HEIGHTS[1]),
            int(layer.haze_band(depths[index])),
        )
        stack = sprites.of(bare[table.asset[index]], size, table.turn[index])
        foot = Standing(round(columns[index]), round(rows[index]), depths[index] * 0.85, band)
        behind = (stack.y + foot.row).clip(0, view.height - 1), (stack.x + foot.column) % view.width
        if (np.isfinite(layer.buffer.depth) & ~layer.is_water)[behind].mean() > MOST_LAND:
            continue
        _stamp_with_boulders(layer, sprites, stack, foot, size, chance)
        layer.is_stack[behind] = True


def paint_skerry(layer: BackdropLayer, sprites: BillboardSprites) -> None:
    """In a lower corner, where the foreground would be all sea."""
    view, rocks = layer.view, sprites.without_snow(sprites.designs.rocks)
    row = int(view.height * SKERRY_ROW)
    if not (view.site.has_open_sea and rocks) or layer.is_water[row:].mean() < ALL_SEA:
        return
    is_left = layer.is_water[:, : view.width // 2].mean() > layer.is_water.mean()
    column = int(view.width * (SKERRY_INWARD if is_left else 1 - SKERRY_INWARD))
    size, foot = (
        view.height * SKERRY_SIZE,
        Standing(column, row, layer.buffer.depth[row, column] / 2),
    )
    rock, chance = sprites.of(rocks[0], size * 1.3, 0), Stream(view.site.seed, "skerry")
    _stamp_with_boulders(layer, sprites, rock, foot, size, chance)


def _stamp_with_boulders(
    layer: BackdropLayer,
    sprites: BillboardSprites,
    stack: Billboard,
    foot: Standing,
    size: float,
    chance: Stream,
) -> None:
    stamp_in_surf(layer, sprites, stack, foot)
    rocks = sprites.without_snow(sprites.designs.rocks)
    half = np.ptp(stack.x) / 2 * np.sign(chance.between(-1, 1))
    for aside, forward, bulk in BOULDERS if rocks else ():
        rock = sprites.of(rocks[int(chance.between(0, len(rocks)))], size * bulk, aside * 100)
        column = foot.column + round((aside + chance.between(-0.2, 0.2)) * half)
        row, depth = foot.row + round(forward * size), foot.depth * (1 - forward / 2)
        stamp_in_surf(layer, sprites, rock, Standing(column, row, depth, foot.band))


def stamp_in_surf(
    layer: BackdropLayer, sprites: BillboardSprites, rock: Billboard, at: Standing
) -> None:
    sprites.stamp(layer, rock, at)
    half = np.ptp(rock.x) / 2 * SURF_REACH + 2
    box = np.mgrid[-int(half / 3) : int(half / 3) + 1, -int(half) : int(half) + 1]
    down, right = box.reshape(2, -1)
    y, x = down + at.row, right + at.column
    reach = np.square(right / half) + np.square(down / (half * SURF_DEPTH + 1))
    dash = lattice(41, (x + y * 2) // 3, y)
    is_foam = (reach < blend(0.1, 1.2, dash)) & (
        down >= 1 - dash * dash * dash * min(half * SPLASH, 6)
    )
    shade = layer.ramps.first_shade(FALLING, at.band) + to_steps(1.05 - reach * 0.5)
    layer.buffer.draw(x[is_foam], y[is_foam], at.depth * 0.995, shade[is_foam])
