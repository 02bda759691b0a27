"""An asset's shells as one surface, at the finest stride that fits a budget of triangles."""

import numpy as np

from seedscape.basics.colour import RAMP_MIDDLE
from seedscape.basics.rows import picked
from seedscape.formats.scene import Material, Surface
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.shells import STRIDES, grid_faces, shell_grids
from seedscape.media.models.geometry import normalised, repeated
from seedscape.media.models.shades import shade

SKY_LIGHT = 0.07  # how much further up its ramp a face is for looking up
# A coarse ring lies inside the fine one. By its stride, it is widened this much to cover as much.
WIDENING = {1: 1.0, 2: 1.0, 3: 1.02, 4: 1.05, 6: 1.12}
ROW_WIDENING = {1: 1.0, 2: 1.0, 4: 1.07, 8: 1.2}


def mesh_shells(asset: Asset, material: Material, budget: int, finest: int = 0) -> list[Surface]:
    """`finest` is the first of STRIDES to try. If even the last is too dear, later shells go."""
    shells, count = asset.shells, len(asset.shells.points)
    fitting = (each for each in STRIDES[finest:] if grid_faces(each) * count <= budget)
    strides = next(fitting, STRIDES[-1])
    count = min(count, budget // grid_faces(strides))
    if not count:
        return []
    points, normals, paint, tone, faces = shell_grids(picked(shells, np.arange(count)), strides)
    if (widening := ROW_WIDENING[strides[0]] * WIDENING[strides[1]]) > 1:
        rings = points.reshape(count, -1, (shells.paint.shape[2] - 1) // strides[1] + 1, 3)
        middles = rings[:, :, :-1].mean(2, keepdims=True)
        points = middles + (rings - middles) * widening
    light = (RAMP_MIDDLE - 0.04 + tone + normals[..., 1] * SKY_LIGHT).reshape(1, -1)
    colours = shade(asset.palette, paint.ravel(), None, light)[0]
    positions = points.reshape(-1, 3).astype(np.float32)
    triangles = repeated(faces, paint.shape[1], count)
    normals = normalised(normals.reshape(-1, 3).astype(np.float32))
    uv = np.zeros((len(positions), 2), np.float32)
    return [Surface(material, triangles, positions, normals, colours, uv)]
