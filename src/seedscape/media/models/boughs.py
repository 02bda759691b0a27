"""A conifer's clumps as boughs, which sweep out from the trunk to a point, under a spire.

Drawn round, as growth gives them, they would look like a broadleaf's.
"""

import numpy as np

from seedscape.basics.arrays import UP, blend, clamp, dot, unit
from seedscape.basics.rows import joined, picked
from seedscape.growth.assets.parts import Clumps
from seedscape.media.models.clustering import cluster_clumps
from seedscape.media.models.tufts import Tuft

# A flat clump's bough is this many of its radii long and wide, each way from its middle.
SHELF_REACH, SHELF_RADIUS = 1.3, 0.62
PLUME_REACH = 1.2  # times a drooping spray's own
# The highest clump is drawn down the leader, over this fraction of the tree's height.
SPIRE_LENGTH, SPIRE_RADIUS = 0.17, 0.27  # the second is beside half that length
SPIRE_SINKING = 0.6  # of that half, which leaves its thin tip above the leader
TOP_TAPER = 0.24  # the largest radius of a bough, beside its depth under the top
UPRIGHT = 0.99  # of its axis
TAPER, TIP_LIGHT = (1.35, 0.4), 0.1  # its width at each end; a shift along its colour's ramp
SHELF_LIFT = 0.3  # A flat clump's bough turns up at its tip, which tells a pine from a spruce.


def tapered(plume: Tuft) -> Tuft:
    """A bough is broad and dark by the trunk, and comes to a pale point."""
    along, points = plume.points[:, 1], plume.points.copy()
    points[:, ::2] *= blend(*TAPER, clamp(along / 2 + 0.5))[:, None]
    return plume._replace(points=points, light=plume.light + along * np.float32(TIP_LIGHT))


def boughs_of(clumps: Clumps, count: int) -> Clumps:
    """About `count`. The spire is kept out of their clusters, or a far tree would be blunt."""
    top = clumps.centre[:, 1].argmax()
    if clumps.axis[top, 1] < UPRIGHT or count < 2 or len(clumps.limb) < 2:
        return _swept_out(cluster_clumps(clumps, count))
    is_top = np.arange(len(clumps.limb)) == top
    boughs = _swept_out(cluster_clumps(picked(clumps, ~is_top), count - 1))
    boughs = _narrowed(boughs, float(clumps.centre[top, 1] + clumps.reach[top]))
    return joined([boughs, _as_spire(picked(clumps, is_top))])


def _swept_out(clumps: Clumps) -> Clumps:
    """Each keeps its place. Its axis runs from the trunk to its tip."""
    outward = unit(clumps.centre * (1, 0, 1) + (1e-6, 0, 0))
    along_shelf = unit(outward - clumps.axis * dot(outward, clumps.axis)[:, None] + UP * SHELF_LIFT)
    is_plume = clumps.are_plumes
    axis = np.where(is_plume[:, None], clumps.axis, along_shelf)
    radius = np.where(is_plume, clumps.radius, clumps.radius * SHELF_RADIUS)
    reach = np.where(is_plume, clumps.reach * PLUME_REACH, clumps.radius * SHELF_REACH)
    return clumps._replace(axis=axis, radius=radius, reach=reach)


def _narrowed(boughs: Clumps, height: float) -> Clumps:
    """The highest would make a knob of the spire."""
    largest = (height - boughs.centre[:, 1]) * TOP_TAPER
    scale = np.minimum(largest / boughs.radius, 1)
    return boughs._replace(radius=boughs.radius * scale, reach=boughs.reach * scale)


def _as_spire(top: Clumps) -> Clumps:
    half = np.maximum(top.centre[:, 1] * SPIRE_LENGTH / 2, top.reach)
    centre = top.centre + UP * (top.reach - half * SPIRE_SINKING)[:, None]
    return top._replace(centre=centre, reach=half, radius=half * SPIRE_RADIUS)
