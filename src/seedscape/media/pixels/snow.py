"""Snow on a sprite: a ragged band along the top edge of each mass, and on whatever faces up."""

import numpy as np

from seedscape.basics.arrays import blend
from seedscape.basics.noise import lattice
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import WOOD, Fragments, Rect
from seedscape.media.pixels.shading import STEPS

# A band is this fraction of the sprite's size deep, under a full load, and starts under a ledge:
# where the pixel above is farther by so many pixels, and a fraction of that size.
DEPTH, LEDGE, LEDGE_BY_SIZE = 0.045, 1.0, 0.012
DRIFT_WIDTH = 3  # pixels
# A solid face is under snow if its normal's upward part passes a bound: for a dusting, and a load.
DUSTING, LOAD = 1.05, 0.42
ROCK_DEPTH = 2.8  # On a level rock it shows so many bands deep.
TWIG_SNOW, LEAST_TWIG_SIZE = 0.22, 90  # the fraction of twigs that hold any; on a sprite this large
DARKEST_STEP, LIFT = 2, 2


def with_snow(call: DrawCall, fragments: Fragments, snow: int) -> Fragments:
    """`snow` is its material."""
    amount, (x, y, z) = call.asset.snow, fragments[:3]
    deepest = max(round(call.size * DEPTH * amount), 1)
    rect = Rect.around(x, y, margin=deepest + 1)
    at, z_buffer = rect.flat_index(x, y), np.full(rect.area, -np.inf)
    np.maximum.at(z_buffer, at, z)
    ledge = LEDGE + call.size * LEDGE_BY_SIZE
    is_top = np.roll(z_buffer, rect.width) + ledge < z_buffer

    drift = lattice(0, x // DRIFT_WIDTH)
    depth = np.where(drift < amount * 1.4, deepest * (0.5 + lattice(1, x // DRIFT_WIDTH) * 0.7), -1)
    is_snow = np.zeros(len(x), bool)
    for down in range(deepest):
        above = at - down * rect.width
        is_snow |= is_top[above] & (down <= depth) & (z > z_buffer[above] - ledge * 2)
    is_wood, faces_up = fragments.tag == WOOD, -fragments.normal[:, 1]
    # A twig of one pixel keeps most of its colour, or a bare crown would be lost against the snow.
    is_twig = is_wood & ~fragments.normal.any(1)
    is_snow &= ~is_twig | (
        lattice(2, x // 3, y) < amount * TWIG_SNOW * (call.size > LEAST_TWIG_SIZE)
    )
    is_snow &= ~is_wood | is_twig | (faces_up > 0.1)
    holds = is_wood & (faces_up + (drift - 0.5) * 0.15 > blend(DUSTING, LOAD, amount))
    if call.asset.is_rock:  # One flat face could be striped by that, or white from top to foot.
        rows = np.arange(rect.area) // rect.width
        tops = np.maximum.accumulate((rows * is_top).reshape(-1, rect.width)).ravel()
        holds = is_wood & (faces_up > LOAD / 2)
        holds &= rows[at] - tops[at] < deepest * ROCK_DEPTH * faces_up + drift * 2
    is_snow |= holds
    step = np.clip(fragments.step + LIFT, DARKEST_STEP, STEPS - 1)
    return fragments._replace(
        material=np.where(is_snow, snow, fragments.material),
        step=np.where(is_snow, step, fragments.step),
    )
