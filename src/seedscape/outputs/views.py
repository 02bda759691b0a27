"""Where the viewer's camera stands."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from seedscape.basics.arrays import UP, Floats, heading, length, unit
from seedscape.growth.land.grids import far_corner

if TYPE_CHECKING:
    from seedscape.growth.sites.sites import GrownSite

View = dict[str, Any]

PLANT_FOV, ABOVE_FOV, NEAR_FOV = 26, 40, 46
# A tree is seen from the ground; whatever is knee-high, from above.
EYE_HEIGHTS, LOOK_DOWN = (0.12, 0.35, 1.0, 3.0, 8.0), (27, 20, 13, 6, -2)


def plant_view(points: Floats) -> View:
    size, height = np.ptp(points, axis=0).max(), points[:, 1].max()
    look_down = np.interp(height, EYE_HEIGHTS, LOOK_DOWN) + 10 * (size > height * 2.2)
    return _framed(points, 90, float(look_down), PLANT_FOV, 1.1)


def site_views(site: "GrownSite") -> dict[str, View]:
    """From above, and from the bank and at the waterfall if it has them."""
    east, south = far_corner(site.height, site.cell)
    corners = np.array(
        [(x, site.height_at(x, y), y) for x in (0, east / 2, east) for y in (0, south / 2, south)]
    )
    views = {"above": _framed(corners, site.recipe.land.facing - 104, 34, ABOVE_FOV, 0.46)}
    if site.wet.any():
        views["bank"] = _from_the_bank(site)
    if site.waterfalls:
        fall = max(site.waterfalls, key=lambda each: each.height * each.width)
        top, foot = (np.array([x, level, y]) for x, y, level in (fall.top, fall.foot))
        views["waterfall"] = _from_the_water(
            site, (top + foot) / 2, max(fall.height * 2.4, fall.width * 2.2), foot - top, 0.14
        )
    return views


def _from_the_bank(site: "GrownSite") -> View:
    """Upstream, toward the bridge if there is one."""
    if site.rivers:
        river = max(site.rivers, key=lambda each: each.width[-1])
        line = np.insert(river.points, 1, river.surface, 1)
        at = len(line) * 11 // 20
        if site.bridges:
            at = int(np.hypot(*(river.points - site.bridges[0].at).T).argmin())
        ahead = line[min(at + 8, len(line) - 1)] - line[max(at - 2, 0)]
        return _from_the_water(site, line[at] + UP * 2.5, river.width[at] * 1.2 + 16, ahead, 0.04)
    row, column = np.unravel_index(site.shore.argmin(), site.shore.shape)
    middle = np.array([column * site.cell, site.level[row, column] + 2, row * site.cell])
    return _from_the_water(
        site, middle, max(-float(site.shore.min()), 15), heading(90.0, 90.0), 0.05
    )


def _from_the_water(
    site: "GrownSite", target: Floats, distance: float, toward: Floats, rise: float
) -> View:
    """From the shallows about `distance` away, where no tree stands in front of the camera."""
    around = (
        heading(np.arange(0.0, 360, 4)[:, None], 90.0)
        * (distance * np.array([0.85, 1, 1.2]))[:, None]
    )
    eyes = target + around.reshape(-1, 3)
    shore = site.at(site.shore, eyes[:, ::2])
    sight_line = sum(
        np.maximum(site.at(site.shore, (target + (eyes - target) * share)[:, ::2]), 0)
        for share in (0.4, 0.7)
    )
    costs = (
        np.abs(shore + 1.5) * 0.5
        + np.maximum(shore, 0)
        + sight_line
        - unit(eyes - target) @ unit(toward * (1, 0, 1)) * 12
    )
    eye = eyes[(costs + ~site.holds(eyes[:, ::2]) * 1e3).argmin()]
    floor = max(site.at(site.level, eye[::2]), site.at(site.height, eye[::2]))
    eye[1] = floor + 2.0 + length(eye - target) * rise
    return {"eye": eye.tolist(), "target": target.tolist(), "fov": NEAR_FOV}


def _framed(points: Floats, azimuth: float, look_down: float, fov: float, margin: float) -> View:
    """A view that just holds the points in a square picture."""
    back, up = heading(azimuth, 90 - look_down), heading(azimuth, -look_down)
    axes = np.array([np.cross(up, back), up, back])
    seen = points @ axes.T
    middle = (seen.min(0) + seen.max(0)) / 2
    seen -= middle
    distance = (
        np.abs(seen[:, :2]).max(1) * margin / math.tan(math.radians(fov / 2)) + seen[:, 2]
    ).max()
    target = middle @ axes
    return {"eye": (target + back * distance).tolist(), "target": target.tolist(), "fov": fov}
