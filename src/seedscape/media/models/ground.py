"""A site's ground: chunks of mesh under one painted texture, fine near water and coarse far off."""

import numpy as np

from seedscape.basics.arrays import UP, Floats, Integers, smoothstep, unit
from seedscape.basics.colour import linear, ramp
from seedscape.basics.looks import WATER
from seedscape.basics.shapes import grid_triangles
from seedscape.formats.scene import Material, Mesh, Surface, Texture
from seedscape.growth.land.grids import far_corner, gradients, sample
from seedscape.growth.sites.cover import ground_colours, ground_cover
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.models.triangulation import Triangulation

TOLERANCE = 0.07  # of a cell
# A mesh has about twice as many triangles as points.
MOST_POINTS = 62_000
CHUNKS = 3  # each way
LARGEST_TEXTURE = 2049
EARTH = "#7a6148"


def triangulate(site: GrownSite, foam: Floats) -> Triangulation:
    near_shore = smoothstep(site.cell * 4, site.cell, np.abs(site.shore))
    weights = 1 + near_shore * 7 + (site.shore < site.cell) * (1 + (foam > 0.04) * 8)
    return Triangulation(
        site.height, weights.astype(np.float32), TOLERANCE * site.cell, MOST_POINTS
    )


def compacted(triangles: Integers, columns: int) -> tuple[Integers, Integers, Integers]:
    """The row and column of each grid point in use, and the triangles as indices into those."""
    used, renumbered = np.unique(triangles, return_inverse=True)
    return used // columns, used % columns, renumbered.reshape(-1, 3)


def mesh_ground(site: GrownSite, triangles: Integers) -> list[Mesh]:
    """TEXCOORD_1 holds the shares of rock and of gravel, for a shader that adds their grain."""
    rows, columns = site.height.shape
    zoom = min(2, (LARGEST_TEXTURE - 1) / (max(rows, columns) - 1))
    shape = max(round((rows - 1) * zoom), 1) + 1, max(round((columns - 1) * zoom), 1) + 1
    cover = ground_cover(site, shape)
    material = Material(
        "ground", "ground", Texture("ground", ground_colours(site, cover), lossy=True)
    )
    south, east = gradients(site.height, site.cell)

    row, column = np.divmod(triangles[:, 2], columns)
    chunk = row * CHUNKS // rows * CHUNKS + column * CHUNKS // columns
    meshes = []
    for index in np.unique(chunk):
        row, column, faces = compacted(triangles[chunk == index], columns)
        positions = np.stack([column * site.cell, site.height[row, column], row * site.cell], 1)
        normals = unit(np.stack([-east[row, column], np.ones(len(row)), -south[row, column]], 1))
        texels = np.stack([column / (columns - 1), row / (rows - 1)], 1) * (
            np.array(shape[::-1]) - 1
        )
        grain = np.stack(
            [sample(each, texels[:, 0], texels[:, 1]) for each in (cover.rock, cover.gravel)], 1
        )
        surface = Surface(
            material, faces, positions, normals, None, (texels + 0.5) / shape[::-1], grain
        )
        meshes.append(Mesh(f"ground-{index}", (surface,)))
    return meshes


def mesh_sides(site: GrownSite, triangulation: Triangulation) -> Mesh:
    """Walls round the edge, so that the land is a solid block and not a sheet."""
    grid = np.arange(site.height.size, dtype=np.int32).reshape(site.height.shape)
    edges = [grid[-1], grid[::-1, -1], grid[0, ::-1], grid[:, 0]]
    row, column = np.divmod(np.concatenate(edges), site.height.shape[1])
    normals = np.repeat(
        [(0.0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0)], [len(each) for each in edges], 0
    )
    top = triangulation.heights_at(column.astype(float), row.astype(float))
    extent = float(far_corner(site.height, site.cell).max())
    base = np.full(len(top), site.height.min() - extent * 0.02)
    rings = base, top, top, np.fmax(site.water[row, column], top)
    flat = np.stack([column * site.cell, top * 0, row * site.cell], 1)
    positions = np.vstack([flat + UP * heights[:, None] for heights in rings])
    wall = grid_triangles(2, len(top))
    is_wet = np.tile(site.wet[row, column], 2)[wall].any(1)
    colours = np.vstack([ramp(EARTH, [0.42, 0.7]), [linear(WATER.deep)] * 2]).repeat(len(top), 0)
    triangles = np.vstack([wall, wall[is_wet] + 2 * len(top)])
    return Mesh(
        "sides",
        (
            Surface(
                Material("earth", "surroundings"),
                triangles,
                positions,
                np.tile(normals, (4, 1)),
                colours,
            ),
        ),
    )
