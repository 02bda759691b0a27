"""A site's ground before water cuts it."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from seedscape.basics.arrays import Floats
from seedscape.basics.errors import SeedscapeError
from seedscape.growth.land.grids import far_corner
from seedscape.growth.land.importing import imported
from seedscape.growth.land.landforms import SEA_FORMS, landform
from seedscape.growth.land.sculpting import sculpted
from seedscape.recipes.land import MOST_SITE_CELLS
from seedscape.recipes.site import Site

DEFAULT_CELLS, DEFAULT_SIZE, FEWEST_CELLS = 513, 512.0, 16
DEFAULT_RELIEF = 0.1  # of the size
HIGHEST = 1e7  # Past this, a 32-bit height is coarser than a metre.


def uncut_ground(site: Site) -> tuple[Floats, float]:
    """Sculpted heights in metres, and the width of a cell."""
    heights, cell = unsculpted_ground(site)
    return sculpted(heights, cell, site.strokes), cell


def unsculpted_ground(site: Site) -> tuple[Floats, float]:
    land = site.land
    if 0 < land.cells < FEWEST_CELLS:
        raise SeedscapeError(f"land.cells is {land.cells}, but must be 0 or from {FEWEST_CELLS}.")
    if 0 < land.size < 1:
        raise SeedscapeError(f"land.size is {land.size}, but must be 0 or from 1.")
    own_size = None
    if land.heightmap:
        heights, in_metres, own_size = imported(
            Path(land.heightmap), land.cells, MOST_SITE_CELLS, land.raw_columns
        )
    else:
        heights, in_metres = landform(land, site.seed, land.cells or DEFAULT_CELLS), False
    size = land.size or own_size or DEFAULT_SIZE
    if size < 1:
        raise SeedscapeError(
            f"{land.heightmap}: it says that it is {size:g} m wide. Set land.size."
        )
    if in_metres and not land.relief and (highest := np.abs(heights).max()) > HIGHEST:
        raise SeedscapeError(f"{land.heightmap}: its heights reach {highest:g} m. Set land.relief.")
    if land.relief or not in_metres:
        # A seeded coast keeps its shore at zero.
        base = 0 if land.form in SEA_FORMS and not land.heightmap else heights.min()
        relief = land.relief or size * DEFAULT_RELIEF
        heights = (heights - base) * (relief / max(float(np.ptp(heights)), 1e-9))
    return heights, size / (heights.shape[1] - 1)


def sea_level(site: Site) -> float:
    """Minus infinity where there is no sea."""
    has_sea = site.land.sea or (site.land.form in SEA_FORMS and not site.land.heightmap)
    return site.land.sea_level if has_sea else -np.inf


def refuse_off_land(what: str, listed: ArrayLike, ground: Floats, cell: float) -> Floats:
    """Gives the (places, 2). `what` names the field, with {} for any entry's number."""
    places = np.array(listed, float).reshape(-1, 2)
    east, south = corner = far_corner(ground, cell)
    for index in np.flatnonzero(((places < 0) | (places > corner + cell)).any(1))[:1]:
        x, y = places[index]
        raise SeedscapeError(
            f"{what.format(index)}: [{x:g}, {y:g}] is off the land, which runs from [0, 0]"
            f" to [{east:g}, {south:g}]."
        )
    return places
