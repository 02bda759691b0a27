"""How good a picture each of many cameras would take.

Each sees a coarse picture, ray-cast a column at a time over the land and its canopy. What fills
that picture is then costed against what a painter would want. Fills are fractions of it.
"""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import maximum_filter

from seedscape.basics.arrays import Floats, blend, clamp, midpoints, sine_cosine
from seedscape.basics.curves import fractions_along
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.climate import above_snow_line, holds_snow
from seedscape.growth.sites.cover import BEACH_HEIGHTS
from seedscape.growth.sites.sites import GrownSite

COLUMNS, DEPTHS, PICTURE_ASPECT = 9, 30, 16 / 9
NEAREST, DEPTH_RATIO = 6.0, 1.165  # metres; from each depth to the next
NEAR_ENDS, FAR_BEGINS, USUAL_SIZE = 30.0, 120.0, 512.0  # metres; a larger site stretches all depths
CANOPY_CELL, LOWEST_TREE, CROWN_OPACITY = 5.0, 3.0, 0.8  # metres; of a tree's height
MOST_CANOPY_CELLS = 400
OUTSIDE_SLOPE = 0.3  # Past the site's edge, the land falls away.
ROCK_SLOPE, NEAREST_CLIFF, CLIFF_MARGIN = 0.8, 22, 5  # metres; cells
FAR_WATER = 0.4  # how much it counts, beside water that is near
MOUNTAINOUS, SUMMIT_FROM = 0.18, 0.72  # its relief, of its size; the top of that relief


class Want(NamedTuple):
    least: float
    most: float
    cost: float  # of missing by the whole of `least`, or by as much again as `most`


WANTS = {
    "sky": Want(0.26, 0.48, 5),
    "near": Want(0.12, 0.25, 5),
    "middle": Want(0.2, 0.45, 2),
    "far": Want(0.1, 0.4, 2.5),
    "land beyond": Want(0.16, 9, 6),
    "summit": Want(0.7, 9, 5),  # a mountain's place in the picture, from its foot up
    "water": Want(0.12, 0.27, 14),
    "trees": Want(0.17, 0.32, 4),
    "rock": Want(0.08, 0.26, 2.5),
    "open ground": Want(0.12, 0.32, 2.5),
    "things in front": Want(0.11, 9, 6),  # about what near shrubs, rocks and flowers fill
    "peak": Want(0.8, 9, 1.5),  # the highest ground in view, as a fraction of the relief
    "snow": Want(0.03, 0.15, 2),
    "bare ground in front": Want(0, 0.1, 1.5),  # a beach, or lying snow
    "skyline": Want(0.1, 9, 1.5),  # from its lowest to its highest
}
# For each column: the cost of a tree close by. One at the side frames the view.
BLOCKING_COSTS = np.array([-0.7, -0.3, 0.5, 1.2, 1.5, 1.2, 0.5, -0.3, -0.7])
BLOCKING_DEPTH, HEADROOM = (
    38.0,
    0.9,
)  # metres; the height in the picture that land should keep under
CROPPED_COST = 0.9  # for each column in which the land runs off the top
JAMMED_COST = 0.7  # for each that has a cliff or a snowfield close by, or ground above the eye
LAND_END_COST = 0.25  # for each in which it ends before the distance begins


