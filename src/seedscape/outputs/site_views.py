"""What the viewer and Godot are told of a site. It is apart, so that a plant needs no Numba."""

from typing import TypedDict

import numpy as np

from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import near_views
from seedscape.outputs.views import View, framed

ABOVE_FOV = 40


class Fall(TypedDict):
    foot: tuple[float, float, float]
    width: float
    height: float


def site_size(site: GrownSite) -> float:
    return float(max(*far_corner(site.height, site.cell), np.ptp(site.height)))


def site_falls(site: GrownSite) -> list[Fall]:
    return [
        {"foot": (x, level, y), "width": fall.width, "height": fall.height}
        for fall in site.waterfalls
        for x, y, level in [fall.foot]
    ]


def site_views(site: GrownSite) -> dict[str, View]:
    east, south = far_corner(site.height, site.cell)
    corners = np.array(
        [(x, site.height_at(x, y), y) for x in (0, east / 2, east) for y in (0, south / 2, south)]
    )
    views = {"above": framed(corners, site.recipe.land.facing - 104, 34, ABOVE_FOV, 0.46)}
    near = {
        name: {"eye": eye.tolist(), "target": target.tolist(), "fov": fov}
        for name, (eye, target, fov) in near_views(site).items()
    }
    return views | near
