"""Seeded land for sites, as heights of any scale. Where there is a sea, its level is 0."""

from functools import lru_cache

import numpy as np

from seedscape.basics.arrays import Floats, sine_cosine, smoothstep
from seedscape.basics.chance import Seed
from seedscape.basics.curves import shares_along
from seedscape.basics.noise import fractal
from seedscape.growth.land.erosion import eroded
from seedscape.growth.land.grids import blurred, resized
from seedscape.recipes.land import SEA_FORMS, SiteLand

# The large shapes are drawn at this size and stretched, so they are alike at any count of cells.
DRAWN_CELLS = 257


# The last is kept: editing a site, or growing a port that was just visited, asks for it again.
@lru_cache(maxsize=1)
def landform(land: SiteLand, seed: Seed, cells: int) -> Floats:
    x, y = np.meshgrid(shares_along(DRAWN_CELLS), shares_along(DRAWN_CELLS))
    # Warping the ground that noise is read from bends its features out of line with the grid.
    east = x - 0.5 + 0.07 * fractal(seed, "warp east", x * 2.5, y * 2.5, 4)
    south = y - 0.5 + 0.07 * fractal(seed, "warp south", x * 2.5, y * 2.5, 4)
    sine, cosine = sine_cosine(land.facing)
    down, across = east * sine - south * cosine, east * cosine + south * sine
    rolling = fractal(seed, "hills", east * 2.5, south * 2.5, 6, roughness=0.45)
    ridges = fractal(seed, "ridges", east * 3, south * 3, 5, roughness=0.48, ridged=True)

    crags = fractal(seed, "crags", x * 9, y * 9, 4, roughness=0.55)

    # Cliffs rise where this passes zero. They are added after erosion, which would wear them away.
    scarp, cliff = down, 0.0
    match land.form:
        case "plain":
            height = rolling * 0.5 + np.abs(across) * 0.5 - down * 0.35
        case "hills":
            height = rolling + ridges * 0.3 * smoothstep(-0.2, 0.5, rolling) - down * 0.3
        case "valley":
            sides = smoothstep(0.1, 0.62, np.abs(across))
            height = sides * (0.7 + ridges * 0.3) + rolling * (0.06 + 0.55 * sides) - down * 0.07
            height += np.abs(across) * 0.14 + smoothstep(-0.32, -0.6, down) * 0.1
            scarp, cliff = -0.19 - down + np.abs(across) * 0.3 + crags * 0.075, 0.19
        case "plateau":
            height = rolling * 0.3 + ridges * 0.05 - down * 0.25
            scarp, cliff = rolling * 0.3 - down * 0.6 + crags * 0.09, 0.5
        case "coast":
            inland = 0.14 - down + rolling * 0.22
            height = inland * 0.35 + smoothstep(0.08, 0.7, inland) * (
                0.6 + rolling * 0.5 + ridges * 0.3
            )
        case "island":
            inland = 0.34 - np.sqrt(down * down + across * across) + rolling * 0.3
            height = inland * 0.5 + smoothstep(0.02, 0.36, inland) * (0.6 + ridges * 0.35)

    def stretched(grid: Floats) -> Floats:
        return blurred(
            resized(grid.astype(np.float32), (cells, cells)), min(cells // DRAWN_CELLS, 4)
        )

    sea_level = 0.0 if land.form in SEA_FORMS else -np.inf
    height = eroded(stretched(height), land.erosion * 2, seed, sea_level)
    if cliff:
        scarp = stretched(scarp)
        ledge = smoothstep(0.002, 0.012, scarp + stretched(crags.T) * 0.03)
        height += cliff * (
            smoothstep(-0.005, 0.005, scarp) * 0.55
            + ledge * 0.3
            + smoothstep(-0.05, 0, scarp) * 0.15
        )
    return height.astype(np.float64)
