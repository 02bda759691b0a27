"""Where the player starts: on dry, free ground, with a clear view of what the scene view shows."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial import cKDTree

from seedscape.basics.arrays import UP, Floats, dot, heading, length, rotated_y, unit, vectors
from seedscape.basics.notices import notify
from seedscape.growth.land.grids import far_corner
from seedscape.media.models.instances import InstanceGroup
from seedscape.media.models.sites import SiteModel
from seedscape.outputs.godot.playable import EYE_HEIGHT

# The places tried: rings round the subject, at these multiples of the view's distance from it,
# and a grid of this many places each way over all the land.
RINGS, BEARINGS, GRID = np.linspace(0.3, 1.6, 14), np.arange(0.0, 360, 5), 48
# Metres of dry ground round the player, and between it and anything solid.
ELBOW_ROOM = 1.2
STEEPEST_GROUND = 0.45  # rise over run
# What is lower than this does not block the view.
WAIST_HEIGHT = 1.0
# The view is tried along these fractions of the way to the subject, straight and to each side.
SIGHT_FRACTIONS, SIGHT_SPREAD = np.linspace(0.0, 0.7, 12), np.array([-0.3, 0, 0.3])
# What each fault costs, beside one point of the view that a plant or building hides.
COST_OF_DISTANCE, COST_OF_BEARING, COST_OF_HIDING_GROUND, COST_OF_SLOPE = 6.0, 3.0, 2.0, 6.0
COST_OF_BAD_FOOTING, COST_OF_WATER = 1e3, 1e6


def start_of(model: SiteModel, eye: Floats, target: Floats) -> Floats:
    """The player's feet."""
    site, distance = model.site, float(length(eye - target))
    rings = target + heading(BEARINGS[:, None], 90.0) * (RINGS * distance)[:, None]
    corner = far_corner(site.height, site.cell)
    grid = (np.indices((GRID, GRID)).reshape(2, -1).T + 0.5) / GRID * corner
    places = np.vstack([rings.reshape(-1, 3)[:, ::2], grid])
    places = places[site.holds(places, min(ELBOW_ROOM, corner.min() / 4))]
    feet = model.grounded(vectors(places[:, 0], site.at(site.height, places), places[:, 1]))

    solid, tall = _obstacles(model.groups)
    solid += [np.column_stack([rocks.at[:, ::2], rocks.scale]) for rocks in model.bedrock]
    slope, is_dry = site.at(site.slope, places), site.is_dry(places, ELBOW_ROOM)
    is_free = (slope < STEEPEST_GROUND) & (_gaps(places, solid) > ELBOW_ROOM)
    gaze = target - feet - UP * EYE_HEIGHT
    aside = gaze[:, None, ::-1] * (1, 0, -1) * SIGHT_SPREAD[:, None]
    rays = (gaze[:, None] + aside)[:, :, None] * SIGHT_FRACTIONS[:, None]
    sight = (feet + UP * EYE_HEIGHT)[:, None] + rays.reshape(len(feet), -1, 3)
    # What stands near the player hides more than what stands far off.
    nearness = np.tile(1.5 - SIGHT_FRACTIONS, len(SIGHT_SPREAD))
    costs = (
        ((_gaps(sight[..., ::2], tall) < 0) * nearness).sum(1)
        + (site.at(site.height, sight[..., ::2]) > sight[..., 1]).sum(1) * COST_OF_HIDING_GROUND
        + np.abs(length(gaze) / distance - 0.8) * COST_OF_DISTANCE
        - dot(unit(gaze), unit(target - eye)) * COST_OF_BEARING
        + slope * COST_OF_SLOPE
        + np.where(is_free, 0, COST_OF_BAD_FOOTING)
        + np.where(is_dry, 0, COST_OF_WATER)
    )
    best = int(costs.argmin())
    if not is_dry[best]:
        notify("This site has no dry ground to stand on, so the player starts in the water.")
        feet[best, 1] = max(feet[best, 1], site.at(site.level, places[best]))
    return feet[best]


def _obstacles(groups: Sequence[InstanceGroup]) -> tuple[list[Floats], list[Floats]]:
    """Circles, as x, y and radius, for each group: those to keep out of, and those to see past."""
    solid, tall = list[Floats](), list[Floats]()
    for group in groups:
        collider = group.collider()
        if collider and not collider.convex:
            low, high = collider.mesh.bounds()
            middles = group.at + rotated_y((low + high) / 2, group.turn)
            circles = np.insert(middles[:, ::2], 2, length((high - low) * (0.5, 0, 0.5)), 1)
            solid.append(circles)
            tall.append(circles)
            continue
        # Trunks are narrower than this, but no one wants to start inside a bush.
        height, width = getattr(group.asset, "height", 1.0), getattr(group.asset, "width", 1.0)
        circles = np.column_stack([group.at[:, ::2], group.scale * width / 2])
        if height > WAIST_HEIGHT:
            tall.append(circles)
        if collider:
            radius = np.abs(np.array(collider.mesh.bounds())[:, ::2]).max()
            solid.append(np.column_stack([group.at[:, ::2], group.scale * radius]))
    return solid, tall


def _gaps(places: Floats, obstacles: list[Floats]) -> Floats:
    """From each place to the edge of the nearest circle. Well beyond elbow room, it is infinite."""
    points = places.reshape(-1, 2)
    gaps, tree = np.full(len(points), np.inf), cKDTree(points, balanced_tree=False)
    for circles in obstacles:
        reach, middles = circles[:, 2].max(initial=0) + ELBOW_ROOM * 2, cKDTree(circles[:, :2])
        pairs = tree.sparse_distance_matrix(middles, reach, output_type="ndarray")
        np.minimum.at(gaps, pairs["i"], pairs["v"] - circles[pairs["j"], 2])
    return gaps.reshape(places.shape[:-1])
