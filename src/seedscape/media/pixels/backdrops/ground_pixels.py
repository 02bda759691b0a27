"""Some pixels of a layer's dry ground, and the site's maps as they are under those."""

from functools import cached_property
from typing import Literal

import numpy as np
from scipy.ndimage import uniform_filter

from seedscape.basics.arrays import Amount, Flags, Floats, Integers
from seedscape.media.pixels.backdrops.ground_maps import GroundMaps
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.site_view import SiteMap

FINE_NOISE, BROAD_NOISE = 1.1, 4.5  # metres across a patch
BLUR_DIGITS = 6  # A running sum's last digits would decide ties.


class GroundPixels:
    """Its arrays have one entry for each."""

    def __init__(self, layer: BackdropLayer, maps: GroundMaps, x: Integers, y: Integers) -> None:
        self.layer, self.view, self.site, self.maps = layer, layer.view, layer.view.site, maps
        self.x, self.y, self.depth = x, y, layer.buffer.depth[y, x].astype(float)
        self._under = self.view.sampler(x + 0.5, self.depth)

    def where(self, chosen: Flags) -> "GroundPixels":
        return GroundPixels(self.layer, self.maps, self.x[chosen], self.y[chosen])

    def sample(self, source: SiteMap, jitter: Amount = 0.0) -> Floats:
        return self._under(source, jitter)

    def plane(self, values: np.ndarray, elsewhere: float) -> np.ndarray:
        """Their values, laid out as (rows, columns)."""
        plane = np.full(self.layer.buffer.depth.shape, elsewhere, values.dtype)
        plane[self.y, self.x] = values
        return plane

    def blurred(self, values: np.ndarray, rows: float, columns: float) -> Floats:
        """Each one's mean over those in a box round it, whose sides are in picture heights."""
        size = [round(each * self.view.height) | 1 for each in (rows, columns)]
        mode: list[Literal["nearest", "wrap"]] = [
            "nearest",
            "wrap" if self.view.tiles else "nearest",
        ]
        total, count = (
            uniform_filter(self.plane(each.astype(float), 0), size, mode=mode)[self.y, self.x]
            for each in (values, np.ones(len(values)))
        )
        return np.round(total / count, BLUR_DIGITS)

    @cached_property
    def heights(self) -> Floats:
        view = self.view
        return view.eye[1] + (view.horizon - self.y) * self.depth / view.focal

    @cached_property
    def fine(self) -> Floats:
        return self.sample(self.maps.noise(FINE_NOISE))

    @cached_property
    def broad(self) -> Floats:
        return self.sample(self.maps.noise(BROAD_NOISE))

    @cached_property
    def slope(self) -> Floats:
        return self.sample(self.site.slope)

    @cached_property
    def sidelight(self) -> Floats:
        return self.sample(self.maps.sidelight)
