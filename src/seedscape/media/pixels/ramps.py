"""The colours of each material's steps, by hour and by distance."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, blend
from seedscape.basics.colour import encode, from_oklab, linear, ramp, to_bytes, to_oklab
from seedscape.basics.looks import HOURS
from seedscape.options import Hour

# Where on the shared ramp the six steps lie.
STEP_SHARES = np.array([0.0, 0.2, 0.4, 0.6, 0.79, 1.0])
# Pixel art has no renderer to deepen its shadows, so its darks start lower.
DEEPENING = np.array([0.88, 0.94, 0.98, 1, 1, 1.01])


class Material(NamedTuple):
    colour: str
    tint: tuple[float, float] = (0, 0)


def _lab(colour: str) -> Floats:
    return to_oklab(linear(colour))


@lru_cache(maxsize=1024)
def material_ramp(material: Material, hour: Hour, haze: float) -> Bytes:
    """(STEPS, 3) sRGB."""
    light, (hue_turn, lightness) = HOURS[hour], material.tint
    lab = to_oklab(ramp(material.colour, STEP_SHARES, hue_turn))
    shares = STEP_SHARES[:, None]
    lit_by = blend(_lab(light.shadow), _lab(light.sun), shares * shares * (3 - 2 * shares))
    lab[:, 1:] = blend(lab, lit_by, light.tint * (0.65 + np.abs(shares - 0.5)))[:, 1:]
    value = lab[:, 0] * DEEPENING + lightness
    lab[:, 0] = blend(value.mean(), value, light.contrast) * light.exposure
    # Darks haze more than lights.
    hazed = blend(lab, _lab(light.haze), np.minimum(haze * (1.08 - 0.24 * shares), 1))
    return to_bytes(encode(from_oklab(hazed)))
