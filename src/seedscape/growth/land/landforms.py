"""Seeded land for sites, as heights of any scale."""

import numpy as np

from seedscape.basics.arrays import Floats, smoothstep
from seedscape.basics.chance import Seed
from seedscape.basics.curves import shares_along
from seedscape.basics.noise import fractal


def landform(form: str, seed: Seed, cells: int) -> Floats:
    x, y = np.meshgrid(shares_along(cells), shares_along(cells))
    # Warping the ground that noise is read from bends its features out of line with the grid.
    east = x + 0.09 * fractal(seed, "warp east", x * 2, y * 2, 3)
    south = y + 0.09 * fractal(seed, "warp south", x * 2, y * 2, 3)
    rolling = fractal(seed, "hills", east * 2.5, south * 2.5, 6, roughness=0.42)
    if form == "plain":
        return rolling * 0.25 - y
    ridges = fractal(seed, "ridges", east * 3, south * 3, 5, roughness=0.45, ridged=True)
    if form == "hills":
        return rolling + ridges * 0.3 * smoothstep(-0.2, 0.5, rolling)
    sides = smoothstep(0.04, 0.55, np.abs(east - 0.5))
    return sides * (0.8 + ridges * 0.35) + rolling * (0.12 + 0.3 * sides) - y * 0.16
