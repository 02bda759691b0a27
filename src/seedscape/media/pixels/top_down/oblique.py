"""The oblique camera, which shows a wall at its full height and the ground behind it too."""

from dataclasses import dataclass

import numpy as np

from seedscape.basics.arrays import Floats, sine_cosine
from seedscape.media.pixels.camera import Camera


@dataclass(frozen=True)
class ObliqueCamera(Camera):
    """A pitched camera whose picture is stretched, so that what is upright is not foreshortened."""

    centre: tuple[float, float] = (0.0, 0.0)

    def project(self, points: Floats) -> Floats:
        return super().project(points) / np.array([1, self._pitch_turn[1], 1])

    @property
    def depth_scale(self) -> float:
        """The rows that a metre of ground takes, from north to south."""
        sine, cosine = sine_cosine(self.pitch).tolist()
        return float(self.scale * sine / cosine)
