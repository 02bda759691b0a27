"""A site's water as one sheet.

TEXCOORD_0 is metres across and along the river; TEXCOORD_1 is depth and fall strength. Vertex
colours let a viewer without the water shader show it too.
"""

import numpy as np

from seedscape.basics.arrays import blend, smoothstep
from seedscape.basics.colour import linear
from seedscape.formats.scene import Material, Surface
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.models.geometry import grid_triangles, smooth_normals

WATER = Material("water", see_through=True, roughness=0.15)
SHALLOW, DEEP, FOAM = "#6fb5ad", "#2c7899", "#f0f7f7"


def mesh_water(site: GrownSite) -> Surface | None:
    sheet = site.waters.sheet.ravel()
    depth = sheet - site.height.ravel()
    triangles = grid_triangles(*site.height.shape)[:, ::-1]
    triangles = triangles[(depth > 0)[triangles].any(1)]
    triangles = triangles[~np.isnan(sheet[triangles]).any(1)]
    if not len(triangles):
        return None
    used, triangles = np.unique(triangles, return_inverse=True)
    triangles = triangles.reshape(-1, 3)
    row, column = np.divmod(used, site.height.shape[1])
    positions = np.column_stack([column * site.cell, sheet[used], row * site.cell])
    flow, depth = site.waters.flow.reshape(-1, 3)[used], depth[used, None]
    colours = blend(linear(SHALLOW), linear(DEEP), smoothstep(0, 1.2, depth))
    colours = np.hstack(
        [blend(colours, linear(FOAM), flow[:, 2:]), 0.55 + 0.35 * smoothstep(0, 1, depth)]
    )
    normals = smooth_normals(positions, triangles)
    return Surface(
        WATER, triangles, positions, normals, colours, flow[:, :2], np.hstack([depth, flow[:, 2:]])
    )
