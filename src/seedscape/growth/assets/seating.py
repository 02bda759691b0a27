"""Where an asset meets the ground, and lowering the instances that would hang over a slope."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import Floats, dot, heading, length, rotated_y, runs, unit
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable
from seedscape.growth.assets.trunks import root_lobes, root_swell

UNSEEN_GAP = 0.02  # metres; an instance that hangs by less than this is left alone
# The points round the foot of a trunk, shrub or boulder, and round a patch of soft stems.
RIM_POINTS, PATCH_POINTS = 20, 8
LOWEST_SHELL = 0.02  # of its height: the part of a shell that counts as on the ground
LEVEL = 1e-9  # metres; heights that differ by less are the same
BATCH = 2000  # instances at a time, to bound memory
NO_POINTS: Floats = np.zeros((0, 3))


def seated(instances: InstanceTable, ground: Callable[[Floats], Floats]) -> InstanceTable:
    """Each instance goes straight down until no point of its footprint is above the ground.

    `ground` gives the heights at (places, 2).
    """
    footprints = [contact_points(asset) for asset in instances.assets]
    counts = np.array([len(each) for each in footprints], np.intp)
    all_points, firsts = np.vstack([NO_POINTS, *footprints]), np.cumsum(counts) - counts
    at, standing = instances.at.copy(), np.flatnonzero(counts[instances.asset])
    for start in range(0, len(standing), BATCH):
        batch = standing[start : start + BATCH]
        run, point = runs(counts[instances.asset[batch]])
        row = batch[run]
        points = rotated_y(
            all_points.take(firsts[instances.asset[row]] + point, 0), instances.turn[row]
        )
        points = points * instances.scale[row, None] + at.take(row, 0)
        gaps = points[:, 1] - ground(points[:, ::2])
        widest = np.maximum.reduceat(gaps, np.flatnonzero(point == 0))
        at[batch, 1] -= np.where(widest > UNSEEN_GAP, widest, 0)
    return replace(instances, at=at)


def contact_points(asset: Asset) -> Floats:
    """Its footprint, as (points, 3). What floats has none, and a structure has its footings."""
    if asset.floats or asset.is_structure:
        return NO_POINTS
    if len(asset.shells.points) and len(rim := _shell_rim(asset)):  # Cobs are off the ground.
        return rim
    if asset.limbs.has_trunk:
        return _root_rim(asset)
    if len(asset.limbs.parent):
        return _stem_rim(asset)
    bodies = [mesh.points for mesh in asset.solid_meshes]
    if asset.has_panels:
        bodies.append(asset.panels.corners.reshape(-1, 3))
    return np.vstack([NO_POINTS, *map(_underside, bodies)])


def _underside(points: Floats) -> Floats:
    """A solid's lowest points, if it reaches the ground."""
    heights = points[:, 1]
    return points[heights <= min(heights.min(), 0) + LEVEL]


def _shell_rim(asset: Asset) -> Floats:
    """Each way, the outermost of its lowest points, at the level of the very lowest."""
    points = asset.shells.points.reshape(-1, 3)
    bottom = min(points[:, 1].min(), 0)
    low = points[points[:, 1] <= bottom / 2 + asset.height * LOWEST_SHELL]
    if not len(low):
        return NO_POINTS
    rim = low[dot(_circle(RIM_POINTS)[:, None], low).argmax(1)]
    rim[:, 1] = bottom / 2
    return rim


def _root_rim(asset: Asset) -> Floats:
    """Round a trunk's flare, at whichever level of detail is the wider."""
    trunk, angle = asset.limbs.points[0], np.arange(RIM_POINTS) * (360 / RIM_POINTS)
    lobes = np.maximum(root_lobes(angle, lobed=True), root_lobes(angle, lobed=False))
    radii = asset.limbs.radii[0, 0] * (1 + root_swell(asset.flare, np.zeros(1)) * lobes)
    # The lobes are set by the way that the trunk leans.
    lean = unit((trunk[-1] - trunk[0]) * (1, 0, 1) + (0, 0, 1e-4))
    return trunk[0] + rotated_y(lean, angle - 90) * radii[:, None]


def _stem_rim(asset: Asset) -> Floats:
    """Round the feet of several stems."""
    limbs = asset.limbs
    is_stem = limbs.parent < 0
    feet, radii = limbs.points[is_stem, 0] * (1, 0, 1), limbs.radii[is_stem, 0]
    if not asset.is_woody:  # Its leaves rise from all over its patch.
        patch = asset.ground_spread / 2 * asset.height
        return _circle(PATCH_POINTS) * max(patch, float((length(feet) + radii).max()))
    outward = _circle(RIM_POINTS)
    outermost = (dot(outward[:, None], feet) + radii).argmax(1)
    return feet[outermost] + outward * radii[outermost, None]


def _circle(count: int) -> Floats:
    return heading(np.arange(count) * (360 / count), 90.0) * (1, 0, 1)
