"""Single leaves, leaflets and petals ("blades") as small grids, within a budget of triangles.

With fewer triangles, each blade gets a coarser grid, down to a diamond of two, and is widened to
keep its area. Below that the blades are thinned (see thinning.py).
"""

from functools import cache

import numpy as np

from seedscape.basics.arrays import UP, Floats, Integers, length, smoothstep
from seedscape.basics.curves import fractions_along
from seedscape.basics.rows import picked
from seedscape.basics.shapes import face_normals, grid_triangles
from seedscape.formats.scene import Material, Surface
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.parts import BLADE_POINTS, NO_BLADES, PAD, ROUND_PETAL, Blades
from seedscape.growth.plants.outlines import OUTLINES, blade_grids
from seedscape.media.models.geometry import surface_of_parts
from seedscape.media.models.shades import shade
from seedscape.media.models.thinning import thinned

# A blade's columns of vertices: two edges and a midrib, only the edges, or a diamond.
WITH_MIDRIB, EDGES, DIAMOND = 3, 2, 1
# Its (rows, columns), finest first.
GRID_LEVELS = ((7, 3), (6, 3), (5, 3), (4, 3), (5, 2), (4, 2), (3, 2), (3, 1))
DIAMOND_TRIANGLES = 2
TYPICAL_HALF_WIDTH = 0.25  # over its length, of the blade on which grids are compared
PETAL_WEIGHT = 2  # petals and lily pads get this many times the triangles of a leaf
SLENDER = 0.07  # blades with less half-width than this, over their length, get no midrib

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
    is_kept, is_petal = np.zeros(len(blades.rank), bool), blades.outline >= ROUND_PETAL
    is_kept[np.argsort(blades.rank, kind="stable")[:kept]] = True
    leaves = picked(blades, ~is_petal) if is_petal.any() else blades
    leaves = thinned(leaves, is_kept[~is_petal], plant.height)
    petals = thinned(picked(blades, is_petal), is_kept[is_petal], plant.height)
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


def _mesh_grids(
    plant: Asset, blades: Blades, material: Material, triangles_each: int, finest: int
) -> tuple[Surface, int]:
    rows, columns = _finest_grid(blades, triangles_each, finest)
    used, faces = _grid(rows, columns)
    widening = _areas(*GRID_LEVELS[0]) / _areas(rows, columns)
    side = blades.side * widening[blades.outline, None]
    spine = blades.spine.astype(np.float32, order="F")  # as `blade_grids` reads it
    blades = blades._replace(spine=spine, side=side.astype(np.float32))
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


@cache
def _areas(rows: int, columns: int) -> Floats:
    """The area that this grid gives a straight blade of each outline."""
    count = len(OUTLINES)
    spine = np.tile(fractions_along(BLADE_POINTS)[:, None] * UP, (count, 1, 1))
    side = np.tile((TYPICAL_HALF_WIDTH, 0, 0), (count, 1))
    blades = NO_BLADES._replace(spine=spine, side=side, outline=np.arange(count))
    used, faces = _grid(rows, columns)
    points, _, _ = blade_grids(blades, rows, used)
    return np.array([length(face_normals(each, faces)).sum() / 2 for each in points])


@cache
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
