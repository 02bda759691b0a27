"""A site's ground and water alone, quickly enough to follow a drag."""

from typing import Any

import numpy as np

from seedscape.basics.arrays import Bytes, Floats
from seedscape.formats.images import to_png
from seedscape.growth.land.grids import far_corner
from seedscape.growth.land.sculpting import sculpted
from seedscape.growth.sites.ground import unsculpted_ground
from seedscape.growth.sites.terrain import Terrain
from seedscape.growth.sites.waters import cut_waters
from seedscape.media.charts.draft import draft_picture
from seedscape.recipes.site import Site
from seedscape.studio.latest import Latest


class Drafts:
    def __init__(self) -> None:
        self.terrain: Terrain | None = None
        self._land = Latest[tuple[Floats, float]]()
        self._picture: Bytes = np.zeros((0, 0, 3), np.uint8)
        self._number = 0

    def draw(self, site: Site, has: int) -> dict[str, Any]:
        """The part of the plan that differs from the draft numbered `has`."""
        land, cell = self._land.of((site.land, site.seed), lambda: unsculpted_ground(site))
        height, waters = cut_waters(site, sculpted(land, cell, site.strokes), cell)
        self.terrain = Terrain(height, cell, waters)
        picture, earlier = draft_picture(self.terrain, site.ground), self._picture
        changed = np.ones(picture.shape[:2], bool)
        if has == self._number and picture.shape == earlier.shape:
            changed = (picture != earlier).any(2)
            changed[0, 0] |= not changed.any()
        (top, bottom), (left, right) = (
            np.flatnonzero(changed.any(axis))[[0, -1]].tolist() for axis in (1, 0)
        )
        self._picture, self._number = picture, self._number + 1
        return {
            "number": self._number,
            "size": far_corner(height, cell).tolist(),
            "pixels": picture.shape[1::-1],
            "corner": (left, top),
            "patch": to_png(picture[top : bottom + 1, left : right + 1], effort=0),
        }
