"""Snow on a roof, as one drift framed by the roof. All white, it would be lost on snowy ground.

Lengths are pixels, at the smallest tile.
"""

import numpy as np

from seedscape.basics.arrays import Flags, Integers, large_parts
from seedscape.basics.looks import SNOW
from seedscape.basics.noise import lattice
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.painter import Painting
from seedscape.media.pixels.ramps import PixelMaterial

BARE_EAVES, BARE_VERGES, BARE_RIDGE = 12, 5, 3  # below the drift, beside it and above it
NOTCH_WIDTH, EAVES_NOTCHES, VERGE_NOTCHES = 3, 3, 2  # The last two are how deep they may be.
EAVES_SHADE, VERGE_SHADE, SCALLOP_WIDTH = 2, 3, 14  # the shade inside its south and east edges
FACING_EAST = 0.3  # of a normal; such a slope is all in shade
LARGEST_DORMER = 17
LEAST_DRIFT = 260  # an area; a smaller one would look like a tear in the roof
MARGIN = BARE_EAVES * 3  # round the house, so that no look-up past an edge leaves the plane
LIP_STEP, SHADE_STEP, LIT_STEP = 2, 3, 5


def with_bare_eaves(snowy: Painting, bare: Painting, zoom: int) -> Painting:
    """Both paintings have the same fragments."""
    from scipy.ndimage import binary_closing, label  # It is slow to import, and few things need it.

    over, under = snowy.fragments, bare.fragments
    rect = Rect.around(over.x, over.y, MARGIN * zoom)
    at = rect.flat_index(over.x, over.y)

    def plane_of(chosen: Flags) -> Flags:
        plane = np.zeros(rect.area, bool)
        plane[at[chosen]] = True
        return plane.reshape(rect.height, rect.width)

    is_snow = over.material != under.material
    # A dormer's window has snow on all sides, and is no eave.
    snow, line = plane_of(is_snow), np.ones((LARGEST_DORMER * zoom, 1), bool)
    cover = (binary_closing(snow, line) & binary_closing(snow, line.T)).ravel()

    def is_under_snow(east: Integers | int, south: Integers | int) -> Flags:
        return cover[rect.flat_index(over.x + east * zoom, over.y + south * zoom)]

    x, y = over.x // zoom, over.y // zoom
    eaves = BARE_EAVES + np.rint(lattice(0, x // NOTCH_WIDTH) * EAVES_NOTCHES).astype(int)
    verge = BARE_VERGES + np.rint(lattice(1, y // NOTCH_WIDTH) * VERGE_NOTCHES).astype(int)
    is_snow &= is_under_snow(0, eaves) & is_under_snow(verge, 0) & is_under_snow(-verge, 0)
    is_snow &= is_under_snow(0, -BARE_RIDGE)
    is_snow &= large_parts(label(plane_of(is_snow))[0], LEAST_DRIFT * zoom * zoom).ravel()[at]
    # It is shaded toward its lip. Rows of ripples would be a greenhouse's glazing bars.
    scallops = np.abs(x % SCALLOP_WIDTH - SCALLOP_WIDTH // 2) // 2
    is_lip = ~is_under_snow(0, eaves + 1) | ~is_under_snow(verge + 1, 0)
    is_shaded = ~is_under_snow(0, eaves + EAVES_SHADE + scallops)
    is_shaded |= ~is_under_snow(verge + VERGE_SHADE, 0) | (over.normal[:, 0] > FACING_EAST)
    step = np.select([is_lip, is_shaded], [LIP_STEP, SHADE_STEP], LIT_STEP)
    # Each face has its own white, and a palette would set those apart.
    material = np.where(is_snow, len(snowy.materials), under.material)
    return Painting(
        over._replace(material=material, step=np.where(is_snow, step, under.step)),
        (*snowy.materials, PixelMaterial(SNOW)),
    )
