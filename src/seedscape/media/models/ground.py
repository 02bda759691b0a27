"""A site's ground: a simplified mesh in chunks, under one map of its colours or under tiles.

The mesh is an RTIN (see triangulation.py), finest along shores and under white water. The water's
sheet uses the same triangles.
"""

import numpy as np

from seedscape.basics.arrays import UP, Floats, Integers, smoothstep, unit
from seedscape.basics.colour import linear, ramp
from seedscape.basics.looks import WATER
from seedscape.basics.shapes import grid_triangles
from seedscape.formats.scene import Material, Mesh, Surface
from seedscape.growth.land.grids import far_corner, sample
from seedscape.growth.sites.cover import Cover, ground_colours, ground_cover
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.models.ground_finish import GroundFinish
from seedscape.media.models.ground_tiles import TILES, tile_material
from seedscape.media.models.rendering import LINEAR_OF_BYTE
from seedscape.media.models.triangulation import Triangulation

TOLERANCE = 0.07  # the height by which the mesh may miss the grid, as a fraction of a cell
MOST_POINTS = 62_000  # a mesh has about twice as many triangles
# An error counts once, and this many more times at the shore, under water, and under white water.
SHORE_WEIGHT, BED_WEIGHT, FOAM_WEIGHT = 7, 1, 8
SHORE_CELLS = 4  # the shore's weight fades out this far from it
LEAST_FOAM = 0.04
CHUNKS = 3  # each way, so that a renderer can cull them

# Under tiles, colours are in the vertices. They may miss by this many levels in 255, and may add
# this many points to the mesh.
COLOUR_TOLERANCE, MOST_COLOUR_POINTS = 4.0, 50_000
FACE_SLANT = 0.8  # Rock's tile stands upright, and runs along x plus this much of z.
SIDES = Material("earth", "surroundings")
EARTH, EARTH_LIGHT = "#7a6148", (0.42, 0.7)  # places on its ramp, at the bottom and the top
BASE_DEPTH = 0.02  # below the lowest ground, as a fraction of the site's size


def triangulate(site: GrownSite, foam: Floats) -> Triangulation:
    near_shore = smoothstep(site.cell * SHORE_CELLS, site.cell, np.abs(site.shore))
    in_water = np.where(foam > LEAST_FOAM, BED_WEIGHT + FOAM_WEIGHT, BED_WEIGHT)
    weights = 1 + near_shore * SHORE_WEIGHT + np.where(site.shore < site.cell, in_water, 0)
    return Triangulation(
        site.height, weights.astype(np.float32), TOLERANCE * site.cell, MOST_POINTS
    )


def compacted(triangles: Integers, columns: int) -> tuple[Integers, Integers, Integers]:
    """The row and column of each grid point in use, and the triangles as indices into those."""
    first = triangles.min(initial=np.iinfo(triangles.dtype).max)
    offsets = triangles - first
    used = np.flatnonzero(np.bincount(offsets.ravel()))
    renumbered = np.empty(offsets.max(initial=0) + 1, np.int32)
    renumbered[used] = np.arange(len(used))
    return *np.divmod(used + first, columns), renumbered[offsets]


def mesh_ground(site: GrownSite, triangles: Integers, finish: GroundFinish) -> list[Mesh]:
    """Under one map of its colours. TEXCOORD_1 holds the cover: see ground.glsl."""
    (rows, columns), cover = site.height.shape, finish.cover
    map_rows, map_columns = cover.rock.shape
    material, loose = Material("ground", "ground", finish.colour_map), _looseness(site, cover)
    meshes = []
    for index, chunk in _chunks(site, triangles):
        row, column, faces = compacted(chunk, columns)
        positions = np.stack([column * site.cell, site.height[row, column], row * site.cell], 1)
        normals = _normals(site, row, column)
        x, y = column / (columns - 1) * (map_columns - 1), row / (rows - 1) * (map_rows - 1)
        uv = np.stack([(x + 0.5) / map_columns, (y + 0.5) / map_rows], 1)
        grain = np.stack([sample(cover.rock, x, y), sample(loose, x, y)], 1)
        surface = Surface(material, faces, positions, normals, None, uv, grain)
        meshes.append(Mesh(f"ground-{index}", (surface,)))
    return meshes


