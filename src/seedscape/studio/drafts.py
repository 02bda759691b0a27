"""A site's ground and water alone, quickly enough to follow a drag."""

from typing import Any

import numpy as np

from seedscape.basics.arrays import Bytes
from seedscape.formats.images import to_png
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.stages import SitePipeline
from seedscape.growth.sites.terrain import Terrain
from seedscape.media.charts.draft import draft_picture
from seedscape.recipes.site import Site


class Drafts:
    def __init__(self) -> None:
        self.terrain: Terrain | None = None
        self._pipeline = SitePipeline()
        self._picture: Bytes = np.zeros((0, 0, 3), np.uint8)
        self._number = 0

    def draw(self, site: Site, has: int) -> dict[str, Any]:
        """The part of the plan that differs from the draft numbered `has`."""
        self.terrain = self._pipeline.terrain(site)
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
            "size": far_corner(self.terrain.height, self.terrain.cell).tolist(),
            "pixels": picture.shape[1::-1],
            "corner": (left, top),
            "patch": to_png(picture[top : bottom + 1, left : right + 1], effort=0),
        }
