"""A rocky point: boulders that run from a wild beach out into the surf.

Sand alone would be one empty sweep. Lengths are fractions of the picture's height.
"""

import numpy as np

from seedscape.basics.arrays import blend, midpoints
from seedscape.basics.chance import Stream
from seedscape.media.pixels.backdrops.billboard_sprites import BillboardSprites, Standing
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.sea_stacks import stamp_in_surf

ODDS = 0.7  # that a coast has one
ROWS = (0.35, 0.72)  # where it meets the shore, from the horizon to the picture's foot
SEA_ROOM, LAND_ROOM = 0.22, 0.12  # to its sides
ROCKS, INLAND, OFFSHORE = 11, 0.13, 0.24  # how many; how far they reach each way
SIZES, SLANT, SCATTER = (0.05, 0.26), 0.22, 0.035  # The second is rows for each column.
LARGEST_AT, BULKS = 0.36, (0.45, 1)  # of the way along it; each rock's share of the size there
SIZE_STEP, TURNS = 4, (0, 120, 240)  # pixels and degrees. They are few, so rocks share sprites.
ROCK_DEPTH = 0.9  # of the ground's, so that it is drawn before that


def paint_rocky_point(layer: BackdropLayer, sprites: BillboardSprites) -> None:
    view, rocks = layer.view, sprites.designs.rocks
    if not (view.site.has_open_sea and view.is_wild and rocks):
        return
    chance, is_water = Stream(view.site.seed, "rocky point"), layer.is_water
    row = int(blend(view.horizon, view.height, chance.between(*ROWS)))
    is_rocky = chance.between(0, 1) < ODDS and 0 <= row < view.height
    if not is_rocky or (shore := _shore_in(layer, row)) is None:
        return
    column, seaward = shore
    along, slant = midpoints(ROCKS), chance.between(-SLANT, SLANT)
    picks, bulk, aside, down = chance.uniform(4, ROCKS)
    out = blend(-INLAND, OFFSHORE, along) + (aside - 0.5) * SCATTER
    taper = np.minimum(along / LARGEST_AT, (1 - along) / (1 - LARGEST_AT))
    sizes = blend(*SIZES, taper * taper * blend(*BULKS, bulk)) * view.height
    x = (column + out * seaward * view.height).astype(int).clip(0, view.width - 1)
    y = row + (out * slant + (down - 0.5) * SCATTER * 2) * view.height
    y, depths = y.astype(int).clip(0, view.height - 1), layer.buffer.depth.copy()
    for index in np.argsort(y, kind="stable").tolist():
        at, rock = (y[index], x[index]), rocks[int(picks[index] * len(rocks))]
        if np.isinf(depths[at]) or layer.is_cliff[at] or layer.is_trodden[at]:
            continue
        foot = Standing(
            x[index], y[index], depths[at] * ROCK_DEPTH, int(layer.haze_band(depths[at]))
        )
        size = round(sizes[index] / SIZE_STEP + 1) * SIZE_STEP
        turn = TURNS[index % len(TURNS)]
        if is_water[at]:  # Spray keeps them bare.
            wet = sprites.of(sprites.without_snow([rock])[0], size, turn)
            stamp_in_surf(layer, sprites, wet, foot)
        else:
            sprites.stamp(layer, sprites.of(rock, size, turn), foot)


def _shore_in(layer: BackdropLayer, row: int) -> tuple[int, int] | None:
    """The column where broad land meets broad sea, and which way the sea lies."""
    sea, land = (round(room * layer.view.height) + 1 for room in (SEA_ROOM, LAND_ROOM))
    for seaward in (1, -1):
        is_sea = layer.is_water[row, ::seaward]
        for column in (np.flatnonzero(is_sea[1:] & ~is_sea[:-1]) + 1).tolist():
            has_room = land <= column <= len(is_sea) - sea
            if has_room and is_sea[column:][:sea].all() and not is_sea[:column][-land:].any():
                return (column if seaward > 0 else len(is_sea) - 1 - column), seaward
    return None
