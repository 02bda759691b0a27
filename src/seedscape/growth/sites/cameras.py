"""From a free 3D camera to a viewpoint that a backdrop can be painted from.

A backdrop's camera looks level, from on the land. From high above or far outside, it would see
mostly the haze beyond the land's edge.
"""

import numpy as np

from seedscape.basics.arrays import Floats, length, rotated_y, sine_cosine, unit
from seedscape.basics.notices import notify
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import View, floor_at, near_views, trees_in_the_way
from seedscape.recipes.site import Viewpoint

# The ranges of a recipe's viewpoint.
HORIZONS, EYE_HEIGHTS, ANGLES = (0.1, 0.9), (0.5, 5000), (10, 90)
HIGHEST_EYE = 0.07  # of the land's width, but never less than LOWERED_EYE
# A camera that is brought down stands this high and this far from its subject, on land that is
# USUAL_WIDTH wide.
LOWERED_EYE, LOWERED_DISTANCE, USUAL_WIDTH = 8.0, 75.0, 400.0
LOWERED_HORIZON = 0.5
# The places that it may take: nearer or farther, and so many degrees round the subject.
REACHES, TURNS = np.linspace(0.6, 1.4, 9), np.linspace(-24, 24, 13)
# What each costs, beside a tree in front of the camera.
COST_OF_A_DEGREE, COST_OF_A_BLOCKING_METRE, COST_OF_BEING_OFF_LAND = 0.05, 0.5, 1e4


def viewpoint_of(site: GrownSite, view: View) -> Viewpoint:
    """The viewpoint that comes nearest to a camera's view."""
    viewpoint = _same_view(site, view)
    if viewpoint.horizon > HORIZONS[0] and _is_low_on_land(site, viewpoint):
        return viewpoint
    if any(_is_same(view, own) for own in near_views(site).values()):
        return viewpoint
    notify(
        "A backdrop is seen from near the ground, so the camera was brought down."
        " It looks the same way, at the same place."
    )
    return _lowered(site, view)


def _is_same(first: View, second: View) -> bool:
    return bool(np.allclose([first.eye, first.target], [second.eye, second.target], atol=0.05))


def _is_low_on_land(site: GrownSite, viewpoint: Viewpoint) -> bool:
    highest = max(far_corner(site.height, site.cell).max() * HIGHEST_EYE, LOWERED_EYE)
    is_on_land = site.holds(np.array([viewpoint.at]))[0]
    return bool(is_on_land and viewpoint.height <= highest and viewpoint.at != viewpoint.toward)


def _same_view(site: GrownSite, view: View) -> Viewpoint:
    gaze = view.target - view.eye
    sine, cosine = sine_cosine(view.fov / 2)
    horizon = 0.5 + gaze[1] / (length(gaze * (1, 0, 1)) + 1e-6) * cosine / sine / 2
    height = view.eye[1] - floor_at(site, view.eye[::2].clip(0, far_corner(site.height, site.cell)))
    return _viewpoint(view.eye[::2], view.target[::2], height, horizon, view.fov)


def _lowered(site: GrownSite, view: View) -> Viewpoint:
    """Of places on the camera's side of its subject, the one with the clearest view."""
    corner = far_corner(site.height, site.cell)
    scale = float(corner.max()) / USUAL_WIDTH
    distance, eye_height = LOWERED_DISTANCE * scale, max(LOWERED_EYE * scale, 2.0)
    # From straight above, the top of the screen is north.
    back = unit((view.eye - view.target) * (1, 0, 1) + (0, 0, 1e-6))
    # It needs room to stand, so a subject at the edge gives way to one further in.
    margin = np.minimum(distance * REACHES[0], corner * 0.4)
    subject = view.target[::2].clip(margin, corner - margin)

    turns = TURNS.repeat(len(REACHES))
    outward = rotated_y(np.tile(back, (len(turns), 1)), turns)
    reaches = np.tile(REACHES, len(TURNS))[:, None] * distance
    eyes = np.insert(subject, 1, 0) + outward * reaches
    places = eyes[:, ::2]
    levels = site.ground(places) + eye_height
    blocking = _ground_in_the_way(site, places, levels, subject)
    costs = (
        trees_in_the_way(site, eyes, outward, subject, distance)
        + np.abs(turns) * COST_OF_A_DEGREE
        + blocking / scale * COST_OF_A_BLOCKING_METRE
        + ~site.holds(places) * COST_OF_BEING_OFF_LAND
    )
    at = places[costs.argmin()].clip(0, corner)
    # On a slope it tilts halfway to its subject, which keeps both that and some sky in view.
    drop = floor_at(site, at) - floor_at(site, subject)
    sine, cosine = sine_cosine(view.fov / 2)
    horizon = LOWERED_HORIZON - np.clip(drop / distance * cosine / sine / 4, -0.25, 0.25)
    return _viewpoint(at, subject, eye_height, horizon, view.fov)


def _ground_in_the_way(site: GrownSite, places: Floats, levels: Floats, subject: Floats) -> Floats:
    """For each eye, the metres by which the land rises above its line of sight."""
    fractions = np.linspace(0.2, 0.8, 4)[:, None]
    sight = levels + (floor_at(site, subject) - levels) * fractions
    ground = site.ground(places + (subject - places) * fractions[..., None])
    return np.maximum(ground - sight, 0).max(0)


def _viewpoint(at: Floats, toward: Floats, height: float, horizon: float, fov: float) -> Viewpoint:
    return Viewpoint(
        at=tuple(at.round(2).tolist()),
        toward=tuple(toward.round(2).tolist()),
        height=round(float(np.clip(height, *EYE_HEIGHTS)), 2),
        horizon=round(float(np.clip(horizon, *HORIZONS)), 3),
        angle=float(np.clip(fov, *ANGLES)),
    )
