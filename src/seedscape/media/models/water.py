"""All of a site's water as one sheet, on the ground's own triangles so that the shore is exact.

TEXCOORD_0 is the flow in metres a second, east and south. TEXCOORD_1 is the depth in metres, and
how broken the water is. Vertex colours let a viewer without the water shader show it too.
"""

import numpy as np

from seedscape.basics import looks
from seedscape.basics.arrays import Floats, Integers, blend, smoothstep
from seedscape.basics.colour import linear
from seedscape.basics.noise import fractal
from seedscape.formats.scene import Material, Mesh, Surface
from seedscape.growth.land.grids import blurred
from seedscape.growth.sites.life import is_animal
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.models.geometry import smooth_normals
from seedscape.media.models.ground import compacted

WATER = Material("water", "water", see_through=True, roughness=0.15)
STONE_FOAM = 1.1


def foam_of(site: GrownSite) -> Floats:
    """How broken the water is: by falls, and round each stone that stands out of a current."""
    props, flow = site.props, site.waters.flow
    column, row = np.rint(props.at[:, ::2] / site.cell).astype(np.intp).T
    breaks = ~is_animal(props) & (props.at[:, 1] + props.scale * 0.45 > site.water[row, column])
    stones = np.zeros(site.height.shape, np.float32)
    stones[row[breaks], column[breaks]] = (
        np.minimum(props.scale[breaks] / site.cell, 1.3) * STONE_FOAM
    )
    current = np.minimum(site.waters.speed, 1)
    return np.maximum(flow[..., 2], np.minimum(blurred(stones) * current, 0.4))


def mesh_water(site: GrownSite, triangles: Integers, foam: Floats) -> Mesh | None:
    triangles = triangles[site.wet.ravel()[triangles].any(1)]
    if not len(triangles):
        return None
    row, column, triangles = compacted(triangles, site.height.shape[1])
    # The sheet runs on under the bank, and never above dry ground.
    ground, level = site.height[row, column], site.level[row, column]
    level = np.where(site.wet[row, column], level, np.minimum(level, ground))
    positions = np.column_stack([column * site.cell, level, row * site.cell])
    depth, broken = (level - ground)[:, None], foam[row, column, None]
    colours = blend(
        linear(looks.WATER.shallow), linear(looks.WATER.deep), smoothstep(0, 1.2, depth)
    )
    colours = blend(colours, linear(looks.WATER.churned), smoothstep(0.05, 0.6, broken))
    # White water comes in streaks and patches. Evenly pale, it would look like concrete.
    streaks = fractal(site.recipe.seed, "white water", column / 2.1, row / 2.1, 2)[:, None]
    whiteness = smoothstep(0.45, 0.8, np.sqrt(broken) * 0.66 + streaks * 0.9) * smoothstep(
        0, 0.15, broken
    )
    colours = blend(colours, linear(looks.WATER.foam), whiteness)
    colours = np.hstack([colours, 0.55 + 0.37 * smoothstep(0, 1, depth + broken)])
    flow, state = site.waters.flow[row, column, :2], np.hstack([depth, broken])
    return Mesh(
        "water",
        (
            Surface(
                WATER,
                triangles,
                positions,
                smooth_normals(positions, triangles),
                colours,
                flow,
                state,
            ),
        ),
    )
