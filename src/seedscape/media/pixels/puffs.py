"""Each clump of leaves split into puffs: ellipses a few pixels across, in a sunflower spiral.

A puff is lit as one, by a blend of three normals: the whole crown's, its lobe's and its clump's.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import (
    GOLDEN_ANGLE,
    Flags,
    Floats,
    Integers,
    blend,
    clamp,
    dot,
    length,
    runs,
    sine_cosine,
    unit,
    vectors,
)
from seedscape.basics.chance import Stream
from seedscape.growth.assets.asset import Asset
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.rasterising import projected_spheroids
from seedscape.media.pixels.shading import SUN

# A puff's radius in pixels on a plant of the usual size. It goes by the square root of the size.
PUFF_RADIUS = {"painted": 5.4, "crisp": 8.6}
USUAL_SIZE, LEAST_SIZE = 128, 40
RADIUS_VARIETY = 0.22
# A puff's length over its width follows its clump's, within these.
ASPECT_LIMITS = (0.42, 4.5)
COVERAGE = 1.15  # the area of a clump's puffs, over its own
INSET = 0.62  # how far the outermost puffs' centres lie inside their clump, in their own radii
# A bough's length and girth beside its clump's, how much it tapers, and its size at the leader.
BOUGH_LENGTH, BOUGH_GIRTH, BOUGH_TAPER, LEADER_BULK = 1.5, 0.78, 0.55, 0.6
BOUGH_SPREAD, BOUGH_FANNING = 1.45, 2.0  # across for each pixel down; how soon it turns aside

# The weights of the normals of the crown, the lobe and the clump. More of the first gives one
# smooth mass, and more of the last a bumpy one.
NORMAL_WEIGHTS = {"painted": (0.56, 0.32, 0.3), "crisp": (0.44, 0.2, 0.14)}
NUDGE_LIGHT = 0.8  # how strongly each clump's own shift of lightness shows
OCCLUSION = 0.2  # how much darker the back of a dense crown is, where gaps show it
NORMAL_MAP_STRENGTH = 0.7


class Puffs(NamedTuple):
    """Ellipses in view space, in pixels."""

    centre: Floats  # (puffs, 3)
    axis: Floats  # (puffs, 2)
    reach: Floats  # along the axis
    radius: Floats  # across it
    clump: Integers
    light: Floats
    normal: Floats  # (puffs, 2)


def split_into_puffs(call: DrawCall) -> Puffs:
    camera, clumps = call.camera, call.asset.clumps
    centre, radius = camera.project(clumps.centre), clumps.radius * camera.scale
    axis, reach = projected_spheroids(
        camera.to_view(clumps.axis), clumps.reach * camera.scale, radius
    )
    is_bough = are_boughs(call.asset)
    if is_bough.any():
        centre, axis, reach, radius = _as_boughs(centre, axis, reach, radius, is_bough)
    usual_radius = PUFF_RADIUS[call.style] * np.sqrt(max(call.size, LEAST_SIZE) / USUAL_SIZE)
    stretch = np.sqrt(clamp(reach / radius, *ASPECT_LIMITS))
    puff_reach = np.minimum(usual_radius * stretch, reach)
    puff_radius = np.minimum(usual_radius / stretch, radius)
    counts = np.rint(reach * radius / (puff_reach * puff_radius) * COVERAGE).astype(np.intp)
    clump, place = runs(counts)

    # Vogel's spiral, jittered, over the side of each clump that faces the viewer.
    size_jitter, angle_jitter, out_jitter = Stream(call.asset.seed, "puffs").signed(3, len(clump))
    out = np.sqrt((place + 0.5 + out_jitter * 0.4) / counts[clump])
    out[counts[clump] == 1] = 0
    spiral = sine_cosine(place * GOLDEN_ANGLE + clump * 71 + angle_jitter * 25) * out
    along = spiral[0] * (reach - puff_reach * INSET)[clump]
    across = spiral[1] * (radius - puff_radius * INSET)[clump]
    taper = 1 - is_bough[clump] * (spiral[0] + 0.3) * BOUGH_TAPER
    axis, across = axis[clump], across * taper
    x, y = axis[:, 0] * along - axis[:, 1] * across, axis[:, 1] * along + axis[:, 0] * across
    bulge = np.sqrt(1 - out * out * 0.9)
    places = centre[clump] + vectors(x, y, bulge * np.minimum(radius, reach * 1.5)[clump])

    of_crown = _crown_normals(places, radius.max() * 0.5, call.is_in_hedge)
    of_lobe = unit(places - camera.project(clumps.lobe)[clump])
    half_height = np.maximum(np.abs(axis[:, 1]) * reach[clump], 1)
    of_clump = vectors(x / radius[clump], y / half_height, bulge)
    of_clump /= np.maximum(length(of_clump), 1)[:, None]
    crown_weight, lobe_weight, clump_weight = NORMAL_WEIGHTS[call.style]
    normal = of_crown * crown_weight + of_lobe * lobe_weight + of_clump * clump_weight

    light = dot(normal, SUN) + clumps.nudge[clump, 1] * NUDGE_LIGHT
    nearness = places[:, 2] / (np.abs(places[:, 2]).max() + 1)
    light += np.minimum(nearness, 0.3) * OCCLUSION * call.asset.density
    size = 1 + RADIUS_VARIETY * size_jitter
    reach, radius = puff_reach[clump] * size, puff_radius[clump] * size * taper
    return Puffs(places, axis, reach, radius, clump, light, normal[:, :2] * NORMAL_MAP_STRENGTH)


def are_boughs(asset: Asset) -> Flags:
    """The clumps that are a conifer's drooping sprays."""
    return asset.clumps.are_plumes & (asset.mark == "needle")


def _as_boughs(
    centre: Floats, axis: Floats, reach: Floats, radius: Floats, is_bough: Flags
) -> tuple[Floats, Floats, Floats, Floats]:
    """Long and slim, fanning down from the trunk, and smaller toward the leader."""
    top, bottom = centre[:, 1].min(), centre[:, 1].max()
    down = (centre[:, 1] - top) / (bottom - top + 1)
    aside = centre[:, 0] / (np.abs(centre[:, 0]).max() * (down + 0.12) + 1)
    fanned = unit(vectors(clamp(aside * BOUGH_FANNING, -1, 1) * BOUGH_SPREAD, 1.0, 0.0))[:, :2]
    bulk = blend(LEADER_BULK, 1, clamp(down * 3))
    own_reach, own_radius = reach * BOUGH_LENGTH * bulk, radius * BOUGH_GIRTH * bulk
    inset = np.insert(fanned, 2, 0, 1) * (own_reach - reach * bulk)[:, None] * 0.7
    return (
        centre - inset * is_bough[:, None],
        np.where(is_bough[:, None], fanned, axis),
        np.where(is_bough, own_reach, reach),
        np.where(is_bough, own_radius, radius),
    )


def _crown_normals(places: Floats, margin: float, is_in_hedge: bool) -> Floats:
    """As if each place lay on the front of an ellipsoid round them all."""
    low, high = places.min(0), places.max(0)
    x, y, _ = ((places - (low + high) / 2) / ((high - low) / 2 + margin)).T
    if is_in_hedge:
        x = np.zeros(len(places))
    # A slim plant is lit more from the side than from above.
    width_over_height = (high[0] - low[0] + 1) / (high[1] - low[1] + 1)
    y = y * min(width_over_height * 0.6 + 0.3, 1)
    # A long z keeps the brightest spot inside the outline.
    return vectors(x, y, 1.5 * np.sqrt(np.maximum(1.1 - x * x - y * y, 0)))
