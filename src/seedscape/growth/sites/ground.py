"""A site's land before water cuts it: a seeded landform or imported heights, then sculpting."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import distance_transform_edt

from seedscape.basics.arrays import Flags, Floats
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.notices import notify
from seedscape.growth.land.coasts import level_advice, voids_at_sea, with_coast
from seedscape.growth.land.grids import far_corner, quantile
from seedscape.growth.land.importing import Imported, import_land
from seedscape.growth.land.landforms import landform, shape_of, usual_relief
from seedscape.growth.land.sculpting import Sculpted, sculpted
from seedscape.recipes.land import MOST_SITE_CELLS, SEA_FORMS, SiteLand
from seedscape.recipes.site import Site

DEFAULT_CELLS, DEFAULT_SIZE, FEWEST_CELLS = 513, 512.0, 16
# The floor given to a sea that has no depth: its slope at the shore, and the depth that it nears.
SHELF_SLOPE, SHELF_DEPTH = 0.12, 12.0
SHALLOW_QUANTILE = 0.1  # of the depths that a file does give; the shelf goes no deeper
# A sea that covers less of the map than this is no sea, and likewise the land.
LEAST_COVER = 0.002


class Heightfield(NamedTuple):
    heights: Floats  # metres; heights[row, col] lies at x = col * cell, y = row * cell
    cell: float
    sea_level: float  # minus infinity where there is no sea


def base_land(site: Site, given: Floats | None = None) -> Heightfield:
    """From the `given` array of metres if there is one, or else the recipe's file or form."""
    land = site.land
    if 0 < land.cells < FEWEST_CELLS:
        raise SeedscapeError(f"land.cells is {land.cells}, but must be 0 or from {FEWEST_CELLS}.")
    if 0 < land.size < 1:
        raise SeedscapeError(f"land.size is {land.size}, but must be 0 or from 1.")
    if given is not None or land.heightmap:
        heights, cell = _fitted(land, import_land(land, land.cells, MOST_SITE_CELLS, given))
        return Heightfield(heights, cell, land.sea_level if land.sea else -np.inf)
    rows, _ = shape_of(land.cells or DEFAULT_CELLS, land.aspect)
    if not FEWEST_CELLS <= rows <= MOST_SITE_CELLS:
        raise SeedscapeError(
            f"land.aspect and land.cells give {rows:,} cells from north to south, but that must be"
            f" from {FEWEST_CELLS} to {MOST_SITE_CELLS:,}."
        )
    heights = landform(land, site.seed, land.cells or DEFAULT_CELLS)
    size = land.size or DEFAULT_SIZE
    # A seeded coast keeps its shore at zero.
    base = 0 if land.form in SEA_FORMS else heights.min()
    heights, cell = (heights - base) * _scale(land, size, heights), size / (heights.shape[1] - 1)
    return Heightfield(heights, cell, land.sea_level if land.has_sea else -np.inf)


def sculpted_land(site: Site, base: Heightfield, memo: list[Sculpted] | None = None) -> Heightfield:
    land = base._replace(heights=sculpted(base.heights, base.cell, site.strokes, memo))
    _report_sea(site.land.sea_level, land)
    return land


def _scale(land: SiteLand, size: float, heights: Floats) -> float:
    """What stretches the heights to the recipe's relief."""
    return (land.relief or size * usual_relief(land)) / max(float(np.ptp(heights)), 1e-9)


def _fitted(land: SiteLand, found: Imported) -> tuple[Floats, float]:
    """Imported heights in metres, at the recipe's relief and with its sea; and a cell's width."""
    heights, size = found.heights, land.size or found.size or DEFAULT_SIZE
    cell, level = size / (heights.shape[1] - 1), land.sea_level
    if found.in_metres and not land.relief:
        if not land.sea:
            return heights, cell
        heights, sea = with_coast(found, level)
    elif not land.sea:
        return (heights - heights.min()) * _scale(land, size, heights), cell
    elif found.in_metres and _has_coast(found, level):
        heights, sea = with_coast(found, level)
        heights = level + (heights - level) * _scale(land, size, np.append(heights, level))
    else:
        # The level counts up from the lowest height, or from black if the sea is left out.
        base = 0.0 if voids_at_sea(found.values, 0).any() else float(heights.min())
        scale = _scale(land, size, np.append(heights, base))
        heights, sea = with_coast(found, base + level / scale)
        heights = (heights - base) * scale
    return _with_sea_floor(heights, sea, level, cell), cell


def _has_coast(found: Imported, level: float) -> bool:
    sea = (found.values <= level) | voids_at_sea(found.values, level)
    return bool(sea.any() and (found.values > level).any())


def _with_sea_floor(heights: Floats, sea: Flags, level: float, cell: float) -> Floats:
    """Water needs depth to be seen, so a sea that has none shelves away from its shore."""
    is_shallow = sea & (heights.astype(np.float32) >= np.float32(level))
    if not is_shallow.any():
        return heights
    offshore = np.inf if sea.all() else (distance_transform_edt(sea) - 0.5) * cell
    depth = SHELF_DEPTH - SHELF_DEPTH / (1 + offshore * (SHELF_SLOPE / SHELF_DEPTH))
    # Where the file gives the rest of the sea its depth, the shelf keeps above that.
    given = level - heights[sea & ~is_shallow]
    if given.size > is_shallow.sum():
        depth = np.minimum(depth, quantile(given, SHALLOW_QUANTILE))
    return np.where(is_shallow, level - depth, heights)


def _report_sea(level: float, land: Heightfield) -> None:
    """Says so if the recipe's sea level leaves no coast."""
    if land.sea_level == -np.inf:
        if level:
            notify(f"land.sea_level is {level:g}, but there is no sea. Set land.sea to true.")
        return
    cover = (land.heights < level).mean()
    if not LEAST_COVER <= cover <= 1 - LEAST_COVER:
        lacking = "sea" if cover < LEAST_COVER else "dry land"
        amount = "no" if cover in (0, 1) else "next to no"
        advice = level_advice(land.heights)
        notify(f"At land.sea_level {level:g} there is {amount} {lacking}. {advice}")


def refuse_off_land(what: str, listed: ArrayLike, ground: Floats, cell: float) -> Floats:
    """Gives the (places, 2). `what` names the field, with {} for any entry's number."""
    places = np.array(listed, float).reshape(-1, 2)
    corner = far_corner(ground, cell)
    is_off = ((places < 0) | (places > corner + cell)).any(1)
    if is_off.any():
        index = int(is_off.argmax())
        raise off_land_error(places[index], corner, f"{what.format(index)}: ")
    return places


def off_land_error(place: Floats, corner: Floats, prefix: str = "") -> SeedscapeError:
    (x, y), (east, south) = place, corner
    return SeedscapeError(
        f"{prefix}[{x:g}, {y:g}] is off the land, which runs from [0, 0] to [{east:g}, {south:g}]."
    )
