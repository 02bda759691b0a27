"""The stones that have fallen from a site's cliffs, and lie in fans at their feet."""

import numpy as np

from seedscape.basics.arrays import Floats, smoothstep
from seedscape.basics.noise import fractal
from seedscape.formats.scene import InstancedNode
from seedscape.growth.land.grids import softened
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.models.bedrock_shapes import SCREE
from seedscape.media.models.buttresses import Sowing, sown_nodes

CLIFF_SLOPE, STEEPEST = 1.1, (0.8, 1.2)  # what sheds it, and where it can no longer lie
# It lies where so much of the land within so many metres is cliff, and is so many metres higher.
CLIFFS_NEAR, SPREAD, BELOW = (0.04, 0.22), 7.0, (0.2, 1.2)
FAN_WIDTH, FANS = 16.0, (-0.35, 0.2)  # metres, and the noise over which a fan comes in
RADIUS, LAYERS = 1.35, 0.36


def scree_of(site: GrownSite) -> Floats:
    """0..1 by cell."""
    scree, is_cliff = np.zeros(site.height.shape, np.float32), site.slope > CLIFF_SLOPE
    if site.recipe.land.seeded_form == "dunes" or not is_cliff.any():
        return scree
    cliffs = softened(is_cliff.astype(np.float32), SPREAD / site.cell)
    row, column = cells = np.nonzero((cliffs > CLIFFS_NEAR[0]) & ~site.wet)
    below = (softened(site.height, SPREAD / site.cell) - site.height)[cells]
    waves = site.cell / FAN_WIDTH
    fans = smoothstep(*FANS, fractal(site.seed, "scree", column * waves, row * waves, 2))
    lies = smoothstep(*BELOW, below) * smoothstep(*STEEPEST[::-1], site.slope[cells])
    scree[cells] = smoothstep(*CLIFFS_NEAR, cliffs[cells] * fans) * lies
    return scree


def scree_nodes(site: GrownSite, scree: Floats) -> list[InstancedNode]:
    row, column = cells = np.nonzero(scree)
    if not len(row):
        return []
    return sown_nodes(site, Sowing(SCREE, row, column, RADIUS, scree[cells] * LAYERS))
