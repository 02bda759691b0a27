"""The backdrop's camera. It looks level and shifts its horizon, so that trunks stay upright."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from seedscape.basics.arrays import (
    Amount,
    Flags,
    Floats,
    blend,
    clamp,
    dot,
    length,
    sine_cosine,
    smoothstep,
    unit,
)
from seedscape.growth.land.grids import far_corner, sample_at
from seedscape.growth.sites.ground import sea_level
from seedscape.growth.sites.scattering import luck_at
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import View

Field = Callable[[Floats], Floats]

# How far each depth band is hazed, and where the bands meet, in metres on a site of USUAL_SIZE.
HAZES, BAND_EDGES, USUAL_SIZE = (0.0, 0.13, 0.3, 0.45, 0.58), np.array([55.0, 100, 170, 270]), 400
# At each side of a picture that tiles, this fraction of its width fades toward the land that lies
# beyond its other side.
OVERLAP = 0.16
# Past the site's edge, the land falls away at this slope.
FALLING_AWAY = 0.3
AT_THE_SEAM = "on a shore that moves where the layers' two sides are joined"


def geometric_steps(first: float, last: float, halvings: int) -> Floats:
    """2 ** halvings steps of one ratio. Square roots, unlike powers, agree on every machine."""
    ratio = last / first
    for _ in range(halvings):
        ratio = np.sqrt(ratio)
    return np.cumprod(np.append(first, np.full(2**halvings, ratio)))


def usual_band_edges(site: GrownSite) -> Floats:
    return BAND_EDGES * max(far_corner(site.height, site.cell).max() / USUAL_SIZE, 1)


@dataclass(frozen=True)
class Sight:
    site: GrownSite
    view: View
    width: int
    height: int
    tiles: bool
    band_edges: Floats
    zoom: float = 1.0

    @cached_property
    def ahead(self) -> Floats:
        return unit((self.view.target - self.view.eye) * (1, 0, 1))

    @cached_property
    def right(self) -> Floats:
        return self.ahead[::-1] * (-1, 0, 1)

    @cached_property
    def focal(self) -> float:
        """Pixels to a metre, one metre away."""
        sine, cosine = sine_cosine(self.view.fov / 2)
        return float(self.height / 2 * cosine / sine) * self.zoom

    @cached_property
    def horizon(self) -> float:
        gaze = self.view.target - self.view.eye
        return float(self.height / 2 + self.focal / self.zoom * gaze[1] / length(gaze * (1, 0, 1)))

    @cached_property
    def surface(self) -> Floats:
        return self.site.height + np.maximum(self.site.depth, 0)

    def ground(self, places: Floats) -> Floats:
        """The height of the surface. Past the site's edge the land falls away; the sea runs on."""
        site = self.site
        outside = np.abs(places - clamp(places, 0, far_corner(site.height, site.cell)))
        fallen = site.at(self.surface, places) - (outside[..., 0] + outside[..., 1]) * FALLING_AWAY
        return np.maximum(fallen, sea_level(site.recipe))

    def row(self, level: Floats | float, depth: Floats) -> Floats:
        return self.horizon - (level - self.view.eye[1]) * self.focal / depth

    def project(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """Columns, rows and depths. What is behind the eye has a tiny depth."""
        depth = np.maximum(dot(points - self.view.eye, self.ahead), 1e-3)
        x = self.width / 2 + dot(points - self.view.eye, self.right) * self.focal / depth
        return x, self.row(points[..., 1], depth), depth

    def places(self, x: Floats, depth: Floats) -> Floats:
        aside = ((x - self.width / 2) / self.focal)[..., None] * self.right[::2]
        return self.view.eye[::2] + (self.ahead[::2] + aside) * depth[..., None]

    def read(
        self, field: Field | Floats, x: Floats, depth: Floats, fraying: Amount = 0.0
    ) -> Floats:
        """A grid's or a function's values under these columns, at these depths.

        `fraying` is noise that keeps two kinds of ground from meeting in a line at the seam.
        """

        def at(x: Floats, depth: Floats) -> Floats:
            places = self.places(x, depth)
            return field(places) if callable(field) else sample_at(field, places, self.site.cell)

        values = at(x, depth)
        if self.tiles:
            x, depth = np.broadcast_arrays(x, depth)
            fading = self._own_share(x) < 1
            x, depth = x[fading], depth[fading]
            side, own = np.where(x < self.width / 2, 1, -1), self._own_share(x)
            own += np.broadcast_to(fraying, fading.shape)[fading] * side * own * (1 - own) * 4
            values[fading] = blend(at(x + side * self.width, depth), values[fading], clamp(own))
        return values

    def admit(self, at: Floats, is_asked_for: Flags | bool = False) -> tuple[Flags, Floats]:
        """Which things on the site are in a picture that tiles, and how far each is lifted.

        Scattered things fade with their land. One that was asked for is in its own place or none.
        """
        x, _, depth = self.project(at)
        if not self.tiles:
            return depth > 1, np.zeros(len(at))
        own, column = at[:, ::2], x % self.width
        is_present = np.where(is_asked_for, x == column, luck_at(own, 0) < self._own_share(x))
        stays_dry = (self.read(self.site.depth, column, depth) > 0) == (
            self.site.at(self.site.depth, own) > 0
        )
        lift = self.read(self.ground, column, depth) - self.site.at(self.surface, own)
        return (depth > 1) & is_present & stays_dry, lift

    def _own_share(self, x: Floats) -> Floats:
        """A half at the picture's edges."""
        reach = self.width * OVERLAP
        return smoothstep(-reach, reach, np.minimum(x, self.width - x))
