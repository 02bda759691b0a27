"""All of a site's water as one sheet, on the ground's own triangles so that the shore is exact.

TEXCOORD_0 is the flow in metres a second, east and south. TEXCOORD_1 is the depth in metres, and
the foam, 0..1, or -1 on ice. Vertex colours let a viewer without the water shader show it too.
"""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, blend, smoothstep
from seedscape.basics.colour import linear
from seedscape.basics.looks import WATER
from seedscape.basics.noise import fractal
from seedscape.formats.scene import Material, Mesh, Surface
from seedscape.growth.assets.instances import InstanceTable
from seedscape.growth.land.grids import blurred
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.models.geometry import smooth_normals
from seedscape.media.models.ground import compacted

MATERIAL = Material("water", "water", see_through=True, roughness=0.15)
# Foam round a stone: for one a cell wide, the widest that counts in cells, and the most in all.
STONE_FOAM, WIDEST_STONE, MOST_STONE_FOAM = 1.1, 1.3, 0.4
SEA_FOAM = 0.03  # It is too little to show, except as surf along the shore.
WASH_FOAM, WASH_WIDTH, SMALLEST_WASHED = 0.52, 4.0, 1.0  # round a rock in the sea; two in metres
FULL_CURRENT = 1.0  # metres a second; slower water foams less round a stone
# A shelf of ice, in metres: from the bank over which it comes in, along a lobe, and that it strays.
SHELF_WIDTH, SHELF_LENGTH, SHELF_WANDER = (1.5, 0.3), 5.0, 1.2

DEEP = 1.2  # metres, from which water has its deep colour
SHALLOW_OPACITY, DEEP_OPACITY, OPAQUE_DEPTH = 0.55, 0.92, 1.0
CHURNED_BETWEEN = (0.05, 0.6)  # the foam over which water takes its churned colour
# White water comes in streaks of noise; evenly pale, it would look like concrete. It shows where
# sqrt(foam) * FOAM_GAIN + noise * STREAK_GAIN passes WHITE_BETWEEN, and fades below FAINT_FOAM.
FOAM_GAIN, STREAK_GAIN, STREAK_CELLS = 0.66, 0.9, 2.1
WHITE_BETWEEN, FAINT_FOAM = (0.45, 0.8), 0.15


def foam_of(site: GrownSite) -> Floats:
    """0..1 by cell: from falls and rapids, and round each rock that stands out of a current."""
    rocks = site.instances.select(lambda asset: asset.is_rock)
    row, column = site.cells_of(rocks.at[:, ::2])
    tops = rocks.at[:, 1] + rocks.scale * rocks.per_instance(lambda asset: asset.height)
    stands_out = tops > site.water[row, column]
    cells_wide = np.minimum(rocks.scale[stands_out] / site.cell, WIDEST_STONE)
    wakes = np.zeros(site.height.shape, np.float32)
    wakes[row[stands_out], column[stands_out]] = cells_wide * STONE_FOAM
    current = np.minimum(site.waters.speed / FULL_CURRENT, 1)
    is_sea = (site.level == np.float32(site.sea_level)) & site.has_open_sea
    unbroken = np.maximum(site.waters.flow[..., 2], is_sea * np.float32(SEA_FOAM))
    unbroken = np.maximum(unbroken, _wash(site, rocks.rows(np.flatnonzero(stands_out))) * is_sea)
    return np.maximum(unbroken, np.minimum(blurred(wakes) * current, MOST_STONE_FOAM))


def _wash(site: GrownSite, rocks: InstanceTable) -> Floats:
    """The foam that waves would leave round the larger of them."""
    wash = np.zeros(site.height.shape, np.float32)
    south, east = (np.arange(count) * site.cell for count in site.height.shape)
    radii = rocks.scale * rocks.per_instance(lambda asset: asset.width) / 2
    is_washed = (radii > SMALLEST_WASHED) & site.is_wet(rocks.at[:, ::2])
    for (x, y), radius in zip(rocks.at[is_washed, ::2], radii[is_washed], strict=True):
        reach = radius + WASH_WIDTH
        rows, columns = np.abs(south - y) < reach, np.abs(east - x) < reach
        gaps = np.sqrt(np.square(south[rows, None] - y) + np.square(east[columns] - x))
        near = np.ix_(rows, columns)
        wash[near] = np.maximum(wash[near], smoothstep(reach, radius, gaps) * WASH_FOAM)
    return wash


def mesh_water(site: GrownSite, triangles: Integers, foam: Floats) -> Mesh | None:
    """On those of the ground's `triangles` that have a wet corner."""
    triangles = triangles[site.wet.ravel()[triangles].any(1)]
    if not len(triangles):
        return None
    row, column, triangles = compacted(triangles, site.height.shape[1])
    # The sheet runs on under the bank, and never above dry ground.
    ground, level = site.height[row, column], site.level[row, column]
    level = np.where(site.wet[row, column], level, np.minimum(level, ground))
    positions = np.column_stack([column * site.cell, level, row * site.cell])
    foam = blend(
        foam[row, column], -1, np.maximum(site.ice[row, column], _shelf_ice(site, row, column))
    )
    streaks = fractal(site.seed, "white water", column / STREAK_CELLS, row / STREAK_CELLS, 2)
    flow = site.waters.flow[row, column, :2]
    return Mesh(
        "water", (water_surface(positions, triangles, level - ground, flow, foam, streaks),)
    )


def _shelf_ice(site: GrownSite, row: Integers, column: Integers) -> Floats:
    """0..1: in a hard frost, a stream freezes out from its banks, unless it is broken."""
    if not (site.has_snow and site.recipe.ground.ice):
        return np.zeros(len(row))
    x, y = (each * site.cell / SHELF_LENGTH for each in (column, row))
    offshore = fractal(site.seed, "shelf ice", x, y, 2) * SHELF_WANDER - site.shore[row, column]
    is_stream = (site.level[row, column] != np.float32(site.sea_level)) | (not site.has_open_sea)
    is_smooth = site.waters.foam[row, column] < FAINT_FOAM
    return smoothstep(*SHELF_WIDTH, offshore) * (is_stream & is_smooth)


def water_surface(
    positions: Floats,
    triangles: Integers,
    depth: Floats,
    flow: Floats,
    foam: Floats,
    streaks: Floats,
) -> Surface:
    colours = _colours(depth[:, None], np.maximum(foam, 0)[:, None], streaks[:, None])
    colours = blend(colours, np.append(linear(WATER.ice), 1), np.maximum(-foam, 0)[:, None])
    normals, state = smooth_normals(positions, triangles), np.stack([depth, foam], 1)
    return Surface(MATERIAL, triangles, positions, normals, colours, uv=flow, motion=state)


def _colours(depth: Floats, foam: Floats, streaks: Floats) -> Floats:
    """Linear, with alpha."""
    colours = blend(linear(WATER.shallow), linear(WATER.deep), smoothstep(0, DEEP, depth))
    colours = blend(colours, linear(WATER.churned), smoothstep(*CHURNED_BETWEEN, foam))
    streaked = np.sqrt(foam) * FOAM_GAIN + streaks * STREAK_GAIN
    whiteness = smoothstep(*WHITE_BETWEEN, streaked) * smoothstep(0, FAINT_FOAM, foam)
    colours = blend(colours, linear(WATER.foam), whiteness)
    opacity = blend(SHALLOW_OPACITY, DEEP_OPACITY, smoothstep(0, OPAQUE_DEPTH, depth + foam))
    return np.hstack([colours, opacity])
