"""The backdrop's camera. It looks level and shifts its horizon, so that trunks stay upright."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from seedscape.basics.arrays import (
    Flags,
    Floats,
    Integers,
    blend,
    dot,
    length,
    sine_cosine,
    smoothstep,
    unit,
)
from seedscape.growth.land.grids import far_corner, sample_at
from seedscape.growth.sites.scattering import luck_at
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import View

Field = Callable[[Floats], Floats]

# How far each depth band is hazed, and where the bands meet, in metres on a site of USUAL_SIZE.
HAZES, BAND_EDGES, USUAL_SIZE = (0.0, 0.13, 0.3, 0.45, 0.58), np.array([55.0, 100, 170, 270]), 400
# A picture that tiles fades this share of its width from what lies beyond its other side.
OVERLAP = 0.3


@dataclass(frozen=True)
class Sight:
    site: GrownSite
    view: View
    width: int
    height: int
    tiles: bool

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
        return float(self.height / 2 * cosine / sine)

    @cached_property
    def horizon(self) -> float:
        gaze = self.view.target - self.view.eye
        return float(self.height / 2 + self.focal * gaze[1] / length(gaze * (1, 0, 1)))

    @cached_property
    def band_edges(self) -> Floats:
        size = far_corner(self.site.height, self.site.cell).max()
        return BAND_EDGES * max(size / USUAL_SIZE, 1)

    @cached_property
    def surface(self) -> Floats:
        return self.site.height + np.maximum(self.site.depth, 0)

    def band(self, depth: Floats | float) -> Integers:
        return np.searchsorted(self.band_edges, np.asarray(depth))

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

    def read(self, field: Field | Floats, x: Floats, depth: Floats) -> Floats:
        """A grid's or a function's values under these columns, at these depths."""

        def at(x: Floats, depth: Floats) -> Floats:
            places = self.places(x, depth)
            return field(places) if callable(field) else sample_at(field, places, self.site.cell)

        values = at(x, depth)
        if self.tiles:
            x, depth = np.broadcast_arrays(x, depth)
            near = x < self.width * OVERLAP
            beyond = at(x[near] + self.width, depth[near])
            values[near] = blend(beyond, values[near], self._own_share(x[near]))
        return values

    def admit(self, at: Floats) -> tuple[Flags, Floats]:
        """Which things on the site are in a picture that tiles, and how far each is lifted."""
        x, _, depth = self.project(at)
        if not self.tiles:
            return depth > 1, np.zeros(len(at))
        own, column = at[:, ::2], x % self.width
        is_own = luck_at(own, 0) < self._own_share(column)
        stays_dry = (self.read(self.site.depth, column, depth) > 0) == (
            self.site.at(self.site.depth, own) > 0
        )
        lift = self.read(self.surface, column, depth) - self.site.at(self.surface, own)
        return (depth > 1) & (x // self.width == ~is_own) & stays_dry, lift

    def _own_share(self, x: Floats) -> Floats:
        return smoothstep(0, self.width * OVERLAP, x)
