"""The oblique camera, which shows a wall at its full height and the ground behind it too."""

from dataclasses import dataclass

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.media.pixels.camera import Camera

LOW_SUN = np.array([-0.56, -0.58, 0.62])


@dataclass(frozen=True)
class ObliqueCamera(Camera):
    """A pitched camera whose picture is stretched, so that what is upright is not foreshortened."""

    centre: tuple[float, float] = (0.0, 0.0)

    def project(self, points: Floats) -> Floats:
        return super().project(points) / np.array([1, self._pitch_turn[1], 1])

    @property
    def to_sun(self) -> Floats:
        """It is lower in the south than usual, or every wall that shows would be in shade."""
        return LOW_SUN
