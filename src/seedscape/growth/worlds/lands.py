"""A world's land and sea."""

import numpy as np
from scipy.ndimage import label, maximum_filter

from seedscape.basics.arrays import Flags, Floats, even_steps, smoothstep
from seedscape.basics.noise import fractal
from seedscape.recipes.world import World

# How many land masses span the map.
MASSES = {"continents": 3, "archipelago": 6}


def world_heights(world: World) -> Floats:
    """Metres above the sea."""
    land, seed = world.land, world.seed
    x, y = np.meshgrid(even_steps(land.cells), even_steps(land.cells))
    masses, octaves = MASSES[land.form], land.cells.bit_length() - 3

    def noise(
        name: str, x: Floats, y: Floats, span: int, octaves: int, ridged: bool = False
    ) -> Floats:
        period = span * world.wrap
        return fractal(
            seed, name, x * span, y * span, octaves, roughness=0.53, period=period, ridged=ridged
        )

    east = x + noise("warp east", x, y, masses, 4) * 0.35 / masses
    south = y + noise("warp south", x, y, masses, 4) * 0.35 / masses
    rim = (
        np.minimum(y, 1 - y)
        if world.wrap
        else np.minimum(np.minimum(x, 1 - x), np.minimum(y, 1 - y))
    )
    heights = noise("land", east, south, masses, octaves) - smoothstep(0.16, -0.03, rim) * 0.6
    shore = int(land.sea * heights.size)
    heights -= np.partition(heights.ravel(), shore)[shore]
    chains = smoothstep(0.1, 0.95, noise("mountains", east, south, masses * 2, octaves - 1, True))
    inland = heights * (0.3 + heights * 0.8) + chains * chains * smoothstep(0, 0.22, heights) * 0.3
    heights = np.where(heights > 0, inland / inland.max(), heights * 1.2)
    return (heights * land.relief).astype(np.float32)


def navigable_sea(sea: Flags, wrap: bool) -> Flags:
    """The largest body of water. A pond is no coast."""
    bodies, count = label(sea, np.ones((3, 3)))
    if wrap:
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        west, east = bodies[:, 0], bodies[:, -1]
        meet = (west > 0) & (east > 0)
        links = coo_array((np.ones(meet.sum()), (west[meet], east[meet])), (count + 1, count + 1))
        bodies = connected_components(links, directed=False)[1][bodies]
    return sea & (bodies == np.bincount(bodies[sea]).argmax())


def coast_of(ocean: Flags, sea: Flags, wrap: bool) -> Flags:
    """Land with navigable sea among its eight neighbours."""
    return maximum_filter(ocean, 3, mode=("nearest", "wrap" if wrap else "nearest")) & ~sea