def mesh_tiled_ground(site: GrownSite, triangulation: Triangulation) -> list[Mesh]:
    """The same shape, for renderers with no shader of ours: tiles, tinted by vertex colours."""
    columns, cover = site.height.shape[1], ground_cover(site, site.height.shape)
    colours = ground_colours(site, cover)
    brightness = colours[..., :2].mean(-1, dtype=np.float32)
    triangles = triangulation.refined(brightness, COLOUR_TOLERANCE, MOST_COLOUR_POINTS).triangles()
    loose = _looseness(site, cover)
    grass = cover.grass * (not site.has_snow)  # Snow takes the plain tile, as earth does.
    fractions = np.stack([grass, 1 - grass - cover.rock, cover.rock]).reshape(len(TILES), -1)

    meshes = []
    for index, chunk in _chunks(site, triangles):
        surfaces, tile_of_face = [], fractions.take(chunk.T, 1).sum(1).argmax(0)
        for number in np.unique(tile_of_face):
            name = list(TILES)[number]
            row, column, faces = compacted(chunk[tile_of_face == number], columns)
            x, z = column * site.cell, row * site.cell
            y = triangulation.heights_at(column.astype(float), row.astype(float))
            material, mean = tile_material(name)
            surface = Surface(
                material,
                faces,
                np.stack([x, y, z], 1),
                _normals(site, row, column),
                colours=np.minimum(LINEAR_OF_BYTE[colours[row, column]] / mean, 1),
                uv=np.stack([x + z * FACE_SLANT, -y] if name == "rock" else [x, z], 1)
                / TILES[name].metres,
                motion=np.stack([cover.rock[row, column], loose[row, column]], 1),
            )
            surfaces.append(surface)
        meshes.append(Mesh(f"ground-{index}", tuple(surfaces)))
    return meshes


def _looseness(site: GrownSite, cover: Cover) -> Floats:
    return cover.gravel - cover.sand - cover.snow - cover.grass * site.has_snow


def _chunks(site: GrownSite, triangles: Integers) -> list[tuple[int, Integers]]:
    rows, columns = site.height.shape
    row, column = np.divmod(triangles[:, 2], columns)
    chunk = row * CHUNKS // rows * CHUNKS + column * CHUNKS // columns
    return [(index, triangles[chunk == index]) for index in np.unique(chunk).tolist()]


def _normals(site: GrownSite, row: Integers, column: Integers) -> Floats:
    south, east = (each[row, column] for each in site.gradients)
    return unit(np.stack([-east, np.ones(len(row)), -south], 1))


def mesh_sides(site: GrownSite, triangulation: Triangulation) -> Mesh:
    """A skirt round the edge, so that the land is a block: earth, and water where that is cut."""
    grid = np.arange(site.height.size, dtype=np.int32).reshape(site.height.shape)
    edges = [grid[-1], grid[::-1, -1], grid[0, ::-1], grid[:, 0]]  # south, east, north, west
    outward = [(0.0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0)]
    row, column = np.divmod(np.concatenate(edges), site.height.shape[1])
    count = len(row)

    ground = triangulation.heights_at(column.astype(float), row.astype(float))
    size = float(far_corner(site.height, site.cell).max())
    base = np.full(count, site.height.min() - size * BASE_DEPTH)
    # The bottom and top of the earth's wall, then of the water's.
    rings = base, ground, ground, np.fmax(site.water[row, column], ground)
    plan = np.stack([column * site.cell, np.zeros(count), row * site.cell], 1)
    positions = np.vstack([plan + UP * heights[:, None] for heights in rings])
    normals = np.tile(np.repeat(outward, [len(edge) for edge in edges], 0), (len(rings), 1))
    colours = np.vstack([ramp(EARTH, EARTH_LIGHT), [linear(WATER.deep)] * 2]).repeat(count, 0)
    wall = grid_triangles(2, count)
    is_wet = np.tile(site.wet[row, column], 2)[wall].any(1)
    triangles = np.vstack([wall, wall[is_wet] + 2 * count])
    return Mesh("sides", (Surface(SIDES, triangles, positions, normals, colours),))
