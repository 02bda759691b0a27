"""The colours of each material's steps, by hour and by distance."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, blend
from seedscape.basics.colour import encode, from_oklab, linear, ramp, to_bytes, to_oklab
from seedscape.options import Hour

# Where on the shared ramp the six steps lie.
STEP_SHARES = np.array([0.0, 0.2, 0.4, 0.6, 0.79, 1.0])
# Pixel art has no renderer to deepen its shadows, so its darks start lower.
DEEPENING = np.array([0.88, 0.94, 0.98, 1, 1, 1.01])


class Material(NamedTuple):
    colour: str
    tint: tuple[float, float] = (0, 0)


class Light(NamedTuple):
    sun: str
    sky: str  # what lights the shadows
    haze: str  # what distance fades to
    pull: float  # of lights toward the sun, and of darks toward the sky
    exposure: float
    contrast: float


LIGHTS: dict[Hour, Light] = {
    "dawn": Light("#ffc4ae", "#4a4f8c", "#dcc6d2", 0.36, 0.96, 0.9),
    "noon": Light("#fff6cf", "#26385c", "#b9d3e3", 0.1, 1.0, 1.0),
    "overcast": Light("#d5dcdc", "#4d5964", "#c5ccd1", 0.36, 0.96, 0.7),
    "golden": Light("#ffb73d", "#4a3560", "#ecd0a4", 0.42, 1.0, 1.08),
    "dusk": Light("#e5808a", "#2c2c70", "#7c70a0", 0.44, 0.78, 0.88),
}


def _lab(colour: str) -> Floats:
    return to_oklab(linear(colour))


@lru_cache(maxsize=1024)
def material_ramp(material: Material, hour: Hour, haze: float) -> Bytes:
    """(STEPS, 3) sRGB."""
    light, (hue_turn, lightness) = LIGHTS[hour], material.tint
    lab = to_oklab(ramp(material.colour, STEP_SHARES, hue_turn))
    shares = STEP_SHARES[:, None]
    lit_by = blend(_lab(light.sky), _lab(light.sun), shares * shares * (3 - 2 * shares))
    lab[:, 1:] = blend(lab, lit_by, light.pull * (0.65 + np.abs(shares - 0.5)))[:, 1:]
    value = lab[:, 0] * DEEPENING + lightness
    lab[:, 0] = blend(value.mean(), value, light.contrast) * light.exposure
    # Darks haze more than lights.
    hazed = blend(lab, _lab(light.haze), np.minimum(haze * (1.08 - 0.24 * shares), 1))
    return to_bytes(encode(from_oklab(hazed)))