def composition_costs(site: GrownSite, places: Floats, aheads: Floats) -> Floats:
    """For cameras at (cameras, 2) places that look along unit vectors, with the recipe's lens."""
    lens, corner = site.recipe.viewpoint, far_corner(site.height, site.cell)
    sine, cosine = sine_cosine(lens.angle / 2)
    half_height, stretch = sine / cosine, max(corner.max() / USUAL_SIZE, 1)
    usual_depths = np.cumprod(np.append(NEAREST, np.full(DEPTHS - 1, DEPTH_RATIO)))
    depths = usual_depths * blend(1, stretch, fractions_along(DEPTHS))
    aside = (midpoints(COLUMNS) * 2 - 1) * half_height * PICTURE_ASPECT
    rays = aheads[:, None] + (aheads[:, ::-1] * (-1, 1))[:, None] * aside[:, None]
    # From here, arrays are (cameras, columns, depths).
    seen = places[:, None, None] + rays[:, :, None] * depths[:, None]
    beyond = site.past_edge(seen)
    cells = site.cells_of(seen.reshape(-1, 2))

    def under(grid: np.ndarray) -> np.ndarray:
        return grid[cells].reshape(beyond.shape)

    surface = np.fmax(site.height, site.water)
    ground = np.maximum(under(surface) - beyond * OUTSIDE_SLOPE, site.sea_level)
    trees, things = (under(grid) * (beyond == 0) for grid in _standing(site))
    eyes = (site.at(surface, places) + lens.height)[:, None, None]

    def rows(heights: Floats) -> Floats:
        """From 0 at the foot of the picture to 1 at its top."""
        return clamp(1 - lens.horizon + (heights - eyes) / depths / (half_height * 2))

    skyline = np.maximum.accumulate(rows(ground + trees), 2)
    filled = np.diff(skyline, prepend=0) / COLUMNS
    by_ground = clamp(rows(ground) - skyline + filled * COLUMNS) / COLUMNS
    is_wet = np.where(beyond > 0, ground == site.sea_level, under(site.wet))
    is_rock, is_near = under(site.slope) > ROCK_SLOPE, usual_depths < NEAR_ENDS
    is_far, lowest = usual_depths > FAR_BEGINS, surface.min()
    is_snow = under(above_snow_line(site.recipe, site)) > 0
    is_beach = (ground < site.sea_level + BEACH_HEIGHTS[1]) & ~is_wet & site.has_open_sea
    fills = {
        "near": filled * is_near,
        "middle": filled * ~(is_near | is_far),
        "far": filled * is_far,
        "water": by_ground * is_wet * np.where(is_far, FAR_WATER, 1),
        "trees": filled - by_ground,
        "land beyond": (filled - by_ground * is_wet) * ~is_near,
        "rock": by_ground * is_rock,
        "snow": by_ground * is_snow * ~is_near,
        "bare ground in front": by_ground * (is_snow | is_beach) * is_near,
        "open ground": by_ground * ~(is_wet | is_rock),
    }
    measures = {name: fill.sum((1, 2)) for name, fill in fills.items()}
    is_in_front = is_near & (rows(ground) > 0)
    relief = float(np.ptp(surface))
    is_summit = (ground > lowest + relief * SUMMIT_FROM) & (by_ground > 0)
    is_summit &= relief > corner.max() * MOUNTAINOUS
    measures |= {
        "sky": 1 - skyline[..., -1].mean(1),
        "things in front": (things / depths * is_in_front * (by_ground > 0)).max(2).mean(1),
        "peak": ((ground - lowest) * (by_ground > 0) * is_far).max((1, 2)) / (relief + 1e-6),
        "summit": (rows(ground) * is_summit)[:, 2:-2].max((1, 2)),
        "skyline": np.ptp(skyline[..., -1], axis=1),
    }
    costs = sum(_cost(WANTS[name], measure) for name, measure in measures.items())
    is_blocked = ((trees > lens.height) & (usual_depths < BLOCKING_DEPTH)).any(2)
    is_cropped = (rows(ground) > HEADROOM).any(2)
    ends_early = ((beyond > 0) & ~is_wet & ~is_far).any(2)
    by_column = is_blocked * BLOCKING_COSTS + is_cropped * CROPPED_COST + ends_early * LAND_END_COST
    is_close = usual_depths < BLOCKING_DEPTH
    by_column += ((is_rock | is_snow | (ground > eyes)) & is_close & (by_ground > 0)).any(
        2
    ) * JAMMED_COST
    # A cliff at the eye's feet is too near to draw, and so thin that a ray may step over it.
    is_by_cliff = under(maximum_filter(site.slope, CLIFF_MARGIN) > ROCK_SLOPE)
    by_column += (is_by_cliff & (usual_depths < NEAREST_CLIFF)).any(2) * JAMMED_COST * 2
    return costs + by_column.sum(1)


def _cost(want: Want, measure: Floats) -> Floats:
    lack = np.maximum(want.least - measure, 0) / (want.least or 1)
    excess = np.maximum(measure / want.most - 1, 0)
    return (lack + excess) * want.cost


def _standing(site: GrownSite) -> tuple[Floats, Floats]:
    """For each cell: the height of the canopy, and of the tallest lower thing near it."""
    table, (rows, columns) = site.instances, site.height.shape
    heights = table.per_instance(lambda asset: asset.height * (not asset.floats)) * table.scale
    if site.has_snow:  # It hides undergrowth.
        heights *= table.per_instance(holds_snow)
    step = max(round(CANOPY_CELL / site.cell), max(rows, columns) // MOST_CANOPY_CELLS, 1)
    grids = np.zeros((2, rows // step + 1, columns // step + 1), np.float32)
    row, column = (each // step for each in site.cells_of(table.at[:, ::2]))
    np.maximum.at(grids, ((heights < LOWEST_TREE).astype(np.intp), row, column), heights)
    # A crown is wider than its trunk's cell.
    canopy = np.maximum(grids[0], maximum_filter(grids[0], 3) * 0.6) * CROWN_OPACITY
    canopy, things = (each.repeat(step, 0).repeat(step, 1) for each in (canopy, grids[1]))
    return canopy, things
