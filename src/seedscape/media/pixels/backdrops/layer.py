"""One slice of a backdrop's depth, with its own framebuffer. A flat backdrop has only one.

Scrolling uncovers what lies under a parallax layer's front edge. So its ground runs on toward the
eye as an apron: the nearer land itself, pressed down wherever it would rise in front of that edge.
"""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, blend, smoothstep
from seedscape.media.pixels.backdrops.ramp_table import RampTable
from seedscape.media.pixels.backdrops.site_view import SiteView
from seedscape.media.pixels.backdrops.swaying import SwayingPlant, posed
from seedscape.media.pixels.fragments import WATER
from seedscape.media.pixels.framebuffer import Framebuffer

# An apron falls toward the eye by at least this slope.
APRON_SLOPE = 0.08
# A hill at the front edge has sunk to the horizon where the apron's `nearness` reaches this.
LEVEL_AT_NEARNESS = 1.5
# Metres by which a thing that stands on the ground is drawn nearer, to win the depth test.
DEPTH_BIAS = 0.05


class BackdropLayer:
    def __init__(self, view: SiteView, ramps: RampTable, near: float, far: float) -> None:
        self.view, self.ramps, self.near, self.far = view, ramps, near, far
        self.buffer = view.framebuffer()
        self.is_cliff = np.zeros(self.buffer.shade.shape, bool)
        self.is_trodden, self.is_stack = self.is_cliff.copy(), self.is_cliff.copy()
        self.is_ledge = self.is_cliff.copy()  # of a cliff, where a tree could stand
        self.swaying: list[SwayingPlant] = []  # They are drawn over the buffer in each frame.

    def pose(self, time: float) -> Framebuffer:
        return posed(self.swaying, self.buffer, self.view.framebuffer(), time)

    @property
    def is_water(self) -> Flags:
        return self.buffer.tag == WATER

    @property
    def is_taken(self) -> Flags:
        """Where nothing more could stand."""
        return self.is_water | self.is_cliff | self.is_trodden

    def holds(self, depth: Floats) -> Flags:
        return (depth >= self.near) & (depth < self.far)

    def haze_band(self, depth: Floats) -> Integers:
        """An apron is as hazy as its layer's front edge."""
        return np.searchsorted(self.view.band_edges, np.maximum(depth, self.near), "right")

    def apron_top(self, x: Floats, depth: Floats) -> Floats:
        """The highest row that ground may reach, in these columns and at these depths."""
        view = self.view
        if not self.near:
            return np.full(np.broadcast(x, depth).shape, -np.inf)
        edge = view.surface_row(x % view.width, np.array(self.near))
        nearness = self.near / depth - 1  # 0 at the front edge, and 1 half way to the eye
        sunk = smoothstep(0, LEVEL_AT_NEARNESS, nearness)
        top = blend(edge, np.maximum(edge, view.horizon), sunk)
        return np.where(nearness < 0, -np.inf, top + nearness * view.focal * APRON_SLOPE)
