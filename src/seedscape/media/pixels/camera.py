"""The pixel camera: orthographic for sprites, perspective for backdrops.

World space is metres with Y up. View space has x to the right, y down and z toward the viewer.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from seedscape.basics.arrays import Amount, Floats, length, sine_cosine, unit, vectors
from seedscape.media.pixels.shading import TO_SUN

NORTH = (0.0, -1.0)
# Nothing is drawn within this many metres of a perspective camera.
NEAR_CLIP = 1.0
# What is behind a perspective camera is taken to be this many metres in front of it.
LEAST_DEPTH = 1e-3


@dataclass(frozen=True)
class Camera:
    # Pixels to a metre. In perspective that is at a depth of one metre: the focal length.
    scale: float = 1.0
    pitch: float = 0.0  # degrees below level
    facing: tuple[float, float] = NORTH  # the x and z of the level unit vector that it looks along
    # Where a perspective camera stands. One with no eye is orthographic, and aimed at the origin.
    eye: Floats | None = None
    # The column and row that its axis meets. The half puts a thin stem in the middle of a column.
    centre: tuple[float, float] = (0.5, 0.0)
    # Whether painters keep the ground to one row whatever the pitch, as in a side-scroller.
    is_side_view: bool = False

    @classmethod
    def perspective(
        cls, eye: Floats, target: Floats, fov: float, width: int, height: int
    ) -> "Camera":
        """It looks level, with a lens shift in place of pitch, so that trunks stay upright.

        `fov` is in degrees from top to bottom, and `target` falls in the middle of the picture.
        """
        sine, cosine = sine_cosine(fov / 2)
        focal = float(height / 2 * cosine / sine)
        gaze = target - eye
        level_gaze = gaze * (1, 0, 1)
        horizon = float(height / 2 + focal * gaze[1] / length(level_gaze))
        east, _, south = unit(level_gaze).tolist()
        return cls(focal, facing=(east, south), eye=eye, centre=(width / 2, horizon))

    @property
    def to_sun(self) -> Floats:
        """In view space, for what is built."""
        return TO_SUN

    def scaled(self, factor: float) -> "Camera":
        return replace(self, scale=self.scale * factor)

    def seeing_turn(self, degrees: float) -> Self:
        """Moved round the origin, so that an asset there looks turned by this much about Y."""
        if not degrees:
            return self
        (sine, cosine), (east, south) = sine_cosine(degrees).tolist(), self.facing
        return replace(self, facing=(east * cosine - south * sine, south * cosine + east * sine))

    def to_view(self, directions: Floats) -> Floats:
        """World vectors rotated into view space, with their lengths kept."""
        x, y, z = directions[..., 0], directions[..., 1], directions[..., 2]
        if self.facing != NORTH:
            east, south = self.facing
            x, z = z * east - x * south, -(x * east + z * south)
        if not self.pitch:
            return vectors(x, -y, z)
        sine, cosine = self._pitch_turn
        return vectors(x, z * sine - y * cosine, z * cosine + y * sine)

    @cached_property
    def _pitch_turn(self) -> Floats:
        return sine_cosine(self.pitch)

    def to_world(self, direction: Floats) -> Floats:
        """The inverse of `to_view`, for one vector."""
        return (self.to_view(np.eye(3)) * direction).sum(1)

    def project(self, points: Floats) -> Floats:
        """(..., 3) column, row and z. z is in pixels, or in perspective is minus the depth."""
        column, row = self.centre
        if self.eye is None:
            view = self.to_view(points)
            view *= self.scale
            view[..., 0] += column
            view[..., 1] += row
            return view
        view = self.to_view(points - self.eye)
        depth = np.maximum(-view[..., 2], LEAST_DEPTH)
        right, down = view[..., 0] * self.scale / depth, view[..., 1] * self.scale / depth
        return vectors(column + right, row + down, -depth)

    def pixels_per_metre(self, z: Floats) -> Amount:
        return self.scale if self.eye is None else self.scale / -z
