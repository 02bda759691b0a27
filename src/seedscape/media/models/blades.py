"""Single leaves, leaflets and petals ("blades") as small grids, within a budget of triangles.

With fewer triangles, each blade gets a coarser grid, down to a diamond of two. Below that the
blades are thinned by rank, and those that are left are enlarged to cover for the rest.
"""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, length, smoothstep
from seedscape.basics.rows import picked
from seedscape.basics.shapes import grid_triangles
from seedscape.formats.scene import Material, Surface
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.parts import BLADE_POINTS, PAD, ROUND_PETAL, Blades
from seedscape.growth.plants.outlines import blade_grids
from seedscape.media.models.geometry import surface_of_parts
from seedscape.media.models.shades import shade

# A blade's columns of vertices: two edges and a midrib, only the edges, or a diamond.
WITH_MIDRIB, EDGES, DIAMOND = 3, 2, 1
# Its (rows, columns), finest first.
GRID_LEVELS = ((7, 3), (6, 3), (5, 3), (4, 3), (5, 2), (4, 2), (3, 2), (3, 1))
DIAMOND_TRIANGLES = 2
DIAMOND_WIDENING = 1.35  # a diamond has less area than the outline that it stands for
PETAL_WEIGHT = 2  # petals and lily pads get this many times the triangles of a leaf
SLENDER = 0.07  # blades with less half-width than this, over their length, get no midrib

# Thinned blades widen by all / kept: at most this much, and to at most this half-width over length.
MOST_WIDENING, ROUNDEST = 4.0, 0.6
# Small ones also grow all over, by all / kept to this power, up to this fraction of the plant's
# height. That lets a few florets stand for their whole spike.
GROWTH_POWER, LARGEST_GROWN, MOST_THINNING = 0.35, 0.2, 25

# Places on a colour's ramp, 0..1: at a blade's base, and what its tip or the plant's top adds.
BASE_LIGHT, LEAF_TIP_LIGHT, PETAL_TIP_LIGHT, TOP_LIGHT = 0.36, 0.24, 0.36, 0.14
PAD_LIGHT, MIDRIB_SHADE = 0.6, 0.05
TIP_COLOUR_SPAN = (0.15, 0.6)  # along a two-coloured petal, where one turns to the other


def mesh_blades(
    plant: Asset, material: Material, budget: int, finest: int, most: int | None
) -> list[tuple[Surface, int]]:
    """A surface of leaves and one of petals, each with its count of vertices to a blade.

    `finest` is the first of GRID_LEVELS to try, and `most` limits the count of blades.
    """
    blades = plant.blades
    kept = min(budget // DIAMOND_TRIANGLES, most or budget)
    if kept < len(blades.rank):
        blades = _thinned(blades, kept, plant.height)
    is_petal = blades.outline >= ROUND_PETAL
    leaves, petals = picked(blades, ~is_petal), picked(blades, is_petal)
    leaf_count, petal_count = len(leaves.rank), len(petals.rank)

    meshed = []
    if leaf_count:
        fair = budget // (leaf_count + petal_count * PETAL_WEIGHT)
        spare = (budget - petal_count * DIAMOND_TRIANGLES) // leaf_count
        meshed.append(_mesh_grids(plant, leaves, material, min(fair, spare), finest))
        budget -= len(meshed[0][0].triangles)
    if petal_count:
        meshed.append(_mesh_grids(plant, petals, material, budget // petal_count, finest))
    return meshed


def _thinned(blades: Blades, kept: int, plant_height: float) -> Blades:
    thinning = len(blades.rank) / max(kept, 1)
    blades = picked(blades, np.sort(np.argsort(blades.rank, kind="stable")[:kept]))
    bases = blades.spine[:, :1]
    lengths = length(blades.spine[:, -1] - blades.spine[:, 0])
    widening = np.clip(lengths * ROUNDEST / length(blades.side), 1, min(thinning, MOST_WIDENING))
    most_growth = min(thinning, MOST_THINNING) ** GROWTH_POWER
    growth = np.clip(plant_height * LARGEST_GROWN / lengths, 1, most_growth)
    return blades._replace(
        spine=bases + (blades.spine - bases) * growth[:, None, None],
        side=blades.side * (widening * growth)[:, None],
    )


def _mesh_grids(
    plant: Asset, blades: Blades, material: Material, triangles_each: int, finest: int
) -> tuple[Surface, int]:
    rows, columns = _finest_grid(blades, triangles_each, finest)
    used, faces = _grid(rows, columns)
    side = blades.side * DIAMOND_WIDENING if columns == DIAMOND else blades.side
    blades = blades._replace(spine=blades.spine.astype(np.float32), side=side.astype(np.float32))
    points, normals, along = blade_grids(blades, rows, used)
    colours = _colours(plant, blades, points, along, used)
    return surface_of_parts(material, faces, points, normals, colours), len(used)


def _finest_grid(blades: Blades, triangles_each: int, finest: int) -> tuple[int, int]:
    lengths = length(blades.spine[:, 1] - blades.spine[:, 0]) * (BLADE_POINTS - 1)
    is_slender = length(blades.side).sum() < lengths.sum() * SLENDER
    for rows, columns in GRID_LEVELS[finest:-1]:
        fits = (rows - 1) * (columns - 1) * 2 <= triangles_each
        if fits and not (is_slender and columns == WITH_MIDRIB):
            return rows, columns
    return GRID_LEVELS[-1]


def _grid(rows: int, columns: int) -> tuple[Integers, Integers]:
    """Which points of a blade's rows of (edge, midrib, edge) are used, and the faces on those."""
    points = np.arange(rows * 3).reshape(rows, 3)
    if columns == DIAMOND:
        left, base, tip, right = points[1, 0], points[0, 1], points[2, 1], points[1, 2]
        return np.array([left, base, tip, right]), grid_triangles(2, 2)[:, ::-1]
    used = points[:, ::2] if columns == EDGES else points
    return used.ravel(), grid_triangles(rows, columns)[:, ::-1]


def _colours(plant: Asset, blades: Blades, points: Floats, along: Floats, used: Integers) -> Floats:
    """(blades, vertices, 3). `along` is each vertex's fraction of the way to the tip."""
    midrib = np.where(used % 3 == 1, np.float32(MIDRIB_SHADE), np.float32(0))
    rise = points[..., 1] / np.float32(plant.height)
    is_petal = (blades.outline >= ROUND_PETAL)[:, None]
    added = np.where(is_petal, PETAL_TIP_LIGHT * along, LEAF_TIP_LIGHT * along + TOP_LIGHT * rise)
    light = BASE_LIGHT + added - midrib
    light[blades.outline == PAD] = PAD_LIGHT - midrib * 2
    colours = shade(plant.palette, blades.paint, blades.nudge, light.T)
    if (blades.tip_paint != blades.paint).any():
        tips = shade(plant.palette, blades.tip_paint, blades.nudge, light.T)
        colours += (tips - colours) * smoothstep(*TIP_COLOUR_SPAN, along.T)[..., None]
    return colours.swapaxes(0, 1)
